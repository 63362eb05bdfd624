//! What `PRINT` has besides values: commas, `TAB`, `SPC`, `USING` and files.

use typein_basic::{Decimal, Error, Result};

use super::{Value, costs};
use crate::memory::{COLUMN, IO_STATUS, USING_SYMBOLS};
use crate::petscii::RIGHT;
use crate::system::{Basic, Board};
use crate::tokens;
use crate::using::{Format, Symbols};

const ZONE: u8 = 10;

/// Deals with `next` if it is not a value, and tells whether a newline is due after it.
#[inline]
pub fn control(basic: &mut Basic, next: u8) -> Result<Option<bool>> {
    if !matches!(next, b',' | tokens::TAB | tokens::SPC | tokens::USING) {
        return Ok(None);
    }
    basic.advance();
    let column = basic.memory()[COLUMN];
    let count = match next {
        tokens::USING => return using(basic).map(|()| Some(true)),
        b',' => ZONE - column % ZONE,
        _ => {
            let argument = basic.byte()?;
            basic.expect(b')')?;
            if next == tokens::TAB { argument.saturating_sub(column) } else { argument }
        }
    };
    skip_columns(basic, count).map(|()| Some(false))
}

/// Moves right without erasing. A file gets spaces.
#[inline]
pub fn skip_columns(basic: &mut Basic, count: u8) -> Result<()> {
    let code = if basic.devices.output.is_some() { b' ' } else { RIGHT };
    (0..count).try_for_each(|_| basic.put(code))
}

fn using(basic: &mut Basic) -> Result<()> {
    let text = basic.string()?;
    let mut format = Format::new(&text)?;
    basic.expect(b';')?;
    let [fill, comma, point, currency] = basic.ram.read(USING_SYMBOLS as u16);
    loop {
        let value = basic.expression()?;
        let mut output = Vec::new();
        let field = format.next_field(&mut output)?;
        basic.spend(costs::USING_FIELD);
        match value {
            Value::String(string) => field.string(&basic.take_text(string), &mut output),
            Value::Number(number) => {
                basic.spend(costs::SHARED.number_text + costs::SHARED.nonzero_text);
                let symbols = Symbols { fill, comma, point, currency };
                field.number(Decimal::of(number)?, symbols, &mut output);
            }
        }
        if !basic.accept(b',') {
            format.copy_text(&mut output);
            return basic.print(&output);
        }
        basic.print(&output)?;
    }
}

pub fn pudef(basic: &mut Basic) -> Result<()> {
    let symbols = basic.string()?;
    if !(1..=4).contains(&symbols.len()) {
        return Err(Error::IllegalQuantity);
    }
    basic.ram.write(USING_SYMBOLS as u16, &symbols);
    Ok(())
}

/// `PRINT#` and `CMD`. Only the first puts the output back afterwards.
pub fn print_to_file(basic: &mut Basic) -> Result<()> {
    let file = basic.byte()?;
    if !basic.at_end() {
        basic.expect(b',')?;
    }
    basic.redirect(file)?;
    basic.memory_mut()[IO_STATUS] = 0;
    basic.print_list()?;
    basic.devices.files.finish_output(file)
}
