//! How programs are kept outside their machines. A family describes each of its kinds of file with
//! a [`FileFormat`], and how listings write its characters with a [`Spelling`]. The catalog gives
//! them to the loader, which knows no machine.

pub mod eight_bit;
mod error;
mod file_format;
mod mend;
mod saving;
mod sectors;
mod spelling;
mod supplied;

pub use error::MediaError;
pub use file_format::{ATTRIBUTES, Contents, Entry, EntryKind, FileFormat, Image, KnownBy};
pub use mend::{Mend, Mends};
pub use saving::{Saving, start_of};
pub use sectors::{SECTORS, Sector, read_sector, write_sector};
pub use spelling::{
    Case, GAP, Reading, ReadingOptions, Repairs, SourceLine, Spelling, SpellingError, Typed,
};
pub use supplied::{Order, delete_file, files_in, is_deleted, keep_tape_position, tape_position};
