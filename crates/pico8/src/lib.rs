//! The PICO-8 machine and its cart formats.

pub mod cart;
mod machine;
pub mod p8scii;

pub use machine::{PALETTE, Pico8};
