//! The ROM's common entry points, served natively. Any other address is refused.

use mos6502::registers::{Registers, Status};
use typein_basic::{Arithmetic, Error, Float, Result};

use super::{channels, pull, pull_word, read, registers};
use crate::memory::{ACCUMULATOR, COLUMN, IO_STATUS, ROW, TIMER_VECTOR, word};
use crate::system::{Basic, Board};
use crate::ted::{self, COLUMNS, IRQ_FLAGS, RASTER_COMPARE, RASTER_IRQ, ROWS, Ted};
use crate::{errors, kernal, keyboard};

pub const ILLEGAL_QUANTITY: u16 = 0x991C;
pub const INTERRUPT_SERVICE: u16 = 0xCE0E;
pub const FRAME_SERVICE: u16 = 0xCE42;
pub const TEST_STOP: u16 = 0xF265;
/// Pulls Y, X and A, and returns from the interrupt.
const END_INTERRUPT: u16 = 0xFCC3;
/// The line at which a split screen changes to text.
const SPLIT_LINE: u8 = 0xA1;
/// Where BASIC leaves a whole number for machine code.
const WHOLE_NUMBER: u16 = 0x14;

/// Does the work of the routine at `address`, and moves the program counter on.
pub fn serve(basic: &mut Basic, address: u16) -> Result<()> {
    const CALL_COST: u32 = 20;
    basic.spend(CALL_COST);
    let next = match address {
        INTERRUPT_SERVICE => serve_interrupt(basic),
        FRAME_SERVICE => {
            kernal::serve_frame(basic);
            basic.memory_mut()[RASTER_COMPARE] = SPLIT_LINE;
            END_INTERRUPT
        }
        0xFCBE | END_INTERRUPT => {
            let [y, x, a, status] = [(); 4].map(|()| pull(basic));
            let registers = registers(basic);
            (registers.accumulator, registers.index_x, registers.index_y) = (a, x, y);
            registers.status = Status::from_bits_retain(status) | Status::PS_UNUSED;
            pull_word(basic)
        }
        // Reset, and BASIC's cold start.
        0xFFF6 | 0xFFF9 | 0xF2A4 | 0x8000 => {
            basic.halt(None);
            basic.end_redirection()?;
            kernal::power_on(basic)?;
            return Err(errors::CODE_ENDED);
        }
        // BASIC's warm start, and READY.
        0x8003 | 0x867E | 0x8703 => return Err(errors::CODE_ENDED),
        ILLEGAL_QUANTITY => return Err(Error::IllegalQuantity),
        // Print the text that follows the call.
        0xFF4F | 0xFBD8 => {
            let text = pull_word(basic).wrapping_add(1);
            print_text(basic, text)?.wrapping_add(1)
        }
        // A character typed, which may take many frames.
        0xFFCF if !channels::read_character(basic)? => address,
        0xFFCF => pull_word(basic).wrapping_add(1),
        _ => {
            subroutine(basic, address)?;
            pull_word(basic).wrapping_add(1)
        }
    };
    registers(basic).program_counter = next;
    Ok(())
}

/// The raster interrupt comes twice a frame. The second time it goes through another vector.
fn serve_interrupt(basic: &mut Basic) -> u16 {
    let ram = basic.memory_mut();
    let is_raster = ram[IRQ_FLAGS] & RASTER_IRQ != 0;
    ram[IRQ_FLAGS] &= !RASTER_IRQ;
    if is_raster && ram[RASTER_COMPARE] & 0x40 != 0 {
        return word(ram, TIMER_VECTOR);
    }
    if is_raster {
        ram[RASTER_COMPARE] = ted::FIRST_LINE as u8;
    }
    END_INTERRUPT
}

