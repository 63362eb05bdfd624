//! What the Microsoft BASICs of the Tandy and Commodore machines share.
//!
//! [`Basic`] runs tokens where they lie in guest memory, as the ROMs do, and keeps variables and
//! strings at their real addresses. A [`Dialect`] is the rest of a computer: it says where things
//! are and what they cost, and dispatches each keyword to a handler here or to one of its own.
//!
//! A statement runs whole, and what it costs is a debt that later frames pay off. One that waits,
//! or that is slow enough to watch, leaves a [`Dialect::Task`] to be worked on frame by frame.

mod arithmetic;
mod arrays;
mod calls;
mod change;
mod costs;
mod cursor;
mod decimal;
mod dialect;
mod editing;
mod engine;
mod error;
mod expression;
mod filler;
mod float;
mod flow;
mod functions;
mod heap;
mod input;
mod inspect;
mod lines;
mod maths;
mod members;
mod original;
mod print;
mod ram;
mod renumber;
mod resume_point;
mod text;
mod variables;

pub use arithmetic::Arithmetic;
pub use calls::Returned;
pub use costs::{ByToken, CompactionCosts, Costs, Free, Meter, NumberCosts};
pub use decimal::Decimal;
pub use dialect::{Dialect, Entry, Layout, Rules, Stop, Tokens};
pub use editing::{put_line, split_number};
pub use engine::{Basic, ProgramPosition};
pub use error::{Error, Result};
pub use expression::Value;
pub use filler::{is_rom_copy, rom_filler};
pub use float::Float;
pub use flow::Jump;
pub use heap::StringRef;
pub use lines::{BETWEEN_LINES, ByteOrder, Line, MAX_LINE_NUMBER, link_lines, split_lines};
pub use maths::Maths;
pub use original::Original;
pub use ram::Ram;
pub use renumber::Unresolved;
pub use text::Text;
pub use variables::{Name, Target, Type};
