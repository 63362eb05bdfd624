//! The built-in font. Carts read its pixels back, so the shapes are exactly PICO-8's.

/// Blocks of five rows of `#` and `.`, each under a line that gives its codes. It is read when
/// the crate is compiled.
const ART: &[u8] = include_bytes!("font.txt");
/// The codes before it are control codes.
pub const FIRST_PRINTABLE: u8 = 16;
const ROWS: usize = 5;

static FONT: [[u8; 8]; 256] = read_art();

/// A character's rows from the top, with the lowest bit at the left. Control codes are blank.
pub fn glyph(code: u8) -> [u8; 8] {
    FONT[code as usize]
}

/// The width of a character's cell.
pub fn width(code: u8) -> i32 {
    if code < 128 { 4 } else { 8 }
}

/// The column and row of each pixel that a character sets.
pub fn pixels(code: u8) -> impl Iterator<Item = (i32, i32)> {
    (0..).zip(glyph(code)).flat_map(|(row, bits)| {
        (0..8).filter(move |column| bits >> column & 1 != 0).map(move |column| (column, row))
    })
}

const fn read_art() -> [[u8; 8]; 256] {
    let mut font = [[0; 8]; 256];
    let (mut first, mut in_row, mut row, mut column) = (FIRST_PRINTABLE as usize, 0, 0, 0);
    let mut index = 0;
    while index < ART.len() {
        let byte = ART[index];
        if matches!(byte, b'#' | b'.') {
            font[first + in_row][row] |= ((byte == b'#') as u8) << column;
            column += 1;
        } else if column > 0 {
            (in_row, column) = (in_row + 1, 0);
        }
        if byte == b'\n' && in_row > 0 {
            row += 1;
            if row == ROWS {
                (first, row) = (first + in_row, 0);
            }
            in_row = 0;
        }
        index += 1;
    }
    assert!(first == font.len(), "the font must have every printable code");
    font
}
