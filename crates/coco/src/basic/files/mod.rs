//! Tape and disk files, which are blobs in the program's store: `NAME` on tape, `NAME.EXT` on disk.

pub mod data;
pub mod programs;
pub mod records;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use typein_basic::Result;
use typein_machine::Store;

use super::errors::FileError;
use super::print::Device;
use super::{Basic, costs};
use crate::media::dsk::{GRANULE, GRANULES};
use crate::media::{SEGMENT, bas};
use crate::tokens::token;

const NAME_LENGTH: usize = 8;
const EXTENSION_LENGTH: usize = 3;

/// What a tape file without a name is kept as.
const UNNAMED: &str = "NONAME";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Tape,
    Disk,
}

#[derive(Clone, Default)]
pub struct Files {
    pub store: Store,
    /// The files that came with the program. They cannot be changed, only hidden.
    shipped: Store,
    /// Those of them that have been killed or renamed in this run.
    hidden: BTreeSet<String>,
    open: BTreeMap<Device, data::OpenFile>,
    /// The name of the last file that the tape has passed.
    tape_position: String,
    /// Whether the program has shown that it expects a disk drive.
    uses_disk: bool,
}

impl Files {
    pub fn new(store: Store, shipped: Store) -> Files {
        Files { store, shipped, ..Files::default() }
    }

    fn get(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.store
            .get(name)
            .or_else(|| self.shipped.get(name).filter(|_| !self.hidden.contains(name)))
    }

    /// Every file on a medium, in the order of their names.
    fn all(&self, medium: Medium) -> BTreeMap<&str, &[u8]> {
        let shipped = self.shipped.iter().filter(|(name, _)| !self.hidden.contains(*name));
        let is_here = |name: &str| name.contains('.') == (medium == Medium::Disk);
        shipped.chain(self.store.iter()).filter(|(name, _)| is_here(name)).collect()
    }

    fn remove(&mut self, name: &str) {
        self.store.remove(name);
        if self.shipped.get(name).is_some() {
            self.hidden.insert(name.to_owned());
        }
    }
}

/// Reads a file's name, and gives it as the store has it. A tape file's may be left out.
fn file_name(basic: &mut Basic, medium: Medium, extension: &str) -> Result<String> {
    let text = match medium {
        Medium::Tape => basic.optional(Basic::string)?.unwrap_or_default(),
        Medium::Disk => basic.string()?,
    };
    let text: String = text.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect();
    if medium == Medium::Tape {
        let name: String = text.chars().take(NAME_LENGTH).collect();
        return Ok(name.trim_end().replace('.', "_"));
    }
    basic.devices.files.uses_disk = true;
    let is_drive = |part: &str| matches!(part.trim(), "0" | "1" | "2" | "3");
    let path = match text.split_once(':') {
        Some((drive, path) | (path, drive)) if is_drive(drive) => path,
        Some(_) => return Err(FileError::Name.into()),
        None => &text,
    };
    let (name, extension) = path.split_once(['.', '/']).unwrap_or((path, extension));
    let fits = |part: &str, most| part.chars().count() <= most && !part.contains(['.', '/', ':']);
    if name.trim_end().is_empty() || !fits(name, NAME_LENGTH) || !fits(extension, EXTENSION_LENGTH)
    {
        return Err(FileError::Name.into());
    }
    Ok(format!("{}.{}", name.trim_end(), extension.trim_end()))
}

/// A file's bytes. An empty name means the tape's next file that `suits`.
fn fetch(basic: &mut Basic, name: &str, suits: fn(&[u8]) -> bool) -> Result<Arc<[u8]>> {
    basic.spend(costs::FILE_OPERATION);
    let files = &mut basic.devices.files;
    let mut name = name.to_owned();
    if name.is_empty() {
        let mut tape = files.all(Medium::Tape);
        tape.retain(|_, bytes| suits(bytes));
        let ahead = tape.keys().find(|name| **name > files.tape_position.as_str());
        name = ahead.or(tape.keys().next()).ok_or(FileError::NotFound)?.to_string();
    }
    let bytes = files.get(&name).ok_or(FileError::NotFound)?.clone();
    if !name.contains('.') {
        files.tape_position = name;
    }
    Ok(bytes)
}

fn keep(basic: &mut Basic, name: &str, bytes: &[u8]) -> Result<()> {
    basic.spend(costs::FILE_OPERATION);
    basic.spend_each(costs::FILE_BYTE, bytes.len());
    let name = if name.is_empty() { UNNAMED } else { name };
    Ok(basic.devices.files.store.put(name, bytes).map_err(|_| FileError::InputOutput)?)
}

pub fn close_all(basic: &mut Basic) -> Result<()> {
    let mut outcome = Ok(());
    while let Some((_, file)) = basic.devices.files.open.pop_first() {
        outcome = outcome.and(file.close(basic));
    }
    outcome
}

/// `MOTOR`, `AUDIO` and `VERIFY`, which switch things that stored files do without.
pub fn switch(basic: &mut Basic) -> Result<()> {
    if basic.accept(token::ON) { Ok(()) } else { basic.expect(token::OFF) }
}

/// Reads a drive's number, if there is one. All four hold the same disk.
pub fn drive(basic: &mut Basic) -> Result<()> {
    match basic.optional(Basic::byte)? {
        Some(4..) => Err(FileError::DeviceNumber.into()),
        _ => Ok(()),
    }
}

/// `FILES buffers[,size]`. Every buffer is always there, so it only clears the variables.
pub fn files(basic: &mut Basic) -> Result<()> {
    basic.optional(|basic| basic.byte_in(0..=15))?;
    basic.then_optional(Basic::address)?;
    basic.devices.files.uses_disk = true;
    basic.clear();
    close_all(basic)
}

pub fn skipf(basic: &mut Basic) -> Result<()> {
    let name = file_name(basic, Medium::Tape, "")?;
    fetch(basic, &name, |_| true).map(drop)
}

fn granules(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(GRANULE).max(1)
}

pub fn dir(basic: &mut Basic) -> Result<()> {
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
        listing += &format!("{name:8} {extension:3} {kind} {}\r", granules(bytes));
    }
    basic.print(&listing.chars().map(|character| character as u8).collect::<Vec<u8>>())
}

/// `FREE(drive)`: the granules that a real disk with these files would have left.
pub fn free(basic: &mut Basic) -> Result<u8> {
    basic.bracketed(drive)?;
    basic.spend(costs::FILE_OPERATION);
    let used = basic.devices.files.all(Medium::Disk).into_values().map(granules).sum();
    Ok(GRANULES.saturating_sub(used) as u8)
}

pub fn kill(basic: &mut Basic) -> Result<()> {
    let name = file_name(basic, Medium::Disk, "")?;
    fetch(basic, &name, |_| true)?;
    basic.devices.files.remove(&name);
    Ok(())
}

/// Reads `name TO name`, copies the file, and gives the first name.
fn duplicate(basic: &mut Basic) -> Result<String> {
    let from = file_name(basic, Medium::Disk, "")?;
    basic.expect(token::TO)?;
    let to = file_name(basic, Medium::Disk, "")?;
    let bytes = fetch(basic, &from, |_| true)?;
    if basic.devices.files.get(&to).is_some() {
        return Err(FileError::AlreadyExists.into());
    }
    keep(basic, &to, &bytes).map(|()| from)
}

pub fn copy(basic: &mut Basic) -> Result<()> {
    duplicate(basic).map(drop)
}

pub fn rename(basic: &mut Basic) -> Result<()> {
    duplicate(basic).map(|old| basic.devices.files.remove(&old))
}
