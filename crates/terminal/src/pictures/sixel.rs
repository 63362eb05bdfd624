//! Sixels: bands six pixels high, drawn once for each colour in them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use typein_machine::Picture;

const BAND: usize = 6;

pub fn write(picture: &Picture, scale: usize, out: &mut impl Write) -> io::Result<()> {
    let height = picture.height * scale;
    write!(out, "\x1bP0;1q\"1;1;{};{height}", picture.width * scale)?;
    for (index, colour) in picture.palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|level| (u32::from(level) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    for top in (0..height).step_by(BAND) {
        if top > 0 {
            out.write_all(b"-")?;
        }
        let mut layers: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
        for y in top..height.min(top + BAND) {
            let row = &picture.pixels[y / scale * picture.width..][..picture.width];
            let mut x = 0;
            for run in row.chunk_by(u8::eq) {
                let layer = layers.entry(run[0]).or_insert_with(|| vec![0; picture.width]);
                layer[x..x + run.len()].iter_mut().for_each(|bits| *bits |= 1 << (y - top));
                x += run.len();
            }
        }
        for (index, layer) in layers {
            write!(out, "#{index}")?;
            for run in layer.chunk_by(u8::eq) {
                write!(out, "!{}{}", run.len() * scale, char::from(b'?' + run[0]))?;
            }
            out.write_all(b"$")?;
        }
    }
    out.write_all(b"\x1b\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubled_picture_spans_two_bands() {
        let pixels = vec![0, 1, 0, 0, 0, 0, 1, 1];
        let picture = Picture { width: 2, height: 4, pixels, palette: &[[0; 3], [255, 0, 77]] };
        let mut out = Vec::new();
        write(&picture, 2, &mut out).unwrap();
        let expected = "\x1bP0;1q\"1;1;4;8#0;2;0;0;0#1;2;100;0;30#0!2~!2{$#1!2?!2B$-#1!4B$\x1b\\";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
