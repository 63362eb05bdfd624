//! Which handler each function has, and the small ones themselves.

use typein_basic::{Arithmetic, Error, Float, Maths, Result, Text};

use super::files::{data, records};
use super::number::{self, Number};
use super::{
    Basic, Value, code, costs, errors, files, graphics, keyboard, maths, print, screen, system,
};
use crate::address;
use crate::tokens::{FUNCTION_PREFIX, function, token};

pub fn evaluate(basic: &mut Basic, first: u8) -> Result<Value> {
    if first != FUNCTION_PREFIX {
        // A CoCo 3's words are often met here first, as in ON ERR GOTO.
        let is_coco3 = first >= token::WIDTH;
        return Err(if is_coco3 { errors::unknown_statement(basic, first) } else { Error::Syntax });
    }
    let code = basic.take();
    basic.spend(costs::function(code));
    match code {
        function::SGN => basic.sgn(),
        function::INT => basic.apply(|x| Ok(x.floor())),
        function::ABS => basic.apply(|x| Ok(x.abs())),
        function::FIX => basic.apply(|x| Ok(maths::fix(x))),
        function::SIN => basic.apply(Number::sin),
        function::COS => basic.apply(Number::cos),
        function::TAN => basic.apply(maths::tan),
        function::ATN => basic.apply(Number::atn),
        function::EXP => basic.apply(Number::exp),
        function::LOG => basic.apply(Number::log),
        function::SQR => basic.apply(Number::sqr),
        function::RND => {
            let range = basic.bracketed(Basic::number)?;
            rnd(basic, range.0).map(|random| Value::Number(Number(random)))
        }

        function::LEN => basic.len(),
        function::STR => basic.str(),
        function::VAL => basic.val(),
        function::CHR => basic.chr(),
        function::LEFT => basic.left(),
        function::RIGHT => basic.right(),
        function::MID => basic.mid(),
        function::ASC => first_byte(&basic.bracketed(Basic::string)?).map(Value::whole),
        function::HEX => {
            let digits = format!("{:X}", basic.bracketed(Basic::address)?);
            basic.new_string(digits.as_bytes())
        }
        function::INSTR => basic.bracketed(instr).map(Value::whole),
        function::STRING => string(basic),

        function::PEEK => {
            let address = basic.bracketed(Basic::address)?;
            Ok(Value::whole(super::peek(basic, address)))
        }
        function::VARPTR => varptr(basic).map(Value::whole),
        function::MEM => Ok(Value::whole(system::free_memory(basic))),
        function::TIMER => Ok(Value::whole(basic.word(address::TIMER))),
        function::USR => code::usr(basic),

        function::INKEY => {
            let key = keyboard::inkey(basic);
            basic.new_string(key.as_slice())
        }
        function::JOYSTK => keyboard::joystk(basic).map(Value::whole),
        function::POINT => screen::point(basic).map(Value::whole),
        function::PPOINT => graphics::ppoint(basic).map(Value::whole),
        function::POS => print::pos(basic).map(Value::whole),
        function::EOF => data::eof(basic).map(|at_end| Value::whole(-i32::from(at_end))),
        function::LOC => records::loc(basic).map(Value::whole),
        function::LOF => records::lof(basic).map(Value::whole),
        function::FREE => files::free(basic).map(Value::whole),
        function::MKN => {
            let number = basic.bracketed(Basic::number)?;
            basic.new_string(&number.0.to_bytes())
        }
        function::CVN => {
            let text = basic.bracketed(Basic::string)?;
            let bytes = text.first_chunk().ok_or(Error::IllegalQuantity)?;
            Ok(Value::Number(Number(Float::from_bytes(*bytes))))
        }
        function::AS => Err(Error::Syntax),
        _ => Err(errors::unknown_function(basic, code)),
    }
}

/// `RND`: a whole number from 1 to `range` if that is positive, or else a fraction. A negative
/// range sets the seed.
pub fn rnd(basic: &mut Basic, range: Float) -> Result<Float> {
    let stored = u32::from_be_bytes(basic.ram.read(address::SEED));
    let mut seed = if range.negative { range.mantissa } else { stored };
    let fraction = maths::random(&mut seed)?;
    basic.ram.write(address::SEED, &seed.to_be_bytes());
    if range.sign().is_le() {
        return Ok(fraction);
    }
    basic.spend(costs::RND_RANGE);
    Ok(number::add(number::multiply(fraction, range.floor())?, Float::ONE)?.floor())
}

/// `VARPTR`, which fails on a variable that it has had to create.
fn varptr(basic: &mut Basic) -> Result<u16> {
    let end = basic.word(address::ARRAYS_END);
    let target = basic.bracketed(Basic::target)?;
    (basic.word(address::ARRAYS_END) == end).then_some(target.address).ok_or(Error::IllegalQuantity)
}

fn first_byte(text: &Text) -> Result<u8> {
    text.first().copied().ok_or(Error::IllegalQuantity)
}

/// `INSTR([start,]text,wanted)`.
fn instr(basic: &mut Basic) -> Result<u8> {
    let (start, text) = match basic.expression()? {
        Value::Number(start) => (start.0.to_whole::<u8>()?, basic.then(Basic::string)?),
        Value::String(text) => (1, basic.take_text(text)),
    };
    let skipped = usize::from(start.checked_sub(1).ok_or(Error::IllegalQuantity)?);
    let wanted = basic.then(Basic::string)?;
    let found = (skipped..text.len()).find(|&at| text[at..].starts_with(&wanted));
    Ok(found.map_or(0, |at| at as u8 + 1))
}

/// `STRING$(count,code or text)`.
fn string(basic: &mut Basic) -> Result<Value> {
    let (count, pattern) =
        basic.bracketed(|basic| Ok((basic.byte()?, basic.then(Basic::expression)?)))?;
    let byte = match pattern {
        Value::Number(code) => code.0.to_whole()?,
        Value::String(text) => first_byte(&basic.take_text(text))?,
    };
    basic.spend_each(costs::SHARED.string_byte, count.into());
    basic.new_string(&[byte; 255][..count.into()])
}
