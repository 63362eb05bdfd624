//! Keeps a recording's file up to date while the game is played.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use typein_player::{Player, Written};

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
