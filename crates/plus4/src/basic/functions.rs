//! Which handler each function's keyword has, and those that only this dialect has.

use typein_basic::{Arithmetic, Error, Float, Maths, Result};
use typein_machine::checksum;

use super::{Value, graphics, hardware};
use crate::bitmap::Mode;
use crate::memory::{ARRAYS_END, COLUMN, RANDOM_SEED, STRINGS_BOTTOM, word};
use crate::number::{Number, functions};
use crate::system::{Basic, Board};
use crate::{errors, ted, tokens};

#[inline]
pub fn evaluate(basic: &mut Basic, token: u8) -> Result<Value> {
    match token {
        tokens::PI => Ok(Value::Number(Number::load(functions::PI))),
        tokens::SGN => basic.sgn(),
        tokens::INT => basic.apply(|x| Ok(x.floor())),
        tokens::ABS => basic.apply(|x| Ok(x.abs())),
        tokens::SQR => basic.apply(Number::sqr),
        tokens::LOG => basic.apply(Number::log),
        tokens::EXP => basic.apply(Number::exp),
        tokens::SIN => basic.apply(Number::sin),
        tokens::COS => basic.apply(Number::cos),
        tokens::TAN => basic.apply(Number::tan),
        tokens::ATN => basic.apply(Number::atn),
        tokens::RND => rnd(basic),

        tokens::LEN => basic.len(),
        tokens::STR => basic.str(),
        tokens::VAL => basic.val(),
        tokens::CHR => basic.chr(),
        tokens::LEFT => basic.left(),
        tokens::RIGHT => basic.right(),
        tokens::MID => basic.mid(),
        tokens::ASC => {
            Ok(Value::whole(basic.bracketed(Basic::string)?.first().copied().unwrap_or(0)))
        }
        tokens::INSTR => basic.bracketed(instr),
        tokens::DEC => dec(&basic.bracketed(Basic::string)?),
        tokens::HEX => {
            let value = basic.bracketed(Basic::address)?;
            basic.new_string(format!("{value:04X}").as_bytes())
        }
        tokens::ERR => {
            let text = errors::text(basic.bracketed(Basic::byte)?).ok_or(Error::IllegalQuantity)?;
            basic.new_string(text.as_bytes())
        }

        tokens::PEEK => {
            let address = basic.bracketed(Basic::address)?;
            Ok(Value::whole(hardware::peek(basic, address)))
        }
        tokens::USR => hardware::usr(basic),
        tokens::JOY => {
            let port = basic.bracketed(|basic| basic.byte_in(1..=2))?;
            Ok(Value::whole(basic.devices.ted.switches.joy(usize::from(port - 1))))
        }
        tokens::POS => ignore_argument(basic).map(|()| Value::whole(basic.memory()[COLUMN])),
        tokens::RGR => ignore_argument(basic).map(|()| Value::whole(Mode::of(&basic.ram).number())),
        tokens::FRE => {
            ignore_argument(basic)?;
            basic.compact_strings();
            Ok(Value::whole(
                word(&basic.ram, STRINGS_BOTTOM).wrapping_sub(word(&basic.ram, ARRAYS_END)),
            ))
        }
        // The ROM gives 0 for colour 16.
        tokens::RCLR => Ok(Value::whole(graphics::source_colour(basic)?.wrapping_add(1) & 15)),
        tokens::RLUM => Ok(Value::whole(graphics::source_colour(basic)? >> 4 & 7)),
        tokens::RDOT => graphics::rdot(basic),
        _ => Err(Error::Syntax),
    }
}

fn ignore_argument(basic: &mut Basic) -> Result<()> {
    if let Value::String(string) = basic.bracketed(Basic::expression)? {
        basic.take_location(string);
    }
    Ok(())
}

fn rnd(basic: &mut Basic) -> Result<Value> {
    let argument = basic.bracketed(Basic::number)?;
    Ok(Value::Number(Number::load(random(basic, argument)?)))
}

/// What `RND` gives for `argument`, which is also the new seed.
pub fn random(basic: &mut Basic, argument: Number) -> Result<Float> {
    let seed = match argument.sign() {
        std::cmp::Ordering::Greater => {
            functions::next_random(Float::from_bytes(basic.ram.read(RANDOM_SEED as u16)))?
        }
        std::cmp::Ordering::Less => functions::scramble(argument)?,
        std::cmp::Ordering::Equal => {
            // The real timers are read at moments that vary with every operand. Ours are too
            // regular, and would put a game's objects in rows, so they are stirred.
            let bytes = [0, 1, 2, 3].map(|offset| basic.load(ted::TIMERS as u16 + offset, false));
            let stirred = checksum(&checksum(&bytes).to_le_bytes());
            functions::fraction(stirred as u32, 0)?
        }
    };
    basic.ram.write(RANDOM_SEED as u16, &seed.to_bytes());
    Ok(seed)
}

fn instr(basic: &mut Basic) -> Result<Value> {
    let (text, wanted) = (basic.string()?, basic.then(Basic::string)?);
    let first = if basic.accept(b',') { basic.byte_in(1..=u8::MAX)? } else { 1 };
    let mut starts = usize::from(first)..=text.len();
    let found = starts.find(|start| !wanted.is_empty() && text[start - 1..].starts_with(&wanted));
    Ok(Value::whole(found.unwrap_or(0) as u8))
}

fn dec(text: &[u8]) -> Result<Value> {
    let digits = text.iter().filter(|&&byte| byte != b' ');
    let value = digits.enumerate().try_fold(0, |value, (index, &byte)| {
        let digit =
            char::from(byte).to_digit(16).filter(|_| index < 4 && !byte.is_ascii_lowercase());
        digit.map(|digit| value << 4 | digit as u16)
    });
    value.map(Value::whole).ok_or(Error::IllegalQuantity)
}
