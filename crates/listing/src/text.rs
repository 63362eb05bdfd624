//! Bytes to text whose lines end in LF.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::lua;

const FORM_FEED: char = '\x0c';
const END_OF_FILE: char = '\x1a';

/// The text of a file, or nothing if it is binary.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let bytes = before_end_of_file(bytes);
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = with_plain_line_ends(&unmarked.decode(bytes).0);
    let controls = text.bytes().filter(|byte| *byte < b' ' && !byte.is_ascii_whitespace()).count();
    let is_binary = text.is_empty() && bytes.contains(&0) && bytes.len() > 4
        || text.contains('\0') && controls > text.len() / 50 && !lua::is_header(&text);
    (!is_binary).then_some(text)
}

/// Whether a file is text that starts with a byte order mark.
pub(crate) fn is_marked(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some() && decode(bytes).is_some()
}

/// `text` without the padding at its end, and with LF for every line end.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    let text = &text[..before_end_of_file(text.as_bytes()).len()];
    let text = text.trim_end_matches(['\0', END_OF_FILE, FORM_FEED]);
    if lua::is_header(text) && text.find('\r') > text.find('\n') && text.contains('\n') {
        // The console wrote it, so a CR is a byte of some string.
        return text.to_owned();
    }
    // A second CR comes from converting a file's line ends twice.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// Old systems end a text with Ctrl-Z, and leave anything after it. Inside a string it is data.
pub(crate) fn before_end_of_file(bytes: &[u8]) -> &[u8] {
    let Some(at) = bytes.iter().position(|&byte| char::from(byte) == END_OF_FILE) else {
        return bytes;
    };
    let (before, after) = bytes.split_at(at);
    let is_line_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let line = before.rsplit(is_line_end).next().unwrap_or_default();
    let in_string = line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
        && after.split(is_line_end).next().is_some_and(|rest| rest.contains(&b'"'));
    let is_text = before.iter().all(|byte| *byte >= b' ' || byte.is_ascii_whitespace());
    if is_text && !in_string { before } else { bytes }
}

/// Whether `word` is in `text`, and not as a part of a longer word.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphabetic)
            && !text[at + word.len()..].starts_with(char::is_alphabetic)
    })
}

/// Whether `word`, in either case, is among `words`, which spaces part.
pub(crate) fn is_one_of(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
