//! PICO-8's dialect of Lua: syntax tree, compiler and a VM that can pause anywhere.
//!
//! Every `String` that leaves this crate holds P8SCII bytes as the characters U+0000 to U+00FF.

mod number;
pub mod syntax;

pub use number::Number;
pub use syntax::SyntaxError;

/// P8SCII bytes as a string of the characters with the same numbers.
fn widen(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
