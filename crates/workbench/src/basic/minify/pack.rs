//! Packs statements into as few lines as a length allows, numbered from 0.
//!
//! A line must begin wherever a jump lands, and end after an `IF` unless `ELSE` can carry it on.
//! `DATA` runs nowhere, so it can fill what room is left.

use std::collections::{BTreeMap, VecDeque};

use typein_language::{LONGEST_STORED, Listing, ParsedLine, Statement, Token, Tokeniser};

use super::shorten::data_items;
use crate::basic::size::typed_length;
use crate::basic::write::crunched;
use crate::sorting::gather;

/// Statements that must stay on one line.
struct Unit {
    statements: Vec<Statement>,
    /// The old numbers of the lines that are referred to and begin here.
    labels: Vec<u16>,
    joint: Joint,
}

/// How more can be added to a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Joint {
    Colon,
    Else,
    None,
}

/// A line being filled, whose references still have their old numbers.
struct Packed {
    statements: Vec<Statement>,
    labels: Vec<u16>,
}

struct Packer {
    tokeniser: Tokeniser,
    limit: usize,
    /// The new number of each label, or one with at least as many digits.
    numbers: BTreeMap<u16, u16>,
}

pub(super) fn pack(listing: &Listing, tokeniser: Tokeniser, limit: usize) -> Listing {
    let in_place = pack_units(listing, tokeniser, limit, false);
    if !listing.uses(&["DATA"]) || !can_move_data(listing) {
        return in_place;
    }
    let moved = pack_units(listing, tokeniser, limit, true);
    if moved.lines.len() < in_place.lines.len() { moved } else { in_place }
}

fn pack_units(listing: &Listing, tokeniser: Tokeniser, limit: usize, moves_data: bool) -> Listing {
    let (units, data) = units(listing, moves_data);
    let numbers = gather(listing.references().into_iter().map(|label| (label, 0)));
    let mut packer = Packer { tokeniser, limit, numbers };
    // Longer numbers push statements on to later lines, so this goes on until none grows.
    loop {
        let lines = packer.lines(&units, data.clone());
        let mut found: BTreeMap<u16, u16> = BTreeMap::new();
        for (line, number) in lines.iter().zip(0..=u16::MAX) {
            found.extend(line.labels.iter().map(|&label| (label, number)));
        }
        // A jump to a missing line must still miss.
        let renumbered = |label| found.get(&label).copied().unwrap_or(lines.len() as u16);
        let mut has_grown = false;
        for (&label, number) in &mut packer.numbers {
            if renumbered(label).checked_ilog10() > number.checked_ilog10() {
                (*number, has_grown) = (renumbered(label), true);
            }
        }
        if !has_grown {
            let numbered = lines.iter().zip(0..=u16::MAX);
            let lines = numbered
                .map(|(line, number)| ParsedLine { number, statements: line.statements.clone() });
            let mut packed = Listing { language: listing.language, lines: lines.collect() };
            packed.retarget(renumbered);
            return packed;
        }
    }
}

/// Whether every `DATA` stands free of any `IF`, with its quotes closed, and no `RESTORE` names a line.
pub(super) fn can_move_data(listing: &Listing) -> bool {
    let is_bound = |part: &[Statement]| {
        part.iter().any(|each| each.word() == "DATA" && (part.len() > 1 || each.swallows_line()))
    };
    let restores_line = |(_, each): (u16, &Statement)| each.word() == "RESTORE" && each.0.len() > 1;
    !listing.lines.iter().flat_map(ParsedLine::parts).any(is_bound)
        && !listing.statements().any(restores_line)
}

