//! typein in a browser, as WebAssembly.
