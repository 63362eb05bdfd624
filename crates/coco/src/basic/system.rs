//! Switching on, and how memory is shared out.
//!
//! ```text
//! $0000 system   $0400 text   $0600 graphics pages   program, variables, arrays ->
//!                                                    <- stack   string space $7FFE
//! ```

use typein_basic::{Error, Float, Line, Ram, Result};
use typein_machine::{Boot, Store};

use super::dialect::STACK_MARGIN;
use super::{Basic, Devices, code, files, functions, graphics, music, prompt, screen};
use crate::address as at;
use crate::hardware::vdg;
use crate::tokens::{PROGRAM_START, token};

const RAM_TOP: u16 = 32_766;
const STRING_SPACE: u16 = 200;
const JMP: u8 = 0x7e;

const BYTES: [(u16, &[u8]); 9] = [
    (at::WARM_START, &[85]),
    (at::PRINTER_WIDTH, &[132]),
    (at::FOREGROUND, &[3]),
    (at::ROW_BYTES, &[16]),
    (at::IRQ_JUMP, &[JMP]),
    (at::SEED, &[0x4f, 0xc7, 0x52, 0x59]),
    (at::CAPITALS, &[0xff]),
    (at::ROLLOVER, &[0xff; 8]),
    (at::OUTPUT_HOOK, &[JMP]),
];

const WORDS: [(u16, u16); 13] = [
    (at::PROGRAM, PROGRAM_START),
    (at::STRINGS_FLOOR, RAM_TOP - STRING_SPACE),
    (at::STRINGS_TOP, RAM_TOP),
    (at::RAM_TOP, RAM_TOP),
    (at::LINE, u16::MAX),
    (at::PRINTER_SPEED, 88),
    (at::EXEC, code::ILLEGAL_CALL),
    (at::USR_TABLE_POINTER, at::USR_TABLE),
    (at::PAGE, at::GRAPHICS_PAGES),
    (at::PAGE_END, at::GRAPHICS_PAGES + graphics::PAGE_SIZE),
    (at::FIRST_PAGE, at::GRAPHICS_PAGES),
    (at::IRQ_JUMP + 1, code::FRAME_INTERRUPT),
    (at::OUTPUT_HOOK + 1, code::BEFORE_OUTPUT),
];

pub fn power_on(boot: &Boot, shipped: &Store) -> Basic {
    let files = files::Files::new(boot.store.clone(), shipped.clone());
    let mut basic = Basic::new(Ram::default(), Devices { files, ..Devices::default() });
    for (address, bytes) in BYTES {
        basic.ram.write(address, bytes);
    }
    for (address, word) in WORDS {
        basic.set_word(address, word);
    }
    for index in 0..10 {
        basic.set_word(at::USR_TABLE + 2 * index, code::ILLEGAL_CALL);
    }
    basic.set_word(at::SCALARS, PROGRAM_START + 2);
    basic.clear();
    screen::fill(&mut basic, vdg::BLANK);
    reset_pen_and_voice(&mut basic);
    if let Some(seed) = boot.seed {
        functions::rnd(&mut basic, Float::from_u32(seed.unsigned_abs()).negated()).ok();
    }
    basic
}

/// Puts a program in memory. One that is too large has graphics pages given up for it, as its
/// owner did by typing `PCLEAR 1` or `POKE 25,6:NEW` before loading it.
pub fn load(basic: &mut Basic, lines: &[Line], after: &[u8]) -> Result<()> {
    for pages in [4, 1, 0] {
        basic.set_word(at::PROGRAM, at::GRAPHICS_PAGES + pages * graphics::PAGE_SIZE + 1);
        if basic.set_program(lines, after).is_ok() {
            return Ok(());
        }
    }
    basic.set_word(at::PROGRAM, PROGRAM_START);
    Err(Error::OutOfMemory)
}

/// Shows the first screen, and the prompt.
pub fn greet(basic: &mut Basic) {
    screen::print(basic, "EXTENDED COLOR BASIC, BY TYPEIN\r\r");
    prompt::ready(basic);
}

/// What `RUN` resets besides the variables.
pub fn reset_pen_and_voice(basic: &mut Basic) {
    graphics::reset_pen(basic);
    music::reset_voice(basic);
}

/// `CLEAR [string space[,first reserved address]]`.
pub fn clear(basic: &mut Basic) -> Result<()> {
    if !basic.at_end() {
        let space = u16::try_from(basic.whole::<i16>()?).map_err(|_| Error::IllegalQuantity)?;
        let reserved = basic.then_optional(Basic::address)?;
        let top = reserved.map_or(basic.word(at::STRINGS_TOP), |first| first.wrapping_sub(1));
        let needed = u32::from(basic.word(at::SCALARS)) + STACK_MARGIN + u32::from(space);
        if top > basic.word(at::RAM_TOP) || u32::from(top) < needed {
            return Err(Error::OutOfMemory);
        }
        basic.set_word(at::STRINGS_FLOOR, top - space);
        basic.set_word(at::STRINGS_TOP, top);
    }
    basic.clear();
    Ok(())
}

/// Where the processor's stack pointer would be between statements.
pub fn stack_pointer(basic: &Basic) -> u16 {
    basic.word(at::STRINGS_FLOOR).wrapping_sub(basic.stack_bytes() as u16)
}

/// `MEM`, which sees the stack that its own expression takes.
pub fn free_memory(basic: &Basic) -> u16 {
    let in_use = match basic.pending_operators() {
        0 => 11 + u16::from(basic.statement_token() == token::PRINT),
        operators => 11 + 13 * u16::from(operators),
    };
    stack_pointer(basic).wrapping_sub(basic.word(at::ARRAYS_END)).wrapping_sub(in_use)
}

pub fn poke(basic: &mut Basic) -> Result<()> {
    let (address, byte) = (basic.address()?, basic.then(Basic::byte)?);
    super::poke(basic, address, byte);
    Ok(())
}
