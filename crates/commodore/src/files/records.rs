//! Relative files: numbered records of one length, which the `P` command moves among.

use super::drive::{Drive, MAX_FILE_BYTES, Request};
use super::{Channel, END_OF_FILE, Report};
use crate::media::d64::PAYLOAD;
use crate::petscii::RETURN;

/// The first byte of a record that has never been written.
const EMPTY: u8 = 0xFF;

/// A relative file that is open.
#[derive(Clone, Debug)]
pub struct Records {
    pub secondary: u8,
    pub length: u8,
    /// The record that comes next, from 0, and the byte within it.
    pub record: u16,
    pub offset: u8,
    /// Whether that record is being written to.
    pub is_writing: bool,
    pub is_changed: bool,
    pub name: Vec<u8>,
    pub bytes: Vec<u8>,
}

/// Opens `NAME,L,length`, or a relative file by its name alone. Any other name gives nothing.
pub fn open(drive: &mut Drive, secondary: u8, text: &[u8]) -> Option<Channel> {
    // The length may be any byte, a comma or a colon among them.
    let mark = text.windows(3).position(|three| three == b",L,");
    let request = Request::parse(&text[..mark.unwrap_or(text.len())]);
    let wanted = mark.and_then(|mark| text.get(mark + 3).copied());
    let kept = drive.record_length(request.name).filter(|_| !request.replaces);
    if mark.is_none() && !request.has(b'L') && (kept.is_none() || request.has(b'W')) {
        return None;
    }
    let old = drive.read(request.name).filter(|_| !request.replaces);
    let length = match (&old, kept, wanted) {
        (Some(_), None, _) => Err(Report::OTHER_TYPE),
        (_, Some(kept), Some(wanted)) if kept != wanted => Err(Report::NO_RECORD),
        (_, Some(kept), _) => Ok(kept),
        (_, None, Some(wanted @ 1..=254)) => {
            drive.may_create(&request).then_some(wanted).ok_or(drive.report)
        }
        (_, None, _) => Err(Report::NOT_FOUND),
    };
    drive.report = length.err().unwrap_or(Report::OK);
    let Ok(length) = length else { return Some(Channel::Failed) };
    let mut file = Records {
        secondary,
        length,
        record: 0,
        offset: 0,
        is_writing: false,
        is_changed: old.is_none(),
        name: drive.full_name(request.name),
        bytes: old.map(|bytes| bytes.to_vec()).unwrap_or_default(),
    };
    if file.is_changed {
        file.grow();
    }
    Some(Channel::Records(file))
}

impl Records {
    fn start(&self) -> usize {
        usize::from(self.record) * usize::from(self.length)
    }

    fn end(&self) -> usize {
        self.start() + usize::from(self.length)
    }

    /// Adds empty records up to the current one, and as many more as fit its sector.
    fn grow(&mut self) {
        let length = usize::from(self.length);
        let size = self.end().next_multiple_of(PAYLOAD) / length * length;
        let added = (self.bytes.len()..size).map(|at| if at % length == 0 { EMPTY } else { 0 });
        self.bytes.extend(added);
    }

    fn next_record(&mut self) {
        (self.record, self.offset) = (self.record.saturating_add(1), 0);
    }

    /// `P`, whose record and byte count from 1.
    pub fn position(&mut self, record: u16, byte: u8) -> Report {
        (self.record, self.offset) = (record.saturating_sub(1), 0);
        if byte > self.length {
            return Report::LONG_RECORD;
        }
        self.offset = byte.saturating_sub(1);
        match self.end() {
            end if end > MAX_FILE_BYTES => Report::LONG_FILE,
            end if end > self.bytes.len() => Report::NO_RECORD,
            _ => Report::OK,
        }
    }

    pub fn write(&mut self, byte: u8) -> Report {
        if self.end() > MAX_FILE_BYTES {
            return Report::LONG_FILE;
        }
        if self.end() > self.bytes.len() {
            self.grow();
        }
        (self.is_writing, self.is_changed) = (true, true);
        if self.offset == self.length {
            return Report::LONG_RECORD;
        }
        let at = self.start() + usize::from(self.offset);
        self.bytes[at] = byte;
        self.offset += 1;
        Report::OK
    }

    /// Ends a `PRINT#`, which clears the rest of its record.
    pub fn finish_output(&mut self) {
        if std::mem::take(&mut self.is_writing) {
            let rest = self.start() + usize::from(self.offset)..self.end();
            self.bytes.get_mut(rest).unwrap_or_default().fill(0);
            self.next_record();
        }
    }

    /// The next byte and ST, unless the record is not there. Each ends with its last byte that is not 0.
    pub fn read(&mut self, report: &mut Report) -> (u8, u8) {
        let Some([byte, rest @ ..]) =
            self.bytes.get(self.start() + usize::from(self.offset)..self.end())
        else {
            *report = Report::NO_RECORD;
            return (RETURN, END_OF_FILE);
        };
        let (byte, is_last) = (*byte, rest.iter().all(|&byte| byte == 0));
        self.offset += 1;
        if is_last {
            self.next_record();
        }
        (byte, if is_last { END_OF_FILE } else { 0 })
    }
}
