//! The loader, from bytes to a program and back.

mod ambiguous;
mod archives;
mod combined;
mod containers;
mod conversion;
mod damage;
mod detection;
mod disks;
mod limits;
mod mutations;
mod parts;
mod programs;
mod readable;
mod repairs;
mod round_trip;
mod tapes;
mod typed;
mod unsupported;
mod web_pages;

use typein_listing::{Format, Loaded, Options, load, save, to_text};
use typein_machine::Kind;

fn try_load(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Loaded, String> {
    load("test", bytes.as_ref(), options, None).map_err(|error| error.to_string())
}

fn loaded(bytes: impl AsRef<[u8]>) -> Loaded {
    try_load(bytes, &Options::default()).unwrap()
}

/// The text of the program that `bytes` loads as.
fn listed(bytes: impl AsRef<[u8]>) -> String {
    to_text(&loaded(bytes).program)
}

fn saved(text: &str, format: Format) -> Vec<u8> {
    save(&loaded(text).program, format).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    try_load(bytes, &Options::default()).map(|loaded| to_text(&loaded.program)).unwrap_err()
}

fn on(machine: Kind) -> Options {
    Options::for_machine(machine)
}

fn picking(pick: &str) -> Options {
    options(|options| options.pick = Some(pick.to_owned()))
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// Asserts that one of `messages` has all of `parts`.
#[track_caller]
fn assert_says(messages: &[String], parts: &[&str]) {
    let says = |message: &String| parts.iter().all(|part| message.contains(part));
    assert!(messages.iter().any(says), "none of {messages:#?} has {parts:?}");
}
