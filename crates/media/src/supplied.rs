//! The files that came with a program: their order on its tape or disk, and which it has deleted.
//!
//! A store is a map of names, so the rest is kept in blobs whose names no machine can give to a file.

use std::collections::BTreeMap;

use typein_machine::{Store, StoreFull, checksum};

const ORDER: &str = "\u{2400}order";
const TAPE: &str = "\u{2400}tape";
/// No name has this byte, as none of UTF-8 does.
const SEPARATOR: u8 = 0xff;
/// More than any disk holds.
const MOST_ORDERED: usize = 512;

/// The order of the files on a tape or a disk.
pub struct Order<'a>(BTreeMap<&'a [u8], usize>);

impl<'a> Order<'a> {
    /// Keeps it among a program's `files`.
    pub fn keep(files: &mut Store, names: &[&str]) -> Result<(), StoreFull> {
        let names: Vec<&[u8]> = names.iter().map(|name| name.as_bytes()).collect();
        files.put(ORDER, &names.join(&SEPARATOR))
    }

    /// The order that is kept there, if any.
    pub fn of(files: &'a Store) -> Order<'a> {
        let names = files.get(ORDER).into_iter().flat_map(|all| all.split(|&it| it == SEPARATOR));
        let mut places = BTreeMap::new();
        for (name, place) in names.zip(0..MOST_ORDERED) {
            places.entry(name).or_insert(place);
        }
        Order(places)
    }

    /// What to sort a file by. Those that were not there come last, in the order of their names.
    pub fn key<'name>(&self, name: &'name str) -> (usize, &'name str) {
        (self.0.get(name.as_bytes()).copied().unwrap_or(MOST_ORDERED), name)
    }

    /// The first of `names` that a tape comes to after the file `passed`. At its end it is rewound.
    pub fn next<'name>(
        &self,
        passed: &str,
        names: impl Iterator<Item = &'name str>,
    ) -> Option<&'name str> {
        names.min_by_key(|name| (self.key(name) <= self.key(passed), self.key(name)))
    }
}

/// The files in a program's `files` or in its store, in their [`Order`].
pub fn files_in(store: &Store) -> impl Iterator<Item = (&str, &[u8])> {
    let mut files = Vec::from_iter(store.iter().filter(|(name, _)| !name.starts_with('\u{2400}')));
    let order = Order::of(store);
    files.sort_by_cached_key(|(name, _)| order.key(name));
    files.into_iter()
}

/// Notes that a program came on a tape, which has just passed the file with this name.
pub fn keep_tape_position(files: &mut Store, passed: &str) -> Result<(), StoreFull> {
    files.put(TAPE, passed.as_bytes())
}

/// The file that its tape has passed when a program starts, if it came on one.
pub fn tape_position(files: &Store) -> Option<String> {
    files.get(TAPE).map(|name| String::from_utf8_lossy(name).into_owned())
}

fn deletion(name: &str) -> String {
    format!("{}{name}", Store::DELETED)
}

/// Deletes a file. The `supplied` ones are never changed, so the store notes that one is gone.
pub fn delete_file(store: &mut Store, supplied: &Store, name: &str) -> Result<(), StoreFull> {
    store.remove(name);
    let note = supplied.get(name).map(|bytes| checksum(bytes).to_le_bytes());
    note.map_or(Ok(()), |note| store.put(&deletion(name), &note))
}

/// Whether a supplied file has been deleted. A new version of it has not.
pub fn is_deleted(store: &Store, name: &str, bytes: &[u8]) -> bool {
    store.get(&deletion(name)).is_some_and(|note| note[..] == checksum(bytes).to_le_bytes())
}
