//! P8SCII, PICO-8's character set, and its spelling in Unicode.

use std::sync::LazyLock;

/// Codes 0 to 31.
const CONTROLS: &str = "\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";

/// Codes 127 to 255.
const GLYPHS: &str = "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥あいうえおか\
     きくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよ\
     らりるれろわをんっゃゅょアイウエオカキクケコサシスセソタチツテト\
     ナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ◜◝";

/// The character of each code.
static CHARACTERS: LazyLock<Vec<char>> =
    LazyLock::new(|| CONTROLS.chars().chain(' '..='~').chain(GLYPHS.chars()).collect());

/// The glyphs that PICO-8 spells as emoji, with [`EMOJI_SELECTOR`] after them.
const EMOJI: [char; 5] = ['⬇', '⬅', '🅾', '➡', '⬆'];
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// The variation selectors, which ask for the character before them as an emoji or as text.
pub const SELECTORS: [char; 2] = [EMOJI_SELECTOR, '\u{fe0e}'];

/// The glyphs that name buttons 0 to 5.
pub const BUTTON_GLYPHS: [u8; 6] = [139, 145, 148, 131, 142, 151];

/// Spells P8SCII as a `.p8` file does. Codes 65 to 90, the small letters, become ASCII capitals.
pub fn to_unicode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        let character = CHARACTERS[usize::from(byte)];
        text.push(character);
        if EMOJI.contains(&character) {
            text.push(EMOJI_SELECTOR);
        }
    }
    text
}

/// Reads Unicode as PICO-8 reads a `.p8` file. A variation selector after one of its characters is
/// dropped, and a character that P8SCII lacks becomes its UTF-8 bytes.
pub fn from_unicode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut after_foreign = false;
    for character in text.chars() {
        let code = code_of(character);
        if SELECTORS.contains(&character) && !after_foreign {
            continue;
        }
        match code {
            Some(code) => bytes.push(code),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
        after_foreign = code.is_none();
    }
    bytes
}

/// The code of one character, if P8SCII has it.
pub fn code_of(character: char) -> Option<u8> {
    match character {
        '\0'..='\x7f' => Some(character as u8),
        // How the clipboard spells the small letters.
        '𝘢'..='𝘻' => Some(b'A' + (character as u32 - '𝘢' as u32) as u8),
        _ => CHARACTERS.iter().position(|&c| c == character).map(|code| code as u8),
    }
}

/// The VM's text holds P8SCII bytes as the characters of the same numbers.
pub(crate) fn from_vm(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

/// The VM's text, spelt for people.
pub(crate) fn with_glyphs(text: &str) -> String {
    to_unicode(&from_vm(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        let all: Vec<u8> = (0..=255).collect();
        assert_eq!(from_unicode(&to_unicode(&all)), all);
    }

    #[test]
    fn glyphs_have_their_codes_with_any_selector() {
        assert_eq!(from_unicode("⬅️⬅⬅\u{fe0e}❎\u{fe0f}"), [139, 139, 139, 151]);
        assert_eq!(
            from_unicode("¹ᶠ▮゜○█あア◝𝘢𝘻"),
            [1, 15, 16, 31, 127, 128, 154, 204, 255, 65, 90]
        );
        assert_eq!(to_unicode(&[142, 151, 65]), "🅾️❎A");
    }

    #[test]
    fn other_characters_become_their_utf8() {
        assert_eq!(from_unicode("é⭐\u{fe0f}"), "é⭐\u{fe0f}".as_bytes());
    }
}
