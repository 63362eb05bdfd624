//! Compares two BASIC programs statement by statement.
//!
//! A crunched program runs faster, so by itself it would meet each key and each tick of the clock
//! at another statement. Here the two are harnessed together: they take one statement at a time,
//! and the faster waits for the other, so that each statement starts at the same cycle in both.

use typein_machine::{Input, Machine};
use typein_player::Console;

use super::runner::{Runner, align};
use super::{Difference, Likeness, Tally, Trial, compare_status, drawn};
use crate::basic::{BasicProgram, steadied};

/// The most frames that one version may keep the other waiting.
const MOST_LAG: u64 = 150;
/// The same, where any number of statements may come between two that both have.
const MOST_LAG_IN_LOGIC: u64 = 15_000;
/// Frames for a stopped program's last words to be printed.
const SETTLING_FRAMES: u64 = 10;
/// At each interval, each version is timed by itself over what the original does in so many frames.
const TIMING_INTERVAL: u64 = 400;
const TIMED_FRAMES: u64 = 120;
/// The frames between two comparisons of whole pictures.
const LOOKING_INTERVAL: u64 = 30;

pub(super) fn compare(
    versions: [BasicProgram<'_>; 2],
    likeness: Likeness,
    trial: &Trial<'_>,
    tally: &mut Tally,
) -> Result<(), Difference> {
    let programs = versions.map(steadied);
    let [mut old, mut new] =
        [0, 1].map(|index| Runner::new(versions[index].version(&programs[index]), likeness, trial));
    let (mut frame, mut lag, mut next_timing) = (0, 0, 0);
    // The line of the last statement that both ran.
    let mut line = None;
    let most_lag = if likeness == Likeness::SameLogic { MOST_LAG } else { MOST_LAG_IN_LOGIC };
    let mut effects = Effects::default();
    // A run ends where the two can be compared: before a statement, or once both have settled.
    'run: while (old.is_running() || new.is_running())
        && (frame < trial.frames.saturating_add(2 * MOST_LAG) || lag > 0)
    {
        let input = if frame < trial.frames { trial.input_at(frame) } else { Input::default() };
        old.begin_frame(&input);
        new.begin_frame(&input);
        while align(&mut old, &mut new) {
            effects.compare(&old, &new, line, frame)?;
            if frame >= trial.frames {
                if old.console.store() != new.console.store() {
                    return Err("it saves something else".into());
                }
                break 'run;
            }
            if frame >= next_timing {
                next_timing = frame + TIMING_INTERVAL;
                time_both(&old, &new, &input, tally);
            }
            (line, lag) = (old.console.current_line(), 0);
            old.go();
            new.go();
        }
        let is_one_waiting =
            old.is_waiting || new.is_waiting || old.is_running() != new.is_running();
        (frame, lag) = (frame + 1, if is_one_waiting { lag + 1 } else { 0 });
        if lag > most_lag {
            compare_status(old.console.status(), new.console.status())?;
            return Err(format!("one version goes on alone after line {}", line.unwrap_or(0)));
        }
    }
    compare_status(old.console.status(), new.console.status())?;
    if old.sent.iter().zip(&new.sent).any(|(old, new)| old != new) {
        return Err("it prints something else".into());
    }
    let uses_text =
        |runner: &Runner<'_>| runner.console.trace().is_some_and(|it| it.text_used.is_some());
    if uses_text(&new) && !uses_text(&old) {
        return Err("its text covers an address that it uses".into());
    }
    tally.add(&old.console, frame.min(trial.frames));
    if old.is_running() {
        return effects.compare(&old, &new, line, frame);
    }
    if old.sound() != new.sound() {
        return Err("the last sound differs".into());
    }
    if old.console.store() != new.console.store() {
        return Err("it saves something else".into());
    }
    // Stopping may switch the screen over, and so hide what the last statement drew.
    if !effects.differ_unseen && old.drawn_before_stop() != new.drawn_before_stop() {
        return Err("the last pictures differ".into());
    }
    compare_endings(old.console, new.console, tally)
}

/// Compares what each statement has drawn and played.
///
/// The checksum of a screen covers memory that may not show, such as the glyphs of a font that are
/// not in use, where the two may well keep different things. While the checksums differ, the two
/// must make the same pokes, and their pictures and characters are compared at intervals.
#[derive(Default)]
struct Effects {
    next_look: u64,
    differ_unseen: bool,
}

impl Effects {
    /// `line` is that of the last statement run. Before the first there is nothing to compare.
    fn compare(
        &mut self,
        old: &Runner<'_>,
        new: &Runner<'_>,
        line: Option<u32>,
        frame: u64,
    ) -> Result<(), Difference> {
        let Some(line) = line else { return Ok(()) };
        if old.sound() != new.sound() {
            return Err(format!("the sound differs after line {line}"));
        }
        self.differ_unseen = drawn(&old.console).last() != drawn(&new.console).last();
        if !self.differ_unseen {
            return Ok(());
        }
        let is_due = frame >= self.next_look;
        if is_due {
            self.next_look = frame + LOOKING_INTERVAL;
        }
        let text = |runner: &Runner<'_>| runner.console.text_screen().map(|screen| screen.rows());
        if old.last_poke != new.last_poke
            || is_due && (text(old) != text(new) || old.still_picture() != new.still_picture())
        {
            return Err(format!("the pictures differ after line {line}"));
        }
        Ok(())
    }
}

fn time_both(old: &Runner<'_>, new: &Runner<'_>, input: &Input, tally: &mut Tally) {
    let (statements, old_frames) = old.run_alone(input, usize::MAX, TIMED_FRAMES);
    let (matched, new_frames) = new.run_alone(input, statements, 2 * TIMED_FRAMES);
    if matched == statements {
        tally.timed = [tally.timed[0] + old_frames, tally.timed[1] + new_frames];
    }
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
    if drawn(&old).last() != drawn(&new).last() && old.picture() != new.picture() {
        if old.text_screen() == new.text_screen() || wording(&old) != wording(&new) {
            return Err("the last pictures differ".into());
        }
        tally.check.renumbered_stops += 1;
    }
    Ok(())
}
