//! Sparse clones of the machine, from which any recent frame is reached by replaying its input.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Console, Timeline};

/// How far back rewind reaches: two minutes at 60 frames a second.
const REACH_FRAMES: u64 = 7200;
const BUDGET_BYTES: usize = 64 << 20;
/// A quick-save keeps one clone in this many, so that it adds little to the budget.
const THINNING: usize = 8;
const SHORTEST_INTERVAL: u64 = 60;
/// While going back, clones are taken this much more often, so that the next step back is cheap.
const REWIND_DENSITY: u64 = 6;

#[derive(Clone)]
struct Snapshot {
    frame: u64,
    console: Arc<Console>,
}

#[derive(Clone, Default)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
}

impl History {
    /// Takes a clone if one is due. Call it between frames.
    pub fn note(&mut self, timeline: &Timeline) {
        self.note_every(interval(timeline.console()), timeline);
    }

    /// Moves `timeline` back to `frame`, or as near as the history reaches.
    pub fn go_back(&mut self, timeline: &mut Timeline, frame: u64) {
        while self.snapshots.len() > 1
            && self.snapshots.pop_back_if(|last| last.frame > frame).is_some()
        {}
        self.restore(timeline, frame);
        while timeline.frame() < frame {
            timeline.rerun_frame();
            self.note_every(interval(timeline.console()) / REWIND_DENSITY, timeline);
        }
    }

    /// Puts `timeline` at the latest clone not after `frame`, or at the oldest.
    pub fn restore(&self, timeline: &mut Timeline, frame: u64) {
        let nearest = self.snapshots.iter().rfind(|snapshot| snapshot.frame <= frame);
        if let Some(snapshot) = nearest.or(self.snapshots.front()) {
            timeline.restore(&snapshot.console, snapshot.frame);
        }
    }

    /// A history that reaches as far back with fewer clones, and so with more replaying.
    pub fn thinned(&self) -> History {
        History { snapshots: self.snapshots.iter().step_by(THINNING).cloned().collect() }
    }

    fn note_every(&mut self, interval: u64, timeline: &Timeline) {
        let frame = timeline.frame();
        if self.snapshots.back().is_some_and(|last| frame < last.frame + interval) {
            return;
        }
        self.snapshots.push_back(Snapshot { frame, console: Arc::new(timeline.console().clone()) });
        while self.snapshots.get(1).is_some_and(|second| second.frame + REACH_FRAMES <= frame)
            || (self.snapshots.len() > 1 && self.bytes() > BUDGET_BYTES)
        {
            self.snapshots.pop_front();
        }
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.console.footprint()).sum()
    }
}

/// A large machine is cloned less often, so that the whole reach fits the budget.
fn interval(console: &Console) -> u64 {
    SHORTEST_INTERVAL.max(REACH_FRAMES * console.footprint() as u64 / BUDGET_BYTES as u64)
}
