//! The kernal's entry points for characters and files.

use std::collections::VecDeque;

use mos6502::registers::{Registers, Status};
use typein_basic::Result;

use super::registers;
use super::rom::{set_a, set_xy};
use crate::basic::{load_bytes, read_byte, saved_bytes};
use crate::editor::LineInput;
use crate::errors;
use crate::files::Source;
use crate::keyboard;
use crate::memory::{IO_STATUS, LAST_DEVICE};
use crate::petscii::RETURN;
use crate::system::{Basic, Board};

// What SETLFS and SETNAM leave for OPEN, LOAD and SAVE.
const NAME_LENGTH: u16 = 171;
const FILE_NUMBER: u16 = 172;
const SECONDARY: u16 = 173;
const NAME_ADDRESS: u16 = 175;

#[derive(Clone, Default)]
pub struct Channels {
    /// The file that CHKIN chose.
    input: Option<u8>,
    typing: Option<LineInput>,
    /// What CHRIN has still to give of the last line typed.
    typed: VecDeque<u8>,
}

fn channels(basic: &mut Basic) -> &mut Channels {
    &mut basic.devices.processor.channels
}

/// Serves the routine at `address`, if it is one of these. A file's error is for the caller to
/// deal with: the carry is set, and A has its number.
pub fn serve(basic: &mut Basic, address: u16) -> Option<Result<()>> {
    let Registers { accumulator: a, index_x: x, index_y: y, .. } = *registers(basic);
    let outcome = match address {
        0xFFBA => {
            basic.ram.write(FILE_NUMBER, &[a, y, x]);
            Ok(())
        }
        0xFFBD => {
            basic.ram[NAME_LENGTH] = a;
            basic.ram.write(NAME_ADDRESS, &[x, y]);
            Ok(())
        }
        0xFFC0 => {
            let ([number, secondary, device], name) = (basic.ram.read(FILE_NUMBER), name(basic));
            basic.memory_mut()[IO_STATUS] = 0;
            basic.devices.files.open(number, device, secondary, &name)
        }
        0xFFC3 => {
            basic.devices.files.close(a);
            Ok(())
        }
        0xFFC6 => basic.devices.files.source(x).map(|_| channels(basic).input = Some(x)),
        0xFFC9 => basic.redirect(x),
        0xFFCC | 0xFFE7 => {
            channels(basic).input = None;
            let outcome = basic.end_redirection();
            if address == 0xFFE7 {
                basic.devices.files.close_all();
            }
            outcome
        }
        0xFFD2 | 0xEC4B => basic.put(a),
        0xFFD5 => load(basic, a != 0, u16::from_le_bytes([x, y])),
        0xFFD8 => {
            let bytes = saved_bytes(basic, basic.word(a.into()), u16::from_le_bytes([x, y]));
            let (device, name) = (basic.memory()[LAST_DEVICE], name(basic));
            basic.devices.files.save(device, &name, &bytes)
        }
        0xFFE4 | 0xEBD9 => {
            let byte = match channels(basic).input {
                Some(file) => read_byte(basic, file),
                None => Ok(keyboard::take(&mut basic.ram).unwrap_or(0)),
            };
            byte.map(|byte| set_a(basic, byte))
        }
        _ => return None,
    };
    registers(basic).status.set(Status::PS_CARRY, outcome.is_err());
    Some(outcome.or_else(|error| {
        registers(basic).accumulator = errors::number(error).ok_or(error)?;
        Ok(())
    }))
}

fn name(basic: &Basic) -> Vec<u8> {
    basic.ram.span(basic.word(NAME_ADDRESS), basic.ram[NAME_LENGTH].into()).to_vec()
}

fn load(basic: &mut Basic, verifies: bool, address: u16) -> Result<()> {
    let (device, name) = (basic.memory()[LAST_DEVICE], name(basic));
    let file = basic.devices.files.load(device, &name)?;
    let address = (basic.ram[SECONDARY] == 0).then_some(address);
    let [low, high] = load_bytes(basic, &file, address, verifies)?.end.to_le_bytes();
    set_xy(basic, low, high);
    Ok(())
}

/// CHRIN. From the keyboard it waits for a whole line, so it tells whether it has finished.
pub fn read_character(basic: &mut Basic) -> Result<bool> {
    if let Some(file) = channels(basic).input
        && basic.devices.files.source(file)? != Source::Keyboard
    {
        let byte = read_byte(basic, file)?;
        set_a(basic, byte);
        return Ok(true);
    }
    if channels(basic).typed.is_empty() {
        let mut typing =
            channels(basic).typing.take().unwrap_or_else(|| basic.edit(LineInput::start));
        match basic.edit(|editor| typing.poll(editor)) {
            Some(line) => channels(basic).typed = line.into_iter().chain([RETURN]).collect(),
            None => {
                channels(basic).typing = Some(typing);
                registers(basic).status.remove(Status::PS_DISABLE_INTERRUPTS);
                basic.idle();
            }
        }
    }
    let byte = channels(basic).typed.pop_front();
    Ok(byte.map(|byte| set_a(basic, byte)).is_some())
}
