//! The `typein` command, end to end.

mod conformance;
mod support;
