//! typein in a browser, as WebAssembly.
//!
//! This is the module that `typein export` puts in its pages. It has no Rust interface: the page's
//! script writes a request as JSON into the module's memory, calls it, and reads the reply.
//! Built with `--cfg game_only`, and a family's id in `TYPEIN_FAMILY`, it is the smaller module of
//! that family's exported games.

// Only the exports use the rest, and other targets build the crate just to test it.
#![cfg_attr(any(game_only, not(target_arch = "wasm32")), allow(dead_code))]

mod bridge;
mod catalog;
mod controls;
mod draft;
#[cfg(target_arch = "wasm32")]
mod exports;
mod game;
mod highlight;
mod host;
mod import;
mod keys;
mod link;
mod packing;
mod playground;
mod review;
mod saving;
mod storage;
mod tools;

/// The error is a message for the person at the page.
type Result<T, E = String> = std::result::Result<T, E>;
