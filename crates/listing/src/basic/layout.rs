//! What is true of all the rows of a listing: how it was cut, spaced and numbered.

use typein_language::Verdict;

use super::block::split_number;
use super::row_kind::Role;
use crate::page::Row;

/// The widths of the screens and the magazine columns at which lines are cut.
pub(super) const WIDTHS: [usize; 4] = [32, 40, 64, 80];

/// Rows that may hold blocks, and what is true of them all.
pub(super) struct Layout<'a> {
    pub rows: &'a [Row<'a>],
    pub roles: &'a [Role],
    pub lengths: Vec<usize>,
    /// The width at which lines were cut without regard to spaces.
    pub width: Option<usize>,
    /// For each row, the number of the next line, and whether a blank row comes first.
    pub next_lines: Vec<Option<(u32, bool)>>,
    /// Whether most lines have a space after their number.
    pub is_spaced: bool,
}

impl<'a> Layout<'a> {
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
        Layout { rows, roles, width: fixed_width(&lengths, roles), lengths, next_lines, is_spaced }
    }

    /// Whether a row before a block's first statement is a line with a mistake, and not a title.
    pub fn leads_in(&self, at: usize) -> bool {
        let Role::Numbered(number, verdict) = self.roles[at] else { return false };
        let (text, below) = (&self.rows[at].text, &self.rows[at + 1].text);
        let is_like_below = number.is_multiple_of(10)
            && !(text.contains(char::is_uppercase) || below.contains(char::is_uppercase));
        let [next, third] = [1, 2].map(|ahead| self.roles.get(at + ahead)?.number());
        let Some(step) = next.filter(|&next| next > number).map(|next| next - number) else {
            return false;
        };
        let is_in_step =
            step > 1 && third.map(u64::from) == Some(u64::from(number) + 2 * u64::from(step));
        verdict == Verdict::Odd || !text.contains(char::is_lowercase) || is_like_below || is_in_step
    }

    /// How many spaces went when a line was wrapped after the row `at`. A row that was cut at a
    /// fixed width is short only if its last spaces were trimmed.
    pub fn lost_spaces(&self, at: usize) -> usize {
        self.width.map_or(1, |width| width.saturating_sub(self.lengths[at]).max(1))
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

/// Whether a row has a space after its number.
pub(super) fn has_space(row: &Row<'_>) -> bool {
    split_number(&row.text).is_some_and(|(_, body)| body.starts_with(' '))
}
