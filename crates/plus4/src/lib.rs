//! The Commodore 16 and Plus/4 and their file formats.

pub mod media;
