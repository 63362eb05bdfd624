//! The names that stand for the clock, the last error and the state of files.

use typein_basic::{Error, Name, Result, Type};

use super::{Value, costs};
use crate::kernal;
use crate::memory::IO_STATUS;
use crate::system::{Basic, Board};

const TI: Name = Name::new(*b"TI", Type::Number);
const TI_TEXT: Name = Name::new(*b"TI", Type::String);
const ST: Name = Name::new(*b"ST", Type::Number);
const ER: Name = Name::new(*b"ER", Type::Number);
const EL: Name = Name::new(*b"EL", Type::Number);
const DS: Name = Name::new(*b"DS", Type::Number);
const DS_TEXT: Name = Name::new(*b"DS", Type::String);
pub const NAMES: [Name; 7] = [TI, TI_TEXT, ST, ER, EL, DS, DS_TEXT];

pub fn read(basic: &mut Basic, name: Name) -> Result<Value> {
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

pub fn assign(basic: &mut Basic, name: Name) -> Result<()> {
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
