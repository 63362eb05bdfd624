//! Counting, minifying and explaining PICO-8's Lua.

mod count;

pub(crate) use count::tokens;
