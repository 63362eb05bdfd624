//! Cart files.
