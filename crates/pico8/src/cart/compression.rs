//! What the two compressions of a cart's code share: the header, copying back, and their errors.

use super::CartError;

/// A mark of four bytes, the code's length, and two bytes that a reader can do without.
pub const HEADER_BYTES: usize = 8;

/// The length of the code in a section, and the stream that spells it.
pub fn split_header(section: &[u8]) -> Result<(usize, &[u8]), CartError> {
    let (header, stream) = section.split_first_chunk::<HEADER_BYTES>().ok_or_else(cut_short)?;
    Ok((u16::from_be_bytes([header[4], header[5]]).into(), stream))
}

/// Repeats `count` bytes from `offset` back. They may overlap their copy.
pub fn copy_back(code: &mut Vec<u8>, offset: usize, count: usize) -> Result<(), CartError> {
    if !(1..=code.len()).contains(&offset) {
        return Err(corrupt());
    }
    for _ in 0..count {
        code.push(code[code.len() - offset]);
    }
    Ok(())
}

pub fn cut_short() -> CartError {
    CartError::damaged("its compressed code is cut short")
}

pub fn corrupt() -> CartError {
    CartError::damaged("its compressed code is corrupt")
}
