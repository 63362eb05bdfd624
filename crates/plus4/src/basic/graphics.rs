//! The statements for colours and the bitmap.

use typein_basic::{Error, Result, Type};
use typein_commodore::Board;
use typein_commodore::editor::Editor;
use typein_machine::Revision;

use super::{Task, Value};
use crate::bitmap::{self, Drawing, Ellipse, Mode, Point};
use crate::bus::{Basic, Bus};
use crate::memory::{
    ARRAYS_END, BITMAP_RESERVED, COLOUR_SOURCE, FOREGROUND, GRAPHIC_MODE, LUMINANCES, MEMORY_TOP,
    MULTICOLOUR, PRINT_COLOUR, PROGRAM_START, RAM_TOP, SCALING, USUAL_START, word,
};
use crate::petscii::CLEAR;
use crate::{errors, ted, tokens};

/// Where each of `COLOR`'s five sources is kept.
const SOURCES: [usize; 5] =
    [ted::BACKGROUND, FOREGROUND, MULTICOLOUR, ted::EXTRA_COLOUR, ted::BORDER];
/// Where the program lies while there is a bitmap, if there is that much RAM.
const ABOVE_BITMAP: u16 = 0x4001;

pub fn color(basic: &mut Basic) -> Result<()> {
    let address = SOURCES[usize::from(basic.byte_in(0..=4)?)];
    let hue = basic.then(|basic| basic.byte_in(1..=16))? - 1;
    let luminance = basic.then_optional(|basic| basic.byte_in(0..=7))?.unwrap_or(7);
    basic.store(address as u16, luminance << 4 | hue);
    if address == FOREGROUND {
        basic.memory_mut()[PRINT_COLOUR] = luminance << 4 | hue;
    }
    Ok(())
}

/// The colour byte that `RCLR` and `RLUM` take apart.
pub fn source_colour(basic: &mut Basic) -> Result<u8> {
    let source = basic.bracketed(|basic| basic.byte_in(0..=4))?;
    Ok(basic.memory()[SOURCES[usize::from(source)]])
}

pub fn rdot(basic: &mut Basic) -> Result<Value> {
    let which = basic.bracketed(|basic| basic.byte_in(0..=2))?;
    let answer = basic.draw(|canvas| match which {
        0 => canvas.cursor().x,
        1 => canvas.cursor().y,
        _ => canvas.source_at(canvas.cursor()).unwrap_or(0).into(),
    });
    Ok(basic.integer_value(answer))
}

pub fn graphic(basic: &mut Basic) -> Result<()> {
    let mode = if basic.accept(tokens::CLR) {
        reserve_bitmap(basic, false)?;
        Mode::TEXT
    } else {
        Mode::ALL[usize::from(basic.byte_in(0..=4)?)]
    };
    if mode != Mode::TEXT {
        reserve_bitmap(basic, true)?;
        let ram = basic.memory_mut();
        ram[GRAPHIC_MODE] = mode.0;
        ram[ted::BITMAP_BASE] = ram[ted::BITMAP_BASE] & 0xC3 | 0x08;
        ted::show_bitmap(ram, true, mode.is_multicolour());
    } else if Mode::of(&basic.ram) != mode {
        show_text(basic);
    }
    if optional_flag(basic)? { scnclr(basic) } else { Ok(()) }
}

pub fn show_text(basic: &mut Basic) {
    basic.memory_mut()[GRAPHIC_MODE] = Mode::TEXT.0;
    ted::show_bitmap(&mut basic.ram, false, false);
}

