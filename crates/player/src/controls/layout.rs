//! Which host key is which of a machine's keys and buttons.

use typein_catalog::PlaySpec;
use typein_machine::{Key, Pad};

pub const SPACE: Key = Key::Char(' ');

/// The keys that a joystick's controls stand for, and the other way round.
pub const JOYSTICK_KEYS: [(Key, Pad); 6] = [
    (Key::Left, Pad::LEFT),
    (Key::Right, Pad::RIGHT),
    (Key::Up, Pad::UP),
    (Key::Down, Pad::DOWN),
    (SPACE, Pad::FIRE),
    (Key::Enter, Pad::MENU),
];

/// The second player's keys, by their places: on a cart's controller, and on a joystick.
pub const SECOND_CONTROLLER: [(char, Pad); 7] = [
    ('s', Pad::LEFT),
    ('f', Pad::RIGHT),
    ('e', Pad::UP),
    ('d', Pad::DOWN),
    ('w', Pad::O),
    ('q', Pad::X),
    ('a', Pad::X),
];
pub const SECOND_JOYSTICK: [(char, Pad); 5] =
    [('a', Pad::LEFT), ('d', Pad::RIGHT), ('w', Pad::UP), ('s', Pad::DOWN), ('q', Pad::FIRE)];

fn control_of<K: PartialEq>(layout: &[(K, Pad)], key: K) -> Option<Pad> {
    layout.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
}

pub fn joystick_control(key: Key) -> Option<Pad> {
    control_of(&JOYSTICK_KEYS, key)
}

/// A press of one of the host's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    /// Any number that tells this physical key from the others, to match its release.
    pub id: u32,
    /// What it means in the host's layout. A letter is a capital only if Shift is held.
    pub key: Key,
    /// The small letter or digit at its place on a US keyboard, if the host knows.
    pub place: Option<char>,
}

impl Keystroke {
    pub(super) fn for_machine(self, spec: &PlaySpec) -> Keystroke {
        let key = match (self.key, self.place) {
            // A Cyrillic or Greek layout has no Latin letters, so those come by their place.
            (Key::Char(letter), Some(place)) if letter.is_alphabetic() && !letter.is_ascii() => {
                Key::Char(place)
            }
            (Key::Escape, _) if spec.break_key.is_some() => Key::Break,
            (Key::Tab, _) => spec.tab_key,
            (key, _) => key,
        };
        Keystroke { key, ..self }
    }

    /// What it is on the second player's joystick, by its place.
    pub(super) fn second_joystick_control(self) -> Option<Pad> {
        control_of(&SECOND_JOYSTICK, self.place.or(typed_character(self.key))?)
    }

    /// A cart's player and button. The first player's are found by label or by place, so that
    /// both the help and a habit of the fingers are right on any layout.
    pub(super) fn cart_button(self) -> Option<(usize, Pad)> {
        let label = match self.key {
            Key::Char(character) => Some(character.to_ascii_lowercase()),
            Key::Tab => return Some((1, Pad::X)),
            Key::Shift => return Some((1, Pad::O)),
            key => return joystick_control(key).map(|control| (0, control)),
        };
        let first = label.and_then(first_player).or(self.place.and_then(first_player));
        let second = self.place.or(label).and_then(|key| control_of(&SECOND_CONTROLLER, key));
        let menu = (label == Some('p')).then_some(Pad::MENU);
        first.or(menu).map(|button| (0, button)).or(second.map(|button| (1, button)))
    }
}

fn first_player(letter: char) -> Option<Pad> {
    match letter {
        'z' | 'c' | 'n' => Some(Pad::O),
        'x' | 'v' | 'm' => Some(Pad::X),
        _ => None,
    }
}

/// What a cart's devkit keyboard receives for `key`.
pub fn typed_character(key: Key) -> Option<char> {
    match key {
        Key::Char(character) => Some(character),
        Key::Enter => Some('\r'),
        Key::Backspace => Some('\u{8}'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}
