//! The keyboard and joysticks: their switches, and the kernal's scan, buffer and function keys.

mod layout;

use typein_machine::{Input, Key, Pad};

use crate::memory::{
    FONT_LOCK, FUNCTION_KEY_INDEX, FUNCTION_KEY_LEFT, FUNCTION_KEY_LENGTHS, FUNCTION_KEY_TEXT,
    KEY_BUFFER, KEY_BUFFER_SIZE, KEY_COUNT, KEY_HELD, KEY_REPEAT, LAST_KEY, LAST_MODIFIERS,
    MODIFIERS, Memory, OUTPUT_HELD, REPEAT_COUNT, REPEAT_DELAY, STOP_ROW,
};
use crate::petscii::{DELETE, DOWN, HOME, RIGHT};
use crate::ted::{FONT_BASE, LOWER_CASE};
use layout::{COMMODORE_KEY, CONTROL_KEY, FUNCTION_CODES, NO_KEY, SHIFT_KEY};

pub const FUNCTION_KEYS: usize = 8;
const FUNCTION_KEY_ROOM: usize = 128;
const MODIFIER_KEYS: [u8; 3] = [SHIFT_KEY, COMMODORE_KEY, CONTROL_KEY];
const CONTROL: u8 = 4;
const SHIFT_AND_COMMODORE: u8 = 3;
/// Frames before a held key starts to repeat, and then between repeats.
const FIRST_DELAY: u8 = 16;
const REPEAT_FRAMES: u8 = 4;
/// The keyboard row that shares its select line with each joystick.
const JOYSTICK_ROWS: [usize; 2] = [2, 1];

/// Which keys and joystick contacts are closed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Switches {
    /// A bit for each key of the matrix.
    keys: u64,
    pads: [Pad; 2],
    quiet_pads: bool,
}

impl Switches {
    #[inline]
    pub fn new(input: &Input) -> Switches {
        let has_character = input.keys.iter().any(|key| matches!(key, Key::Char(_)));
        let held = input.keys.iter().filter(|&&key| !(has_character && key == Key::Shift));
        let keys = held.filter_map(|&key| layout::find(key)).fold(0, |keys, (key, modifier)| {
            keys | 1 << key | modifier.map_or(0, |modifier| 1 << modifier)
        });
        Switches { keys, pads: input.pads, quiet_pads: input.quiet_pads }
    }

    /// The latch's bits that joystick `port` pulls low.
    #[inline]
    fn contacts(&self, port: usize) -> u8 {
        let bits = [
            (Pad::UP, 1),
            (Pad::DOWN, 2),
            (Pad::LEFT, 4),
            (Pad::RIGHT, 8),
            (Pad::FIRE, 0x40 << port),
        ];
        bits.iter().filter(|(control, _)| self.pads[port].holds(*control)).map(|(_, bit)| bit).sum()
    }

    /// What TED latches, given the zero bits that select keyboard rows and those written to it,
    /// which select joysticks.
    pub fn latch(&self, rows: u8, written: u8) -> u8 {
        let keys =
            (0..8).filter(|row| rows >> row & 1 == 0).map(|row| (self.keys >> (row * 8)) as u8);
        // A keyboard scan writes the same byte to both places.
        let hears_pads = !(self.quiet_pads && rows == written);
        let ports = (0..2).filter(|&port| hears_pads && written >> JOYSTICK_ROWS[port] & 1 == 0);
        !keys.chain(ports.map(|port| self.contacts(port))).fold(0, |all, bits| all | bits)
    }

    /// `JOY`'s value for port 0 or 1.
    pub fn joy(&self, port: usize) -> u8 {
        /// By the bits up, down, left and right.
        const DIRECTIONS: [u8; 16] = [0, 1, 5, 0, 7, 8, 6, 7, 3, 2, 4, 3, 0, 1, 5, 0];
        let contacts = self.contacts(port);
        DIRECTIONS[usize::from(contacts & 15)] + if contacts > 15 { 128 } else { 0 }
    }

    /// The matrix as a scan finds it, with the joysticks' stray keys.
    #[inline]
    fn scanned(&self) -> u64 {
        if self.quiet_pads || self.pads == [Pad(0); 2] {
            return self.keys;
        }
        let stray = |port: usize| u64::from(self.contacts(port)) << (JOYSTICK_ROWS[port] * 8);
        self.keys | stray(0) | stray(1)
    }
}

pub fn reset(ram: &mut Memory) {
    const TEXTS: [&[u8]; FUNCTION_KEYS] = [
        b"GRAPHIC",
        b"DLOAD\"",
        b"DIRECTORY\r",
        b"SCNCLR\r",
        b"DSAVE\"",
        b"RUN\r",
        b"LIST\r",
        b"HELP\r",
    ];
    ram[KEY_HELD] = NO_KEY;
    ram[LAST_KEY] = NO_KEY;
    ram[STOP_ROW] = 0xFF;
    ram[KEY_BUFFER_SIZE] = 10;
    ram[KEY_REPEAT] = 0x80;
    ram[REPEAT_COUNT] = REPEAT_FRAMES;
    for (key, text) in TEXTS.into_iter().enumerate() {
        define_function_key(ram, key, text);
    }
}

