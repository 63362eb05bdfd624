//! One statement to a line, and loops indented.

use std::collections::BTreeMap;

use typein_basic::MAX_LINE_NUMBER;
use typein_language::{Listing, Name, ParsedLine, Token};

use crate::basic::BasicProgram;
use crate::sorting::gather;

const DEEPEST_INDENT: usize = 10;
/// How many open loops are looked back over for the one that is being closed.
const MOST_OPEN_LOOPS: usize = 256;

/// Gives each statement its own line, unless there are too few numbers. What an `IF` governs
/// stays with it.
pub(super) fn split(listing: &Listing) -> Option<Listing> {
    let counts: Vec<u32> =
        listing.lines.iter().map(|line| line.parts().count().max(1) as u32).collect();
    let starts = numbering(listing, &counts)?;
    let mut lines = Vec::new();
    for (line, &start) in listing.lines.iter().zip(&starts) {
        let mut parts: Vec<_> = line.parts().map(<[_]>::to_vec).collect();
        parts.resize(parts.len().max(1), Vec::new());
        lines.extend(
            parts
                .into_iter()
                .zip(start..)
                .map(|(statements, number)| ParsedLine { number, statements }),
        );
    }
    // The first of two lines with one number is the one that is found.
    let numbers: BTreeMap<u16, u16> =
        gather(listing.lines.iter().map(|line| line.number).zip(starts).rev());
    let is_free = |number: &u16| lines.binary_search_by_key(number, |line| line.number).is_err();
    let unused = (0..=MAX_LINE_NUMBER).rev().find(is_free)?;
    let missing: Vec<u16> = listing.references().into_iter().filter(is_free).collect();
    let mut split = Listing { language: listing.language, lines };
    split.retarget(|old| {
        let still_missing = if missing.binary_search(&old).is_ok() { old } else { unused };
        numbers.get(&old).copied().unwrap_or(still_missing)
    });
    Some(split)
}

/// The new number of each line, with room after it for its parts. Where it can be, it is the old
/// number, or that with zeros added, so that the two listings are easy to compare.
fn numbering(listing: &Listing, counts: &[u32]) -> Option<Vec<u16>> {
    let scaled = [1, 10, 100, 1000].map(|scale| -> Vec<u32> {
        listing.lines.iter().map(|line| u32::from(line.number) * scale).collect()
    });
    let fresh = [10, 1].map(|step| -> Vec<u32> {
        let advance = |next: &mut u32, count: &u32| {
            Some(std::mem::replace(next, (*next + count).next_multiple_of(step)))
        };
        counts.iter().scan(step, advance).collect()
    });
    let has_room = |starts: &Vec<u32>| {
        let ends = starts.iter().skip(1).copied().chain([u32::from(MAX_LINE_NUMBER) + 1]);
        starts.iter().zip(counts).zip(ends).all(|((start, count), end)| start + count <= end)
    };
    let starts = scaled.into_iter().chain(fresh).find(has_room)?;
    Some(starts.into_iter().map(|start| start as u16).collect())
}

/// The listing with its loops indented. BASIC drops the spaces after a line's number.
pub(crate) fn indented_text(basic: BasicProgram<'_>) -> String {
    if let Some(source) = &basic.program.source {
        return source.text.clone();
    }
    let lines = typein_listing::lines(basic.program);
    let width = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    let mut text = String::new();
    for (line, indent) in lines.iter().zip(indents(&basic.listing())) {
        let (number, body) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        text += &format!("{number:width$} {indent}{body}\n");
    }
    if basic.is_listed_by(&text) { text } else { typein_listing::to_text(basic.program) }
}

/// Each line's spaces for the loops that it is inside. A loop whose end is not found indents nothing.
pub(super) fn indents(listing: &Listing) -> Vec<String> {
    // How much deeper each line is than the one before.
    let mut steps = vec![0_isize; listing.lines.len()];
    // The line of each open loop, and its variable unless it is a DO.
    let mut open: Vec<(usize, Option<Name>)> = Vec::new();
    for (index, line) in listing.lines.iter().enumerate() {
        for statement in &line.statements {
            let names = statement.0.iter().filter_map(|token| match token {
                Token::Name(name) => Some(Some(name.stem())),
                _ => None,
            });
            let closed: Vec<Option<Name>> = match statement.word() {
                "FOR" => {
                    open.extend(names.take(1).map(|name| (index, name)));
                    continue;
                }
                "DO" => {
                    open.push((index, None));
                    continue;
                }
                "LOOP" => vec![None],
                "NEXT" if statement.0.len() == 1 => {
                    open.last().map(|last| last.1.clone()).into_iter().collect()
                }
                "NEXT" => names.collect(),
                _ => continue,
            };
            for name in closed {
                let mut recent = open.iter().enumerate().rev().take(MOST_OPEN_LOOPS);
                let Some((at, &(start, _))) = recent.find(|(_, (_, other))| *other == name) else {
                    continue;
                };
                steps[index.min(start + 1)] += 1;
                steps[index] -= 1;
                open.truncate(at);
            }
        }
    }
    let add = |depth: &mut usize, step| {
        *depth = depth.saturating_add_signed(step);
        Some("  ".repeat(DEEPEST_INDENT.min(*depth)))
    };
    steps.into_iter().scan(0, add).collect()
}
