//! The keyboard's matrix.
//!
//! ```text
//! row   column 0  1      2      3   4     5     6      7
//! 0     @         A      B      C   D     E     F      G
//! 1     H         I      J      K   L     M     N      O
//! 2     P         Q      R      S   T     U     V      W
//! 3     X         Y      Z      up  down  left  right  space
//! 4     0         1      2      3   4     5     6      7
//! 5     8         9      :      ;   ,     -     .      /
//! 6     ENTER     CLEAR  BREAK                         SHIFT
//! ```

use typein_machine::Key;

pub const BREAK: u8 = 3;
pub const LEFT: u8 = 8;
const RIGHT: u8 = 9;
const DOWN: u8 = 10;
pub const CLEAR: u8 = 12;
pub const ENTER: u8 = 13;
pub const SHIFT_ZERO: u8 = 18;
pub const SHIFT_AT: u8 = 19;
pub const SHIFT_LEFT: u8 = 21;
const UP: u8 = b'^';
pub const SHIFT_UP: u8 = b'_';

/// Each key's code in matrix order, as it is with lower case on.
const PLAIN: &[u8; 51] = b"@abcdefghijklmnopqrstuvwxyz^\n\x08\t 0123456789:;,-./\r\x0c\x03";
const SHIFTED: &[u8; 51] = b"\x13ABCDEFGHIJKLMNOPQRSTUVWXYZ_[\x15] \x12!\"#$%&'()*+<=>?\r\\\x03";

const SHIFT_ROW: u8 = 1 << 6;
const SHIFT_COLUMN: usize = 7;

/// The keys that are down: a bit for each row, in each column.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Matrix([u8; 8]);

impl Matrix {
    pub fn of(keys: &[Key]) -> Matrix {
        let mut matrix = Matrix::default();
        let mut shift = keys.contains(&Key::Shift);
        for &key in keys {
            let Some(code) = code_of(key) else { continue };
            let find = |codes: &[u8; 51]| codes.iter().position(|&other| other == code);
            let Some(place) = find(PLAIN).or_else(|| find(SHIFTED)) else { continue };
            matrix.0[place % 8] |= 1 << (place / 8);
            if matches!(key, Key::Char(_)) {
                shift = PLAIN[place] != code;
            }
        }
        if shift {
            matrix.0[SHIFT_COLUMN] |= SHIFT_ROW;
        }
        matrix
    }

    pub fn is_empty(self) -> bool {
        self == Matrix::default()
    }

    /// The rows with a key down in any of `columns`.
    pub fn rows(self, columns: u8) -> u8 {
        (0..8).filter(|column| columns >> column & 1 != 0).fold(0, |rows, at| rows | self.0[at])
    }

    /// The rows with a key other than SHIFT down in one column.
    pub fn column(self, column: usize) -> u8 {
        self.0[column] & if column == SHIFT_COLUMN { !SHIFT_ROW } else { 0xff }
    }

    /// What the key at a row and a column types, with SHIFT as it now is.
    pub fn code(self, row: usize, column: usize) -> Option<u8> {
        let codes = if self.0[SHIFT_COLUMN] & SHIFT_ROW != 0 { SHIFTED } else { PLAIN };
        codes.get(row * 8 + column).copied()
    }
}

fn code_of(key: Key) -> Option<u8> {
    Some(match key {
        Key::Char('↑') | Key::Up => UP,
        Key::Char('←') => SHIFT_UP,
        Key::Char(character) => u8::try_from(character).ok()?,
        Key::Down => DOWN,
        Key::Left | Key::Backspace => LEFT,
        Key::Right | Key::Tab => RIGHT,
        Key::Enter => ENTER,
        Key::Break | Key::Escape => BREAK,
        Key::Home => CLEAR,
        _ => return None,
    })
}
