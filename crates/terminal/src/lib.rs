//! typein in a terminal.
