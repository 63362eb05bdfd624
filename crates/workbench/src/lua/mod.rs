//! Counting, minifying and explaining PICO-8's Lua.

mod count;
mod explain;
mod facts;
mod minify;
pub(crate) mod outline;
mod size;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use count::tokens;
pub(crate) use explain::explain;
pub(crate) use explain::memory::meaning as address_meaning;
pub(crate) use minify::{candidates, costs};
pub(crate) use typein_pico8::cart::{MAX_CODE_BYTES, MAX_COMPRESSED_BYTES};
pub(crate) use typein_pico8::p8scii::from_unicode as encode;

/// The machine whose language it is.
pub(crate) const MACHINE: typein_machine::Kind = typein_machine::Kind::Pico8;
/// `\^`, which starts a command in printed text.
const COMMAND: u8 = 6;
