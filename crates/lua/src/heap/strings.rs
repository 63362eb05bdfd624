//! Interned byte strings, end to end in one buffer.

use std::ops::Range;

use super::arena::{Arena, trim};
use super::footprint::block_bytes;
use super::size;
use crate::value::{Value, Word, tag};

const NONE: u32 = u32::MAX;
const LEAST_BUCKETS: usize = 1024;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    start: u32,
    length: u32,
    hash: u32,
    /// The next string in the same bucket.
    next: u32,
}

impl Entry {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// Every string, once each, so that equal strings are equal values.
///
/// A string is made by appending to `bytes` and calling [`Strings::finish`].
#[derive(Clone, Debug)]
pub(crate) struct Strings {
    pub bytes: Vec<u8>,
    entries: Arena<Entry>,
    buckets: Vec<u32>,
    count: usize,
    /// How many strings, and bytes, are never collected: the VM's own and the program's constants.
    pinned: (usize, usize),
}

impl Strings {
    pub fn new() -> Self {
        let mut strings = Strings {
            bytes: (0..=u8::MAX).collect(),
            entries: Arena::default(),
            buckets: vec![NONE; LEAST_BUCKETS],
            count: 0,
            pinned: (0, 0),
        };
        for start in 0..=u8::MAX.into() {
            let id = strings.entries.allocate();
            strings.entries[id as usize] =
                Entry { start, length: 1, hash: hash(&[start as u8]), next: NONE };
        }
        for word in Word::TEXTS {
            strings.intern(word.as_bytes(), &mut 0);
        }
        strings
    }

    /// Keeps every string made so far for ever.
    pub fn pin(&mut self) {
        self.pinned = (self.entries.items.len(), self.bytes.len());
    }

    /// Where a string's bytes are in `bytes`.
    #[inline]
    pub fn range(&self, string: Value) -> Range<usize> {
        self.entries[string.id()].range()
    }

    #[inline]
    pub fn get(&self, string: Value) -> &[u8] {
        &self.bytes[self.range(string)]
    }

    /// The string with these bytes, if there is one.
    pub fn find(&self, text: &[u8]) -> Option<Value> {
        if let [byte] = *text {
            Some(Value::character(byte))
        } else {
            self.find_hashed(text, hash(text))
        }
    }

    #[inline]
    fn find_hashed(&self, text: &[u8], hash: u32) -> Option<Value> {
        let mut id = self.buckets[hash as usize & (self.buckets.len() - 1)];
        loop {
            let entry = self.entries.items.get(id as usize)?;
            if entry.hash == hash && self.bytes[entry.range()] == *text {
                return Some(Value::new(tag::STRING, id));
            }
            id = entry.next;
        }
    }

    pub fn intern(&mut self, text: &[u8], room: &mut i64) -> Value {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(text);
        self.finish(start, room)
    }

    /// The string of all the bytes appended from `start` on.
    pub fn finish(&mut self, start: usize, room: &mut i64) -> Value {
        let text = &self.bytes[start..];
        if let [byte] = *text {
            self.bytes.truncate(start);
            return Value::character(byte);
        }
        let hash = hash(text);
        if let Some(known) = self.find_hashed(text, hash) {
            self.bytes.truncate(start);
            return known;
        }
        let bucket = hash as usize & (self.buckets.len() - 1);
        *room -= size::STRING + text.len() as i64;
        let entry = Entry {
            start: start as u32,
            length: text.len() as u32,
            hash,
            next: self.buckets[bucket],
        };
        let id = self.entries.allocate();
        self.entries[id as usize] = entry;
        self.buckets[bucket] = id;
        self.count += 1;
        if self.count * 2 > self.buckets.len() {
            self.add_buckets();
        }
        Value::new(tag::STRING, id)
    }

    #[cold]
    fn add_buckets(&mut self) {
        let more = vec![NONE; self.buckets.len() * 2];
        for mut id in std::mem::replace(&mut self.buckets, more) {
            while let Some(entry) = self.entries.items.get_mut(id as usize) {
                let next = entry.next;
                link(&mut self.buckets, id, entry);
                id = next;
            }
        }
    }

    #[inline]
    pub fn mark(&mut self, string: Value) {
        self.entries.mark(string.id());
    }

    /// Drops the unmarked strings, closes the gaps, and gives the size of what is left.
    pub fn sweep(&mut self) -> i64 {
        let (pinned_count, pinned_bytes) = self.pinned;
        for id in 0..pinned_count {
            self.entries.mark(id);
        }
        self.buckets.clear();
        self.buckets.resize((self.count * 2).next_power_of_two().max(LEAST_BUCKETS), NONE);
        self.count = 0;
        let mut moved = Vec::new();
        let keep = |id: u32, entry: &mut Entry| {
            if id as usize >= pinned_count {
                let start = pinned_bytes + moved.len();
                moved.extend_from_slice(&self.bytes[entry.range()]);
                entry.start = start as u32;
            }
            link(&mut self.buckets, id, entry);
            self.count += 1;
        };
        self.entries.sweep(|_| (), keep);
        self.bytes.truncate(pinned_bytes);
        self.bytes.extend_from_slice(&moved);
        trim(&mut self.buckets);
        self.count as i64 * size::STRING + self.bytes.len() as i64
    }

    pub(super) fn footprint(&self) -> usize {
        block_bytes(&self.bytes) + self.entries.footprint(|_| 0) + block_bytes(&self.buckets)
    }
}

fn link(buckets: &mut [u32], id: u32, entry: &mut Entry) {
    let bucket = entry.hash as usize & (buckets.len() - 1);
    entry.next = std::mem::replace(&mut buckets[bucket], id);
}

#[inline]
fn hash(text: &[u8]) -> u32 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(super::GOLDEN_RATIO);
    let (words, rest) = text.as_chunks::<8>();
    let last = match text.last_chunk::<8>() {
        Some(&last) => u64::from_le_bytes(last),
        None => rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let hash = mix(
        words.iter().fold(text.len() as u64, |hash, &word| mix(hash, u64::from_le_bytes(word))),
        last,
    );
    (mix(0, hash ^ hash >> 32) >> 32) as u32
}
