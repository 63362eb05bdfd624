//! Drawing on the screen.
//!
//! Pixels are handled as they lie in RAM, a nibble each with the leftmost lowest, so that one
//! machine word covers 8 or 16 of them. Shapes return their cost in cycles.

mod ink;
mod line;
mod map;
mod round;
mod sprite;

pub use ink::{Ink, set_pen};
pub use map::{Map, Texture};
pub use round::Rounded;
pub use sprite::Flip;

use crate::cost;
use crate::memory::{BIT_MASK, CAMERA, CLIP, CURSOR, MARGIN, Memory, PAGE_SIZE, ROW_BYTES, SIDE};

/// Multiplying a colour by this gives 16 pixels of it.
const EACH_PIXEL: u64 = 0x1111_1111_1111_1111;

/// A rectangle of pixels. It includes `left` and `top`, but not `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const SCREEN: Area = Area::new(0, 0, SIDE, SIDE);

    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Area {
        Area { left, top, right: left + width, bottom: top + height }
    }

    /// The rectangle with these two pixels as opposite corners.
    pub fn between((x0, y0): (i32, i32), (x1, y1): (i32, i32)) -> Area {
        Area { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1) + 1, bottom: y0.max(y1) + 1 }
    }

    /// The clip rectangle, which a poke may have put off the screen.
    #[inline]
    pub fn clip(memory: &Memory) -> Area {
        let [left, top, right, bottom] = memory.load(CLIP).map(i32::from);
        Area { left, top, right: right.min(SIDE), bottom: bottom.min(SIDE) }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    #[inline]
    pub fn meet(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// How many pixels a clipped area holds.
    fn pixels(self) -> u32 {
        if self.is_empty() { 0 } else { (self.width() * self.height()) as u32 }
    }
}

/// Fills the screen, whatever the draw state, and resets the clip and the cursor.
pub fn clear(memory: &mut Memory, colour: u8) -> u32 {
    let screen = memory.screen();
    memory[screen..screen + PAGE_SIZE].fill((colour & 15) * 0x11);
    memory.reset_clip();
    memory.store(CURSOR, [0, 0]);
    memory[MARGIN] = 0;
    cost::CLEAR
}

/// The screen for the length of one drawing call, with the clip, camera and bit mask read once.
///
/// Its public methods take the cart's coordinates, and the others the screen's.
pub struct Canvas<'a> {
    memory: &'a mut Memory,
    page: usize,
    clip: Area,
    camera: (i32, i32),
    /// The bits of each pixel that may change.
    writable: u64,
    /// The bits of each colour that count.
    readable: u64,
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(memory: &'a mut Memory) -> Self {
        let planes = u64::from(memory[BIT_MASK]);
        Canvas {
            page: memory.screen(),
            clip: Area::clip(memory),
            camera: memory.point(CAMERA),
            writable: (planes & 15) * EACH_PIXEL,
            readable: (planes >> 4) * EACH_PIXEL,
            memory,
        }
    }

    #[inline]
    pub fn point(&mut self, point: (i32, i32), ink: Ink) {
        let (x, y) = self.on_screen(point);
        self.plot(x, y, ink);
    }

    /// Draws up to 16 pixels from `start` rightwards, where `bits` are set, the lowest first.
    #[inline]
    pub fn bits(&mut self, start: (i32, i32), bits: u16, ink: Ink) {
        let (x, y) = self.on_screen(start);
        let shown = Area::new(x, y, 16, 1).meet(self.clip);
        if shown.is_empty() {
            return;
        }
        let bits = u32::from(bits) >> (shown.left - x) & ((1 << shown.width()) - 1);
        let (colours, _) = ink.row(y);
        for (offset, byte) in [(0, bits as u8), (8, (bits >> 8) as u8)] {
            if byte != 0 {
                self.blend_eight(shown.left + offset, y, colours as u32, spread(byte));
            }
        }
    }

    pub fn fill(&mut self, area: Area, ink: Ink) -> u32 {
        cost::fill(self.fill_clipped(self.area_on_screen(area), ink))
    }

    pub fn frame(&mut self, area: Area, ink: Ink) -> u32 {
        let area = self.area_on_screen(area);
        let sides = Area { top: area.top + 1, bottom: area.bottom - 1, ..area };
        let across = self.fill_clipped(Area { bottom: area.top + 1, ..area }, ink)
            + self.fill_clipped(Area { top: area.bottom - 1, ..area }, ink);
        let down = self.fill_clipped(Area { right: area.left + 1, ..sides }, ink)
            + self.fill_clipped(Area { left: area.right - 1, ..sides }, ink);
        cost::fill(across + down * 4)
    }

    #[inline]
    fn on_screen(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x - self.camera.0, y - self.camera.1)
    }

    #[inline]
    fn area_on_screen(&self, area: Area) -> Area {
        let (left, top) = self.on_screen((area.left, area.top));
        Area::new(left, top, area.width(), area.height())
    }

    /// Returns the number of pixels covered.
    fn fill_clipped(&mut self, area: Area, ink: Ink) -> u32 {
        let area = area.meet(self.clip);
        if area.width() == 1 && area.height() > 1 {
            self.column_inside(area, ink);
        } else if !area.is_empty() {
            for y in area.top..area.bottom {
                self.span_inside(area.left, area.right, y, ink);
            }
        }
        area.pixels()
    }

    /// Upright lines are common and cost the cart little, so their pattern is worked out once.
    fn column_inside(&mut self, area: Area, ink: Ink) {
        let masks = [0, 1, 2, 3].map(|y| {
            let (colour, opaque) = ink.pixel(area.left, y);
            self.byte_masks(area.left, colour, opaque)
        });
        let top = self.page + area.left as usize / 2;
        for y in area.top as usize..area.bottom as usize {
            let ((kept, set), byte) = (masks[y % 4], &mut self.memory[top + y * ROW_BYTES]);
            *byte = *byte & kept | set;
        }
    }

    /// Fills part of a row that lies within the clip, and returns the number of pixels covered.
    #[inline]
    fn span(&mut self, left: i32, right: i32, y: i32, ink: Ink) -> u32 {
        let (left, right) = (left.max(self.clip.left), right.min(self.clip.right));
        if left >= right {
            return 0;
        }
        self.span_inside(left, right, y, ink);
        (right - left) as u32
    }

    #[inline]
    fn span_inside(&mut self, left: i32, right: i32, y: i32, ink: Ink) {
        let (colours, opaque) = ink.row(y);
        let (first, last) = (left as usize / 16, (right - 1) as usize / 16);
        let row = self.page + y as usize * ROW_BYTES;
        let mut covered = opaque & u64::MAX << (left % 16 * 4);
        for word in first..last {
            self.blend(row + word * 8, colours, covered);
            covered = opaque;
        }
        self.blend(row + last * 8, colours, covered & u64::MAX >> (60 - (right - 1) % 16 * 4));
    }

    #[inline]
    fn plot(&mut self, x: i32, y: i32, ink: Ink) {
        if self.clip.contains(x, y) {
            let (colour, opaque) = ink.pixel(x, y);
            self.blend_one(x, y, colour, opaque);
        }
    }

    /// Draws a pixel that lies within the clip, from the low nibbles of the arguments.
    #[inline]
    fn blend_one(&mut self, x: i32, y: i32, colour: u8, covered: u8) {
        let (kept, set) = self.byte_masks(x, colour, covered);
        let byte = &mut self.memory[self.page + y as usize * ROW_BYTES + x as usize / 2];
        *byte = *byte & kept | set;
    }

    /// The bits that a pixel leaves alone in its byte, and those that it sets.
    #[inline]
    fn byte_masks(&self, x: i32, colour: u8, covered: u8) -> (u8, u8) {
        let shift = (x & 1) * 4;
        let changed = (covered & self.writable as u8 & 15) << shift;
        (!changed, (colour & self.readable as u8) << shift & changed)
    }

    /// Draws up to 8 pixels from `x`. Those that are `covered` must lie within the clip.
    #[inline]
    fn blend_eight(&mut self, x: i32, y: i32, colours: u32, covered: u32) {
        let shift = x % 2 * 4;
        let address = self.page + y as usize * ROW_BYTES + x as usize / 2;
        self.blend(address, u64::from(colours) << shift, u64::from(covered) << shift);
    }

    #[inline]
    fn blend(&mut self, address: usize, colours: u64, covered: u64) {
        let changed = covered & self.writable;
        let old = u64::from_le_bytes(self.memory.load(address));
        let new = old & !changed | colours & self.readable & changed;
        self.memory.store(address, new.to_le_bytes());
    }
}

/// Widens each bit to a nibble.
#[inline]
fn spread(bits: u8) -> u32 {
    let bits = u32::from(bits);
    let bits = (bits | bits << 12) & 0x000f_000f;
    let bits = (bits | bits << 6) & 0x0303_0303;
    ((bits | bits << 3) & 0x1111_1111) * 15
}
