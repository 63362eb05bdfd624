//! Where each key is in the matrix, and what it types. A key's number is 8 times its row plus its
//! column.

use typein_machine::Key;

use crate::petscii::{self, DELETE, DOWN, ESCAPE, HOME, LEFT, RETURN, RIGHT, STOP, UP};

pub const SHIFT_KEY: u8 = 15;
pub const CONTROL_KEY: u8 = 58;
pub const COMMODORE_KEY: u8 = 61;
pub const NO_KEY: u8 = 64;

/// The codes of F1 to F7 and HELP.
pub const FUNCTION_CODES: [u8; 8] = [133, 137, 134, 138, 135, 139, 136, 140];

const POUND: u8 = 92;
const SHIFTED: u8 = 0x80;

/// What each key types alone. The modifiers have 0.
#[rustfmt::skip]
const PLAIN: [u8; 64] = [
    DELETE, RETURN, POUND, 140,   133,    137,  134,  b'@',
    b'3',   b'W',   b'A',  b'4',  b'Z',   b'S', b'E', 0,
    b'5',   b'R',   b'D',  b'6',  b'C',   b'F', b'T', b'X',
    b'7',   b'Y',   b'G',  b'8',  b'B',   b'H', b'U', b'V',
    b'9',   b'I',   b'J',  b'0',  b'M',   b'K', b'O', b'N',
    DOWN,   b'P',   b'L',  UP,    b'.',   b':', b'-', b',',
    LEFT,   b'*',   b';',  RIGHT, ESCAPE, b'=', b'+', b'/',
    b'1',   HOME,   0,     b'2',  b' ',   0,    b'Q', STOP,
];

fn with_shift(plain: u8) -> u8 {
    match plain {
        b'A'..=b'Z' | DELETE | RETURN | HOME | STOP | b' ' => plain | SHIFTED,
        b'1'..=b'9' => plain - 16,
        b',' | b'.' | b'/' => plain + 16,
        b'0' => b'^',
        b':' => b'[',
        b';' => b']',
        b'=' => b'_',
        b'*' => 192,
        b'+' => 219,
        b'-' => 221,
        b'@' => 186,
        POUND => 169,
        133 => 138,
        137 => 135,
        134 => 139,
        140 => 136,
        _ => plain,
    }
}

fn with_commodore(plain: u8) -> u8 {
    /// The keys of codes 161 to 191. A space marks a code that SHIFT types.
    const GRAPHICS: &[u8] = b"KIT@G+M\\ NQDZSPAERWHJLYUO FCXVB";
    match plain {
        b'1'..=b'8' => petscii::COLOURS[usize::from(plain - b'1') + 8],
        b'0' => plain,
        b'-' => 220,
        b'=' => 222,
        b'*' => 223,
        _ => match GRAPHICS.iter().position(|&key| key == plain && key != b' ') {
            Some(index) => 161 + index as u8,
            None => with_shift(plain),
        },
    }
}

fn with_control(plain: u8) -> Option<u8> {
    Some(match plain {
        b'A'..=b'Z' | POUND => plain - 64,
        b'1'..=b'8' => petscii::COLOURS[usize::from(plain - b'1')],
        b'9' => petscii::REVERSE_ON,
        b'0' => petscii::REVERSE_OFF,
        b',' => petscii::FLASH_ON,
        b'.' => petscii::FLASH_OFF,
        b':' | ESCAPE => ESCAPE,
        b';' => RIGHT,
        b'=' => 6,
        _ => return None,
    })
}

/// What a key types. Bit 0 of `modifiers` is SHIFT, bit 1 Commodore and bit 2 CONTROL.
pub fn code(key: u8, modifiers: u8) -> Option<u8> {
    let plain = *PLAIN.get(usize::from(key))?;
    match modifiers {
        0 => Some(plain),
        1 => Some(with_shift(plain)),
        2 | 3 => Some(with_commodore(plain)),
        _ => with_control(plain),
    }
}

/// The key that means what a host's does, and the modifier that must be held with it.
pub fn find(key: Key) -> Option<(u8, Option<u8>)> {
    let wanted = match key {
        Key::Shift => return Some((SHIFT_KEY, None)),
        Key::Control => return Some((CONTROL_KEY, None)),
        Key::Commodore => return Some((COMMODORE_KEY, None)),
        Key::Char(letter @ 'a'..='z') => letter.to_ascii_uppercase() as u8,
        Key::Char(letter @ 'A'..='Z') => letter as u8 | SHIFTED,
        Key::Char(symbol @ ' '..='_') => symbol as u8,
        Key::Char('£') => POUND,
        Key::Char('↑') => b'^',
        Key::Char('←') => b'_',
        Key::Char('π' | '~') => 222,
        Key::Char('|') => 221,
        Key::Up => UP,
        Key::Down => DOWN,
        Key::Left => LEFT,
        Key::Right => RIGHT,
        Key::Enter => RETURN,
        Key::Break => STOP,
        Key::Backspace => DELETE,
        Key::Insert => petscii::INSERT,
        Key::Home => HOME,
        Key::Escape => ESCAPE,
        Key::Function(number @ 1..=8) => FUNCTION_CODES[usize::from(number - 1)],
        _ => return None,
    };
    [None, Some(SHIFT_KEY), Some(COMMODORE_KEY)].into_iter().zip(0..).find_map(
        |(modifier, bits)| {
            (0..NO_KEY).find(|&key| code(key, bits) == Some(wanted)).map(|key| (key, modifier))
        },
    )
}
