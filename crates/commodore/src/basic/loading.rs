//! `OPEN`, `CLOSE`, `LOAD`, `VERIFY` and `SAVE`.

use std::ops::Range;

use typein_basic::{Error, Result, link_lines, split_lines};

use super::Costs;
use crate::files::{END_OF_FILE, MISMATCH, TAPE};
use crate::media::prg;
use crate::memory::{BYTE_ORDER, IO_STATUS, MEMORY_TOP, PROGRAM_START, SCALARS, word};
use crate::{Basic, Board, Model, cpu, errors, tokens};

pub fn open<M: Model>(basic: &mut Basic<M>) -> Result<()> {
    let number = basic.byte()?;
    let device = basic.then_optional(Basic::byte)?.unwrap_or(TAPE);
    let secondary = basic.then_optional(Basic::byte)?.unwrap_or(0);
    let name = basic.then_optional(Basic::string)?.unwrap_or_default();
    begin(basic, device);
    basic.devices.files.open(number, device, secondary, &name)
}

pub fn close<M: Model>(basic: &mut Basic<M>) -> Result<()> {
    let number = basic.byte()?;
    if basic.devices.output.is_some_and(|output| output.file == number) {
        basic.end_redirection()?;
    }
    basic.devices.files.close(number);
    Ok(())
}

fn begin<M: Model>(basic: &mut Basic<M>, device: u8) {
    basic.memory_mut()[M::MAP.last_device] = device;
    basic.memory_mut()[IO_STATUS] = 0;
}

/// `LOAD`, `VERIFY` or `SAVE`.
pub fn statement<M: Model>(basic: &mut Basic<M>, token: u8) -> Result<()> {
    let name = basic.optional(Basic::string)?.unwrap_or_default();
    let device = basic.then_optional(Basic::byte)?.unwrap_or(TAPE);
    let is_absolute = basic.then_optional(Basic::byte)?.unwrap_or(0) != 0;
    match token {
        tokens::SAVE => save(basic, device, &name),
        _ => load(basic, device, &name, is_absolute, token == tokens::VERIFY),
    }
}

/// Prints what the kernal says it is doing, which it does only for a typed command.
fn announce<M: Model>(basic: &mut Basic<M>, words: &str, name: &[u8]) -> Result<()> {
    if basic.current_line().is_some() {
        return Ok(());
    }
    basic.print(&[b"\r", words.as_bytes(), name].concat())
}

/// In a program, `LOAD` keeps the variables and runs what is then in memory from its first line.
pub fn load<M: Model>(
    basic: &mut Basic<M>,
    device: u8,
    name: &[u8],
    is_absolute: bool,
    verifies: bool,
) -> Result<()> {
    begin(basic, device);
    announce(basic, if name.is_empty() { "SEARCHING" } else { "SEARCHING FOR " }, name)?;
    let file = basic.devices.files.load(device, name)?;
    announce(basic, if verifies { "VERIFYING" } else { "LOADING" }, b"")?;
    let start = word(&basic.ram, PROGRAM_START);
    if !is_absolute && usize::from(start) + file.len() > usize::from(word(&basic.ram, MEMORY_TOP)) {
        return Err(Error::OutOfMemory);
    }
    let loaded = load_bytes(basic, &file, (!is_absolute).then_some(start), verifies)?;
    if verifies {
        let differs = basic.memory()[IO_STATUS] & MISMATCH != 0;
        return if differs { Err(errors::VERIFY) } else { announce(basic, "OK\r", b"") };
    }
    if loaded.start == start {
        let lines = split_lines(basic.ram.span(start, loaded.len()), BYTE_ORDER);
        basic.ram.write(start, &link_lines(&lines, start, BYTE_ORDER));
    }
    if basic.current_line().is_some() {
        basic.rewind();
        return Ok(());
    }
    if loaded.start == start {
        basic.set_word(SCALARS as u16, loaded.end.max(start.saturating_add(2)));
    }
    basic.clear();
    Err(basic.finish())
}

/// Puts a file at `address`, or else at the one that it begins with, or compares it with what is
/// there. Gives the addresses that it covers.
pub fn load_bytes<M: Model>(
    basic: &mut Basic<M>,
    file: &[u8],
    address: Option<u16>,
    verifies: bool,
) -> Result<Range<u16>> {
    let (own_address, bytes) = prg::read(file).ok_or(errors::FILE_NOT_FOUND)?;
    let start = address.unwrap_or(own_address);
    let length = bytes.len().min(M::MAP.load_limit.saturating_sub(start).into());
    let (covered, mut status) = (start..start + length as u16, END_OF_FILE);
    for (address, &byte) in covered.clone().zip(bytes) {
        if !verifies {
            M::poke(basic, address, byte);
        } else if M::saved_byte(basic, address) != byte {
            status |= MISMATCH;
        }
    }
    cpu::vectors::note_write(basic, start);
    if let Some(pointer) = M::MAP.load_end {
        basic.set_word(pointer as u16, covered.end);
    }
    basic.memory_mut()[IO_STATUS] = status;
    basic.spend(Costs::DISK_OPERATION + Costs::LOADED_BYTE * length as u32);
    Ok(covered)
}

/// The file that holds memory from `start` up to `end`.
pub fn saved_bytes<M: Model>(basic: &mut Basic<M>, start: u16, end: u16) -> Vec<u8> {
    basic.spend(Costs::DISK_OPERATION + Costs::LOADED_BYTE * u32::from(end.saturating_sub(start)));
    start
        .to_le_bytes()
        .into_iter()
        .chain((start..end).map(|address| M::saved_byte(basic, address)))
        .collect()
}

/// Saves the program.
pub fn save<M: Model>(basic: &mut Basic<M>, device: u8, name: &[u8]) -> Result<()> {
    begin(basic, device);
    let file = saved_bytes(basic, word(&basic.ram, PROGRAM_START), word(&basic.ram, SCALARS));
    basic.devices.files.save(device, name, &file)?;
    announce(basic, "SAVING ", name)?;
    match basic.devices.files.drive.report.complaint() {
        Some(complaint) => announce(basic, "", &complaint),
        None => Ok(()),
    }
}
