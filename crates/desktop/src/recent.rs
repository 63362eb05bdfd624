//! What was opened lately: a version line, then a path a line, newest first. A program on a disk or
//! in an archive is `PATH:NAME`, and a library's path ends with a slash.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Source;
use crate::paths::{canonical, data_folder};
use crate::writing::write_atomically;

const HEADING: &str = "typein-recent 1";
const FILE_NAME: &str = "recent.txt";
const SHOWN_GAMES: usize = 6;
const SHOWN_LIBRARIES: usize = 4;
/// Of each kind. More than are shown, so that a file which is soon removed again pushes none off the list.
const KEPT: usize = 12;

/// The programs played lately that still exist.
pub fn games() -> Vec<Source> {
    lines().iter().filter_map(|line| game(line)).take(SHOWN_GAMES).collect()
}

/// The same for the folders, archives and disks that were opened as libraries.
pub fn libraries() -> Vec<PathBuf> {
    lines().iter().filter_map(|line| library(line)).take(SHOWN_LIBRARIES).collect()
}

/// `pick` is the program's name in the file, if it has several.
pub fn add(path: &Path, pick: Option<&str>) -> Result<()> {
    add_line(path, &pick.map(|pick| format!(":{pick}")).unwrap_or_default())
}

pub fn add_library(path: &Path) -> Result<()> {
    add_line(path, "/")
}

fn lines() -> Vec<String> {
    let read = || -> Result<String> { Ok(fs::read_to_string(data_folder()?.join(FILE_NAME))?) };
    read().unwrap_or_default().lines().skip(1).map(str::to_owned).collect()
}

fn game(line: &str) -> Option<Source> {
    Source::in_file(line.as_ref()).filter(|source| source.path().is_some_and(Path::is_file))
}

fn library(line: &str) -> Option<PathBuf> {
    Some(PathBuf::from(line.strip_suffix('/')?)).filter(|path| path.exists())
}

fn add_line(path: &Path, ending: &str) -> Result<()> {
    let newest = format!("{}{ending}", canonical(path)?.display());
    let mut lines = lines();
    lines.retain(|line| *line != newest);
    lines.insert(0, newest);
    let libraries = lines.iter().filter(|line| library(line).is_some()).take(KEPT);
    let games = lines.iter().filter(|line| game(line).is_some()).take(KEPT);
    let kept = libraries.chain(games).map(String::as_str).filter(|line| !line.contains('\n'));
    let text: String = [HEADING].into_iter().chain(kept).flat_map(|line| [line, "\n"]).collect();
    let folder = data_folder()?;
    fs::create_dir_all(&folder)?;
    write_atomically(&folder.join(FILE_NAME), text.as_bytes())
}
