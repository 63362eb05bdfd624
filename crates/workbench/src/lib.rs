//! Counts, minifies and explains programs.

// Until the minifier and the explainer use the rest.
#![allow(dead_code)]

mod basic;
mod explanation;
mod lua;
mod rules;
mod size;

pub use explanation::{AddressUse, Explanation, Target, TargetKind, VariableUse, Warning};
use rules::Goal;
pub use rules::Rules;
pub use size::{BasicSize, Breach, CartSize, LineSize, Size, measure};

/// A count and its noun: "1 line", "2 lines".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
