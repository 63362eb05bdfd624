//! The program as a whole: loading it, typing lines into it, and moving it.

use std::ops::RangeInclusive;

use crate::engine::{DIRECT, State};
use crate::flow::FrameKind;
use crate::lines::HEADER;
use crate::{
    Basic, Dialect, Entry, Error, Line, MAX_LINE_NUMBER, Result, Stop, Type, link_lines,
    split_lines,
};

impl<D: Dialect> Basic<D> {
    /// The program's lines, and any bytes between their end and the variables.
    pub fn program(&self) -> (Vec<Line>, &[u8]) {
        let start = self.word(D::LAYOUT.program);
        let lines = split_lines(self.ram.from(start), D::LAYOUT.order);
        let size = |line: &Line| usize::from(HEADER) + line.tokens.len() + 1;
        let end = usize::from(start) + lines.iter().map(size).sum::<usize>() + 2;
        let scalars = usize::from(self.word(D::LAYOUT.scalars));
        (lines, self.ram.get(end..scalars).unwrap_or_default())
    }

    /// Replaces the program and clears the variables, unless it does not fit.
    pub fn set_program(&mut self, lines: &[Line], after: &[u8]) -> Result<()> {
        let start = self.word(D::LAYOUT.program);
        let mut code = link_lines(lines, start, D::LAYOUT.order);
        code.extend(after);
        let end = self.room_up_to(usize::from(start) + code.len())?;
        self.ram[start.wrapping_sub(1)] = 0;
        self.ram.write(start, &code);
        self.set_word(D::LAYOUT.scalars, end);
        self.clear();
        Ok(())
    }

    /// Changes the program's lines, keeping the bytes after them.
    pub fn edit_program(&mut self, edit: impl FnOnce(&mut Vec<Line>)) -> Result<()> {
        let (mut lines, after) = self.program();
        let after = after.to_vec();
        edit(&mut lines);
        self.set_program(&lines, &after)
    }

    /// Adds or replaces a line; one without tokens is deleted.
    pub fn store_line(&mut self, line: Line) -> Result<()> {
        self.edit_program(|lines| put_line(lines, line))
    }

    /// `NEW`.
    pub fn new_program(&mut self) -> Result<()> {
        self.expect_end()?;
        self.set_program(&[], &[])?;
        Err(self.finish())
    }

    /// Ends a statement that has changed the program, so that there is nothing to go on with.
    pub fn finish(&mut self) -> Error {
        self.leave_program();
        self.interrupt(Stop::End)
    }

    /// Makes the rest of the statement a command, after which the program has ended.
    pub fn leave_program(&mut self) {
        self.has_run |= self.line != DIRECT;
        self.set_line(DIRECT);
    }

    /// Takes a line typed at the prompt. One with a number is stored; any other is set running,
    /// and then this gives true.
    pub fn command(
        &mut self,
        text: &[u8],
        tokenise: impl FnOnce(&[u8]) -> Vec<u8>,
    ) -> Result<bool> {
        let (number, body) = split_number(text)?;
        let mut tokens = tokenise(body);
        if let Some(number) = number {
            self.store_line(Line { number, tokens })?;
            return Ok(false);
        }
        if tokens.is_empty() {
            return Ok(false);
        }
        if tokens.len() >= D::LAYOUT.command_size {
            return Err(Error::StringTooLong);
        }
        tokens.push(0);
        self.ram.write(D::LAYOUT.command, &tokens);
        self.cursor = D::LAYOUT.command;
        self.set_line(DIRECT);
        self.state = State::Before(Entry::Colon);
        Ok(true)
    }

    /// Reads the rest of a `LIST` or a `DELETE`: nothing, `n`, `n-`, `-n` or `n-m`.
    pub fn line_range(&mut self) -> Result<RangeInclusive<u16>> {
        let first = self.optional_line_number()?;
        let last =
            if self.accept(D::TOKENS.minus()) { self.optional_line_number()? } else { first };
        self.expect_end()?;
        Ok(first.unwrap_or(0)..=last.unwrap_or(u16::MAX))
    }

    /// `DEL` or `DELETE`, which ends the program.
    pub fn delete_lines(&mut self) -> Result<()> {
        let range = self.line_range()?;
        self.edit_program(|lines| lines.retain(|line| !range.contains(&line.number)))?;
        Err(self.finish())
    }

    /// The first line in `range`, which then shrinks to the lines after it.
    pub fn next_line_in(&self, range: &mut RangeInclusive<u16>) -> Option<Line> {
        let address = self.search(self.word(D::LAYOUT.program), *range.start()).0?;
        let number = Some(self.word(address.saturating_add(2))).filter(|n| range.contains(n))?;
        range.nth(usize::from(number - range.start()));
        let body = self.ram.from(address.saturating_add(HEADER));
        Some(Line { number, tokens: body.iter().copied().take_while(|&byte| byte != 0).collect() })
    }

    /// Moves the running program with its variables, and gives the distance, modulo 64K. Strings
    /// that point into the program are not followed.
    pub fn move_program(&mut self, to: u16) -> Result<u16> {
        let layout = &D::LAYOUT;
        let from = self.word(layout.program);
        let size = usize::from(self.word(layout.arrays_end).saturating_sub(from));
        if to > from {
            self.room_up_to(usize::from(to) + size)?;
        }
        let distance = to.wrapping_sub(from);
        let mut pointers = vec![layout.data];
        let mut line = from;
        while self.word(line) > line {
            pointers.push(line.wrapping_add(distance));
            line = self.word(line);
        }
        for (_, value) in self.scalars().filter(|(name, _)| name.type_() == Type::Function) {
            pointers.extend([value, value + 2].map(|pointer| pointer.wrapping_add(distance)));
        }
        pointers.extend([layout.program, layout.scalars, layout.arrays, layout.arrays_end]);
        self.ram.copy(from, to, size);
        self.ram[to.wrapping_sub(1)] = 0;
        for pointer in pointers {
            self.set_word(pointer, self.word(pointer).wrapping_add(distance));
        }

        for frame in &mut self.stack {
            frame.place = frame.place.moved(distance);
            if let FrameKind::For { variable, .. } = &mut frame.kind {
                *variable = variable.wrapping_add(distance);
            }
        }
        self.cursor = self.place().moved(distance).cursor;
        self.statement = self.statement.moved(distance);
        self.continuation = self.continuation.map(|place| place.moved(distance));
        Ok(distance)
    }
}

/// Puts a line in its place among `lines`, as typing it does; one without tokens is deleted.
pub fn put_line(lines: &mut Vec<Line>, line: Line) {
    let index = lines.iter().rposition(|other| other.number < line.number).map_or(0, |i| i + 1);
    let replaced = lines.get(index).is_some_and(|other| other.number == line.number);
    let end = index + usize::from(replaced);
    lines.splice(index..end, Some(line).filter(|line| !line.tokens.is_empty()));
}

/// A typed line's number, if it has one, and what follows that and any spaces.
pub fn split_number(text: &[u8]) -> Result<(Option<u16>, &[u8])> {
    let length = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b' ')).count();
    let mut number = None;
    for digit in text[..length].iter().filter(|byte| byte.is_ascii_digit()) {
        let next = u32::from(number.unwrap_or(0)) * 10 + u32::from(digit - b'0');
        let next = u16::try_from(next).ok().filter(|&next| next <= MAX_LINE_NUMBER);
        number = Some(next.ok_or(Error::Syntax)?);
    }
    Ok((number, &text[length..]))
}
