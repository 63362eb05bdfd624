use std::fmt;
use std::ops::Deref;

const CAPACITY: usize = u8::MAX as usize;

/// A string's bytes outside guest memory, held without allocating. Bytes past the 255th are dropped.
#[derive(Clone)]
pub struct Text {
    length: u8,
    bytes: [u8; CAPACITY],
}

impl Text {
    /// Adds a byte.
    #[inline]
    pub fn push(&mut self, byte: u8) {
        self.append(&[byte]);
    }

    /// Adds bytes.
    #[inline]
    pub fn append(&mut self, bytes: &[u8]) {
        let room = &mut self.bytes[usize::from(self.length)..];
        let count = bytes.len().min(room.len());
        room[..count].copy_from_slice(&bytes[..count]);
        self.length += count as u8;
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Self {
        Text { length: 0, bytes: [0; CAPACITY] }
    }
}

impl From<&[u8]> for Text {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        let mut text = Text::default();
        text.append(bytes);
        text
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\"", self.escape_ascii())
    }
}
