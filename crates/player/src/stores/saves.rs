use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use typein_catalog::{PlaySpec, spec};
use typein_machine::{Boot, Kind, Machine, Store};

use super::format::StoreFile;
use super::merge::{Change, Step, changed_names, has_prefix, is_blank};
use super::storage::{Storage, StoreError, read_file};
use crate::{Steering, Timeline};

/// One program's saved data in a host's [`Storage`]. Only what the program changes is written, over
/// what is stored at that moment, so any number of players can share it.
pub struct Saves {
    storage: Box<dyn Storage>,
    /// Whether slots are kept by their id, and not with the program's other blobs.
    shares_slots: bool,
    spec: &'static PlaySpec,
    own: Journal,
    /// The blobs of slots that stay in the program's own file.
    private_slots: BTreeSet<String>,
    /// A journal for each blob of shared slots, by its name.
    shared: BTreeMap<String, Journal>,
    /// Those that the program has opened.
    opened: BTreeSet<String>,
    /// Whether the program's store came from a recording, and not from [`Saves::load`].
    is_resumed: bool,
}

/// What this player has yet to write to one file.
#[derive(Default)]
struct Journal {
    key: String,
    /// The program's view of the file's blobs when all was written.
    written: Store,
    /// Its views since.
    unwritten: Vec<(Store, Step)>,
    /// The file as this player last read or wrote it.
    last_seen: Option<StoreFile>,
    has_other_writer: bool,
    /// The older stores that these slots were found in, while they have no file of their own.
    adopts: Vec<String>,
}

impl Saves {
    /// The data under `key`. A cart's `cartdata` is kept beside it, for every cart with that id.
    pub fn new(storage: Box<dyn Storage>, key: &str) -> Self {
        Saves { shares_slots: true, ..Saves::in_one_file(storage, key) }
    }

    /// The data under `key`, with nothing read or written anywhere else.
    pub fn in_one_file(storage: Box<dyn Storage>, key: &str) -> Self {
        Saves {
            storage,
            shares_slots: false,
            spec: &spec(Kind::ALL[0]).play,
            own: Journal { key: key.to_owned(), ..Journal::default() },
            private_slots: BTreeSet::new(),
            shared: BTreeMap::new(),
            opened: BTreeSet::new(),
            is_resumed: false,
        }
    }

    /// Gives `boot` what is stored now, for a program that is about to start on `machine`. After a
    /// failure `boot` is as it was.
    pub fn load(&mut self, machine: Kind, boot: &mut Boot) -> Result<(), StoreError> {
        self.write()?;
        self.spec = &spec(machine).play;
        let own = read_file(&*self.storage, &self.own.key)?;
        let mut shared = Store::default();
        self.private_slots.clear();
        for (name, mut holders) in self.holders_of_slots()? {
            let file = holders.remove(&key_of_slots(&name)).unwrap_or_default();
            holders.retain(|_, holder| holder.store.get(&name).is_some_and(|old| !is_blank(old)));
            let old = holders.get(&self.own.key).or(holders.values().next());
            let slots = file.store.get(&name).or(old.and_then(|old| old.store.get(&name))).cloned();
            let Some(slots) = slots else { continue };
            if file.store.get(&name).is_some() {
                // Two older stores had different scores under one id, and neither may be lost.
                if holders.contains_key(&self.own.key) && !file.adopted.contains(&self.own.key) {
                    self.private_slots.insert(name);
                    continue;
                }
                holders.clear();
            }
            holders.retain(|_, holder| holder.store.get(&name) == Some(&slots));
            shared.put(&name, &slots)?;
            let journal = self.journal_of_slots(&name);
            journal.adopts = holders.into_keys().collect();
            journal.start(file, only(&name, &shared));
        }
        boot.store = self.own_part(&own.store);
        boot.shared = Arc::new(shared);
        self.own.start(own, boot.store.clone());
        self.opened.clear();
        self.is_resumed = false;
        Ok(())
    }

    /// The mapping that the player chose for this program, as [`Saves::load`] found it.
    pub(crate) fn steering(&self) -> Option<Steering> {
        self.own.last_seen.as_ref()?.steering.as_ref()?.parse().ok()
    }

    /// Keeps the player's mapping, or with none forgets it.
    pub(crate) fn keep_steering(&mut self, steering: Option<Steering>) -> Result<(), StoreError> {
        let (storage, key) = (&*self.storage, &self.own.key);
        let _lock = storage.lock(key)?;
        let mut file = read_file(storage, key)?;
        file.steering = steering.map(|steering| steering.to_string());
        storage.write(key, &file.to_text())?;
        self.own.last_seen.get_or_insert_default().steering = file.steering;
        Ok(())
    }

    /// Follows a program that has `store` from a recording. Only its further changes are written.
    pub(crate) fn resume(&mut self, store: &Store) {
        let names: Vec<&str> = self.shared_names(store).collect();
        names.into_iter().for_each(|name| _ = self.journal_of_slots(name));
        for (name, journal) in &mut self.shared {
            (journal.written, journal.has_other_writer) = (only(name, store), true);
        }
        (self.own.written, self.own.has_other_writer) = (self.own_part(store), true);
        self.is_resumed = true;
    }

