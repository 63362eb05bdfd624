//! Tables: a list for the keys 1, 2, 3 ..., and the other entries in order of arrival.
//!
//! That order is the order of `pairs`, so it owes nothing to hashes or arena indices. Methods that
//! change a table's size take it out of `room`, the bytes left until the next collection.

use super::arena::{recycle, trim};
use super::footprint::block_bytes;
use super::size;
use crate::value::Value;

/// The most items in a list: one for each whole number but 0.
pub(crate) const MAX_LIST: usize = 0xffff;
/// The most entries that are searched one by one.
const MAX_UNINDEXED: usize = 8;
const VACANT: u32 = u32::MAX;
/// The bit of the filter that all whole numbers share.
const WHOLE_NUMBERS: u32 = 1;
/// Where a cursor passes from the list to the entries.
const FIRST_ENTRY: usize = MAX_LIST + 1;

/// A removed key keeps its entry, with a nil value, so that a traversal can go on from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub key: Value,
    pub value: Value,
}

/// An open-addressed hash table of positions among the entries.
#[derive(Clone, Debug)]
struct Index {
    slots: Vec<u32>,
    /// How many entries never move, because instructions name them by position.
    pinned: usize,
}

impl Index {
    #[inline]
    fn probe(&self, key: Value) -> impl Iterator<Item = usize> + use<> {
        let hash = (key.raw() as u64).rotate_left(32).wrapping_mul(super::GOLDEN_RATIO);
        let start = ((hash ^ hash >> 29).wrapping_mul(super::GOLDEN_RATIO) >> 40) as usize;
        let mask = self.slots.len() - 1;
        (start..).map(move |slot| slot & mask)
    }

