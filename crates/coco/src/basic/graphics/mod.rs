//! Extended BASIC's graphics. Coordinates are always 0-255 by 0-191, and are halved as the mode needs.

mod blocks;
mod canvas;
mod draw;
mod paint;
mod shapes;

use typein_basic::{Error, Result};

use super::{Basic, costs};
use crate::address as at;
use crate::hardware::vdg::{GRAPHICS, SECOND_SET};
use crate::tokens::token;
pub use blocks::{get, put};
use canvas::{Canvas, Pattern, Point};
pub use draw::{Drawing, draw};
pub use paint::{Flood, paint};
pub use shapes::{Strokes, circle, line};

pub const PAGE_SIZE: u16 = 1536;

/// For each `PMODE`, its bytes in a row and its pages.
const MODES: [(u8, u16); 5] = [(16, 1), (32, 2), (16, 2), (32, 4), (32, 4)];

/// Reads `x,y`.
fn coordinates(basic: &mut Basic) -> Result<Point> {
    let (x, y) = (basic.address()?, basic.then(Basic::byte)?);
    Ok(Point::clamped(x.into(), y.into()))
}

/// Reads `(x,y)`, after an `@` that means nothing.
fn point(basic: &mut Basic) -> Result<Point> {
    basic.accept(b'@');
    basic.bracketed(coordinates)
}

/// Reads `[(x,y)]-(x,y)`. Without the first it starts at the pen.
fn corners(basic: &mut Basic) -> Result<(Point, Point)> {
    basic.accept(b'@');
    let from = if basic.peek() == token::MINUS { pen(basic) } else { point(basic)? };
    basic.expect(token::MINUS)?;
    Ok((from, basic.bracketed(coordinates)?))
}

fn pen(basic: &Basic) -> Point {
    Point::clamped(basic.word(at::PEN_X).into(), basic.word(at::PEN_Y).into())
}

fn move_pen(basic: &mut Basic, to: Point) {
    basic.set_word(at::PEN_X, to.x as u16);
    basic.set_word(at::PEN_Y, to.y as u16);
}

pub fn reset_pen(basic: &mut Basic) {
    move_pen(basic, Point { x: 128, y: 96 });
    (basic.ram[at::ANGLE], basic.ram[at::SCALE]) = (0, 4);
}

/// Reads a colour, and gives its pixel value.
fn colour(basic: &mut Basic) -> Result<u8> {
    let colour = basic.byte()?;
    Canvas::of(basic).value(colour)
}

/// Reads `,colour`, which may be left out in favour of the one stored at `default`.
fn ink(basic: &mut Basic, default: u16) -> Result<Pattern> {
    Ok(Pattern::of(basic.then_optional(colour)?.unwrap_or(basic.ram[default])))
}

/// Where a page begins, counting from 1.
fn page_start(basic: &Basic, page: u8) -> Result<u16> {
    let before = page.checked_sub(1).and_then(|before| PAGE_SIZE.checked_mul(before.into()));
    let first = u16::from(basic.ram[at::FIRST_PAGE]) << 8;
    before.and_then(|before| first.checked_add(before)).ok_or(Error::IllegalQuantity)
}

/// Draws on `size` bytes from a page on, if they are all below the program.
fn select_pages(basic: &mut Basic, page: u8, size: u16) -> Result<()> {
    let start = page_start(basic, page)?;
    let end = start.checked_add(size).filter(|&end| end <= basic.word(at::PROGRAM));
    basic.set_word(at::PAGE_END, end.ok_or(Error::IllegalQuantity)?);
    basic.set_word(at::PAGE, start);
    Ok(())
}

/// `PMODE [mode][,page]`, which chooses what is drawn on, not what is shown.
pub fn pmode(basic: &mut Basic) -> Result<()> {
    if basic.peek() != b',' {
        let mode = basic.byte_in(0..=4)?;
        let (row_bytes, pages) = MODES[usize::from(mode)];
        select_pages(basic, 1, pages * PAGE_SIZE)?;
        basic.ram[at::PMODE] = mode;
        basic.ram[at::ROW_BYTES] = row_bytes;
        (basic.ram[at::FOREGROUND], basic.ram[at::BACKGROUND]) = (3, 0);
    }
    if basic.accept(b',') {
        let page = basic.byte()?;
        select_pages(basic, page, basic.word(at::PAGE_END).wrapping_sub(basic.word(at::PAGE)))?;
    }
    Ok(())
}