    /// Writes what the program has changed. After a failure, the next call tries again.
    pub fn save(&mut self, timeline: &Timeline) -> Result<(), StoreError> {
        self.note(timeline, Step::Play);
        self.write()
    }

    /// Takes note of the program's store, which got to be as it is by `step`.
    pub(crate) fn note(&mut self, timeline: &Timeline, step: Step) {
        let (store, shared) = (timeline.console().store(), &timeline.recording().boot().shared);
        let step = if self.is_resumed && step == Step::Play { Step::Resumed } else { step };
        let spec = self.spec;
        self.own.note(self.own_part(store), step, spec);
        let opened: Vec<&str> = self.shared_names(store).collect();
        self.opened.extend(opened.into_iter().map(String::from));
        for name in self.opened.clone() {
            // Rewound to before it opened them, the program will find them as they were at its start.
            let view = only(&name, if store.get(&name).is_some() { store } else { shared });
            self.journal_of_slots(&name).note(view, step, spec);
        }
    }

    fn write(&mut self) -> Result<(), StoreError> {
        let journals = self.shared.values_mut().chain([&mut self.own]);
        // One file that cannot be written must not hold back the others.
        journals.map(|journal| journal.write(&*self.storage, self.spec)).fold(Ok(()), Result::and)
    }

    /// For each blob of slots, the files that hold it, by their keys. Before slots were shared they
    /// lay in the store of whichever program wrote them, where they are still found.
    fn holders_of_slots(
        &self,
    ) -> Result<BTreeMap<String, BTreeMap<String, StoreFile>>, StoreError> {
        let mut holders: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        let Some(prefix) = self.spec.slots_prefix.filter(|_| self.shares_slots) else {
            return Ok(holders);
        };
        for key in self.storage.keys()? {
            // Another program's broken file is no reason to save nothing.
            let text = self.storage.read(&key).ok().flatten().filter(|text| text.contains(prefix));
            let Some(file) = text.and_then(|text| text.parse::<StoreFile>().ok()) else { continue };
            for (name, _) in file.store.iter().filter(|blob| blob.0.starts_with(prefix)) {
                holders.entry(name.to_owned()).or_default().insert(key.clone(), file.clone());
            }
        }
        Ok(holders)
    }

    fn journal_of_slots(&mut self, name: &str) -> &mut Journal {
        self.shared
            .entry(name.to_owned())
            .or_insert_with(|| Journal { key: key_of_slots(name), ..Journal::default() })
    }

    fn shared_names<'a>(&self, store: &'a Store) -> impl Iterator<Item = &'a str> {
        let prefix = self.spec.slots_prefix.filter(|_| self.shares_slots);
        let names = store.iter().map(|blob| blob.0);
        names.filter(move |name| has_prefix(name, prefix) && !self.private_slots.contains(*name))
    }

    /// The blobs that belong in the program's own file.
    fn own_part(&self, store: &Store) -> Store {
        let mut own = store.clone();
        self.shared_names(store).for_each(|name| _ = own.remove(name));
        own
    }
}

impl Journal {
    fn start(&mut self, file: StoreFile, view: Store) {
        self.has_other_writer |= self.last_seen.as_ref().is_some_and(|seen| *seen != file);
        (self.last_seen, self.written) = (Some(file), view);
    }

    fn note(&mut self, view: Store, step: Step, spec: &PlaySpec) {
        let last = self.unwritten.last().map_or(&self.written, |last| &last.0);
        if changed_names(last, &view, spec).next().is_some() {
            self.unwritten.pop_if(|last| last.1 == step);
            self.unwritten.push((view, step));
        }
    }

    fn write(&mut self, storage: &dyn Storage, spec: &PlaySpec) -> Result<(), StoreError> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let _lock = storage.lock(&self.key)?;
        let mut file = read_file(storage, &self.key)?;
        self.has_other_writer |= *self.last_seen.get_or_insert_default() != file;
        if file.store.is_empty() {
            file.adopted.clone_from(&self.adopts);
        }
        let (mut before, has_other_writer) = (&self.written, self.has_other_writer);
        for (after, step) in &self.unwritten {
            Change { before, after, step: *step, has_other_writer, spec }.apply(&mut file.store)?;
            before = after;
        }
        file.revision = file.revision.wrapping_add(1);
        storage.write(&self.key, &file.to_text())?;
        (self.written, self.last_seen) = (before.clone(), Some(file));
        self.unwritten.clear();
        Ok(())
    }
}

/// `cartdata.ID`, which is safe as a file's name whether or not the system tells the cases apart.
fn key_of_slots(name: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    name.replace(|character| !is_plain(character), ".").to_ascii_lowercase()
}

/// A store with just one of another's blobs.
fn only(name: &str, store: &Store) -> Store {
    let mut only = Store::default();
    if let Some(bytes) = store.get(name) {
        only.put(name, bytes).expect("it has fitted in a store before");
    }
    only
}
