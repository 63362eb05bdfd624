//! Chooses the steps that spell the code in the fewest bits.
//!
//! What a byte costs depends on the bytes before it, so there is no exact shortest path. This is
//! a beam search: each position keeps its few cheapest routes, each with its move-to-front list.

use std::rc::Rc;

use super::matches::{Match, longest_matches};
use super::{FULL_GROUP, MIN_COPY, Recent, Step, extra_bits, offset_width};

/// Routes times positions: short code gets a wider beam.
const EFFORT: usize = 100_000;
/// A longer copy is tried only at its full length.
const MAX_PARTIAL_COPY: usize = 48;
/// The mark that starts raw bytes, and the zero that ends them.
const RAW_OVERHEAD_BITS: u32 = 13 + 8;

/// One way to reach a position.
#[derive(Clone)]
struct Route {
    bits: u32,
    recent: Rc<Recent>,
    /// The last step, and the index in the trail of the one before.
    last: Option<(Step, Option<u32>)>,
}

pub(super) fn cheapest_steps(code: &[u8]) -> Vec<Step> {
    let matches = longest_matches(code);
    // Raw bytes are cheap at once but teach the list nothing, which can cost more in the end.
    let (plain, raw) = (search(code, &matches, false), search(code, &matches, true));
    if raw.0 < plain.0 { raw.1 } else { plain.1 }
}

fn search(code: &[u8], matches: &[[Match; 3]], allow_raw: bool) -> (u32, Vec<Step>) {
    let width = (EFFORT / code.len().max(1)).clamp(4, 16);
    let mut beams: Vec<Vec<Route>> = vec![Vec::new(); code.len() + 1];
    beams[0].push(Route { bits: 0, recent: Rc::new(Recent::new()), last: None });
    let mut trail: Vec<(Step, Option<u32>)> = Vec::new();
    let mut in_raw: Option<Route> = None;
    for (at, &byte) in code.iter().enumerate() {
        for Route { bits, recent, last } in std::mem::take(&mut beams[at]) {
            trail.extend(last);
            let before = last.map(|_| trail.len() as u32 - 1);
            let mut offer = |length: usize, cost: u32, recent: &Rc<Recent>, step| {
                keep(&mut beams[at + length], width, bits + cost, recent, (step, before));
            };

            let place = recent.place_of(byte);
            let mut moved = Recent::clone(&recent);
            moved.take(place);
            offer(1, 6 + 2 * extra_bits(place), &Rc::new(moved), Step::Byte);

            let mut shortest = MIN_COPY;
            for Match { offset, length } in matches[at] {
                let longest = usize::from(length);
                let whole = (longest >= shortest).then_some(longest);
                for length in (shortest..longest.min(MAX_PARTIAL_COPY)).chain(whole) {
                    let step = Step::Copy { offset, length: length as u16 };
                    offer(length, copy_bits(offset, length), &recent, step);
                }
                shortest = shortest.max(longest + 1);
            }

            let bits = bits + RAW_OVERHEAD_BITS;
            if allow_raw && in_raw.as_ref().is_none_or(|open| bits < open.bits) {
                in_raw =
                    Some(Route { bits, recent, last: Some((Step::Raw { length: 0 }, before)) });
            }
        }
        if byte == 0 {
            in_raw = None;
        }
        if let Some(Route { bits, recent, last: Some((Step::Raw { length }, before)) }) =
            &mut in_raw
        {
            (*bits, *length) = (*bits + 8, *length + 1);
            keep(
                &mut beams[at + 1],
                width,
                *bits,
                recent,
                (Step::Raw { length: *length }, *before),
            );
        }
    }
    let best = &beams[code.len()][0];
    let back = std::iter::successors(best.last, |(_, before)| before.map(|at| trail[at as usize]));
    let mut steps: Vec<Step> = back.map(|(step, _)| step).collect();
    steps.reverse();
    (best.bits, steps)
}

fn copy_bits(offset: u16, length: usize) -> u32 {
    let (width, _, choice_bits) = offset_width(usize::from(offset));
    1 + choice_bits + width + 3 * (1 + (length - MIN_COPY) / FULL_GROUP) as u32
}

/// Adds a route to a beam, which is sorted by cost and holds each list once.
fn keep(
    beam: &mut Vec<Route>,
    width: usize,
    bits: u32,
    recent: &Rc<Recent>,
    last: (Step, Option<u32>),
) {
    let rank = beam.partition_point(|route| route.bits <= bits);
    if rank >= width {
        return;
    }
    match beam.iter().position(|route| route.recent == *recent) {
        Some(twin) if twin < rank => return,
        Some(twin) => drop(beam.remove(twin)),
        None => beam.truncate(width - 1),
    }
    beam.insert(rank, Route { bits, recent: recent.clone(), last: Some(last) });
}
