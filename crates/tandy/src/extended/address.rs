//! Where the ROMs keep things. Words are big-endian.

use std::ops::Range;

use crate::basic::Map;

pub const PROGRAM: u16 = 25;
/// The line that `GOTO` looks for.
pub const WANTED_LINE: u16 = 43;
pub const WARM_START: u16 = 113;
pub const PITCH: u16 = 140;
/// A routine that reads the program's next character, and the address that it reads from.
pub const NEXT_CHARACTER: u16 = 159;
pub const TEXT_POINTER: u16 = 166;
pub const TRACING: u16 = 175;
pub const USR_TABLE_POINTER: u16 = 176;

pub const FOREGROUND: u16 = 178;
pub const BACKGROUND: u16 = 179;
pub const PMODE: u16 = 182;
pub const PAGE_END: u16 = 183;
pub const ROW_BYTES: u16 = 185;
pub const PAGE: u16 = 186;
/// The high byte of the first graphics page.
pub const FIRST_PAGE: u16 = 188;
/// 0 or 8.
pub const COLOUR_SET: u16 = 193;
pub const PEN_X: u16 = 199;
pub const PEN_Y: u16 = 201;
pub const ANGLE: u16 = 232;
pub const SCALE: u16 = 233;

/// Counted from 0.
pub const OCTAVE: u16 = 222;
/// The top of `PLAY`'s wave.
pub const VOLUME: u16 = 223;
pub const NOTE_LENGTH: u16 = 225;
pub const TEMPO: u16 = 226;
pub const DOTS: u16 = 229;

/// What the disk's routine is to do, then the drive, track, sector, buffer's address and result.
pub const SECTOR_REQUEST: u16 = 234;
/// A `JMP` that the frame interrupt goes through.
pub const IRQ_JUMP: u16 = 268;
pub const TIMER: u16 = 274;
/// Five bytes for each table of statements or functions: how many, their names and their routines.
pub const KEYWORD_TABLES: Range<u16> = 288..318;
pub const JOYSTICKS: u16 = 346;
/// The 25 places, of three bytes each, that the ROM calls so that programs can patch it.
pub const HOOKS: Range<u16> = 350..425;
pub const OUTPUT_HOOK: u16 = 359;
pub const INPUT_HOOK: u16 = 362;
pub const LINE_HOOK: u16 = 386;
pub const OPERAND_HOOK: u16 = 395;
pub const ERROR_HOOKS: [u16; 2] = [398, 401];
pub const STATEMENT_HOOK: u16 = 410;
pub const LINE_BUFFER: u16 = 733;

pub const TEXT_SCREEN: u16 = 0x0400;
pub const GRAPHICS_PAGES: u16 = 0x0600;
/// With a disk: the end of the room for records, how many files may be open, and that room's start.
pub const RECORDS_END: u16 = 0x094a;
pub const FILE_COUNT: u16 = 0x095b;
pub const RECORDS_START: u16 = 0x0989;
pub const ROM: u16 = 0x8000;
pub const CARTRIDGE: u16 = 0xc000;
pub const PORTS: u16 = 0xff00;

/// Color BASIC's own, of which only the capitals flag moves.
pub const fn map(capitals: u16) -> Map {
    Map {
        program_start: 0x1e01,
        program: PROGRAM,
        strings_top: 39,
        ram_top: 116,
        line: 104,
        data: 51,
        data_line: 49,
        accumulator: 79,
        value_type: 6,
        temporary_string: 425,
        device: 111,
        last_key: 135,
        capitals,
        rollover: 338,
        cursor: 136,
        printer_width: 155,
        exec: 157,
        seed: 278,
        line_buffer: (LINE_BUFFER, (TEXT_SCREEN - LINE_BUFFER) as usize),
        screen: TEXT_SCREEN,
    }
}
