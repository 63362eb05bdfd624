//! A contest's entry: the program within the rules, and the files that go with it.

mod archive;
mod cart;
mod film;
mod listing_picture;
mod ten_liner;

use typein_listing::SaveError;
use typein_machine::{Fault, Kind, Program};
use typein_player::CaptureError;

use crate::basic::BasicProgram;
use crate::{Breach, Minified, MinifyOptions, Rules, measure, minify};
pub use archive::{is_entry, zip};

/// The most characters of a title that go into a file's name.
const LONGEST_NAME: usize = 32;

/// What is sent to a contest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The program's title, as a safe stem for a file's name.
    pub name: String,
    /// The program that is entered, and how it was made.
    pub minified: Minified,
    /// Each file's name and bytes. A cart's web page is for the caller to add.
    pub files: Vec<(String, Vec<u8>)>,
}

/// Why there is no entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// A cart has a syntax error.
    #[error("{}", .0.message)]
    Fault(Fault),
    /// Even minified, it breaks the rules in these ways. The notes say what held it back.
    #[error("{}", Vec::from_iter(.0.iter().map(|it| &it.message[..]).chain(.1.iter().map(|it| &it[..]))).join("\n"))]
    Breaks(Vec<Breach>, Vec<String>),
    /// The rules are for another machine.
    #[error("{0} is not for {1} programs")]
    WrongMachine(Rules, Kind),
    /// One of the files cannot be made, for this reason.
    #[error("{0}")]
    Unwritable(String),
}

/// Makes an entry. A program that keeps the rules as it stands is entered so, unless it is readable
/// BASIC. Any other is minified.
pub fn pack(program: &Program, rules: Rules, options: &MinifyOptions) -> Result<Entry, PackError> {
    if !rules.apply_to(program.machine) {
        return Err(PackError::WrongMachine(rules, program.machine));
    }
    let options = MinifyOptions { rules: Some(rules), ..options.clone() };
    let mut minified = if program.source.is_none() && measure(program).breaches(rules).is_empty() {
        // This finds any syntax error.
        let lightest = MinifyOptions { unchecked: true, keep_names: true, ..options.clone() };
        minify(program, &lightest).map_err(PackError::Fault)?;
        Minified { program: program.clone(), steps: None, notes: Vec::new(), check: None }
    } else {
        let minified = minify(program, &options).map_err(PackError::Fault)?;
        let breaches = measure(&minified.program).breaches(rules);
        if !breaches.is_empty() {
            return Err(PackError::Breaks(breaches, minified.notes));
        }
        minified
    };
    let name = file_stem(&program.name);
    let notes = &mut minified.notes;
    let files = match BasicProgram::of(&minified.program) {
        Some(basic) => ten_liner::files(basic, program, &name, rules, &options.trials, notes)?,
        None => cart::files(&minified.program, &name, &options.trials, notes)?,
    };
    Ok(Entry { name, minified, files })
}

impl Entry {
    /// Its files as one ZIP.
    pub fn to_zip(&self) -> Vec<u8> {
        archive::sealed(&self.files)
    }
}

fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = Vec::from_iter(words).join("-").to_ascii_lowercase();
    stem.truncate(LONGEST_NAME);
    if stem.is_empty() { "entry".to_owned() } else { stem }
}

impl From<SaveError> for PackError {
    fn from(cause: SaveError) -> Self {
        PackError::Unwritable(cause.to_string())
    }
}

impl From<CaptureError> for PackError {
    fn from(cause: CaptureError) -> Self {
        PackError::Unwritable(cause.to_string())
    }
}
