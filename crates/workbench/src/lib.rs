//! Counts, minifies and explains programs.

mod lua;
