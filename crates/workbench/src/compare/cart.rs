//! Compares two carts by the frames that they show.

use typein_machine::{Machine, Program};
use typein_player::Console;

use super::{Difference, Tally, Trial, compare_status, drawn, sent, start};

/// What a cart did in one trial.
pub(super) struct Seen {
    console: Console,
    frames: u64,
    sent: Vec<u64>,
}

impl Seen {
    pub fn run(program: &Program, trial: &Trial<'_>) -> Seen {
        Seen::run_while(program, trial, |_| true)
    }

    fn run_while(program: &Program, trial: &Trial<'_>, goes_on: impl Fn(&Console) -> bool) -> Seen {
        let mut seen = Seen { console: start(program, trial), frames: 0, sent: Vec::new() };
        while seen.frames < trial.frames && !seen.console.is_halted() && goes_on(&seen.console) {
            seen.console.run_frame(&trial.input_at(seen.frames));
            seen.sent.extend(sent(&seen.console));
            seen.frames += 1;
        }
        seen
    }

    pub fn compare(
        &self,
        version: &Program,
        trial: &Trial<'_>,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let expected = drawn(&self.console);
        let is_on_course = |console: &Console| match drawn(console) {
            [] => true,
            so_far => expected.get(so_far.len() - 1) == so_far.last(),
        };
        let other = Seen::run_while(version, trial, is_on_course);
        if is_on_course(&other.console) {
            compare_status(self.console.status(), other.console.status())?;
        }
        if drawn(&other.console) != expected {
            return Err(format!("the pictures differ by frame {}", other.frames));
        }
        if other.sent != self.sent || other.console.store() != self.console.store() {
            return Err("it prints or saves something else".into());
        }
        tally.add(&self.console, self.frames);
        Ok(())
    }
}
