//! `GET`, `GETKEY`, `INPUT#` and `KEY`.

use typein_basic::{Error, Result, Type};

use super::{LONGEST_LINE, Purpose, Task, Value, task};
use crate::files::{self, END_OF_FILE, Source, TIMED_OUT};
use crate::keyboard::{self, FUNCTION_KEYS};
use crate::memory::IO_STATUS;
use crate::petscii::{ESCAPE, RETURN, SHIFT_RETURN};
use crate::system::{Basic, Board};
use crate::tokens;

/// The next byte of an open file. The keyboard gives 0 when nothing has been typed.
pub fn read_byte(basic: &mut Basic, file: u8) -> Result<u8> {
    let (byte, status) = match basic.devices.files.source(file)? {
        Source::Keyboard => (keyboard::take(&mut basic.ram).unwrap_or(0), 0),
        Source::Screen => (basic.edit(|editor| editor.read_character()), 0),
        Source::Storage => {
            basic.spend(files::BYTE_COST);
            basic.devices.files.read(file)?
        }
    };
    basic.memory_mut()[IO_STATUS] = status;
    Ok(byte)
}

#[inline]
pub fn get(basic: &mut Basic) -> Result<()> {
    basic.expect_program()?;
    if basic.accept(tokens::KEY) {
        basic.wait(Task::Key);
        return Ok(());
    }
    let file = if basic.accept(b'#') { Some(file_number(basic)?) } else { None };
    loop {
        let code = match file {
            Some(file) => read_byte(basic, file)?,
            None => keyboard::take(&mut basic.ram).unwrap_or(0),
        };
        assign_code(basic, code)?;
        if !basic.accept(b',') {
            return Ok(());
        }
    }
}

/// Gives `GETKEY`'s next variable the key that has come.
pub fn take_awaited_key(basic: &mut Basic) -> Result<()> {
    let code = keyboard::take(&mut basic.ram).unwrap_or(0);
    assign_code(basic, code)?;
    if basic.accept(b',') {
        basic.wait(Task::Key);
    }
    Ok(())
}

#[inline]
fn assign_code(basic: &mut Basic, code: u8) -> Result<()> {
    let target = basic.target()?;
    let value = match (target.type_, code) {
        (Type::String, 0) => basic.new_string(&[])?,
        (Type::String, _) => basic.new_string(&[code])?,
        (_, b'0'..=b'9') => Value::whole(code - b'0'),
        // Each of these is the whole of a number, or what may follow one.
        (_, 0 | b' ' | b'+' | b'-' | b'.' | b'E' | b',' | b':') => Value::whole(0),
        _ => return Err(Error::TypeMismatch),
    };
    basic.assign(target, value)
}

fn file_number(basic: &mut Basic) -> Result<u8> {
    let file = basic.byte()?;
    basic.expect(b',').map(|()| file)
}

pub fn input_from_file(basic: &mut Basic) -> Result<()> {
    let file = file_number(basic)?;
    basic.expect_program()?;
    let source = basic.devices.files.source(file)?;
    if source == Source::Keyboard {
        task::read_line(basic, Purpose::QuietAnswer);
        return Ok(());
    }
    let outcome = basic.input_lines(|basic| {
        let mut line = Vec::new();
        loop {
            let byte = read_byte(basic, file)?;
            let status = basic.memory()[IO_STATUS];
            let is_last = status & END_OF_FILE != 0 || source == Source::Screen && byte == RETURN;
            if byte != RETURN {
                line.push(byte);
            }
            if status & TIMED_OUT != 0 {
                return Err(Error::OutOfData);
            } else if line.len() > LONGEST_LINE {
                return Err(Error::StringTooLong);
            } else if is_last || byte == RETURN && !line.is_empty() {
                return Ok(line);
            }
        }
    });
    // Past the file's end, the remaining variables keep their values.
    if outcome == Err(Error::OutOfData) {
        basic.skip_statement();
        return Ok(());
    }
    outcome
}

/// `KEY` defines a function key, or alone lists them all.
pub fn key(basic: &mut Basic) -> Result<()> {
    if basic.at_end() {
        return (0..FUNCTION_KEYS).try_for_each(|key| list_key(basic, key));
    }
    let key = basic.byte_in(1..=FUNCTION_KEYS as u8)?;
    let text = basic.then(Basic::string)?;
    let fits = keyboard::define_function_key(&mut basic.ram, usize::from(key - 1), &text);
    if fits { Ok(()) } else { Err(Error::OutOfMemory) }
}

fn list_key(basic: &mut Basic, key: usize) -> Result<()> {
    let is_plain = |code: &u8| !matches!(*code, RETURN | SHIFT_RETURN | ESCAPE | b'"');
    let runs = keyboard::function_key(&basic.ram, key).chunk_by(|a, b| is_plain(a) && is_plain(b));
    let spell = |run: &[u8]| {
        if is_plain(&run[0]) {
            [b"\"", run, b"\""].concat()
        } else {
            format!("CHR$({})", run[0]).into_bytes()
        }
    };
    let terms: Vec<Vec<u8>> = runs.map(spell).collect();
    if terms.is_empty() {
        return Ok(());
    }
    basic.print(&[format!("KEY {},", key + 1).as_bytes(), &terms.join(&b'+'), &[RETURN]].concat())
}
