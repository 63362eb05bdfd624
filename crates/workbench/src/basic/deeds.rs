//! What a program does that the ten-liner contest forbids: machine code, changing itself, loading.
//!
//! The text shows most of it, whether or not a run gets there. A `POKE` whose address is worked out
//! can start code or change a line unseen, so a program that pokes is also run.

use std::collections::BTreeSet;

use typein_language::{AccessKind, ConsoleFiles, Constants, Listing, Statement, Token, is_in};
use typein_machine::{Input, Machine, Pause, Progress, Status};
use typein_player::Console;

use super::BasicProgram;
use crate::Trials;
use crate::compare::Trial;
use crate::rules::TEN_LINES;

/// How long the commands that a program has typed for itself are given to run.
const TYPING_FRAMES: u64 = 200;

/// The words that change a program's lines.
pub(super) const EDITING: &[&str] = &["DEL", "DELETE", "EDIT", "RENUM", "RENUMBER", "MERGE"];

/// The lines that do each thing.
pub(super) struct Deeds {
    pub machine_code: BTreeSet<u32>,
    pub self_modifying: BTreeSet<u32>,
    pub loading: BTreeSet<u32>,
}

impl Deeds {
    pub fn of(basic: BasicProgram<'_>, trials: &Trials) -> Deeds {
        let listing = basic.listing();
        let using = |words| listing.lines_where(|each| each.uses(words)).into_iter().collect();
        let mut deeds = Deeds {
            machine_code: using(&["SYS", "EXEC", "USR"]),
            self_modifying: using(EDITING),
            loading: loading_lines(&listing),
        };
        let text = basic.text_addresses(&listing);
        for access in listing.accesses() {
            if access.starts_own_code {
                deeds.machine_code.insert(access.line.into());
            }
            if access.kind == AccessKind::Write && access.is_exact && access.is_in(text.as_slice())
            {
                deeds.self_modifying.insert(access.line.into());
            }
        }
        // A longer program is outside every category whatever it does.
        if listing.lines.len() <= TEN_LINES && listing.uses(&["POKE"]) {
            for trial in Trial::all(basic.program, trials) {
                deeds.watch(basic, &trial);
            }
        }
        deeds
    }

    fn watch(&mut self, basic: BasicProgram<'_>, trial: &Trial<'_>) {
        let lines = basic.lines();
        let is_changed = |console: &Console| {
            let now = basic.version(&console.program()).lines();
            // `NEW` and a reset are ways to quit.
            now != lines && !now.is_empty()
        };
        let mut console = trial.start(basic.program);
        // The line of the last statement, and the first that put keys in the keyboard buffer.
        let (mut line, mut typist) = (None, None);
        for frame in 0..trial.frames {
            console.begin_frame(&trial.input_at(frame));
            loop {
                let progress = console.resume(Pause::NextStatement);
                let Some(trace) = console.trace() else { return };
                if let Some((address, _)) = trace.poked {
                    typist = typist
                        .or(line.filter(|_| is_in(basic.language.memory.keyboard_buffer, address)));
                    if trace.text_used.is_some()
                        && self.self_modifying.is_empty()
                        && is_changed(&console)
                    {
                        self.self_modifying.extend(line);
                    }
                }
                if progress == Progress::FrameDone {
                    break;
                }
                line = console.current_line();
            }
            if *console.status() != Status::Running {
                break;
            }
        }
        // Code on an interrupt outlives the program, and typed commands only run after it.
        if *console.status() != Status::Running {
            (0..TYPING_FRAMES).for_each(|_| console.run_frame(&Input::default()));
        }
        if self.self_modifying.is_empty() && is_changed(&console) {
            self.self_modifying.extend(typist);
        }
        if self.machine_code.is_empty() {
            let running = console.trace().and_then(|trace| trace.machine_code);
            let is_listed = |number: &u32| lines.iter().any(|it| u32::from(it.number) == *number);
            let last = lines.last().map(|last| last.number.into());
            self.machine_code.extend(running.and_then(|at| Some(at).filter(is_listed).or(last)));
        }
    }
}

/// The lines that read a program or data from a disk or tape.
fn loading_lines(listing: &Listing) -> BTreeSet<u32> {
    let constants = Constants::of(listing);
    let argument =
        |statement: &Statement, at: usize| constants.value(statement.arguments().get(at)?);
    let is_console = |devices: &[u8], open: &Statement| {
        devices.iter().any(|&device| argument(open, 1) == Some(device.into()))
    };
    // The numbers of the files that are opened on a disk or tape. `None` may be any.
    let mut stored = BTreeSet::new();
    if let ConsoleFiles::Devices(devices) = listing.language.behaviour.console {
        let opens = listing.statements().map(|(_, each)| each).filter(|each| each.word() == "OPEN");
        let others = opens.filter(|open| !is_console(devices, open));
        stored.extend(others.map(|open| argument(open, 0).map(|file| file as u8)));
    }
    let is_stored = |file: Option<f64>| match (listing.language.behaviour.console, file) {
        (ConsoleFiles::FileZero, _) => file != Some(0.0),
        (_, Some(file)) => stored.contains(&Some(file as u8)) || stored.contains(&None),
        (_, None) => !stored.is_empty(),
    };
    let loads = |statement: &Statement| match &statement.0[..] {
        [Token::Word("INPUT#"), ..] | [Token::Word("INPUT" | "GET"), Token::Sign(b'#'), ..] => {
            is_stored(argument(statement, 0))
        }
        [Token::Word("LINE"), rest @ ..]
            if matches!(rest, [Token::Word("INPUT"), Token::Sign(b'#'), ..]) =>
        {
            is_stored(argument(&Statement(rest.to_vec()), 0))
        }
        _ => loads_program(statement) || statement.uses(&["DSKI$", "FREAD", "FLREAD", "SREAD"]),
    };
    listing.lines_where(loads).into_iter().collect()
}

pub(super) fn loads_program(statement: &Statement) -> bool {
    match &statement.0[..] {
        [Token::Word("RUN"), Token::Text(_), ..] => true,
        [Token::Word("RUN"), Token::Name(name), ..] => name.suffix == Some(b'$'),
        _ => matches!(statement.word(), "LOAD" | "CLOAD" | "DLOAD" | "MERGE" | "CHAIN"),
    }
}
