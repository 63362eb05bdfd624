//! Typing a line, and listing the program.

use std::ops::RangeInclusive;

use typein_basic::{Line, Result, Stop};

use super::model::{Basic, Model};
use super::print::{self, Device};
use super::task::{Purpose, Task};
use super::{keyboard, screen};
use crate::chips::keys::{BREAK, CLEAR, ENTER, LEFT, SHIFT_LEFT};
use crate::chips::vdg::BLANK;

/// Prints `OK`, and waits for a command.
pub(crate) fn ready(basic: &mut Basic<impl Model>) {
    screen::start_row(basic);
    screen::print(basic, "OK\r");
    read_line(basic, Purpose::Command);
}

/// Waits for a line to be typed.
pub fn read_line<M: Model>(basic: &mut Basic<M>, purpose: Purpose) {
    M::begin_line(basic);
    basic.ram[M::MAP.last_key] = 0;
    basic.wait(Task::Line(purpose, Vec::new()));
}

/// Takes a key into a line, if one has been pressed. It gives ENTER or BREAK if that ends the line.
pub fn type_key<M: Model>(basic: &mut Basic<M>, typed: &mut Vec<u8>) -> Option<u8> {
    match M::read_key(basic)? {
        key @ (ENTER | BREAK) => {
            M::write_to_screen(basic, ENTER);
            return Some(key);
        }
        CLEAR => {
            screen::clear(basic, BLANK);
            typed.clear();
        }
        LEFT => typed.pop().into_iter().for_each(|_| M::write_to_screen(basic, LEFT)),
        SHIFT_LEFT => typed.drain(..).for_each(|_| M::write_to_screen(basic, LEFT)),
        key => {
            let room = M::HABITS.longest_line.saturating_sub(typed.len());
            for character in M::typed(basic, key).into_iter().take(room) {
                typed.push(character);
                M::write_to_screen(basic, character);
            }
        }
    }
    None
}

pub(super) fn work_on_line<M: Model>(
    basic: &mut Basic<M>,
    purpose: Purpose,
    mut typed: Vec<u8>,
) -> Result<()> {
    match (type_key(basic, &mut typed), purpose) {
        (None, _) => basic.wait(Task::Line(purpose, typed)),
        (Some(BREAK), Purpose::Command) => basic.wait(Task::Line(purpose, Vec::new())),
        (Some(BREAK), _) => {
            basic.go(basic.statement_place());
            return Err(basic.interrupt(Stop::Break));
        }
        (_, Purpose::Input) => basic.answer(&typed)?,
        (_, Purpose::LineInput) => assign_text(basic, &typed)?,
        (_, Purpose::Command) => {
            let uses_disk = basic.devices.files.uses_disk;
            if !basic.command(&typed, |text| M::tokenise(text, uses_disk))? {
                read_line(basic, Purpose::Command);
            }
        }
    }
    Ok(())
}

/// Gives the string variable at the cursor a value.
pub fn assign_text(basic: &mut Basic<impl Model>, text: &[u8]) -> Result<()> {
    let target = basic.target()?;
    let string = basic.new_string(text)?;
    basic.assign(target, string)
}

/// A line as `LIST` shows it.
pub(super) fn listed<M: Model>(line: &Line) -> Vec<u8> {
    [format!("{} ", line.number).into_bytes(), M::detokenise(&line.tokens), vec![ENTER]].concat()
}

pub(super) fn list(basic: &mut Basic<impl Model>, device: Device) -> Result<()> {
    let lines = basic.line_range()?;
    print::select(basic, device);
    if device == print::SCREEN {
        screen::start_row(basic);
    }
    basic.wait(Task::List(lines));
    Ok(())
}

pub(super) fn list_next<M: Model>(
    basic: &mut Basic<M>,
    mut lines: RangeInclusive<u16>,
) -> Result<()> {
    if keyboard::is_held(basic)? {
        basic.wait(Task::Hold(Some(lines)));
        return Ok(());
    }
    let Some(line) = basic.next_line_in(&mut lines) else { return Err(basic.finish()) };
    basic.print(&listed::<M>(&line))?;
    basic.wait(Task::List(lines));
    Ok(())
}
