//! The PICO-8 machine and its cart formats.

pub mod cart;
pub mod p8scii;
