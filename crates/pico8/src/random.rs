//! The random number generator, whose whole state lies in RAM.

use crate::memory::{Memory, RANDOM};

/// Starts the sequence that belongs to `seed`, the raw bits of a number.
pub fn seed(memory: &mut Memory, seed: i32) {
    let low = if seed == 0 { 0xdead_beef } else { seed as u32 & 0x7fff_ffff };
    memory.store(RANDOM, (low ^ 0xbead_29ba).to_le_bytes());
    memory.store(RANDOM + 4, low.to_le_bytes());
    for _ in 0..32 {
        next(memory);
    }
}

#[inline]
pub fn next(memory: &mut Memory) -> u32 {
    let [high, low] = [RANDOM, RANDOM + 4].map(|word| u32::from_le_bytes(memory.load(word)));
    let high = high.rotate_left(16).wrapping_add(low);
    memory.store(RANDOM, high.to_le_bytes());
    memory.store(RANDOM + 4, low.wrapping_add(high).to_le_bytes());
    high
}
