//! Saving and loading programs and machine code, in the forms that a disk has:
//!
//! ```text
//! tokenised      $FF, length, the program as it lies in memory
//! text           its listing, with a carriage return after each line
//! machine code   segments of 0, length, address, bytes; then $FF, 0, 0, the address to run
//! ```

use typein_basic::{Error, Line, Result, link_lines, put_line, split_lines, split_number};

use super::access::{fetch, keep};
use crate::basic::errors::FileError;
use crate::basic::model::{Basic, Model};
use crate::basic::{costs, prompt};
use crate::media::{SEGMENT, array, bas};
use crate::tokens::BYTE_ORDER;

/// No program that fits in memory has a longer file.
const LONGEST_PROGRAM: usize = 1 << 18;

/// Nor has one more lines.
const MOST_LINES: usize = 6_000;

/// Whether a file is text or data.
pub fn is_text(bytes: &[u8]) -> bool {
    !matches!(bytes.first(), Some(&(bas::MARK | SEGMENT)))
}

/// Whether it is machine code.
pub fn is_code(bytes: &[u8]) -> bool {
    bytes.first() == Some(&SEGMENT)
}

/// Saves the program, tokenised or as text.
pub fn save_program<M: Model>(basic: &mut Basic<M>, name: &str, as_text: bool) -> Result<()> {
    let (lines, after) = basic.program();
    let bytes = if as_text {
        lines.iter().flat_map(prompt::listed::<M>).collect()
    } else {
        let code = [&link_lines(&lines, basic.word(M::MAP.program), BYTE_ORDER), after].concat();
        bas::write(&code).map_err(|_| Error::OutOfMemory)?
    };
    keep(basic, name, &bytes)
}

/// Makes the program `lines` with a file's added. If that fails, the old program stays.
pub fn load_program<M: Model>(
    basic: &mut Basic<M>,
    name: &str,
    mut lines: Vec<Line>,
    runs: bool,
) -> Result<()> {
    let bytes = fetch(basic, name, |bytes| !is_code(bytes) && array::read(bytes).is_none())?;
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
        text if is_text(text) && array::read(text).is_none() => {
            for line in text.split(|byte| matches!(byte, b'\r' | b'\n' | 0)) {
                match split_number(line)? {
                    _ if lines.len() > MOST_LINES => return Err(Error::OutOfMemory),
                    (Some(number), body) => {
                        let tokens = M::tokenise(body, basic.devices.files.uses_disk);
                        put_line(&mut lines, Line { number, tokens });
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
    M::before_run(basic);
    basic.start();
    Ok(())
}

/// Loads machine code `offset` bytes above its own address, and points `EXEC` at it.
pub fn load_code<M: Model>(basic: &mut Basic<M>, name: &str, offset: u16) -> Result<()> {
    let bytes = fetch(basic, name, is_code)?;
    if !is_code(&bytes) {
        return Err(FileError::Mode.into());
    }
    basic.spend_each(costs::FILE_BYTE, bytes.len());
    let mut rest = &bytes[..];
    while let [kind, length_0, length_1, address_0, address_1, body @ ..] = rest {
        let address = u16::from_be_bytes([*address_0, *address_1]).wrapping_add(offset);
        if *kind != SEGMENT {
            basic.set_word(M::MAP.exec, address);
            return Ok(());
        }
        let length = u16::from_be_bytes([*length_0, *length_1]);
        let Some((piece, after)) = body.split_at_checked(length.into()) else { break };
        for (index, &byte) in (0..length).zip(piece) {
            M::write(basic, address.wrapping_add(index), byte);
        }
        rest = after;
    }
    Err(FileError::InputOutput.into())
}
