//! The TRS-80 Color Computer 2 and its tape and disk formats.

mod machine;
pub mod media;
pub mod tokens;

pub use machine::Coco;
