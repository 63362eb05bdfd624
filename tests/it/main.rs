//! The `typein` command, end to end.

mod conformance;
mod games;
mod run;
mod support;
