//! The `.p8` text format: a header, then `__name__` sections of code and hexadecimal.

use std::fmt::Write;

use typein_machine::{Kind, Program};

use super::{DATA_BYTES, LABEL_SIDE, data_or_blank, set_data};
use crate::p8scii;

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
    Section::new("gfx", 0x0000, 128, 64, read_pixels, write_pixels),
    Section::new("gff", 0x3000, 2, 128, read_bytes, write_bytes),
    Section::new("map", 0x2000, 32, 128, read_bytes, write_bytes),
    Section::new("sfx", super::SFX, 64, super::SFX_BYTES, read_sfx, write_sfx),
    Section::new("music", super::MUSIC, 64, 4, read_pattern, write_pattern),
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
    let mut data = data_or_blank(&program);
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
    let mut text = format!("{SIGNATURE} // http://www.pico-8.com\nversion {}\n", super::VERSION);
    let _ = writeln!(text, "__lua__\n{code}");
    let (data, blank): (_, [u8; DATA_BYTES]) = (data_or_blank(program), super::blank_data());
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
    let (notes, settings) = row.split_at_mut(64);
    read_bytes(digits, settings);
    for note in notes.chunks_mut(2) {
        let [pitch, wave, volume, effect] =
            [digits.byte(), digits.nibble(), digits.nibble(), digits.nibble()].map(u16::from);
        let bits = pitch & 63 | (wave & 7) << 6 | (volume & 7) << 9 | (effect & 7) << 12;
        note.copy_from_slice(&(bits | (wave >> 3) << 15).to_le_bytes());
    }
}

fn write_sfx(row: &[u8], text: &mut String) {
    let (notes, settings) = row.split_at(64);
    write_bytes(settings, text);
    for note in notes.chunks(2) {
        let bits = u16::from_le_bytes([note[0], note[1]]);
        let wave = bits >> 6 & 7 | (bits >> 15) << 3;
        let _ = write!(text, "{:02x}{wave:x}{:x}{:x}", bits & 63, bits >> 9 & 7, bits >> 12 & 7);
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
