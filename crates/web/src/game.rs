//! The one program that the page is playing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use typein_catalog::{Family, spec};
use typein_machine::{Boot, Machine, Pad, Program, SAMPLE_RATE, Status};
use typein_player::{Command, KeyPress, Recording, Reply, Saves, Session, Surface};

use crate::controls::Controls;
use crate::draft::{Draft, plain_text, program_id};
use crate::host::{Buffers, Page, PageHost};
use crate::keys::{id_of, keystroke};
use crate::review::Problem;
use crate::{Result, packing};

/// What only the page knows at a start.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    store_key: String,
    /// The carts that the program may load, by name, each as a recording of no frames.
    carts: BTreeMap<String, String>,
    /// If the program's plain text would not load back as the same code: that, and a text that does.
    exact_listing: Option<(String, String)>,
    /// The recording is a kept game, to go on with from its end.
    is_resumed: bool,
    is_touch: bool,
    utc_offset: i32,
}

/// A `KeyboardEvent`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeyEvent {
    code: String,
    key: String,
    control: bool,
    shift: bool,
    is_repeat: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    /// Lets so many milliseconds pass.
    Advance(f64),
    State,
    Draw,
    Obey(Command),
    /// A button for a held command goes down or up.
    Hold(Command, bool),
    KeyDown(KeyEvent),
    /// The code and the name of an on-screen key, which is never a command.
    Press(String, String),
    KeyUp(String),
    ReleaseKeys,
    /// Each one's buttons and directions, and how far its stick leans.
    Gamepads(Vec<(u8, [f32; 2])>),
    Point(i16, i16),
    Buttons(u8),
    Scroll(i8),
    Paste(String),
    Say(String),
    /// Tries each key on a copy of the game, and then tells of the controls.
    FindKeys,
    /// Sets the keys that the arrows stand for, or with none has them worked out.
    Steer(Option<String>),
    Save,
    HasTypedLines,
    /// The game so far, as text for the browser's storage.
    Pack,
    Listing,
    Peek(u16, usize),
    Variables,
    Text,
}

pub struct Game {
    session: Session,
    page: Page,
    /// The editor's text, if that is where the program came from.
    source: String,
    exact_listing: Option<(String, String)>,
    carts: BTreeMap<String, Arc<Program>>,
    /// The fault last met, as describing it for each frame would be wasteful.
    problem: Option<Problem>,
}

impl Game {
    pub fn of_draft(draft: Draft, launch: Launch, page: Page) -> Result<Game> {
        let mut boot = Boot::default();
        (boot.ram, boot.utc_offset) = (draft.ram_size(), launch.utc_offset);
        let program = Arc::new(draft.load()?.program);
        let game = Game::new(launch, page, |saves, surface| {
            Session::start(program, boot, Some(saves), surface, page.date)
        });
        Ok(Game { source: draft.text, ..game? })
    }

    pub fn of_recording(file: &[u8], launch: Launch, page: Page) -> Result<Game> {
        let recording = read_recording(file)?;
        let machine = recording.program().machine;
        if !Family::of(machine).is_linked() {
            return Err(format!(
                "this page has no {machine}. Download the game, and open it in typein"
            ));
        }
        let Launch { is_resumed, utc_offset, .. } = launch;
        Game::new(launch, page, |saves, surface| {
            if is_resumed {
                Session::resume(recording, Some(saves), surface, page.date)
            } else if recording.frames() > 0 {
                Session::replay(recording, surface, page.date)
            } else {
                let (program, mut boot) = (recording.program().clone(), recording.boot().clone());
                boot.utc_offset = utc_offset;
                Session::start(program, boot, Some(saves), surface, page.date)
            }
        })
    }

    fn new(
        launch: Launch,
        page: Page,
        start: impl FnOnce(Saves, Surface) -> Session,
    ) -> Result<Game> {
        let carts = launch.carts.into_iter().map(|(name, text)| {
            read_recording(text.as_bytes()).map(|cart| (name, cart.program().clone()))
        });
        let saves = Saves::new(Box::new(page.storage), &launch.store_key);
        Ok(Game {
            carts: carts.collect::<Result<_>>()?,
            session: start(saves, if launch.is_touch { Surface::Touch } else { Surface::Page }),
            page,
            source: String::new(),
            exact_listing: launch.exact_listing,
            problem: None,
        })
    }

    /// What the page needs to know at its start.
    pub fn describe(&mut self) -> Value {
        let controls = self.controls();
        let program = self.session.program();
        let (width, height) = program.machine.picture_size();
        json!({
            "programId": program_id(program),
            "machineName": program.machine.name(),
            "machineKeys": spec(program.machine).play.key_help,
            "width": width,
            "height": height,
            "frameRate": program.machine.frame_rate(),
            "sampleRate": SAMPLE_RATE,
            "controls": controls,
        })
    }

    fn controls(&mut self) -> Controls {
        let mut controls = Controls::of(self.session.program(), &self.session.player.controls);
        if controls.steering.is_some() {
            controls.help = self.session.known_key_help();
        }
        controls
    }

