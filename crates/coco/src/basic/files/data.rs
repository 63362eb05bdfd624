//! Sequential data files. On disk they hold what `PRINT` would show; on tape each item has a line.

use std::sync::Arc;

use typein_basic::{Error, Result, Type};
use typein_machine::Store;

use super::records::Records;
use super::{Medium, close_all, fetch, file_name, keep, programs};
use crate::basic::errors::FileError;
use crate::basic::print::{self, Device, PRINTER, SCREEN, TAPE};
use crate::basic::{Basic, Value, costs, prompt};
use crate::hardware::keys::ENTER;

const LINE_FEED: u8 = 10;
const LONGEST_ITEM: usize = 255;

#[derive(Clone)]
pub enum OpenFile {
    Reading(Reader),
    Writing(Writer),
    Records(Records),
}

#[derive(Clone)]
pub struct Reader {
    bytes: Arc<[u8]>,
    position: usize,
}

#[derive(Clone)]
pub struct Writer {
    name: String,
    bytes: Vec<u8>,
    column: u8,
}

impl OpenFile {
    pub fn close(self, basic: &mut Basic) -> Result<()> {
        match self {
            OpenFile::Writing(Writer { name, bytes, .. })
            | OpenFile::Records(Records { name, bytes, is_changed: true, .. }) => {
                keep(basic, &name, &bytes)
            }
            OpenFile::Reading(_) | OpenFile::Records(_) => Ok(()),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            OpenFile::Reading(reader) => reader.bytes.len(),
            OpenFile::Writing(Writer { bytes, .. }) | OpenFile::Records(Records { bytes, .. }) => {
                bytes.len()
            }
        }
    }
}

impl Reader {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.position..]
    }

    /// Takes something, unless nothing is left. Gives the bytes passed as well.
    fn take(&mut self, read: impl Fn(&mut Reader) -> Vec<u8>) -> Option<(Vec<u8>, usize)> {
        let before = self.position;
        (!self.rest().is_empty()).then(|| (read(self), self.position - before))
    }

    fn accept(&mut self, byte: u8) -> bool {
        let found = self.rest().first() == Some(&byte);
        if found {
            self.position += 1;
        }
        found
    }

    fn skip_spaces(&mut self) {
        while self.accept(b' ') {}
    }

    fn accept_line_end(&mut self) {
        self.accept(ENTER);
        self.accept(LINE_FEED);
    }

    fn take_until(&mut self, ends: &[u8]) -> Vec<u8> {
        let is_inside = |byte: &&u8| !ends.contains(byte) && !matches!(**byte, ENTER | LINE_FEED);
        let taken: Vec<u8> =
            self.rest().iter().take(LONGEST_ITEM).take_while(is_inside).copied().collect();
        self.position += taken.len();
        taken
    }

    fn line(&mut self) -> Vec<u8> {
        let line = self.take_until(b"");
        self.accept_line_end();
        line
    }

    /// The next item, which is quoted or runs to any of `ends`.
    fn item(&mut self, ends: &[u8]) -> Vec<u8> {
        self.skip_spaces();
        let is_quoted = self.accept(b'"');
        let item = self.take_until(if is_quoted { b"\"" } else { ends });
        if is_quoted {
            self.accept(b'"');
        }
        self.skip_spaces();
        if !self.accept(b',') {
            self.accept_line_end();
        }
        item
    }
}

pub fn open_file(basic: &mut Basic, device: Device) -> Result<&mut OpenFile> {
    let files = &mut basic.devices.files;
    let error = match device {
        PRINTER => FileError::Mode,
        // Without a disk drive, these numbers mean nothing.
        1.. if !files.uses_disk => FileError::DeviceNumber,
        _ => FileError::NotOpen,
    };
    Ok(files.open.get_mut(&device).ok_or(error)?)
}

/// The column that printing to a file has reached. It fails unless the file can be printed to.
pub fn column(basic: &mut Basic, device: Device) -> Result<u8> {
    match open_file(basic, device)? {
        OpenFile::Writing(writer) => Ok(if device == TAPE { 0 } else { writer.column }),
        OpenFile::Records(file) => Ok(file.written as u8),
        OpenFile::Reading(_) => Err(FileError::Mode.into()),
    }
}

/// Takes something from a file, or from the record in its buffer.
fn take(
    basic: &mut Basic,
    device: Device,
    read: impl Fn(&mut Reader) -> Vec<u8>,
) -> Result<Vec<u8>> {
    open_file(basic, device)?;
    let (taken, passed) = match basic.devices.files.open.get_mut(&device) {
        Some(OpenFile::Reading(reader)) => reader.take(read).ok_or(FileError::PastEnd)?,
        Some(OpenFile::Records(file)) => {
            let bytes = basic.ram.span(file.buffer, file.length.into()).into();
            let mut reader = Reader { bytes, position: file.read.into() };
            let taken = reader.take(read).ok_or(FileError::PastRecord)?;
            file.read = reader.position as u16;
            taken
        }
        _ => return Err(FileError::Mode.into()),
    };
    basic.spend_each(costs::CHARACTER, passed);
    Ok(taken)
}

