//! The Commodore 16 and Plus/4: TED, the editor's windows, and the words that BASIC 3.5 adds to
//! what [`typein_commodore`] has.
//!
//! ```
//! use typein_machine::{Boot, Input, Kind, Machine, Program};
//!
//! let mut plus4 = typein_plus4::Plus4::new(&Program::new(Kind::Plus4, Vec::new()), &Boot::default());
//! plus4.run_frame(&Input::default());
//! assert!(plus4.at_prompt());
//! ```

mod basic;
mod bitmap;
mod bus;
mod costs;
mod editor;
mod entry;
mod frame;
mod kernal;
mod keyboard;
mod language;
mod memory;
mod model;
mod monitor;
mod resume_point;
mod rom;
mod ted;
mod using;

pub use language::LANGUAGE;
pub use ted::Synth;
use typein_commodore::{errors, font, petscii, tokens};

/// A Commodore Plus/4, or with 16K as [`Boot::ram`](typein_machine::Boot::ram) a Commodore 16.
pub type Plus4 = typein_commodore::Computer<bus::Hardware>;
