//! What `typein run` says about a run.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Serialize;
use typein_desktop::Opened;
use typein_machine::{Machine, Status};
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
    status: &'static str,
    error: Option<Error<'a>>,
    pub stdout: Vec<String>,
    pub text: Vec<String>,
    pub memory: BTreeMap<String, String>,
    repairs: &'a [String],
    notes: &'a [String],
    /// The first frame at which a replay did not match its recording.
    drift: Option<u64>,
}

#[derive(Serialize)]
struct Error<'a> {
    message: &'a str,
    line: Option<u32>,
    notes: &'a [String],
}

impl<'a> Report<'a> {
    pub fn new(opened: &'a Opened, timeline: &'a Timeline, peeks: &[Peek]) -> Self {
        let console = timeline.console();
        let (status, error) = match console.status() {
            Status::Running => ("running", None),
            Status::Ended => ("ended", None),
            Status::Error(fault) => (
                "error",
                Some(Error { message: &fault.message, line: fault.line, notes: &fault.notes }),
            ),
        };
        // Of two peeks at one address, the longer is reported.
        let mut peeks = peeks.to_vec();
        peeks.sort_by_key(|peek| peek.length);
        Report {
            machine: console.kind().id(),
            frames: timeline.frame(),
            status,
            error,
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
