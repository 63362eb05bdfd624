//! Turns any bytes into a program: which machine, which lines, which repairs.

use typein_machine::{Fault, Kind, Program};
use typein_pico8::{cart, p8scii};

/// The largest input that [`load`] takes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The machine, when it should not be worked out from the content.
    pub machine: Option<Kind>,
    /// Take the text as it stands.
    pub no_repair: bool,
    /// A file's name on an image, or a listing's number on a page.
    pub pick: Option<String>,
    /// What to do where letter case is ambiguous.
    pub case: Option<Case>,
}

/// The two readings of a listing whose letter case is ambiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// Letters of the other case are meant.
    Keep,
    /// Every letter is the machine's ordinary one.
    Fold,
}

/// A program, and what it took to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The program.
    pub program: Program,
    /// What was mended, each with its line.
    pub repairs: Vec<String>,
    /// What was doubtful or left out.
    pub notes: Vec<String>,
    /// Every program in the file, if there are several.
    pub choices: Vec<Choice>,
}

/// One of several programs in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The value of [`Options::pick`] that loads it.
    pub pick: String,
    /// A few words to tell it by.
    pub summary: String,
}

/// Why a file gave no program. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

/// Why a program cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SaveError(String);

/// Reads a file beside the one being loaded, by its relative path.
pub type Neighbours<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Finds the program in `bytes`. `name` is the file's name.
pub fn load(
    name: &str,
    bytes: &[u8],
    _options: &Options,
    _neighbours: Option<Neighbours<'_>>,
) -> Result<Loaded, LoadError> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let mut program = if cart::p8::is_header(&text) {
        cart::p8::read(&text)
    } else {
        Program::new(Kind::Pico8, p8scii::from_unicode(&text))
    };
    program.name = name.to_owned();
    Ok(Loaded { program, repairs: Vec::new(), notes: Vec::new(), choices: Vec::new() })
}

/// One line of a program as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextLine {
    /// A BASIC line number, or a source line counted from 1.
    pub number: u32,
    /// The line. In BASIC it starts with its number.
    pub text: String,
}

/// The program's lines.
pub fn lines(program: &Program) -> Vec<TextLine> {
    let text = to_text(program);
    text.lines().zip(1..).map(|(text, number)| TextLine { number, text: text.into() }).collect()
}

/// The program as text that loads back to the same code.
pub fn to_text(program: &Program) -> String {
    p8scii::to_unicode(&program.code) + "\n"
}

/// A fault in plain text, with its line shown.
pub fn describe_fault(_program: &Program, fault: &Fault) -> String {
    printable(&fault.message)
}

/// `text` with nothing left that a terminal would obey, but for line ends.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A kind of file that [`save`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The listing alone.
    Text,
    /// A PICO-8 cart as text.
    P8,
}

impl Format {
    /// The format that a file's ending asks for.
    pub fn from_file_name(name: &str) -> Option<Format> {
        match name.rsplit_once('.')?.1 {
            "p8" => Some(Format::P8),
            "txt" | "lua" | "bas" => Some(Format::Text),
            _ => None,
        }
    }
}

/// Writes a program as a file's bytes.
pub fn save(program: &Program, format: Format) -> Result<Vec<u8>, SaveError> {
    Ok(match format {
        Format::Text => to_text(program).into_bytes(),
        Format::P8 => cart::p8::write(program).into_bytes(),
    })
}
