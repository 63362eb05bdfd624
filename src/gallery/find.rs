//! Finds the programs in folders, files and images.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use typein_desktop::Source;
use typein_listing::Options;

use super::{GalleryArgs, PAGE, PICTURES, workers};
use crate::games::GAMES;

/// A file with one of these endings is meant as a program, and is shown even if it will not load.
const PROGRAM_ENDINGS: &[&str] =
    &[".p8", ".p8.png", ".p8.rom", ".bas", ".asc", ".cas", ".dsk", ".prg", ".d64"];
/// A file with one of these may hold a program.
const POSSIBLE_ENDINGS: &[&str] = &[".txt", ".lua", ".png", ".html", ".htm", ".url", ".clip"];

/// Something to run.
#[derive(Clone)]
pub struct Found {
    pub source: Source,
    /// As it would be given to `typein play`.
    pub path: String,
    is_meant: bool,
}

struct Search {
    files: Vec<Found>,
    /// What has been visited or must not be, by real path.
    seen: BTreeSet<PathBuf>,
}

/// Every program, in the order of their paths, and the files that might have held one and did not.
pub fn programs(arguments: &GalleryArgs, jobs: usize) -> Result<(Vec<Found>, Vec<String>)> {
    let own = [PAGE, PICTURES].map(|name| arguments.output.join(name).canonicalize());
    let mut search = Search { files: Vec::new(), seen: own.into_iter().flatten().collect() };
    for argument in &arguments.paths {
        match Source::from_argument(argument, GAMES)? {
            Source::File(path, None) if path.is_dir() => search.visit(&path),
            source => {
                let path = argument.to_string_lossy().into_owned();
                search.files.push(Found { source, path, is_meant: true });
            }
        }
    }
    let options = arguments.loading.options();
    let contents = workers::map("reading", &search.files, jobs, |_, file| file.contents(&options));
    let (mut found, mut skipped) = (Vec::new(), Vec::new());
    for (file, contents) in search.files.into_iter().zip(contents) {
        match contents {
            Ok(programs) if programs.is_empty() => skipped.push(file.path),
            Ok(programs) => found.extend(programs),
            Err(_) => found.push(file),
        }
    }
    Ok((found, skipped))
}

impl Search {
    fn visit(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        // Links may lead round in a circle.
        if path.canonicalize().is_ok_and(|real| !self.seen.insert(real)) {
            return;
        }
        let is_meant = match fs::read_dir(path) {
            Ok(entries) => {
                let shown = entries
                    .flatten()
                    .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
                let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
                paths.sort();
                return paths.iter().for_each(|path| self.visit(path));
            }
            // Reading a pipe or a device might never end.
            Err(_) if !path.is_file() && path.exists() => return,
            Err(_) if ends_in(PROGRAM_ENDINGS) => true,
            Err(_) if ends_in(POSSIBLE_ENDINGS) => false,
            Err(_) => return,
        };
        let source = Source::File(path.to_owned(), None);
        self.files.push(Found { source, path: path.display().to_string(), is_meant });
    }
}

impl Found {
    /// The programs in this file.
    fn contents(&self, options: &Options) -> Vec<Found> {
        match self.source.open(options) {
            Ok(opened) if self.source.needs_pick(&opened, options) => {
                let picks = opened.choices.iter().map(|choice| Found {
                    source: self.source.picking(&choice.pick),
                    path: format!("{}:{}", self.path, choice.pick),
                    is_meant: true,
                });
                picks.collect()
            }
            Err(_) if !self.is_meant => Vec::new(),
            _ => vec![self.clone()],
        }
    }
}
