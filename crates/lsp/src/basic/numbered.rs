//! What is wrong with a numbered listing, which the machine would load whatever it says.

use std::collections::{BTreeMap, BTreeSet};

use typein_language::{Language, Tokeniser, Translation};
use typein_machine::{Program, Span};

use crate::analysis::{Analysis, Role, Severity, whole_row};

/// The number that a row starts with.
pub fn number_of(row: &str) -> Option<u32> {
    row.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The row of each number. As when typing, the last one counts.
pub fn lines_of_numbers(rows: &[&str]) -> BTreeMap<u32, u32> {
    rows.iter().zip(1..).filter_map(|(row, line)| Some((number_of(row)?, line))).collect()
}

/// The two letters of a name that count, and its suffix.
pub fn stem(name: &str) -> String {
    let letters = name.trim_end_matches(['$', '%']);
    letters.chars().take(2).chain(name[letters.len()..].chars()).collect()
}

pub fn check(
    program: &Program,
    language: &'static Language,
    made: &Translation,
    rows: &[&str],
    limit: Option<usize>,
    analysis: &mut Analysis,
) {
    let (lines, places) = (language.lines(program), lines_of_numbers(rows));
    let tokeniser = Tokeniser::of(language, &lines);
    for line in &lines {
        let Some(&at) = places.get(&line.number.into()) else { continue };
        let (row, span) = (rows[at as usize - 1], whole_row(rows, at));
        if !language.flaws(&line.tokens).is_empty() {
            let (span, message) = flaw(language, &line.tokens, made, row, span);
            analysis.report(Severity::Error, span, message);
        }
        let length = line.number.to_string().len() + tokeniser.shortest_text(&line.tokens).len();
        analysis.lengths.push((at, length));
        if let Some(limit) = limit.filter(|&limit| length > limit) {
            let message =
                format!("{length} characters, {} over the limit of {limit}", length - limit);
            analysis.report(Severity::Warning, span, message);
        }
    }
    let mut found = Vec::new();
    for symbol in analysis.symbols.iter().filter(|symbol| symbol.role == Role::Line) {
        let name = &symbol.name;
        match symbol.definitions.split_last() {
            None => {
                found.extend(symbol.spans().map(|span| (span, format!("there is no line {name}"))))
            }
            Some((last, earlier)) => found.extend(earlier.iter().map(|&span| {
                (span, format!("row {} is line {name} too, and replaces this one", last.line))
            })),
        }
    }
    let faulty: BTreeSet<Span> = analysis.problems.iter().map(|problem| problem.span).collect();
    for (span, message) in found.into_iter().filter(|(span, _)| !faulty.contains(span)) {
        analysis.report(Severity::Warning, span, message);
    }
}

/// The best that can be said of a line that the machine cannot read.
fn flaw(
    language: &'static Language,
    tokens: &[u8],
    made: &Translation,
    row: &str,
    whole: Span,
) -> (Span, String) {
    let span_of = |name: &str| {
        let start = row.to_ascii_uppercase().find(name);
        start.map_or(whole, |start| Span { start, end: start + name.len(), ..whole })
    };
    if let Some(missing) = language.missing_space(tokens) {
        return (span_of(&missing.name), missing.to_string());
    }
    if let Some((name, word)) = language.broken_names(tokens).first() {
        let message = format!("{name} contains {word}, which the machine reads as a keyword");
        return (span_of(name), message);
    }
    match made.errors.iter().find(|error| error.span.line == whole.line) {
        Some(error) => (error.span, error.message.clone()),
        None => (whole, format!("the {} cannot read this line", language.machine)),
    }
}
