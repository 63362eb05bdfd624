//! The tile map, and the two ways of drawing it.

use super::ink::Tint;
use super::line::Walk;
use super::{Area, Canvas, Flip};
use crate::cost;
use crate::memory::{
    Feature, MAP, MAP_PAGE, MAP_WIDTH, Memory, OUTSIDE_MAP, RAM_SIZE, SHARED_MAP, SPRITE_FLAGS,
    TLINE_OFFSET, TLINE_WRAP, UPPER,
};

/// Where the map's cells lie.
#[derive(Clone, Copy)]
pub struct Map {
    start: usize,
    /// Cells in all; the last row may be short.
    size: usize,
    pub width: i32,
}

impl Map {
    #[inline]
    pub fn current(memory: &Memory) -> Map {
        // Below upper memory the map runs on from its own area into the shared one, which is
        // counted here as if it followed.
        const END: usize = SPRITE_FLAGS + (MAP - SHARED_MAP);
        let (start, end) = match usize::from(memory[MAP_PAGE]) << 8 {
            start @ UPPER.. => (start, RAM_SIZE),
            start @ SHARED_MAP..MAP => (start + (SPRITE_FLAGS - SHARED_MAP), END),
            start @ MAP..END => (start, END),
            _ => (MAP, END),
        };
        let width = if memory[MAP_WIDTH] == 0 { 256 } else { memory[MAP_WIDTH].into() };
        Map { start, size: end - start, width }
    }

    pub fn height(self) -> i32 {
        self.size as i32 / self.width
    }

    /// The physical address of a cell, if the map has it.
    #[inline]
    pub fn address(self, x: i32, y: i32) -> Option<usize> {
        if !(0..self.width).contains(&x) || y < 0 {
            return None;
        }
        let row = y as usize * self.width as usize;
        if row + self.width as usize > self.size {
            return None;
        }
        Some(match self.start + row + x as usize {
            address @ SPRITE_FLAGS..UPPER => address - (SPRITE_FLAGS - SHARED_MAP),
            address => address,
        })
    }

    #[inline]
    pub fn tile(self, memory: &Memory, x: i32, y: i32) -> u8 {
        self.address(x, y).map_or_else(|| memory.outside(OUTSIDE_MAP), |address| memory[address])
    }

    /// Where on the sheet a cell's sprite is, unless the cell is left out.
    #[inline]
    fn sprite(self, memory: &Memory, x: i32, y: i32, layers: u8) -> Option<(i32, i32)> {
        let tile = self.tile(memory, x, y);
        let is_drawn = (tile != 0 || memory.has(Feature::DrawTileZero))
            && (layers == 0 || memory[SPRITE_FLAGS + usize::from(tile)] & layers != 0);
        is_drawn.then_some((i32::from(tile % 16) * 8, i32::from(tile / 16) * 8))
    }
}

/// The path across the map from which `tline` takes its colours, in raw 16.16 bits.
pub struct Texture {
    pub start: (i32, i32),
    pub step: (i32, i32),
    /// How many of the bits are a fraction of a pixel.
    pub fraction_bits: u32,
    pub layers: u8,
}

impl Texture {
    /// Coordinates count tiles until a cart asks otherwise.
    pub const DEFAULT_FRACTION_BITS: u32 = 13;
}

impl Canvas<'_> {
    /// Draws an area of `cells` with its corner at `at`.
    pub fn map(&mut self, cells: Area, at: (i32, i32), layers: u8) -> u32 {
        let (left, top) = self.on_screen(at);
        let shown = Area::new(left, top, cells.width() * 8, cells.height() * 8).meet(self.clip);
        if shown.is_empty() {
            return 0;
        }
        let (map, tint) = (Map::current(self.memory), Tint::current(self.memory));
        let (sheet, mut cycles, mut visited) = (self.memory.sheet(), 0, 0);
        for row in (shown.top - top) / 8..=(shown.bottom - 1 - top) / 8 {
            for column in (shown.left - left) / 8..=(shown.right - 1 - left) / 8 {
                visited += 1;
                let sprite = map.sprite(self.memory, cells.left + column, cells.top + row, layers);
                if let Some(from) = sprite {
                    let target = Area::new(left + column * 8, top + row * 8, 8, 8);
                    cycles += self.copy(sheet, from, target, Flip::default(), &tint);
                }
            }
        }
        cycles + cost::fill(visited)
    }

    pub fn textured_line(&mut self, from: (i32, i32), to: (i32, i32), texture: &Texture) -> u32 {
        let mut walk = Walk::new(self.on_screen(from), self.on_screen(to), self.clip);
        let cycles = walk.remaining() * cost::SPRITE_PIXEL;
        let (map, tint) = (Map::current(self.memory), Tint::current(self.memory));
        let sheet = self.memory.sheet();
        let [wrap_x, wrap_y] =
            self.memory.load(TLINE_WRAP).map(|tiles| i32::from(tiles.wrapping_sub(1)) << 3 | 7);
        let [offset_x, offset_y] = self.memory.load(TLINE_OFFSET).map(i32::from);
        let position = |start: i32, step: i32, steps: i32| {
            start.wrapping_add(step.wrapping_mul(steps)) >> texture.fraction_bits
        };
        while let (steps, Some((x, y))) = (walk.step, walk.next()) {
            let u = position(texture.start.0, texture.step.0, steps) & wrap_x;
            let v = position(texture.start.1, texture.step.1, steps) & wrap_y;
            let (column, row) = ((u >> 3) + offset_x, (v >> 3) + offset_y);
            if self.clip.contains(x, y)
                && let Some((left, top)) = map.sprite(self.memory, column, row, texture.layers)
                && let Some(colour) = self.memory.pixel(sheet, left + (u & 7), top + (v & 7))
            {
                let (colours, opaque) = tint.apply(colour.into(), 1, x, y);
                self.blend_one(x, y, colours as u8, opaque as u8);
            }
        }
        cycles
    }
}
