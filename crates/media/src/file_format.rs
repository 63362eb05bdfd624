//! A kind of file, and what reading one gives.

use typein_machine::Program;

use crate::error::MediaError;
use crate::saving::Saving;

/// A kind of file. Several machines may share one.
pub struct FileFormat {
    /// What to call such a file: "disk", "tape".
    pub noun: &'static str,
    /// Of the formats that recognise a file, those with the surest sign read it.
    pub known_by: KnownBy,
    /// Whether some bytes are such a file, given whether its name has the format's ending.
    pub recognises: fn(&[u8], bool) -> bool,
    /// Reads a file, or says what is wrong with it.
    pub read: fn(&[u8]) -> Result<Contents, MediaError>,
    /// Writes a file, unless the format is only read.
    pub write: Option<Writer>,
}

type Writer = fn(&Saving<'_>) -> Result<Vec<u8>, MediaError>;

/// What gives a format away, from the surest sign to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KnownBy {
    /// Fixed bytes in a fixed place.
    Signature,
    /// Its size, or a table that makes sense.
    Layout,
    /// A block that is found by searching.
    Search,
    /// A byte or two at its start.
    FirstBytes,
    /// Being text in no Unicode encoding.
    Characters,
}

/// What a file holds.
pub enum Contents {
    /// A whole program, which only one machine runs.
    Program(Program),
    /// BASIC as it lies in memory, and whatever was saved after it.
    Tokenised {
        /// Where it was saved from, if the file says.
        address: Option<u16>,
        /// The bytes.
        memory: Vec<u8>,
    },
    /// Text to search for a listing, with the machine's own characters spelt out.
    Text(String),
    /// The files of a tape or a disk.
    Image(Image),
}

/// The files of a tape or a disk.
pub struct Image {
    /// In the image's order.
    pub entries: Vec<Entry>,
    /// Whether they are found in turn, and not in a directory.
    pub is_tape: bool,
    /// The format of the tokenised programs among them.
    pub programs: &'static FileFormat,
    /// What writing them back needs besides their names and bytes. It is kept as [`ATTRIBUTES`].
    pub attributes: Vec<u8>,
    /// A disk's sectors, if one of its programs reads them by number. They are kept as
    /// [`SECTORS`](crate::SECTORS).
    pub sectors: Vec<u8>,
}

/// One file of an [`Image`].
pub struct Entry {
    /// As the machine knows it.
    pub name: String,
    /// As people type it.
    pub shown: String,
    /// What it holds.
    pub kind: EntryKind,
    /// Its bytes, or why they cannot be read.
    pub bytes: Result<Vec<u8>, MediaError>,
}

/// What an [`Entry`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A BASIC program, tokenised or as text.
    Basic,
    /// Machine code that this listing loads and starts.
    MachineCode(String),
    /// Anything else.
    Data,
}

/// The name in [`Program::files`] of [`Image::attributes`]. No machine can give it to a file.
pub const ATTRIBUTES: &str = "\u{2400}attributes";
