//! Carries what one player changed over to a store that others may have changed too.

use std::collections::BTreeSet;
use std::sync::Arc;

use typein_catalog::PlaySpec;
use typein_machine::{Store, StoreFull};

const SLOTS: usize = 64;
const SLOT_DIGITS: usize = 8;
const SLOTS_IN_LINE: usize = 8;
/// No machine's file names are limited to fewer characters than this.
const SHORTEST_NAME_LIMIT: usize = 8;
/// A game that two players save all the time must not fill the store with copies.
const LAST_COPY: u8 = 9;

/// How a program's store got from one state to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The program wrote it.
    Play,
    /// The program wrote it in a kept game, whose view of the store may be long out of date.
    Resumed,
    /// Rewind or quick-load.
    TimeTravel,
}

/// One player's change to its own view of a store.
pub struct Change<'a> {
    pub before: &'a Store,
    pub after: &'a Store,
    pub step: Step,
    /// Whether anyone else has written the store since this player first read it.
    pub has_other_writer: bool,
    pub spec: &'a PlaySpec,
}

impl Change<'_> {
    pub fn apply(&self, stored: &mut Store) -> Result<(), StoreFull> {
        let mut names = changed_names(self.before, self.after, self.spec);
        names.try_for_each(|name| self.apply_to_blob(name, stored))
    }

    fn apply_to_blob(&self, name: &str, stored: &mut Store) -> Result<(), StoreFull> {
        let held = stored.get(name).cloned();
        let [before, after, theirs] = [self.before.get(name), self.after.get(name), held.as_ref()]
            .map(|blob| blob.map(|bytes| &bytes[..]));
        if has_prefix(name, self.spec.slots_prefix) {
            // Whose value a slot holds cannot be told, as two players may write the same one.
            if self.step == Step::TimeTravel && self.has_other_writer {
                return Ok(());
            }
            let texts = [before, after, theirs.or(before)].map(Option::unwrap_or_default);
            return stored.put(name, &merge_slots(texts, self.step));
        }
        let is_anothers = self.has_other_writer && theirs != before && theirs != after;
        let appended = after.and_then(|after| after.strip_prefix(before.unwrap_or_default()));
        match (self.step, after, theirs) {
            // What was saved stays saved, but a deletion, or the note of one, is undone.
            (Step::TimeTravel, Some(after), None) if before.is_none() => stored.put(name, after),
            (Step::TimeTravel, ..) if after.is_some() || !name.starts_with(Store::DELETED) => {
                Ok(())
            }
            (_, None, _) => {
                if !is_anothers {
                    stored.remove(name);
                }
                Ok(())
            }
            (_, _, Some(theirs))
                if has_prefix(name, self.spec.log_prefix)
                    && let Some(lines) = appended =>
            {
                stored.put(name, &[theirs, lines].concat())
            }
            (_, Some(after), Some(theirs)) if is_anothers => {
                stored.put(&name_of_copy(name, stored), theirs)?;
                stored.put(name, after)
            }
            (_, Some(after), _) => stored.put(name, after),
        }
    }
}

/// A file that is saved again counts even with the same bytes, as the stored one may differ by now.
pub fn changed_names<'a>(
    before: &'a Store,
    after: &'a Store,
    spec: &'a PlaySpec,
) -> impl Iterator<Item = &'a str> {
    let names: BTreeSet<&str> = before.iter().chain(after.iter()).map(|blob| blob.0).collect();
    names.into_iter().filter(|name| match (before.get(name), after.get(name)) {
        (Some(old), Some(new)) if !has_prefix(name, spec.slots_prefix) => !Arc::ptr_eq(old, new),
        (old, new) => old != new,
    })
}

pub fn has_prefix(name: &str, prefix: Option<&str>) -> bool {
    prefix.is_some_and(|prefix| name.starts_with(prefix))
}

/// Whether every slot holds zero.
pub fn is_blank(slots: &[u8]) -> bool {
    slot_digits(slots).iter().all(|&digit| digit == b'0')
}

/// Their slots, but for those that changed between `before` and `after`.
fn merge_slots(texts: [&[u8]; 3], step: Step) -> Vec<u8> {
    let [before, after, theirs] = texts.map(slot_digits);
    let mut merged = Vec::new();
    for slot in 0..SLOTS {
        let digits = slot * SLOT_DIGITS..(slot + 1) * SLOT_DIGITS;
        let [before, after, theirs] = [&before, &after, &theirs].map(|all| &all[digits.clone()]);
        // An old game's record of 20 must not beat the 100 that was scored since.
        let is_stale = step == Step::Resumed && theirs != before;
        merged.extend(if before == after || is_stale { theirs } else { after });
        if (slot + 1).is_multiple_of(SLOTS_IN_LINE) {
            merged.push(b'\n');
        }
    }
    merged
}

/// Whatever is missing reads as zero, as it does for the program.
fn slot_digits(text: &[u8]) -> Vec<u8> {
    let digits = text.iter().filter(|byte| byte.is_ascii_hexdigit()).map(u8::to_ascii_lowercase);
    digits.chain(std::iter::repeat(b'0')).take(SLOTS * SLOT_DIGITS).collect()
}

/// `GAME-2.BAS` for `GAME.BAS`, short enough for the machine that gave the name.
fn name_of_copy(name: &str, stored: &Store) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let room = stem.chars().count().max(SHORTEST_NAME_LIMIT) - "-2".len();
    let stem: String = stem.chars().take(room).collect();
    let numbered = |number| format!("{stem}-{number}{ending}");
    let free = (2..LAST_COPY).map(numbered).find(|copy| stored.get(copy).is_none());
    free.unwrap_or_else(|| numbered(LAST_COPY))
}