    fn add(&mut self, key: Value, position: usize) {
        if let Some(slot) = self.probe(key).find(|&slot| self.slots[slot] == VACANT) {
            self.slots[slot] = position as u32;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// May have holes, but never ends in one, and the key after its end is never among the
    /// entries. So its length is always a right answer for `#`.
    pub list: Vec<Value>,
    pub entries: Vec<Entry>,
    index: Option<Box<Index>>,
    /// The index of its metatable, or [`Table::NO_METATABLE`].
    pub metatable: u32,
    /// A bit for each key among the entries, which settles most searches for an absent key.
    filter: u32,
}

impl Default for Table {
    fn default() -> Self {
        Table {
            list: Vec::new(),
            entries: Vec::new(),
            index: None,
            metatable: Table::NO_METATABLE,
            filter: 0,
        }
    }
}

#[inline]
fn filter_bit(key: Value) -> u32 {
    1 << (key.payload() % 32)
}

impl Table {
    pub const NO_METATABLE: u32 = u32::MAX;

    /// A table in which each of `keys` keeps its position for ever.
    pub fn with_pinned_keys(keys: &[Value]) -> Self {
        let entries = keys.iter().map(|&key| Entry { key, value: Value::NIL }).collect();
        let mut table = Table { entries, ..Table::default() };
        table.reindex(keys.len());
        table
    }

    #[inline]
    pub fn has_metatable(&self) -> bool {
        self.metatable != Table::NO_METATABLE
    }

    /// Its size as the console counts it.
    pub fn size(&self) -> i64 {
        size::TABLE + self.list.len() as i64 * size::VALUE + self.entries.len() as i64 * size::ENTRY
    }

    /// Whether `key` might be among the entries.
    #[inline]
    pub fn may_have(&self, key: Value) -> bool {
        self.filter & filter_bit(key) != 0
    }

    /// The position of `key`, which is not nil, among the entries.
    #[inline]
    pub fn find(&self, key: Value) -> Option<usize> {
        if !self.may_have(key) {
            return None;
        }
        let Some(index) = &self.index else {
            return self.entries.iter().position(|entry| entry.key == key);
        };
        for slot in index.probe(key) {
            let position = index.slots[slot] as usize;
            if self.entries.get(position)?.key == key {
                return Some(position);
            }
        }
        None
    }

    /// The value of a key that cannot be in the list.
    #[inline]
    pub fn field(&self, key: Value) -> Value {
        self.find(key).map_or(Value::NIL, |position| self.entries[position].value)
    }

    #[inline]
    pub fn get(&self, key: Value) -> Value {
        self.list.get(key.list_position()).copied().unwrap_or_else(|| self.field(key))
    }

    /// Sets `key`, which is not nil.
    pub fn set(&mut self, key: Value, value: Value, room: &mut i64) {
        let position = key.list_position();
        if let Some(item) = self.list.get_mut(position) {
            *item = value;
            self.drop_trailing_holes(room);
        } else if position == self.list.len() && position < MAX_LIST {
            self.append(value, room);
        } else if let Some(position) = self.find(key) {
            self.entries[position].value = value;
        } else if !value.is_nil() {
            self.add_entry(key, value, room);
        }
    }

    /// Adds an item at the end of the list, unless it is nil or the list is full.
    #[inline]
    pub fn append(&mut self, value: Value, room: &mut i64) {
        if !value.is_nil() && self.list.len() < MAX_LIST {
            self.list.push(value);
            *room -= size::VALUE;
            if self.filter & WHOLE_NUMBERS != 0 {
                self.absorb_entries(self.list.len() - 1, room);
            }
        }
    }

    /// Sets the items from position `start` on, as a constructor does: holes count.
    #[inline]
    pub fn set_items(&mut self, start: usize, values: &[Value], room: &mut i64) {
        let (length, values) =
            (self.list.len(), &values[..values.len().min(MAX_LIST.saturating_sub(start))]);
        if start == length {
            self.list.reserve(values.len());
            values.iter().for_each(|&value| self.list.push(value));
        } else if !values.is_empty() {
            self.list.resize(length.max(start + values.len()), Value::NIL);
            self.list[start..][..values.len()].copy_from_slice(values);
        }
        *room -= (self.list.len() - length) as i64 * size::VALUE;
        if self.filter & WHOLE_NUMBERS != 0 {
            self.absorb_entries(length, room);
        }
        self.drop_trailing_holes(room);
    }

    /// Takes out of the entries the keys of the list from `start` on, and those that follow it.
    fn absorb_entries(&mut self, start: usize, room: &mut i64) {
        for position in start..MAX_LIST {
            let value = self.find(Value::list_key(position)).map_or(Value::NIL, |found| {
                std::mem::replace(
                    &mut self.entries[found],
                    Entry { key: Value::NIL, value: Value::NIL },
                )
                .value
            });
            match self.list.get_mut(position) {
                Some(item) if item.is_nil() => *item = value,
                Some(_) => {}
                None if value.is_nil() => break,
                None => {
                    self.list.push(value);
                    *room -= size::VALUE;
                }
            }
        }
        if self.list.len() > start + self.entries.len() / 2 + MAX_UNINDEXED {
            self.compact(room);
        }
    }

    #[inline]
    pub fn drop_trailing_holes(&mut self, room: &mut i64) {
        while self.list.pop_if(|item| item.is_nil()).is_some() {
            *room += size::VALUE;
        }
    }

    /// Puts `value` at `position` in the list, moving later items up.
    pub fn insert(&mut self, position: usize, value: Value, room: &mut i64) {
        let length = self.list.len();
        if position >= length {
            self.append(value, room);
        } else {
            self.append(self.list[length - 1], room);
            self.list.copy_within(position..length - 1, position + 1);
            self.list[position] = value;
            self.drop_trailing_holes(room);
        }
    }

    /// Takes the item at `position` out of the list, moving later items down.
    pub fn remove(&mut self, position: usize, room: &mut i64) -> Value {
        let item = self.list.remove(position);
        *room += size::VALUE;
        self.drop_trailing_holes(room);
        item
    }

    /// Adds a key that is in neither the list nor the entries.
    #[inline]
    pub fn add_entry(&mut self, key: Value, value: Value, room: &mut i64) {
        if self.entries.len() >= MAX_UNINDEXED || self.index.is_some() {
            self.index_next_entry(key, room);
        }
        self.entries.push(Entry { key, value });
        self.filter |= filter_bit(key);
        *room -= size::ENTRY;
    }

    fn index_next_entry(&mut self, key: Value, room: &mut i64) {
        if self.entries.len().is_power_of_two() {
            self.compact(room);
        }
        if let Some(index) = &mut self.index {
            index.add(key, self.entries.len());
        }
    }

    /// Drops the removed keys if there are enough to repay the work, and makes room for a new one.
    fn compact(&mut self, room: &mut i64) {
        let pinned = self.index.as_ref().map_or(0, |index| index.pinned);
        let removed = self.entries[pinned..].iter().filter(|entry| entry.value.is_nil()).count();
        if removed * 4 >= self.entries.len() {
            self.entries.extract_if(pinned.., |entry| entry.value.is_nil()).for_each(drop);
            *room += removed as i64 * size::ENTRY;
        }
        self.reindex(pinned);
    }

    fn reindex(&mut self, pinned: usize) {
        self.filter = self.entries.iter().fold(0, |filter, entry| filter | filter_bit(entry.key));
        self.index = (self.entries.len() >= MAX_UNINDEXED || pinned > 0).then(|| {
            let mut index = Index {
                slots: vec![VACANT; 2 * (self.entries.len() + 1).next_power_of_two()],
                pinned,
            };
            for (position, entry) in
                self.entries.iter().enumerate().filter(|(_, entry)| !entry.key.is_nil())
            {
                index.add(entry.key, position);
            }
            Box::new(index)
        });
    }

    /// The first pair at or after `cursor`, which starts at 0 and is left just past the pair.
    /// Adds the holes that it passed to `skipped`.
    #[inline]
    pub fn next(&self, cursor: &mut usize, skipped: &mut usize) -> Option<Entry> {
        while let Some(&value) = self.list.get(*cursor) {
            *cursor += 1;
            if !value.is_nil() {
                return Some(Entry { key: Value::list_key(*cursor - 1), value });
            }
            *skipped += 1;
        }
        *cursor = FIRST_ENTRY.max(*cursor);
        while let Some(&entry) = self.entries.get(*cursor - FIRST_ENTRY) {
            *cursor += 1;
            if !entry.value.is_nil() {
                return Some(entry);
            }
            *skipped += 1;
        }
        None
    }

    /// The cursor just past `key`, unless the table never had it.
    pub fn cursor_after(&self, key: Value) -> Option<usize> {
        if key.is_nil() {
            return Some(0);
        }
        // A key past the list's end may have been cleared during the traversal.
        let in_list = Some(key.list_position()).filter(|&position| position < MAX_LIST);
        self.find(key).map(|position| FIRST_ENTRY + position).or(in_list).map(|cursor| cursor + 1)
    }

    /// Empties a dead table for reuse.
    #[inline]
    pub fn release(&mut self) {
        recycle(&mut self.list);
        recycle(&mut self.entries);
        (self.index, self.metatable, self.filter) = (None, Table::NO_METATABLE, 0);
    }

    pub fn trim(&mut self) {
        trim(&mut self.list);
        trim(&mut self.entries);
    }

    pub(super) fn footprint(&self) -> usize {
        let index =
            self.index.as_ref().map_or(0, |index| size_of::<Index>() + block_bytes(&index.slots));
        block_bytes(&self.list) + block_bytes(&self.entries) + index
    }
}
