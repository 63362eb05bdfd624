//! Rewrites a program's logic as ten-liner authors do, so that it needs fewer lines.
//!
//! `variables` and `flow` take the steps that always pay. `conditions` offers other ways to write an
//! `IF`, and `choose` picks those that pack best. No step adds, drops or reorders a run of a statement
//! that [`is_outward`], which is what lets the result be checked.

mod choose;
mod conditions;
mod flow;
mod loops;
mod values;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

use typein_language::{Language, Listing, ParsedLine, Statement, Token, Tokeniser};

use super::names::shorten_names;
use super::pack::can_move_data;
use super::shorten::shorten;
use crate::sorting::gather;
pub(crate) use values::is_outward;

/// A longer program is far from any contest's limit, and the steps take the square of its length.
const MOST_PARTS: usize = 500;
const MOST_ROUNDS: usize = 8;
/// A line that nothing refers to.
const NO_LABEL: u16 = u16::MAX;
/// Words by which a program can tell how it is written, or that set variables in unusual ways.
const BARRING_WORDS: &[&str] = &[
    "TRAP", "RESUME", "ERROR", "ERR", "BRK", "FRE", "MEM", "VARPTR", "FIELD", "SWAP", "DSKI$",
    "FREAD", "FLREAD", "SREAD", "CONT",
];

/// One statement, or an `IF` with the rest of its line.
#[derive(Clone, PartialEq)]
struct Part {
    /// What jumps know it by.
    label: u16,
    /// The line that it came from.
    origin: u16,
    statements: Vec<Statement>,
}

/// A program as parts, of which the last one always leaves.
struct Parts {
    language: &'static Language,
    tokeniser: Tokeniser,
    /// The most characters on a line.
    limit: usize,
    all: Vec<Part>,
    /// The `DATA`, if its place does not matter.
    data: Vec<Statement>,
    /// Whether parts may change places. `READ` and `EXIT` go by the order of the text.
    are_movable: bool,
    labels_used: u16,
    /// What has been done, for people.
    steps: BTreeSet<&'static str>,
}

/// A program with other logic.
pub(super) struct Restructured {
    /// Its lines' numbers are only labels, in no order.
    pub listing: Listing,
    /// The line that each of those came from.
    pub origins: BTreeMap<u16, u16>,
    pub steps: Vec<&'static str>,
}

/// The program rewritten for lines of `limit` characters, or why it cannot be. If `is_desperate`,
/// a loop may get slower to save a line.
pub(super) fn restructure(
    listing: &Listing,
    tokeniser: Tokeniser,
    limit: usize,
    keeps_names: bool,
    is_desperate: bool,
) -> Result<Restructured, String> {
    let mut parts = Parts::of(listing, tokeniser, limit)?;
    for _ in 0..MOST_ROUNDS {
        let before = parts.all.clone();
        flow::simplify(&mut parts);
        variables::simplify(&mut parts);
        if before == parts.all {
            break;
        }
    }
    if is_desperate {
        variables::repeat_constants(&mut parts);
    }
    // Dropped variables have freed letters, and lengths decide what is chosen.
    parts.shorten(keeps_names);
    choose::choose(&mut parts);
    flow::drop_unreached(&mut parts);
    parts.shorten(keeps_names);
    if parts.all.len() > 1 && parts.all.last().is_some_and(|last| last.is("END")) {
        let referenced = parts.references();
        parts.all.pop_if(|last| !referenced.contains_key(&last.label));
    }
    let origins = gather(parts.all.iter().map(|part| (part.label, part.origin)));
    Ok(Restructured { listing: parts.listing(), origins, steps: Vec::from_iter(parts.steps) })
}

