//! The dialog that opens a file. It needs no desktop service, so it works in a terminal too.

use std::path::{Path, PathBuf};

use super::{Action, Item, Menu};
use crate::Source;
use crate::paths::canonical;

const MOST_ITEMS: usize = 2000;

/// The files in `folder` whose names hold `typed`, which may start with a path.
pub fn browse(folder: &Path, typed: &str, has_window: bool) -> Menu {
    let (path, filter) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let shown = match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((below, home)) => home.join(below),
        None => folder.join(path),
    };
    let shown = canonical(&shown).unwrap_or(shown);
    let mut items: Vec<Item> =
        entries(&shown, filter).into_iter().take(MOST_ITEMS).map(item).collect();
    if filter.is_empty() {
        let up = shown.parent().map(|parent| Item::new("../", Action::Browse(parent.to_owned())));
        let system =
            has_window.then(|| Item::new("The system's dialog…", Action::SystemFileDialog));
        let all = Action::Play(Source::File(shown.clone(), None));
        let all = Item::new("Everything in this folder", all);
        items.splice(..0, up.into_iter().chain([all]).chain(system));
    }
    let text = format!("{}\nType part of a name, or a path. Esc goes back.", shown.display());
    let (entry, folder) = (Some(typed.to_owned()), Some(folder.to_owned()));
    Menu { entry, folder, ..Menu::new("Open a file", &text, items) }
}

/// An exact match comes first, then folders, then files.
fn entries(folder: &Path, filter: &str) -> Vec<PathBuf> {
    let wanted = filter.to_lowercase();
    let is_listed = |path: &PathBuf| {
        let name = name_of(path).to_lowercase();
        name.contains(&wanted) && (!name.starts_with('.') || filter.starts_with('.'))
    };
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = all.filter(is_listed).collect();
    paths.sort_by_cached_key(|path| {
        (name_of(path) != filter, !path.is_dir(), name_of(path).to_lowercase())
    });
    paths
}

fn item(path: PathBuf) -> Item {
    if path.is_dir() {
        Item::new(&(name_of(&path) + "/"), Action::Browse(path))
    } else {
        Item::new(&name_of(&path), Action::Play(Source::File(path, None)))
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_filters_names_and_follows_paths() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("more")).unwrap();
        for name in ["A-maze.bas", "maze.bas", ".hidden", "more/snake.p8"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let labels = |typed| -> Vec<String> {
            browse(folder.path(), typed, false).items.into_iter().map(|item| item.label).collect()
        };
        assert_eq!(
            labels(""),
            ["../", "Everything in this folder", "more/", "A-maze.bas", "maze.bas"]
        );
        assert_eq!(labels("maze.bas"), ["maze.bas", "A-maze.bas"]);
        assert_eq!(labels("more/SN"), ["snake.p8"]);
    }
}