fn subroutine(basic: &mut Basic, address: u16) -> Result<()> {
    let Registers { accumulator: a, index_x: x, index_y: y, status, .. } = *registers(basic);
    match address {
        // The screen.
        0xDC49 => basic.edit(|editor| editor.print(a)),
        0xD88B => basic.edit(|editor| editor.clear()),
        0xD89A => basic.edit(|editor| editor.home()),
        0xDE70 => basic.edit(|editor| editor.reset_window()),
        0xD888 => basic.edit(|editor| {
            editor.reset_window();
            editor.clear();
        }),
        0xFF81 | 0xD84E => basic.edit(|editor| editor.reset()),
        0xFFED => set_xy(basic, COLUMNS as u8, ROWS as u8),
        0xFFF0 | 0xD839 => {
            if !status.contains(Status::PS_CARRY) {
                basic.edit(|editor| editor.plot(y, x));
            }
            set_xy(basic, basic.memory()[ROW], basic.memory()[COLUMN]);
        }
        0x9088 => _ = print_text(basic, u16::from_le_bytes([a, y]))?,
        0xA45F => basic.print(u16::from_le_bytes([x, a]).to_string().as_bytes())?,

        // The keyboard.
        0xFF9F | 0xDB11 => keyboard::scan(&mut basic.ram, &basic.devices.ted.switches),
        0xDB70 => set_a(basic, basic.devices.ted.switches.latch(a, a)),
        0xFFE1 | TEST_STOP => {
            let stops = kernal::stop_requested(&mut basic.ram);
            registers(basic).status.set(Status::PS_ZERO, stops);
        }

        // The clock, and the system.
        0xFFDB => kernal::set_clock(&mut basic.ram, u32::from_le_bytes([a, x, y, 0])),
        0xFFDE => {
            let [low, middle, high, _] = kernal::clock(&basic.ram).to_le_bytes();
            set_a(basic, low);
            set_xy(basic, middle, high);
        }
        0xFFEA => kernal::advance_clock(&mut basic.ram, 1),
        0xFF84 => Ted::reset(&mut basic.ram),
        0xFF8A => kernal::restore_vectors(&mut basic.ram),
        0xFFB7 => set_a(basic, basic.memory()[IO_STATUS]),
        // Which messages the kernal prints: here it prints none.
        0xFF90 => {}

        // The arguments that follow SYS, and USR's number.
        0x9471 => set_accumulator(basic, Float::from_i32(i16::from_le_bytes([y, a]).into())),
        0x9DE4 => {
            let whole = accumulator(basic).floor_i32().and_then(|whole| whole.try_into().ok());
            set_whole_number(basic, whole.ok_or(Error::IllegalQuantity)?);
        }
        0x9491 | 0x9314 | 0x9D84 | 0x9DD8 | 0x9DDE | 0x9DE1
            if !basic.devices.processor.has_interrupted_basic =>
        {
            read_argument(basic, address)?;
        }
        _ => channels::serve(basic, address).ok_or(errors::NO_ROM)??,
    }
    Ok(())
}

/// The routines that read a comma, a number, a byte or an address from the program.
fn read_argument(basic: &mut Basic, routine: u16) -> Result<()> {
    if matches!(routine, 0x9491 | 0x9DD8 | 0x9DDE) {
        basic.expect(b',')?;
    }
    match routine {
        0x9314 => {
            let number = basic.number()?.round()?;
            set_accumulator(basic, number);
        }
        0x9D84 | 0x9DD8 => registers(basic).index_x = basic.byte()?,
        0x9DDE | 0x9DE1 => {
            let address = basic.address()?;
            set_whole_number(basic, address);
        }
        _ => {}
    }
    Ok(())
}

/// Prints up to a zero byte, and gives that byte's address.
fn print_text(basic: &mut Basic, start: u16) -> Result<u16> {
    const LONGEST: u16 = 255;
    let mut address = start;
    while read(basic, address) != 0 && address.wrapping_sub(start) < LONGEST {
        basic.put(read(basic, address))?;
        address = address.wrapping_add(1);
    }
    Ok(address)
}

/// Loads A, setting the flags as `LDA` does and clearing the carry.
pub(super) fn set_a(basic: &mut Basic, value: u8) {
    let registers = registers(basic);
    registers.accumulator = value;
    registers.status.set(Status::PS_ZERO, value == 0);
    registers.status.set(Status::PS_NEGATIVE, value >= 0x80);
    registers.status.remove(Status::PS_CARRY);
}

pub(super) fn set_xy(basic: &mut Basic, x: u8, y: u8) {
    (registers(basic).index_x, registers(basic).index_y) = (x, y);
}

fn set_whole_number(basic: &mut Basic, value: u16) {
    basic.set_word(WHOLE_NUMBER, value);
    [registers(basic).index_y, registers(basic).accumulator] = value.to_le_bytes();
}

/// The number that machine code has left in BASIC's accumulator.
pub fn accumulator(basic: &Basic) -> Float {
    let [exponent, a, b, c, d, sign] = basic.ram.read(ACCUMULATOR as u16);
    Float::from_bytes([exponent, a & 0x7F | sign & 0x80, b, c, d])
}

pub fn set_accumulator(basic: &mut Basic, float: Float) {
    let [a, b, c, d] = float.mantissa.to_be_bytes();
    let sign = if float.negative { 0xFF } else { 0 };
    basic.ram.write(ACCUMULATOR as u16, &[float.exponent, a, b, c, d, sign]);
}
