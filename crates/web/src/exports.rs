//! The module's plain C interface: numbered buffers, and one call that answers a request.
//!
//! Rust owns every buffer and follows no pointer from outside. The script touches a buffer only
//! while Rust does not, within the length that it was given.

#![expect(unsafe_code, reason = "naming a symbol is unsafe; these are the module's only ones")]

use std::cell::RefCell;
use std::time::Duration;

use serde_json::Value;
use typein_catalog::Family;

use crate::bridge::Bridge;
use crate::host::Page;
use crate::storage::PageStorage;

const STORAGE_BUFFER: usize = 4;

#[unsafe(no_mangle)]
static TYPEIN_FAMILIES: u8 = Family::set(option_env!("TYPEIN_FAMILY"));

thread_local! {
    static BRIDGE: RefCell<Bridge> = RefCell::default();
    /// A request to the page's storage, and then its reply. It is used while the bridge is busy.
    static STORAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds on a clock that never goes back.
    safe fn now() -> f64;
    /// Milliseconds since 1970.
    safe fn date() -> f64;
    /// Answers the request in the storage buffer.
    safe fn ask_storage();
}

fn with_buffer<T>(number: usize, work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    match number {
        STORAGE_BUFFER => STORAGE.with_borrow_mut(work),
        _ => BRIDGE.with_borrow_mut(|bridge| work(bridge.buffer(number))),
    }
}

fn storage_reply(request: Value) -> Value {
    STORAGE.set(request.to_string().into_bytes());
    ask_storage();
    serde_json::from_slice(&STORAGE.take()).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_resize(number: usize, length: usize) {
    with_buffer(number, |buffer| buffer.resize(length, 0));
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address(number: usize) -> *mut u8 {
    with_buffer(number, |buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length(number: usize) -> usize {
    with_buffer(number, |buffer| buffer.len())
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    let page = Page {
        now: || now(),
        date: || Duration::from_millis(date() as u64),
        storage: PageStorage(storage_reply),
    };
    BRIDGE.with_borrow_mut(|bridge| bridge.answer(page));
}
