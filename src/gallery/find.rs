//! Finds the programs in folders, files and images, and accounts for every other file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use typein_desktop::{Boundary, Source};
use typein_listing::{Format, LoadError, LoadErrorKind, Options, programs_among};
use typein_machine::checksum;
use walkdir::{DirEntry, WalkDir};

use super::site::{PICTURES, plain_stem};
use super::workers::Workers;
use super::{GalleryArgs, INDEX, PAGE};
use crate::games::GAMES;

/// Files with these endings are often something other than a program.
const DOUBTFUL_ENDINGS: &[&str] = &["txt", "text", "lua", "png", "rom", "url", "clip", "wav"];
/// Pages, which are searched for listings.
const PAGE_ENDINGS: &[&str] = &["html", "htm", "md", "markdown"];

/// Something to run.
#[derive(Clone)]
pub struct Found {
    pub source: Source,
    /// As it would be given to `typein play`.
    pub path: String,
    promise: Promise,
}

/// What a file's name says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Promise {
    /// It is meant as a program, and is shown even if it will not load.
    Program,
    /// It may hold one.
    Listing,
    /// Only its content can show that it is one.
    Nothing,
}

/// What is in the paths that were given.
pub struct Contents {
    /// Every program, in the order of their paths.
    pub programs: Vec<Found>,
    /// Every other file that is not hidden, and why it has no card.
    pub skipped: BTreeMap<String, String>,
    /// Nothing outside it is read.
    pub boundary: Boundary,
}

pub fn search(
    arguments: &GalleryArgs,
    old_files: &BTreeSet<String>,
    workers: &Workers,
) -> Result<Contents> {
    let sources = arguments.paths.iter().map(|path| Source::from_argument(path, GAMES));
    let sources: Vec<Source> = sources.collect::<Result<_>>()?;
    let boundary = Boundary::around(sources.iter().filter_map(Source::path));
    let mut contents = Contents { programs: Vec::new(), skipped: BTreeMap::new(), boundary };
    let own = [PAGE, INDEX, PICTURES].into_iter().chain(old_files.iter().map(String::as_str));
    let own: Vec<PathBuf> = own.map(|name| arguments.output.join(name)).collect();
    let own = Boundary::around(own.iter().map(PathBuf::as_path));
    let (mut files, mut seen) = (Vec::new(), BTreeMap::new());
    for (source, argument) in sources.into_iter().zip(&arguments.paths) {
        match source {
            Source::File(folder, None) if folder.is_dir() => {
                contents.walk(&folder, &own, &mut seen, &mut files);
            }
            source => {
                let path = argument.to_string_lossy().into_owned();
                files.push(Found { source, path, promise: Promise::Program });
            }
        }
    }
    let options = arguments.loading.options();
    let read =
        workers.map("reading", &files, |_, file| file.programs(&options, &contents.boundary));
    let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
    let best: BTreeSet<usize> = programs_among(&paths).iter().map(|all| all.files[0]).collect();
    for (at, (file, programs)) in files.into_iter().zip(read).enumerate() {
        let is_commentary = file.promise == Promise::Listing && !best.contains(&at);
        match programs {
            Ok(Ok(pieces)) if is_commentary && pieces.len() > 1 => {
                let why = "it quotes a program in pieces: name it to have each one run";
                contents.skipped.insert(file.path, why.into());
            }
            Ok(Ok(programs)) => contents.programs.extend(programs),
            Ok(Err(why)) => _ = contents.skipped.insert(file.path, why),
            Err(_panic) => contents.programs.push(file),
        }
    }
    Ok(contents)
}