impl Parts {
    fn of(listing: &Listing, tokeniser: Tokeniser, limit: usize) -> Result<Parts, String> {
        for (line, statement) in listing.statements() {
            if let Some(word) = BARRING_WORDS.iter().find(|word| statement.uses(&[word])) {
                return Err(format!("line {line} uses {word}"));
            }
        }
        if listing.statements().count() > MOST_PARTS {
            return Err(format!("it has more than {MOST_PARTS} statements"));
        }
        let moves_data = can_move_data(listing);
        let mut parts = Parts {
            language: listing.language,
            tokeniser,
            limit,
            all: Vec::new(),
            data: Vec::new(),
            are_movable: moves_data && !listing.uses(&["DO", "LOOP", "EXIT"]),
            labels_used: 0,
            steps: BTreeSet::new(),
        };
        let mut labels = BTreeMap::new();
        for line in &listing.lines {
            if labels.last_key_value().is_some_and(|(&last, _)| last >= line.number) {
                return Err(format!("line {} is out of order", line.number));
            }
            labels.insert(line.number, parts.labels_used);
            for statements in line.parts() {
                if moves_data && statements[0].word() == "DATA" {
                    parts.data.extend_from_slice(statements);
                } else {
                    let part = parts.new_part(line.number, statements.to_vec());
                    parts.all.push(part);
                }
            }
        }
        if let Some(missing) = listing.references().iter().find(|it| !labels.contains_key(it)) {
            return Err(format!("it refers to line {missing}, which is missing"));
        }
        let last_line = listing.lines.last().map_or(0, |line| line.number);
        let end = parts.new_part(last_line, vec![Statement(vec![Token::Word("END")])]);
        parts.all.push(end);
        parts.retarget(|line| labels[&line]);
        Ok(parts)
    }

    fn new_part(&mut self, origin: u16, statements: Vec<Statement>) -> Part {
        self.labels_used += 1;
        Part { label: self.labels_used - 1, origin, statements }
    }

    fn listing(&self) -> Listing {
        let line = |number, statements| ParsedLine { number, statements };
        let code = self.all.iter().map(|part| line(part.label, part.statements.clone()));
        let data = self.data.iter().map(|data| line(NO_LABEL, vec![data.clone()]));
        Listing { language: self.language, lines: code.chain(data).collect() }
    }

    fn shorten(&mut self, keeps_names: bool) {
        let mut listing = self.listing();
        shorten(&mut listing, false);
        if !keeps_names {
            shorten_names(&mut listing);
        }
        for (part, line) in self.all.iter_mut().zip(listing.lines) {
            part.statements = line.statements;
        }
    }

    fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.all.iter().flat_map(|part| &part.statements)
    }

    fn statements_mut(&mut self) -> impl Iterator<Item = &mut Statement> {
        self.all.iter_mut().flat_map(|part| &mut part.statements)
    }

    /// How often each label is referred to.
    fn references(&self) -> BTreeMap<u16, usize> {
        let mut counts = BTreeMap::new();
        for label in self.statements().flat_map(Statement::references) {
            *counts.entry(label).or_default() += 1;
        }
        counts
    }

    fn retarget(&mut self, new_label: impl Fn(u16) -> u16) {
        self.statements_mut().for_each(|statement| statement.retarget(&new_label));
    }

    fn position(&self, label: u16) -> Option<usize> {
        self.all.iter().position(|part| part.label == label)
    }

    /// Drops a part that is not the last. Whatever went to it goes to the next.
    fn remove(&mut self, at: usize) {
        let (old, new) = (self.all.remove(at).label, self.all[at].label);
        self.retarget(|label| if label == old { new } else { label });
    }
}

impl Part {
    /// Whether it is this keyword and nothing else.
    fn is(&self, word: &str) -> bool {
        matches!(&self.statements[..], [only] if only.word() == word && only.0.len() == 1)
    }

    fn is_conditional(&self) -> bool {
        self.statements[0].governs_line()
    }

    fn uses(&self, words: &[&str]) -> bool {
        self.statements.iter().any(|statement| statement.uses(words))
    }

    /// Whether the part after it is never the next to run.
    fn leaves(&self) -> bool {
        !self.is_conditional() && self.statements[0].leaves()
    }

    /// Where it goes, if it is only a `GOTO`.
    fn jump(&self) -> Option<u16> {
        target("GOTO", &self.statements[0])
    }
}

/// The label of a statement that is this keyword and a label.
fn target(word: &str, statement: &Statement) -> Option<u16> {
    match statement.0[..] {
        [Token::Word(own), Token::Line(label)] if own == word => Some(label),
        _ => None,
    }
}

fn goto(label: u16) -> Statement {
    Statement(vec![Token::Word("GOTO"), Token::Line(label)])
}
