//! The KERNAL's scan of the keyboard, its buffer, and the STOP key.

mod layout;

pub(crate) use layout::GRAPHIC_KEYS;
pub use layout::{COMMODORE, CONTROL, FUNCTION_CODES, Layout, NO_KEY, POUND, SHIFT, usual_code};

use crate::Model;
use crate::memory::{Memory, STOP_ROW, word};
use crate::petscii::{DELETE, DOWN, RIGHT, STOP};

/// Scans before a held key starts to repeat, and then between repeats.
const FIRST_DELAY: u8 = 16;
const REPEAT_SCANS: u8 = 4;

/// What a scan found.
pub struct Scan {
    /// The code that was typed, or typed again.
    pub code: Option<u8>,
    /// Whether SHIFT and the Commodore key ask for the other font.
    pub switches_font: bool,
}

/// Sets the variables as at power-on.
pub fn reset<M: Model>(ram: &mut Memory) {
    ram[M::MAP.key_held] = NO_KEY;
    ram[M::MAP.last_key] = NO_KEY;
    ram[STOP_ROW] = 0xFF;
    ram[M::MAP.key_buffer_size] = 10;
    ram[M::MAP.repeat_count] = REPEAT_SCANS;
}

/// The pins of the two ports that the matrix lies between, given what is put on them. A held key
/// joins a pin of each.
#[inline]
pub fn matrix_pins(keys: u64, [rows, columns]: [u8; 2]) -> [u8; 2] {
    let mut pins = [rows, columns];
    for (row, held) in keys.to_le_bytes().into_iter().enumerate() {
        if rows >> row & 1 == 0 {
            pins[1] &= !held;
        }
        if held & !columns != 0 {
            pins[0] &= !(1 << row);
        }
    }
    pins
}

/// Looks at the matrix, in which `keys` has a bit for each that is down. The highest wins.
#[inline]
pub fn scan<M: Model>(ram: &mut Memory, mut keys: u64) -> Scan {
    let map = &M::MAP;
    let mut modifiers = 0;
    for (bit, its_keys) in const {
        let layout = &M::KEYBOARD;
        [
            (SHIFT, layout.keys_of(SHIFT)),
            (COMMODORE, layout.keys_of(COMMODORE)),
            (CONTROL, layout.keys_of(CONTROL)),
        ]
    } {
        if keys & its_keys != 0 {
            modifiers |= bit;
        }
        keys &= !its_keys;
    }
    let switches_font = modifiers == SHIFT | COMMODORE
        && ram[map.last_modifiers] != modifiers
        && ram[map.font_lock] & 0x80 == 0;
    ram[map.modifiers] = modifiers;
    ram[map.last_modifiers] = modifiers;

    let key = keys.checked_ilog2().map_or(NO_KEY, |key| key as u8);
    ram[map.key_held] = key;
    let is_new = std::mem::replace(&mut ram[map.last_key], key) != key;
    let layout = const { &M::KEYBOARD };
    let code = layout.code(key, modifiers).filter(|&code| {
        if is_new {
            ram[map.repeat_delay] = FIRST_DELAY;
            ram[map.repeat_count] = REPEAT_SCANS;
        }
        is_new || repeats::<M>(ram, code)
    });
    Scan { code, switches_font }
}

/// Counts one more scan of holding a key, and tells whether it types again.
fn repeats<M: Model>(ram: &mut Memory, code: u8) -> bool {
    let map = &M::MAP;
    let may_repeat = match ram[map.key_repeat] {
        128.. => true,
        64.. => false,
        _ => matches!(code & 0x7F, DELETE | DOWN | RIGHT | b' '),
    };
    if !may_repeat {
        return false;
    }
    ram[map.repeat_delay] = ram[map.repeat_delay].saturating_sub(1);
    if ram[map.repeat_delay] != 0 {
        return false;
    }
    ram[map.repeat_count] = ram[map.repeat_count].wrapping_sub(1);
    if ram[map.repeat_count] != 0 {
        return false;
    }
    ram[map.repeat_count] = REPEAT_SCANS;
    ram[map.key_count] == 0
}

/// Puts a code in the buffer, if there is room.
pub fn push<M: Model>(ram: &mut Memory, code: u8) {
    let count = ram[M::MAP.key_count];
    if count < ram[M::MAP.key_buffer_size] {
        ram[M::MAP.key_count] = count + 1;
        ram[M::MAP.key_buffer + usize::from(count)] = code;
    }
}

/// Takes the first code from the buffer.
#[inline]
pub fn take<M: Model>(ram: &mut Memory) -> Option<u8> {
    let (buffer, left) = (M::MAP.key_buffer, ram[M::MAP.key_count].checked_sub(1)?);
    let code = ram[buffer];
    ram.copy_within(buffer + 1..=buffer + usize::from(left), buffer);
    ram[M::MAP.key_count] = left;
    Some(code)
}

/// Notes the row of `keys` that has STOP in it.
#[inline]
pub fn note_stop_row<M: Model>(ram: &mut Memory, keys: u64) {
    ram[STOP_ROW] = !(keys >> (const { M::KEYBOARD.keys_of(STOP).ilog2() } & !7)) as u8;
}

/// Whether STOP, and nothing else of its row, was held at the last scan.
#[inline]
pub fn is_stop_held<M: Model>(ram: &Memory) -> bool {
    ram[STOP_ROW] == const { !(1u8 << (M::KEYBOARD.keys_of(STOP).ilog2() % 8)) }
}

/// Whether STOP is held and has not been disabled. If so, the keys typed ahead are dropped.
#[inline]
pub fn stop_requested<M: Model>(ram: &mut Memory) -> bool {
    let stops = is_stop_held::<M>(ram) && word(ram, M::MAP.stop_vector) == M::MAP.stop_routine;
    if stops {
        ram[M::MAP.key_count] = 0;
    }
    stops
}
