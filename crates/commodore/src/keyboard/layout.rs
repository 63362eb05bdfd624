//! Where each key is in the matrix, and what it types. A key's number is 8 times its row plus its
//! column.

use typein_machine::{Input, Key};

use crate::petscii::{self, DELETE, DOWN, ESCAPE, HOME, LEFT, RETURN, RIGHT, SHIFTED, STOP, UP};

/// The number of no key.
pub const NO_KEY: u8 = 64;
/// SHIFT's bit among the modifiers, and what stands for it in [`Layout::plain`].
pub const SHIFT: u8 = 1;
/// The same for the Commodore key.
pub const COMMODORE: u8 = 2;
/// The same for CONTROL.
pub const CONTROL: u8 = 4;
/// The codes of F1 to F8.
pub const FUNCTION_CODES: [u8; 8] = [133, 137, 134, 138, 135, 139, 136, 140];
/// The code of `£`.
pub const POUND: u8 = 92;
/// The keys that type 161 to 191 with the Commodore key. A space marks a code that SHIFT types.
pub(crate) const GRAPHIC_KEYS: &[u8; 31] = b"KIT@G+M\\ NQDZSPAERWHJLYUO FCXVB";

/// A model's keyboard.
pub struct Layout {
    /// What each key types alone.
    pub plain: [u8; 64],
    /// What a key with that plain code types with some modifiers, as [`usual_code`] tells.
    pub code: fn(u8, u8) -> Option<u8>,
    /// Whether SHIFT counts beside a small letter or a space. Any other character decides for
    /// itself, since the host's keyboard may have it on the other shift.
    pub shifts_letters: bool,
}

impl Layout {
    /// A bit for each key that has this plain code.
    pub const fn keys_of(&self, plain: u8) -> u64 {
        let (mut keys, mut key) = (0, 0);
        while key < self.plain.len() {
            if self.plain[key] == plain {
                keys |= 1 << key;
            }
            key += 1;
        }
        keys
    }

    /// What a key types.
    #[inline]
    pub fn code(&self, key: u8, modifiers: u8) -> Option<u8> {
        (self.code)(*self.plain.get(usize::from(key))?, modifiers)
    }

    /// A bit for each key of the matrix that `input` holds down.
    #[inline]
    pub fn held(&self, input: &Input) -> u64 {
        let has_character = input.keys.iter().any(|key| match key {
            Key::Char('a'..='z' | ' ') => !self.shifts_letters,
            _ => matches!(key, Key::Char(_)),
        });
        let held = input.keys.iter().filter(|&&key| !(has_character && key == Key::Shift));
        held.filter_map(|&key| self.find(key)).fold(0, |all, keys| all | keys)
    }

    /// The key that means what a host's does, with the modifier that it needs.
    fn find(&self, key: Key) -> Option<u64> {
        let modifier = |bit: u8| 1u64.checked_shl(self.keys_of(bit).trailing_zeros());
        let wanted = match key {
            Key::Shift => return modifier(SHIFT),
            Key::Control => return modifier(CONTROL),
            Key::Commodore => return modifier(COMMODORE),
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
        [0, SHIFT, COMMODORE].into_iter().find_map(|bit| {
            let key = (0..NO_KEY).find(|&key| self.code(key, bit) == Some(wanted))?;
            Some(1 << key | if bit == 0 { 0 } else { modifier(bit)? })
        })
    }
}

/// What the key with the code `plain` types with `modifiers`, on most models.
pub fn usual_code(plain: u8, modifiers: u8) -> Option<u8> {
    match modifiers {
        0 => Some(plain),
        SHIFT => Some(with_shift(plain)),
        COMMODORE..CONTROL => Some(with_commodore(plain)),
        _ => with_control(plain),
    }
}

fn with_shift(plain: u8) -> u8 {
    match plain {
        b'A'..=b'Z' | DELETE | RETURN | HOME | STOP | DOWN | RIGHT | b' ' => plain | SHIFTED,
        b'1'..=b'9' => plain - 16,
        b',' | b'.' | b'/' => plain + 16,
        b':' => b'[',
        b';' => b']',
        b'*' => 192,
        b'+' => 219,
        b'-' => 221,
        b'@' => 186,
        b'^' => 222,
        POUND => 169,
        133..=136 => plain + 4,
        _ => plain,
    }
}

fn with_commodore(plain: u8) -> u8 {
    match plain {
        b'1'..=b'8' => petscii::COLOURS[usize::from(plain - b'1') + 8],
        b'-' => 220,
        b'*' => 223,
        _ => match GRAPHIC_KEYS.iter().position(|&key| key == plain && key != b' ') {
            Some(index) => 161 + index as u8,
            None => with_shift(plain),
        },
    }
}

fn with_control(plain: u8) -> Option<u8> {
    Some(match plain {
        b'@'..=b'Z' | POUND | b'^' => plain - 64,
        b'1'..=b'8' => petscii::COLOURS[usize::from(plain - b'1')],
        b'9' => petscii::REVERSE_ON,
        b'0' => petscii::REVERSE_OFF,
        b':' => ESCAPE,
        b';' => RIGHT,
        b'=' => 31,
        b'_' => 6,
        _ => return None,
    })
}
