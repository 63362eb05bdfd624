//! The `:c:` compression of carts saved before PICO-8 0.2. We only read it.

use super::CartError;
use super::compression::{copy_back, cut_short, split_header};

pub(super) const MAGIC: &[u8] = b":c:\0";

/// What the bytes from 1 stand for. Higher ones start a copy.
const COMMON: &[u8; 59] = b"\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
const FIRST_COPY: u8 = 60;

/// PICO-8 added one of these lines so that still older versions could run a 60 fps cart.
const SHIMS: [&[u8]; 2] = [
    b"if(_update60)_update=function()_update60()_update_buttons()_update60()end",
    b"if(_update60)_update=function()_update60()_update60()end",
];

pub(super) fn decompress(section: &[u8]) -> Result<Vec<u8>, CartError> {
    let (length, stream) = split_header(section)?;
    let mut stream = stream.iter().copied();
    let mut next = || stream.next().ok_or_else(cut_short);
    let mut code = Vec::with_capacity(length);
    while code.len() < length {
        match next()? {
            0 => match next()? {
                0 => break,
                literal => code.push(literal),
            },
            common @ 1..FIRST_COPY => code.push(COMMON[usize::from(common - 1)]),
            first => {
                let second = usize::from(next()?);
                let offset = usize::from(first - FIRST_COPY) * 16 + (second & 15);
                copy_back(&mut code, offset, (second >> 4) + 2)?;
            }
        }
    }
    code.truncate(length);
    let kept = SHIMS.iter().find_map(|shim| code.strip_suffix(*shim));
    Ok(kept.map_or(&code[..], |kept| kept.strip_suffix(b"\n").unwrap_or(kept)).to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_common_bytes_literals_and_copies() {
        let section = b":c:\0\0\x08\0\0\x0d\x0e\0?\x3c\x33";
        assert_eq!(decompress(section).unwrap(), b"ab?ab?ab");
        assert!(decompress(&section[..section.len() - 1]).is_err());
    }

    #[test]
    fn drops_the_added_line() {
        let code = [b"x=1\n", SHIMS[0]].concat();
        let mut section = [MAGIC, &[0, code.len() as u8, 0, 0]].concat();
        section.extend(code.iter().flat_map(|&byte| [0, byte]));
        assert_eq!(decompress(&section).unwrap(), b"x=1");
    }
}
