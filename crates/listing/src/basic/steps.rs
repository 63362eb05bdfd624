//! Decides, row by row, whether a row starts a line, goes on from the line above, or ends the block.

use super::Block;
use super::judge::{Role, Verdict, is_unfinished, judge, tail};
use super::line::split_number;
use super::zones::{Zone, zone_at_end};
use crate::page::Row;
use crate::report::Mend;

/// The widths of the screens and the magazine columns at which lines are cut.
pub(super) const WIDTHS: [usize; 4] = [32, 40, 64, 80];
/// How many lines are looked back over for one row, which keeps the time linear.
const LOOK_BACK: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Skip,
    Start,
    /// Add the row to the line above, with this between.
    Join(&'static str),
    Drop,
    Stop,
}

/// Rows that may hold blocks, and what is true of them all.
pub(super) struct Group<'a> {
    pub rows: &'a [Row<'a>],
    pub roles: &'a [Role],
    lengths: Vec<usize>,
    /// The width at which lines were cut without regard to spaces.
    width: Option<usize>,
    /// For each row, the number of the next line, and whether a blank row comes first.
    next_lines: Vec<Option<(u32, bool)>>,
    /// Whether most lines have a space after their number.
    is_spaced: bool,
}

impl<'a> Group<'a> {
    pub fn new(rows: &'a [Row<'a>], roles: &'a [Role]) -> Self {
        let mut next_lines = vec![None; rows.len()];
        for at in (1..rows.len()).rev() {
            next_lines[at - 1] = match roles[at] {
                Role::Line(number) => Some((number, false)),
                Role::Blank => next_lines[at].map(|(number, _)| (number, true)),
                _ => next_lines[at],
            };
        }
        let lines = || rows.iter().zip(roles).filter(|(_, role)| role.is_line());
        let is_spaced = 3 * lines().filter(|(row, _)| has_space(row)).count() > 2 * lines().count();
        let lengths: Vec<usize> = rows.iter().map(|row| row.text.chars().count()).collect();
        Group { rows, roles, width: fixed_width(&lengths, roles), lengths, next_lines, is_spaced }
    }

    /// Whether a row before a block's first statement is a line with a mistake, and not a title.
    pub fn leads_in(&self, at: usize) -> bool {
        let Role::Numbered(number, verdict) = self.roles[at] else { return false };
        let (text, below) = (&self.rows[at].text, &self.rows[at + 1].text);
        let is_like_below = number.is_multiple_of(10)
            && !(text.contains(char::is_uppercase) || below.contains(char::is_uppercase));
        Some(number) < self.roles[at + 1].number()
            && (verdict == Verdict::Odd || !text.contains(char::is_lowercase) || is_like_below)
    }

    /// How many spaces went when a line was wrapped after the row `at`. A row that was cut at a
    /// fixed width is short only if its last spaces were trimmed.
    pub fn lost_spaces(&self, at: usize) -> usize {
        self.width.map_or(1, |width| width.saturating_sub(self.lengths[at]).max(1))
    }

    /// What to do with the row `at`, which comes after the start of `block`.
    pub fn step(&self, at: usize, block: &Block) -> Step {
        let Some(above) = block.lines.last() else { return Step::Start };
        let place = Place {
            group: self,
            at,
            block,
            row: &self.rows[at],
            above: tail(&above.body),
            above_number: above.number,
            next: self.next_lines[at].map(|(number, _)| number),
            touches: self.roles[at - 1] != Role::Blank,
        };
        place.step()
    }
}

/// The width at which rows were cut without regard to spaces, if they were.
fn fixed_width(lengths: &[usize], roles: &[Role]) -> Option<usize> {
    let (first, last) =
        (roles.iter().position(Role::is_line)?, roles.iter().rposition(Role::is_line)?);
    let rows = || (first..=last).filter(|&at| roles[at] != Role::Aside);
    let width = rows().map(|at| lengths[at]).max().filter(|width| WIDTHS.contains(width))?;
    let full = lengths[first..].iter().filter(|&&length| length == width).count();
    // A ten-liner fills its lines to the limit, and none of them goes on.
    let goes_on = |at: &usize| {
        !matches!(roles.get(at + 1), None | Some(Role::Line(_) | Role::Blank | Role::Aside))
    };
    let cut_when_full = rows().filter(|&at| lengths[at] == width).filter(goes_on).count();
    // An editor may have trimmed a space from a full row. Rows wrapped at spaces are mostly shorter.
    let is_short = |&at: &usize| (1..width - 1).contains(&lengths[at]);
    let cut_when_short =
        rows().filter(is_short).filter(|&at| at < last && roles[at + 1] == Role::Other).count();
    (full >= 2 && cut_when_full > 2 * cut_when_short).then_some(width)
}

