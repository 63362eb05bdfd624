//! Tape and disk files, which are blobs in the program's store: `NAME` on tape, `NAME.EXT` on disk.

use std::collections::BTreeMap;
use std::sync::Arc;

use typein_machine::{Store, StoreFull};
use typein_media::{Order, delete_file, files_in, is_deleted, tape_position};

/// Where a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// On tape.
    Tape,
    /// On disk.
    Disk,
}

/// The tape and the disk.
#[derive(Clone, Default)]
pub struct Files {
    pub(crate) store: Store,
    /// The files that came with the program, which are never changed.
    pub(crate) shipped: Store,
    /// The name of the last file that the tape has passed.
    pub(crate) tape_position: String,
    /// Whether the program has shown that it expects a disk drive.
    pub(crate) uses_disk: bool,
}

impl Files {
    pub(crate) fn new(store: Store, shipped: Store) -> Files {
        let tape_position = tape_position(&shipped).unwrap_or_default();
        Files { store, shipped, tape_position, uses_disk: false }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Arc<[u8]>> {
        let shipped = || self.shipped.get(name).filter(|it| !is_deleted(&self.store, name, it));
        self.store.get(name).or_else(shipped)
    }

    /// Every file on a medium, in its order.
    pub(crate) fn all(&self, medium: Medium) -> Vec<(&str, &[u8])> {
        let shipped =
            files_in(&self.shipped).filter(|(name, bytes)| !is_deleted(&self.store, name, bytes));
        let is_here = |name: &str| name.contains('.') == (medium == Medium::Disk);
        let files = shipped.chain(files_in(&self.store)).filter(|(name, _)| is_here(name));
        let order = Order::of(&self.shipped);
        let ordered = BTreeMap::from_iter(files.map(|file| (order.key(file.0), file)));
        ordered.into_values().collect()
    }

    pub(crate) fn remove(&mut self, name: &str) -> Result<(), StoreFull> {
        delete_file(&mut self.store, &self.shipped, name)
    }
}
