//! The open files and the drive's status, as parts of a point to resume from.

use typein_machine::{BadResumePoint, ResumePoint};

use super::{Buffer, Channel, Files, MAX_OPEN, Records, Report};

const DRIVE: &str = "drive";
const TAPE: &str = "tape";
const FILES: [&str; MAX_OPEN] =
    ["file0", "file1", "file2", "file3", "file4", "file5", "file6", "file7", "file8", "file9"];

impl Files {
    pub(crate) fn save_open(&self, point: &mut ResumePoint) {
        let report = self.drive.report;
        let [first, second] = report.figures;
        point.put(DRIVE, [report.number(), first, second]);
        if let Some(passed) = &self.drive.tape_position {
            point.put(TAPE, passed.as_bytes());
        }
        for (part, (number, channel)) in FILES.into_iter().zip(&self.open) {
            let (kind, position, bytes) = match channel {
                Channel::Keyboard => (b'K', 0, Vec::new()),
                Channel::Screen => (b'S', 0, Vec::new()),
                Channel::Failed => (b'F', 0, Vec::new()),
                Channel::Printer { line, lower_case } => (b'P', (*lower_case).into(), line.clone()),
                Channel::Reading { bytes, position } => (b'R', *position, bytes.to_vec()),
                Channel::Writing { name, bytes, is_pending } => {
                    let kind = if *is_pending { b'W' } else { b'H' };
                    (kind, name.len(), [&name[..], bytes].concat())
                }
                Channel::Commands { line, position } => (b'C', *position, line.clone()),
                Channel::Buffer(Buffer { secondary, position, last, bytes }) => {
                    (b'B', (*position).into(), [&[*secondary, *last], &bytes[..]].concat())
                }
                Channel::Records(file) => {
                    let state = [
                        file.secondary,
                        file.length,
                        file.offset,
                        file.is_writing.into(),
                        file.is_changed.into(),
                        file.name.len() as u8,
                    ];
                    (b'L', file.record.into(), [&state[..], &file.name, &file.bytes].concat())
                }
            };
            let position = (position as u32).to_le_bytes();
            point.put(part, [&[*number, kind][..], &position, &bytes].concat());
        }
    }

    pub(crate) fn restore_open(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        let [number, figures @ ..] = point.array::<3>(DRIVE)?;
        self.drive.report = Report::numbered(number, figures).ok_or(BadResumePoint(DRIVE))?;
        self.drive.tape_position =
            point.get(TAPE).ok().map(|name| String::from_utf8_lossy(name).into());
        let parts = FILES.into_iter().map_while(|part| Some((part, point.get(part).ok()?)));
        let files = parts.map(|(part, bytes)| read_file(bytes).ok_or(BadResumePoint(part)));
        self.open = files.collect::<Result<_, _>>()?;
        Ok(())
    }
}

fn read_file(part: &[u8]) -> Option<(u8, Channel)> {
    let (&[number, kind, position @ ..], bytes) = part.split_first_chunk::<6>()?;
    let position = u32::from_le_bytes(position) as usize;
    let channel = match kind {
        b'K' => Channel::Keyboard,
        b'S' => Channel::Screen,
        b'F' => Channel::Failed,
        b'P' => Channel::Printer { line: bytes.to_vec(), lower_case: position != 0 },
        b'R' => Channel::Reading { bytes: bytes.into(), position },
        b'W' | b'H' => {
            let (name, bytes) = bytes.split_at_checked(position)?;
            Channel::Writing {
                name: name.to_vec(),
                bytes: bytes.to_vec(),
                is_pending: kind == b'W',
            }
        }
        b'C' => Channel::Commands { line: bytes.to_vec(), position },
        b'B' => {
            let (&[secondary, last], bytes) = bytes.split_first_chunk()?;
            Channel::Buffer(Buffer {
                secondary,
                position: position as u8,
                last,
                bytes: Box::new(*bytes.first_chunk()?),
            })
        }
        b'L' => {
            let (&[secondary, length, offset, writing, changed, name_length], rest) =
                bytes.split_first_chunk()?;
            let (name, bytes) = rest.split_at_checked(name_length.into())?;
            Channel::Records(Records {
                secondary,
                length: length.max(1),
                record: position as u16,
                offset: offset.min(length),
                is_writing: writing != 0,
                is_changed: changed != 0,
                name: name.to_vec(),
                bytes: bytes.to_vec(),
            })
        }
        _ => return None,
    };
    Some((number, channel))
}
