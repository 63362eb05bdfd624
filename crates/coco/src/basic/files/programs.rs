//! Saving and loading programs and machine code, in the forms that a disk has:
//!
//! ```text
//! tokenised      $FF, length, the program as it lies in memory
//! text           its listing, with a carriage return after each line
//! machine code   segments of 0, length, address, bytes; then $FF, 0, 0, the address to run
//! ```

use typein_basic::{Error, Line, Result, link_lines, put_line, split_lines, split_number};

use super::{Medium, close_all, fetch, file_name, keep};
use crate::address::{EXEC, PROGRAM};
use crate::basic::errors::FileError;
use crate::basic::{self, Basic, costs, prompt, system};
use crate::media::{SEGMENT, bas, segment};
use crate::tokens::BYTE_ORDER;

/// No program that fits in memory has a longer file.
const LONGEST_PROGRAM: usize = 1 << 18;

/// Nor has one more lines.
const MOST_LINES: usize = 6_000;

pub fn is_text(bytes: &[u8]) -> bool {
    !matches!(bytes.first(), Some(&(bas::MARK | SEGMENT)))
}

fn is_code(bytes: &[u8]) -> bool {
    bytes.first() == Some(&SEGMENT)
}

/// Reads `,letter`, if it is there.
fn option(basic: &mut Basic, letter: u8) -> Result<bool> {
    let found = basic.accept(b',');
    if found {
        basic.expect(letter)?;
    }
    basic.expect_end().map(|()| found)
}

/// `CSAVE` or `SAVE name[,A]`, or with `M`, `name,first,last,address to run`.
pub fn save(basic: &mut Basic, medium: Medium) -> Result<()> {
    if basic.accept(b'M') {
        return save_code(basic, medium);
    }
    let name = file_name(basic, medium, "BAS")?;
    let as_text = option(basic, b'A')?;
    let (lines, after) = basic.program();
    let bytes = if as_text {
        lines.iter().flat_map(prompt::listed).collect()
    } else {
        let code = [&link_lines(&lines, basic.word(PROGRAM), BYTE_ORDER), after].concat();
        bas::write(&code).map_err(|_| Error::OutOfMemory)?
    };
    keep(basic, &name, &bytes)
}

fn save_code(basic: &mut Basic, medium: Medium) -> Result<()> {
    let name = file_name(basic, medium, "BIN")?;
    let mut address = || basic.then(Basic::address);
    let (first, last, entry) = (address()?, address()?, address()?);
    // The length must fit a word.
    if last.checked_sub(first).is_none_or(|distance| distance == u16::MAX) {
        return Err(Error::IllegalQuantity);
    }
    let peek = |address| basic.devices.hardware.peek(&basic.ram, address);
    let bytes: Vec<u8> = (first..=last).map(peek).collect();
    keep(basic, &name, &segment(first.to_be_bytes(), &bytes, entry.to_be_bytes()))
}

/// `CLOAD` or `LOAD name[,R]`, or with `M`, `name[,offset]`.
pub fn load(basic: &mut Basic, medium: Medium) -> Result<()> {
    if basic.accept(b'M') {
        return load_code(basic, medium);
    }
    let name = file_name(basic, medium, "BAS")?;
    let runs = option(basic, b'R')?;
    if !runs {
        close_all(basic)?;
    }
    read_program(basic, &name, Vec::new(), runs)
}

/// `RUN name[,R]`, where `R` leaves the files open.
pub fn run(basic: &mut Basic) -> Result<()> {
    let name = file_name(basic, Medium::Disk, "BAS")?;
    if !option(basic, b'R')? {
        close_all(basic)?;
    }
    read_program(basic, &name, Vec::new(), true)
}

/// `MERGE name[,R]`.
pub fn merge(basic: &mut Basic) -> Result<()> {
    let name = file_name(basic, Medium::Disk, "BAS")?;
    let runs = option(basic, b'R')?;
    read_program(basic, &name, basic.program().0, runs)
}

/// Makes the program `lines` with a file's added. If that fails, the old program stays.
fn read_program(basic: &mut Basic, name: &str, mut lines: Vec<Line>, runs: bool) -> Result<()> {
    let bytes = fetch(basic, name, |bytes| !is_code(bytes))?;
    if bytes.len() > LONGEST_PROGRAM {
        return Err(Error::OutOfMemory);
    }
    basic.spend_each(costs::FILE_BYTE, bytes.len());
    let mut after: &[u8] = &[];
    match &bytes[..] {
        [bas::MARK, _, _, code @ ..] if lines.is_empty() => {
            lines = split_lines(code, BYTE_ORDER);
            after = code.get(link_lines(&lines, 0, BYTE_ORDER).len()..).unwrap_or_default();
        }
        text if is_text(text) => {
            for line in text.split(|byte| matches!(byte, b'\r' | b'\n' | 0)) {
                match split_number(line)? {
                    _ if lines.len() > MOST_LINES => return Err(Error::OutOfMemory),
                    (Some(number), body) => {
                        put_line(&mut lines, Line { number, tokens: prompt::tokenise(body) });
                    }
                    (None, []) => {}
                    (None, _) => return Err(FileError::DirectStatement.into()),
                }
            }
        }
        _ => return Err(FileError::Mode.into()),
    }
    basic.set_program(&lines, after)?;
    if !runs {
        return Err(basic.finish());
    }
    system::reset_pen_and_voice(basic);
    basic.start();
    Ok(())
}

fn load_code(basic: &mut Basic, medium: Medium) -> Result<()> {
    let name = file_name(basic, medium, "BIN")?;
    let offset = basic.then_optional(Basic::address)?.unwrap_or(0);
    let bytes = fetch(basic, &name, is_code)?;
    if !is_code(&bytes) {
        return Err(FileError::Mode.into());
    }
    basic.spend_each(costs::FILE_BYTE, bytes.len());
    let mut rest = &bytes[..];
    while let [kind, length_0, length_1, address_0, address_1, body @ ..] = rest {
        let address = u16::from_be_bytes([*address_0, *address_1]).wrapping_add(offset);
        if *kind != SEGMENT {
            basic.set_word(EXEC, address);
            return Ok(());
        }
        let length = u16::from_be_bytes([*length_0, *length_1]);
        let Some((piece, after)) = body.split_at_checked(length.into()) else { break };
        for (index, &byte) in (0..length).zip(piece) {
            basic::poke(basic, address.wrapping_add(index), byte);
        }
        rest = after;
    }
    Err(FileError::InputOutput.into())
}
