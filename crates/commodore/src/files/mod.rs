//! The KERNAL's open files, on the keyboard, screen, printer, tape and disk.

mod blocks;
mod drive;
mod records;
mod report;
mod resume_point;

use std::sync::Arc;

pub use drive::Drive;
pub use report::Report;
use typein_basic::Result;
use typein_machine::Output;

use crate::errors;
use crate::petscii::{self, RETURN};
use blocks::{Buffer, Command};
use drive::{MAX_FILE_BYTES, Request, tape_name};
use records::Records;

const KEYBOARD: u8 = 0;
pub(crate) const TAPE: u8 = 1;
const SERIAL_PORT: u8 = 2;
const SCREEN: u8 = 3;
const PRINTER: u8 = 4;
/// The disk drive's number.
pub const DISK: u8 = 8;

// ST.
pub(crate) const END_OF_FILE: u8 = 64;
pub(crate) const TIMED_OUT: u8 = 2;
/// The bit of ST that says a file and memory differ.
pub const MISMATCH: u8 = 16;

/// About the microseconds that the serial bus takes for a byte.
pub const BYTE_COST: u32 = 1500;

const MAX_OPEN: usize = 10;
const COMMAND_CHANNEL: u8 = 15;
/// The longest line that the printer or the command channel keeps.
const MAX_LINE: usize = 255;

#[derive(Clone, Debug)]
enum Channel {
    Keyboard,
    Screen,
    Printer {
        line: Vec<u8>,
        lower_case: bool,
    },
    /// A disk file that could not be opened. The drive's status says why.
    Failed,
    Reading {
        bytes: Arc<[u8]>,
        position: usize,
    },
    Writing {
        name: Vec<u8>,
        bytes: Vec<u8>,
        /// Whether it is to be stored even if nothing closes it.
        is_pending: bool,
    },
    Commands {
        line: Vec<u8>,
        position: usize,
    },
    Records(Records),
    Buffer(Buffer),
}

impl Channel {
    fn writing(name: &[u8], bytes: &[u8]) -> Channel {
        Channel::Writing { name: name.to_vec(), bytes: bytes.to_vec(), is_pending: true }
    }
}

/// What an open file reads from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Keyboard,
    Screen,
    Storage,
}

/// The devices that files are opened on.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The disk drive, which is also the tape.
    pub drive: Drive,
    open: Vec<(u8, Channel)>,
    /// The lines that the printer finished during this frame.
    pub printed: Vec<Output>,
}

impl Files {
    pub(crate) fn open(
        &mut self,
        number: u8,
        device: u8,
        secondary: u8,
        name: &[u8],
    ) -> Result<()> {
        if number == 0 {
            return Err(errors::NOT_INPUT_FILE);
        }
        if self.channel(number).is_ok() {
            return Err(errors::FILE_OPEN);
        }
        if self.open.len() == MAX_OPEN {
            return Err(errors::TOO_MANY_FILES);
        }
        let channel = match device {
            KEYBOARD => Channel::Keyboard,
            SCREEN => Channel::Screen,
            PRINTER => Channel::Printer { line: Vec::new(), lower_case: secondary == 7 },
            TAPE if secondary & 3 == 0 => {
                let bytes = self.drive.read_tape(name, false).ok_or(errors::FILE_NOT_FOUND)?;
                Channel::Reading { bytes, position: 0 }
            }
            TAPE => Channel::writing(tape_name(name), &[]),
            DISK => self.open_on_disk(secondary & 15, name)?,
            SERIAL_PORT => return Err(errors::NO_SERIAL_PORT),
            _ => return Err(errors::DEVICE_NOT_PRESENT),
        };
        self.open.push((number, channel));
        Ok(())
    }

    fn open_on_disk(&mut self, secondary: u8, name: &[u8]) -> Result<Channel> {
        if secondary == COMMAND_CHANNEL {
            if !name.is_empty() {
                self.command(name)?;
            }
            return Ok(Channel::Commands { line: Vec::new(), position: 0 });
        }
        if name.starts_with(b"#") {
            self.drive.report = Report::OK;
            return Ok(Channel::Buffer(Buffer::new(secondary)));
        }
        if let Some(channel) = records::open(&mut self.drive, secondary, name) {
            return Ok(channel);
        }
        let request = Request::parse(name);
        let channel = if request.has(b'A') {
            let name = self.drive.full_name(request.name);
            self.drive.read(request.name).map(|bytes| Channel::writing(&name, &bytes))
        } else if secondary == 1 || secondary != 0 && request.has(b'W') {
            self.drive.may_create(&request).then(|| Channel::writing(request.name, &[]))
        } else {
            self.drive.fetch(name).map(|bytes| Channel::Reading { bytes, position: 0 })
        };
        Ok(channel.unwrap_or(Channel::Failed))
    }

