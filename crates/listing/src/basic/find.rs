//! Finds BASIC listings among prose: runs of numbered lines, their wrapped rows and blank rows.

use std::borrow::Cow;
use std::ops::Range;

use super::Block;
use super::line::{SourceLine, split_number};
use super::wrap::{Role, Verdict, fixed_width, is_unfinished, judge, tail};
use super::zones::{Zone, zone_at_end};
use crate::page::Row;
use crate::report::{Mend, excerpt};
use crate::search::{Body, Listing};
use crate::{LoadError, MAX_TEXT_BYTES, typography};

/// The whole text as a listing, with nothing mended or left out.
pub(crate) fn as_it_stands(rows: &[Row<'_>]) -> Result<Listing<'static>, LoadError> {
    let line = |row: &Row<'_>| {
        source_line(row).ok_or_else(|| {
            LoadError::new(format!(
                "line {} of the file has no line number ({}). Remove it, or leave out --no-repair",
                row.source,
                excerpt(&row.text)
            ))
        })
    };
    let lines = rows.iter().filter(|row| !row.is_blank()).map(line).collect::<Result<_, _>>()?;
    let block = Block { lines, dropped: Vec::new() };
    Ok(Listing { weight: block.size(), body: Body::Basic(block), span: 1..=rows.len() as u32 })
}

fn source_line(row: &Row<'_>) -> Option<SourceLine> {
    let (number, body) = split_number(&row.text)?;
    Some(SourceLine {
        number,
        body: body.trim_start_matches([' ', '\t']).to_owned(),
        source: row.source,
        mends: row.mends,
    })
}

/// The listings in one section of a page. With `is_asked_for`, numbered rows need not make sense.
pub(crate) fn find(
    section: &[Row<'_>],
    is_asked_for: bool,
) -> Result<Vec<Listing<'static>>, LoadError> {
    if numbered_bytes(section) > MAX_TEXT_BYTES {
        return Err(LoadError::too_much_text());
    }
    if !section.iter().any(|row| split_number(&row.text).is_some()) {
        return Ok(Vec::new());
    }
    let rows = prepared(section);
    let mut roles: Vec<Role> = rows.iter().map(|row| Role::of(&row.text)).collect();
    let is_all_numbered = !roles.contains(&Role::Other);
    if is_all_numbered && !roles.iter().any(|role| matches!(role, Role::Line(_))) {
        // A program with a mistake in every line is still one, if anything says so.
        for role in &mut roles {
            if let Role::Numbered(number, verdict) = *role
                && (is_asked_for || verdict == Verdict::Odd)
            {
                *role = Role::Line(number);
            }
        }
    }
    let lengths: Vec<usize> = rows.iter().map(|row| row.text.chars().count()).collect();
    let mut listings = Vec::new();
    for group in groups(&roles) {
        let width = fixed_width(&lengths[group.clone()], &roles[group.clone()]);
        let mut finder =
            Finder::new(&rows[group.clone()], &roles[group.clone()], &lengths[group], width);
        while let Some(found) = finder.next_block() {
            if found.is_program(is_all_numbered, is_asked_for) {
                let Found { block, first, last, .. } = found;
                listings.push(Listing {
                    weight: block.size(),
                    body: Body::Basic(block),
                    span: first..=last,
                });
            }
        }
    }
    Ok(listings)
}

/// The most text in numbered rows that follow one another.
fn numbered_bytes(rows: &[Row<'_>]) -> usize {
    let runs = rows.split(|row| !row.is_blank() && split_number(&row.text).is_none());
    runs.map(|run| run.iter().map(|row| row.text.trim().len() + 1).sum::<usize>().saturating_sub(1))
        .max()
        .unwrap_or(0)
}

/// The rows with their punctuation mended. If every other row is blank, the blanks mean nothing.
fn prepared<'r>(section: &'r [Row<'_>]) -> Vec<Row<'r>> {
    let is_double_spaced = section.windows(2).all(|pair| pair[0].is_blank() || pair[1].is_blank())
        && section.iter().filter(|row| !row.is_blank()).all(|row| row.text.chars().count() <= 80);
    let mut rows: Vec<Row<'r>> = Vec::with_capacity(section.len());
    for row in section {
        let mut mends = row.mends;
        let text = typography::mend_punctuation(Cow::from(&*row.text), &mut mends);
        let follows_full_row =
            rows.last().is_some_and(|last| [32, 40, 64, 80].contains(&last.text.chars().count()));
        if !(is_double_spaced && row.text.is_empty() && follows_full_row) {
            rows.push(Row {
                text,
                mends,
                source: row.source,
                is_paragraph_gap: row.is_paragraph_gap,
            });
        }
    }
    rows
}

/// The stretches of rows between paragraphs that start with no number.
fn groups(roles: &[Role]) -> Vec<Range<usize>> {
    let starts = (0..roles.len())
        .filter(|&at| at == 0 || roles[at] == Role::Other && roles[at - 1] == Role::Blank);
    let starts: Vec<usize> = starts.chain([roles.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A block as it grows.
#[derive(Default)]
struct Found {
    block: Block,
    /// Its first and last lines in the file.
    first: u32,
    last: u32,
    /// How many of its lines start with a statement.
    statements: usize,
    has_wraps: bool,
}

impl Found {
    fn is_program(&self, is_all_numbered: bool, is_asked_for: bool) -> bool {
        // "2 remarks" and "5 data points" are sound BASIC.
        let is_solid = |line: &SourceLine| {
            let is_words = line.body.chars().all(|c| c.is_alphabetic() || " .,!'-:".contains(c));
            !is_words || !line.body.contains(char::is_lowercase)
        };
        let lines = &self.block.lines;
        let filled = lines.iter().filter(|line| !line.body.is_empty()).count();
        let has_code =
            lines.iter().any(|line| is_solid(line) && judge(&line.body) < Verdict::Words);
        match is_all_numbered {
            true => {
                is_asked_for
                    || 2 * self.statements >= filled
                    || has_code && 4 * self.statements >= filled
            }
            false => {
                2 * self.statements >= filled
                    && (has_code || self.statements > 2 && self.statements == filled)
            }
        }
    }
}

/// What to do with a row that comes after the start of a block.
enum Step {
    Skip,
    Start,
    /// Add it to the line above, after this.
    Join(&'static str),
    Drop,
    Stop,
}

struct Finder<'f, 'r> {
    rows: &'f [Row<'r>],
    roles: &'f [Role],
    lengths: &'f [usize],
    width: Option<usize>,
    /// For each row, the next that is a line, and whether a blank row comes first.
    next_lines: Vec<Option<(u32, bool)>>,
    /// Whether most lines have a space after their number.
    is_spaced: bool,
    at: usize,
}

impl<'f, 'r> Finder<'f, 'r> {
    fn new(
        rows: &'f [Row<'r>],
        roles: &'f [Role],
        lengths: &'f [usize],
        width: Option<usize>,
    ) -> Self {
        let mut next_lines = vec![None; rows.len()];
        for at in (1..rows.len()).rev() {
            next_lines[at - 1] = match roles[at] {
                Role::Line(number) => Some((number, false)),
                Role::Blank => next_lines[at].map(|(number, _)| (number, true)),
                _ => next_lines[at],
            };
        }
        let lines = || rows.iter().zip(roles).filter(|(_, role)| matches!(role, Role::Line(_)));
        let is_spaced = 3 * lines().filter(|(row, _)| has_space(row)).count() > 2 * lines().count();
        Finder { rows, roles, lengths, width, next_lines, is_spaced, at: 0 }
    }

    fn next_block(&mut self) -> Option<Found> {
        let floor = self.at;
        self.at += self.roles[floor..].iter().position(|role| matches!(role, Role::Line(_)))?;
        let mut start = self.at;
        while start > floor && self.leads_in(start) {
            start -= 1;
        }
        let mut found = Found { first: self.rows[start].source, ..Found::default() };
        let first_line = self.at;
        for at in start..self.rows.len() {
            let row = &self.rows[at];
            self.at = at;
            match (
                if at <= first_line { Step::Start } else { self.step(&found) },
                found.block.lines.last_mut(),
            ) {
                (Step::Skip, _) => continue,
                (Step::Stop, _) => return Some(found),
                (Step::Drop, _) => found.block.dropped.push((row.source, row.text.to_string())),
                (Step::Join(between), Some(line)) => {
                    line.body.extend([
                        between,
                        if between.is_empty() { &row.text } else { row.text.trim_start() },
                    ]);
                    line.mends.add_all(row.mends);
                    line.mends.add(Mend::Joined);
                    found.has_wraps = true;
                }
                _ => {
                    found.block.lines.extend(source_line(row));
                    found.statements += usize::from(matches!(self.roles[at], Role::Line(_)));
                }
            }
            found.last = row.source;
        }
        self.at = self.rows.len();
        Some(found)
    }

    /// Whether the row before `at` is a line with a mistake in it, rather than a numbered title.
    fn leads_in(&self, at: usize) -> bool {
        let Role::Numbered(number, verdict) = self.roles[at - 1] else { return false };
        let has_small = |row: &Row<'_>| row.text.contains(char::is_lowercase);
        let is_like_the_rest = number % 10 == 0
            && !self.rows[at - 1].text.contains(char::is_uppercase)
            && !self.rows[at].text.contains(char::is_uppercase);
        Some(number) < self.roles[at].number()
            && (verdict == Verdict::Odd || !has_small(&self.rows[at - 1]) || is_like_the_rest)
    }

    fn step(&self, found: &Found) -> Step {
        let (at, Some(above)) = (self.at, found.block.lines.last()) else { return Step::Start };
        let (row, role) = (&self.rows[at], self.roles[at]);
        let next = self.next_lines[at];
        let is_in_order = |number: u32| {
            number > above.number
                && next.is_none_or(|(next, _)| number < next || next <= above.number)
        };
        let touches = self.roles[at - 1] != Role::Blank;
        if self.width == Some(self.lengths[at - 1])
            && !row.text.is_empty()
            && self.roles[at - 1] != Role::Aside
        {
            let is_new = match role {
                Role::Line(number) if has_space(row) => {
                    number > above.number
                        || zone_at_end(tail(&above.body)) == Zone::Code
                            && judge(tail(&above.body)) == Verdict::Sound
                }
                Role::Line(number) => !self.is_spaced && is_in_order(number),
                Role::Numbered(number, Verdict::Odd) => {
                    has_space(row)
                        && is_in_order(number)
                        && next.is_some()
                        && judge(&[tail(&above.body), &row.text].concat()) != Verdict::Sound
                }
                _ => {
                    (next.is_none() || role == Role::Aside)
                        && !self.completes(above, "")
                        && judge(tail(&above.body)) == Verdict::Sound
                }
            };
            if !is_new {
                return Step::Join("");
            }
        }
        let is_between =
            touches && next.is_some_and(|(next, after_blank)| !after_blank && next > above.number);
        match role {
            Role::Blank
                if row.is_paragraph_gap && next.is_some_and(|(next, _)| next <= above.number) =>
            {
                Step::Stop
            }
            Role::Blank => Step::Skip,
            // `GOSUB` and then `100 :PRINT` is one line.
            Role::Line(number)
                if touches
                    && !is_in_order(number)
                    && is_unfinished(&above.body)
                    && self.completes(above, " ") =>
            {
                Step::Join(" ")
            }
            Role::Line(_) => Step::Start,
            Role::Aside if touches && is_unfinished(&above.body) && !row.text.starts_with("!-") => {
                Step::Join(" ")
            }
            Role::Aside if next.is_some() => Step::Drop,
            Role::Aside => Step::Stop,
            Role::Bare(_) if touches && is_unfinished(&above.body) => Step::Join(" "),
            Role::Bare(number)
                if touches
                    && found.has_wraps
                    && !is_in_order(number)
                    && !found.has(number)
                    && self.completes(above, " ") =>
            {
                Step::Join(" ")
            }
            Role::Bare(number) if next.is_some() || found.has(number) => Step::Start,
            Role::Bare(_) => Step::Stop,
            Role::Numbered(number, verdict) => {
                let wraps = touches
                    && self.completes(above, " ")
                    && (!is_in_order(number) || is_unfinished(&above.body));
                let is_code = verdict == Verdict::Odd || !row.text.contains(char::is_lowercase);
                // "312 views" is the page's, and `90 pritn` is a mistake.
                let is_like_the_rest = row.text.contains(':')
                    && !row.text.contains(": ")
                    && !row.text.contains(" PM")
                    && !row.text.contains(" AM")
                    || number % 10 == 0 && !row.text.contains(char::is_uppercase)
                    || number == above.number + 1;
                let is_hemmed_in = touches && next.is_some_and(|(_, after_blank)| !after_blank);
                if wraps && (is_between || is_unfinished(&above.body) || found.has_wraps) {
                    Step::Join(" ")
                } else if is_hemmed_in
                    || is_in_order(number) && (is_code || touches && is_like_the_rest)
                {
                    Step::Start
                } else {
                    Step::Stop
                }
            }
            Role::Other => self.unnumbered(found, above, touches, is_between),
        }
    }

    fn unnumbered(
        &self,
        found: &Found,
        above: &SourceLine,
        touches: bool,
        is_between: bool,
    ) -> Step {
        let text = self.rows[self.at].text.trim();
        let zone = zone_at_end(tail(&above.body));
        let is_comment = text.starts_with(['#', ';', '\'']) || text.starts_with("//");
        if touches
            && self.completes(above, " ")
            && !(is_comment
                && zone != Zone::Quoted
                && !is_unfinished(&above.body)
                && text.contains(' '))
        {
            let closes_string = zone == Zone::Quoted && text.contains('"');
            let mends_line = zone == Zone::Code
                && (is_unfinished(&above.body) || judge(tail(&above.body)) != Verdict::Sound);
            let is_code = zone == Zone::Code
                && (found.has_wraps || text.starts_with(':'))
                && text.contains(|c: char| !c.is_alphabetic() && c != ' ');
            if is_between || closes_string || mends_line || is_code {
                return Step::Join(" ");
            }
        }
        if touches
            && [32, 40, 64, 80].contains(&self.lengths[self.at - 1])
            && zone == Zone::Code
            && self.completes(above, "")
        {
            return Step::Join("");
        }
        let is_words = judge(&format!("{} {text}", tail(&above.body))) == Verdict::Words
            || judge(text) == Verdict::Words && text.contains(' ');
        match self.next_lines[self.at] {
            Some(_) if is_comment || !text.contains(char::is_alphanumeric) => Step::Drop,
            Some(_) if is_between && !(is_words && text.contains(char::is_lowercase)) => {
                Step::Join(" ")
            }
            _ => Step::Stop,
        }
    }

    /// Whether the line above reads as BASIC with this row joined to it, so far as it goes.
    fn completes(&self, above: &SourceLine, between: &str) -> bool {
        let joined = [tail(&above.body), between, &self.rows[self.at].text].concat();
        let goes_on = matches!(
            self.roles.get(self.at + 1),
            Some(Role::Other | Role::Bare(_) | Role::Numbered(..))
        );
        match judge(&joined) {
            Verdict::Sound => true,
            Verdict::Flawed => {
                goes_on && judge(tail(&above.body)) != Verdict::Sound
                    || is_unfinished(&joined) && goes_on
            }
            _ => false,
        }
    }
}

impl Found {
    fn has(&self, number: u32) -> bool {
        self.block.lines.iter().rev().take(2000).any(|line| line.number == number)
    }
}

fn has_space(row: &Row<'_>) -> bool {
    split_number(&row.text).is_some_and(|(_, body)| body.starts_with(' '))
}
