//! The addresses of the system's variables, which live in guest RAM so that listings can PEEK and
//! POKE them.

use typein_basic::ByteOrder;

pub const BYTE_ORDER: ByteOrder = ByteOrder::Little;

/// All of RAM. TED's registers lie in it too, at their own addresses.
pub type Memory = [u8; 0x10000];

/// The little-endian word at `address`.
#[inline]
pub fn word(ram: &Memory, address: usize) -> u16 {
    u16::from_le_bytes([ram[address], ram[address + 1]])
}

#[inline]
pub fn set_word(ram: &mut Memory, address: usize, value: u16) {
    ram[address..address + 2].copy_from_slice(&value.to_le_bytes());
}

/// Sets or clears `bits` at `address`.
#[inline]
pub fn set_bits(ram: &mut Memory, address: usize, bits: u8, on: bool) {
    ram[address] = ram[address] & !bits | if on { bits } else { 0 };
}

// BASIC.
/// Where BASIC leaves a whole number for machine code.
pub const WHOLE_NUMBER: usize = 20;
pub const PROGRAM_START: usize = 43;
pub const SCALARS: usize = 45;
pub const ARRAYS: usize = 47;
pub const ARRAYS_END: usize = 49;
pub const STRINGS_BOTTOM: usize = 51;
pub const MEMORY_TOP: usize = 55;
pub const CURRENT_LINE: usize = 57;
pub const DATA_LINE: usize = 63;
pub const DATA_POINTER: usize = 65;
/// The working value as machine code sees it: exponent, four mantissa bytes, sign.
pub const ACCUMULATOR: usize = 97;
pub const AUTO_STEP: usize = 115;
pub const LINE_BUFFER: usize = 512;
/// The low byte of the address that PEEK's routine writes to: 62 shows it the ROM.
pub const PEEK_BANK: usize = 1177;
/// PUDEF's fill, comma, point and currency characters.
pub const USING_SYMBOLS: usize = 1255;
/// Frames left of each voice's note, negated: two low bytes, then two high bytes.
pub const SOUND_TIMERS: usize = 1276;
/// A jump instruction, which USR calls.
pub const USR_JUMP: usize = 1280;
pub const RANDOM_SEED: usize = 1283;
/// A, X, Y and P before and after SYS.
pub const SYS_REGISTERS: usize = 2034;

// Graphics.
pub const BITMAP_RESERVED: usize = 117;
pub const GRAPHIC_MODE: usize = 131;
pub const COLOUR_SOURCE: usize = 132;
pub const MULTICOLOUR: usize = 133;
pub const FOREGROUND: usize = 134;
pub const PIXEL_X: usize = 685;
pub const PIXEL_Y: usize = 687;
pub const CHAR_FONT_PAGE: usize = 740;
pub const SCALING: usize = 742;

// The kernal.
pub const IO_STATUS: usize = 144;
/// The keyboard row that holds STOP, as last scanned.
pub const STOP_ROW: usize = 145;
pub const CLOCK: usize = 163;
pub const NAME_LENGTH: usize = 171;
pub const FILE_NUMBER: usize = 172;
pub const SECONDARY: usize = 173;
pub const LAST_DEVICE: usize = 174;
pub const NAME_ADDRESS: usize = 175;
pub const TIMER_VECTOR: usize = 786;
pub const IRQ_VECTOR: usize = 788;
pub const STOP_VECTOR: usize = 806;
pub const RAM_TOP: usize = 1331;

// The keyboard.
pub const KEY_HELD: usize = 198;
pub const KEY_COUNT: usize = 239;
/// Not zero after Control and S, until another key is pressed.
pub const OUTPUT_HELD: usize = 240;
pub const KEY_BUFFER: usize = 1319;
pub const KEY_BUFFER_SIZE: usize = 1343;
pub const KEY_REPEAT: usize = 1344;
pub const REPEAT_COUNT: usize = 1345;
pub const REPEAT_DELAY: usize = 1346;
pub const MODIFIERS: usize = 1347;
pub const LAST_MODIFIERS: usize = 1348;
pub const FONT_LOCK: usize = 1351;
pub const FUNCTION_KEY_LEFT: usize = 1373;
pub const FUNCTION_KEY_INDEX: usize = 1374;
pub const FUNCTION_KEY_LENGTHS: usize = 1375;
pub const FUNCTION_KEY_TEXT: usize = 1383;
pub const LAST_KEY: usize = 2038;

// The screen editor.
pub const REVERSE: usize = 194;
/// Where typing began. The row's top bit is set once the cursor has left that line.
pub const INPUT_ROW: usize = 196;
pub const INPUT_COLUMN: usize = 197;
pub const ROW_ADDRESS: usize = 200;
pub const COLUMN: usize = 202;
pub const QUOTE_MODE: usize = 203;
pub const ROW: usize = 205;
pub const INSERTS: usize = 207;
pub const ROW_COLOUR_ADDRESS: usize = 234;
pub const COLOUR_KEYS: usize = 275;
pub const PRINT_COLOUR: usize = 1339;
pub const FLASH: usize = 1340;
pub const WINDOW_BOTTOM: usize = 2021;
pub const WINDOW_TOP: usize = 2022;
pub const WINDOW_LEFT: usize = 2023;
pub const WINDOW_RIGHT: usize = 2024;
pub const SCROLL_LOCK: usize = 2025;
pub const AUTO_INSERT: usize = 2026;
pub const LAST_PRINTED: usize = 2027;
pub const LINKS: usize = 2030;

// What TED shows.
pub const ATTRIBUTES: usize = 0x0800;
pub const SCREEN: usize = 0x0C00;
pub const LUMINANCES: usize = 0x1800;
pub const HUES: usize = 0x1C00;
pub const BITMAP: usize = 0x2000;
pub const ROM_FONT: usize = 0xD000;
pub const ROM_START: usize = 0x8000;
