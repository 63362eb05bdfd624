//! The host's memory that a clone takes. Unlike the guest's accounting it counts free slots, and it
//! differs between platforms, so no guest may learn of it.

use super::{Heap, Thread};

/// An allocator rounds each block up to about this, and adds as much again.
const GRAIN: usize = 16;

/// The bytes of a copy of `items` in a block of its own.
pub(super) fn block_bytes<T>(items: &[T]) -> usize {
    if items.is_empty() { 0 } else { size_of_val(items).next_multiple_of(GRAIN) + GRAIN }
}

impl Thread {
    pub fn footprint(&self) -> usize {
        block_bytes(&self.stack) + block_bytes(&self.frames)
    }
}

impl Heap {
    pub fn footprint(&self) -> usize {
        self.tables.footprint(|table| table.footprint())
            + self.closures.footprint(|closure| block_bytes(&closure.upvalues))
            + self.cells.footprint(|_| 0)
            + self.coroutines.footprint(|coroutine| coroutine.thread.footprint())
            + self.strings.footprint()
    }
}
