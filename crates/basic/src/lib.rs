//! What the Microsoft BASICs of the Color Computer and the Commodore 16 share.

mod arithmetic;
mod error;
mod float;
mod lines;

pub use arithmetic::Arithmetic;
pub use error::{Error, Result};
pub use float::Float;
pub use lines::{ByteOrder, Line, MAX_LINE_NUMBER, link_lines, split_lines};
