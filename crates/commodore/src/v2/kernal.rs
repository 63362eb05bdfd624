//! What the system does at power-on, and in each interrupt.

use typein_basic::Result;

use super::bus::{self, Basic};
use super::memory::{
    CONVERSIONS, CURSOR_OFF, KERNAL_VECTORS, OUTPUT_DEVICE, RAM_BOTTOM, RAM_TOP, SCREEN_PAGE,
    TAPE_BUFFER,
};
use super::{Chips, Fitted, Hardware, V2, basic_rom, costs};
use crate::cpu::vectors;
use crate::keyboard::{self, SHIFT};
use crate::memory::{MEMORY_TOP, Memory, PROGRAM_START, STRINGS_BOTTOM, set_word};
use crate::{Board, Model, clock, files};

/// Sets everything up as at power-on, with no program, and prints the banner.
pub fn power_on<H: Hardware>(basic: &mut Basic<H>) -> Result<()> {
    const SYSTEM_AREA: usize = 0x0400;
    const FIRST_SEED: [u8; 5] = [0x80, 0x4F, 0xC7, 0x52, 0x58];
    let Fitted { bottom, top, screen } = basic.devices.model.hardware.fitted();
    let (map, start) = (&V2::<H>::MAP, H::ROM.starts[0]);
    let ram = basic.memory_mut();
    ram[..SYSTEM_AREA].fill(0);
    H::power_on(ram);
    restore_vectors::<H>(ram);

    set_words(ram, CONVERSIONS, &basic_rom::CONVERSIONS.map(|offset| start + offset));
    for (pointer, address) in [
        (RAM_BOTTOM, bottom),
        (PROGRAM_START, bottom + 1),
        (RAM_TOP, top),
        (MEMORY_TOP, top),
        (STRINGS_BOTTOM, top),
        (TAPE_BUFFER, 828),
    ] {
        set_word(ram, pointer, address);
    }
    ram[map.usr_jump] = vectors::JMP;
    set_word(ram, map.usr_jump + 1, start + basic_rom::ILLEGAL_QUANTITY);
    ram[map.random_seed..][..FIRST_SEED.len()].copy_from_slice(&FIRST_SEED);
    ram[map.last_device] = files::DISK;
    ram[map.repeat_delay] = 10;
    ram[OUTPUT_DEVICE] = 3;
    ram[SCREEN_PAGE] = (screen >> 8) as u8;
    vectors::reset(basic);
    reset_io(basic);
    reset_screen(basic);
    basic.set_program(&[], &[])?;
    let [before, after] = H::ROM.banner;
    basic.print(format!("{before}{}{after}", top - bottom - 1).as_bytes())
}

fn set_words(ram: &mut Memory, first: usize, words: &[u16]) {
    for (index, &word) in words.iter().enumerate() {
        set_word(ram, first + 2 * index, word);
    }
}

pub fn restore_vectors<H: Hardware>(ram: &mut Memory) {
    set_words(ram, KERNAL_VECTORS, &H::ROM.vectors);
}

pub fn reset_io<H: Hardware>(basic: &mut Basic<H>) {
    let cycle = bus::cycle(basic);
    H::power_on(&mut basic.ram);
    basic.devices.model.chips.reset_io(&basic.ram, cycle);
}

pub fn reset_video<H: Hardware>(basic: &mut Basic<H>) {
    let cycle = bus::cycle(basic);
    basic.devices.model.chips.reset_video(&basic.ram, cycle);
}

/// Resets the video chip, the keyboard's variables and the editor, and clears the screen.
pub fn reset_screen<H: Hardware>(basic: &mut Basic<H>) {
    reset_video(basic);
    keyboard::reset::<V2<H>>(&mut basic.ram);
    basic.edit(|editor| editor.reset());
}

/// The matrix as a scan finds it: a joystick's contact is a key in every row.
#[inline]
fn scanned_keys<H: Hardware>(model: &V2<H>) -> u64 {
    model.keys | u64::from_le_bytes([model.stray_columns; 8])
}

/// Counts a tick, and looks at the row of STOP.
#[inline]
pub fn advance_clock<H: Hardware>(basic: &mut Basic<H>) {
    clock::advance::<V2<H>>(&mut basic.ram, 1);
    let keys = scanned_keys(&basic.devices.model);
    // With SHIFT, STOP is RUN.
    let (shifts, stop) = const {
        let layout = &V2::<H>::KEYBOARD;
        (layout.keys_of(SHIFT), layout.keys_of(crate::petscii::STOP))
    };
    if keys & shifts == 0 || keys & stop == 0 {
        keyboard::note_stop_row::<V2<H>>(&mut basic.ram, keys);
    }
}

#[inline]
pub fn blink_cursor<H: Hardware>(basic: &mut Basic<H>) {
    if basic.memory()[CURSOR_OFF] == 0 {
        basic.edit(|editor| editor.blink());
    }
}

/// Scans the keyboard, and gives the cycles that any key's being down has added.
#[inline]
pub fn scan_keyboard<H: Hardware>(basic: &mut Basic<H>) -> u32 {
    let model = &basic.devices.model;
    let (keys, hides_keys) = (scanned_keys(model), model.stray_columns & 1 != 0);
    // The scan goes one key too far, and finds "no key" if a joystick holds that column.
    let scan = keyboard::scan::<V2<H>>(&mut basic.ram, if hides_keys { 0 } else { keys });
    if scan.switches_font {
        basic.edit(|editor| editor.set_lower_case(|is_lower| !is_lower));
    }
    if let Some(code) = scan.code {
        keyboard::push::<V2<H>>(&mut basic.ram, code);
    }
    if keys == 0 { 0 } else { costs::KEY_HELD }
}
