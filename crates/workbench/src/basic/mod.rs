//! Counts, minifies and explains both BASICs.

mod accesses;
mod dialect;
mod explain;
mod minify;
mod read;
mod restraints;
mod running;
mod size;
mod syntax;
#[cfg(test)]
mod tests;
mod variables;
mod write;

use typein_listing::Options;
use typein_machine::Program;

use dialect::Dialect;
pub(crate) use explain::{explain, indented_text};
pub(crate) use minify::candidates;
pub(crate) use running::{Actions, Wants, steadied, wants};
pub(crate) use size::measure;

/// The listing with its keywords abbreviated, unless that would load as other tokens.
pub(crate) fn shortest_text(program: &Program) -> String {
    let (dialect, lines) = Dialect::of(program);
    let mut text = String::new();
    for line in &lines {
        let body = dialect.spell(&dialect.shortest_text(&line.tokens));
        let gap = if body.starts_with(|c: char| c.is_ascii_digit()) { " " } else { "" };
        text += &format!("{}{gap}{body}\n", line.number);
    }
    if loads_back(&text, program) { text } else { typein_listing::to_text(program) }
}

/// Whether `text` is a listing of exactly `program`'s lines.
pub(crate) fn loads_back(text: &str, program: &Program) -> bool {
    let options = Options::for_machine(program.machine);
    let loaded = typein_listing::load("", text.as_bytes(), &options, None);
    loaded.is_ok_and(|loaded| Dialect::of(&loaded.program).1 == Dialect::of(program).1)
}