/// The kernal's look at the keyboard, once a frame.
#[inline]
pub fn scan(ram: &mut Memory, switches: &Switches) {
    let mut keys = switches.scanned();
    ram[STOP_ROW] = !(keys >> 56) as u8;
    let mut modifiers = 0;
    for (bit, key) in MODIFIER_KEYS.into_iter().enumerate() {
        modifiers |= (keys >> key & 1) << bit;
        keys &= !(1 << key);
    }
    let modifiers = modifiers as u8;
    let switches_font = modifiers == SHIFT_AND_COMMODORE && ram[LAST_MODIFIERS] != modifiers;
    if switches_font && ram[FONT_LOCK] & 0x80 == 0 {
        ram[FONT_BASE] ^= LOWER_CASE;
    }
    ram[MODIFIERS] = modifiers;
    ram[LAST_MODIFIERS] = modifiers;

    let key = keys.checked_ilog2().map_or(NO_KEY, |key| key as u8);
    ram[KEY_HELD] = key;
    let is_new = std::mem::replace(&mut ram[LAST_KEY], key) != key;
    if let Some(code) = layout::code(key, modifiers) {
        if is_new {
            ram[REPEAT_DELAY] = FIRST_DELAY;
            ram[REPEAT_COUNT] = REPEAT_FRAMES;
        }
        if is_new || repeats(ram, code) {
            press(ram, code, modifiers);
        }
    }
}

/// Counts one more frame of holding a key, and tells whether it types again.
fn repeats(ram: &mut Memory, code: u8) -> bool {
    let may_repeat = match ram[KEY_REPEAT] {
        128.. => true,
        64.. => false,
        _ => matches!(code & 0x7F, DELETE | DOWN | RIGHT | b' '),
    };
    if !may_repeat {
        return false;
    }
    ram[REPEAT_DELAY] = ram[REPEAT_DELAY].saturating_sub(1);
    if ram[REPEAT_DELAY] != 0 {
        return false;
    }
    ram[REPEAT_COUNT] = ram[REPEAT_COUNT].wrapping_sub(1);
    if ram[REPEAT_COUNT] != 0 {
        return false;
    }
    ram[REPEAT_COUNT] = REPEAT_FRAMES;
    ram[KEY_COUNT] == 0
}

fn press(ram: &mut Memory, code: u8, modifiers: u8) {
    if std::mem::take(&mut ram[OUTPUT_HELD]) != 0 {
        return;
    }
    if code == HOME && modifiers & CONTROL != 0 {
        ram[OUTPUT_HELD] = code;
    } else if let Some(key) = FUNCTION_CODES.iter().position(|&other| other == code) {
        if ram[FUNCTION_KEY_LEFT] == 0 {
            ram[FUNCTION_KEY_INDEX] = function_key_offset(ram, key) as u8;
            ram[FUNCTION_KEY_LEFT] = ram[FUNCTION_KEY_LENGTHS + key];
        }
    } else {
        push(ram, code);
    }
}

/// Puts a code in the buffer, if there is room.
pub fn push(ram: &mut Memory, code: u8) {
    if ram[KEY_COUNT] < ram[KEY_BUFFER_SIZE] {
        let slot = KEY_BUFFER + usize::from(ram[KEY_COUNT]);
        ram[KEY_COUNT] += 1;
        ram[slot] = code;
    }
}

#[inline]
pub fn has_key(ram: &Memory) -> bool {
    ram[KEY_COUNT] | ram[FUNCTION_KEY_LEFT] != 0
}

/// Takes the next code typed.
pub fn take(ram: &mut Memory) -> Option<u8> {
    if ram[FUNCTION_KEY_LEFT] != 0 {
        let index = ram[FUNCTION_KEY_INDEX];
        ram[FUNCTION_KEY_LEFT] -= 1;
        ram[FUNCTION_KEY_INDEX] = index.wrapping_add(1);
        return Some(ram[FUNCTION_KEY_TEXT + usize::from(index)]);
    }
    let left = ram[KEY_COUNT].checked_sub(1)?;
    let code = ram[KEY_BUFFER];
    ram.copy_within(KEY_BUFFER + 1..=KEY_BUFFER + usize::from(left), KEY_BUFFER);
    ram[KEY_COUNT] = left;
    Some(code)
}

#[inline]
pub fn is_stop_held(ram: &Memory) -> bool {
    ram[STOP_ROW] == 0x7F
}

fn function_key_offset(ram: &Memory, key: usize) -> usize {
    ram[FUNCTION_KEY_LENGTHS..][..key].iter().map(|&length| usize::from(length)).sum()
}

/// What function key `key`, counted from 0, types.
pub fn function_key(ram: &Memory, key: usize) -> &[u8] {
    let start = FUNCTION_KEY_TEXT + function_key_offset(ram, key);
    &ram[start..][..usize::from(ram[FUNCTION_KEY_LENGTHS + key])]
}

/// Changes what a function key types, and tells whether there was room.
pub fn define_function_key(ram: &mut Memory, key: usize, text: &[u8]) -> bool {
    let texts =
        (0..FUNCTION_KEYS).map(|other| if other == key { text } else { function_key(ram, other) });
    let all = texts.collect::<Vec<_>>().concat();
    let fits = all.len() <= FUNCTION_KEY_ROOM;
    if fits {
        ram[FUNCTION_KEY_LENGTHS + key] = text.len() as u8;
        ram[FUNCTION_KEY_TEXT..][..all.len()].copy_from_slice(&all);
    }
    fits
}
