//! A browser's names for keys, as the player's.

use typein_machine::{Key, checksum};
use typein_player::Keystroke;

/// The press of a `KeyboardEvent` with this `code` and `key`, if any machine has such a key.
pub fn keystroke(code: &str, key: &str) -> Option<Keystroke> {
    let place = code.strip_prefix("Key").or(code.strip_prefix("Digit")).and_then(only_character);
    let place = place.map(|place| place.to_ascii_lowercase());
    Some(Keystroke { id: id_of(code), key: key_named(key)?, place })
}

pub fn id_of(code: &str) -> u32 {
    checksum(code.as_bytes()) as u32
}

fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Enter" => Key::Enter,
        "Backspace" | "Delete" => Key::Backspace,
        "Insert" => Key::Insert,
        "Home" => Key::Home,
        "Escape" => Key::Escape,
        "Pause" => Key::Break,
        "Tab" => Key::Tab,
        "Shift" => Key::Shift,
        "Control" => Key::Control,
        "Alt" => Key::Commodore,
        _ => match name.strip_prefix('F').and_then(|number| number.parse().ok()) {
            Some(number @ 1..=8) => Key::Function(number),
            _ => Key::Char(only_character(name)?),
        },
    })
}

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_its_meaning_and_its_place() {
        let stroke = keystroke("KeyZ", "y").unwrap();
        assert_eq!((stroke.key, stroke.place), (Key::Char('y'), Some('z')));
        assert_ne!(stroke.id, id_of("KeyY"));
        assert_eq!(["F", "F8"].map(key_named), [Some(Key::Char('F')), Some(Key::Function(8))]);
        assert_eq!(["F12", "Dead", "CapsLock", ""].map(key_named), [None; 4]);
    }
}
