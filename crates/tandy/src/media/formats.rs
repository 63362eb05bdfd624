//! The family's kinds of file, described for the loader.

use typein_language::{Listing, Token};
use typein_media::{
    Contents, Entry, EntryKind, FileFormat, Image, KnownBy, MediaError, Saving, Spelling,
    eight_bit, files_in,
};

use super::file::{File, FileKind, tape_name};
use super::{bas, cas, dsk, vdk};
use crate::spelling::TandySpelling;
use crate::tokens::token;

/// A Color Computer's tokenised `.BAS`.
pub static BAS: FileFormat = FileFormat {
    noun: "tokenised program",
    known_by: KnownBy::FirstBytes,
    recognises: |bytes, _| bytes.first() == Some(&bas::MARK),
    read: read_tokenised,
    write: Some(|saving| bas::write(&saving.memory()?)),
};

/// A tokenised `.BAS` of DragonDOS.
pub static DRAGON_BAS: FileFormat = FileFormat {
    recognises: |bytes, _| vdk::is_program(bytes),
    read: |bytes| read_tokenised(&vdk::without_header(bytes.to_vec())?),
    write: Some(|saving| Ok(vdk::with_header(&bas::write(&saving.memory()?)?))),
    ..BAS
};

/// A listing as `SAVE"NAME",A` writes it, or as an emulator types it in: each graphic is its byte.
pub static ASCII: FileFormat = FileFormat {
    noun: "listing",
    known_by: KnownBy::Characters,
    recognises: |bytes, _| eight_bit::is_text(bytes),
    read: |bytes| {
        // In code such a byte is a scanner's mistake. It stays a character that the machine lacks.
        let spell = |byte: u8, is_code| match is_code {
            true => char::from(byte).to_string(),
            false => TandySpelling.escape(byte),
        };
        Ok(Contents::Text(eight_bit::read(bytes, spell)))
    },
    write: Some(|saving| {
        let mut text = Vec::new();
        for (line, language) in saving.lines().iter().zip(saving.language.into_iter().cycle()) {
            text.extend(format!("{} ", line.number).bytes());
            text.extend(language.detokenise(&line.tokens));
            text.push(b'\r');
        }
        Ok(text)
    }),
};

/// A tape.
pub static TAPE: FileFormat = FileFormat {
    noun: "tape",
    known_by: KnownBy::Search,
    recognises: |bytes, _| cas::is_tape(bytes),
    read: |bytes| Ok(image(cas::read(bytes)?, None)),
    write: Some(|saving| cas::write(&files(saving, "")?)),
};

/// A disk of Disk BASIC.
pub static DSK: FileFormat = FileFormat {
    noun: "disk",
    known_by: KnownBy::Layout,
    // A disk that is cut short may start with a whole file, and not the one to run.
    recognises: |bytes, is_named| {
        dsk::is_disk(bytes)
            || is_named && bytes.len() < dsk::BYTES && bytes.contains(&0xff) && !cas::is_tape(bytes)
    },
    read: |bytes| {
        Ok(image(dsk::read(bytes)?, Some(dsk::sides(bytes).first().map_or(&[], Vec::as_slice))))
    },
    write: Some(|saving| dsk::write(&files(saving, ".BAS")?)),
};

/// A disk of DragonDOS.
pub static VDK: FileFormat = FileFormat {
    noun: "disk",
    known_by: KnownBy::Signature,
    recognises: |bytes, _| {
        // The same header may stand before a Color Computer's disk.
        vdk::sectors(bytes)
            .is_some_and(|disk| vdk::geometry(disk).is_some() || !dsk::has_files(bytes))
    },
    read: |bytes| Ok(image(vdk::read(bytes)?, Some(vdk::sectors(bytes).unwrap_or_default()))),
    write: Some(|saving| vdk::write(&files(saving, ".BAS")?)),
};

/// The same with no header.
pub static DRAGON_DSK: FileFormat = FileFormat {
    recognises: |bytes, _| vdk::geometry(bytes).is_some(),
    read: |bytes| Ok(image(vdk::read_bare(bytes)?, Some(bytes))),
    write: None,
    ..VDK
};

/// The files that may hold the arrays that a program reads with `CLOAD*`. Each is a tape of its own.
pub fn array_tapes(listing: &Listing) -> Vec<String> {
    let mut names: Vec<&Token> = Vec::new();
    let mut is_name_computed = false;
    for (_, statement) in listing.statements() {
        match &statement.0[..] {
            [Token::Word("CLOAD"), Token::Word("*"), .., name @ Token::Text(_)] => names.push(name),
            [Token::Word("CLOAD"), Token::Word("*"), _, _, ..] => is_name_computed = true,
            _ => {}
        }
    }
    names.extend(listing.tokens().filter(|_| is_name_computed));
    let file = |token: &Token| match token {
        Token::Text(name)
            if (1..=8).contains(&name.len()) && name.iter().all(u8::is_ascii_alphanumeric) =>
        {
            Some(format!("{}.C10", name.escape_ascii()))
        }
        _ => None,
    };
    names.into_iter().filter_map(file).flat_map(|name| [name.to_ascii_lowercase(), name]).collect()
}

