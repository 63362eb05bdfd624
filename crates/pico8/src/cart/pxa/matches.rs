//! Finds what can be copied at each position of the code.

use std::collections::HashMap;

use super::{MIN_COPY, OFFSET_WIDTHS};

/// How many earlier places are tried for one position. It bounds the time on repetitive code.
const MAX_TRIES: usize = 512;

/// Earlier bytes that equal those at a position. A length of 0 is no match.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    pub offset: u16,
    pub length: u16,
}

/// For each position, the longest match that each width of offset reaches.
pub(super) fn longest_matches(code: &[u8]) -> Vec<[Match; 3]> {
    let mut latest = HashMap::new();
    let earlier: Vec<Option<usize>> =
        code.windows(MIN_COPY).enumerate().map(|(at, start)| latest.insert(start, at)).collect();
    let mut found = vec![[Match::default(); 3]; code.len()];
    for at in 0..earlier.len() {
        let mut sources = std::iter::successors(earlier[at], |&source| earlier[source])
            .take(MAX_TRIES)
            .peekable();
        let mut best = Match::default();
        for (class, (width, ..)) in OFFSET_WIDTHS.into_iter().enumerate() {
            // The match of the position before goes on here, so long runs are not compared again.
            let before = at.checked_sub(1).map_or(Match::default(), |at| found[at][class]);
            if before.length.saturating_sub(1) > best.length.max(MIN_COPY as u16 - 1) {
                best = Match { length: before.length - 1, ..before };
            }
            while let Some(source) = sources.next_if(|source| at - source <= 1 << width) {
                let known = usize::from(best.length);
                if code.get(at + known) == code.get(source + known) {
                    let same = code[at..].iter().zip(&code[source..]).take_while(|(a, b)| a == b);
                    let length = same.count();
                    if length > known {
                        best = Match { offset: (at - source) as u16, length: length as u16 };
                    }
                }
            }
            found[at][class] = best;
        }
    }
    found
}
