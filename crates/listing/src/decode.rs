//! Bytes to text whose lines end in LF.

use encoding_rs::{Encoding, WINDOWS_1252};
use typein_pico8::cart::p8;

/// In a file that is not Unicode, a byte over 127 may be the machine's own character. It is kept as
/// a private-use character, this plus the byte, until the machine is known.
const RAW_BYTES: u32 = 0xf700;
const FORM_FEED: char = '\x0c';
const END_OF_FILE: char = '\x1a';

/// The byte that a character stands for, if it was kept raw.
pub(crate) fn raw_byte(character: char) -> Option<u8> {
    u8::try_from((character as u32).checked_sub(RAW_BYTES)?).ok().filter(|byte| !byte.is_ascii())
}

/// The text of a file, or nothing if it is binary.
pub(crate) fn text(bytes: &[u8]) -> Option<String> {
    let mut text = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => {
            let text = encoding.decode(bytes).0;
            text[..before_end_of_file(text.as_bytes()).len()].to_owned()
        }
        None => unmarked(before_end_of_file(bytes)),
    };
    text.truncate(text.trim_end_matches(['\0', END_OF_FILE, FORM_FEED]).len());
    if p8::is_header(&text) && text.find('\r') > text.find('\n') && text.contains('\n') {
        // PICO-8 wrote it, so a CR is a byte of some string.
        return Some(text);
    }
    if text.is_empty() && bytes.contains(&0) && bytes.len() > 4 {
        return None;
    }
    let controls = text.bytes().filter(|byte| *byte < b' ' && !byte.is_ascii_whitespace()).count();
    if text.contains('\0') && controls > text.len() / 50 && !p8::is_header(&text) {
        return None;
    }
    const LINE_ENDS: [char; 3] = ['\r', '\u{2028}', '\u{2029}'];
    if text.contains(LINE_ENDS) {
        // A second CR comes from converting a file's line ends twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(LINE_ENDS, "\n");
    }
    Some(text)
}

/// Old systems end a text with Ctrl-Z, and leave anything after it. Inside a string it is data.
fn before_end_of_file(bytes: &[u8]) -> &[u8] {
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

fn unmarked(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) if is_typeset(bytes) => {
            WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
        }
        Err(_) => bytes.iter().map(|&byte| keep_raw(byte)).collect(),
    }
}

fn keep_raw(byte: u8) -> char {
    char::from_u32(RAW_BYTES + u32::from(byte)).filter(|_| !byte.is_ascii()).unwrap_or(byte.into())
}

/// Whether Windows's curly quotes, dashes or special spaces stand where a machine's own graphics
/// cannot, outside strings, remarks and `DATA`, and outnumber the graphics in strings.
fn is_typeset(bytes: &[u8]) -> bool {
    let is_typographic = |byte: &&u8| matches!(byte, 0x91..=0x94 | 0x96 | 0x97 | 0xa0 | 0xad);
    let (mut typographic, mut graphics) = (0, 0);
    for line in bytes.split(|byte| matches!(byte, b'\r' | b'\n')).filter(|line| !line.is_ascii()) {
        let pieces = || line.split(|&byte| byte == b'"');
        let code: Vec<u8> = pieces().step_by(2).flatten().map(u8::to_ascii_uppercase).collect();
        let starts_text = |at: &usize| {
            [&b"'"[..], b"REM", b"DATA"].iter().any(|word| code[*at..].starts_with(word))
        };
        let end = (0..code.len()).find(starts_text).unwrap_or(code.len());
        typographic += code[..end].iter().filter(is_typographic).count();
        let in_strings = pieces().skip(1).step_by(2).flatten();
        graphics += in_strings.filter(|byte| !byte.is_ascii() && !is_typographic(byte)).count();
    }
    // Old carts have raw glyphs anywhere.
    typographic > graphics && !bytes.starts_with(b"pico-8 cartridge")
}
