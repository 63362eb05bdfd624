//! Color BASIC 1.2 and Extended Color BASIC 1.1, with the disk ROM's files.

mod code;
mod costs;
mod dialect;
mod edit;
mod errors;
mod files;
mod flow;
mod functions;
mod graphics;
mod keyboard;
mod maths;
mod music;
mod number;
mod print;
mod prompt;
mod screen;
mod script;
mod statements;
pub mod system;
mod using;

use typein_basic::Result;
use typein_machine::Input;

use crate::hardware::sam::Speed;
use crate::hardware::{Hardware, Moment};
pub use errors::stopped;
pub use prompt::at_prompt;
pub use screen::cursor;

pub type Basic = typein_basic::Basic<Devices>;
type Value = typein_basic::Value<number::Number>;

/// All that the computer holds besides its memory and the interpreter.
#[derive(Clone, Default)]
pub struct Devices {
    pub hardware: Hardware,
    pub files: files::Files,
    pub printer: print::Printer,
    /// The cycles that this frame was given.
    frame_cycles: u32,
    shows_cursor: bool,
    /// The frame on which the note now sounding ends.
    note_end: Option<u64>,
    /// Why the program's own interrupt handler could not be run, until that is reported.
    interrupt_failure: Option<String>,
}

/// Something that takes more than a moment.
#[derive(Clone)]
pub enum Task {
    Line(prompt::LineInput),
    Edit(Box<edit::Editor>),
    List(prompt::Listing),
    /// Held by SHIFT-@ until a key is pressed.
    Hold(Option<Box<Task>>),
    Sound(music::Note),
    Play(script::Script),
    Draw(graphics::Drawing),
    Strokes(graphics::Strokes),
    Paint(graphics::Flood),
    Code(Box<code::Routine>),
}

impl Task {
    fn work(self, basic: &mut Basic) -> Result<()> {
        match self {
            Task::Line(input) => input.work(basic),
            Task::Edit(editor) => editor.work(basic),
            Task::List(listing) => listing.work(basic),
            Task::Hold(next) => keyboard::hold(basic, next),
            Task::Sound(note) => {
                if !note.sound(basic) {
                    basic.wait(Task::Sound(note));
                }
                Ok(())
            }
            Task::Play(script) => music::perform(basic, script),
            Task::Draw(drawing) => drawing.work(basic),
            Task::Strokes(strokes) => {
                strokes.work(basic);
                Ok(())
            }
            Task::Paint(flood) => {
                flood.work(basic);
                Ok(())
            }
            Task::Code(routine) => routine.work(basic),
        }
    }
}

pub fn begin_frame(basic: &mut Basic, input: &Input) {
    let devices = &mut basic.devices;
    devices.hardware.begin_frame(input);
    devices.printer.printed.clear();
    devices.frame_cycles = match devices.hardware.sam.speed() {
        Speed::Normal => costs::FRAME,
        Speed::FastRom => costs::FAST_ROM_FRAME,
        Speed::Double => costs::DOUBLE_FRAME,
    };
    basic.begin_frame(basic.devices.frame_cycles);
    code::frame_interrupt(basic);
}

/// How far the frame has got, when `time_left` of its `frame_cycles` remain.
fn moment(time_left: i64, frame_cycles: u32) -> Moment {
    let frame = i64::from(frame_cycles.max(1));
    (((frame - time_left) << 16) / frame).clamp(0, Moment::MAX.into()) as Moment
}

fn now(basic: &Basic) -> Moment {
    moment(basic.time_left(), basic.devices.frame_cycles)
}

/// Writes to memory or a port.
#[inline]
fn poke(basic: &mut Basic, address: u16, byte: u8) {
    let (time_left, frame_cycles) = (basic.time_left(), basic.devices.frame_cycles);
    let now = || moment(time_left, frame_cycles);
    basic.devices.hardware.write(&mut basic.ram, address, byte, now);
}

/// Reads memory or a port.
#[inline]
fn peek(basic: &mut Basic, address: u16) -> u8 {
    if address >= crate::address::PORTS {
        let now = now(basic);
        basic.devices.hardware.advance_to(now);
    }
    basic.devices.hardware.read(&basic.ram, address)
}
