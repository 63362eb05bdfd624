//! The `pxa` compression of a cart's code.
//!
//! After an 8-byte header comes a stream of bits, lowest first, in which each step is one of:
//!
//! ```text
//! 1  k ones, 0  4+k bits         a byte, by its place in a move-to-front list
//! 0  width  offset-1  length-3   a copy; width 0 is 15 bits, 10 is 10, 11 is 5
//! 0  10  ten zeros  bytes, 0     raw bytes
//! ```

mod matches;
mod search;

use super::compression::{HEADER_BYTES, copy_back, corrupt, cut_short, split_header};
use super::{CartError, MAX_CODE_BYTES};

pub(super) const MAGIC: &[u8] = b"\0pxa";
const MIN_COPY: usize = 3;
/// A copy's length is a sum of 3-bit groups, which goes on while they have this value.
const FULL_GROUP: usize = 7;
/// The widths of an offset, each with the bits that choose it and their number.
const OFFSET_WIDTHS: [(u32, usize, u32); 3] = [(5, 0b11, 2), (10, 0b01, 2), (15, 0b0, 1)];

/// One step of the stream.
#[derive(Clone, Copy)]
enum Step {
    Byte,
    Copy { offset: u16, length: u16 },
    Raw { length: u16 },
}

/// Every byte value, the most recently used first.
#[derive(Clone, PartialEq, Eq)]
struct Recent([u8; 256]);

impl Recent {
    fn new() -> Self {
        Recent(std::array::from_fn(|byte| byte as u8))
    }

    fn place_of(&self, byte: u8) -> usize {
        self.0.iter().position(|&other| other == byte).expect("the list holds every byte")
    }

    fn take(&mut self, place: usize) -> u8 {
        let byte = self.0[place];
        self.0.copy_within(..place, 1);
        self.0[0] = byte;
        byte
    }
}

/// How many bits more than four it takes to write `place`.
fn extra_bits(place: usize) -> u32 {
    (place / 16 + 1).ilog2()
}

/// The first place that takes `extra` bits more than four.
fn first_place(extra: u32) -> usize {
    16 * ((1 << extra) - 1)
}

fn offset_width(offset: usize) -> (u32, usize, u32) {
    OFFSET_WIDTHS[usize::from(offset > 1 << 5) + usize::from(offset > 1 << 10)]
}

/// Compresses code into a code section, header included. The result may be longer than a cart holds.
pub fn compress(code: &[u8]) -> Result<Vec<u8>, CartError> {
    if code.len() > MAX_CODE_BYTES {
        return Err(CartError::TooLong(code.len()));
    }
    let mut stream = BitWriter::default();
    let (mut recent, mut at) = (Recent::new(), 0);
    for step in search::cheapest_steps(code) {
        match step {
            Step::Byte => {
                let place = recent.place_of(code[at]);
                let extra = extra_bits(place);
                recent.take(place);
                stream.put((2 << extra) - 1, extra + 2);
                stream.put(place - first_place(extra), 4 + extra);
                at += 1;
            }
            Step::Copy { offset, length } => {
                let (offset, length) = (usize::from(offset), usize::from(length));
                stream.put_offset(offset_width(offset), offset);
                for _ in 0..(length - MIN_COPY) / FULL_GROUP {
                    stream.put(FULL_GROUP, 3);
                }
                stream.put((length - MIN_COPY) % FULL_GROUP, 3);
                at += length;
            }
            Step::Raw { length } => {
                stream.put_offset(OFFSET_WIDTHS[1], 1);
                for &byte in code[at..][..usize::from(length)].iter().chain(&[0]) {
                    stream.put(usize::from(byte), 8);
                }
                at += usize::from(length);
            }
        }
    }
    let total = HEADER_BYTES + stream.bytes.len();
    let total = u16::try_from(total).map_err(|_| CartError::TooBig(total))?;
    Ok([MAGIC, &(code.len() as u16).to_be_bytes(), &total.to_be_bytes(), &stream.bytes].concat())
}

/// Reads a code section that starts with the `pxa` header.
pub fn decompress(section: &[u8]) -> Result<Vec<u8>, CartError> {
    let (length, stream) = split_header(section)?;
    let mut stream = BitReader { bytes: stream, at: 0 };
    let (mut recent, mut code) = (Recent::new(), Vec::with_capacity(length));
    while code.len() < length {
        if stream.take(1)? == 1 {
            let mut extra = 0;
            while extra <= 4 && stream.take(1)? == 1 {
                extra += 1;
            }
            match first_place(extra) + stream.take(4 + extra)? {
                place @ 0..256 => code.push(recent.take(place)),
                _ => return Err(corrupt()),
            }
            continue;
        }
        let width = if stream.take(1)? == 0 { 15 } else { [10, 5][stream.take(1)?] };
        let offset = stream.take(width)? + 1;
        if (width, offset) == (10, 1) {
            while let byte @ 1.. = stream.take(8)? {
                code.push(byte as u8);
            }
        } else {
            let mut count = MIN_COPY;
            loop {
                let group = stream.take(3)?;
                count += group;
                if group != FULL_GROUP {
                    break;
                }
            }
            copy_back(&mut code, offset, count.min(length))?;
        }
    }
    code.truncate(length);
    Ok(code)
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    at: usize,
}

impl BitWriter {
    fn put(&mut self, value: usize, bits: u32) {
        for bit in 0..bits {
            self.bytes.resize(self.at / 8 + 1, 0);
            self.bytes[self.at / 8] |= ((value >> bit & 1) as u8) << (self.at % 8);
            self.at += 1;
        }
    }

    fn put_offset(&mut self, (width, choice, choice_bits): (u32, usize, u32), offset: usize) {
        self.put(choice << 1, choice_bits + 1);
        self.put(offset - 1, width);
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl BitReader<'_> {
    fn take(&mut self, bits: u32) -> Result<usize, CartError> {
        let mut value = 0;
        for bit in 0..bits {
            let byte = self.bytes.get(self.at / 8).ok_or_else(cut_short)?;
            value |= usize::from(byte >> (self.at % 8) & 1) << bit;
            self.at += 1;
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..150 {
            let (highest, mut code) = (rng.u8(..), Vec::new());
            for _ in 0..rng.usize(..40) {
                code.extend((0..rng.usize(..40)).map(|_| rng.u8(..=highest)));
                let offset = rng.usize(..=code.len());
                let _ = copy_back(&mut code, offset, rng.usize(..90));
            }
            assert_eq!(decompress(&compress(&code).unwrap()).unwrap(), code);
        }
    }

    #[test]
    fn a_run_is_one_byte_and_one_copy() {
        // 'a' is at place 97: 10 bits. The copy of 99 takes 8 bits and 14 groups of 3.
        assert_eq!(compress(&[b'a'; 100]).unwrap().len(), HEADER_BYTES + 60_usize.div_ceil(8));
    }

    #[test]
    fn noise_grows_by_little() {
        let mut rng = fastrand::Rng::with_seed(2);
        let noise: Vec<u8> = (0..2000).map(|_| rng.u8(1..)).collect();
        assert!(compress(&noise).unwrap().len() <= HEADER_BYTES + 2003);
    }

    #[test]
    fn the_longest_code_fits_and_one_more_byte_does_not() {
        let code = vec![b' '; MAX_CODE_BYTES + 1];
        assert_eq!(decompress(&compress(&code[1..]).unwrap()).unwrap(), code[1..]);
        assert_eq!(compress(&code), Err(CartError::TooLong(code.len())));
    }
}
