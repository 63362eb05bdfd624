//! P8SCII and its Unicode spelling.
