//! One file of a tape or a disk.

use typein_media::MediaError;

use super::{array, bas};

/// The byte that begins each piece of a machine-code file.
pub const SEGMENT: u8 = 0;
const ENDING: u8 = 0xff;

/// What a file holds, with the number that a tape's header or a directory gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A BASIC program, tokenised or as text.
    Basic = 0,
    /// Data, or an editor's text.
    Data = 1,
    /// Machine code.
    MachineCode = 2,
    /// The numbers of an array, as an MC-10 saves them.
    Array = 4,
}

impl FileKind {
    pub(super) fn from_byte(byte: u8) -> Self {
        let kinds = [FileKind::Basic, FileKind::MachineCode, FileKind::Array];
        kinds.into_iter().find(|&kind| kind as u8 == byte).unwrap_or(FileKind::Data)
    }
}

/// One file of a tape or disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// `NAME.EXT` on a disk and `NAME` on a tape, in capitals, with no padding.
    pub name: String,
    /// What it holds.
    pub kind: FileKind,
    /// Its bytes as they lie on a disk, or why they cannot be read.
    pub bytes: Result<Vec<u8>, MediaError>,
}

impl File {
    /// A file whose kind is told from its name and its bytes.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        let kind = if name.ends_with(".BAS") || bas::read(&bytes).is_ok() {
            FileKind::Basic
        } else if one_segment(&bytes).is_some() || name.ends_with(".BIN") {
            FileKind::MachineCode
        } else if array::read(&bytes).is_some() {
            FileKind::Array
        } else {
            FileKind::Data
        };
        File { name: name.to_owned(), kind, bytes: Ok(bytes) }
    }

    /// The kind and the ASCII flag, as a header and a directory entry both store them.
    pub(super) fn kind_bytes(&self, bytes: &[u8]) -> [u8; 2] {
        let is_text = self.kind == FileKind::Data
            || self.kind == FileKind::Basic && bytes.first() != Some(&bas::MARK);
        [self.kind as u8, if is_text { 0xff } else { 0 }]
    }

    /// Its name and its extension as a directory holds them.
    pub(super) fn name_bytes(&self, padding: u8) -> impl Iterator<Item = u8> {
        let (name, extension) = self.name.rsplit_once('.').unwrap_or((&self.name, ""));
        padded(name, 8, padding).chain(padded(extension, 3, padding))
    }
}

/// A name on tape as the store has it: up to eight characters, and no dot, as that marks a disk's file.
pub fn tape_name(name: &str) -> String {
    name.chars().take(8).collect::<String>().trim_end().replace('.', "_")
}

pub(super) fn unpadded(name: &[u8]) -> String {
    let name: String = name.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect();
    name.trim_end_matches([' ', '\0']).to_owned()
}

/// The reverse of [`File::name_bytes`].
pub(super) fn name_with_extension(bytes: &[u8]) -> String {
    [unpadded(&bytes[..8]), unpadded(&bytes[8..11])].join(".").trim_end_matches('.').to_owned()
}

fn padded(name: &str, width: usize, padding: u8) -> impl Iterator<Item = u8> {
    let bytes = name.chars().map(|c| u8::try_from(c).unwrap_or(b'-'));
    bytes.chain(std::iter::repeat(padding)).take(width)
}

/// Machine code as a disk holds it: the bytes between their address and the one to run.
pub fn segment(load: [u8; 2], bytes: &[u8], exec: [u8; 2]) -> Vec<u8> {
    let length = (bytes.len() as u16).to_be_bytes();
    [&[SEGMENT], &length[..], &load, bytes, &[ENDING, 0, 0], &exec].concat()
}

/// The reverse of [`segment`], for machine code that is in one piece.
pub(super) fn one_segment(file: &[u8]) -> Option<([u8; 2], &[u8], [u8; 2])> {
    let &[SEGMENT, high, low, load_0, load_1, ref bytes @ .., ENDING, 0, 0, exec_0, exec_1] = file
    else {
        return None;
    };
    let whole = bytes.len() == usize::from(u16::from_be_bytes([high, low]));
    whole.then_some(([load_0, load_1], bytes, [exec_0, exec_1]))
}
