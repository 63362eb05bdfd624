//! Any program, for a few frames.

#![no_main]

use typein_machine::Kind;
use typein_pico8::Pico8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| typein_fuzz::play::<Pico8>(Kind::Pico8, bytes));
