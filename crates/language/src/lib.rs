//! Reads BASIC without running it, for the loader, the workbench and the hosts.
//!
//! Each BASIC machine describes itself with a [`Language`], which the catalog hands out. From that
//! description this crate splits a line into [`Token`]s and [`Statement`]s, finds its [`Flaw`]s,
//! weighs the evidence that a [`Listing`] is for the machine, and says which keys it reads. It also
//! makes a listing of readable source: see [`Translation`].
//!
//! ```
//! use typein_language::{Flaw, Token, Vocabulary};
//!
//! let language = typein_catalog::languages().next().unwrap();
//! let tokens = language.tokenise(b"IF A THEN 20:POKE 1", Vocabulary::BUILT_IN);
//! assert_eq!(language.read_line(&tokens)[1].0, [Token::Word("GOTO"), Token::Line(20)]);
//! assert_eq!(language.flaws(&tokens), [Flaw::Malformed]);
//! ```

mod accesses;
mod constants;
mod evidence;
mod expression;
mod flaws;
mod forms;
mod input_map;
mod input_use;
mod key_arithmetic;
mod language;
mod lexer;
mod listing;
mod memory_map;
mod missing_space;
mod parser;
mod source;
mod statement;
mod token;
mod tokeniser;
#[cfg(debug_assertions)]
#[doc(hidden)]
pub mod work;
mod zones;

pub use accesses::{Access, AccessKind};
pub use constants::Constants;
pub use evidence::Clue;
pub use expression::{Expression, Misread};
pub use flaws::{Flaw, Verdict};
pub use forms::{Form, Options};
pub use input_map::{InputMap, InputPort};
pub use input_use::InputUse;
pub use language::{Behaviour, ConsoleFiles, Extension, Keywords, Language, TextRules, Vocabulary};
pub use lexer::{unquoted_position, verbatim_length};
pub use listing::{Listing, ParsedLine};
pub use memory_map::{AddressRange, MemoryMap, is_in};
pub use missing_space::MissingSpace;
pub use source::{Piece, PieceKind, SourceError, Symbol, SymbolKind, TranslatedLine, Translation};
pub use statement::Statement;
pub use token::{Name, Shape, Token, with_depths};
pub use tokeniser::Tokeniser;
pub use zones::{Zone, zone_at_end, zones};

/// No editor or contest takes a longer line. The loader does, so searches within a line stop here.
pub const LONGEST_TYPED: usize = 256;
/// The most bytes of a tokenised line that every ROM can link.
pub const LONGEST_STORED: usize = 250;
/// No keyword has more letters.
const LONGEST_KEYWORD: usize = 9;

/// Counts steps of work, in a build for tests.
#[inline]
fn count_work(_steps: usize) {
    #[cfg(debug_assertions)]
    work::STEPS.set(work::STEPS.get() + _steps);
}
