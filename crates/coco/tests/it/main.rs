//! The whole machine, driven as a host drives it.

mod bench;
mod code;
mod files;
mod graphics;
mod host;
mod keys;
mod language;
mod prompt;
mod robustness;
mod sound;