/// Makes room for the bitmap, or takes it back. With 64K the program moves above it; with 16K
/// everything is squeezed in below.
fn reserve_bitmap(basic: &mut Basic, wanted: bool) -> Result<()> {
    if (basic.memory()[BITMAP_RESERVED] != 0) == wanted {
        return Ok(());
    }
    if word(&basic.ram, MEMORY_TOP) < ABOVE_BITMAP - 1 {
        basic.move_strings(if wanted { LUMINANCES as u16 } else { word(&basic.ram, RAM_TOP) })?;
    } else if !wanted || word(&basic.ram, PROGRAM_START) < ABOVE_BITMAP {
        let size = word(&basic.ram, ARRAYS_END).saturating_sub(word(&basic.ram, PROGRAM_START));
        basic.spend_each(basic.devices.model.costs.program_byte, size.into());
        let distance = basic.move_program(if wanted { ABOVE_BITMAP } else { USUAL_START })?;
        if let Some((_, place)) = &mut basic.devices.model.handling.failure {
            *place = place.moved(distance);
        }
    }
    basic.memory_mut()[BITMAP_RESERVED] = if wanted { 0xFF } else { 0 };
    Ok(())
}

pub fn scnclr(basic: &mut Basic) -> Result<()> {
    let mode = Mode::of(&basic.ram);
    if mode == Mode::TEXT || mode.is_split() {
        basic.put(CLEAR)?;
    }
    if mode.is_split() {
        basic.edit(|editor| editor.plot(0, ted::SPLIT_ROW as u8));
    }
    if mode != Mode::TEXT {
        basic.draw(|canvas| canvas.clear());
    }
    Ok(())
}

pub fn scale(basic: &mut Basic) -> Result<()> {
    basic.memory_mut()[SCALING] = basic.byte_in(0..=1)?;
    Ok(())
}

#[inline]
pub fn char(basic: &mut Basic) -> Result<()> {
    choose_source(basic)?;
    let column = basic.then(|basic| basic.byte_in(0..=ted::COLUMNS as u8 - 1))?;
    let row = basic.then(|basic| basic.byte_in(0..=ted::ROWS as u8 - 1))?;
    let text = basic.then(Basic::string)?;
    if basic.peek() != b',' && basic.revision != Revision::First {
        basic.expect_end()?;
    }
    let reversed = basic.then_optional(Basic::byte)?.unwrap_or(0) & 1 != 0;
    if Mode::of(&basic.ram) == Mode::TEXT {
        basic.spend(basic.devices.model.costs.text_char);
        basic.edit(|editor| {
            editor.plot(column, row);
            text.iter().for_each(|&code| editor.print(code));
        });
    } else {
        expect_bitmap(basic)?;
        basic.draw(|canvas| canvas.write(column, row, &text, reversed));
    }
    Ok(())
}

pub fn locate(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    let point = point(basic)?;
    basic.draw(|canvas| canvas.move_to(point));
    Ok(())
}

pub fn draw(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    choose_source(basic)?;
    draw_on(basic)
}

/// Starts `DRAW`'s next point or line, if it has one.
pub fn draw_on(basic: &mut Basic) -> Result<()> {
    let joins = basic.accept(tokens::TO);
    if joins || basic.accept(b',') {
        let to = point(basic)?;
        let from = if joins { cursor(basic) } else { to };
        basic.wait_for(Task::Figure(Box::new(Drawing::line(from, to)), true));
    }
    Ok(())
}

pub fn box_(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    choose_source(basic)?;
    let (a, b) = (basic.then(point)?, optional_point(basic)?);
    let rotation = optional_word(basic)?;
    let filled = optional_flag(basic)?;
    start(basic, Drawing::rectangle(a, b, rotation, filled))
}

pub fn circle(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    choose_source(basic)?;
    let centre = optional_point(basic)?;
    let (x, y) = (optional_word(basic)?, basic.then_optional(Basic::address)?);
    let mut radii = scaled(basic, Point { x: x as i16, y: y.unwrap_or(0) as i16 });
    if y.is_none() {
        radii.y = radii.x << u8::from(Mode::of(&basic.ram).is_multicolour());
    }
    let (from, to, rotation) =
        (optional_word(basic)?, optional_word(basic)?, optional_word(basic)?);
    let step = basic.then_optional(|basic| basic.byte_in(1..=u8::MAX))?.unwrap_or(2);
    start(basic, Drawing::arc(Ellipse { centre, radii, rotation }, from, to, step))
}

pub fn paint(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    choose_source(basic)?;
    let (seed, stops_at_any) = (optional_point(basic)?, optional_flag(basic)?);
    start(basic, Drawing::fill(seed, stops_at_any))
}

