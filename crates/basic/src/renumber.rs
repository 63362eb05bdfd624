//! Renumbering lines, and the references to them.

use std::collections::BTreeMap;

use crate::cursor::piece_length;
use crate::{Basic, Dialect, Error, Line, MAX_LINE_NUMBER, Result, split_number};

/// A reference to a line that does not exist, which renumbering left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unresolved {
    /// The missing line.
    pub target: u16,
    /// The new number of the line that refers to it.
    pub line: u16,
}

impl<D: Dialect> Basic<D> {
    /// Numbers the lines from `from` onwards as `first`, `first + step` and so on. Nothing changes
    /// if that would put them out of order or past the highest number.
    pub fn renumber(&mut self, first: u16, from: u16, step: u16) -> Result<Vec<Unresolved>> {
        let (mut lines, _) = self.program();
        let mut numbers = BTreeMap::new();
        let mut next = u32::from(first);
        for line in &mut lines {
            let old = line.number;
            if old >= from {
                if step == 0 || next > u32::from(MAX_LINE_NUMBER) {
                    return Err(Error::IllegalQuantity);
                }
                line.number = next as u16;
                next += u32::from(step);
            } else if old >= first {
                return Err(Error::IllegalQuantity);
            }
            numbers.entry(old).or_insert(line.number);
        }
        let mut unresolved = Vec::new();
        for Line { number, tokens } in &mut lines {
            *tokens = with_references::<D>(tokens, |target| {
                let found = numbers.get(&target).copied();
                unresolved.extend(found.is_none().then_some(Unresolved { target, line: *number }));
                found
            });
        }
        self.edit_program(|old| *old = lines)?;
        Ok(unresolved)
    }
}

/// A line's tokens, with each line number in them replaced if `renumbered` gives another.
fn with_references<D: Dialect>(
    tokens: &[u8],
    mut renumbered: impl FnMut(u16) -> Option<u16>,
) -> Vec<u8> {
    let mut result = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    let (mut previous, mut expects_line) = (0, false);
    while let Some(&token) = rest.first() {
        if expects_line
            && token.is_ascii_digit()
            && let Ok((Some(target), after)) = split_number(rest)
        {
            let digits = rest[..rest.len() - after.len()].trim_ascii_end();
            match renumbered(target) {
                Some(number) => result.extend(number.to_string().bytes()),
                None => result.extend(digits),
            }
            rest = &rest[digits.len()..];
            continue;
        }
        if !matches!(token, b' ' | b',') {
            expects_line = D::TOKENS.branches.contains(&token)
                || D::TOKENS.jumps.contains(&token)
                || (previous, token) == (D::TOKENS.go, D::TOKENS.to);
            previous = token;
        }
        let (piece, after) = rest.split_at(piece_length::<D>(rest));
        result.extend(piece);
        rest = after;
    }
    result
}
