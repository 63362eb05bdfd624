use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use typein_machine::{Machine, Output, Program, Progress, Usage};

use crate::history::History;
use crate::pace::Pacer;
use crate::{Clip, Console, Controls, Speed, Synth, Timeline};

/// What a [`Player`] needs from whoever shows it.
pub trait Host {
    /// Whether another frame may run before the host must draw again.
    fn has_time(&mut self) -> bool;

    /// Takes one frame's sound. There is none at other speeds than the real one.
    fn play(&mut self, samples: &[i16]);

    /// Takes something that the program sent.
    fn receive(&mut self, _output: &Output) {}

    /// Finds a cart beside the running one.
    fn cart(&mut self, _name: &str) -> Option<Program> {
        None
    }
}

/// A game being played in real time.
pub struct Player {
    /// The keys, gamepads and mouse.
    pub controls: Controls,
    /// The chosen speed.
    pub speed: Speed,
    /// Time stands still.
    pub is_paused: bool,
    /// Time runs backwards, even when paused.
    pub is_rewinding: bool,
    /// Time runs quickly, even when paused.
    pub is_fast_forwarding: bool,
    /// Lines at which it pauses.
    pub breakpoints: BTreeSet<u32>,
    /// Statements before which it pauses, by their offsets in the program's code.
    pub statement_breakpoints: BTreeSet<u32>,
    /// What the program used in each of the last [`Player::PROFILE_FRAMES`], while this is `Some`.
    pub profile: Option<VecDeque<Usage>>,
    timeline: Timeline,
    history: History,
    quick_save: Option<(Timeline, History)>,
    is_skipping_replay: bool,
    revision: u64,
    pacer: Pacer,
    synth: Synth,
    samples: Vec<i16>,
}

impl Player {
    /// How many frames a profile holds.
    pub const PROFILE_FRAMES: usize = 600;

    /// Plays `timeline` from where it stands.
    pub fn new(timeline: Timeline) -> Self {
        Player::with_controls(Controls::for_program(timeline.recording().program()), timeline)
    }

    fn with_controls(controls: Controls, timeline: Timeline) -> Self {
        let mut history = History::default();
        history.note(&timeline);
        Player {
            controls,
            speed: Speed::REAL,
            is_paused: false,
            is_rewinding: false,
            is_fast_forwarding: false,
            breakpoints: BTreeSet::new(),
            statement_breakpoints: BTreeSet::new(),
            profile: None,
            timeline,
            history,
            quick_save: None,
            is_skipping_replay: false,
            revision: 0,
            pacer: Pacer::default(),
            synth: Synth::default(),
            samples: Vec::new(),
        }
    }

    /// Plays `timeline` instead, keeping the speed, the breakpoints and the quick-save.
    pub fn restart(&mut self, timeline: Timeline) {
        let controls = self.controls.renewed(timeline.recording().program());
        *self = Player {
            speed: self.speed,
            breakpoints: std::mem::take(&mut self.breakpoints),
            statement_breakpoints: std::mem::take(&mut self.statement_breakpoints),
            quick_save: self.quick_save.take(),
            revision: self.revision + 1,
            ..Player::with_controls(controls, timeline)
        };
    }

    /// The run so far.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The machine as it stands.
    pub fn console(&self) -> &Console {
        self.timeline.console()
    }

    /// Changes whenever the recording has done anything but grow.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Brings the recording up to the present frame.
    pub fn seal(&mut self) {
        self.timeline.seal();
    }

    /// Runs the frames that are due after `elapsed` of real time.
    pub fn advance(&mut self, elapsed: Duration, host: &mut impl Host) {
        let Some(speed) = self.present_speed() else { return };
        let due = self.pacer.frames_due(elapsed, self.console().kind().frame_rate(), speed);
        if self.is_rewinding {
            return self.rewind(due);
        }
        for _ in 0..due {
            self.run(false, host);
            if speed == Speed::REAL && !self.timeline.is_mid_frame() {
                self.samples.clear();
                self.timeline.console().synthesise(&mut self.synth, &mut self.samples);
                host.play(&self.samples);
            }
            if self.present_speed() != Some(speed) || !host.has_time() {
                break;
            }
        }
    }

    /// How long a host may sleep before [`Player::advance`] has work; `None` while time stands.
    pub fn until_next_frame(&self) -> Option<Duration> {
        Some(self.pacer.until_next(self.console().kind().frame_rate(), self.present_speed()?))
    }

