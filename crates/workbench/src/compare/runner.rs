//! One version of a BASIC program, run a statement at a time.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use typein_language::is_in;
use typein_machine::{Input, Machine, Pause, Picture, Progress, Status};
use typein_player::Console;

use super::{Likeness, Trial, drawn, sent};
use crate::basic::{BasicProgram, is_action_at, is_outward_at};

#[derive(Clone)]
pub(super) struct Runner<'a> {
    pub console: Console,
    basic: BasicProgram<'a>,
    likeness: Likeness,
    /// Whether the other version has the statement at each offset that has been met.
    shared: BTreeMap<u32, bool>,
    state: State,
    /// Whether it has stood before a statement, and not yet run it.
    pub is_waiting: bool,
    /// How many slices of time it had had when the frame began.
    slices_before: u64,
    /// How many pictures it had drawn before its latest statement.
    drawn_before: usize,
    pub sent: Vec<u64>,
    /// The address and the byte of its last `POKE`.
    pub last_poke: Option<(u16, u8)>,
    /// Its latest `POKE` to a register that makes sound.
    sound_poke: Option<(u16, u8)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    /// It stands before a statement that does something.
    Ready,
    /// It is to let so much time pass before that statement.
    Delayed(u32),
    FrameDone,
}

/// Runs both up to their next statements, and holds the earlier back until the other's moment.
/// False if the frame ends first.
pub(super) fn align<'a>(one: &mut Runner<'a>, other: &mut Runner<'a>) -> bool {
    loop {
        let (earlier, later) = match (one.get_ready(), other.get_ready()) {
            (false, false) => return false,
            _ => match one.moment().cmp(&other.moment()) {
                Ordering::Equal => return true,
                Ordering::Less => (&mut *one, other.moment()),
                Ordering::Greater => (&mut *other, one.moment()),
            },
        };
        let ((slice, Reverse(time_left)), (later_slice, Reverse(later_left))) =
            (earlier.moment(), later);
        earlier.state =
            State::Delayed(time_left - if slice == later_slice { later_left } else { 0 });
    }
}

impl<'a> Runner<'a> {
    pub fn new(basic: BasicProgram<'a>, likeness: Likeness, trial: &Trial<'_>) -> Self {
        Runner {
            console: trial.start(basic.program),
            basic,
            likeness,
            shared: BTreeMap::new(),
            state: State::FrameDone,
            is_waiting: false,
            slices_before: 0,
            drawn_before: 0,
            sent: Vec::new(),
            last_poke: None,
            sound_poke: None,
        }
    }

    pub fn is_running(&self) -> bool {
        *self.console.status() == Status::Running
    }

    /// What it has played so far, in a form that does not depend on its pace.
    pub fn sound(&self) -> (Option<u64>, Option<(u16, u8)>) {
        (self.console.trace().map(|trace| trace.played), self.sound_poke)
    }

    pub fn begin_frame(&mut self, input: &Input) {
        self.sent.extend(sent(&self.console));
        self.slices_before = self.console.trace().map_or(0, |trace| trace.slices);
        self.console.begin_frame(input);
        self.state = State::Running;
    }

    /// Lets it run the statement that it stands before.
    pub fn go(&mut self) {
        (self.state, self.is_waiting) = (State::Running, false);
        self.drawn_before = drawn(&self.console).len();
    }

    /// What its last statement drew, if that is not the picture that it stopped with.
    pub fn drawn_before_stop(&self) -> Option<u64> {
        let (_, earlier) = drawn(&self.console)[self.drawn_before..].split_last()?;
        earlier.first().copied()
    }

    /// A whole frame of its screen as that now stands, with the program held still.
    pub fn still_picture(&self) -> Picture {
        let mut still = self.clone();
        for frame in 0..2 {
            if frame > 0 {
                still.begin_frame(&Input::default());
            }
            while still.get_ready() {
                still.state = State::Delayed(still.moment().1.0);
            }
        }
        still.console.picture()
    }

    /// How far into the frame it is: the slice of time, and what is left of that.
    fn moment(&self) -> (u64, Reverse<u32>) {
        match self.console.trace().filter(|_| self.state == State::Ready) {
            Some(trace) => (trace.slices - self.slices_before, Reverse(trace.time_left)),
            None => (u64::MAX, Reverse(0)),
        }
    }

    /// Runs up to the next statement that does something. False if the frame ends first.
    fn get_ready(&mut self) -> bool {
        loop {
            let pause = match self.state {
                State::Ready => return true,
                State::FrameDone => return false,
                State::Delayed(time) => Pause::Delayed(time),
                State::Running if self.is_running() => Pause::NextStatement,
                State::Running => Pause::Never,
            };
            let progress = self.console.resume(pause);
            let Some(trace) = self.console.trace() else { return false };
            let is_sound = |&(address, _): &_| is_in(self.basic.language.memory.sound, address);
            self.last_poke = trace.poked.or(self.last_poke);
            self.sound_poke = trace.poked.filter(is_sound).or(self.sound_poke);
            let next = trace.next;
            self.state = match progress {
                Progress::FrameDone => State::FrameDone,
                _ if self.is_running() && self.is_shared(next) => State::Ready,
                _ => State::Running,
            };
            self.is_waiting |= self.state == State::Ready;
        }
    }

    fn is_shared(&mut self, offset: u32) -> bool {
        *self.shared.entry(offset).or_insert_with(|| match self.likeness {
            Likeness::SameLogic => is_action_at(self.basic, offset),
            Likeness::SameEffects => is_outward_at(self.basic, offset),
        })
    }

    /// Runs a copy at its own pace: how many statements it reaches, and in how many frames.
    pub fn run_alone(
        &self,
        input: &Input,
        most_statements: usize,
        most_frames: u64,
    ) -> (usize, u64) {
        let mut runner = self.clone();
        let (mut statements, mut frames) = (0, 0);
        for frame in 0..most_frames {
            while statements < most_statements && runner.get_ready() {
                (runner.state, statements, frames) = (State::Running, statements + 1, frame);
            }
            if statements == most_statements || !runner.is_running() {
                break;
            }
            runner.begin_frame(input);
        }
        (statements, frames)
    }
}
