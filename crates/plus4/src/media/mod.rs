//! Program files and images.
