//! What happens when a program stops.

use typein_basic::{Error, Stop};
use typein_machine::Fault;

use super::model::{Basic, Model};
use super::{errors, print, prompt, screen, system};

/// Reports a stop, and goes to the prompt.
pub fn stopped<M: Model>(basic: &mut Basic<M>, stop: Stop) {
    if !std::mem::take(&mut basic.devices.is_past_error_hooks)
        && let Stop::Error(error) = stop
        && errors::code(error, &M::HABITS).is_some_and(|code| M::catch(basic, code))
    {
        return;
    }
    let line = basic.current_line();
    let place = line.map(|line| format!(" IN {line}")).unwrap_or_default();
    print::select_screen(basic);
    M::stopping(basic);
    // What a program has written is kept however it ends, unless CONT may add to it.
    let closed = if stop == Stop::Break { Ok(()) } else { M::close_files(basic) };
    let stop = match (stop, closed) {
        (Stop::End, Err(error)) => Stop::Error(error),
        (stop @ Stop::Error(Error::Syntax), _) => M::added_keywords(basic).map_or(stop, |table| {
            let table = system::named(table);
            Stop::Refused(format!("syntax error, or a keyword added at {table}: those do not run"))
        }),
        (stop, _) => stop,
    };
    let fault = match stop {
        Stop::End => None,
        Stop::Break => {
            screen::print(basic, &format!("\rBREAK{place}"));
            None
        }
        Stop::Error(error) => {
            let (code, meaning) = errors::described(error, M::HABITS.not_found);
            let mut fault = Fault::new(format!("?{code} ERROR{place}"), line);
            fault.notes.push(format!("{code} means {meaning}"));
            if error == Error::OutOfMemory {
                fault.notes.extend(M::memory_advice(basic).map(str::to_owned));
            }
            screen::start_row(basic);
            screen::print(basic, &fault.message);
            Some(fault)
        }
        Stop::Refused(reason) => {
            screen::start_row(basic);
            screen::print(basic, &format!("?{}{place}", reason.to_uppercase()));
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            Some(Fault::new(place + &reason, line))
        }
    };
    basic.halt(fault);
    prompt::ready(basic);
}
