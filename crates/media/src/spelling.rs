//! How listings write a machine's characters: letter case, escapes and graphics.

use typein_language::{Language, Zone};

use crate::mend::{Mend, Mends};

/// How the listings of one family of machines write its characters.
pub trait Spelling: Sync {
    /// A listing in the machine's characters.
    fn read(&self, lines: &[SourceLine], options: &ReadingOptions<'_>) -> Reading;

    /// Each way to read one line's body, when nothing is known of the rest of its listing.
    fn guesses(&self, body: &str) -> Vec<Typed>;

    /// One character as text.
    fn spell(&self, byte: u8) -> String;

    /// The text that stores `byte` as it is, wherever it stands.
    fn escape(&self, byte: u8) -> String;
}

/// What a [`Spelling`] goes by, besides the lines.
#[derive(Clone, Copy)]
pub struct ReadingOptions<'a> {
    /// The BASIC that the listing is read as.
    pub language: &'a Language,
    /// The text that the listing was found in.
    pub page: &'a str,
    /// What the user said about letter case.
    pub case: Option<Case>,
    /// How much may be mended.
    pub repairs: Repairs,
}

/// The two readings of a listing whose letter case is ambiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// Letters of the other case are meant.
    Keep,
    /// Every letter is the machine's ordinary one.
    Fold,
}

/// How much of a text may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repairs {
    /// Nothing.
    None,
    /// Only what the machine's keyboard would: small letters, a tab and `↑`.
    AsTyped,
    /// Whatever copying is known to damage.
    All,
}

/// A numbered line of text, with any wrapped rows joined to it.
#[derive(Clone, Debug, Default)]
pub struct SourceLine {
    /// Its number.
    pub number: u32,
    /// What follows the number and the spaces after it.
    pub body: String,
    /// Its first line in the file.
    pub file_line: u32,
    /// What has been mended in it so far.
    pub mends: Mends,
}

/// A listing as one [`Spelling`] reads it.
#[derive(Default)]
pub struct Reading {
    /// One for each line.
    pub lines: Vec<Typed>,
    /// Doubts, each with the lines that raise it.
    pub notes: Vec<(Vec<u32>, String)>,
    /// How many lines are spelt in a way that is peculiar to the family.
    pub peculiar_lines: usize,
    /// Whether it is in the letter case that the family's listings mostly have.
    pub is_usual_case: bool,
    /// Why it cannot be loaded so.
    pub error: Option<SpellingError>,
}

/// Why a listing cannot be read in a [`Spelling`].
pub enum SpellingError {
    /// Its escapes make it longer than any program.
    TooLong,
    /// What is wrong at this line of the file.
    At(u32, String),
}

/// Where a stored byte goes in a [`Typed`] line. No line holds a zero, and every tokeniser copies it.
pub const GAP: u8 = 0;

/// A line's body in its machine's characters, as if typed.
#[derive(Default)]
pub struct Typed {
    /// The characters.
    pub bytes: Vec<u8>,
    /// The bytes of numeric escapes, one for each [`GAP`].
    stored: Vec<u8>,
    /// What was mended on the way.
    pub mends: Mends,
    /// The first character outside a remark that the machine lacks.
    pub foreign: Option<char>,
}

impl Typed {
    /// Adds a byte that is stored as it is, whatever typing it would do.
    pub fn store(&mut self, byte: u8) {
        self.bytes.push(GAP);
        self.stored.push(byte);
    }

    /// Types a character that is not in the machine's own table, as well as it can.
    pub fn push_other(&mut self, character: char, zone: Zone, repairs: Repairs) {
        let replacement = match (character, repairs) {
            (_, Repairs::None) => None,
            ('↑', _) => Some(("^", Mend::Arrow)),
            ('\t', _) => Some((" ", Mend::Spaces)),
            (_, Repairs::AsTyped) => None,
            ('\0', _) => Some(("", Mend::Invisible)),
            // In code it may be a scanner's reading of `=`.
            ('—', _) if zone != Zone::Code => Some(("-", Mend::Dashes)),
            ('…', _) => Some(("...", Mend::Dots)),
            _ => (zone == Zone::Remark).then_some(("?", Mend::Foreign)),
        };
        if let Some((text, mend)) = replacement {
            self.bytes.extend(text.bytes());
            self.mends.add(mend);
        } else {
            // In code, a question mark would be PRINT.
            self.bytes.push(if zone == Zone::Code { b'!' } else { b'?' });
            self.foreign.get_or_insert(character);
        }
    }

    /// Puts the stored bytes into `tokens`, which were made of [`Typed::bytes`].
    pub fn fill_gaps(&self, mut tokens: Vec<u8>) -> Vec<u8> {
        for (gap, &byte) in tokens.iter_mut().filter(|byte| **byte == GAP).zip(&self.stored) {
            *gap = byte;
        }
        tokens
    }
}