    /// Obeys a line sent to the command channel.
    fn command(&mut self, line: &[u8]) -> Result<()> {
        let Files { drive, open, .. } = self;
        let mut channels = open.iter_mut().map(|file| &mut file.1);
        let outcome = match (line, blocks::parse(line)) {
            ([b'P', numbers @ ..], _) => {
                let [channel, low, high, byte] =
                    std::array::from_fn(|at| numbers.get(at).copied().unwrap_or(0));
                let report = channels.find_map(|other| match other {
                    Channel::Records(file) if file.secondary == channel & 15 => {
                        Some(file.position(u16::from_le_bytes([low, high]), byte))
                    }
                    _ => None,
                });
                Err(report.unwrap_or(Report::NO_CHANNEL))
            }
            (_, Some((command @ (Command::Allocate | Command::Free), numbers))) => {
                blocks::mark(drive, command == Command::Free, &numbers)
            }
            (_, Some((command, numbers))) => {
                let outcome = channels.find_map(|other| match other {
                    Channel::Buffer(buffer) if numbers.first() == Some(&buffer.secondary) => {
                        Some(buffer.obey(drive, command, &numbers[1..]))
                    }
                    _ => None,
                });
                outcome.unwrap_or(Err(Report::NO_CHANNEL))
            }
            (_, None) => return drive.command(line),
        };
        drive.report = outcome.err().unwrap_or(Report::OK);
        Ok(())
    }

    pub(crate) fn close(&mut self, number: u8) {
        let Some(index) = self.open.iter().position(|(open, _)| *open == number) else { return };
        match self.open.remove(index).1 {
            Channel::Writing { name, bytes, .. } => self.drive.write(&name, &bytes),
            Channel::Records(file) if file.is_changed => {
                self.drive.write_records(&file.name, &file.bytes, file.length)
            }
            // The drive then closes its files, which some programs count on.
            Channel::Commands { .. } => self.store_unclosed(),
            Channel::Printer { line, lower_case } if !line.is_empty() => {
                self.printed.push(Output::Line(petscii::to_unicode(&line, lower_case)));
            }
            _ => {}
        }
    }

    /// Stores what has been written to the files that are still open.
    pub(crate) fn store_unclosed(&mut self) {
        let report = self.drive.report;
        for (_, channel) in &mut self.open {
            match channel {
                Channel::Writing { name, bytes, is_pending } if *is_pending => {
                    self.drive.write(name, bytes);
                    *is_pending = self.drive.report != Report::OK;
                }
                Channel::Records(file) if file.is_changed => {
                    self.drive.write_records(&file.name, &file.bytes, file.length);
                    file.is_changed = self.drive.report != Report::OK;
                }
                _ => {}
            }
        }
        self.drive.report = report;
    }

    /// Keeps the files being written out of the store, until they are closed or written to again.
    pub(crate) fn hold_back_unclosed(&mut self) {
        for (_, channel) in &mut self.open {
            if let Channel::Writing { is_pending, .. } = channel {
                *is_pending = false;
            }
        }
    }

    pub(crate) fn close_all(&mut self) {
        self.open.retain(|file| !matches!(file.1, Channel::Writing { is_pending: false, .. }));
        while let Some(&(number, _)) = self.open.last() {
            self.close(number);
        }
    }

    fn channel(&mut self, number: u8) -> Result<&mut Channel> {
        let file = self.open.iter_mut().find(|(open, _)| *open == number);
        file.map(|(_, channel)| channel).ok_or(errors::FILE_NOT_OPEN)
    }

    /// Checks that a file can be written to, and tells whether it is the screen.
    pub(crate) fn select_output(&mut self, number: u8) -> Result<bool> {
        match self.channel(number)? {
            Channel::Keyboard | Channel::Reading { .. } => Err(errors::NOT_OUTPUT_FILE),
            channel => Ok(matches!(channel, Channel::Screen)),
        }
    }

