//! The control codes of PETSCII, and how its characters relate to screen codes and to Unicode.

#![allow(missing_docs, reason = "a control code's name is what is written on its key")]

pub const STOP: u8 = 3;
pub const LOCK_FONT: u8 = 8;
pub const UNLOCK_FONT: u8 = 9;
pub const RETURN: u8 = 13;
pub const LOWER_CASE: u8 = 14;
pub const DOWN: u8 = 17;
pub const REVERSE_ON: u8 = 18;
pub const HOME: u8 = 19;
pub const DELETE: u8 = 20;
pub const ESCAPE: u8 = 27;
pub const RIGHT: u8 = 29;
pub const FLASH_ON: u8 = 130;
pub const RUN: u8 = 131;
pub const FLASH_OFF: u8 = 132;
pub const SHIFT_RETURN: u8 = 141;
pub const UPPER_CASE: u8 = 142;
pub const UP: u8 = 145;
pub const REVERSE_OFF: u8 = 146;
pub const CLEAR: u8 = 147;
pub const INSERT: u8 = 148;
pub const LEFT: u8 = 157;

/// The codes that choose hues 0 to 15.
pub const COLOURS: [u8; 16] =
    [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];

/// The bit that SHIFT adds to a letter's code.
pub const SHIFTED: u8 = 0x80;
/// The bit of a screen code that shows it in reverse.
pub const REVERSED: u8 = 0x80;

const PI_ON_SCREEN: u8 = 94;

/// Whether `code` does something rather than showing a character.
pub fn is_control(code: u8) -> bool {
    code & 0x7F < b' '
}

/// The screen code that shows `code`. Control codes show as they do in quotes.
pub fn to_screen(code: u8) -> u8 {
    match code {
        0..=31 => code + 128,
        32..=63 => code,
        64..=95 | 160..=191 => code - 64,
        96..=127 => code - 32,
        128..=159 => code + 64,
        192..=254 => code - 128,
        255 => PI_ON_SCREEN,
    }
}

/// What the editor reads from a cell. In quotes, reversed symbols are control codes.
pub fn from_screen(screen: u8, quoted: bool) -> u8 {
    let control = quoted && screen & REVERSED != 0;
    match screen & !REVERSED {
        glyph @ 0..=31 if control => glyph,
        glyph @ 64..=95 if control => glyph + 64,
        PI_ON_SCREEN => 255,
        glyph @ 32..=63 => glyph,
        glyph @ 64..=95 => glyph + 128,
        glyph => glyph + 64,
    }
}

/// The nearest symbol to a glyph that terminal fonts commonly have, and whether it must be shown
/// in reverse to look like it.
pub fn symbol(screen: u8, lower_case: bool) -> (char, bool) {
    const GRAPHICS: [char; 64] = [
        '─', '♠', '│', '─', '─', '▔', '─', '│', '│', '╮', '╰', '╯', '└', '╲', '╱', '┌', //
        '┐', '●', '▁', '♥', '▏', '╭', '╳', '○', '♣', '▕', '♦', '┼', '▒', '│', 'π', '◥', //
        ' ', '▌', '▄', '▔', '▁', '▏', '▒', '▕', '▒', '◤', '▕', '├', '▗', '└', '┐', '▂', //
        '┌', '┴', '┬', '┤', '▎', '▍', '▋', '▆', '▅', '▃', '┘', '▖', '▝', '┘', '▘', '▚',
    ];
    let glyph = screen & !REVERSED;
    let symbol = match (glyph, lower_case) {
        (1..=26, true) => char::from(glyph + 96),
        (65..=90, true) | (32..=63, _) => char::from(glyph),
        (94 | 95 | 105, true) => '▒',
        (122, true) => '√',
        (28, _) => '£',
        (30, _) => '↑',
        (31, _) => '←',
        (0..=31, _) => char::from(glyph + 64),
        _ => GRAPHICS[usize::from(glyph - 64)],
    };
    // Unicode has wide bars for the left and the bottom of a cell only.
    (symbol, matches!(glyph, 118..=120))
}

/// PETSCII text for people to read, with control codes by number.
pub fn to_unicode(text: &[u8], lower_case: bool) -> String {
    let mut readable = String::new();
    for &code in text {
        if is_control(code) {
            readable.push_str(&format!("{{{code}}}"));
        } else {
            readable.push(symbol(to_screen(code), lower_case).0);
        }
    }
    readable
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_printed_in_quotes_reads_back() {
        // The other codes are second names of the same glyphs.
        for code in (0..96).chain(128..222).chain([223, 255]) {
            assert_eq!(from_screen(to_screen(code), true), code);
        }
    }
}
