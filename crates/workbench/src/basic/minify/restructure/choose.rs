//! Chooses the way to write each `IF` that gives the fewest lines, and then the fewest characters.

use std::collections::{BTreeMap, BTreeSet};

use typein_language::{Name, Shape, Statement, Token};

use super::conditions::{flattened, opened};
use super::values::Values;
use super::{Part, Parts};
use crate::basic::minify::names::fixed_letters;
use crate::basic::minify::pack::{Joint, joint};
use crate::basic::size::typed_length;
use crate::basic::write::crunched;
use crate::sorting::gather;

/// What a line that is too long counts for, in lines.
const TOO_LONG: usize = 100;

/// One way to write a part.
struct Way {
    /// Each can start a line.
    parts: Vec<Vec<Statement>>,
    /// Whether it jumps to the next part, which must then start a line.
    ends_line: bool,
    steps: Vec<&'static str>,
}

/// How the last line so far ends: its length, and how it may go on.
type Ending = (usize, Joint);

/// The best choices so far that lead to one [`Ending`].
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Plan {
    lines: usize,
    characters: usize,
    choices: Vec<usize>,
}

pub(super) fn choose(parts: &mut Parts) {
    let (values, flag, referenced) = (Values::of(parts), spare_name(parts), parts.references());
    let mut ways: Vec<Vec<Way>> =
        (0..parts.all.len()).map(|at| ways(parts, at, &values, flag.as_ref())).collect();
    let mut plans: BTreeMap<Ending, Plan> = gather([((0, Joint::None), Plan::default())]);
    for (at, (part, ways)) in parts.all.iter().zip(&ways).enumerate() {
        let starts_line = referenced.contains_key(&part.label);
        // The last END will be dropped.
        let is_free = at + 1 == parts.all.len() && part.is("END") && !starts_line;
        let mut next: BTreeMap<Ending, Plan> = BTreeMap::new();
        for (choice, way) in ways.iter().enumerate() {
            let measure = |it: &Vec<Statement>| (parts.length(it), joint(it, parts.has_else()));
            let pieces: Vec<Ending> = way.parts.iter().filter(|_| !is_free).map(measure).collect();
            for (&(length, joint), plan) in &plans {
                let mut plan = plan.clone();
                let start = (length, if starts_line { Joint::None } else { joint });
                let end = pieces.iter().fold(start, |end, &piece| plan.add(end, piece, parts));
                plan.choices.push(choice);
                let end =
                    if way.ends_line || end.1 == Joint::None { (0, Joint::None) } else { end };
                if next.get(&end).is_none_or(|best| plan < *best) {
                    next.insert(end, plan);
                }
            }
        }
        plans = next;
    }
    let choices = plans.into_values().min().unwrap_or_default().choices;
    for ((old, ways), choice) in std::mem::take(&mut parts.all).iter().zip(&mut ways).zip(choices) {
        let way = ways.swap_remove(choice);
        parts.steps.extend(way.steps);
        for (index, statements) in way.parts.into_iter().enumerate() {
            let part = parts.new_part(old.origin, statements);
            parts.all.push(if index == 0 { Part { label: old.label, ..part } } else { part });
        }
    }
}

impl Plan {
    /// Puts a piece on the last line if it fits, and else on a new one.
    fn add(&mut self, (used, joint): Ending, (length, own): Ending, parts: &Parts) -> Ending {
        self.characters += length + 1;
        let gap = match joint {
            Joint::Colon => 1,
            Joint::Else => parts.else_length(),
            Joint::None => parts.limit,
        };
        if used + gap + length <= parts.limit {
            return (used + gap + length, own);
        }
        self.lines += if length < parts.limit { 1 } else { TOO_LONG };
        (1 + length, own)
    }
}

impl Parts {
    fn has_else(&self) -> bool {
        self.language.has_word("ELSE")
    }

    fn else_length(&self) -> usize {
        if self.language.rules.has_abbreviations { ":eL".len() } else { "ELSE".len() }
    }

    /// The characters that some statements take in the middle of a line.
    pub(super) fn length(&self, statements: &[Statement]) -> usize {
        let mut statements = statements.to_vec();
        statements.iter_mut().for_each(|statement| statement.retarget(|_| 1));
        // A colon keeps the last quote from being dropped. It and the number are not counted.
        statements.push(Statement::default());
        typed_length(self.tokeniser, 0, &crunched(self.tokeniser, &statements)).saturating_sub(2)
    }
}

/// The ways to write a part. The first is the part as it stands.
fn ways(parts: &Parts, at: usize, values: &Values, flag: Option<&Name>) -> Vec<Way> {
    let (language, part) = (parts.language, &parts.all[at]);
    let statements = &part.statements;
    let mut ways =
        vec![Way { parts: vec![statements.clone()], ends_line: false, steps: Vec::new() }];
    let next = parts.all.get(at + 1).filter(|_| part.is_conditional() && part.is_rewritable());
    let Some(next) = next else { return ways };
    let apart = |statements: Vec<Statement>, ends_line: bool| {
        let is_new = |statement: &&Statement| !part.statements.contains(statement);
        let step = |statement: &Statement| match statement.word() {
            "ON" => "conditions as ON",
            _ => "conditions as arithmetic",
        };
        let steps = statements.iter().filter(is_new).map(step).collect();
        Way { parts: statements.into_iter().map(|it| vec![it]).collect(), ends_line, steps }
    };
    let flat = [None, flag].map(|flag| flattened(language, values, statements, flag));
    ways.extend(flat.into_iter().flatten().map(|flat| apart(flat, false)));
    let past = opened(language, statements, next.jump().unwrap_or(next.label));
    ways.extend(past.map(|past| apart(past, next.jump().is_none())));
    if parts.has_else() && next.leaves() && !statements[statements.len() - 1].leaves() {
        let with_exit = [&statements[..], &next.statements].concat();
        if !part.uses(&["ELSE"]) && statements[1..].iter().all(|it| !it.governs_line()) {
            ways.push(Way { parts: vec![with_exit], ends_line: false, steps: vec!["added ELSE"] });
        }
    }
    ways
}

impl Part {
    /// Whether nothing in it means something else away from its `IF`.
    pub(super) fn is_rewritable(&self) -> bool {
        let is_plain = |it: &Statement| {
            !it.0.is_empty() && (it.word() == "ELSE" || !it.needs_colon_after_branch())
        };
        self.statements.iter().all(is_plain)
    }
}

/// A variable that the program does not have, even in a string.
fn spare_name(parts: &Parts) -> Option<Name> {
    let listing = parts.listing();
    let mut taken: BTreeSet<Vec<u8>> = fixed_letters(&listing);
    taken.extend(listing.tokens().filter_map(|token| match token {
        Token::Name(name) if name.suffix.is_none() => Some(name.stem().letters),
        _ => None,
    }));
    let letters = (b'A'..=b'Z').rev();
    let pairs = letters.clone().flat_map(|one| (b'0'..=b'9').map(move |two| vec![one, two]));
    let letters = letters.map(|one| vec![one]).chain(pairs).find(|it| !taken.contains(it))?;
    Some(Name { letters, suffix: None, shape: Shape::Scalar })
}