fn read_tokenised(file: &[u8]) -> Result<Contents, MediaError> {
    Ok(Contents::Tokenised { address: None, memory: bas::read(file)?.to_vec() })
}

/// Whether a program has `DSKI$` or DragonDOS's `SREAD`, as text or as a token before a drive's number.
fn reads_sectors(file: &File) -> bool {
    const SREAD: u8 = 0xe2;
    let begins_one = |five: &[u8]| match five {
        [token::DSKI | SREAD, b' ', drive, b',', _] | [token::DSKI | SREAD, drive, b',', ..] => {
            drive.is_ascii_alphanumeric()
        }
        [token::DSKI | SREAD, b'A'..=b'Z', b'0'..=b'Z', b',', _] => true,
        _ => five == b"DSKI$" || five == b"SREAD",
    };
    file.kind == FileKind::Basic
        && file.bytes.as_ref().is_ok_and(|bytes| bytes.windows(5).any(begins_one))
}

/// `disk` is the sectors of a disk, and nothing for a tape.
fn image(files: Vec<File>, disk: Option<&[u8]>) -> Contents {
    let is_tape = disk.is_none();
    let sectors = disk.filter(|_| files.iter().any(reads_sectors)).unwrap_or_default().to_vec();
    let entry = |file: File| {
        let shown = file.name.replace(char::is_control, "?");
        let kind = match file.kind {
            FileKind::Basic => EntryKind::Basic,
            FileKind::MachineCode if is_tape => {
                // A name that no string can hold is left out, and the tape gives its next file.
                let name = if file.name.contains('"') { "" } else { &file.name };
                let name = name.chars().map(|letter| TandySpelling.spell(letter as u8));
                EntryKind::MachineCode(format!("10 CLOADM\"{}\":EXEC", String::from_iter(name)))
            }
            _ => EntryKind::Data,
        };
        Entry { name: file.name, shown, kind, bytes: file.bytes }
    };
    let mut entries: Vec<Entry> = files.into_iter().map(entry).collect();
    if is_tape {
        name_apart(&mut entries);
    }
    Contents::Image(Image { entries, is_tape, programs: &BAS, attributes: Vec::new(), sectors })
}

/// Gives each file of a tape a name that a store can keep it under. A loader and its code often share
/// one, or have none, so a number follows the eight characters that BASIC and a new tape see.
fn name_apart(entries: &mut [Entry]) {
    for index in 0..entries.len() {
        let (earlier, entry) = (&entries[..index], &entries[index]);
        let name = tape_name(&entry.name);
        let mut namesakes =
            earlier.iter().filter(|other| other.bytes.is_ok() && tape_name(&other.name) == name);
        let is_plain = namesakes.clone().next().is_none()
            && (!name.is_empty() || entry.kind == EntryKind::Basic);
        entries[index].name = match namesakes.find(|other| other.bytes == entry.bytes) {
            Some(copy) => copy.name.clone(),
            None if is_plain => name,
            None => format!("{name:8}{index:04}"),
        };
    }
}

/// The program, then its other files.
fn files(saving: &Saving<'_>, extension: &str) -> Result<Vec<File>, MediaError> {
    let is_called = |file: &File, name: &str| {
        let stem = file.name.strip_suffix(".BAS").or(file.name.strip_suffix("_BAS"));
        file.kind == FileKind::Basic
            && (stem == Some(name) || file.name == name || file.name == name.replace('.', "_"))
    };
    let mut files: Vec<File> = files_in(&saving.program.files)
        .map(|(name, bytes)| File::new(name, bytes.to_vec()))
        .collect();
    // It takes the place of its own earlier copy, under the very same name.
    let own = files.iter().position(|file| is_called(file, &saving.program.name));
    // What followed it on a tape still does.
    files.rotate_left(own.unwrap_or(0));
    let name = if own.is_some() { saving.program.name.clone() } else { saving.file_name(8, " -+") };
    files.retain(|file| !is_called(file, &name));
    let name = if name.contains('.') { name } else { name + extension };
    files.insert(0, File::new(&name, bas::write(&saving.memory()?)?));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(files: Vec<File>) -> Vec<String> {
        let Contents::Image(tape) = image(files, None) else { panic!("no tape") };
        tape.entries.into_iter().map(|entry| entry.name).collect()
    }

    #[test]
    fn a_tapes_files_may_share_a_name_have_none_or_have_a_dot() {
        let files = [("GAME", "1"), ("GAME", "2"), ("GAME", "2"), ("", "3"), ("V1.0", "4")];
        let files = Vec::from(files.map(|(name, bytes)| File::new(name, bytes.into())));
        let kept = names(files);
        assert_eq!(kept, ["GAME", "GAME    0001", "GAME    0001", "        0003", "V1_0"]);
        let copy = cas::write(&[File::new(&kept[1], b"2".into())]).unwrap();
        assert_eq!(cas::read(&copy).unwrap()[0].name, "GAME");
    }
}
