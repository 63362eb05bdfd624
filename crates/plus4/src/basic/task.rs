//! What a statement can wait for, or take many frames over.

use std::ops::RangeInclusive;

use typein_basic::{Error, Result, Returned};

use super::sound::Note;
use super::{LONGEST_LINE, costs, disk, graphics, hardware, input, prompt, stopping};
use crate::bitmap::Drawing;
use crate::editor::LineInput;
use crate::petscii::RETURN;
use crate::system::{Basic, Board};
use crate::{cpu, errors, kernal, keyboard};

#[derive(Clone)]
pub enum Task {
    Line(LineInput, Purpose),
    /// `GETKEY`, with the cursor at its next variable.
    Key,
    /// `SOUND`, until its voice is free.
    Note(Note),
    /// `WAIT`.
    Bits {
        address: u16,
        mask: u8,
        flipped: u8,
    },
    /// A figure, and whether it is one of `DRAW`'s, which may have more to follow.
    Figure(Box<Drawing>, bool),
    /// `LIST`, with the lines still to come.
    Listing(RangeInclusive<u16>),
    Sys,
    Usr,
    /// The STOP key is held, and will be trapped.
    StopRelease,
}

/// Why a line is being typed.
#[derive(Clone, PartialEq, Eq)]
pub enum Purpose {
    Command,
    /// For `INPUT`.
    Answer,
    /// For `INPUT#` from the keyboard, after which the cursor stays where it is.
    QuietAnswer,
    /// To say whether this command goes to the disk drive.
    Confirmation(Vec<u8>),
}

pub fn read_line(basic: &mut Basic, purpose: Purpose) {
    let typing = basic.edit(LineInput::start);
    basic.wait(Task::Line(typing, purpose));
}

impl Task {
    pub fn work(mut self, basic: &mut Basic) -> Result<()> {
        let can_stop =
            matches!(self, Task::Note(_) | Task::Bits { .. } | Task::Figure(..) | Task::Listing(_));
        if can_stop && kernal::stop_requested(&mut basic.ram) {
            basic.go(basic.statement_place());
            return Err(stopping::stop_key(basic));
        }
        match &mut self {
            Task::Line(typing, purpose) => match basic.edit(|editor| typing.poll(editor)) {
                Some(line) => return finish_line(basic, &line, purpose),
                None => basic.idle(),
            },
            Task::Key if keyboard::has_key(&basic.ram) => return input::take_awaited_key(basic),
            Task::Note(note) if note.is_due(basic) => {
                note.play(basic);
                return Ok(());
            }
            Task::StopRelease if !keyboard::is_stop_held(&basic.ram) => {
                kernal::drop_typed_keys(&mut basic.ram);
                return Err(errors::BREAK);
            }
            Task::Key | Task::Note(_) | Task::StopRelease => basic.idle(),
            Task::Bits { address, mask, flipped } => {
                basic.spend(costs::WAIT_POLL);
                if (hardware::peek(basic, *address) ^ *flipped) & *mask != 0 {
                    return Ok(());
                }
            }
            Task::Figure(drawing, is_of_draw) => {
                if basic.draw(|canvas| drawing.step(canvas)) {
                    return if *is_of_draw { graphics::draw_on(basic) } else { Ok(()) };
                }
            }
            Task::Listing(lines) => {
                if !prompt::list_next(basic, lines)? {
                    return Ok(());
                }
            }
            Task::Sys if cpu::run(basic)? => {
                cpu::save_registers(basic);
                return Ok(());
            }
            Task::Usr if cpu::run(basic)? => {
                basic.return_from_call(Returned::Number(cpu::rom::accumulator(basic)));
                return Ok(());
            }
            Task::Sys | Task::Usr => {}
        }
        basic.wait(self);
        Ok(())
    }
}

fn finish_line(basic: &mut Basic, line: &[u8], purpose: &Purpose) -> Result<()> {
    if *purpose != Purpose::QuietAnswer {
        basic.edit(|editor| editor.print(RETURN));
    }
    if line.len() > LONGEST_LINE {
        return Err(Error::StringTooLong);
    }
    match purpose {
        Purpose::Command => prompt::command(basic, line),
        Purpose::Answer | Purpose::QuietAnswer => basic.answer(line),
        Purpose::Confirmation(command) if line.starts_with(b"Y") => disk::send(basic, command),
        Purpose::Confirmation(_) => Ok(()),
    }
}
