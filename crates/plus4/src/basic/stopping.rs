//! Errors and the STOP key: trapping them, or reporting them and returning to the prompt.

use typein_basic::{Error, Place, Result, Stop};
use typein_machine::Fault;

use super::{Purpose, Task, graphics, task};
use crate::system::{Basic, Board};
use crate::{errors, kernal, ted, tokens};

/// The state of `TRAP` and `TRON`.
#[derive(Clone, Default)]
pub struct Handling {
    pub is_tracing: bool,
    /// Where errors go. It is off while one is being handled.
    trap: Option<u16>,
    /// What `RESUME` sets that to.
    suspended_trap: Option<u16>,
    /// `ER`.
    pub error: Option<u8>,
    /// `EL`, and the statement that failed.
    pub failure: Option<(u16, Place)>,
}

impl Handling {
    pub fn forget_errors(&mut self) {
        *self = Handling { is_tracing: self.is_tracing, ..Handling::default() };
    }
}

pub fn trap(basic: &mut Basic) -> Result<()> {
    basic.expect_program()?;
    basic.devices.handling.trap = basic.optional(Basic::address)?;
    Ok(())
}

pub fn resume(basic: &mut Basic) -> Result<()> {
    basic.expect_program()?;
    let (_, place) = basic.devices.handling.failure.ok_or(errors::CANNOT_RESUME)?;
    let skips = basic.accept(tokens::NEXT);
    let line = if skips { None } else { basic.optional(Basic::address)? };
    let handling = &mut basic.devices.handling;
    (handling.trap, handling.error, handling.failure) = (handling.suspended_trap, None, None);
    if let Some(line) = line {
        return basic.jump(line);
    }
    basic.go(place);
    if skips {
        basic.skip_statement();
    }
    Ok(())
}

/// Obeys the STOP key. A trap gets it only once it has been let go.
#[cold]
pub fn stop_key(basic: &mut Basic) -> Error {
    if basic.devices.handling.trap.is_some() && basic.current_line().is_some() {
        return basic.postpone(Task::StopRelease);
    }
    basic.interrupt(Stop::Break)
}

/// Deals with whatever has stopped a program or a command.
pub fn stopped(basic: &mut Basic, stop: Stop) {
    let line = basic.current_line();
    let place = line.map_or(String::new(), |line| format!(" IN {line}"));
    let code_address = std::mem::take(&mut basic.devices.processor).address();
    let (text, note) = match stop {
        Stop::End | Stop::Error(errors::CODE_ENDED) => return finish(basic, "", None),
        Stop::Break => return finish(basic, &format!("\rBREAK{place}"), None),
        Stop::Refused(message) => (message.to_uppercase(), None),
        Stop::Error(error) => {
            let text = match errors::number(error) {
                Some(number) if catch(basic, error, number) => return,
                Some(number) => format!("{} ERROR", errors::text(number).unwrap_or_default()),
                None => {
                    // The code that failed may be what an interrupt runs.
                    kernal::restore_vectors(&mut basic.ram);
                    basic.store(ted::IRQ_MASK as u16, ted::RASTER_IRQ);
                    errors::refusal(error, code_address)
                }
            };
            (text, errors::explanation(error))
        }
    };
    let mut fault = Fault::new(format!("?{text}{place}"), line);
    fault.notes.extend(note.map(String::from));
    basic.devices.output = None;
    graphics::show_text(basic);
    finish(basic, &format!("\r{}", fault.message), Some(fault));
}

/// Notes an error for `ER`, `EL` and `HELP`, and tells whether a trap has dealt with it.
fn catch(basic: &mut Basic, error: Error, number: u8) -> bool {
    let (line, place) = (basic.current_line(), basic.statement_place());
    let handling = &mut basic.devices.handling;
    handling.error = Some(number);
    let Some(line) = line else { return false };
    handling.failure = Some((line as u16, place));
    let Some(trap) = handling.trap.take_if(|_| error != Error::UndefinedLine) else { return false };
    handling.suspended_trap = Some(trap);
    if let Err(error) = basic.jump(trap) {
        stopped(basic, Stop::Error(error));
    }
    true
}

fn finish(basic: &mut Basic, message: &str, fault: Option<Fault>) {
    basic.halt(fault);
    // After CMD these go to its file. Should that fail, the screen takes over.
    let text = format!("{message}\rREADY.\r");
    if basic.print(text.as_bytes()).is_err() {
        basic.devices.output = None;
        basic.edit(|editor| text.bytes().for_each(|byte| editor.print(byte)));
    }
    task::read_line(basic, Purpose::Command);
}
