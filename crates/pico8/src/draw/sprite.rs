//! Copying from the sprite sheet, eight pixels at a time.

use super::ink::Tint;
use super::{Area, Canvas};
use crate::cost;
use crate::memory::{ROW_BYTES, SIDE, SPARE_PAGE};

#[derive(Clone, Copy, Default)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

impl Canvas<'_> {
    /// Draws `source`, an area of the sheet, stretched over `target`.
    pub fn sprite(&mut self, source: Area, target: Area, flip: Flip) -> u32 {
        if source.is_empty() {
            return 0;
        }
        let (target, tint) = (self.area_on_screen(target), Tint::current(self.memory));
        let sheet = self.steady_sheet(source);
        let same_size = (source.width(), source.height()) == (target.width(), target.height());
        if same_size && source.meet(Area::SCREEN) == source {
            self.copy(sheet, (source.left, source.top), target, flip, &tint)
        } else {
            self.stretch(sheet, source, target, flip, &tint)
        }
    }

    /// The page to read `source` from. A cart that draws the screen on itself, to zoom or scroll
    /// it, reads the pixels as they were before the call.
    #[inline]
    fn steady_sheet(&mut self, source: Area) -> usize {
        let (sheet, source) = (self.memory.sheet(), source.meet(Area::SCREEN));
        if sheet != self.page || source.is_empty() {
            return sheet;
        }
        let [start, end] = [source.top, source.bottom].map(|row| row as usize * ROW_BYTES);
        self.memory[..].copy_within(sheet + start..sheet + end, SPARE_PAGE + start);
        SPARE_PAGE
    }

    /// The source must lie wholly on the sheet.
    #[inline]
    pub(super) fn copy(
        &mut self,
        sheet: usize,
        from: (i32, i32),
        target: Area,
        flip: Flip,
        tint: &Tint,
    ) -> u32 {
        let shown = target.meet(self.clip);
        if shown.is_empty() {
            return 0;
        }
        for y in shown.top..shown.bottom {
            let row = from.1 + if flip.y { target.bottom - 1 - y } else { y - target.top };
            let mut x = shown.left;
            while x < shown.right {
                let count = (shown.right - x).min(8);
                let column =
                    from.0 + if flip.x { target.right - x - count } else { x - target.left };
                let address = sheet + row as usize * ROW_BYTES + column as usize / 2;
                let word = u64::from_le_bytes(self.memory.load(address));
                let mut pixels = (word >> (column % 2 * 4)) as u32;
                if flip.x {
                    pixels = reversed(pixels) >> (32 - count * 4);
                }
                let (colours, opaque) = tint.apply(pixels, count, x, y);
                self.blend_eight(x, y, colours, opaque);
                x += count;
            }
        }
        shown.pixels() * cost::SPRITE_PIXEL
    }

    fn stretch(
        &mut self,
        sheet: usize,
        source: Area,
        target: Area,
        flip: Flip,
        tint: &Tint,
    ) -> u32 {
        let shown = target.meet(self.clip);
        if shown.is_empty() {
            return 0;
        }
        let across = Scale::new(source.left, source.width(), target.width(), flip.x);
        let down = Scale::new(source.top, source.height(), target.height(), flip.y);
        for y in shown.top..shown.bottom {
            let row = down.source(y - target.top);
            if !(0..SIDE).contains(&row) {
                continue;
            }
            for x in (shown.left..shown.right).step_by(8) {
                let count = (shown.right - x).min(8);
                let (mut pixels, mut on_sheet) = (0, 0);
                for index in 0..count {
                    let column = across.source(x + index - target.left);
                    if let Some(colour) = self.memory.pixel(sheet, column, row) {
                        pixels |= u32::from(colour) << (index * 4);
                        on_sheet |= 15 << (index * 4);
                    }
                }
                let (colours, opaque) = tint.apply(pixels, count, x, y);
                self.blend_eight(x, y, colours, opaque & on_sheet);
            }
        }
        shown.pixels() * cost::SPRITE_PIXEL
    }
}

/// One axis of a stretch, in 16.16 fixed point. Each pixel samples the source at its middle.
struct Scale {
    start: i64,
    step: i64,
}

impl Scale {
    fn new(first: i32, source_size: i32, target_size: i32, is_flipped: bool) -> Scale {
        let step = (i64::from(source_size) << 16) / i64::from(target_size);
        let start = (i64::from(first) << 16) + step / 2;
        if is_flipped {
            Scale { start: start + step * i64::from(target_size - 1), step: -step }
        } else {
            Scale { start, step }
        }
    }

    #[inline]
    fn source(&self, offset: i32) -> i32 {
        ((self.start + self.step * i64::from(offset)) >> 16) as i32
    }
}

/// Eight pixels in the opposite order.
#[inline]
fn reversed(pixels: u32) -> u32 {
    let pairs = pixels.swap_bytes();
    (pairs & 0x0f0f_0f0f) << 4 | pairs >> 4 & 0x0f0f_0f0f
}
