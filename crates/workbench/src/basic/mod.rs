//! Counts, minifies and explains both BASICs.

mod dialect;
mod read;
mod size;
mod syntax;

pub(crate) use size::measure;
