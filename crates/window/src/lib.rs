//! typein in a desktop window.
