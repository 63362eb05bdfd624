//! `EDIT`, the line editor. It shows the line up to its cursor, and takes one-key commands, each
//! of which may follow a count.

use typein_basic::{Error, Line, Result};

use super::prompt::{self, LONGEST_LINE, Purpose};
use super::{Basic, Task, keyboard, screen};
use crate::hardware::keys::{ENTER, LEFT, SHIFT_UP};
use crate::tokens;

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

pub fn edit(basic: &mut Basic) -> Result<()> {
    let number = basic.line_number()?;
    basic.expect_end()?;
    let line = basic.next_line_in(&mut (number..=number)).ok_or(Error::UndefinedLine)?;
    let original = tokens::detokenise(&line.tokens);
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
    basic.wait(Task::Edit(Box::new(editor)));
    Ok(())
}

impl Editor {
    pub fn work(mut self: Box<Self>, basic: &mut Basic) -> Result<()> {
        match (keyboard::wait_with_cursor(basic), self.mode) {
            (Some(key @ (ENTER | b'E')), Mode::Command) | (Some(key @ ENTER), Mode::Insert) => {
                if key == ENTER {
                    self.forward(basic, usize::MAX);
                }
                screen::write(basic, ENTER);
                basic.store_line(Line {
                    number: self.number,
                    tokens: prompt::tokenise(&self.text),
                })?;
                prompt::read_line(basic, Purpose::Command);
                return Ok(());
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
        basic.wait(Task::Edit(self));
        Ok(())
    }

    fn command(&mut self, basic: &mut Basic, key: u8) {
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
                screen::write(basic, ENTER);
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
    fn character(&mut self, basic: &mut Basic, key: u8) {
        match self.mode {
            Mode::Insert if self.text.len() < LONGEST_LINE => {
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

    fn forward(&mut self, basic: &mut Basic, count: usize) {
        let passed = &self.text[self.cursor..][..count.min(self.ahead())];
        passed.iter().for_each(|&byte| screen::write(basic, byte));
        self.cursor += passed.len();
    }

    fn back(&mut self, basic: &mut Basic, count: usize) {
        for _ in 0..count.min(self.cursor) {
            self.cursor -= 1;
            screen::write(basic, LEFT);
        }
    }

    fn delete(&mut self, count: usize) {
        self.text.drain(self.cursor..self.cursor + count.min(self.ahead()));
    }

    fn show_number(&self, basic: &mut Basic) {
        screen::print(basic, &format!("{} ", self.number));
    }

    /// Shows the rest of the line, and starts again below it.
    fn show_again(&mut self, basic: &mut Basic) {
        self.forward(basic, usize::MAX);
        screen::write(basic, ENTER);
        self.show_number(basic);
        self.cursor = 0;
    }
}
