//! What `typein run` says about a run.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Serialize;
use typein_desktop::Opened;
use typein_machine::{Fault, Machine, Status};
use typein_player::{Console, Timeline};

const ADDRESS_SPACE: u32 = 0x1_0000;

/// A stretch of memory: `ADDRESS:LENGTH`.
#[derive(Clone, Copy)]
pub struct Peek {
    address: u32,
    length: u32,
}

#[derive(Serialize)]
pub struct Report<'a> {
    machine: &'static str,
    frames: u64,
    #[serde(flatten)]
    ending: Ending,
    pub stdout: Vec<String>,
    pub text: Vec<String>,
    pub memory: BTreeMap<String, String>,
    repairs: &'a [String],
    notes: &'a [String],
    /// The first frame at which a replay did not match its recording.
    drift: Option<u64>,
}

/// How a program first stopped, if it has.
#[derive(Default, Serialize)]
pub struct Ending {
    /// `running`, `ended` or `error`; in a gallery, also `unusable`.
    pub status: &'static str,
    pub error: Option<Failure>,
}

#[derive(Serialize)]
pub struct Failure {
    pub message: String,
    pub line: Option<u32>,
    pub notes: Vec<String>,
}

impl Ending {
    pub fn of(console: &Console) -> Ending {
        let (status, error) = match console.status().clone() {
            Status::Running => ("running", None),
            Status::Ended => ("ended", None),
            Status::Error(Fault { message, line, notes, .. }) => {
                ("error", Some(Failure { message, line, notes }))
            }
        };
        Ending { status, error }
    }

    /// For a file that could not be loaded or run.
    pub fn unusable(message: String) -> Ending {
        let failure = Failure { message, line: None, notes: Vec::new() };
        Ending { status: "unusable", error: Some(failure) }
    }
}

impl<'a> Report<'a> {
    pub fn new(opened: &'a Opened, timeline: &'a Timeline, peeks: &[Peek]) -> Self {
        let console = timeline.console();
        // Of two peeks at one address, the longer is reported.
        let mut peeks = peeks.to_vec();
        peeks.sort_by_key(|peek| peek.length);
        Report {
            machine: console.kind().id(),
            frames: timeline.frame(),
            ending: Ending::of(console),
            stdout: Vec::new(),
            text: console.text_screen().map(|screen| screen.rows()).unwrap_or_default(),
            memory: peeks.iter().map(|peek| peek.read(console)).collect(),
            repairs: &opened.repairs,
            notes: &opened.notes,
            drift: timeline.drift(),
        }
    }
}

impl Peek {
    fn read(self, console: &Console) -> (String, String) {
        let addresses = self.address..self.address + self.length;
        let digits = addresses.map(|address| format!("{:02x}", console.peek(address as u16)));
        (format!("{:#06x}", self.address), digits.collect())
    }
}

impl FromStr for Peek {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |digits: &str| -> Result<u32, String> {
            let hex = ["0x", "0X", "$"].iter().find_map(|prefix| digits.strip_prefix(prefix));
            let parsed = hex.map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
            parsed.map_err(|_| format!("{digits:?} is not a number such as 1024 or 0x400"))
        };
        let (address, length) = text.split_once(':').unwrap_or((text, "1"));
        let peek = Peek { address: number(address)?, length: number(length)? };
        if peek.address.saturating_add(peek.length) > ADDRESS_SPACE {
            return Err("memory ends at 0xffff".into());
        }
        Ok(peek)
    }
}
