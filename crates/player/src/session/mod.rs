//! One program being played by a person, the same on every host.

mod capture;
mod commands;
mod keys;
mod status;

use std::sync::Arc;
use std::time::Duration;

use typein_catalog::{PlaySpec, spec};
use typein_listing::TextLine;
use typein_machine::{Boot, Machine, Program, Revision, Status, checksum};

use crate::stores::Step;
use crate::{Command, Host, Player, Recording, Saves, StoreError, Surface, Timeline};
pub use capture::Capture;
pub use commands::Reply;
pub use status::Message;

/// Tells the time since 1970 UTC. It gives seeds and the date, and times messages.
pub type Clock = fn() -> Duration;

/// The most seeds that every machine tells apart.
const SEEDS: u64 = 32_767;

/// A [`Player`] with its seed, its saved data, the lines typed at its prompt, its commands and its
/// status line.
pub struct Session {
    /// The game. Turn its time back through [`Session::obey`], so that the saved data follows.
    pub player: Player,
    /// Where it is shown.
    pub surface: Surface,
    clock: Clock,
    /// The seed of every start, instead of a fresh one.
    fixed_seed: Option<i32>,
    saves: Option<Saves>,
    /// The saved data of a kept game, until its replay is over.
    waiting_saves: Option<Saves>,
    store_error: Option<StoreError>,
    /// The listing when it was last the same as a file, from the first sight of the prompt on.
    /// Before then any change is the program's own doing.
    saved_lines: Option<Vec<TextLine>>,
    is_fault_read: bool,
    /// Whether the last key was the one that stops a running program.
    is_broken_off: bool,
    /// The commands that last while their key is held, by that key.
    held: Vec<(u32, Command)>,
    message: Message,
}

impl Session {
    /// How often a host calls [`Session::save`], so that a kill loses less than a second.
    pub const SAVE_INTERVAL: Duration = Duration::from_millis(500);

    /// Starts `program`. The date comes from `clock`, and so does each start's seed unless `boot`
    /// has one. If `saves` cannot be read, nothing is saved and the status line says so.
    pub fn start(
        program: Arc<Program>,
        mut boot: Boot,
        mut saves: Option<Saves>,
        surface: Surface,
        clock: Clock,
    ) -> Session {
        let store_error =
            saves.as_mut().and_then(|saves| saves.load(program.machine, &mut boot).err());
        let saves = saves.filter(|_| store_error.is_none());
        let fixed_seed = boot.seed;
        let timeline = Timeline::start(program, dated(boot, clock));
        let mut session = Session::of(timeline, surface, clock);
        session.player.controls.reads.chosen = saves.as_ref().and_then(Saves::steering);
        Session { fixed_seed, saves, store_error, ..session }
    }

    /// Replays a recording, and lets the user play on at its end. It carries its own store, so
    /// today's saved data is neither read nor changed.
    pub fn replay(recording: Recording, surface: Surface, clock: Clock) -> Session {
        Session::of(Timeline::replay(recording), surface, clock)
    }

    /// Goes straight to the end of a kept game. What the program saves from there on joins
    /// `saves`, but never replaces what has been saved since the game was kept.
    pub fn resume(
        recording: Recording,
        mut saves: Option<Saves>,
        surface: Surface,
        clock: Clock,
    ) -> Session {
        let machine = recording.program().machine;
        let mut session = Session::replay(recording, surface, clock);
        session.store_error =
            saves.as_mut().and_then(|saves| saves.load(machine, &mut Boot::default()).err());
        session.waiting_saves = saves.filter(|_| session.store_error.is_none());
        session.player.controls.reads.chosen =
            session.waiting_saves.as_ref().and_then(Saves::steering);
        session.player.skip_replay();
        session.attach_saves_if_live();
        session
    }

    fn of(timeline: Timeline, surface: Surface, clock: Clock) -> Session {
        let start = timeline.recording();
        let saved_lines = start.boot().at_prompt.then(|| typein_listing::lines(start.program()));
        Session {
            player: Player::new(timeline),
            surface,
            clock,
            fixed_seed: None,
            saves: None,
            waiting_saves: None,
            store_error: None,
            saved_lines,
            is_fault_read: false,
            is_broken_off: false,
            held: Vec::new(),
            message: Message::new(clock),
        }
    }

