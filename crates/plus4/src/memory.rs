//! The addresses of the system's variables, which live in guest RAM so that listings can PEEK and
//! POKE them. TED's registers lie in it too, at their own addresses.

use typein_commodore::memory::Map;
pub use typein_commodore::memory::{
    ARRAYS_END, IRQ_VECTOR, MEMORY_TOP, Memory, PROGRAM_START, STRINGS_BOTTOM, set_bits, set_word,
    word,
};

use crate::entry;

pub const MAP: Map = Map {
    usr_jump: 1280,
    random_seed: 1283,
    text_pointer: 59,
    sys_registers: 2034,
    clock: 163,
    name_length: 171,
    name_address: 175,
    file_number: 172,
    secondary: 173,
    last_device: 174,
    stop_vector: 806,
    key_held: 198,
    last_key: 2038,
    modifiers: 1347,
    last_modifiers: 1348,
    key_count: 239,
    key_buffer: 1319,
    key_buffer_size: 1343,
    key_repeat: 1344,
    repeat_count: 1345,
    repeat_delay: 1346,
    row: ROW,
    column: COLUMN,
    font_lock: FONT_LOCK,
    stop_routine: entry::STOP_BODY,
    basic_return: 0x8BDC,
    load_end: None,
    load_limit: PORTS.start,
};

/// Where the ports and TED's registers hide both RAM and ROM.
pub const PORTS: std::ops::Range<u16> = 0xFD00..0xFF40;

// BASIC.
/// Where a program begins, until `GRAPHIC` moves it.
pub const USUAL_START: u16 = 0x1001;
pub const AUTO_STEP: usize = 115;
/// The low byte of the address that PEEK's routine writes to: 62 shows it the ROM.
pub const PEEK_BANK: usize = 1177;
/// PUDEF's fill, comma, point and currency characters.
pub const USING_SYMBOLS: usize = 1255;
/// Frames left of each voice's note, negated: two low bytes, then two high bytes.
pub const SOUND_TIMERS: usize = 1276;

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
pub const TIMER_VECTOR: usize = 786;
pub const BREAK_VECTOR: usize = 790;
pub const RAM_TOP: usize = 1331;

// The monitor.
/// The address that it shows from next.
pub const MONITOR_ADDRESS: usize = 161;
/// The program counter with its high byte first, then P, A, X, Y and S.
pub const MONITOR_REGISTERS: usize = 1362;
/// Its top bit shows the RAM in place of the ROM.
pub const MONITOR_BANK: usize = 2040;

// The keyboard.
/// Not zero after Control and S, until another key is pressed.
pub const OUTPUT_HELD: usize = 240;
pub const FONT_LOCK: usize = 1351;
pub const FUNCTION_KEY_LEFT: usize = 1373;
pub const FUNCTION_KEY_INDEX: usize = 1374;
pub const FUNCTION_KEY_LENGTHS: usize = 1375;
pub const FUNCTION_KEY_TEXT: usize = 1383;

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
