//! Counts, minifies, explains and packs programs for all of typein's machines.
//!
//! Nothing here touches a file, a clock or a thread, so it also runs in a browser.
//!
//! ```
//! use typein_machine::{Kind, Program};
//! use typein_workbench::{Rules, measure};
//!
//! let cart = Program::new(Kind::Pico8, b"cls()circfill(64,64,9)".to_vec());
//! assert!(measure(&cart).breaches(Rules::Tweet).is_empty());
//! ```

mod basic;
mod breaches;
mod compare;
mod entry;
mod explain;
mod explanation;
pub mod inspection;
mod lua;
mod minify;
mod rules;
mod size;
mod sorting;

pub use breaches::{Breach, Standing};
pub use compare::{Check, Trials};
pub use entry::{Entry, PackError, is_entry, pack, zip};
pub use explain::{explain, explain_as_source};
pub use explanation::{AddressUse, Explanation, Target, TargetKind, VariableUse, Warning};
pub use minify::{Minified, MinifyOptions, minify, shortest_text};
use rules::Goal;
pub use rules::{Rules, UnknownRules};
pub use size::{
    BasicSize, CartSize, Cost, LineSize, Size, costs, measure, measure_minified, measure_with,
};

/// A count and its noun: "1 line", "2 lines".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