fn has_space(row: &Row<'_>) -> bool {
    split_number(&row.text).is_some_and(|(_, body)| body.starts_with(' '))
}

/// One row, with its surroundings.
struct Place<'a> {
    group: &'a Group<'a>,
    at: usize,
    block: &'a Block,
    row: &'a Row<'a>,
    /// The end of the line above.
    above: &'a str,
    above_number: u32,
    /// The number of the next line.
    next: Option<u32>,
    /// Whether no blank row parts it from the line above.
    touches: bool,
}

impl Place<'_> {
    fn step(&self) -> Step {
        if self.follows_a_full_row() && !self.starts_after_a_full_row() {
            return Step::Join("");
        }
        let is_awaited = || self.touches && is_unfinished(self.above);
        match self.role() {
            Role::Blank if self.row.is_paragraph_gap && self.next.is_some() && !self.ascends() => {
                Step::Stop
            }
            Role::Blank => Step::Skip,
            // `GOSUB` and then `100 :PRINT` is one line.
            Role::Line(number)
                if !self.is_in_order(number) && is_awaited() && self.completes(" ") =>
            {
                Step::Join(" ")
            }
            Role::Line(_) => Step::Start,
            Role::Aside if is_awaited() && !self.row.text.starts_with("!-") => Step::Join(" "),
            Role::Aside if self.next.is_some() || self.deletes_later() => Step::Drop,
            Role::Aside => Step::Stop,
            Role::Bare(_) if is_awaited() => Step::Join(" "),
            Role::Bare(number) => self.bare(number),
            Role::Numbered(number, verdict) => self.numbered(number, verdict),
            Role::Other => self.unnumbered(),
        }
    }

    fn follows_a_full_row(&self) -> bool {
        let before = self.at - 1;
        self.group.width == Some(self.group.lengths[before])
            && self.group.roles[before] != Role::Aside
            && !self.row.text.is_empty()
    }

    /// Whether the line above only happened to fill its row.
    fn starts_after_a_full_row(&self) -> bool {
        let spoils_above = || self.is_above_sound() && !self.completes("");
        match self.role() {
            Role::Line(number) if has_space(self.row) => {
                number > self.above_number || self.zone() == Zone::Code && self.is_above_sound()
            }
            Role::Line(number) => !self.group.is_spaced && self.is_in_order(number),
            Role::Numbered(number, Verdict::Odd) if self.next.is_some() => {
                has_space(self.row) && self.is_in_order(number) && spoils_above()
            }
            Role::Bare(number) if self.has_line(number) && !self.has_wraps() => {
                self.is_above_sound() && !is_unfinished(self.above)
            }
            Role::Aside => spoils_above(),
            _ => self.next.is_none() && spoils_above(),
        }
    }

    /// A number alone deletes a line, unless it is the last word of the one above.
    fn bare(&self, number: u32) -> Step {
        let is_idle = !self.has_line(number) && !self.is_in_order(number);
        if self.touches
            && self.completes(" ")
            && (!self.is_above_sound() || is_idle && self.has_wraps())
        {
            Step::Join(" ")
        } else if self.next.is_some() || self.has_line(number) {
            Step::Start
        } else {
            Step::Stop
        }
    }

    /// A number and no statement: a line with a mistake, a wrapped row, or prose.
    fn numbered(&self, number: u32, verdict: Verdict) -> Step {
        let (text, is_in_order) = (&self.row.text, self.is_in_order(number));
        if self.touches {
            let is_needed = is_unfinished(self.above) || !self.is_above_sound();
            let is_no_line = !is_in_order && (self.is_between() || self.has_wraps());
            // Where lines have a space after their numbers, `0,2` is the end of one.
            let is_unspaced = self.group.is_spaced && !has_space(self.row) && self.is_between();
            if is_no_line && is_unspaced || (is_needed || is_no_line) && self.completes(" ") {
                return Step::Join(" ");
            }
        }
        let is_code = verdict == Verdict::Odd || !text.contains(char::is_lowercase);
        // "312 views" is the page's, and `90 pritn` or `91 eN:fO` is the program's.
        let has_statements = text.contains(':') && !text.contains(": ") && !text.contains(", ");
        let is_next_number = number == self.above_number + 1
            || number.is_multiple_of(10) && !text.contains(char::is_uppercase);
        let belongs =
            is_in_order && (is_code || self.touches && (has_statements || is_next_number));
        if belongs || self.is_hemmed_in() { Step::Start } else { Step::Stop }
    }

    /// No number: a wrapped row, a tool's comment, or prose.
    fn unnumbered(&self) -> Step {
        let (text, zone) = (self.row.text.trim(), self.zone());
        let is_comment = (text.starts_with(['#', ';', '\'']) || text.starts_with("//"))
            && (!self.touches
                || zone != Zone::Quoted && !is_unfinished(self.above) && text.contains(' '));
        if self.touches && !is_comment && self.completes(" ") {
            // After the last line, only a row that the line needs, or that is surely code, is joined.
            let is_code = (self.has_wraps() || text.starts_with(':'))
                && text.contains(|c: char| !c.is_alphabetic() && c != ' ');
            let goes_on = match zone {
                Zone::Code => is_code || is_unfinished(self.above) || !self.is_above_sound(),
                Zone::Quoted => text.contains('"'),
                Zone::Data => is_unfinished(self.above),
                Zone::Remark => false,
            };
            if goes_on || self.is_between() {
                return Step::Join(" ");
            }
        }
        // One line alone was cut, inside a keyword.
        if self.touches
            && zone == Zone::Code
            && WIDTHS.contains(&self.group.lengths[self.at - 1])
            && self.completes("")
        {
            return Step::Join("");
        }
        let is_words = || {
            self.verdict_with(" ") == Verdict::Words
                || judge(text) == Verdict::Words && text.contains(' ')
        };
        if self.next.is_some() && (is_comment || !text.contains(char::is_alphanumeric)) {
            Step::Drop
        } else if self.is_between() && !(text.contains(char::is_lowercase) && is_words()) {
            Step::Join(" ")
        } else {
            Step::Stop
        }
    }

    fn role(&self) -> Role {
        self.group.roles[self.at]
    }

    fn zone(&self) -> Zone {
        zone_at_end(self.above)
    }

    fn ascends(&self) -> bool {
        self.next > Some(self.above_number)
    }

    fn is_in_order(&self, number: u32) -> bool {
        number > self.above_number && (!self.ascends() || Some(number) < self.next)
    }

    /// Whether it has a line before it and a line after it, with no blank row between.
    fn is_hemmed_in(&self) -> bool {
        self.touches && self.group.next_lines[self.at].is_some_and(|(_, after_blank)| !after_blank)
    }

    fn is_between(&self) -> bool {
        self.is_hemmed_in() && self.ascends()
    }

    fn has_line(&self, number: u32) -> bool {
        self.block.lines.iter().rev().take(LOOK_BACK).any(|line| line.number == number)
    }

    /// Whether the next row deletes a line, as at the end of a transcript.
    fn deletes_later(&self) -> bool {
        matches!(self.group.roles.get(self.at + 1), Some(&Role::Bare(number)) if self.has_line(number))
    }

    fn has_wraps(&self) -> bool {
        self.block.lines.iter().rev().take(LOOK_BACK).any(|line| line.mends.has(Mend::Joined))
    }

    fn is_above_sound(&self) -> bool {
        judge(self.above) == Verdict::Sound
    }

    fn verdict_with(&self, joint: &str) -> Verdict {
        judge(&[self.above, joint, &self.row.text].concat())
    }

    /// Whether the line above reads as BASIC with this row joined to it, so far as it then goes.
    fn completes(&self, joint: &str) -> bool {
        let has_more = matches!(
            self.group.roles.get(self.at + 1),
            Some(Role::Other | Role::Bare(_) | Role::Numbered(..))
        );
        match self.verdict_with(joint) {
            Verdict::Sound => true,
            Verdict::Flawed => {
                has_more
                    && (self.zone() == Zone::Quoted
                        || !self.is_above_sound()
                        || is_unfinished(&self.row.text))
            }
            _ => false,
        }
    }
}