    pub fn obey(&mut self, order: Order, buffers: &mut Buffers) -> Result<Value> {
        let session = &mut self.session;
        let mut host = PageHost::new(self.page.now, &self.carts, &mut buffers.sound);
        match order {
            Order::Advance(milliseconds) => {
                let elapsed = Duration::try_from_secs_f64(milliseconds / 1000.0);
                session.advance(elapsed.unwrap_or_default(), &mut host);
                let (printed, copied) = (host.printed, host.copied);
                return Ok(self.state(&printed, copied.as_deref()));
            }
            Order::State => return Ok(self.state(&[], None)),
            Order::Draw => {
                let picture = session.player.console().picture();
                buffers.pixels.clear();
                picture.colours().for_each(|[r, g, b]| buffers.pixels.extend([r, g, b, u8::MAX]));
            }
            Order::Obey(command) => {
                if let Reply::Capture(capture) = session.obey(command, &mut host) {
                    let ending = capture.ending();
                    buffers.file = capture.into_bytes().map_err(|cause| cause.to_string())?;
                    return Ok(json!(ending));
                }
            }
            Order::Pack => {
                if let Reply::Capture(capture) = session.obey(Command::KeepGame, &mut host) {
                    let file = capture.into_bytes().map_err(|cause| cause.to_string())?;
                    return Ok(json!(packing::pack(&file, packing::QUICKLY)));
                }
            }
            Order::Hold(command, true) => session.hold(id_of(command.label()), command),
            Order::Hold(command, false) => session.key_up(id_of(command.label())),
            Order::KeyDown(event) => {
                let (is_taken, command) = key_down(session, event);
                return Ok(json!({ "isTaken": is_taken, "command": command }));
            }
            Order::Press(code, key) => {
                keystroke(&code, &key).into_iter().for_each(|key| session.controls().press(key));
            }
            Order::KeyUp(code) => session.key_up(id_of(&code)),
            Order::ReleaseKeys => session.release_keys(),
            Order::Gamepads(pads) => {
                let (pads, sticks): (Vec<_>, Vec<_>) =
                    pads.into_iter().map(|(bits, lean)| (Pad(bits), lean)).unzip();
                session.controls().set_gamepads(&pads);
                session.controls().set_sticks(&sticks);
            }
            Order::Point(x, y) => session.controls().point(x, y),
            Order::Buttons(held) => {
                [1, 2, 4]
                    .into_iter()
                    .for_each(|bit| session.controls().click(bit, held & bit != 0));
            }
            Order::Scroll(notches) => session.controls().scroll(notches),
            Order::Paste(text) => session.paste(&text),
            Order::Say(message) => session.say(message),
            Order::FindKeys => {
                session.key_help();
                return Ok(json!(self.controls()));
            }
            Order::Steer(keys) => {
                session.choose_steering(keys.as_deref().map(str::parse).transpose()?);
                return Ok(json!(self.controls()));
            }
            Order::Save => session.save(),
            Order::HasTypedLines => return Ok(json!(session.has_unsaved_lines())),
            Order::Listing => {
                let ending = crate::saving::text_ending(session.program().machine);
                return Ok(json!({ "text": self.listing(), "ending": ending }));
            }
            Order::Peek(first, length) => {
                let console = session.player.console();
                return Ok((first..=u16::MAX).take(length).map(|at| console.peek(at)).collect());
            }
            Order::Variables => {
                let outermost_first = session.player.console().variables().into_iter().rev();
                return Ok(outermost_first
                    .map(|variable| (variable.name, variable.value))
                    .collect());
            }
            Order::Text => {
                return Ok(json!(session.player.console().text_screen().map(|text| text.rows())));
            }
        }
        Ok(Value::Null)
    }

    /// Only the loader can tell whether a text is exact, and a game's module has none.
    fn listing(&self) -> String {
        let program = self.session.program_now();
        if !cfg!(game_only) {
            return typein_listing::to_text(&program);
        }
        let plain = plain_text(&program);
        let exact = self.exact_listing.clone().filter(|(original, _)| *original == plain);
        exact.map_or(plain, |(_, exact)| exact)
    }

    fn state(&mut self, printed: &[String], copied: Option<&str>) -> Value {
        let (player, timeline) = (&self.session.player, self.session.player.timeline());
        self.problem = match (self.problem.take(), player.console().status()) {
            (known, Status::Error(fault)) => {
                known.or_else(|| Some(Problem::new(self.session.program(), fault, &self.source)))
            }
            _ => None,
        };
        let length = timeline.recording().frames();
        json!({
            "frame": timeline.frame(),
            "length": length.max(timeline.frame()),
            "revision": player.revision(),
            "isPaused": player.is_paused,
            "isRewinding": player.is_rewinding,
            "isFastForwarding": player.is_fast_forwarding,
            "isHalted": player.console().is_halted(),
            "isAtPrompt": player.console().at_prompt(),
            "speed": player.speed.to_string(),
            "status": self.session.status(),
            "replayed": timeline.is_replaying().then(|| timeline.frame() * 100 / length.max(1)),
            "drift": timeline.drift(),
            "problem": self.problem,
            "printed": printed,
            "copied": copied,
        })
    }
}

pub fn read_recording(file: &[u8]) -> Result<Recording> {
    Recording::from_bytes(file).map_err(|cause| cause.to_string())
}

/// Whether the key is taken from the browser, and the command that the page must now perform.
fn key_down(session: &mut Session, event: KeyEvent) -> (bool, Option<Command>) {
    let KeyEvent { code, key, control, shift, is_repeat } = event;
    let Some(stroke) = keystroke(&code, &key) else { return (false, None) };
    let press = KeyPress { stroke, control, shift, is_repeat };
    // Tab must always be able to leave the game. No machine's function key comes without Shift.
    let is_browsers = control || key == "Tab" || key.len() > 1 && key.starts_with('F') && !shift;
    if is_browsers && Command::of(press, session.surface).is_none() {
        return (false, None);
    }
    (true, session.key_down(press))
}
