//! Everything that the window and the terminal show, and all that their keys do. A host passes on
//! events, calls [`App::tick`], and draws what it finds here.

mod actions;
mod browser;
mod dialogs;
mod input;
mod library;
mod menu;
mod playing;
mod save_commands;
mod settings;
mod shelving;
mod status;
mod unsaved;

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use typein_machine::{Kind, Machine, Output, Pad, Program, Status};
use typein_player::{Host, Message, Session, Surface};

use crate::gamepads::Gamepads;
use crate::signals::Signals;
use crate::sound::Speaker;
use crate::{Preview, Source};
pub use library::{Card, Filter, Library, Look, Sight};
pub use menu::{Action, Item, Menu};
pub use playing::Playing;
pub use settings::Settings;

/// The longest that a host sleeps, so that gamepads and saved files are noticed.
const IDLE_POLL: Duration = Duration::from_millis(100);
/// The longest that frames run before the host may draw and read keys again.
const TIME_SLICE: Duration = Duration::from_millis(30);

/// Something that only a host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Leave.
    Quit,
    /// Enter or leave full screen.
    ToggleFullScreen,
    /// Read the clipboard, and pass it to [`App::paste`].
    Paste,
    /// Show the system's file dialog.
    SystemFileDialog,
    /// Pass on what the program sent.
    Send(Output),
}

/// The state of the launcher, the library or the game, and of any dialog over it.
pub struct App {
    /// Whether the inspector is open.
    pub is_inspecting: bool,
    settings: Settings,
    surface: Surface,
    playing: Option<Playing>,
    /// It stays open behind any of its programs.
    library: Option<Library>,
    launcher: Menu,
    previews: Vec<Preview>,
    dialog: Option<Menu>,
    launcher_message: Message,
    requests: Vec<Request>,
    /// There is none while the sound is off.
    speaker: Option<Speaker>,
    gamepads: Gamepads,
    menu_pad: Pad,
    /// Captures being written, each ending in a message.
    jobs: Vec<JoinHandle<String>>,
    signals: Signals,
    /// When the game last ran, unless time has stood still since.
    running_since: Option<Instant>,
    revision: u64,
}

impl App {
    /// Starts with `source` playing or open as a library, or with the launcher.
    pub fn new(settings: Settings, source: Option<Source>) -> Result<App> {
        let mut app = App {
            is_inspecting: false,
            surface: Surface::Window,
            playing: None,
            library: None,
            launcher: Menu::default(),
            previews: Vec::new(),
            dialog: None,
            launcher_message: Message::new(playing::unix_time),
            requests: Vec::new(),
            speaker: (!settings.mute).then(Speaker::open),
            gamepads: Gamepads::new(),
            menu_pad: Pad::default(),
            jobs: Vec::new(),
            signals: Signals::catch()?,
            running_since: None,
            revision: 0,
            settings,
        };
        match source {
            Some(source) => app.open(source)?,
            None => app.show_launcher(),
        }
        Ok(app)
    }

    /// Says which host shows it.
    pub fn set_surface(&mut self, surface: Surface) {
        self.surface = surface;
        self.session_mut().into_iter().for_each(|session| session.surface = surface);
    }

    /// The game being played, with its files; without one, the library or the launcher shows.
    pub fn playing(&self) -> Option<&Playing> {
        self.playing.as_ref()
    }

    /// The game being played, with its inspector.
    pub fn playing_mut(&mut self) -> Option<&mut Playing> {
        self.playing.as_mut()
    }

    /// The game being played.
    pub fn session(&self) -> Option<&Session> {
        Some(&self.playing.as_ref()?.session)
    }

    /// The game being played.
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        Some(&mut self.playing.as_mut()?.session)
    }

    /// The launcher's choices. The games come first, in the order of [`App::previews`].
    pub fn launcher(&self) -> &Menu {
        &self.launcher
    }

    /// The built-in games, each with a picture.
    pub fn previews(&self) -> &[Preview] {
        &self.previews
    }

    /// The dialog that lies over everything, and stops the game.
    pub fn dialog(&self) -> Option<&Menu> {
        self.dialog.as_ref()
    }

    /// Changes with each action, and each move that a gamepad makes in a menu or the library.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What the host must do now.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Runs what is due, and returns how long the host may wait for events before the next call.
    pub fn tick(&mut self) -> Duration {
        let now = Instant::now();
        let elapsed = self.running_since.map_or(Duration::ZERO, |since| now - since);
        if self.signals.ask_to_stop() {
            self.requests.push(Request::Quit);
        }
        self.poll_gamepads();
        self.collect_jobs();
        let is_in_sight = self.playing.is_none();
        if self.library.as_mut().is_some_and(|library| library.tick(is_in_sight)) && is_in_sight {
            self.running_since = None;
            return TIME_SLICE;
        }
        if self.playing.as_ref().is_some_and(Playing::has_file_changed) {
            self.act(Action::Reload);
        }
        self.playing.iter_mut().for_each(|playing| playing.catch_up(self.is_inspecting));
        if self.dialog.is_none() {
            self.with_devices(|session, devices| session.advance(elapsed, devices));
        }
        self.playing.iter_mut().for_each(|playing| playing.write_files_if_due(now));
        let running = self.session().filter(|_| self.dialog.is_none());
        let wait = running.and_then(|session| session.player.until_next_frame());
        self.running_since = wait.map(|_| now);
        wait.map_or(IDLE_POLL, |wait| wait.saturating_sub(now.elapsed()).min(IDLE_POLL))
    }

    /// Writes all that is still to be written. A host calls it if it may not get to drop the app.
    pub fn finish_writing(&mut self) {
        self.playing.iter_mut().for_each(Playing::write_files);
        self.jobs.drain(..).for_each(|job| _ = job.join());
    }

    /// The fault that the last program stopped on, described for the console.
    pub fn failure(&self) -> Option<String> {
        let session = self.session()?;
        match session.player.console().status() {
            Status::Error(fault) => Some(typein_listing::describe_fault(session.program(), fault)),
            _ => None,
        }
    }

    fn with_devices<T>(
        &mut self,
        run: impl FnOnce(&mut Session, &mut Devices<'_>) -> T,
    ) -> Option<T> {
        let playing = self.playing.as_mut()?;
        let mut devices = Devices {
            deadline: Instant::now() + TIME_SLICE,
            speaker: self.speaker.as_mut(),
            source: &playing.source,
            machine: playing.session.program().machine,
            requests: &mut self.requests,
        };
        Some(run(&mut playing.session, &mut devices))
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.finish_writing();
    }
}

struct Devices<'a> {
    deadline: Instant,
    speaker: Option<&'a mut Speaker>,
    source: &'a Source,
    machine: Kind,
    requests: &'a mut Vec<Request>,
}

impl Host for Devices<'_> {
    fn has_time(&mut self) -> bool {
        Instant::now() < self.deadline
    }

    fn play(&mut self, samples: &[i16]) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(samples);
        }
    }

    fn receive(&mut self, output: &Output) {
        self.requests.push(Request::Send(output.clone()));
    }

    fn cart(&mut self, name: &str) -> Option<Program> {
        self.source.cart_beside(name, self.machine)
    }
}
