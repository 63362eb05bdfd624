//! `print`: the fonts, the control codes, and the scrolling console.

mod beep;
pub mod font;
mod printer;
mod style;

pub use printer::{Printed, Printer};

/// A string being printed, and how much of it has been.
struct Reader<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    fn next(&mut self) -> Option<u8> {
        self.next_if(|_| true)
    }

    fn next_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| wanted(byte))?;
        self.position += 1;
        Some(byte)
    }

    /// The next `count` bytes, or as many as are left.
    fn take(&mut self, count: usize) -> &'a [u8] {
        let rest = &self.text[self.position.min(self.text.len())..];
        let taken = &rest[..count.min(rest.len())];
        self.position += taken.len();
        taken
    }

    /// A control code's parameter: a hexadecimal digit, carried on past `f`. A missing one is 0.
    fn parameter(&mut self) -> u8 {
        match self.next() {
            Some(digit @ b'0'..=b'9') => digit - b'0',
            Some(letter @ b'a'..) => letter - b'a' + 10,
            _ => 0,
        }
    }

    fn hexadecimal(&mut self, digits: usize) -> u16 {
        let value = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u16;
        self.take(digits).iter().fold(0, |number, digit| number << 4 | value(digit))
    }
}
