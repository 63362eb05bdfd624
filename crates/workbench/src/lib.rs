//! Counts, minifies and explains programs.
