//! The ROM's common entry points, served natively. Any other address is refused.

use mos6502::registers::{Registers, Status};
use typein_basic::{Arithmetic, Error, Float, Result};

use super::{channels, entry, pull, pull_word, read, registers};
use crate::memory::{ACCUMULATOR, COLUMN, IO_STATUS, ROW, TIMER_VECTOR, WHOLE_NUMBER, word};
use crate::system::{Basic, Board};
use crate::ted::{self, COLUMNS, IRQ_FLAGS, RASTER_COMPARE, RASTER_IRQ, ROWS, Ted};
use crate::{errors, kernal, keyboard};

/// The line at which a split screen changes to text.
const SPLIT_LINE: u8 = 0xA1;

/// Does the work of the routine at `address`, and moves the program counter on.
pub fn serve(basic: &mut Basic, address: u16) -> Result<()> {
    const CALL_COST: u32 = 20;
    basic.spend(CALL_COST);
    let next = match address {
        entry::INTERRUPT_SERVICE => serve_interrupt(basic),
        entry::FRAME_SERVICE => {
            kernal::serve_frame(basic);
            basic.memory_mut()[RASTER_COMPARE] = SPLIT_LINE;
            entry::END_INTERRUPT
        }
        entry::END_BANKED_INTERRUPT | entry::END_INTERRUPT => {
            let [y, x, a, status] = [(); 4].map(|()| pull(basic));
            let registers = registers(basic);
            (registers.accumulator, registers.index_x, registers.index_y) = (a, x, y);
            registers.status = Status::from_bits_retain(status) | Status::PS_UNUSED;
            pull_word(basic)
        }
        entry::SELECT_ROM_AND_RESET | entry::RESET | entry::RESET_BODY | entry::COLD_START => {
            basic.halt(None);
            basic.end_redirection()?;
            kernal::power_on(basic)?;
            return Err(errors::CODE_ENDED);
        }
        entry::WARM_START | entry::READY | entry::PRINT_READY => return Err(errors::CODE_ENDED),
        entry::ILLEGAL_QUANTITY => return Err(Error::IllegalQuantity),
        entry::PRIMM | entry::PRIMM_BODY => {
            let text = pull_word(basic).wrapping_add(1);
            print_text(basic, text)?.wrapping_add(1)
        }
        // It is served again until a line has been typed.
        entry::CHRIN if !channels::read_character(basic)? => address,
        entry::CHRIN => pull_word(basic).wrapping_add(1),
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
    entry::END_INTERRUPT
}

fn subroutine(basic: &mut Basic, address: u16) -> Result<()> {
    let Registers { accumulator: a, index_x: x, index_y: y, status, .. } = *registers(basic);
    match address {
        // The screen.
        entry::PRINT_ON_SCREEN => basic.edit(|editor| editor.print(a)),
        entry::CLEAR_WINDOW => basic.edit(|editor| editor.clear()),
        entry::HOME => basic.edit(|editor| editor.home()),
        entry::FULL_WINDOW => basic.edit(|editor| editor.reset_window()),
        entry::CLEAR_WHOLE_SCREEN => basic.edit(|editor| {
            editor.reset_window();
            editor.clear();
        }),
        entry::CINT | entry::CINT_BODY => basic.edit(|editor| editor.reset()),
        entry::SCREEN => set_xy(basic, COLUMNS as u8, ROWS as u8),
        entry::PLOT | entry::PLOT_BODY => {
            if !status.contains(Status::PS_CARRY) {
                basic.edit(|editor| editor.plot(y, x));
            }
            set_xy(basic, basic.memory()[ROW], basic.memory()[COLUMN]);
        }
        entry::PRINT_TEXT_AT => _ = print_text(basic, u16::from_le_bytes([a, y]))?,
        entry::PRINT_WHOLE_NUMBER => {
            basic.print(u16::from_le_bytes([x, a]).to_string().as_bytes())?
        }

        // The keyboard.
        entry::SCNKEY | entry::SCNKEY_BODY => {
            keyboard::scan(&mut basic.ram, &basic.devices.ted.switches)
        }
        entry::READ_KEY_ROW => set_a(basic, basic.devices.ted.switches.latch(a, a)),
        entry::STOP | entry::STOP_BODY => {
            let stops = kernal::stop_requested(&mut basic.ram);
            registers(basic).status.set(Status::PS_ZERO, stops);
        }

        // The clock, and the system.
        entry::SETTIM => kernal::set_clock(&mut basic.ram, u32::from_le_bytes([a, x, y, 0])),
        entry::RDTIM => {
            let [low, middle, high, _] = kernal::clock(&basic.ram).to_le_bytes();
            set_a(basic, low);
            set_xy(basic, middle, high);
        }
        entry::UDTIM => kernal::advance_clock(&mut basic.ram, 1),
        entry::IOINIT => Ted::reset(&mut basic.ram),
        entry::RESTOR => kernal::restore_vectors(&mut basic.ram),
        entry::READST => set_a(basic, basic.memory()[IO_STATUS]),
        // The kernal prints no messages here.
        entry::SETMSG => {}

        // The arguments that follow SYS, and USR's number.
        entry::INTEGER_TO_ACCUMULATOR => {
            set_accumulator(basic, Float::from_i32(i16::from_le_bytes([y, a]).into()))
        }
        entry::ACCUMULATOR_TO_ADDRESS => set_whole_number(basic, accumulator(basic).to_whole()?),
        entry::READ_COMMA
        | entry::READ_NUMBER
        | entry::READ_BYTE
        | entry::READ_COMMA_AND_BYTE
        | entry::READ_COMMA_AND_ADDRESS
        | entry::READ_ADDRESS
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
    if matches!(
        routine,
        entry::READ_COMMA | entry::READ_COMMA_AND_BYTE | entry::READ_COMMA_AND_ADDRESS
    ) {
        basic.expect(b',')?;
    }
    match routine {
        entry::READ_NUMBER => {
            let number = basic.number()?.round()?;
            set_accumulator(basic, number);
        }
        entry::READ_BYTE | entry::READ_COMMA_AND_BYTE => registers(basic).index_x = basic.byte()?,
        entry::READ_COMMA_AND_ADDRESS | entry::READ_ADDRESS => {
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
    basic.set_word(WHOLE_NUMBER as u16, value);
    [registers(basic).index_y, registers(basic).accumulator] = value.to_le_bytes();
}

/// The number that machine code has left in BASIC's accumulator.
pub fn accumulator(basic: &Basic) -> Float {
    Float::from_accumulator(basic.ram.read(ACCUMULATOR as u16))
}

pub fn set_accumulator(basic: &mut Basic, float: Float) {
    basic.ram.write(ACCUMULATOR as u16, &float.to_accumulator());
}
