//! Statements and names that reach the hardware: memory, machine code, sound and the clock.

use typein_basic::{Arithmetic, Error, Name, Result, Type};

use super::{Task, Value, costs};
use crate::kernal::{self, PEEKS_RAM};
use crate::memory::{IO_STATUS, PEEK_BANK, USR_JUMP};
use crate::system::{Basic, Board};
use crate::{cpu, ted};

const TI: Name = Name::new(*b"TI", Type::Number);
const TI_TEXT: Name = Name::new(*b"TI", Type::String);
const ST: Name = Name::new(*b"ST", Type::Number);
const ER: Name = Name::new(*b"ER", Type::Number);
const EL: Name = Name::new(*b"EL", Type::Number);
const DS: Name = Name::new(*b"DS", Type::Number);
const DS_TEXT: Name = Name::new(*b"DS", Type::String);
pub const RESERVED: [Name; 7] = [TI, TI_TEXT, ST, ER, EL, DS, DS_TEXT];

pub fn read_reserved(basic: &mut Basic, name: Name) -> Result<Value> {
    basic.spend(costs::RESERVED_NAME);
    let (ticks, handling) = (kernal::clock(&basic.ram), &basic.devices.handling);
    let report = basic.devices.files.drive.report;
    Ok(match name {
        TI => Value::whole(ticks as i32),
        ST => Value::whole(basic.memory()[IO_STATUS] as i8),
        ER => Value::whole(handling.error.map_or(-1, i16::from)),
        EL => Value::whole(handling.failure.map_or(u16::MAX, |(line, _)| line)),
        DS => Value::whole(report.number()),
        DS_TEXT => basic.new_string(&report.text())?,
        _ => {
            basic.spend(costs::TIME_TEXT);
            let seconds = ticks / 60;
            let text = format!("{:02}{:02}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            basic.new_string(text.as_bytes())?
        }
    })
}

pub fn assign_reserved(basic: &mut Basic, name: Name) -> Result<()> {
    if name != TI_TEXT {
        return Err(Error::Syntax);
    }
    let text = basic.string()?;
    if text.len() != 6 || !text.iter().all(u8::is_ascii_digit) {
        return Err(Error::IllegalQuantity);
    }
    let pairs = text.chunks(2).map(|pair| u32::from((pair[0] - b'0') * 10 + pair[1] - b'0'));
    kernal::set_clock(&mut basic.ram, pairs.fold(0, |sum, pair| (sum + pair) * 60));
    Ok(())
}

/// What `PEEK` finds.
#[inline]
pub fn peek(basic: &Basic, address: u16) -> u8 {
    basic.load(address, basic.memory()[PEEK_BANK] != PEEKS_RAM)
}

#[inline]
pub fn poke(basic: &mut Basic) -> Result<()> {
    let (address, value) = (basic.address()?, basic.then(Basic::byte)?);
    basic.store(address, value);
    Ok(())
}

pub fn wait(basic: &mut Basic) -> Result<()> {
    let (address, mask) = (basic.address()?, basic.then(Basic::byte)?);
    let flipped = basic.then_optional(Basic::byte)?.unwrap_or(0);
    basic.wait(Task::Bits { address, mask, flipped });
    Ok(())
}

pub fn sys(basic: &mut Basic) -> Result<()> {
    let address = basic.address()?;
    cpu::call(basic, address);
    basic.wait(Task::Sys);
    Ok(())
}

pub fn usr(basic: &mut Basic) -> Result<Value> {
    basic.call_out(|basic| {
        let argument = basic.bracketed(Basic::number)?.round()?;
        cpu::rom::set_accumulator(basic, argument);
        cpu::call(basic, USR_JUMP as u16);
        Ok(Task::Usr)
    })
}

/// What one `SOUND` asks for.
#[derive(Clone, Copy)]
pub struct Note {
    /// From 1 to 3. The third is noise on the second's oscillator.
    voice: u8,
    pitch: u16,
    frames: u16,
}

impl Note {
    fn oscillator(&self) -> usize {
        usize::from(self.voice != 1)
    }

    /// A note of no length cuts the last one short; any other waits for it.
    pub fn is_due(&self, basic: &Basic) -> bool {
        self.frames == 0 || kernal::note_frames(&basic.ram, self.oscillator()) == 0
    }

    pub fn play(&self, basic: &mut Basic) {
        const REGISTERS: [(usize, usize); 2] =
            [(ted::VOICE_1_LOW, ted::BITMAP_BASE), (ted::VOICE_2_LOW, ted::VOICE_2_HIGH)];
        let ((low, high), [low_bits, high_bits]) =
            (REGISTERS[self.oscillator()], self.pitch.to_le_bytes());
        kernal::set_note_frames(&mut basic.ram, self.oscillator(), self.frames.max(1));
        store_bits(basic, low, 0xFF, low_bits);
        store_bits(basic, high, 3, high_bits);
        store_bits(basic, ted::SOUND_CONTROL, ted::VOICE_1_ON << (self.voice - 1), 0xFF);
    }
}

/// Changes those bits of a register that are in `mask`.
fn store_bits(basic: &mut Basic, register: usize, mask: u8, bits: u8) {
    basic.store(register as u16, basic.memory()[register] & !mask | bits & mask);
}

pub fn sound(basic: &mut Basic) -> Result<()> {
    let (voice, pitch) = (basic.byte_in(1..=3)?, basic.then(Basic::address)?);
    if pitch > 1023 {
        return Err(Error::IllegalQuantity);
    }
    let frames = basic.then(Basic::address)?;
    basic.wait(Task::Note(Note { voice, pitch, frames }));
    Ok(())
}

pub fn vol(basic: &mut Basic) -> Result<()> {
    let volume = basic.byte_in(0..=8)?;
    store_bits(basic, ted::SOUND_CONTROL, ted::VOLUME, volume);
    Ok(())
}
