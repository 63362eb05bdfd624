//! Compares two BASIC programs statement by statement.
//!
//! A crunched program runs faster, so by itself it would meet each key and each tick of the clock
//! at another statement. Here the two are harnessed together: they take one statement at a time,
//! and when either has used up its frame, the next frame begins for both.

use typein_machine::{Input, Machine, Pause, Program, Progress, Status};
use typein_player::Console;

use super::{Difference, Tally, Trial, compare_status, drawn, sent, start};
use crate::basic::{Actions, steadied};

/// The most frames that one version may keep the other waiting.
const MOST_LAG: u64 = 300;
/// Frames for a stopped program's last words to be printed.
const SETTLING_FRAMES: u64 = 10;
/// Every so many frames, each version is timed by itself over so many statements.
const TIMING_INTERVAL: u64 = 400;
const TIMED_STATEMENTS: usize = 300;

#[derive(Clone)]
struct Runner<'a> {
    console: Console,
    actions: &'a Actions<'a>,
    /// Whether it stands before a statement that does something.
    is_ready: bool,
    sent: Vec<u64>,
}

pub(super) fn compare(
    programs: [&Program; 2],
    trial: &Trial<'_>,
    tally: &mut Tally,
) -> Result<(), Difference> {
    let programs = programs.map(steadied);
    let actions = programs.each_ref().map(Actions::of);
    let [mut old, mut new] = [0, 1].map(|index| Runner {
        console: start(&programs[index], trial),
        actions: &actions[index],
        is_ready: false,
        sent: Vec::new(),
    });
    let (mut frame, mut lag, mut next_timing) = (0, 0, 0);
    // The line of the last statement that both ran.
    let mut line = None;
    let differ_after = |line: Option<u32>| match line {
        Some(line) => format!("the pictures differ after line {line}"),
        None => "the pictures differ from the start".to_owned(),
    };
    while (old.is_running() || new.is_running())
        && (frame < trial.frames || old.is_running() != new.is_running())
        && lag <= MOST_LAG
    {
        let input = trial.input_at(frame);
        old.begin_frame(&input);
        new.begin_frame(&input);
        // Both must be moved on, so this is no short circuit.
        while old.get_ready() & new.get_ready() {
            if line.is_some() && drawn(&old.console).last() != drawn(&new.console).last() {
                return Err(differ_after(line));
            }
            if frame >= next_timing {
                next_timing = frame + TIMING_INTERVAL;
                if let (Some(slow), Some(fast)) = (old.time_alone(&input), new.time_alone(&input)) {
                    tally.timed = [tally.timed[0] + slow, tally.timed[1] + fast];
                }
            }
            (line, lag) = (old.console.current_line(), 0);
            (old.is_ready, new.is_ready) = (false, false);
        }
        let is_one_waiting = old.is_ready != new.is_ready || old.is_running() != new.is_running();
        (frame, lag) = (frame + 1, if is_one_waiting { lag + 1 } else { 0 });
    }
    compare_status(old.console.status(), new.console.status())?;
    if lag > MOST_LAG {
        return Err(differ_after(line));
    }
    if old.sent.iter().zip(&new.sent).any(|(old, new)| old != new) {
        return Err("it prints something else".into());
    }
    tally.add(&old.console, frame);
    if old.is_running() {
        return Ok(());
    }
    compare_endings(old.console, new.console, tally)
}

/// Two stopped programs must leave the same screen, but for the number of the line that stopped.
fn compare_endings(
    mut old: Console,
    mut new: Console,
    tally: &mut Tally,
) -> Result<(), Difference> {
    for _ in 0..SETTLING_FRAMES {
        old.run_frame(&Input::default());
        new.run_frame(&Input::default());
    }
    let wording = |console: &Console| -> Vec<String> {
        let rows = console.text_screen().map(|screen| screen.rows()).unwrap_or_default();
        let before_number = |row: String| match row.rsplit_once(" IN ") {
            Some((words, number)) if number.parse::<u16>().is_ok() => words.to_owned(),
            _ => row,
        };
        rows.into_iter().map(|row| before_number(row.to_uppercase())).collect()
    };
    if drawn(&old).last() != drawn(&new).last() {
        if old.text_screen() == new.text_screen() || wording(&old) != wording(&new) {
            return Err("the last pictures differ".into());
        }
        tally.check.renumbered_stops += 1;
    }
    Ok(())
}

impl Runner<'_> {
    fn is_running(&self) -> bool {
        *self.console.status() == Status::Running
    }

    fn begin_frame(&mut self, input: &Input) {
        self.sent.extend(sent(&self.console));
        self.console.begin_frame(input);
    }

    /// Runs up to the next statement that does something. False if the frame ends first.
    fn get_ready(&mut self) -> bool {
        while !self.is_ready {
            let pause = if self.is_running() { Pause::NextStatement } else { Pause::Never };
            if self.console.resume(pause) == Progress::FrameDone {
                return false;
            }
            let is_action =
                self.console.trace().is_some_and(|trace| self.actions.is_at(trace.next));
            self.is_ready = is_action && self.is_running();
        }
        true
    }

    /// The frames that it takes from here at its own pace, unless it comes to wait for a key.
    fn time_alone(&self, input: &Input) -> Option<u64> {
        let mut runner = self.clone();
        let mut statements = 0;
        for frame in 1..=TIMING_INTERVAL {
            runner.begin_frame(input);
            while runner.get_ready() {
                (runner.is_ready, statements) = (false, statements + 1);
                if statements == TIMED_STATEMENTS {
                    return Some(frame);
                }
            }
            if !runner.is_running() {
                return Some(frame);
            }
        }
        None
    }
}
