//! Any program, for a few frames.

#![no_main]

use typein_machine::Kind;
use typein_plus4::Plus4;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| typein_fuzz::play::<Plus4>(Kind::Plus4, bytes));
