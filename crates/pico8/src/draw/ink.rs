//! Colours as they reach the screen: through the palettes and the fill pattern.

use super::{EACH_PIXEL, spread};
use crate::memory::{
    COLOUR_MODE, DRAW_PALETTE, FILL_FLAGS, FILL_PATTERN, Memory, PEN, Palette, SECONDARY_PALETTE,
};

// The bits at `FILL_FLAGS`.
const PATTERN_TRANSPARENT: u8 = 1;
const PATTERN_ON_SPRITES: u8 = 2;
const SECONDARY_ON_SHAPES: u8 = 4;

// The bits at `COLOUR_MODE`.
const PATTERN_IN_COLOUR: u8 = 1;
const INVERTED_FILLS: u8 = 2;

// The raw bits of a colour argument.
const HAS_SETTINGS: i32 = 0x1000_0000;
const INVERTED: i32 = 0x1800_0000;

/// Makes a colour argument, given as raw bits, the current colour. Tells whether it asks for the
/// outside of a shape to be filled.
#[inline]
pub fn set_pen(memory: &mut Memory, colour: i32) -> bool {
    let [pattern_low, pattern_high, pen, flags] = colour.to_le_bytes();
    memory[PEN] = pen;
    if memory[COLOUR_MODE] & PATTERN_IN_COLOUR != 0 && colour & HAS_SETTINGS != 0 {
        memory.store(FILL_PATTERN, [pattern_low, pattern_high, flags & 7]);
    }
    memory[COLOUR_MODE] & INVERTED_FILLS != 0 && colour & INVERTED == INVERTED
}

/// The low nibble of `colour`, through the draw palette.
#[inline]
fn mapped(memory: &Memory, colour: u8) -> u8 {
    memory[DRAW_PALETTE + usize::from(colour & 15)] & 15
}

/// The set pixels of the fill pattern: a tile of four rows of four nibbles.
#[inline]
fn pattern_tile(memory: &Memory) -> u64 {
    let pattern = u16::from_le_bytes(memory.load(FILL_PATTERN));
    if pattern == 0 {
        return 0;
    }
    let [upper, lower] = pattern.reverse_bits().to_le_bytes();
    u64::from(spread(upper)) | u64::from(spread(lower)) << 32
}

/// 16 pixels of a tile's row, from a column that is a multiple of four.
#[inline]
fn tile_row(tile: u64, y: i32) -> u64 {
    (tile >> ((y & 3) * 16) & 0xffff) * 0x0001_0001_0001_0001
}

/// What a shape is drawn with: a tile of 4 by 4 colours, some of which may be left out.
#[derive(Clone, Copy)]
pub struct Ink {
    colours: u64,
    opaque: u64,
}

impl Ink {
    /// The current colour and fill pattern.
    #[inline]
    pub fn current(memory: &Memory) -> Ink {
        let (mut clear, mut set) = (mapped(memory, memory[PEN]), mapped(memory, memory[PEN] >> 4));
        let flags = memory[FILL_FLAGS];
        if flags & SECONDARY_ON_SHAPES != 0 {
            let both = memory[SECONDARY_PALETTE + usize::from(clear)];
            (clear, set) = (both & 15, both >> 4);
        }
        let tile = pattern_tile(memory);
        Ink {
            colours: (u64::from(clear) * EACH_PIXEL) & !tile | (u64::from(set) * EACH_PIXEL) & tile,
            opaque: if flags & PATTERN_TRANSPARENT != 0 { !tile } else { u64::MAX },
        }
    }

    /// One colour through the draw palette, with no pattern, as text is drawn.
    #[inline]
    pub fn plain(memory: &Memory, colour: u8) -> Ink {
        Ink { colours: u64::from(mapped(memory, colour)) * EACH_PIXEL, opaque: u64::MAX }
    }

    /// The colours and the opaque pixels along a row.
    #[inline]
    pub(super) fn row(self, y: i32) -> (u64, u64) {
        (tile_row(self.colours, y), tile_row(self.opaque, y))
    }

    /// The same for one pixel, in the low nibbles.
    #[inline]
    pub(super) fn pixel(self, x: i32, y: i32) -> (u8, u8) {
        let shift = (y & 3) * 16 + (x & 3) * 4;
        ((self.colours >> shift) as u8, (self.opaque >> shift) as u8)
    }
}

/// How the sprite sheet's colours are changed on their way to the screen.
pub(super) struct Tint {
    /// The draw palette: a colour, with a high nibble if it is transparent.
    palette: [u8; 16],
    /// The palette is as a cart finds it, so only colour 0 needs attention.
    is_plain: bool,
    dither: Option<Dither>,
}

/// The fill pattern as it applies to sprites.
struct Dither {
    tile: u64,
    secondary: [u8; 16],
    is_transparent: bool,
}

impl Tint {
    #[inline]
    pub fn current(memory: &Memory) -> Tint {
        let palette = memory.load(DRAW_PALETTE);
        let flags = memory[FILL_FLAGS];
        let dither = (flags & PATTERN_ON_SPRITES != 0).then(|| Dither {
            tile: pattern_tile(memory),
            secondary: memory.load(SECONDARY_PALETTE),
            is_transparent: flags & PATTERN_TRANSPARENT != 0,
        });
        Tint { palette, is_plain: palette == const { Palette::Draw.at_start() }, dither }
    }

    /// The colours and the opaque pixels of `count` source pixels, up to 8, drawn from `x`.
    #[inline]
    pub fn apply(&self, pixels: u32, count: i32, x: i32, y: i32) -> (u32, u32) {
        let (mut colours, mut opaque) = (0, 0);
        if self.is_plain {
            let any_bit = pixels | pixels >> 2;
            colours = pixels;
            opaque = (((any_bit | any_bit >> 1) & 0x1111_1111) * 15) & u32::MAX >> (32 - count * 4);
        } else {
            for shift in (0..count).map(|pixel| pixel * 4) {
                let entry = u32::from(self.palette[(pixels >> shift & 15) as usize]);
                colours |= (entry & 15) << shift;
                opaque |= if entry < 16 { 15 << shift } else { 0 };
            }
        }
        match &self.dither {
            None => (colours, opaque),
            Some(dither) => dither.apply(colours, opaque, x, y),
        }
    }
}

impl Dither {
    fn apply(&self, pixels: u32, opaque: u32, x: i32, y: i32) -> (u32, u32) {
        let set = (tile_row(self.tile, y) >> ((x & 3) * 4)) as u32;
        let mut colours = 0;
        for shift in (0..32).step_by(4) {
            let both = u32::from(self.secondary[(pixels >> shift & 15) as usize]);
            colours |= (both >> (set >> shift & 4) & 15) << shift;
        }
        (colours, if self.is_transparent { opaque & !set } else { opaque })
    }
}
