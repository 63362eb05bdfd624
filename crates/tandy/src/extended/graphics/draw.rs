//! `DRAW`, a string of moves for the pen.

use typein_basic::{Error, Result};
use typein_machine::Revision;

use super::arguments::{move_pen, pen};
use super::canvas::{Canvas, Pattern, Point};
use super::shapes::stroke;
use crate::basic::{Basic, ForModel, Model};
use crate::extended::address::{ANGLE, FOREGROUND, SCALE};
use crate::extended::script::Script;

#[derive(Clone)]
pub struct Drawing {
    script: Script,
    /// `B`: the next move draws nothing.
    is_blank: bool,
    /// `N`: the pen stays where it is.
    stays: bool,
}

pub fn draw(basic: &mut Basic<impl Model>) -> Result<Drawing> {
    let script = Script::read(basic)?;
    Ok(Drawing { script, is_blank: false, stays: false })
}

impl Drawing {
    /// Carries out the next command. False when there is none.
    pub fn work(&mut self, basic: &mut Basic<impl Model>) -> Result<bool> {
        if self.script.is_over(basic) {
            return Ok(false);
        }
        if !self.script.follow_common(basic)? {
            self.command(basic)?;
        }
        Ok(true)
    }

    fn command(&mut self, basic: &mut Basic<impl Model>) -> Result<()> {
        match self.script.take(basic)? {
            b'B' => self.is_blank ^= true,
            b'N' => self.stays ^= true,
            b'M' => {
                let is_relative = matches!(self.script.peek(basic), Some(b'+' | b'-'));
                let x = self.signed(basic)?;
                self.script.accept(basic, b",").ok_or(Error::IllegalQuantity)?;
                let y = self.signed(basic)?;
                // A negative row is a very large one to the ROM.
                let absolute = Point::clamped(x, if y < 0 { i32::MAX } else { y });
                let to = if is_relative { relative(basic, x, y) } else { absolute };
                self.go(basic, to);
            }
            letter => {
                // The ROM takes all but a letter for the start of a count, so `U;` fails.
                let has_count = self.script.peek(basic).is_some_and(|next| match basic.revision {
                    Revision::First => next.is_ascii_digit() || next == b'=',
                    _ => !next.is_ascii_uppercase(),
                });
                let count = if has_count { self.script.number(basic)? } else { 1 };
                self.counted(basic, letter, count)?;
            }
        }
        Ok(())
    }

    fn counted(&mut self, basic: &mut Basic<impl Model>, letter: u8, count: u8) -> Result<()> {
        const DIRECTIONS: [(u8, i32, i32); 8] = [
            (b'U', 0, -1),
            (b'E', 1, -1),
            (b'R', 1, 0),
            (b'F', 1, 1),
            (b'D', 0, 1),
            (b'G', -1, 1),
            (b'L', -1, 0),
            (b'H', -1, -1),
        ];
        if matches!(letter, b'C' | b'A' | b'S') {
            basic.spend(basic.costs().extended.draw_setting);
        }
        match (letter, count) {
            (b'C', _) => basic.ram[FOREGROUND] = Canvas::of(basic).value(count)?,
            (b'A', 0..=3) => basic.ram[ANGLE] = count,
            (b'S', 0..=62) => basic.ram[SCALE] = count,
            _ => {
                let direction = DIRECTIONS.iter().find(|direction| direction.0 == letter);
                let (_, dx, dy) = direction.ok_or(Error::IllegalQuantity)?;
                let to = relative(basic, dx * i32::from(count), dy * i32::from(count));
                self.go(basic, to);
            }
        }
        Ok(())
    }

    fn signed(&mut self, basic: &mut Basic<impl Model>) -> Result<i32> {
        let sign = if self.script.accept(basic, b"+-") == Some(b'-') { -1 } else { 1 };
        Ok(sign * i32::from(self.script.number(basic)?))
    }

    fn go(&mut self, basic: &mut Basic<impl Model>, to: Point) {
        basic.spend(basic.costs().extended.draw_move);
        let (canvas, from) = (Canvas::of(basic), pen(basic));
        if !std::mem::take(&mut self.stays) {
            move_pen(basic, to);
        }
        if !std::mem::take(&mut self.is_blank) {
            stroke(basic, canvas.pixel(from), canvas.pixel(to), Pattern::of(basic.ram[FOREGROUND]));
        }
    }
}

/// Where a move from the pen ends, scaled and turned.
fn relative(basic: &mut Basic<impl Model>, dx: i32, dy: i32) -> Point {
    let costs = &basic.costs().extended;
    basic.spend(if basic.ram[SCALE] == 0 { 0 } else { costs.draw_scaling });
    basic.spend(costs.draw_turn * u32::from(basic.ram[ANGLE] % 4));
    let quarters = match basic.ram[SCALE] {
        0 => 4,
        scale => i32::from(scale),
    };
    let scaled = (dx * quarters / 4, dy * quarters / 4);
    let (dx, dy) = (0..basic.ram[ANGLE] % 4).fold(scaled, |(dx, dy), _| (-dy, dx));
    let pen = pen(basic);
    Point::clamped(pen.x + dx, pen.y + dy)
}
