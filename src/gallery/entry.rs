//! Runs one program, and keeps its pictures and its verdict.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use typein_desktop::{Opened, Source, write_atomically};
use typein_machine::{Boot, Input, Key, Kind, Machine, Pad, Picture, Status};
use typein_player::{GifWriter, Script, Timeline, encode_png};

use super::find::Found;
use super::{GalleryArgs, PICTURES};
use crate::size::SizeReport;

const CART_FRAMES: u64 = 600;
/// BASIC may compute for many seconds before it draws.
const BASIC_FRAMES: u64 = 1500;
/// The animation takes every so many frames, which keeps its file small.
const FRAMES_PER_IMAGE: u64 = 4;
/// A program that has shown the same picture for this long is taken to be waiting for a key.
const PATIENCE_FRAMES: u64 = 150;

#[derive(Default, Serialize)]
pub struct Entry {
    pub path: String,
    pub title: String,
    /// `running`, `ended`, `error`, or `unusable` if it could not be loaded or run.
    pub status: &'static str,
    pub error: Option<Failure>,
    pub machine: Option<&'static str>,
    #[serde(skip)]
    pub kind: Option<Kind>,
    pub frames: u64,
    /// Files, from the gallery's folder. There is no animation if nothing moves.
    pub picture: Option<String>,
    pub animation: Option<String>,
    pub size: Option<SizeReport>,
    pub repairs: Vec<String>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub listing: String,
}

#[derive(Serialize)]
pub struct Failure {
    pub message: String,
    pub line: Option<u32>,
    pub notes: Vec<String>,
}

/// What is kept of a run's pictures.
struct Film {
    gif: GifWriter,
    latest: Picture,
    moves: bool,
    /// How many frames the latest picture has lasted.
    unchanged: u64,
    /// The picture to show, and the most detail that recent ones have had.
    still: Picture,
    most_detail: usize,
}

impl Entry {
    /// Only a picture that cannot be written is an error: that would go for all the rest too.
    pub fn run(number: usize, found: &Found, arguments: &GalleryArgs) -> Result<Entry> {
        let opened = match found.source.open(&arguments.loading.options()) {
            Ok(opened) => opened,
            Err(cause) => return Ok(Entry::unusable(found, cause.root_cause().to_string())),
        };
        let (timeline, film) = play(&opened, &found.source, arguments)?;
        let Opened { program, repairs, notes, .. } = opened;
        let title = match &found.source {
            Source::Game(game) => game.title.to_owned(),
            _ if program.name.is_empty() => file_name(found),
            _ => program.name.clone(),
        };
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let stem: String = title.chars().take(40).map(plain).collect();
        let write = |ending: &str, bytes: Vec<u8>| -> Result<String> {
            let name = format!("{PICTURES}/{number:03}-{stem}.{ending}");
            write_atomically(&arguments.output.join(&name), &bytes).map(|()| name)
        };
        let (status, error) = match timeline.console().status().clone() {
            Status::Running => ("running", None),
            Status::Ended => ("ended", None),
            Status::Error(fault) => (
                "error",
                Some(Failure { message: fault.message, line: fault.line, notes: fault.notes }),
            ),
        };
        let lines = typein_listing::lines(&program).into_iter();
        Ok(Entry {
            path: found.path.clone(),
            title,
            status,
            error,
            machine: Some(program.machine.id()),
            kind: Some(program.machine),
            frames: timeline.frame(),
            picture: Some(write("png", encode_png(&film.still, 1)?)?),
            animation: film.moves.then(|| write("gif", film.gif.finish()?)).transpose()?,
            size: Some(SizeReport::new(&program, &arguments.rules)),
            repairs,
            notes,
            listing: lines.map(|line| line.text + "\n").collect(),
        })
    }

    pub fn unusable(found: &Found, message: String) -> Entry {
        Entry {
            path: found.path.clone(),
            title: file_name(found),
            status: "unusable",
            error: Some(Failure { message, line: None, notes: Vec::new() }),
            ..Entry::default()
        }
    }

    /// Whether it was checked against some rules, and meets none of them.
    pub fn breaks_rules(&self) -> bool {
        let verdicts = self.size.as_ref().map_or(&[][..], |size| &size.rules);
        !verdicts.is_empty() && verdicts.iter().all(|verdict| !verdict.passes)
    }
}

fn file_name(found: &Found) -> String {
    Path::new(&found.path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn play(opened: &Opened, source: &Source, arguments: &GalleryArgs) -> Result<(Timeline, Film)> {
    let machine = opened.program.machine;
    let mut boot = Boot::default();
    boot.seed = arguments.seed;
    boot.small_ram = arguments.ram.is_small();
    let mut timeline = match opened.recording.clone() {
        Some(recording) => Timeline::replay(recording),
        None => Timeline::start(opened.program.clone(), boot),
    };
    let script = Script::new(machine, arguments.input.iter().cloned());
    let usual = if machine == Kind::Pico8 { CART_FRAMES } else { BASIC_FRAMES };
    let frames = arguments.frames.unwrap_or(usual);
    let mut film: Option<Film> = None;
    loop {
        let frame = timeline.frame();
        timeline.run_frame(|console| {
            let mut input = script.input_at(frame);
            let waited = film.as_ref().map_or(0, |film| film.unchanged);
            if arguments.input.is_empty()
                && !arguments.no_keys
                && *console.status() == Status::Running
            {
                nudge(&mut input, waited);
            }
            input.cart =
                console.wanted_cart().and_then(|name| source.cart_beside(name)).map(Arc::new);
            input
        });
        let is_last = timeline.frame() >= frames || timeline.console().is_halted();
        if is_last || timeline.frame().is_multiple_of(FRAMES_PER_IMAGE) {
            let picture = timeline.console().picture();
            let mut taken = film.take().unwrap_or_else(|| Film::new(machine, &picture));
            taken.add(picture)?;
            if is_last {
                return Ok((timeline, taken));
            }
            film = Some(taken);
        }
    }
}

/// Taps the space bar and the fire buttons now and then, to get past a title screen.
fn nudge(input: &mut Input, frames_waited: u64) {
    if frames_waited >= PATIENCE_FRAMES && frames_waited % PATIENCE_FRAMES < 2 * FRAMES_PER_IMAGE {
        input.keys.push(Key::Char(' '));
        input.pads = [Pad::FIRE; 2];
        input.quiet_pads = true;
    }
}

impl Film {
    fn new(machine: Kind, first: &Picture) -> Film {
        let (latest, still) = (first.clone(), first.clone());
        Film {
            gif: GifWriter::new(machine, 1),
            latest,
            moves: false,
            unchanged: 0,
            still,
            most_detail: 0,
        }
    }

    fn add(&mut self, picture: Picture) -> Result<()> {
        let has_changed = picture.pixels != self.latest.pixels;
        self.moves |= has_changed;
        self.unchanged = if has_changed { 0 } else { self.unchanged + FRAMES_PER_IMAGE };
        // The still is the latest picture that has not just been cleared.
        let detail = picture.pixels.windows(2).filter(|pair| pair[0] != pair[1]).count();
        self.most_detail = detail.max(self.most_detail * 15 / 16);
        if detail > self.most_detail / 2 {
            self.still = picture.clone();
        }
        (0..FRAMES_PER_IMAGE).try_for_each(|_| self.gif.add(picture.clone()))?;
        self.latest = picture;
        Ok(())
    }
}
