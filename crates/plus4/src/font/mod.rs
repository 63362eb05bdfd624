//! Our own font, laid out as the ROM's is: 128 glyphs of capitals and graphics, then 128 of small
//! letters and capitals. The letters are look-alikes; the block graphics have the real geometry.
//!
//! `glyphs.txt` has the first set in the order of its screen codes, then the small letters, then
//! the four graphics that differ in the second set.

const SET: usize = 128;
const LETTERS: usize = 26;
const SECOND_SET_GRAPHICS: [usize; 4] = [94, 95, 105, 122];
const DRAWN: usize = SET + LETTERS + SECOND_SET_GRAPHICS.len();

/// Eight bytes for each glyph, top row first, bit 7 leftmost.
pub static FONT: [u8; 2 * SET * 8] = {
    let drawn = parse(include_bytes!("glyphs.txt"));
    let mut font = [0; 2 * SET * 8];
    let mut byte = 0;
    while byte < font.len() {
        font[byte] = drawn[source(byte / 8)][byte % 8];
        byte += 1;
    }
    font
};

/// Which drawing a glyph of the font uses.
const fn source(glyph: usize) -> usize {
    let Some(code) = glyph.checked_sub(SET) else { return glyph };
    let mut index = 0;
    while index < SECOND_SET_GRAPHICS.len() {
        if SECOND_SET_GRAPHICS[index] == code {
            return SET + LETTERS + index;
        }
        index += 1;
    }
    match code {
        1..=26 => SET + code - 1,
        65..=90 => code - 64,
        _ => code,
    }
}

/// Reads bands of eight glyphs, each band followed by an empty line.
const fn parse(art: &[u8]) -> [[u8; 8]; DRAWN] {
    let mut glyphs = [[0; 8]; DRAWN];
    let (mut index, mut line, mut column) = (0, 0, 0);
    while index < art.len() {
        if art[index] == b'#' {
            glyphs[line / 9 * 8 + column / 9][line % 9] |= 0x80 >> (column % 9);
        }
        (line, column) = if art[index] == b'\n' { (line + 1, 0) } else { (line, column + 1) };
        index += 1;
    }
    glyphs
}