    /// What a file reads from, if it can be read.
    pub(crate) fn source(&mut self, number: u8) -> Result<Source> {
        match self.channel(number)? {
            Channel::Printer { .. } | Channel::Writing { .. } => Err(errors::NOT_INPUT_FILE),
            Channel::Keyboard => Ok(Source::Keyboard),
            Channel::Screen => Ok(Source::Screen),
            _ => Ok(Source::Storage),
        }
    }

    pub(crate) fn write(&mut self, number: u8, byte: u8) -> Result<()> {
        match self.channel(number)? {
            // One byte too many is kept, so that closing reports a full disk.
            Channel::Writing { bytes, is_pending, .. } if bytes.len() <= MAX_FILE_BYTES => {
                bytes.push(byte);
                *is_pending = true;
            }
            Channel::Printer { line, lower_case } => {
                line.extend(match byte {
                    petscii::RIGHT => Some(b' '),
                    _ => Some(byte).filter(|&byte| !petscii::is_control(byte)),
                });
                if byte == RETURN || line.len() >= MAX_LINE {
                    let text = petscii::to_unicode(&std::mem::take(line), *lower_case);
                    self.printed.push(Output::Line(text));
                }
            }
            Channel::Records(file) => self.drive.report = file.write(byte),
            Channel::Buffer(buffer) => buffer.write(byte),
            // The numbers of `P` are bytes, any of which may be a RETURN.
            Channel::Commands { line, .. } if byte == RETURN && line.first() != Some(&b'P') => {
                self.finish_output(number)?
            }
            Channel::Commands { line, .. } if line.len() < MAX_LINE => line.push(byte),
            _ => {}
        }
        Ok(())
    }

    /// Ends a run of writes, at which the drive obeys what its command channel was sent.
    pub(crate) fn finish_output(&mut self, number: u8) -> Result<()> {
        match self.channel(number) {
            Ok(Channel::Commands { line, .. }) if !line.is_empty() => {
                let line = std::mem::take(line);
                self.command(line.strip_suffix(&[RETURN]).unwrap_or(&line))
            }
            Ok(Channel::Records(file)) => {
                file.finish_output();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The next byte from tape or disk, and what ST then is.
    pub(crate) fn read(&mut self, number: u8) -> Result<(u8, u8)> {
        let mut report = self.drive.report;
        Ok(match self.channel(number)? {
            Channel::Records(file) => {
                let read = file.read(&mut report);
                self.drive.report = report;
                read
            }
            Channel::Buffer(buffer) => buffer.read(),
            Channel::Reading { bytes, position } if *position < bytes.len() => {
                *position += 1;
                (bytes[*position - 1], if *position == bytes.len() { END_OF_FILE } else { 0 })
            }
            Channel::Commands { position, .. } => {
                if let Some(&byte) = report.text().get(*position) {
                    *position += 1;
                    return Ok((byte, 0));
                }
                *position = 0;
                self.drive.report = Report::OK;
                (RETURN, END_OF_FILE)
            }
            _ => (RETURN, END_OF_FILE | TIMED_OUT),
        })
    }

    /// A whole file.
    pub fn load(&mut self, device: u8, name: &[u8]) -> Result<Arc<[u8]>> {
        check_storage(device, name)?;
        let found =
            if device == TAPE { self.drive.read_tape(name, true) } else { self.drive.fetch(name) };
        found.ok_or(errors::FILE_NOT_FOUND)
    }

    /// Writes a whole file. The drive's report tells how that went.
    pub fn save(&mut self, device: u8, name: &[u8], bytes: &[u8]) -> Result<()> {
        check_storage(device, name)?;
        let request = Request::parse(name);
        if device == TAPE {
            self.drive.write(tape_name(name), bytes);
        } else if self.drive.may_create(&request) {
            self.drive.write(request.name, bytes);
        }
        Ok(())
    }
}

fn check_storage(device: u8, name: &[u8]) -> Result<()> {
    match device {
        DISK if name.is_empty() => Err(errors::MISSING_FILE_NAME),
        TAPE | DISK => Ok(()),
        ..=SCREEN => Err(errors::ILLEGAL_DEVICE),
        _ => Err(errors::DEVICE_NOT_PRESENT),
    }
}
