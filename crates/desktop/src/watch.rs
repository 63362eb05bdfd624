//! Notices that a program's file has been saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::paths::folder_of;

/// Editors save in several steps, so wait for the last.
const SETTLING: Duration = Duration::from_millis(80);

pub struct Watch {
    files: Vec<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    changed_at: Option<Instant>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Result<Watch> {
        let files: Vec<PathBuf> =
            files.into_iter().filter_map(|file| file.canonicalize().ok()).collect();
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        // A save by rename replaces the file, so it is the folder that must be watched.
        for folder in files.iter().map(|file| folder_of(file)) {
            watcher
                .watch(folder, RecursiveMode::NonRecursive)
                .with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(Watch { files, events, changed_at: None, _watcher: watcher })
    }

    /// Whether a save has finished since the last time that this was true.
    pub fn was_saved(&mut self, now: Instant) -> bool {
        for event in self.events.try_iter().flatten() {
            // Our own reading of the file raises an access event.
            if !event.kind.is_access() && event.paths.iter().any(|path| self.files.contains(path)) {
                self.changed_at = Some(now);
            }
        }
        self.changed_at.take_if(|changed| now >= *changed + SETTLING).is_some()
    }
}
