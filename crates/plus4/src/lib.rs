//! The Commodore 16 and Plus/4 and their file formats.

mod machine;
pub mod media;
pub mod tokens;

pub use machine::Plus4;
