//! Turns any bytes into a program: which machine, which lines, which repairs.
//!
//! [`load`] knows carts, tapes, disks, archives and tokenised files by their content. Anything else
//! is a page of text, which is decoded, freed of HTML, searched for listings and mended.
//!
//! ```
//! use typein_listing::{Options, load, to_text};
//! use typein_machine::Kind;
//!
//! let post = "My first game!\n\n10 PRINT@0,\u{201d}HELLO\u{201d}\n";
//! let loaded = load("post.txt", post.as_bytes(), &Options::default(), None)?;
//! assert_eq!(loaded.program.machine, Kind::Coco);
//! assert_eq!(to_text(&loaded.program), "10 PRINT@0,\"HELLO\"\n");
//! assert!(loaded.repairs.contains(&"line 10: curly quotes made straight".to_owned()));
//! # Ok::<(), typein_listing::LoadError>(())
//! ```

mod archive;
mod basic;
mod choice;
mod editions;
mod error;
mod file_name;
mod formats;
mod image;
mod limits;
mod load;
mod loaded;
mod lua;
mod options;
mod page;
mod printable;
mod report;
mod request;
mod save;
mod search;
mod show;
mod sound;
mod text;
mod text_file;
mod typography;

pub use typein_catalog::Format;
pub use typein_media::Case;

pub use basic::{TextLine, relink, start_address};
pub use editions::{Editions, is_stray, programs_among, readme_among, readme_text, stem};
pub use error::{LoadError, LoadErrorKind, SaveError, SaveErrorKind};
pub use file_name::stem_for_machine;
pub use limits::{MAX_FILE_BYTES, max_file_bytes};
pub use load::{load, load_cart_within, load_typed};
pub use loaded::{Choice, Loaded};
pub use lua::{cart_files, is_code_file};
pub use options::{Neighbours, Options};
pub use printable::printable;
pub use save::{losses, save};
pub use show::{describe_fault, lines, spell, to_text};
