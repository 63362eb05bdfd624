//! The family's kinds of file, described for the loader.

use typein_basic::ByteOrder;
use typein_media::{
    Contents, Entry, EntryKind, FileFormat, Image, KnownBy, MediaError, Saving, eight_bit,
    files_in, start_of,
};

use super::file_types::{self, FileType};
use super::geometry::Geometry;
use super::{d64, prg, t64, tap};
use crate::petscii::SHIFTED;
use crate::spelling::spell;

/// Where one Commodore or another keeps a program.
const STARTS: [u16; 6] = [0x0401, 0x0801, 0x1001, 0x1201, 0x1c01, 0x4001];
/// The pound sign of a PC. A listing has it far more often than the graphic of that code.
const LATIN_POUND: u8 = 0xa3;

/// A tokenised program.
pub static PRG: FileFormat = FileFormat {
    noun: "tokenised program",
    known_by: KnownBy::FirstBytes,
    recognises: |bytes, _| is_basic(bytes),
    read: |bytes| match prg::read(bytes).filter(|_| is_basic(bytes)) {
        Some((address, memory)) => {
            Ok(Contents::Tokenised { address: Some(address), memory: memory.to_vec() })
        }
        None => Err(MediaError::refused(
            "this .prg is machine code or is corrupt: it starts with no BASIC line. \
             Open the program or the disk that loads it",
        )),
    },
    write: Some(write_program),
};

/// A 1541 disk.
pub static D64: FileFormat = FileFormat {
    noun: "disk",
    known_by: KnownBy::Signature,
    recognises: |bytes, _| Geometry::of(bytes) == Some(Geometry::D64),
    read: |bytes| d64::read(bytes).map(|files| with_sectors(disk(files), bytes)),
    write: Some(write_disk),
};

/// A 1571 disk.
pub static D71: FileFormat = FileFormat {
    recognises: |bytes, _| Geometry::of(bytes) == Some(Geometry::D71),
    read: |bytes| d64::read_as(Geometry::D71, bytes).map(disk),
    write: None,
    ..D64
};

/// A 1581 disk.
pub static D81: FileFormat = FileFormat {
    recognises: |bytes, is_named| {
        Geometry::of(bytes).map_or(is_named && bytes.contains(&0), |it| it == Geometry::D81)
    },
    read: |bytes| d64::read_as(Geometry::D81, bytes).map(disk),
    ..D71
};

/// Programs as if on a tape.
pub static T64: FileFormat = FileFormat {
    noun: "tape",
    known_by: KnownBy::Signature,
    recognises: |bytes, _| t64::is_tape(bytes),
    read: |bytes| t64::read(bytes).map(tape),
    write: None,
};

/// A tape of a C64 or a VIC-20.
pub static TAP: FileFormat = FileFormat {
    recognises: |bytes, _| tap::is_tape(bytes),
    read: |bytes| tap::read(bytes).map(tape),
    ..T64
};

/// A tape of a C16 or a Plus/4.
pub static TED_TAP: FileFormat =
    FileFormat { recognises: |bytes, _| tap::is_ted_tape(bytes), ..TAP };

/// A listing with PETSCII's own bytes in it.
pub static PETSCII: FileFormat = FileFormat {
    noun: "listing",
    known_by: KnownBy::Characters,
    recognises: |bytes, _| eight_bit::is_text(bytes),
    read: |bytes| {
        Ok(Contents::Text(eight_bit::read(bytes, |byte, _| match byte {
            LATIN_POUND => "£".to_owned(),
            // Which case is the shifted one is not yet known.
            0xc1..=0xda => format!("{{SHIFT-{}}}", char::from(byte - SHIFTED)),
            _ => spell(byte),
        })))
    },
    write: None,
};

/// Whether a file is a BASIC program, rather than machine code or anything else.
fn is_basic(file: &[u8]) -> bool {
    prg::read(file).is_some_and(|(address, memory)| {
        STARTS.contains(&address)
            || address & 0xff == 1 && start_of(memory, ByteOrder::Little) == Some(address)
    })
}

fn write_program(saving: &Saving<'_>) -> Result<Vec<u8>, MediaError> {
    Ok([&saving.start.to_le_bytes()[..], &saving.memory()?].concat())
}

/// A file's name as people type it.
fn shown(name: &str) -> String {
    let letter = |c: char| Some((c as u8 & !SHIFTED) as char).filter(|c| !c.is_control());
    name.chars().map(|c| letter(c).unwrap_or('?')).collect()
}

fn disk(files: Vec<d64::File>) -> Contents {
    Contents::Image(image(files))
}

/// The parts of a program often share a name, or have none. A tape's name need only start as asked,
/// so the later ones are kept with a number after it.
fn tape(mut files: Vec<d64::File>) -> Contents {
    let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
    for at in 1..files.len() {
        let mut namesakes = (0..at).filter(|&other| names[other] == names[at]);
        if namesakes.clone().any(|other| files[other].bytes.is_ok()) {
            files[at].name = match namesakes.find(|&other| files[other].bytes == files[at].bytes) {
                Some(copy) => files[copy].name.clone(),
                None => format!("{}.{}", names[at], at + 1),
            };
        }
    }
    let mut tape = Image { is_tape: true, ..image(files) };
    tape.entries.iter_mut().zip(&names).for_each(|(entry, name)| entry.shown = shown(name));
    Contents::Image(tape)
}

fn image(files: Vec<d64::File>) -> Image {
    let record = |file: &d64::File| {
        Some(file_types::record(&file.name, file.bytes.as_deref().ok()?, file.file_type))
    };
    let attributes = files.iter().filter_map(record).flatten().collect();
    let entry = |file: d64::File| {
        // A damaged file may be the one that is wanted, so it is not passed over.
        let runs = file.file_type == FileType::Prg && file.bytes.as_deref().map_or(true, is_basic);
        let kind = if runs { EntryKind::Basic } else { EntryKind::Data };
        Entry { shown: shown(&file.name), name: file.name, kind, bytes: file.bytes }
    };
    let entries = files.into_iter().map(entry).collect();
    Image { entries, is_tape: false, programs: &PRG, attributes, sectors: Vec::new() }
}

/// Keeps a disk's sectors if one of its programs opens a buffer for them.
fn with_sectors(mut contents: Contents, disk: &[u8]) -> Contents {
    let opens_buffer = |entry: &Entry| {
        entry.kind == EntryKind::Basic
            && entry
                .bytes
                .as_ref()
                .is_ok_and(|bytes| bytes.windows(3).any(|three| three == b",\"#"))
    };
    if let Contents::Image(image) = &mut contents
        && image.entries.iter().any(opens_buffer)
    {
        image.sectors = disk[..d64::BYTES].to_vec();
    }
    contents
}

/// A disk of the program, then its other files.
fn write_disk(saving: &Saving<'_>) -> Result<Vec<u8>, MediaError> {
    let files = &saving.program.files;
    // It takes the place of its own earlier copy, under the very same name.
    let own = files_in(files).find(|(name, _)| shown(name) == saving.program.name);
    let name = own.map_or_else(|| saving.file_name(d64::NAME, " -+."), |(name, _)| name.to_owned());
    let others =
        files_in(files).filter(|(other, _)| *other != name).map(|(name, bytes)| d64::File {
            name: name.to_owned(),
            file_type: file_types::type_of(files, name, bytes),
            bytes: Ok(bytes.to_vec()),
        });
    let bytes = Ok(write_program(saving)?);
    let first = d64::File { name: name.clone(), file_type: FileType::Prg, bytes };
    d64::write(&name, &[first].into_iter().chain(others).collect::<Vec<_>>())
}
