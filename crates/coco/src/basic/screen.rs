//! The text screen: characters, `CLS`, and the 64 by 32 blocks of `SET`.

use typein_basic::Result;

use super::{Basic, costs, errors};
use crate::address::{CURSOR, OUTPUT_HOOK, TEXT_SCREEN};
use crate::hardware::keys::{ENTER, LEFT};
use crate::hardware::vdg::{BLANK, BLOCK, CELLS, COLUMNS};
use crate::tokens::token;

const END: u16 = TEXT_SCREEN + CELLS;
const QUARTERS: u8 = 0x0f;
const COLOUR: u8 = 0x70;

/// The frames for which the cursor keeps each of its colours.
const CURSOR_FRAMES: u64 = 7;

/// The opcode that listings poke into the output hook to print without leaving their video mode.
const RTS: u8 = 0x39;

/// The screen byte that a character is stored as. Lower case shows as inverse capitals.
#[inline]
pub fn code(character: u8) -> Option<u8> {
    match character {
        ..32 => None,
        32..64 => Some(character + 64),
        96..128 => Some(character - 96),
        _ => Some(character),
    }
}

/// Shows the text screen, in its first colour set.
#[inline]
pub fn show(basic: &mut Basic) {
    let hardware = &mut basic.devices.hardware;
    hardware.sam.show(TEXT_SCREEN, 0);
    hardware.video.data &= 7;
}

/// Prints a character, and shows the text screen.
#[inline]
pub fn write(basic: &mut Basic, character: u8) {
    if basic.ram[OUTPUT_HOOK] != RTS {
        show(basic);
    }
    put(basic, character);
}

#[inline]
pub fn put(basic: &mut Basic, character: u8) {
    basic.spend(costs::CHARACTER);
    let mut cursor = basic.word(CURSOR);
    if let Some(code) = code(character) {
        basic.ram[cursor] = code;
        cursor = cursor.wrapping_add(1);
    } else if character == ENTER {
        let rest = COLUMNS - cursor % COLUMNS;
        basic.ram.span_mut(cursor, rest.into()).fill(BLANK);
        cursor = cursor.wrapping_add(rest);
    } else if character == LEFT && cursor != TEXT_SCREEN {
        cursor = cursor.wrapping_sub(1);
        basic.ram[cursor] = BLANK;
    }
    if cursor >= END {
        basic.spend(costs::SCROLL);
        basic.ram.copy(TEXT_SCREEN + COLUMNS, TEXT_SCREEN, (CELLS - COLUMNS).into());
        cursor = END - COLUMNS;
        basic.ram.span_mut(cursor, COLUMNS.into()).fill(BLANK);
    }
    basic.set_word(CURSOR, cursor);
}

/// Prints a message of BASIC's own.
pub fn print(basic: &mut Basic, text: &str) {
    text.bytes().for_each(|character| write(basic, character));
}

pub fn column(basic: &Basic) -> u8 {
    (basic.word(CURSOR) % COLUMNS) as u8
}

/// Goes to a new row, unless the cursor is at the start of one.
pub fn start_row(basic: &mut Basic) {
    if column(basic) != 0 {
        write(basic, ENTER);
    }
}

/// Where the cursor is and the block that it shows as, while a key is awaited.
pub fn cursor(basic: &Basic) -> Option<(u16, u8)> {
    let colour = (basic.devices.hardware.frame / CURSOR_FRAMES % 8) as u8;
    basic.devices.shows_cursor.then(|| (basic.word(CURSOR), BLOCK | colour << 4 | QUARTERS))
}

/// The cursor leaves a blank behind it.
pub fn blank_cursor_cell(basic: &mut Basic) {
    let cursor = basic.word(CURSOR);
    basic.ram[cursor] = BLANK;
}

/// Fills the screen, and homes the cursor.
pub fn fill(basic: &mut Basic, byte: u8) {
    basic.ram.span_mut(TEXT_SCREEN, CELLS.into()).fill(byte);
    basic.set_word(CURSOR, TEXT_SCREEN);
}

/// The same, at the ROM's pace.
pub fn clear(basic: &mut Basic, byte: u8) {
    basic.spend(costs::CLS);
    fill(basic, byte);
}

pub fn cls(basic: &mut Basic) -> Result<()> {
    match basic.optional(Basic::byte)? {
        None => clear(basic, BLANK),
        Some(0) => clear(basic, BLOCK),
        Some(colour @ 1..=8) => clear(basic, BLOCK | (colour - 1) << 4 | QUARTERS),
        Some(_) => {
            clear(basic, BLANK);
            print(basic, "MICROSOFT\r");
        }
    }
    Ok(())
}

/// Reads `x,y`, and gives that cell's address and the quarter's bit.
fn quarter(basic: &mut Basic) -> Result<(u16, u8)> {
    let (x, y) = (basic.byte_in(0..=63)?, basic.then(|basic| basic.byte_in(0..=31))?);
    let address = TEXT_SCREEN + u16::from(y / 2) * COLUMNS + u16::from(x / 2);
    Ok((address, 8 >> (y % 2 * 2 + x % 2)))
}

/// The block in a cell; text counts as an unlit one.
fn block(basic: &Basic, address: u16) -> u8 {
    basic.ram[address].max(BLOCK)
}

/// `SET(x,y,colour)`, which colours the whole cell unless the colour is 0.
pub fn set(basic: &mut Basic) -> Result<()> {
    let ((address, bit), colour) = basic
        .bracketed(|basic| Ok((quarter(basic)?, basic.then(|basic| basic.byte_in(0..=8))?)))?;
    let lit = block(basic, address) | bit;
    basic.ram[address] = if colour == 0 { lit } else { lit & !COLOUR | (colour - 1) << 4 };
    Ok(())
}

pub fn reset(basic: &mut Basic) -> Result<()> {
    let (address, bit) = basic.bracketed(quarter)?;
    basic.ram[address] = block(basic, address) & !bit;
    Ok(())
}

pub fn point(basic: &mut Basic) -> Result<i16> {
    let (address, bit) = basic.bracketed(quarter)?;
    Ok(match basic.ram[address] {
        ..BLOCK => -1,
        byte if byte & bit == 0 => 0,
        byte => i16::from((byte & COLOUR) >> 4) + 1,
    })
}

/// A CoCo 3's `WIDTH`, of which only 32 columns can be shown.
pub fn width(basic: &mut Basic) -> Result<()> {
    match basic.byte()? {
        32 => {
            show(basic);
            clear(basic, BLANK);
            Ok(())
        }
        columns => Err(basic.refuse(format!("WIDTH {columns} needs a CoCo 3"))),
    }
}

/// A CoCo 3's `PALETTE`, when it chooses the standard colours.
pub fn palette(basic: &mut Basic) -> Result<()> {
    if basic.accept(token::RGB) || basic.accept(token::CMP) {
        return Ok(());
    }
    Err(errors::unknown_statement(basic, token::PALETTE))
}
