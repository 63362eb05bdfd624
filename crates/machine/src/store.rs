use std::collections::BTreeMap;
use std::sync::Arc;

/// Named blobs that belong to one program. It is all that a guest ever sees of files.
///
/// Clones share the blobs, so snapshots stay small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Store {
    blobs: BTreeMap<String, Arc<[u8]>>,
    size: usize,
}

/// A write that would take a [`Store`] past [`Store::LIMIT`]. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a program's store holds at most 4 MiB")]
pub struct StoreFull;

impl Store {
    /// The most bytes that a store holds, names and 64 bytes of upkeep for each blob included.
    pub const LIMIT: usize = 4 << 20;

    /// What starts the name of a note that a file which came with the program has been deleted.
    pub const DELETED: &str = "\u{2400}deleted ";

    /// The blob called `name`.
    pub fn get(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.blobs.get(name)
    }

    /// Adds or replaces a blob.
    pub fn put(&mut self, name: &str, bytes: &[u8]) -> Result<(), StoreFull> {
        let replaced = self.get(name).map_or(0, |old| cost(name, old));
        let size = self.size - replaced + cost(name, bytes);
        if size > Store::LIMIT {
            return Err(StoreFull);
        }
        self.blobs.insert(name.to_owned(), bytes.into());
        self.size = size;
        Ok(())
    }

    /// Removes a blob, and tells whether it was there.
    pub fn remove(&mut self, name: &str) -> bool {
        let removed = self.blobs.remove(name);
        self.size -= removed.as_ref().map_or(0, |old| cost(name, old));
        removed.is_some()
    }

    /// Every blob, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.blobs.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))
    }

    /// The bytes counted towards [`Store::LIMIT`].
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it holds no blob.
    pub fn is_empty(&self) -> bool {
        self.blobs.is_empty()
    }
}

fn cost(name: &str, bytes: &[u8]) -> usize {
    name.len() + bytes.len() + 64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_past_the_limit_changes_nothing() {
        let mut store = Store::default();
        store.put("a", &vec![1; Store::LIMIT / 2]).unwrap();
        let before = store.clone();
        assert_eq!(store.put("b", &vec![2; Store::LIMIT / 2]), Err(StoreFull));
        assert_eq!(store, before);
    }

    #[test]
    fn replacing_and_removing_give_the_room_back() {
        let mut store = Store::default();
        for _ in 0..3 {
            store.put("a", &vec![1; Store::LIMIT / 2]).unwrap();
        }
        assert!(store.remove("a"));
        assert_eq!(store, Store::default());
    }
}
