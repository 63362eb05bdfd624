use anyhow::Result;
use typein_listing::Options;
use typein_machine::{Boot, Kind, Machine, Picture, TextScreen};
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

/// A moment of a game being played.
pub struct Preview {
    /// The game.
    pub game: &'static Game,
    /// Its screen in pixels.
    pub picture: Picture,
    /// Its screen in characters, if that is what it shows.
    pub text_screen: Option<TextScreen>,
}

/// Keys and what they do, as lines of two columns.
pub fn keys_table(keys: &[(&str, &str)]) -> String {
    let width = keys.iter().map(|key| key.0.chars().count()).max().unwrap_or(0);
    let lines = keys.iter().map(|(key, effect)| format!("{key:width$}  {effect}"));
    lines.collect::<Vec<_>>().join("\n")
}

impl Game {
    /// Its keys and what they do, as lines of two columns.
    pub fn keys_table(&self) -> String {
        keys_table(self.keys)
    }

    /// Plays the preview's script.
    pub fn preview(&'static self) -> Result<Preview> {
        let program = Source::Game(self).open(&Options::default())?.program;
        let events: Result<Vec<_>, String> =
            self.preview_input.iter().map(|event| event.parse()).collect();
        let script = Script::new(self.machine, events.map_err(anyhow::Error::msg)?);
        let mut boot = Boot::default();
        boot.seed = Some(1);
        let mut console = Console::new(&program, &boot);
        (0..self.preview_frames).for_each(|frame| console.run_frame(&script.input_at(frame)));
        let text_screen = console.text_screen().filter(|screen| screen.is_shown);
        Ok(Preview { game: self, picture: console.picture(), text_screen })
    }
}
