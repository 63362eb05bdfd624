//! The language, through its public interface.

mod console;
mod cycles;
mod debugging;
mod embedding;
mod errors;
mod properties;
mod scripts;
mod syntax;
