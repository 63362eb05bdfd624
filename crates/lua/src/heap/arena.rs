//! Numbered slots for objects of one kind.

use std::ops::{Index, IndexMut};

use super::footprint::block_bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Free,
    Unmarked,
    Marked,
}

/// Objects that are reused in place, so that their buffers are seldom allocated afresh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena<T> {
    pub items: Vec<T>,
    states: Vec<State>,
    free: Vec<u32>,
}

impl<T: Default> Arena<T> {
    /// A slot that is new, or as the last sweep left it.
    #[inline]
    pub fn allocate(&mut self) -> u32 {
        match self.free.pop() {
            Some(id) => {
                self.states[id as usize] = State::Unmarked;
                id
            }
            None => self.grow(),
        }
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.items.push(T::default());
        self.states.push(State::Unmarked);
        self.items.len() as u32 - 1
    }

    /// Marks a slot, and says whether it was unmarked.
    #[inline]
    pub fn mark(&mut self, id: usize) -> bool {
        let unmarked = self.states[id] == State::Unmarked;
        if unmarked {
            self.states[id] = State::Marked;
        }
        unmarked
    }

    pub fn is_marked(&self, id: usize) -> bool {
        self.states[id] == State::Marked
    }

    /// The host's bytes for a clone, given those that each object owns.
    pub fn footprint(&self, owned: impl Fn(&T) -> usize) -> usize {
        let slots = block_bytes(&self.items) + block_bytes(&self.states) + block_bytes(&self.free);
        slots + self.items.iter().map(owned).sum::<usize>()
    }

    /// Frees the unmarked slots through `release`, and unmarks the others, showing them to `keep`.
    pub fn sweep(&mut self, mut release: impl FnMut(&mut T), mut keep: impl FnMut(u32, &mut T)) {
        self.free.clear();
        // Downwards, so that the lowest slots are reused first.
        for (id, (item, state)) in self.items.iter_mut().zip(&mut self.states).enumerate().rev() {
            if *state == State::Marked {
                *state = State::Unmarked;
                keep(id as u32, item);
                continue;
            }
            if *state == State::Unmarked {
                *state = State::Free;
                release(item);
            }
            self.free.push(id as u32);
        }
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: usize) -> &T {
        &self.items[id]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: usize) -> &mut T {
        &mut self.items[id]
    }
}

/// Empties a dead object's buffer, keeping it for the next object if it is small.
#[inline]
pub(crate) fn recycle<T>(buffer: &mut Vec<T>) {
    if buffer.capacity() > 8 { *buffer = Vec::new() } else { buffer.clear() }
}

/// Gives back the host memory of a live buffer that has shrunk a long way.
pub(crate) fn trim<T>(buffer: &mut Vec<T>) {
    if buffer.capacity() > 4 * buffer.len() + 16 {
        buffer.shrink_to_fit();
    }
}