/// `SCREEN [graphics][,colour set]`.
pub fn screen(basic: &mut Basic) -> Result<()> {
    if basic.peek() != b',' {
        if basic.byte()? == 0 {
            super::screen::show(basic);
        } else {
            let kind = basic.ram[at::PMODE].min(4) + 3;
            let (start, set) = (basic.word(at::PAGE), basic.ram[at::COLOUR_SET]);
            let hardware = &mut basic.devices.hardware;
            hardware.video.data = hardware.video.data & 7 | GRAPHICS | kind << 4 | set;
            hardware.sam.show(start, kind.min(6));
        }
    }
    if basic.accept(b',') {
        let set = if basic.byte()? == 0 { 0 } else { SECOND_SET };
        basic.ram[at::COLOUR_SET] = set;
        let video = &mut basic.devices.hardware.video;
        video.data = video.data & !SECOND_SET | set;
    }
    Ok(())
}

/// `COLOR [foreground][,background]`.
pub fn color(basic: &mut Basic) -> Result<()> {
    if basic.peek() != b',' {
        basic.ram[at::FOREGROUND] = colour(basic)?;
    }
    if basic.accept(b',') {
        basic.ram[at::BACKGROUND] = colour(basic)?;
    }
    Ok(())
}

pub fn pcls(basic: &mut Basic) -> Result<()> {
    let value = basic.optional(colour)?.unwrap_or(basic.ram[at::BACKGROUND]);
    let start = basic.word(at::PAGE);
    let size = usize::from(basic.word(at::PAGE_END).saturating_sub(start));
    basic.ram.span_mut(start, size).fill(Pattern::of(value).0);
    basic.spend_each(costs::PCLS_BYTE, size);
    Ok(())
}

/// `PCLEAR pages`, which moves the program and clears the variables.
pub fn pclear(basic: &mut Basic) -> Result<()> {
    let pages = basic.byte_in(1..=8)?;
    let end = page_start(basic, pages + 1)?;
    if end < basic.word(at::PAGE_END) {
        return Err(Error::IllegalQuantity);
    }
    move_program(basic, end + 1)
}

/// The rest of `PCLEAR`, which listings jump into to give up every page.
pub fn move_program(basic: &mut Basic, start: u16) -> Result<()> {
    basic.clear();
    basic.move_program(start).map_err(|_| Error::IllegalQuantity)?;
    let size = basic.word(at::SCALARS).wrapping_sub(start);
    basic.spend_each(costs::SHARED.string_byte, size.into());
    Ok(())
}

/// `PCOPY page TO page`. The ROM's own check lets through pages that are not reserved.
pub fn pcopy(basic: &mut Basic) -> Result<()> {
    let page = |basic: &mut Basic| {
        let page = basic.byte_in(1..=basic.ram[at::PROGRAM])?;
        page_start(basic, page)
    };
    let from = page(basic)?;
    basic.expect(token::TO)?;
    let to = page(basic)?;
    basic.ram.copy(from, to, PAGE_SIZE.into());
    Ok(())
}

/// `PSET` or `PRESET(x,y[,colour])`.
pub fn pset(basic: &mut Basic, default: u16) -> Result<()> {
    let (point, pattern) =
        basic.bracketed(|basic| Ok((coordinates(basic)?, ink(basic, default)?)))?;
    let canvas = Canvas::of(basic);
    canvas.plot(&mut basic.ram, canvas.pixel(point), pattern);
    Ok(())
}

pub fn ppoint(basic: &mut Basic) -> Result<u8> {
    let point = basic.bracketed(coordinates)?;
    let canvas = Canvas::of(basic);
    let first_colour = 1 + basic.ram[at::COLOUR_SET] / 2;
    let (address, mask) = canvas.locate(canvas.pixel(point));
    let value = (basic.ram[address] & mask) >> mask.trailing_zeros();
    Ok(if canvas.has_four_colours() { first_colour + value } else { first_colour * value })
}
