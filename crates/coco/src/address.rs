//! Where the ROMs keep things. Words are big-endian.

pub const VALUE_TYPE: u16 = 0x06;
pub const PROGRAM: u16 = 25;
pub const SCALARS: u16 = 27;
pub const ARRAYS: u16 = 29;
pub const ARRAYS_END: u16 = 31;
/// The byte below string space, where the stack begins.
pub const STRINGS_FLOOR: u16 = 33;
pub const STRINGS: u16 = 35;
pub const STRINGS_TOP: u16 = 39;
pub const DATA_LINE: u16 = 49;
pub const DATA: u16 = 51;
/// The number that `USR` passes: exponent, four bytes of mantissa and sign.
pub const ACCUMULATOR: u16 = 79;
pub const LINE: u16 = 104;
pub const DEVICE: u16 = 111;
pub const WARM_START: u16 = 113;
pub const RAM_TOP: u16 = 116;
pub const LAST_KEY: u16 = 135;
pub const CURSOR: u16 = 136;
pub const PITCH: u16 = 140;
pub const PRINTER_SPEED: u16 = 149;
pub const PRINTER_WIDTH: u16 = 155;
pub const EXEC: u16 = 157;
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

/// A `JMP` that the frame interrupt goes through.
pub const IRQ_JUMP: u16 = 268;
pub const TIMER: u16 = 274;
pub const SEED: u16 = 278;
pub const CAPITALS: u16 = 282;
pub const USR_TABLE: u16 = 318;
pub const ROLLOVER: u16 = 338;
pub const JOYSTICKS: u16 = 346;
/// A `JMP` that every printed character goes through.
pub const OUTPUT_HOOK: u16 = 359;
/// A descriptor, for a string that no variable holds.
pub const TEMPORARY_STRING: u16 = 425;
pub const LINE_BUFFER: u16 = 733;

pub const TEXT_SCREEN: u16 = 0x0400;
pub const GRAPHICS_PAGES: u16 = 0x0600;
pub const ROM: u16 = 0x8000;
pub const PORTS: u16 = 0xff00;
