//! Direct access: the drive's buffers, and the commands that move them to and from the disk's blocks.

use typein_media::{Sector, read_sector, write_sector};

use super::{Drive, END_OF_FILE, Report};
use crate::media::d64;

/// The block that holds the map of free blocks.
const MAP: (u8, u8) = (18, 0);

/// What opening `#` gives.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub secondary: u8,
    pub position: u8,
    /// Where the last byte to be read is.
    pub last: u8,
    pub bytes: Box<Sector>,
}

/// A command for blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// `U1`, or `B-R`, which takes the first byte for a count.
    Read {
        counts: bool,
    },
    /// `U2` or `B-W`.
    Write {
        counts: bool,
    },
    Point,
    Allocate,
    Free,
}

/// The command that `line` is, and its numbers.
pub fn parse(line: &[u8]) -> Option<(Command, Vec<u8>)> {
    let letter = line.split(|&byte| byte == b'-').nth(1).and_then(|word| word.first());
    let command = match (line, letter) {
        ([b'U', b'1' | b'A', ..], _) => Command::Read { counts: false },
        ([b'U', b'2' | b'B', ..], _) => Command::Write { counts: false },
        ([b'B', ..], Some(b'R')) => Command::Read { counts: true },
        ([b'B', ..], Some(b'W')) => Command::Write { counts: true },
        ([b'B', ..], Some(b'P')) => Command::Point,
        ([b'B', ..], Some(b'A')) => Command::Allocate,
        ([b'B', ..], Some(b'F')) => Command::Free,
        _ => return None,
    };
    let runs = line[2..].split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let value = |digits: &[u8]| {
        digits.iter().fold(0_u8, |sum, digit| sum.wrapping_mul(10).wrapping_add(digit - b'0'))
    };
    Some((command, runs.map(value).collect()))
}

impl Buffer {
    pub fn new(secondary: u8) -> Buffer {
        Buffer { secondary, position: 1, last: u8::MAX, bytes: Box::new([0; _]) }
    }

    pub fn write(&mut self, byte: u8) {
        self.bytes[usize::from(self.position)] = byte;
        self.position = self.position.wrapping_add(1);
    }

    /// The next byte, and ST.
    pub fn read(&mut self) -> (u8, u8) {
        let (byte, is_last) = (self.bytes[usize::from(self.position)], self.position == self.last);
        self.position = if is_last { 1 } else { self.position.wrapping_add(1) };
        (byte, if is_last { END_OF_FILE } else { 0 })
    }

    /// Obeys a command for this buffer, given the numbers after its channel's.
    pub fn obey(
        &mut self,
        drive: &mut Drive,
        command: Command,
        numbers: &[u8],
    ) -> Result<(), Report> {
        match (command, numbers) {
            (Command::Point, &[position, ..]) => self.position = position,
            (Command::Read { counts }, &[_, track, sector, ..]) => {
                *self.bytes = read(drive, (track, sector))?;
                (self.position, self.last) = if counts { (1, self.bytes[0]) } else { (0, u8::MAX) };
            }
            (Command::Write { counts }, &[_, track, sector, ..]) => {
                if counts {
                    self.bytes[0] = self.position.wrapping_sub(1).max(1);
                    self.position = 1;
                }
                write(drive, (track, sector), &self.bytes)?;
            }
            _ => return Err(Report::BAD_COMMAND),
        }
        Ok(())
    }
}

fn index((track, sector): (u8, u8)) -> Result<usize, Report> {
    d64::sector_index(track, sector).ok_or(Report::NO_SUCH_BLOCK.with([track, sector]))
}

fn read(drive: &Drive, place: (u8, u8)) -> Result<Sector, Report> {
    let file = |(name, bytes): (&str, &[u8])| d64::File {
        name: name.to_owned(),
        file_type: drive.type_of(name, bytes),
        bytes: Ok(bytes.to_vec()),
    };
    let format = || d64::write("TYPEIN", &Vec::from_iter(drive.matching(b"*").map(file))).ok();
    read_sector(&drive.store, &drive.supplied, index(place)?, format).ok_or(Report::FULL)
}

fn write(drive: &mut Drive, place: (u8, u8), bytes: &Sector) -> Result<(), Report> {
    write_sector(&mut drive.store, index(place)?, bytes).map_err(|_| Report::FULL)
}

/// `B-A` or `B-F drive,track,sector`. Each track has a count of its free blocks, and then a bit for each.
pub fn mark(drive: &mut Drive, frees: bool, numbers: &[u8]) -> Result<(), Report> {
    let &[_, track, sector, ..] = numbers else { return Err(Report::BAD_COMMAND) };
    index((track, sector))?;
    let mut map = read(drive, MAP)?;
    let bit = |(track, sector): (u8, u8)| {
        (4 * usize::from(track) + 1 + usize::from(sector / 8), 1_u8 << (sector % 8))
    };
    let is_free = |place| map[bit(place).0] & bit(place).1 != 0;
    if is_free((track, sector)) == frees {
        // The report names the next block that is free.
        let places = (track..=u8::MAX).flat_map(|track| (0..24).map(move |sector| (track, sector)));
        let next = places.skip(sector.into()).find(|&place| index(place).is_ok() && is_free(place));
        let (track, sector) = next.unwrap_or_default();
        return if frees { Ok(()) } else { Err(Report::BLOCK_IN_USE.with([track, sector])) };
    }
    let ((byte, mask), count) = (bit((track, sector)), 4 * usize::from(track));
    map[byte] ^= mask;
    map[count] = map[count].wrapping_add_signed(if frees { 1 } else { -1 });
    write(drive, MAP, &map)
}