impl Contents {
    /// Links are not followed: what one leads to is either outside, or is reached by its own name.
    fn walk(
        &mut self,
        folder: &Path,
        own: &Boundary,
        seen: &mut BTreeMap<PathBuf, String>,
        files: &mut Vec<Found>,
    ) {
        let is_shown = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !is_hidden && !own.holds(entry.path())
        };
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let (path, why) = match entry {
                Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => continue,
                Ok(entry) => (entry.path().to_owned(), self.obstacle(entry.path(), seen)),
                Err(cause) => (cause.path().unwrap_or(folder).to_owned(), Some(cause.to_string())),
            };
            let name = path.display().to_string();
            match why {
                Some(why) => _ = self.skipped.insert(name, why),
                None => {
                    let promise = Promise::of(&path);
                    files.push(Found { source: Source::File(path, None), path: name, promise });
                }
            }
        }
    }

    /// Why a file cannot or need not be read.
    fn obstacle(&self, path: &Path, seen: &mut BTreeMap<PathBuf, String>) -> Option<String> {
        let Ok(real) = path.canonicalize() else { return Some("a link to nothing".into()) };
        if !self.boundary.holds(&real) {
            Some("a link that leads outside the paths given".into())
        } else if real.is_dir() {
            Some("a link to a folder".into())
        } else if !real.is_file() {
            // Reading one might never end.
            Some("a pipe or a device".into())
        } else if let Some(first) = seen.get(&real) {
            Some(format!("the same file as {first}"))
        } else {
            seen.insert(real, path.display().to_string());
            None
        }
    }
}

impl Promise {
    fn of(path: &Path) -> Promise {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_doubtful = DOUBTFUL_ENDINGS.contains(&ending) && !name.contains(".p8.");
        if is_doubtful || PAGE_ENDINGS.contains(&ending) {
            Promise::Listing
        } else if Format::from_file_name(&name).is_some() {
            Promise::Program
        } else {
            Promise::Nothing
        }
    }
}

impl Found {
    /// The same in every run that finds it at the same place, whatever else is found.
    pub fn id(&self) -> String {
        let (name, place) = match &self.source {
            Source::File(path, pick) => {
                let real = path.canonicalize().unwrap_or_else(|_| path.clone());
                let stem = real.file_stem().unwrap_or_default().to_string_lossy();
                let pick = pick.as_deref().unwrap_or_default().as_bytes();
                let place = [real.as_os_str().as_encoded_bytes(), pick].join(&0);
                (stem.chars().take(24).collect(), place)
            }
            Source::Bytes(bytes, _) => {
                (String::from("text"), [bytes, self.path.as_bytes()].concat())
            }
            _ => return plain_stem(&self.path),
        };
        format!("{}-{:016x}", plain_stem(&name), checksum(&place))
    }

    /// The programs in this file, or why there are none.
    fn programs(&self, options: &Options, boundary: &Boundary) -> Result<Vec<Found>, String> {
        let opened = match self.source.open_within(options, boundary) {
            Ok(opened) => opened,
            Err(cause) => {
                let kind = cause.downcast_ref::<LoadError>().map(LoadError::kind);
                let is_entry = self.promise == Promise::Program
                    || self.promise == Promise::Listing
                        && matches!(kind, Some(LoadErrorKind::UnsupportedMachine(_)));
                return if is_entry {
                    Ok(vec![self.clone()])
                } else {
                    Err(cause.root_cause().to_string())
                };
            }
        };
        // Much source code and many settings files would pass for Lua.
        let is_bare_code = opened.format == Some(Format::Text)
            && !typein_catalog::spec(opened.program.machine).play.has_prompt;
        if self.promise == Promise::Nothing && is_bare_code {
            return Err("its ending is not a program's: name it to have it run".into());
        }
        if !self.source.needs_pick(&opened, options) {
            return Ok(vec![self.clone()]);
        }
        let picks = opened.choices.iter().map(|choice| &choice.pick);
        Ok(picks.flat_map(|pick| self.programs_at(pick, options, boundary)).collect())
    }

    /// A choice in an archive may be a disk, a tape or an archive, with choices of its own.
    fn programs_at(&self, pick: &str, options: &Options, boundary: &Boundary) -> Vec<Found> {
        let found = |pick: &str| Found {
            source: self.source.picking(pick),
            path: format!("{}:{pick}", self.path),
            promise: Promise::Program,
        };
        let open = || found(pick).source.open_within(options, boundary).ok();
        let may_hold_several = |format: Format| format.is_image() || format == Format::Zip;
        let opened =
            Format::from_file_name(pick).is_some_and(may_hold_several).then(open).flatten();
        let choices = opened.iter().flat_map(|opened| &opened.choices);
        let within = choices.filter(|choice| choice.pick.starts_with(&format!("{pick}:")));
        let programs: Vec<Found> = within.map(|choice| found(&choice.pick)).collect();
        if programs.is_empty() { vec![found(pick)] } else { programs }
    }
}
