//! Keeps a recording's file up to date while the game is played.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use typein_player::{Player, Written};

use crate::paths::{folder_of, unused_path};
use crate::write_atomically;

pub struct Recorder {
    path: PathBuf,
    /// What the file holds, and of which of the player's revisions.
    state: Option<(u64, Written)>,
}

impl Recorder {
    pub fn new(path: PathBuf) -> Self {
        Recorder { path, state: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// One for the file after `game.rec` or `game-2.rec`. The run so far keeps its own, which may
    /// be somebody's saved game.
    pub fn next_take(&self) -> Recorder {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let first = stem.rsplit_once('-').and_then(|(first, number)| {
            let first_take = self.path.with_file_name(format!("{first}.rec"));
            (number.parse::<u32>().is_ok() && first_take.exists()).then_some(first)
        });
        Recorder::new(unused_path(folder_of(&self.path), first.unwrap_or(&stem), "rec"))
    }

    /// Appends what is new, or writes the file afresh if time has been turned back.
    pub fn update(&mut self, player: &Player) -> Result<()> {
        let recording = player.timeline().recording();
        // Taken out first, so that after a failed write the next one starts over.
        let known = self.state.take().filter(|state| state.0 == player.revision());
        let mut written = known.map(|state| state.1).unwrap_or_default();
        let bytes = recording.unwritten_bytes(&mut written);
        if known.is_none() {
            write_atomically(&self.path, &bytes)?;
        } else if !bytes.is_empty() {
            let file = OpenOptions::new().append(true).open(&self.path);
            file.and_then(|mut file| file.write_all(&bytes))
                .with_context(|| format!("cannot write {}", self.path.display()))?;
        }
        self.state = Some((player.revision(), written));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_are_numbered_from_the_first_ones_name() {
        let folder = tempfile::tempdir().unwrap();
        for stem in ["game", "level-1", "v1.2"] {
            let mut recorder = Recorder::new(folder.path().join(format!("{stem}.rec")));
            for number in 2..4 {
                std::fs::write(recorder.path(), "").unwrap();
                recorder = recorder.next_take();
                assert_eq!(recorder.path(), folder.path().join(format!("{stem}-{number}.rec")));
            }
        }
    }
}