pub fn sshape(basic: &mut Basic) -> Result<()> {
    expect_bitmap(basic)?;
    let target = basic.target()?;
    if target.type_ != Type::String {
        return Err(Error::TypeMismatch);
    }
    let (a, b) = (basic.then(point)?, optional_point(basic)?);
    let shape = basic.draw(|canvas| canvas.save_shape(a, b)).ok_or(Error::StringTooLong)?;
    let shape = basic.new_string(&shape)?;
    basic.assign(target, shape)
}

pub fn gshape(basic: &mut Basic) -> Result<()> {
    const COMBINATIONS: [fn(u8, u8) -> u8; 5] = [
        |new, _| new,
        |new, _| !new,
        |new, old| new | old,
        |new, old| new & old,
        |new, old| new ^ old,
    ];
    expect_bitmap(basic)?;
    let (shape, corner) = (basic.string()?, optional_point(basic)?);
    let combination = basic.then_optional(|basic| basic.byte_in(0..=4))?.unwrap_or(0);
    basic.draw(|canvas| canvas.stamp(&shape, corner, COMBINATIONS[usize::from(combination)]));
    Ok(())
}

fn start(basic: &mut Basic, drawing: Drawing) -> Result<()> {
    basic.wait_for(Task::Figure(Box::new(drawing), false));
    Ok(())
}

fn expect_bitmap(basic: &Basic) -> Result<()> {
    if basic.memory()[BITMAP_RESERVED] != 0 { Ok(()) } else { Err(errors::NO_GRAPHICS_AREA) }
}

/// Reads the colour source that most of these statements may begin with.
#[inline]
fn choose_source(basic: &mut Basic) -> Result<()> {
    let highest = if Mode::of(&basic.ram).is_multicolour() { 3 } else { 1 };
    let is_left_out = basic.peek() == tokens::TO;
    let source =
        if is_left_out { None } else { basic.optional(|basic| basic.byte_in(0..=highest))? };
    basic.memory_mut()[COLOUR_SOURCE] = source.unwrap_or(1);
    Ok(())
}

fn optional_flag(basic: &mut Basic) -> Result<bool> {
    Ok(basic.then_optional(|basic| basic.byte_in(0..=1))? == Some(1))
}

fn optional_word(basic: &mut Basic) -> Result<u16> {
    Ok(basic.then_optional(Basic::address)?.unwrap_or(0))
}

fn cursor(basic: &mut Basic) -> Point {
    basic.draw(|canvas| canvas.cursor())
}

fn optional_point(basic: &mut Basic) -> Result<Point> {
    Ok(basic.then_optional(point)?.unwrap_or_else(|| cursor(basic)))
}

/// Reads `x,y`, where a leading sign makes either relative to the cursor, or `distance;angle`.
fn point(basic: &mut Basic) -> Result<Point> {
    let (x, is_x_relative) = coordinate(basic)?;
    if basic.accept(b';') {
        let (angle, reach) = (basic.address()?, scaled(basic, Point { x, y: x }));
        let up = bitmap::cosine(reach.y, angle);
        return Ok(cursor(basic) + Point { x: bitmap::sine(reach.x, angle), y: up.wrapping_neg() });
    }
    let (y, is_y_relative) = basic.then(coordinate)?;
    let cursor = cursor(basic);
    let origin =
        Point { x: cursor.x * i16::from(is_x_relative), y: cursor.y * i16::from(is_y_relative) };
    Ok(origin + scaled(basic, Point { x, y }))
}

fn coordinate(basic: &mut Basic) -> Result<(i16, bool)> {
    let is_relative = matches!(basic.peek(), tokens::PLUS | tokens::MINUS);
    let whole = Some(basic.whole::<i32>()?).filter(|whole| whole.unsigned_abs() <= 0xFFFF);
    Ok((whole.ok_or(Error::IllegalQuantity)? as i16, is_relative))
}

fn scaled(basic: &Basic, point: Point) -> Point {
    if basic.memory()[SCALING] == 0 {
        point
    } else {
        bitmap::scale(point, Mode::of(&basic.ram).size())
    }
}
