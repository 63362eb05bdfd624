//! `typein gallery`

mod entry;
mod film;
mod find;
mod page;
mod workers;

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use serde::Serialize;
use typein_desktop::write_atomically;
use typein_player::Event;
use typein_workbench::Rules;

use crate::Outcome;
use crate::program::{BootArgs, LoadingArgs};
use crate::rules::RulesParser;
use crate::terminal_text::tell;
use entry::Entry;

/// Raised when a field of `index.json` is removed or changes its meaning.
const INDEX_VERSION: u32 = 1;
const PAGE: &str = "index.html";
const INDEX: &str = "index.json";
const PICTURES: &str = "pictures";

/// Run every program in some folders, and write a page of their pictures and verdicts
#[derive(Args)]
#[command(after_help = "\
Examples:
  typein gallery entries/ -o site --rules pur-80
  typein gallery games.d64 carts/ -o site --input 120:SPACE

A program that fails is shown with its error, and does not change the exit status.")]
pub struct GalleryArgs {
    /// Folders to search, files, disk and tape images, or built-in games
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<OsString>,
    /// The folder for index.html, index.json and the pictures
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// Check the programs against these limits; repeatable [default: show the tightest that each meets]
    #[arg(long, value_name = "NAME", value_parser = RulesParser)]
    rules: Vec<Rules>,
    /// Video frames to run each for [default: 600 for a cart, 1500 for BASIC]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Keys to press in every program, as for `typein run` [default: space and fire, when the
    /// picture stands still]
    #[arg(long, value_name = "EVENT")]
    input: Vec<Event>,
    /// Press nothing
    #[arg(long, conflicts_with = "input")]
    no_keys: bool,
    #[command(flatten)]
    boot: BootArgs,
    /// The page's heading
    #[arg(long, default_value = "Gallery")]
    title: String,
    /// How many programs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    loading: LoadingArgs,
}

/// All that the page shows.
#[derive(Serialize)]
struct Index<'a> {
    version: u32,
    title: &'a str,
    /// The rules that were asked for.
    rules: &'a [Rules],
    entries: Vec<Entry>,
    /// The text files and pictures in which no program was found.
    skipped: Vec<String>,
}

impl GalleryArgs {
    pub fn execute(self) -> Result<Outcome> {
        let page_path = self.output.join(PAGE);
        check_replaceable(&page_path, page::is_gallery)?;
        check_replaceable(&self.output.join(INDEX), is_index)?;
        let jobs = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let (found, skipped) = find::programs(&self, jobs)?;
        if found.is_empty() {
            bail!("no program was found: name a listing, cart, disk or tape, or a folder of them");
        }
        let pictures = self.output.join(PICTURES);
        fs::create_dir_all(&pictures)
            .with_context(|| format!("cannot make {}", pictures.display()))?;

        let run = |number, found: &_| Entry::run(number + 1, found, &self);
        let results = workers::map("running", &found, jobs, run);
        let entries = (results.into_iter().zip(&found)).map(|(result, found)| {
            result.unwrap_or_else(|panic| Ok(Entry::unusable(found, panic)))
        });
        let entries = entries.collect::<Result<_>>()?;
        let (title, rules) = (&self.title, &self.rules);
        let index = Index { version: INDEX_VERSION, title, rules, entries, skipped };
        write_atomically(&self.output.join(INDEX), &serde_json::to_vec_pretty(&index)?)?;
        write_atomically(&page_path, page::render(&index).as_bytes())?;
        tell(&format!("{}: {}", page_path.display(), index.summary()));
        Ok(Outcome::Success)
    }
}

fn check_replaceable(path: &Path, is_ours: fn(&[u8]) -> bool) -> Result<()> {
    if fs::read(path).is_ok_and(|old| !is_ours(&old)) {
        bail!("{} exists and is not a gallery's: give -o another folder", path.display());
    }
    Ok(())
}

fn is_index(file: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(file)
        .is_ok_and(|index| index["entries"].is_array() && index["skipped"].is_array())
}

impl Index<'_> {
    fn summary(&self) -> String {
        let count =
            |test: fn(&Entry) -> bool| self.entries.iter().filter(|each| test(each)).count();
        let total = self.entries.len();
        let failed = count(|entry| entry.ending.error.is_some());
        let plural = if total == 1 { "" } else { "s" };
        let mut summary =
            format!("{total} program{plural}, {} ran, {failed} failed", total - failed);
        if !self.rules.is_empty() {
            summary += &format!(", {} outside the rules", count(Entry::breaks_rules));
        }
        summary
    }
}
