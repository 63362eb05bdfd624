//! The built-in games, played by scripted input.

mod billabong;
mod cheap_lcd;
mod lite_psycle;

use typein_listing::Options;
use typein_machine::{Boot, Machine, SAMPLE_RATE, Status};
use typein_player::{Console, Script, Synth};

/// A game under a test's control.
#[derive(Clone)]
struct Play {
    console: Console,
    frame: u64,
}

impl Play {
    fn new(listing: &str, seed: i32) -> Play {
        let loaded =
            typein_listing::load("game", listing.as_bytes(), &Options::default(), None).unwrap();
        assert_eq!((loaded.repairs, loaded.notes), (vec![], vec![]));
        let mut boot = Boot::default();
        boot.seed = Some(seed);
        Play { console: Console::new(&loaded.program, &boot), frame: 0 }
    }

    /// Runs `frames` with the space-separated `keys` held.
    fn hold(&mut self, keys: &str, frames: u64) -> &mut Play {
        let events = keys.split_whitespace().map(|key| format!("0:{key}").parse().unwrap());
        let input = Script::new(self.console.kind(), events).input_at(0);
        (0..frames).for_each(|_| self.console.run_frame(&input));
        self.frame += frames;
        assert!(!matches!(self.console.status(), Status::Error(_)), "{:?}", self.console.status());
        self
    }

    fn wait(&mut self, frames: u64) -> &mut Play {
        self.hold("", frames)
    }

    fn tap(&mut self, keys: &str) -> &mut Play {
        self.hold(keys, 4).wait(4)
    }

    /// Runs until `holds`, and returns how many frames that took.
    #[track_caller]
    fn until(&mut self, limit: u64, holds: impl Fn(&Play) -> bool) -> u64 {
        let start = self.frame;
        while !holds(self) {
            assert!(self.frame - start < limit, "not within {limit} frames:\n{}", self.text());
            self.wait(1);
        }
        self.frame - start
    }

    fn text(&self) -> String {
        self.console.text_screen().map(|screen| screen.rows().join("\n")).unwrap_or_default()
    }

    /// A variable's value, as the inspector shows it.
    fn value(&self, name: &str) -> String {
        let variables = self.console.variables();
        let found = variables.into_iter().find(|variable| variable.name.eq_ignore_ascii_case(name));
        found.map_or("nil".into(), |variable| variable.value.trim().to_owned())
    }

    /// The sound of the next `frames`.
    fn listen(&mut self, frames: u64) -> Vec<i16> {
        let (mut synth, mut samples) = (Synth::default(), Vec::new());
        (0..frames).for_each(|_| self.wait(1).console.synthesise(&mut synth, &mut samples));
        samples
    }
}

fn loudness(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

/// The pitch of the one tone in `samples`, in hertz.
fn pitch(samples: &[i16]) -> f64 {
    let level = (loudness(samples) / 3) as i16;
    let rises =
        samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < level && pair[1] >= level);
    let rises: Vec<usize> = rises.map(|(index, _)| index).collect();
    let steady = &rises[2..rises.len() - 2];
    f64::from(SAMPLE_RATE) * (steady.len() - 1) as f64
        / (steady[steady.len() - 1] - steady[0]) as f64
}
