//! A machine on the test bench.

use typein_basic::{Line, link_lines, split_number};
use typein_coco::Coco;
use typein_coco::tokens::{KEYWORDS, PROGRAM_START};
use typein_machine::{Boot, Input, Key, Kind, Machine, Program, Status};
use typein_tandy::tokens::BYTE_ORDER;

pub fn program(listing: &str) -> Program {
    let line = |text: &str| {
        let (number, body) = split_number(text.as_bytes()).unwrap();
        Line {
            number: number.unwrap(),
            tokens: KEYWORDS.tokenise(body, KEYWORDS.vocabulary_for(body)),
        }
    };
    let lines: Vec<Line> = listing.lines().map(line).collect();
    Program::new(Kind::Coco, link_lines(&lines, PROGRAM_START, BYTE_ORDER))
}

pub fn start(listing: &str) -> Coco {
    Coco::new(&program(listing), &Boot::default())
}

/// Runs a program until it stops.
pub fn run(listing: &str) -> Coco {
    let mut coco = start(listing);
    coco.finish();
    coco
}

/// What a program leaves on the screen, without the closing `OK`.
pub fn shown(listing: &str) -> String {
    run(listing).text().trim_end_matches("OK").trim_end().to_owned()
}

/// The message that a program fails with.
pub fn failure(listing: &str) -> String {
    match run(listing).status() {
        Status::Error(fault) => fault.message.clone(),
        status => panic!("{listing}: {status:?}"),
    }
}

pub fn holding(keys: &[Key]) -> Input {
    let mut input = Input::default();
    input.keys = keys.to_vec();
    input
}

pub trait Bench: Machine {
    fn hold(&mut self, input: &Input, frames: usize) {
        (0..frames).for_each(|_| self.run_frame(input));
    }

    fn wait(&mut self, frames: usize) {
        self.hold(&Input::default(), frames);
    }

    /// Runs until the prompt, and gives the frames that took.
    fn finish(&mut self) -> usize {
        for frames in 0..100_000 {
            if self.at_prompt() {
                return frames;
            }
            self.wait(1);
        }
        panic!("still running, at {:?}", self.current_line());
    }

    /// At the pace at which pasted text is typed.
    fn press(&mut self, key: Key) {
        self.hold(&holding(&[key]), 2);
        self.wait(2);
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(Key::Char(character.to_ascii_lowercase()));
        }
    }

    /// Types a line, and waits for the prompt.
    fn enter(&mut self, line: &str) {
        self.type_text(line);
        self.press(Key::Enter);
        self.finish();
        self.wait(8);
    }

    /// What a command prints on a clear screen, without the closing `OK`.
    fn reply(&mut self, command: &str) -> String {
        self.press(Key::Home);
        self.enter(command);
        let rows = self.text_screen().unwrap().rows();
        rows[command.len() / 32 + 1..].join("\n").trim_end_matches("OK").trim_end().to_owned()
    }

    fn text(&self) -> String {
        self.text_screen().unwrap().rows().join("\n")
    }
}

impl Bench for Coco {}
