//! The KERNAL and the BASIC of the VIC-20 and the C64, which differ only in their [`Hardware`].

pub mod add_ons;
mod basic_rom;
mod bus;
mod chips;
mod costs;
mod editor;
mod frame;
mod hardware;
mod kernal;
mod memory;
mod model;
mod rom;
mod words;

pub use bus::V2;
pub use chips::Chips;
pub use hardware::{Area, Fitted, Hardware, Rom, Routine, Screen};
