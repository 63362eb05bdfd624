//! What the caller says about a file.

use typein_machine::Kind;
use typein_media::{Case, Repairs};

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The machine, when it should not be worked out from the content.
    pub machine: Option<Kind>,
    /// Take the text as it stands.
    pub no_repair: bool,
    /// A file's name on an image or in an archive, or a listing's number on a page.
    pub pick: Option<String>,
    /// What to do where letter case is ambiguous.
    pub case: Option<Case>,
    /// Whether a program that is for a close relative of [`Options::machine`] is converted for that
    /// machine. What will not carry over is named in [`Loaded::notes`](crate::Loaded::notes).
    pub convert: bool,
    /// Whether the text comes from an editor.
    pub(crate) is_typed: bool,
    /// Whether only the program is wanted, so that no time goes on notes.
    pub(crate) is_quiet: bool,
}

impl Options {
    /// The defaults, for a program that is known to be for `machine`.
    pub fn for_machine(machine: Kind) -> Self {
        Options { machine: Some(machine), ..Options::default() }
    }

    /// The same for a listing that is known to be sound, such as one that typein wrote. No other
    /// machine reads it, and no time goes on doubts.
    pub fn for_sound_listing(machine: Kind) -> Self {
        Options { is_quiet: true, ..Options::for_machine(machine) }
    }

    pub(crate) fn repairs(&self) -> Repairs {
        match self {
            Options { is_typed: true, .. } => Repairs::AsTyped,
            Options { no_repair: true, .. } => Repairs::None,
            _ => Repairs::All,
        }
    }
}

/// Reads a file beside the one being loaded, by its relative path.
pub type Neighbours<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;
