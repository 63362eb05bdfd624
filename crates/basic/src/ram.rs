use std::ops::{Deref, DerefMut, Index, IndexMut};

const SIZE: usize = 1 << 16;

/// 64K of guest memory. No address is out of range: runs of bytes stop short at its end.
#[derive(Clone)]
pub struct Ram(Box<[u8; SIZE]>);

impl Default for Ram {
    fn default() -> Self {
        Ram(Box::new([0; SIZE]))
    }
}

impl Ram {
    /// Everything from `address` on.
    #[inline]
    pub fn from(&self, address: u16) -> &[u8] {
        &self.0[usize::from(address)..]
    }

    /// The `length` bytes at `address`.
    #[inline]
    pub fn span(&self, address: u16, length: usize) -> &[u8] {
        let rest = self.from(address);
        &rest[..length.min(rest.len())]
    }

    /// The `length` bytes at `address`, to change.
    #[inline]
    pub fn span_mut(&mut self, address: u16, length: usize) -> &mut [u8] {
        let rest = &mut self.0[usize::from(address)..];
        let length = length.min(rest.len());
        &mut rest[..length]
    }

    /// The `N` bytes at `address`, or zeros if they would pass the end.
    #[inline]
    pub fn read<const N: usize>(&self, address: u16) -> [u8; N] {
        self.from(address).first_chunk().copied().unwrap_or([0; N])
    }

    /// Stores `bytes` at `address`.
    #[inline]
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let rest = &mut self.0[usize::from(address)..];
        match rest.get_mut(..bytes.len()) {
            Some(place) => place.copy_from_slice(bytes),
            None => rest.copy_from_slice(&bytes[..rest.len()]),
        }
    }

    /// Copies `length` bytes. The two places may overlap.
    #[inline]
    pub fn copy(&mut self, from: u16, to: u16, length: usize) {
        let (from, to) = (usize::from(from), usize::from(to));
        self.0.copy_within(from..from + length.min(SIZE - from.max(to)), to);
    }
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Ram {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

impl Deref for Ram {
    type Target = [u8; SIZE];

    #[inline]
    fn deref(&self) -> &[u8; SIZE] {
        &self.0
    }
}

impl DerefMut for Ram {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8; SIZE] {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_bytes_stop_at_the_end() {
        let mut ram = Ram::default();
        ram.write(0xfffe, &[1, 2, 3]);
        assert_eq!(ram.span(0xfffe, 9), [1, 2]);
        ram.copy(0xfffe, 0xffff, 9);
        assert_eq!((ram.read(0xfffe), ram.read(0xffff), ram[0]), ([1, 1], [0, 0], 0));
    }
}
