//! What a BASIC program is known to read, from its text and from trying it, and the help that follows.

use typein_catalog::{Console, InputUse};
use typein_machine::{Key, Pad};

use super::probe::try_keys;
use super::steering::{Steering, key_label};

/// A trial takes some milliseconds, so the arrows set off only so many, this far apart.
const MOST_TRIALS: u32 = 8;
const FRAMES_BETWEEN_TRIALS: u32 = 100;

#[derive(Default)]
pub struct Reads {
    pub found: InputUse,
    /// The player's own mapping, instead of the one that is worked out.
    pub chosen: Option<Steering>,
    /// The usual set of keys among those that were found, if there is one.
    scheme: Option<Steering>,
    trials: u32,
    frames_to_trial: u32,
}

impl Reads {
    pub fn of(found: InputUse) -> Self {
        Reads { scheme: Steering::among(&found.keys), found, ..Reads::default() }
    }

    pub fn steering(&self) -> Steering {
        self.chosen.or(self.scheme.filter(|_| !self.arrows_steer())).unwrap_or(Steering::ARROWS)
    }

    /// Moves on by a frame. An arrow that does nothing, so far as is known, sets off a trial.
    pub fn next_frame(&mut self, is_arrow_down: bool, console: &Console) {
        self.frames_to_trial = self.frames_to_trial.saturating_sub(1);
        let is_due = is_arrow_down && self.frames_to_trial == 0 && self.trials < MOST_TRIALS;
        if is_due && self.chosen.is_none() && !self.arrows_steer() && !self.is_fully_steered() {
            (self.trials, self.frames_to_trial) = (self.trials + 1, FRAMES_BETWEEN_TRIALS);
            self.learn_from(console);
        }
    }

    pub fn learn_from(&mut self, console: &Console) {
        if self.found.polls_keys || self.found.may_read_more {
            let mut answers = try_keys(console);
            answers.keys.retain(|key| !self.found.keys.contains(key));
            self.found.keys.extend(answers.keys);
            self.scheme = Steering::among(&self.found.keys);
            self.found.pads[0] |= answers.joystick && !self.found.pads[1];
        }
    }

    /// The host's keys, and what they do in this program.
    pub fn help(&self) -> Vec<(String, String)> {
        let (found, steering) = (&self.found, self.steering());
        let labels =
            |keys: &[Key]| keys.iter().copied().map(key_label).collect::<Vec<_>>().join(" ");
        let (arrows, fire) = (Steering::ARROWS, steering.key_for(Pad::FIRE));
        let mut letters = steering.directions().to_vec();
        letters.retain(|key| !arrows.directions().contains(key));
        let mut others = found.keys.clone();
        others.retain(|key| !letters.contains(key) && !arrows.directions().contains(key));
        let rows = [
            (!letters.is_empty(), "Arrows".into(), format!("Steer, as {} do", labels(&letters))),
            (fire != arrows.key_for(Pad::FIRE), "A pad's button".into(), labels(fire.as_slice())),
            (letters.is_empty() && self.reads_arrows(), "Arrows".into(), "Steer".into()),
            (
                found.pads.contains(&true),
                "Arrows, Space".into(),
                "The joystick and its button".into(),
            ),
            (found.two_joysticks, "W A S D, Q".into(), "The second joystick and its button".into()),
            (!others.is_empty(), labels(&others), "Keys that it looks for".into()),
            (found.takes_text, "Enter".into(), "Ends an answer".into()),
        ];
        rows.into_iter().filter(|row| row.0).map(|(_, keys, meaning)| (keys, meaning)).collect()
    }

    fn reads_arrows(&self) -> bool {
        let arrows = Steering::ARROWS;
        arrows.directions().iter().filter(|arrow| self.found.keys.contains(arrow)).count() >= 2
    }

    fn arrows_steer(&self) -> bool {
        self.reads_arrows() || self.found.pads.contains(&true)
    }

    fn is_fully_steered(&self) -> bool {
        self.steering().directions().iter().all(|key| matches!(key, Key::Char(_)))
    }
}
