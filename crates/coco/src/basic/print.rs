//! `PRINT`, and the devices that it can go to.

use typein_basic::{Dialect, Error, Result};
use typein_machine::Output;

use super::errors::FileError;
use super::files::data;
use super::{Basic, Devices, costs, screen, using};
use crate::address::{CURSOR, DEVICE, PRINTER_WIDTH, TEXT_SCREEN};
use crate::hardware::keys::ENTER;
use crate::hardware::vdg::CELLS;
use crate::tokens::token;

/// 1 to 15 are disk files.
pub type Device = i8;
pub const SCREEN: Device = 0;
pub const TAPE: Device = -1;
pub const PRINTER: Device = -2;
const LAST_DISK_FILE: Device = 15;

/// The columns that a comma moves on by.
const ZONE: u8 = 16;

/// The printer, whose lines go to the host's console.
#[derive(Clone, Default)]
pub struct Printer {
    /// The lines finished in this frame.
    pub printed: Vec<Output>,
    line: String,
    column: u8,
}

impl Printer {
    fn write(&mut self, byte: u8, width: u8) {
        if byte >= b' ' {
            self.line.push(Devices::character(byte));
            self.column += 1;
        }
        if byte == ENTER || self.column >= width.wrapping_sub(1).saturating_add(1) {
            self.printed.push(Output::Line(std::mem::take(&mut self.line)));
            self.column = 0;
        }
    }
}

#[inline]
pub fn device(basic: &Basic) -> Device {
    basic.ram[DEVICE] as Device
}

#[inline]
pub fn select(basic: &mut Basic, device: Device) {
    basic.ram[DEVICE] = device as u8;
}

#[inline]
pub fn select_screen(basic: &mut Basic) {
    select(basic, SCREEN);
}

/// Reads a device's number, with or without a `#`.
pub fn device_number(basic: &mut Basic) -> Result<Device> {
    basic.accept(b'#');
    let device = Device::try_from(basic.whole::<i16>()?).ok();
    let known = device.filter(|device| (PRINTER..=LAST_DISK_FILE).contains(device));
    Ok(known.ok_or(FileError::DeviceNumber)?)
}

/// Reads `#device`, and the comma after it unless the statement ends, and sends output there.
pub fn redirect(basic: &mut Basic) -> Result<()> {
    let device = device_number(basic)?;
    column(basic, device)?;
    select(basic, device);
    if basic.at_end() { Ok(()) } else { basic.expect(b',') }
}

#[inline]
pub fn write(basic: &mut Basic, byte: u8) -> Result<()> {
    match device(basic) {
        SCREEN => screen::write(basic, byte),
        PRINTER => {
            basic.spend(costs::CHARACTER);
            basic.devices.printer.write(byte, basic.ram[PRINTER_WIDTH]);
        }
        file => data::write_byte(basic, file, byte)?,
    }
    Ok(())
}

fn column(basic: &mut Basic, device: Device) -> Result<u8> {
    match device {
        SCREEN => Ok(screen::column(basic)),
        PRINTER => Ok(basic.devices.printer.column),
        file => data::column(basic, file),
    }
}

pub fn pos(basic: &mut Basic) -> Result<u8> {
    let device = basic.bracketed(device_number)?;
    column(basic, device)
}

pub fn print(basic: &mut Basic) -> Result<()> {
    if basic.accept(b'@') {
        basic.spend(costs::PRINT_AT);
        let cell = Some(basic.address()?).filter(|&cell| cell < CELLS);
        basic.set_word(CURSOR, TEXT_SCREEN + cell.ok_or(Error::IllegalQuantity)?);
        if !basic.at_end() {
            basic.expect(b',')?;
            if basic.at_end() {
                return Ok(());
            }
        }
    } else if basic.peek() == b'#' {
        redirect(basic)?;
    }
    if basic.accept(token::USING) {
        using::print_using(basic)?;
        select_screen(basic);
        return Ok(());
    }
    basic.print_list()
}

/// A comma or `TAB(`. Both only ever print spaces.
#[inline]
pub fn control(basic: &mut Basic, next: u8) -> Result<Option<bool>> {
    let device = device(basic);
    let spaces = match next {
        b',' => {
            basic.advance();
            let last_zone = match device {
                SCREEN => ZONE,
                PRINTER => 7 * ZONE,
                _ => u8::MAX,
            };
            let column = column(basic, device)?;
            if column >= last_zone {
                write(basic, ENTER)?;
                return Ok(Some(false));
            }
            ZONE - column % ZONE
        }
        token::TAB => {
            basic.advance();
            let wanted = basic.byte()?;
            basic.expect(b')')?;
            wanted.saturating_sub(column(basic, device)?)
        }
        _ => return Ok(None),
    };
    if device != TAPE {
        (0..spaces).try_for_each(|_| write(basic, b' '))?;
    }
    Ok(Some(false))
}

/// On tape every item has a line to itself. Elsewhere a space follows a number.
pub fn after_item(basic: &mut Basic, is_number: bool) -> Result<()> {
    match device(basic) {
        TAPE if basic.at_end() => Ok(()),
        TAPE => write(basic, ENTER),
        _ if is_number && basic.peek() != b',' => write(basic, b' '),
        _ => Ok(()),
    }
}
