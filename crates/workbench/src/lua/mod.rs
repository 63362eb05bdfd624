//! Counting, minifying and explaining PICO-8's Lua.
