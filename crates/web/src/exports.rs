//! The module's plain C interface: numbered buffers, and one call that answers a request.
//!
//! Rust owns every buffer and follows no pointer from outside. The script touches a buffer only
//! between calls, within the length that it was given.

#![expect(unsafe_code, reason = "naming a symbol is unsafe; these are the module's only ones")]

use std::cell::RefCell;

use crate::bridge::Bridge;

thread_local! {
    static BRIDGE: RefCell<Bridge> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds on a clock that never goes back.
    safe fn now() -> f64;
}

#[unsafe(no_mangle)]
extern "C" fn buffer_resize(number: usize, length: usize) {
    BRIDGE.with_borrow_mut(|bridge| bridge.buffer(number).resize(length, 0));
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address(number: usize) -> *mut u8 {
    BRIDGE.with_borrow_mut(|bridge| bridge.buffer(number).as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length(number: usize) -> usize {
    BRIDGE.with_borrow_mut(|bridge| bridge.buffer(number).len())
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    BRIDGE.with_borrow_mut(|bridge| bridge.answer(|| now()));
}
