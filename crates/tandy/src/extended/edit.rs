//! `EDIT`, the line editor. It shows the line up to its cursor, and takes one-key commands, each
//! of which may follow a count.

use typein_basic::{Error, Line, Result};

use crate::basic::task::Purpose;
use crate::basic::{Basic, Model, keyboard, prompt, screen};
use crate::chips::keys::{ENTER, LEFT, SHIFT_UP};

#[derive(Clone)]
pub struct Editor {
    number: u16,
    original: Vec<u8>,
    text: Vec<u8>,
    cursor: usize,
    /// The count typed so far, or what is left of a `C` command's.
    count: u8,
    mode: Mode,
}

/// What the next key is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Command,
    Insert,
    Change,
    Search,
    Kill,
}

pub fn edit<M: Model>(basic: &mut Basic<M>) -> Result<Editor> {
    let number = basic.line_number()?;
    basic.expect_end()?;
    let line = basic.next_line_in(&mut (number..=number)).ok_or(Error::UndefinedLine)?;
    let original = M::detokenise(&line.tokens);
    let mut editor = Editor {
        number,
        text: original.clone(),
        original,
        cursor: 0,
        count: 0,
        mode: Mode::Command,
    };
    basic.leave_program();
    editor.show_number(basic);
    editor.show_again(basic);
    Ok(editor)
}

impl Editor {
    /// The line's number, whether characters are being inserted, the cursor, and then the text and
    /// what it was at first, with a 0 between.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [number, cursor] = [self.number, self.cursor as u16].map(u16::to_be_bytes);
        let inserting = [u8::from(self.mode == Mode::Insert)];
        [&number[..], &inserting, &cursor, &self.text, &[0], &self.original].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Editor> {
        let (&[a, b, inserting, c, d], texts) = bytes.split_first_chunk()?;
        let mut texts = texts.splitn(2, |&byte| byte == 0).map(<[u8]>::to_vec);
        let (text, original) = (texts.next()?, texts.next()?);
        let cursor = text.len().min(u16::from_be_bytes([c, d]).into());
        let mode = if inserting != 0 { Mode::Insert } else { Mode::Command };
        Some(Editor { number: u16::from_be_bytes([a, b]), original, text, cursor, count: 0, mode })
    }

    /// Takes a key, and tells whether the editing goes on.
    pub fn work<M: Model>(&mut self, basic: &mut Basic<M>) -> Result<bool> {
        match (keyboard::wait_with_cursor(basic), self.mode) {
            (Some(key @ (ENTER | b'E')), Mode::Command) | (Some(key @ ENTER), Mode::Insert) => {
                if key == ENTER {
                    self.forward(basic, usize::MAX);
                }
                M::write_to_screen(basic, ENTER);
                let tokens = M::tokenise(&self.text, basic.devices.files.uses_disk);
                basic.store_line(Line { number: self.number, tokens })?;
                prompt::read_line(basic, Purpose::Command);
                return Ok(false);
            }
            (Some(b'Q'), Mode::Command) => return Err(basic.finish()),
            (Some(SHIFT_UP), _) => (self.mode, self.count) = (Mode::Command, 0),
            (Some(key), Mode::Command) => self.command(basic, key),
            (Some(LEFT), Mode::Insert) if self.cursor > 0 => {
                self.back(basic, 1);
                self.delete(1);
            }
            (Some(key @ b' '..=b'~'), _) => self.character(basic, key),
            _ => {}
        }
        Ok(true)
    }

    fn command<M: Model>(&mut self, basic: &mut Basic<M>, key: u8) {
        if key.is_ascii_digit() {
            self.count = self.count.wrapping_mul(10).wrapping_add(key - b'0');
            return;
        }
        let count = std::mem::take(&mut self.count).max(1);
        match key {
            b' ' => self.forward(basic, count.into()),
            LEFT => self.back(basic, count.into()),
            b'D' => self.delete(count.into()),
            b'L' => self.show_again(basic),
            b'A' => {
                (self.text, self.cursor) = (self.original.clone(), 0);
                M::write_to_screen(basic, ENTER);
                self.show_number(basic);
                self.show_again(basic);
            }
            b'I' | b'X' | b'H' => {
                match key {
                    b'X' => self.forward(basic, usize::MAX),
                    b'H' => self.delete(usize::MAX),
                    _ => {}
                }
                self.mode = Mode::Insert;
            }
            b'C' if self.ahead() > 0 => (self.mode, self.count) = (Mode::Change, count),
            b'S' => (self.mode, self.count) = (Mode::Search, count),
            b'K' => (self.mode, self.count) = (Mode::Kill, count),
            _ => {}
        }
    }

    /// Takes a character that a command was waiting for.
    fn character<M: Model>(&mut self, basic: &mut Basic<M>, key: u8) {
        match self.mode {
            Mode::Insert if self.text.len() < M::HABITS.longest_line => {
                self.text.insert(self.cursor, key);
                self.forward(basic, 1);
            }
            Mode::Change => {
                self.text[self.cursor] = key;
                self.forward(basic, 1);
                self.count -= 1;
                if self.count == 0 || self.ahead() == 0 {
                    (self.mode, self.count) = (Mode::Command, 0);
                }
            }
            Mode::Search | Mode::Kill => {
                let ahead = self.text[self.cursor..].iter().enumerate().skip(1);
                let found =
                    ahead.filter(|(_, byte)| **byte == key).nth(usize::from(self.count) - 1);
                let distance = found.map_or(usize::MAX, |(distance, _)| distance);
                if self.mode == Mode::Search {
                    self.forward(basic, distance);
                } else {
                    self.delete(distance);
                }
                (self.mode, self.count) = (Mode::Command, 0);
            }
            Mode::Insert | Mode::Command => {}
        }
    }

    fn ahead(&self) -> usize {
        self.text.len() - self.cursor
    }

    fn forward<M: Model>(&mut self, basic: &mut Basic<M>, count: usize) {
        let passed = &self.text[self.cursor..][..count.min(self.ahead())];
        passed.iter().for_each(|&byte| M::write_to_screen(basic, byte));
        self.cursor += passed.len();
    }

    fn back<M: Model>(&mut self, basic: &mut Basic<M>, count: usize) {
        for _ in 0..count.min(self.cursor) {
            self.cursor -= 1;
            M::write_to_screen(basic, LEFT);
        }
    }

    fn delete(&mut self, count: usize) {
        self.text.drain(self.cursor..self.cursor + count.min(self.ahead()));
    }

    fn show_number(&self, basic: &mut Basic<impl Model>) {
        screen::print(basic, &format!("{} ", self.number));
    }

    /// Shows the rest of the line, and starts again below it.
    fn show_again<M: Model>(&mut self, basic: &mut Basic<M>) {
        self.forward(basic, usize::MAX);
        M::write_to_screen(basic, ENTER);
        self.show_number(basic);
        self.cursor = 0;
    }
}
