//! Which handler each function has, and the small ones themselves.

use typein_basic::{Error, Float, Maths, Result};

use super::files::{data, devices};
use super::model::{Basic, Extended, ExtendedModel};
use super::task::Task;
use super::{address, code, graphics, patches, ports};
use crate::basic::functions::{self, first_byte};
use crate::basic::{ForModel, Model, Value, print, task};
use crate::tokens::{FUNCTION_PREFIX, function};
use crate::{Number, maths};

pub fn evaluate<E: ExtendedModel>(basic: &mut Basic<E>, first: u8) -> Result<Value> {
    if first != FUNCTION_PREFIX {
        return code::hooks::operand(basic)?.ok_or_else(|| E::misplaced(basic, first));
    }
    let code = basic.take();
    let word = Extended::<E>::WORDS.function(code);
    basic.spend(basic.costs().functions.of(word));
    match word {
        function::FIX => basic.apply(maths::fix),
        function::ATN => basic.apply(Number::atn),
        function::HEX => {
            let digits = format!("{:X}", basic.bracketed(Basic::address)?);
            basic.new_string(digits.as_bytes())
        }
        function::INSTR => basic.bracketed(instr),
        function::STRING => string(basic),

        function::VARPTR => functions::varptr(basic).map(|result| basic.integer_value(result)),
        function::TIMER => {
            let owed = basic.ticks_owed(basic.devices.frame_cycles) as u16;
            Ok(basic.integer_value(basic.word(address::TIMER).wrapping_add(owed)))
        }
        function::USR => {
            basic.call_out(|basic| Ok(task::Task::Model(Task::Code(code::usr(basic)?))))
        }

        function::JOYSTK => ports::joystk(basic).map(|result| basic.integer_value(result)),
        function::PPOINT => graphics::ppoint(basic).map(|result| basic.integer_value(result)),
        function::POS => {
            let device = basic.bracketed(devices::device_number)?;
            print::column(basic, device).map(|result| basic.integer_value(result))
        }
        function::EOF => data::eof(basic).map(|at_end| Value::whole(-i32::from(at_end))),
        _ if code >= E::KEYWORDS.functions.first_disk => match patches::added_table(basic) {
            Some(_) => Err(Error::Syntax),
            None => E::function(basic, code),
        },
        _ => functions::evaluate(basic, word),
    }
}

/// `INSTR([start,]text,wanted)`.
fn instr(basic: &mut Basic<impl ExtendedModel>) -> Result<Value> {
    let (start, text) = match basic.expression()? {
        Value::Number(start) => (basic.argument(start)?, basic.then(Basic::string)?),
        Value::String(text) => (1, basic.take_text(text)),
    };
    if start == 0 {
        return Err(Error::IllegalQuantity);
    }
    let wanted = basic.then(Basic::string)?;
    Ok(basic.position(&text, &wanted, start))
}

/// `STRING$(count,code or text)`.
fn string<E: ExtendedModel>(basic: &mut Basic<E>) -> Result<Value> {
    let (count, pattern) =
        basic.bracketed(|basic| Ok((basic.byte()?, basic.then(Basic::expression)?)))?;
    let byte = match pattern {
        Value::Number(code) => basic.argument(code)?,
        Value::String(text) => first_byte(&basic.take_text(text))?,
    };
    basic.spend_each(basic.costs().extended.repeated_byte, count.into());
    basic.new_string(&[byte; 255][..count.into()])
}

/// Reads `&H` and hexadecimal digits, or `&O` or `&` and octal ones. It gives the value, the length and
/// the count of digits.
pub fn radix_number(text: &[u8]) -> Result<(Float, usize, u32)> {
    let mut rest = text.iter().enumerate().skip(1).filter(|(_, byte)| **byte != b' ').peekable();
    let letter = rest.next_if(|(_, byte)| matches!(byte, b'H' | b'O'));
    let radix = if matches!(letter, Some((_, b'H'))) { 16 } else { 8 };
    let (mut value, mut digits) = (0, 0);
    let digit = |byte: u8| char::from(byte).to_digit(radix).filter(|_| !byte.is_ascii_lowercase());
    while let Some(next) = rest.peek().and_then(|(_, byte)| digit(**byte)) {
        value = value * radix + next;
        if value > u16::MAX.into() {
            return Err(Error::Overflow);
        }
        digits += 1;
        rest.next();
    }
    Ok((Float::from_u32(value), rest.next().map_or(text.len(), |(at, _)| at), digits))
}
