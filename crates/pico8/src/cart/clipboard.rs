//! The form in which PICO-8 copies a cart: a `.p8.png` in hexadecimal, between two tags.

use typein_machine::Program;

use super::{CartError, png};

const OPEN: &str = "[cart]";
const CLOSE: &str = "[/cart]";
/// How every PNG file starts.
const SIGNATURE: &str = "89504e47";

/// The digits of the first cart in `text`, if it has one.
pub fn find(text: &str) -> Option<&str> {
    let mut rests = text.split(OPEN).skip(1).map(str::trim_start);
    let rest =
        rests.find(|rest| rest.get(..8).is_some_and(|s| s.eq_ignore_ascii_case(SIGNATURE)))?;
    rest.split(CLOSE).next()
}

/// Reads the digits that [`find`] gave.
pub fn read(digits: &str) -> Result<Program, CartError> {
    let nibbles: Option<Vec<u8>> = digits
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| Some(c.to_digit(16)? as u8))
        .collect();
    let nibbles = nibbles.ok_or_else(|| {
        CartError::damaged(format!("there is more than hexadecimal between {OPEN} and {CLOSE}"))
    })?;
    png::read(&nibbles.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect::<Vec<u8>>())
}

/// Writes a cart as text to paste.
pub fn write(program: &Program) -> Result<String, CartError> {
    let digits: String = png::write(program)?.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(format!("{OPEN}{digits}{CLOSE}"))
}