    /// Goes back by `frames`, or as far as the history reaches.
    pub fn rewind(&mut self, frames: u64) {
        if frames > 0 {
            let frame = self.timeline.frame().saturating_sub(frames);
            self.history.go_back(&mut self.timeline, frame);
            self.timeline.drop_future();
            self.revision += 1;
        }
    }

    /// Runs one frame, or the rest of this one, and pauses.
    pub fn step_frame(&mut self, host: &mut impl Host) {
        self.run(false, host);
        self.is_paused = true;
    }

    /// Runs to the next statement and pauses. A program that is waiting gets up to ten seconds.
    pub fn step_statement(&mut self, host: &mut impl Host) {
        const PATIENCE_FRAMES: usize = 600;
        (0..PATIENCE_FRAMES).any(|_| self.run(true, host) == Progress::Paused);
        self.is_paused = true;
    }

    /// Changes the machine with [`Machine::change`]. That is recorded, so a rewind to before it
    /// undoes it, and a replay makes it again.
    pub fn change(&mut self, statements: &[u8]) -> Result<String, String> {
        self.timeline.change(statements).inspect(|_| self.revision += 1)
    }

    /// Tries keys on a copy of the machine, to find those that the program's text does not show.
    pub(crate) fn look_for_keys(&mut self) {
        if !self.timeline.is_mid_frame() && !self.console().is_taking_line() {
            self.controls.reads.learn_from(self.timeline.console());
        }
    }

    /// Runs the rest of a replay as fast as it can.
    pub fn skip_replay(&mut self) {
        self.is_skipping_replay = self.timeline.is_replaying();
    }

    /// Remembers the present moment.
    pub fn quick_save(&mut self) {
        self.quick_save = Some((self.timeline.clone(), self.history.thinned()));
    }

    /// Returns to the remembered moment, and tells whether there was one.
    pub fn quick_load(&mut self) -> bool {
        let Some(saved) = self.quick_save.clone() else { return false };
        (self.timeline, self.history) = saved;
        self.controls = self.controls.renewed(self.timeline.recording().program());
        self.revision += 1;
        true
    }

    /// The last `seconds` of play, to be drawn now or on another thread.
    pub fn clip(&self, seconds: u32) -> Clip {
        let last = self.timeline.frame();
        let frames = (f64::from(seconds) * self.console().kind().frame_rate()).round() as u64;
        let first = last.saturating_sub(frames);
        let mut timeline = self.timeline.clone();
        self.history.restore(&mut timeline, first);
        Clip { timeline, first, last }
    }

    fn present_speed(&self) -> Option<Speed> {
        if self.is_rewinding {
            Some(Speed::REWIND)
        } else if self.is_skipping_replay {
            Some(Speed::MAX)
        } else if self.console().is_halted() && !self.timeline.is_replaying() {
            None
        } else if self.is_fast_forwarding {
            Some(Speed::FAST_FORWARD)
        } else {
            (!self.is_paused).then_some(self.speed)
        }
    }

    fn run(&mut self, one_statement: bool, host: &mut impl Host) -> Progress {
        let breakpoints = [&self.breakpoints, &self.statement_breakpoints];
        let was_replaying = self.timeline.is_replaying();
        let starting_store = |timeline: &Timeline| timeline.recording().boot().store.size();
        let size = starting_store(&self.timeline);
        let progress = self.timeline.run(breakpoints, one_statement, |console| {
            let mut input = self.controls.next_input_for(console);
            input.cart = console.wanted_cart().and_then(|name| host.cart(name)).map(Arc::new);
            input
        });
        // The program has opened a shared blob, which the recording must now start with.
        if starting_store(&self.timeline) != size {
            self.revision += 1;
        }
        if progress == Progress::FrameDone {
            self.finish_frame(host);
        }
        // A replay's end pauses too, so that nobody is thrown into the game unready.
        let went_live = was_replaying && !self.timeline.is_replaying();
        if went_live {
            self.controls.release_all();
        }
        if went_live || progress == Progress::Paused {
            self.is_paused = true;
            (self.is_skipping_replay, self.is_fast_forwarding) = (false, false);
        }
        progress
    }

    fn finish_frame(&mut self, host: &mut impl Host) {
        self.console().output().iter().for_each(|output| host.receive(output));
        if self.timeline.frame().is_multiple_of(Timeline::CHECK_INTERVAL) {
            self.timeline.add_checksum();
        }
        self.history.note(&self.timeline);
        if let Some(profile) = &mut self.profile {
            profile.drain(..profile.len().saturating_sub(Player::PROFILE_FRAMES - 1));
            profile.push_back(self.timeline.console().usage());
        }
    }
}
