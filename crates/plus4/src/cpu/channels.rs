//! The kernal's entry points for characters and files.

use std::collections::VecDeque;

use mos6502::registers::{Registers, Status};
use typein_basic::Result;

use super::rom::{set_a, set_xy};
use super::{entry, registers};
use crate::basic::{load_bytes, read_byte, saved_bytes};
use crate::editor::LineInput;
use crate::errors;
use crate::files::Source;
use crate::keyboard;
use crate::memory::{
    FILE_NUMBER, IO_STATUS, LAST_DEVICE, NAME_ADDRESS, NAME_LENGTH, SECONDARY, word,
};
use crate::petscii::RETURN;
use crate::system::{Basic, Board};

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
        entry::SETLFS => {
            let ram = basic.memory_mut();
            (ram[FILE_NUMBER], ram[LAST_DEVICE], ram[SECONDARY]) = (a, x, y);
            Ok(())
        }
        entry::SETNAM => {
            basic.memory_mut()[NAME_LENGTH] = a;
            basic.ram.write(NAME_ADDRESS as u16, &[x, y]);
            Ok(())
        }
        entry::OPEN => {
            let [number, device, secondary] =
                [FILE_NUMBER, LAST_DEVICE, SECONDARY].map(|at| basic.memory()[at]);
            let name = name(basic);
            basic.memory_mut()[IO_STATUS] = 0;
            basic.devices.files.open(number, device, secondary, &name)
        }
        entry::CLOSE => {
            basic.devices.files.close(a);
            Ok(())
        }
        entry::CHKIN => basic.devices.files.source(x).map(|_| channels(basic).input = Some(x)),
        entry::CHKOUT => basic.redirect(x),
        entry::CLRCHN | entry::CLALL => {
            channels(basic).input = None;
            let outcome = basic.end_redirection();
            if address == entry::CLALL {
                basic.devices.files.close_all();
            }
            outcome
        }
        entry::CHROUT | entry::CHROUT_BODY => basic.put(a),
        entry::LOAD => load(basic, a != 0, u16::from_le_bytes([x, y])),
        entry::SAVE => {
            let bytes = saved_bytes(basic, basic.word(a.into()), u16::from_le_bytes([x, y]));
            let (device, name) = (basic.memory()[LAST_DEVICE], name(basic));
            basic.devices.files.save(device, &name, &bytes)
        }
        entry::GETIN | entry::GETIN_BODY => {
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
    basic.ram.span(word(&basic.ram, NAME_ADDRESS), basic.memory()[NAME_LENGTH].into()).to_vec()
}

fn load(basic: &mut Basic, verifies: bool, address: u16) -> Result<()> {
    let (device, name) = (basic.memory()[LAST_DEVICE], name(basic));
    let file = basic.devices.files.load(device, &name)?;
    let address = (basic.memory()[SECONDARY] == 0).then_some(address);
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
