//! The Tandy machines' files: tokenised programs, tapes and disks.
//!
//! Whatever it came on, a file is kept as it would lie on a Color Computer's disk.

pub mod array;
pub mod bas;
pub mod cas;
pub mod dsk;
mod file;
pub mod formats;
pub mod vdk;
pub mod waves;

pub use file::{File, FileKind, SEGMENT, segment, tape_name};
