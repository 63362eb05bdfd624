//! The PICO-8 machine and its cart formats.
//!
//! [`Pico8`] is a Lua VM joined to a console: RAM, sound, controls and storage. The VM reaches the
//! console through the built-ins in `api`, and `schedule` decides what runs in each frame.

mod api;
pub mod cart;
mod console;
mod controls;
mod cost;
mod display;
mod draw;
mod machine;
mod memory;
mod menu;
pub mod p8scii;
mod random;
mod schedule;
mod sound;
mod storage;
mod text;

pub use display::PALETTE;
pub use machine::Pico8;
pub use sound::Synth;