    /// Runs the frames that are due after `elapsed` of real time.
    pub fn advance(&mut self, elapsed: Duration, host: &mut impl Host) {
        if self.player.is_rewinding {
            self.travel(|player| player.advance(elapsed, host));
        } else {
            self.player.advance(elapsed, host);
        }
        self.attach_saves_if_live();
        let console = self.player.console();
        self.is_fault_read &= *console.status() != Status::Running;
        if self.saved_lines.is_none() && console.at_prompt() {
            self.mark_lines_saved();
        }
    }

    /// Writes what the program has saved, if anything. A failure is shown on the status line, and
    /// the next call tries again.
    pub fn save(&mut self) {
        if let Some(saves) = &mut self.saves {
            self.store_error = saves.save(self.player.timeline()).err();
        }
    }

    /// Why the program's saved data is not being kept.
    pub fn store_error(&self) -> Option<&StoreError> {
        self.store_error.as_ref()
    }

    /// The program as this run started with it.
    pub fn program(&self) -> &Arc<Program> {
        self.player.timeline().recording().program()
    }

    /// The program with any lines typed at the prompt.
    pub fn program_now(&self) -> Program {
        let mut program = Program::clone(self.program());
        if self.saved_lines.is_some() {
            program.code = self.player.console().program().code;
        }
        program
    }

    /// Whether lines have been typed at the prompt that are in no file.
    pub fn has_unsaved_lines(&self) -> bool {
        self.saved_lines.as_ref().is_some_and(|saved| {
            let lines = typein_listing::lines(&self.program_now());
            !lines.is_empty() && lines != *saved
        })
    }

    /// Takes the listing as it stands to be safe in a file, or not wanted.
    pub fn mark_lines_saved(&mut self) {
        if self.spec().has_prompt {
            self.saved_lines = Some(typein_listing::lines(&self.player.console().program()));
        }
    }

    /// Runs the program again from its start, with any lines that were typed.
    pub fn restart(&mut self) {
        self.start_over(Arc::new(self.program_now()));
    }

    /// Runs another version of the program instead, with the same saved data.
    pub fn replace_program(&mut self, program: Arc<Program>) {
        self.saved_lines = None;
        self.start_over(program);
    }

    fn start_over(&mut self, program: Arc<Program>) {
        self.note_store(Step::Play);
        self.saves = self.saves.take().or(self.waiting_saves.take());
        let mut boot = self.player.timeline().recording().boot().clone();
        (boot.seed, boot.at_prompt) = (self.fixed_seed, false);
        boot.revision = Revision::default();
        // This stands if there is no storage, or it fails; else other players' saves come in too.
        boot.store = self.player.console().store().clone();
        if let Some(saves) = &mut self.saves {
            self.store_error = saves.load(program.machine, &mut boot).err();
        }
        self.player.restart(Timeline::start(program, dated(boot, self.clock)));
        self.held.clear();
        self.is_fault_read = false;
    }

    fn attach_saves_if_live(&mut self) {
        let is_live = !self.player.timeline().is_replaying();
        if let Some(mut saves) = self.waiting_saves.take_if(|_| is_live) {
            saves.resume(self.player.console().store());
            self.saves = Some(saves);
        }
    }

    /// Moves in time, and keeps that apart from what the program itself does to its store.
    fn travel<T>(&mut self, go: impl FnOnce(&mut Player) -> T) -> T {
        self.note_store(Step::Play);
        let outcome = go(&mut self.player);
        self.note_store(Step::TimeTravel);
        outcome
    }

    fn note_store(&mut self, step: Step) {
        if let Some(saves) = &mut self.saves {
            saves.note(self.player.timeline(), step);
        }
    }

    fn spec(&self) -> &'static PlaySpec {
        &spec(self.program().machine).play
    }
}

/// `boot` with today's date, and a fresh seed if it has none.
fn dated(mut boot: Boot, clock: Clock) -> Boot {
    let now = clock();
    boot.seed = boot.seed.or(Some((checksum(&now.as_nanos().to_le_bytes()) % SEEDS) as i32 + 1));
    boot.unix_time = now.as_secs() as i64;
    boot
}
