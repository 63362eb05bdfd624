//! The TRS-80 Color Computer 2 and its tape and disk formats.

pub mod media;
