//! The `.p8` text format: a header, then `__name__` sections of code and hexadecimal.

use std::fmt::Write;

use typein_machine::{Kind, Program};

use super::{LABEL_SIDE, VERSION, blank_data, data_or_blank, set_data};
use crate::memory::{MAP, MUSIC, ROW_BYTES, SFX, SHEET, SIDE, SPRITE_FLAGS};
use crate::p8scii;
use crate::sound::{CHANNELS, EFFECTS, Note, PATTERNS, Sfx};

const SIGNATURE: &str = "pico-8 cartridge";

/// One section that holds part of the cart's data.
struct Section {
    name: &'static str,
    address: usize,
    rows: usize,
    row_bytes: usize,
    read_row: fn(&mut Digits<'_>, &mut [u8]),
    write_row: fn(&[u8], &mut String),
}

const SECTIONS: [Section; 5] = [
    Section::new("gfx", SHEET, SIDE as usize, ROW_BYTES, read_pixels, write_pixels),
    Section::new("gff", SPRITE_FLAGS, 2, 128, read_bytes, write_bytes),
    Section::new("map", MAP, 32, 128, read_bytes, write_bytes),
    Section::new("sfx", SFX, EFFECTS as usize, Sfx::BYTES, read_sfx, write_sfx),
    Section::new("music", MUSIC, PATTERNS as usize, CHANNELS, read_pattern, write_pattern),
];

impl Section {
    const fn new(
        name: &'static str,
        address: usize,
        rows: usize,
        row_bytes: usize,
        read_row: fn(&mut Digits<'_>, &mut [u8]),
        write_row: fn(&[u8], &mut String),
    ) -> Self {
        Section { name, address, rows, row_bytes, read_row, write_row }
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.address..self.address + self.rows * self.row_bytes
    }
}

/// Whether `line` is the first line of a `.p8` file.
pub fn is_header(line: &str) -> bool {
    line.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

/// The name of the section that `line` starts, such as `lua` for `__lua__`.
pub fn section_name(line: &str) -> Option<&str> {
    let name = line.trim_end().strip_prefix("__")?.strip_suffix("__")?;
    let plain = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (plain || name.starts_with("meta:")).then_some(name)
}

/// Reads a `.p8` file. As in PICO-8, unknown sections are skipped and missing data is blank.
pub fn read(text: &str) -> Program {
    let mut program = Program::new(Kind::Pico8, Vec::new());
    let mut data = blank_data();
    let (mut name, mut row, mut code) = (String::new(), 0, Vec::new());
    for line in text.split_terminator('\n') {
        if let Some(next) = section_name(line) {
            (name, row) = (next.to_ascii_lowercase(), 0);
        } else if name == "lua" {
            code.push(line);
        } else if !line.trim().is_empty() {
            if name == "label" {
                read_label_row(line.trim(), row, &mut program.label);
            } else if let Some(section) = SECTIONS.iter().find(|section| section.name == name)
                && let Some(bytes) = data[section.range()].chunks_mut(section.row_bytes).nth(row)
            {
                (section.read_row)(&mut Digits(line.chars()), bytes);
            }
            row += 1;
        }
    }
    program.code = p8scii::from_unicode(&code.join("\n"));
    set_data(&mut program, &data);
    program
}

/// Writes a `.p8` file, leaving out blank sections and their blank last rows.
pub fn write(program: &Program) -> String {
    let code = p8scii::to_unicode(&program.code);
    let mut text = format!("{SIGNATURE} // http://www.pico-8.com\nversion {VERSION}\n");
    let _ = writeln!(text, "__lua__\n{code}");
    let (data, blank) = (data_or_blank(program), blank_data());
    for section in &SECTIONS {
        let rows = data[section.range()].chunks(section.row_bytes);
        let blank_rows = blank[section.range()].chunks(section.row_bytes);
        let Some(last) = rows.clone().zip(blank_rows).rposition(|(row, blank)| row != blank) else {
            continue;
        };
        let _ = writeln!(text, "__{}__", section.name);
        for row in rows.take(last + 1) {
            (section.write_row)(row, &mut text);
            text.push('\n');
        }
    }
    if !program.label.is_empty() {
        text.push_str("__label__\n");
        for row in program.label.chunks(LABEL_SIDE) {
            text.extend(
                row.iter().filter_map(|&colour| char::from_digit(u32::from(colour & 31), 32)),
            );
            text.push('\n');
        }
    }
    text
}

/// The hexadecimal digits of a row. Missing and bad ones are 0.
struct Digits<'a>(std::str::Chars<'a>);

impl Digits<'_> {
    fn nibble(&mut self) -> u8 {
        self.0.find(|c| !c.is_whitespace()).and_then(|c| c.to_digit(16)).unwrap_or(0) as u8
    }

    fn byte(&mut self) -> u8 {
        self.nibble() << 4 | self.nibble()
    }
}

fn read_bytes(digits: &mut Digits<'_>, row: &mut [u8]) {
    row.fill_with(|| digits.byte());
}

fn write_bytes(row: &[u8], text: &mut String) {
    for byte in row {
        let _ = write!(text, "{byte:02x}");
    }
}

/// The left pixel of each pair is the low nibble.
fn read_pixels(digits: &mut Digits<'_>, row: &mut [u8]) {
    row.fill_with(|| digits.byte().rotate_left(4));
}

fn write_pixels(row: &[u8], text: &mut String) {
    for byte in row {
        write_bytes(&[byte.rotate_left(4)], text);
    }
}

/// In memory an sfx's four settings follow its 32 notes; in the file they come first.
fn read_sfx(digits: &mut Digits<'_>, row: &mut [u8]) {
    let (notes, settings) = row.split_at_mut(Sfx::SETTINGS);
    read_bytes(digits, settings);
    for bytes in notes.as_chunks_mut().0 {
        let (pitch, instrument) = (digits.byte() & 63, digits.nibble());
        let (volume, effect) = (digits.nibble() & 7, digits.nibble() & 7);
        let note = Note { pitch, volume, effect, ..Note::default() };
        *bytes = note.played_on(instrument).to_bits().to_le_bytes();
    }
}

fn write_sfx(row: &[u8], text: &mut String) {
    let (notes, settings) = row.split_at(Sfx::SETTINGS);
    write_bytes(settings, text);
    for bytes in notes.as_chunks().0 {
        let note @ Note { pitch, volume, effect, .. } = Note::from_bits(u16::from_le_bytes(*bytes));
        let _ = write!(text, "{pitch:02x}{:x}{volume:x}{effect:x}", note.instrument());
    }
}

/// The file gathers the top bits of a pattern's four bytes into a byte of flags.
fn read_pattern(digits: &mut Digits<'_>, row: &mut [u8]) {
    let flags = digits.byte();
    for (channel, byte) in row.iter_mut().enumerate() {
        *byte = digits.byte() & 0x7f | (flags >> channel & 1) << 7;
    }
}

fn write_pattern(row: &[u8], text: &mut String) {
    write_bytes(&[row.iter().rev().fold(0, |flags, byte| flags << 1 | byte >> 7)], text);
    text.push(' ');
    for byte in row {
        write_bytes(&[byte & 0x7f], text);
    }
}

fn read_label_row(line: &str, row: usize, label: &mut Vec<u8>) {
    label.resize(LABEL_SIDE * LABEL_SIDE, 0);
    let pixels = label.chunks_mut(LABEL_SIDE).nth(row).unwrap_or_default();
    for (pixel, digit) in pixels.iter_mut().zip(line.chars()) {
        *pixel = digit.to_digit(32).unwrap_or(0) as u8;
    }
}
