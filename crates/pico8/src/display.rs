//! What the player sees: the screen and its palettes as they stood when a frame was last shown.

use typein_machine::{Picture, Rgb, checksum};

use crate::memory::{
    DISPLAY_EFFECT, DISPLAY_PALETTE, EFFECT_LINES, Memory, PAGE_SIZE, ROW_BYTES, SCREEN,
    SCREEN_MODE, SECONDARY_PALETTE, SIDE,
};

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// The 16 standard colours, then those that carts number from 128.
#[rustfmt::skip]
pub const PALETTE: [Rgb; 32] = [
    rgb(0x000000), rgb(0x1d2b53), rgb(0x7e2553), rgb(0x008751),
    rgb(0xab5236), rgb(0x5f574f), rgb(0xc2c3c7), rgb(0xfff1e8),
    rgb(0xff004d), rgb(0xffa300), rgb(0xffec27), rgb(0x00e436),
    rgb(0x29adff), rgb(0x83769c), rgb(0xff77a8), rgb(0xffccaa),
    rgb(0x291814), rgb(0x111d35), rgb(0x422136), rgb(0x125359),
    rgb(0x742f29), rgb(0x49333b), rgb(0xa28879), rgb(0xf3ef7d),
    rgb(0xbe1250), rgb(0xff6c24), rgb(0xa8e72e), rgb(0x00b543),
    rgb(0x065ab5), rgb(0x754665), rgb(0xff6e59), rgb(0xff9d81),
];

const WIDTH: usize = SIDE as usize;
/// The display effect that shows marked lines in the secondary palette.
const LINE_PALETTES: u8 = 0x10;
/// The display effect that turns the colour in its low nibble into a gradient.
const GRADIENT: u8 = 0x30;

#[derive(Clone)]
pub struct Display {
    screen: Box<[u8; PAGE_SIZE]>,
    palette: [u8; 16],
    secondary: [u8; 16],
    marked_lines: u128,
    mode: u8,
    effect: u8,
}

impl Default for Display {
    fn default() -> Self {
        Display {
            screen: Box::new([0; PAGE_SIZE]),
            palette: [0; 16],
            secondary: [0; 16],
            marked_lines: 0,
            mode: 0,
            effect: 0,
        }
    }
}

impl Display {
    pub fn show(&mut self, memory: &Memory) {
        self.screen.copy_from_slice(&memory[SCREEN..SCREEN + PAGE_SIZE]);
        self.palette = memory.load(DISPLAY_PALETTE);
        self.secondary = memory.load(SECONDARY_PALETTE);
        self.marked_lines = u128::from_le_bytes(memory.load(EFFECT_LINES));
        self.mode = memory[SCREEN_MODE];
        self.effect = memory[DISPLAY_EFFECT];
    }

    /// A checksum of everything that decides the picture.
    pub fn checksum(&self) -> u64 {
        let mut summary = checksum(&self.screen[..]).to_le_bytes().to_vec();
        summary.push(self.mode);
        let lines = if self.effect == 0 { 1 } else { WIDTH };
        summary.extend((0..lines).flat_map(|line| self.line_palette(line)));
        checksum(&summary)
    }

    pub fn picture(&self) -> Picture {
        let mut pixels = vec![0; WIDTH * WIDTH];
        let rows = pixels.chunks_exact_mut(WIDTH).zip(self.screen.chunks_exact(ROW_BYTES));
        for (line, (row, bytes)) in rows.enumerate() {
            let palette = self.line_palette(line);
            for (pair, byte) in row.as_chunks_mut().0.iter_mut().zip(bytes) {
                *pair = [palette[usize::from(byte & 15)], palette[usize::from(byte >> 4)]];
            }
        }
        if self.mode != 0 {
            let moved = (0..SIDE * SIDE).map(|index| {
                let (x, y) = source_of(self.mode, index % SIDE, index / SIDE);
                pixels[(y * SIDE + x) as usize]
            });
            pixels = moved.collect();
        }
        Picture { width: WIDTH, height: WIDTH, pixels, palette: &PALETTE }
    }

    /// The index into [`PALETTE`] of each colour on one line.
    fn line_palette(&self, line: usize) -> [u8; 16] {
        let mark = (self.marked_lines >> line & 1) as usize;
        let mut palette = self.palette;
        if self.effect == LINE_PALETTES && mark != 0 {
            palette = self.secondary;
        } else if self.effect & 0xf0 == GRADIENT {
            let band = (line / 8 + mark) % 16;
            palette[usize::from(self.effect & 15)] = self.secondary[band];
        }
        palette.map(|entry| entry & 15 | (entry & 0x80) >> 3)
    }
}

/// The pixel of the screen that a screen mode shows at a place in the picture.
pub fn source_of(mode: u8, x: i32, y: i32) -> (i32, i32) {
    let flipped = |position: i32| SIDE - 1 - position;
    let mirrored = |position: i32| position.min(flipped(position));
    match mode {
        1 => (x / 2, y),
        2 => (x, y / 2),
        3 => (x / 2, y / 2),
        5 => (mirrored(x), y),
        6 => (x, mirrored(y)),
        7 => (mirrored(x), mirrored(y)),
        129 => (flipped(x), y),
        130 => (x, flipped(y)),
        131 | 134 => (flipped(x), flipped(y)),
        133 => (y, flipped(x)),
        135 => (flipped(y), x),
        _ => (x, y),
    }
}
