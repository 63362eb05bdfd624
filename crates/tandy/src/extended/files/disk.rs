//! Looking after a disk's files.

use typein_basic::{Error, Result};
use typein_machine::Revision;

use super::devices::close_all;
use crate::basic::errors::FileError;
use crate::basic::files::{Medium, fetch, file_name, keep};
use crate::basic::{ForModel, costs};
use crate::extended::address as at;
use crate::extended::model::{Basic, ExtendedModel};
use crate::media::dsk::{GRANULE, GRANULES};
use crate::media::{SEGMENT, bas};
use crate::tokens::token;

/// `MOTOR`, `AUDIO` and `VERIFY`, which switch things that stored files do without.
pub fn switch(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    if basic.accept_word(token::ON) { Ok(()) } else { basic.expect_word(token::OFF) }
}

/// Reads a drive's number, if there is one. All four hold the same disk.
pub fn drive(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    match basic.optional(Basic::byte)? {
        Some(4..) => Err(FileError::DeviceNumber.into()),
        _ => Ok(()),
    }
}

/// `UNLOAD [drive]`.
pub fn unload(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    drive(basic).and_then(|()| close_all(basic))
}

/// `FILES count[,room for records]`, which moves the graphics pages and the program to make room.
pub fn files(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    /// What the ROM keeps of each file, and of one more for itself.
    const FILE_BYTES: u32 = 281;
    let count = basic.optional(|basic| basic.byte_in(0..=15))?.unwrap_or(basic.ram[at::FILE_COUNT]);
    let room = basic.then_optional(Basic::address)?;
    basic.devices.files.uses_disk = true;
    basic.clear();
    if basic.devices.model.hardware.has_disk {
        let end =
            room.map_or(basic.word(at::RECORDS_END), |room| at::RECORDS_START.saturating_add(room));
        let pages = (u32::from(end) + (u32::from(count) + 1) * FILE_BYTES).next_multiple_of(512);
        let page = u8::try_from(pages >> 8).ok().filter(|_| pages < at::ROM.into());
        let distance = page.ok_or(Error::OutOfMemory)?.wrapping_sub(basic.ram[at::FIRST_PAGE]);
        basic.move_program(basic.word(at::PROGRAM).wrapping_add(u16::from(distance) << 8))?;
        for pointer in [at::FIRST_PAGE, at::PAGE, at::PAGE_END] {
            basic.ram[pointer] = basic.ram[pointer].wrapping_add(distance);
        }
        basic.ram[at::FILE_COUNT] = count;
        basic.set_word(at::RECORDS_END, end);
    }
    close_all(basic)
}

fn granules(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(GRANULE).max(1)
}

/// `DIR`.
pub fn dir(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    drive(basic)?;
    let mut listing = String::from("\r");
    for (name, bytes) in basic.devices.files.all(Medium::Disk) {
        let (name, extension) = name.split_once('.').unwrap_or((name, ""));
        let kind = match bytes.first() {
            Some(&bas::MARK) => "0 B",
            Some(&SEGMENT) => "2 B",
            _ if extension == "BAS" => "0 A",
            _ => "1 A",
        };
        let width = if basic.revision == Revision::First { 3 } else { 4 };
        listing += &format!("{name:8} {extension:width$} {kind} {}\r", granules(bytes));
    }
    basic.print(&listing.chars().map(|character| character as u8).collect::<Vec<u8>>())
}

/// `FREE(drive)`: the granules that a real disk with these files would have left.
pub fn free(basic: &mut Basic<impl ExtendedModel>) -> Result<u8> {
    basic.bracketed(drive)?;
    basic.spend(costs::FILE_OPERATION);
    let used = basic.devices.files.all(Medium::Disk).iter().map(|file| granules(file.1)).sum();
    Ok(GRANULES.saturating_sub(used) as u8)
}

/// `KILL name`.
pub fn kill(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    let name = file_name(basic, Medium::Disk, "")?;
    fetch(basic, &name, |_| true)?;
    Ok(basic.devices.files.remove(&name).map_err(|_| FileError::InputOutput)?)
}

/// Reads `name TO name`, copies the file, and gives the first name.
fn duplicate(basic: &mut Basic<impl ExtendedModel>) -> Result<String> {
    let from = file_name(basic, Medium::Disk, "")?;
    basic.expect_word(token::TO)?;
    let to = file_name(basic, Medium::Disk, "")?;
    let bytes = fetch(basic, &from, |_| true)?;
    if basic.devices.files.get(&to).is_some() {
        return Err(FileError::AlreadyExists.into());
    }
    keep(basic, &to, &bytes).map(|()| from)
}

/// `COPY name TO name`.
pub fn copy(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    duplicate(basic).map(drop)
}

/// `RENAME name TO name`.
pub fn rename(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    let old = duplicate(basic)?;
    Ok(basic.devices.files.remove(&old).map_err(|_| FileError::InputOutput)?)
}