/// Fails if the open files would grow past what any store holds.
pub fn check_room(basic: &Basic, growth: usize) -> Result<()> {
    let files = basic.devices.files.open.values();
    let growing = files.filter(|file| !matches!(file, OpenFile::Reading(_)));
    if growing.map(OpenFile::size).sum::<usize>() + growth > Store::LIMIT {
        return Err(FileError::InputOutput.into());
    }
    Ok(())
}

pub fn write_byte(basic: &mut Basic, device: Device, byte: u8) -> Result<()> {
    basic.spend(costs::CHARACTER);
    check_room(basic, 1)?;
    match open_file(basic, device)? {
        OpenFile::Writing(writer) => {
            writer.bytes.push(byte);
            writer.column = if byte == ENTER { 0 } else { writer.column.wrapping_add(1) };
        }
        OpenFile::Records(file) if file.written < file.length => {
            let address = file.buffer + file.written;
            file.written += 1;
            basic.ram[address] = byte;
        }
        OpenFile::Records(_) => return Err(FileError::PastRecord.into()),
        OpenFile::Reading(_) => return Err(FileError::Mode.into()),
    }
    Ok(())
}

/// `OPEN mode,[#]device[,name]`.
pub fn open(basic: &mut Basic) -> Result<()> {
    let mode = basic.string()?.first().copied();
    let device = basic.then(print::device_number)?;
    let medium = if device > 0 { Medium::Disk } else { Medium::Tape };
    if !basic.at_end() {
        basic.expect(b',')?;
    }
    let name = file_name(basic, medium, "DAT")?;
    let file = match mode {
        Some(b'I' | b'O') if matches!(device, SCREEN | PRINTER) => return Ok(()),
        _ if basic.devices.files.open.contains_key(&device) => {
            return Err(FileError::AlreadyOpen.into());
        }
        Some(b'I') => {
            let bytes = fetch(basic, &name, programs::is_text)?;
            OpenFile::Reading(Reader { bytes, position: 0 })
        }
        Some(b'O') => OpenFile::Writing(Writer { name, bytes: Vec::new(), column: 0 }),
        Some(b'D' | b'R') if medium == Medium::Disk => {
            OpenFile::Records(Records::open(basic, device, name)?)
        }
        _ => return Err(FileError::Mode.into()),
    };
    basic.devices.files.open.insert(device, file);
    Ok(())
}

/// `CLOSE [[#]device,...]`.
pub fn close(basic: &mut Basic) -> Result<()> {
    if basic.at_end() {
        return close_all(basic);
    }
    loop {
        let device = print::device_number(basic)?;
        if let Some(file) = basic.devices.files.open.remove(&device) {
            file.close(basic)?;
        }
        if !basic.accept(b',') {
            return Ok(());
        }
    }
}

pub fn eof(basic: &mut Basic) -> Result<bool> {
    match basic.bracketed(print::device_number)? {
        SCREEN => Ok(false),
        device => match open_file(basic, device)? {
            OpenFile::Reading(reader) => Ok(reader.rest().is_empty()),
            _ => Err(FileError::Mode.into()),
        },
    }
}

/// Reads the `#device,` of an `INPUT` or a `LINE INPUT`.
fn source(basic: &mut Basic) -> Result<Device> {
    basic.expect_program()?;
    let device = print::device_number(basic)?;
    basic.expect(b',')?;
    Ok(device)
}

/// `INPUT#device,variables`.
pub fn input(basic: &mut Basic) -> Result<()> {
    let device = source(basic)?;
    if device == SCREEN {
        return basic.input();
    }
    loop {
        let target = basic.target()?;
        let ends: &[u8] = match (device, target.type_) {
            (TAPE, Type::String) => b"",
            (TAPE, _) | (_, Type::String) => b",",
            _ => b", ",
        };
        let item = take(basic, device, |reader| reader.item(ends))?;
        let value = if target.type_ == Type::String {
            basic.new_string(&item)?
        } else {
            let (number, length) = basic.parse_number(&item)?;
            (length == item.len()).then_some(Value::Number(number)).ok_or(Error::FileData)?
        };
        basic.assign(target, value)?;
        if !basic.accept(b',') {
            return Ok(());
        }
    }
}

/// `LINE INPUT#device,variable`.
pub fn line_input(basic: &mut Basic) -> Result<()> {
    let device = source(basic)?;
    if device == SCREEN {
        return prompt::line_input(basic);
    }
    let line = take(basic, device, Reader::line)?;
    prompt::assign_text(basic, &line)
}

/// `WRITE [#device,]values`, which quotes strings and puts commas between, except on tape.
pub fn write(basic: &mut Basic) -> Result<()> {
    if basic.peek() == b'#' {
        print::redirect(basic)?;
    }
    let on_tape = print::device(basic) == TAPE;
    let (quote, separator): (&[u8], u8) = if on_tape { (b"", ENTER) } else { (b"\"", b',') };
    while !basic.at_end() {
        let text = match basic.expression()? {
            Value::Number(number) => basic.number_text(number)?.to_vec(),
            Value::String(string) => [quote, &basic.take_text(string), quote].concat(),
        };
        basic.print(&text)?;
        if !basic.at_end() {
            basic.expect(b',')?;
            basic.print(&[separator])?;
        }
    }
    basic.print(&[ENTER])?;
    print::select_screen(basic);
    Ok(())
}
