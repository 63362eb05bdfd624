//! The kitty graphics protocol.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use typein_machine::Picture;

pub const DELETE: &[u8] = b"\x1b_Ga=d,d=I,i=1,q=2\x1b\\";
/// Show a PNG in place of the last one, with no reply and without moving the cursor.
const SHOW: &str = "a=T,f=100,i=1,p=1,q=2,C=1,";
/// The protocol allows 4096 bytes of base64 in each piece.
const PIECE_BYTES: usize = 3072;

/// The picture is enlarged here, because a terminal would blur it.
pub fn write(picture: &Picture, scale: u8, out: &mut impl Write) -> io::Result<()> {
    let png = typein_player::encode_png(picture, scale).map_err(io::Error::other)?;
    let last = png.len().div_ceil(PIECE_BYTES) - 1;
    for (index, piece) in png.chunks(PIECE_BYTES).enumerate() {
        let (keys, more) = (if index == 0 { SHOW } else { "" }, u8::from(index < last));
        write!(out, "\x1b_G{keys}m={more};{}\x1b\\", BASE64.encode(piece))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_join_into_the_png() {
        let mut random = fastrand::Rng::with_seed(1);
        let pixels = (0..40_000).map(|_| random.u8(..2));
        let picture = Picture {
            width: 200,
            height: 200,
            pixels: pixels.collect(),
            palette: &[[0; 3], [9; 3]],
        };
        let mut out = Vec::new();
        write(&picture, 1, &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        let pieces: Vec<_> =
            text.split_terminator("\x1b\\").map(|piece| piece.split_once(';').unwrap()).collect();
        assert!(pieces[0].0.ends_with("m=1") && pieces.last().unwrap().0 == "\x1b_Gm=0");
        let joined: String = pieces.iter().map(|piece| piece.1).collect();
        assert_eq!(BASE64.decode(joined).unwrap(), typein_player::encode_png(&picture, 1).unwrap());
    }
}
