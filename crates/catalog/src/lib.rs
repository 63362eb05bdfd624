//! Every machine that typein has. Nothing above this crate names one: it asks for a [`Spec`], and
//! runs a [`Console`].
//!
//! ```
//! use typein_machine::{Kind, RamSize};
//!
//! assert!(typein_catalog::spec(Kind::Plus4).ram_sizes.contains(&RamSize::Total(16)));
//! ```

mod console;
mod entry;
mod family;
mod file_formats;
mod format;
mod input_use;
mod loading;
mod play;
mod specs;
mod unsupported;
mod words;

pub use console::{Console, Synth, spec};
pub use entry::EntrySpec;
pub use family::Family;
pub use file_formats::{file_format, file_formats};
pub use format::Format;
pub use input_use::input_use;
pub use loading::LoadSpec;
pub use play::{Glyph, PlaySpec};
pub use typein_language::InputUse;
use typein_language::Language;
use typein_machine::{Kind, RamSize};
pub use unsupported::{UNSUPPORTED, Unsupported};
pub use words::{WordHelp, word_help};

/// What the loader, the workbench and the hosts need to know about a machine.
#[non_exhaustive]
pub struct Spec {
    /// The machine described.
    pub kind: Kind,
    /// The amounts of memory that it can be fitted with, if it has a choice.
    pub ram_sizes: &'static [RamSize],
    /// Its BASIC, unless its programs are carts.
    pub language: Option<&'static Language>,
    /// How its programs are read and written.
    pub loading: LoadSpec,
    /// How it is played and typed at.
    pub play: PlaySpec,
    /// How it is entered in the ten-liner contest, if it has BASIC.
    pub entry: Option<EntrySpec>,
}

/// Every machine's description, in the order of [`Kind::ALL`].
pub fn specs() -> impl Iterator<Item = &'static Spec> + Clone {
    Kind::ALL.iter().map(|&kind| spec(kind))
}

/// Every machine's BASIC, in the order of [`Kind::ALL`].
pub fn languages() -> impl Iterator<Item = &'static Language> + Clone {
    specs().filter_map(|spec| spec.language)
}

#[cfg(test)]
mod tests {
    use typein_machine::{Boot, Machine, Program};

    use super::*;

    #[test]
    fn every_kind_is_listed() {
        for &kind in Kind::ALL {
            assert_eq!(spec(kind).kind, kind);
            assert!(!file_formats(kind).is_empty());
            assert_eq!(
                Console::new(&Program::new(kind, Vec::new()), &Boot::default()).kind(),
                kind
            );
        }
    }
}
