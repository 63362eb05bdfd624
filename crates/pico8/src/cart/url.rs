//! The address of PICO-8's Education Edition, which holds a cart's code and sprites.

use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use typein_machine::{Kind, Program};

use super::{CartError, blank_data, data_or_blank, pxa, rom, set_data};
use crate::memory::PAGE_SIZE;

/// The longest address that PICO-8 itself writes.
pub const MAX_CHARACTERS: usize = 2040;
/// How much of a cart's data an address holds: the sprite sheet.
pub const SPRITE_BYTES: usize = PAGE_SIZE;

const SITE: &str = "pico-8-edu.com";
/// Not base64url: the last two digits are the other way round.
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &match Alphabet::new(DIGITS) {
        Ok(alphabet) => alphabet,
        Err(_) => panic!("the digits are distinct"),
    },
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// A run of this many pixels or more takes a second digit.
const LONG_RUN: usize = 4;

/// The query of each address in `text` that holds code.
pub fn find(text: &str) -> impl Iterator<Item = &str> {
    text.split(SITE).skip(1).filter_map(|rest| {
        let query = rest.trim_start_matches('/').strip_prefix('?')?;
        let query = query.split(|c| !DIGITS.contains(c) && !"=&;%".contains(c)).next()?;
        parameter(query, "c=").map(|_| query)
    })
}

/// Reads a query that [`find`] gave.
pub fn read(query: &str) -> Result<Program, CartError> {
    let code = parameter(query, "c=").and_then(|code| code.split(['=', '%']).next());
    let section = BASE64
        .decode(code.unwrap_or_default())
        .ok()
        .filter(|section| !pxa::MAGIC.starts_with(section))
        .ok_or_else(|| CartError::damaged("its address is cut short"))?;
    let mut program = Program::new(Kind::Pico8, rom::read_code(&section)?);

    let mut digits =
        parameter(query, "g=").unwrap_or_default().chars().map_while(|c| DIGITS.find(c));
    let (mut data, mut at) = (blank_data(), 0);
    while let Some(digit) = digits.next() {
        let mut count = (digit >> 4) + 1;
        if count == LONG_RUN {
            count += digits.next().unwrap_or(0);
        }
        let end = (at + count).min(SPRITE_BYTES * 2);
        for pixel in at..end {
            data[pixel / 2] |= (digit as u8 & 15) << (pixel % 2 * 4);
        }
        at = end;
    }
    set_data(&mut program, &data);
    Ok(program)
}

/// Writes a cart's code and sprites as an address. It may exceed [`MAX_CHARACTERS`].
pub fn write(program: &Program) -> Result<String, CartError> {
    let mut url =
        format!("https://www.{SITE}/?c={}", BASE64.encode(rom::write_code(&program.code)?));
    let sheet = &data_or_blank(program)[..SPRITE_BYTES];
    let pixels: Vec<u8> = sheet.iter().flat_map(|byte| [byte & 15, byte >> 4]).collect();
    if let Some(last) = pixels.iter().rposition(|&colour| colour != 0) {
        url.push_str("&g=");
        let digit = |value: usize| char::from(DIGITS.as_bytes()[value]);
        for run in pixels[..=last].chunk_by(u8::eq).flat_map(|run| run.chunks(LONG_RUN + 63)) {
            url.push(digit((run.len().min(LONG_RUN) - 1) << 4 | usize::from(run[0])));
            url.extend(run.len().checked_sub(LONG_RUN).map(digit));
        }
    }
    Ok(url)
}

/// A `;` also separates parameters, for an address whose `&` is spelt `&amp;`.
fn parameter<'a>(query: &'a str, name: &str) -> Option<&'a str> {
    query.split(['&', ';']).find_map(|pair| pair.strip_prefix(name))
}
