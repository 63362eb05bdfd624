//! Printing text that came from a program or a file's name, so that it cannot act as an escape
//! sequence.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use typein_listing::printable;

/// Prints a message on standard error.
pub fn tell(message: &str) {
    // With standard error closed there is nowhere to say so.
    let _ = writeln!(io::stderr(), "{}", printable(message.trim_end()));
}

/// Prints a line of data on standard output.
pub fn print_line(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

/// Prints `value` as one line of JSON on standard output.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value)?;
    let mut line = String::with_capacity(json.len());
    // JSON allows DEL and the C1 controls raw in a string, and some terminals obey those.
    for character in json.chars() {
        match character {
            _ if character.is_control() => line += &format!("\\u{:04x}", u32::from(character)),
            _ => line.push(character),
        }
    }
    Ok(writeln!(io::stdout(), "{line}")?)
}
