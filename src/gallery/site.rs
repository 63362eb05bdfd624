//! The gallery's folder: its pictures, its playing pages, and what an earlier run left there.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use typein_desktop::{Boundary, Outputs};
use typein_player::is_capture;

use super::entry::Entry;
use super::{GalleryArgs, INDEX};
use crate::export::{GameContent, Pages, may_replace, shared_files};
use crate::terminal_text::tell;

pub const PICTURES: &str = "pictures";
const PLAY: &str = "play";

/// What the runs share.
pub struct Site<'a> {
    pub arguments: &'a GalleryArgs,
    pub boundary: Boundary,
    pub outputs: Outputs,
    /// Those of the gallery that this one replaces, from its folder.
    old_files: BTreeSet<String>,
    /// None in a build without the browser's module.
    pages: Option<Pages>,
}

impl<'a> Site<'a> {
    /// Makes the folders, and writes the player.
    pub fn new(
        arguments: &'a GalleryArgs,
        boundary: Boundary,
        outputs: Outputs,
        old_files: BTreeSet<String>,
    ) -> Result<Self> {
        let site = Site { arguments, boundary, outputs, old_files, pages: Pages::new().ok() };
        site.make_folder(PICTURES)?;
        match &site.pages {
            Some(pages) => {
                site.make_folder(PLAY)?;
                for (name, text) in shared_files().zip(pages.shared_texts()) {
                    site.write(format!("{PLAY}/{name}"), text.as_bytes())?;
                }
            }
            None => tell(
                "note: this typein was built without its player for browsers, so each card gives \
                 the command that plays it. `typein export` says how to add the player",
            ),
        }
        Ok(site)
    }

    fn make_folder(&self, name: &str) -> Result<()> {
        let path = self.arguments.output.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))
    }

    /// Writes a picture, and gives its path from the gallery's folder.
    pub fn write_picture(&self, file_name: &str, bytes: &[u8]) -> Result<String> {
        self.write(format!("{PICTURES}/{file_name}"), bytes)
    }

    /// The same for the page that plays an entry, if there is a player.
    pub fn write_playing_page(&self, id: &str, game: &GameContent) -> Result<Option<String>> {
        let page = self.pages.as_ref().map(|pages| pages.linked_game(game));
        page.map(|page| self.write(format!("{PLAY}/{id}.html"), page.as_bytes())).transpose()
    }

    fn write(&self, name: String, bytes: &[u8]) -> Result<String> {
        let path = self.arguments.output.join(&name);
        self.outputs.write(&path, bytes, |old| self.is_own(&name, old))?;
        Ok(name)
    }

    fn is_own(&self, name: &str, file: &[u8]) -> bool {
        // Not every release has marked its pictures.
        let is_old_picture = name.starts_with(PICTURES) && self.old_files.contains(name);
        is_old_picture || is_capture(file) || may_replace(file)
    }

    /// Removes the pictures and pages of entries that have gone, which would still be published.
    pub fn remove_all_but(&self, entries: &[Entry]) -> Result<()> {
        let files =
            entries.iter().flat_map(|entry| [&entry.picture, &entry.animation, &entry.play]);
        let wanted: BTreeSet<String> = files.flatten().cloned().chain(player_files()).collect();
        for name in self.old_files.difference(&wanted) {
            let path = self.arguments.output.join(name);
            let is_own = path.is_file() && fs::read(&path).is_ok_and(|old| self.is_own(name, &old));
            if is_own && self.outputs.check(&path, |_| true).is_ok() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

fn player_files() -> impl Iterator<Item = String> {
    shared_files().map(|name| format!("{PLAY}/{name}"))
}

/// The player, and what the index in `folder` lists. An index may have been edited, so only a name
/// that a gallery could have made is believed.
pub fn files_of_old_gallery(folder: &Path) -> BTreeSet<String> {
    let index = fs::read(folder.join(INDEX)).unwrap_or_default();
    let index: Value = serde_json::from_slice(&index).unwrap_or_default();
    let entries = index["entries"].as_array().into_iter().flatten();
    let names = entries.flat_map(|entry| [&entry["picture"], &entry["animation"], &entry["play"]]);
    let is_made_here = |name: &&str| {
        let parts = name.split_once('/').and_then(|(at, file)| Some((at, file.split_once('.')?)));
        matches!(parts, Some((PICTURES, (stem, "png" | "gif")) | (PLAY, (stem, "html")))
            if stem == plain_stem(stem))
    };
    let names = names.filter_map(Value::as_str).filter(is_made_here);
    names.map(str::to_owned).chain(player_files()).collect()
}

/// Text that is safe in any file's name, and in an address.
pub fn plain_stem(text: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    text.chars().map(plain).collect()
}
