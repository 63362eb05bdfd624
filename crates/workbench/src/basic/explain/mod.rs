//! Lays a BASIC program out for reading, and makes the tables about it.

mod broken_names;
mod layout;
mod reach;
mod source;
mod tables;

use typein_language::{Listing, Token};
use typein_machine::Program;

pub(crate) use layout::indented_text;
pub(crate) use source::{labels, source_text};

use super::BasicProgram;
use super::restraints::Restraints;
use super::write::spaced;
use crate::sorting::sort_by;
use crate::{Explanation, Warning};

/// `plays_alike` tells whether a layout behaves as the program does.
pub(crate) fn explain(
    basic: BasicProgram<'_>,
    plays_alike: impl FnMut(&Program) -> bool,
) -> Explanation {
    let source = basic.program.source.as_deref();
    let (readable, remark) =
        if source.is_some() { (basic.program.clone(), None) } else { lay_out(basic, plays_alike) };
    let mut listing = basic.version(&readable).listing();
    let mut warnings = broken_names::mend(&mut listing, basic);
    warnings.extend(tables::warnings(&listing));
    warnings.extend(remark);
    sort_by(&mut warnings, Warning::cmp);
    warnings.dedup();
    let mut explanation = Explanation {
        variables: tables::variables(&listing),
        targets: tables::targets(&listing),
        addresses: tables::addresses(&listing),
        warnings,
        readable,
    };
    if let Some(source) = source {
        source::use_own_names(&mut explanation, basic, source);
    }
    explanation
}

/// The most open layout that is safe, and why it is no more open.
fn lay_out(
    basic: BasicProgram<'_>,
    mut plays_alike: impl FnMut(&Program) -> bool,
) -> (Program, Option<Warning>) {
    let (program, mut listing) = (basic.program, basic.listing());
    let write = |listing: &Listing| basic.rewritten(listing, |line| spaced(basic.language, line));
    let restraints = Restraints::of(&listing, basic);
    let remark = |line: u16, message: String| Some(Warning { line: line.into(), message });
    if let Some(reason) = restraints.text {
        let message = format!("it {}, so the listing is left as it is", reason.deed);
        return (program.clone(), remark(reason.line, message));
    }
    // A longer text may reach memory that the program keeps something in.
    let mut plays_alike = |layout: &Program| {
        let layout = basic.version(layout);
        Restraints::of(&layout.listing(), layout).text.is_none() && plays_alike(layout.program)
    };
    // Size-coders write a point for zero because it is faster.
    for token in listing.tokens_mut().filter(|token| **token == Token::Number(b".".into())) {
        *token = Token::Number(b"0".into());
    }
    let split = layout::split(&listing).filter(|_| restraints.numbers.is_none());
    if let Some(split) = split.map(|split| write(&split)).filter(&mut plays_alike) {
        return (split, None);
    }
    let first = listing.lines.first().map_or(0, |line| line.number);
    let same_lines = write(&listing);
    if !plays_alike(&same_lines) {
        let message = "the program plays differently with spaces in it, so it is left as it is";
        return (program.clone(), remark(first, message.into()));
    }
    let why = match restraints.numbers {
        Some(reason) => remark(reason.line, format!("it {}, so no line is split", reason.deed)),
        None => {
            remark(first, "the program shows or needs its line numbers, so no line is split".into())
        }
    };
    (same_lines, why)
}
