//! Reporting why a program or a command has stopped, and returning to the prompt.

use typein_basic::Stop;
use typein_machine::{Fault, Revision};

use super::{Purpose, task};
use crate::cpu::vectors;
use crate::editor::Editor;
use crate::memory::INPUT_CHANNEL;
use crate::{Basic, Board, Model, cpu, errors};

/// Deals with whatever has stopped a program or a command.
pub fn stopped<M: Model>(basic: &mut Basic<M>, stop: Stop) {
    let line = basic.current_line();
    let place = line.map_or(String::new(), |line| format!(" IN {line}"));
    let code_address = cpu::abandon(basic);
    if vectors::catch(basic, &stop) {
        return;
    }
    let (text, note) = match stop {
        Stop::Error(errors::CODE_PROMPTS) => {
            basic.halt(None);
            return task::read_line(basic, Purpose::Command);
        }
        Stop::End | Stop::Error(errors::CODE_ENDED) => {
            // Nothing may ever close them.
            basic.devices.files.store_unclosed();
            return finish(basic, "", None);
        }
        Stop::Break => {
            hold_back_files(basic);
            return finish(basic, &format!("\rBREAK{place}"), None);
        }
        Stop::Refused(ref message) => (message.to_uppercase(), None),
        Stop::Error(error) => {
            let text = match errors::number(error) {
                Some(number) if M::catch(basic, error, number) => return,
                Some(number) => {
                    [errors::text(number).unwrap_or_default(), M::ERROR_SUFFIX].concat()
                }
                None => {
                    // The code that failed may be what an interrupt runs.
                    M::restore_interrupts(basic);
                    vectors::reset(basic);
                    errors::refusal(error, code_address)
                }
            };
            (text, errors::explanation(error))
        }
    };
    let message = format!("\r?{text}{place}");
    let mut fault = Fault::new(message.replace('\r', ""), line);
    fault.notes.extend(note.map(String::from));
    hold_back_files(basic);
    basic.devices.output = None;
    if task::is_input_quiet(basic) {
        basic.memory_mut()[INPUT_CHANNEL] = 0;
    }
    M::before_report(basic, &stop, &mut fault);
    finish(basic, &message, Some(fault));
}

/// Half a file must not replace a whole one when the next command ends, or at the next `RUN`.
fn hold_back_files<M: Model>(basic: &mut Basic<M>) {
    if basic.revision != Revision::First {
        basic.devices.files.hold_back_unclosed();
    }
}

fn finish<M: Model>(basic: &mut Basic<M>, message: &str, fault: Option<Fault>) {
    basic.halt(fault);
    // After CMD these go to its file. Should that fail, the screen takes over.
    let text = format!("{message}\rREADY.\r");
    if basic.print(text.as_bytes()).is_err() {
        cpu::abandon(basic);
        basic.devices.output = None;
        basic.edit(|editor| text.bytes().for_each(|byte| editor.print(byte)));
    }
    task::read_command(basic);
}
