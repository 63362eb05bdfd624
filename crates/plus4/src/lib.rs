//! The Commodore 16 and Plus/4 and their file formats.

mod basic;
mod bitmap;
mod cpu;
mod editor;
mod errors;
mod files;
mod font;
mod kernal;
mod keyboard;
mod machine;
pub mod media;
mod memory;
mod number;
mod petscii;
mod system;
mod ted;
pub mod tokens;
mod using;

pub use machine::Plus4;
pub use ted::Synth;
