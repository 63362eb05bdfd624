//! Sequential data files. On disk they hold what `PRINT` would show; on tape each item has a line.

use std::sync::Arc;

use typein_basic::{Error, Result, Type};
use typein_machine::Store;

use super::{Medium, close_all, fetch, file_name, keep, programs};
use crate::basic::errors::{self, FileError};
use crate::basic::print::{self, Device, PRINTER, SCREEN, TAPE};
use crate::basic::prompt::{self, Purpose};
use crate::basic::{Basic, Value, costs};
use crate::hardware::keys::ENTER;

const LINE_FEED: u8 = 10;
const LONGEST_ITEM: usize = 255;

#[derive(Clone)]
pub enum OpenFile {
    Reading(Reader),
    Writing(Writer),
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
    pub column: u8,
}

impl OpenFile {
    pub fn close(self, basic: &mut Basic) -> Result<()> {
        match self {
            OpenFile::Reading(_) => Ok(()),
            OpenFile::Writing(writer) => keep(basic, &writer.name, &writer.bytes),
        }
    }

    fn bytes_held(&self) -> usize {
        match self {
            OpenFile::Reading(_) => 0,
            OpenFile::Writing(writer) => writer.bytes.len(),
        }
    }
}

impl Reader {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.position..]
    }

    fn accept(&mut self, byte: u8) -> bool {
        let found = self.rest().first() == Some(&byte);
        self.position += usize::from(found);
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

fn open_file(basic: &mut Basic, device: Device) -> Result<&mut OpenFile> {
    let files = &mut basic.devices.files;
    let error = match device {
        PRINTER => FileError::Mode,
        // Without a disk drive, these numbers mean nothing.
        1.. if !files.uses_disk => FileError::DeviceNumber,
        _ => FileError::NotOpen,
    };
    Ok(files.open.get_mut(&device).ok_or(error)?)
}

pub fn writer(basic: &mut Basic, device: Device) -> Result<&mut Writer> {
    match open_file(basic, device)? {
        OpenFile::Writing(writer) => Ok(writer),
        OpenFile::Reading(_) => Err(FileError::Mode.into()),
    }
}

fn reader(basic: &mut Basic, device: Device) -> Result<&mut Reader> {
    match open_file(basic, device)? {
        OpenFile::Reading(reader) => Ok(reader),
        OpenFile::Writing(_) => Err(FileError::Mode.into()),
    }
}

/// Takes something from a file that is not at its end.
fn take(
    basic: &mut Basic,
    device: Device,
    read: impl Fn(&mut Reader) -> Vec<u8>,
) -> Result<Vec<u8>> {
    let reader = reader(basic, device)?;
    let before = reader.rest().len();
    if before == 0 {
        return Err(FileError::PastEnd.into());
    }
    let taken = read(reader);
    let count = before - reader.rest().len();
    basic.spend_each(costs::CHARACTER, count);
    Ok(taken)
}

pub fn write_byte(basic: &mut Basic, device: Device, byte: u8) -> Result<()> {
    basic.spend(costs::CHARACTER);
    if basic.devices.files.open.values().map(OpenFile::bytes_held).sum::<usize>() >= Store::LIMIT {
        return Err(FileError::InputOutput.into());
    }
    let writer = writer(basic, device)?;
    writer.bytes.push(byte);
    writer.column = if byte == ENTER { 0 } else { writer.column.wrapping_add(1) };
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
            return Err(errors::needs_disk(basic, "a direct-access file"));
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
        device => Ok(reader(basic, device)?.rest().is_empty()),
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
        basic.input_prompt()?;
        prompt::read_line(basic, Purpose::LineInput);
        return Ok(());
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
