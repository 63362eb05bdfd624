//! The `typein` command, end to end.

mod conformance;
mod convert;
mod forms;
mod games;
#[cfg(all(target_os = "linux", feature = "play"))]
mod hosts;
mod recordings;
mod run;
mod support;
