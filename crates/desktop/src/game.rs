use anyhow::Result;
use typein_listing::Options;
use typein_machine::{Boot, Kind, Machine, Picture};
use typein_player::{Console, Script};

use crate::Source;

/// A game built into the program.
#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    /// Its name on the command line.
    pub id: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The machine that it runs on.
    pub machine: Kind,
    /// Who designed it, as a sentence.
    pub credit: &'static str,
    /// How it is played, in a short paragraph.
    pub rules: &'static str,
    /// Each key, and what it does.
    pub keys: &'static [(&'static str, &'static str)],
    /// Its source text.
    pub listing: &'static str,
    /// Scripted input that leads, with seed 1, to a picture of it being played.
    pub preview_input: &'static [&'static str],
    /// The frame of that picture.
    pub preview_frames: u64,
}

impl Game {
    /// A picture of the game being played.
    pub fn preview(&'static self) -> Result<Picture> {
        let program = Source::Game(self).open(&Options::default())?.program;
        let events: Result<Vec<_>, String> =
            self.preview_input.iter().map(|event| event.parse()).collect();
        let script = Script::new(self.machine, events.map_err(anyhow::Error::msg)?);
        let mut boot = Boot::default();
        boot.seed = Some(1);
        let mut console = Console::new(&program, &boot);
        (0..self.preview_frames).for_each(|frame| console.run_frame(&script.input_at(frame)));
        Ok(console.picture())
    }
}
