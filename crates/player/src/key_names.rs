//! The names of keys in scripts and recordings. Recordings hold them, so none may change.

use typein_machine::Key;

const NAMES: [(&str, Key); 15] = [
    ("UP", Key::Up),
    ("DOWN", Key::Down),
    ("LEFT", Key::Left),
    ("RIGHT", Key::Right),
    ("ENTER", Key::Enter),
    ("SPACE", Key::Char(' ')),
    ("BREAK", Key::Break),
    ("DEL", Key::Backspace),
    ("INSERT", Key::Insert),
    ("HOME", Key::Home),
    ("ESC", Key::Escape),
    ("TAB", Key::Tab),
    ("SHIFT", Key::Shift),
    ("CONTROL", Key::Control),
    ("COMMODORE", Key::Commodore),
];

/// The name that [`key_named`] reads back.
pub fn key_name(key: Key) -> String {
    match key {
        Key::Char(character) => character.into(),
        Key::Function(number) => format!("F{number}"),
        _ => NAMES.iter().filter(|entry| entry.1 == key).map(|entry| entry.0).collect(),
    }
}

/// A character's key, or one named in capitals. A host's keyboard has more function keys than any
/// machine, and a recording holds those too.
pub fn key_named(name: &str) -> Option<Key> {
    let function = || name.strip_prefix('F')?.parse().ok().map(Key::Function);
    name.parse().ok().map(Key::Char).or_else(|| look_up(&NAMES, name)).or_else(function)
}

pub fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back() {
        let characters = ['F', 'a', ' ', '\n', 'я'].map(Key::Char);
        let functions = (0..=u8::MAX).map(Key::Function);
        for key in NAMES.map(|entry| entry.1).into_iter().chain(characters).chain(functions) {
            assert_eq!(key_named(&key_name(key)), Some(key));
        }
    }
}