fn units(listing: &Listing, moves_data: bool) -> (Vec<Unit>, VecDeque<Vec<u8>>) {
    let referenced = listing.references();
    // After an error in a condition, RESUME NEXT would run into the ELSE.
    let allows_else = listing.language.has_word("ELSE") && !listing.uses(&["RESUME"]);
    let (mut units, mut data, mut labels) = (Vec::new(), VecDeque::new(), Vec::new());
    for line in &listing.lines {
        labels.extend(referenced.get(&line.number));
        for part in line.parts() {
            if let [Token::Word("DATA"), Token::Verbatim(items)] = &part[0].0[..]
                && moves_data
            {
                data.extend(data_items(items).into_iter().map(<[u8]>::to_vec));
                continue;
            }
            let labels = std::mem::take(&mut labels);
            let ends_line = listing.language.behaviour.data_ends_line
                && part.iter().any(|each| each.word() == "DATA");
            let joint = if ends_line { Joint::None } else { joint(part, allows_else) };
            units.push(Unit { statements: part.to_vec(), labels, joint });
        }
    }
    if !labels.is_empty() || units.is_empty() {
        units.push(Unit { statements: Vec::new(), labels, joint: Joint::Colon });
    }
    (units, data)
}

pub(super) fn joint(part: &[Statement], allows_else: bool) -> Joint {
    let mut words = part.iter().flat_map(|each| &each.0).map(Token::word);
    match part {
        [.., last] if last.swallows_line() => Joint::None,
        [only] if !only.governs_line() => Joint::Colon,
        [first, .., last]
            if allows_else
                && first.opens_branch()
                && last.leaves()
                && words.next() == Some("IF")
                && !words.any(|word| matches!(word, "IF" | "ELSE")) =>
        {
            Joint::Else
        }
        _ => Joint::None,
    }
}

impl Packer {
    fn lines(&self, units: &[Unit], mut data: VecDeque<Vec<u8>>) -> Vec<Packed> {
        let mut lines: Vec<Packed> = Vec::new();
        let mut joint = Joint::None;
        for unit in units {
            let mut added = unit.statements.clone();
            if joint == Joint::Else {
                if added.first().is_some_and(Statement::needs_colon_after_branch) {
                    added.insert(0, Statement::default());
                }
                added.insert(0, Statement(vec![Token::Word("ELSE")]));
            }
            if joint == Joint::None || !unit.labels.is_empty() || !self.add(&mut lines, added) {
                self.fill(&mut lines, &mut data);
                lines.push(Packed {
                    statements: unit.statements.clone(),
                    labels: unit.labels.clone(),
                });
            }
            joint = unit.joint;
        }
        self.fill(&mut lines, &mut data);
        while !data.is_empty() {
            lines.push(Packed { statements: Vec::new(), labels: Vec::new() });
            self.fill(&mut lines, &mut data);
        }
        lines
    }

    /// Adds statements to the last line, if they fit.
    fn add(&self, lines: &mut [Packed], added: Vec<Statement>) -> bool {
        let number = lines.len().saturating_sub(1) as u16;
        let Some(line) = lines.last_mut() else { return false };
        let mut trial = [&line.statements[..], &added].concat();
        trial.iter_mut().for_each(|each| each.retarget(|label| self.numbers[&label]));
        let tokens = crunched(self.tokeniser, &trial);
        let fits = tokens.len() <= LONGEST_STORED
            && typed_length(self.tokeniser, number, &tokens) <= self.limit;
        if fits {
            line.statements.extend(added);
        }
        fits
    }

    /// Ends the last line with as many items as fit. An empty line takes one however long it is.
    fn fill(&self, lines: &mut [Packed], data: &mut VecDeque<Vec<u8>>) {
        let Some(last) = lines.last().filter(|_| !data.is_empty()) else { return };
        let (length, is_empty) = (last.statements.len(), last.statements.is_empty());
        let colon = last.statements.last().is_some_and(Statement::opens_branch);
        let statements = |items: &[Vec<u8>]| {
            let data = Statement(vec![Token::Word("DATA"), Token::Verbatim(items.join(&b','))]);
            colon.then(Statement::default).into_iter().chain([data]).collect::<Vec<_>>()
        };
        let items = data.make_contiguous();
        let mut count = usize::from(is_empty);
        // A line's trailing blanks do not survive as text, so no run ends in one if it can help it.
        for tried in 1..=items.len() {
            if !self.add(lines, statements(&items[..tried])) {
                break;
            }
            lines[lines.len() - 1].statements.truncate(length);
            if !items[tried - 1].ends_with(b" ") || tried == items.len() {
                count = tried;
            }
        }
        if count > 0 {
            lines[lines.len() - 1].statements.extend(statements(&items[..count]));
            data.drain(..count);
        }
    }
}
