//! BASIC 3.5.

mod control;
mod costs;
mod dialect;
mod disk;
mod functions;
mod graphics;
mod hardware;
mod input;
mod loading;
mod printing;
mod prompt;
mod reserved;
mod sound;
mod statements;
mod stopping;
mod task;

pub use functions::random;
pub use hardware::peek;
pub use input::read_byte;
pub use loading::{load_bytes, saved_bytes};
pub use stopping::{Handling, stopped};
pub use task::{Purpose, Task};

use crate::number::Number;

type Value = typein_basic::Value<Number>;

/// The most characters that a typed line, or a line of a file, may have.
const LONGEST_LINE: usize = 88;
