//! What the system does at power-on, and once in every frame.

use typein_basic::Result;
use typein_commodore::cpu::vectors;
use typein_commodore::{Board, clock, files};
use typein_machine::Revision;

use crate::bitmap::Mode;
use crate::bus::{Basic, Bus, Hardware, SMALL_RAM};
use crate::memory::{
    BREAK_VECTOR, CHAR_FONT_PAGE, FOREGROUND, IRQ_VECTOR, MAP, MEMORY_TOP, MULTICOLOUR, Memory,
    PEEK_BANK, PORTS, PROGRAM_START, RAM_TOP, SOUND_TIMERS, STRINGS_BOTTOM, TIMER_VECTOR,
    USUAL_START, set_word, word,
};
use crate::ted::{self, SOUND_CONTROL, Ted};
use crate::{entry, keyboard};

/// What [`PEEK_BANK`] holds while PEEK reads RAM.
pub const PEEKS_RAM: u8 = 63;

/// Sets everything up as at power-on, with no program, and prints the banner.
pub fn power_on(basic: &mut Basic) -> Result<()> {
    const SYSTEM_AREA: usize = 0x0800;
    const SMALL_RAM_TOP: u16 = 0x3FF6;
    let top = if basic.devices.model.ram_mask == SMALL_RAM { SMALL_RAM_TOP } else { PORTS.start };
    let ram = basic.memory_mut();
    ram[..SYSTEM_AREA].fill(0);
    Ted::reset(ram);
    keyboard::reset(ram);
    for pointer in [RAM_TOP, MEMORY_TOP, STRINGS_BOTTOM] {
        set_word(ram, pointer, top);
    }
    set_word(ram, PROGRAM_START, USUAL_START);
    ram[MAP.usr_jump] = vectors::JMP;
    set_word(ram, MAP.usr_jump + 1, entry::ILLEGAL_QUANTITY);
    ram[PEEK_BANK] = PEEKS_RAM;
    ram[FOREGROUND] = 0x10;
    ram[MULTICOLOUR] = 0x36;
    ram[CHAR_FONT_PAGE] = 0xD0;
    ram[MAP.last_device] = files::DISK;
    vectors::reset(basic);
    restore_vectors(basic);
    basic.edit(|editor| editor.reset());
    basic.set_program(&[], &[])?;
    let banner = format!("\r COMMODORE BASIC V3.5 {} BYTES FREE\r", top - USUAL_START);
    basic.print(banner.as_bytes())
}

pub fn restore_vectors(basic: &mut Basic) {
    if basic.revision != Revision::First {
        set_word(&mut basic.ram, BREAK_VECTOR, entry::MONITOR_BREAK);
    }
    vectors::reset_kernal(basic);
    let ram = basic.memory_mut();
    set_word(ram, TIMER_VECTOR, entry::FRAME_SERVICE);
    set_word(ram, IRQ_VECTOR, entry::INTERRUPT_SERVICE);
    set_word(ram, MAP.stop_vector, entry::STOP_BODY);
}

/// Whether interrupts do just what they do at power-on.
#[inline]
pub fn has_usual_interrupts(ram: &Memory) -> bool {
    word(ram, TIMER_VECTOR) == entry::FRAME_SERVICE
        && word(ram, IRQ_VECTOR) == entry::INTERRUPT_SERVICE
        && ram[ted::IRQ_MASK] & ted::ALL_IRQS == ted::RASTER_IRQ
}

/// The work of the interrupt that comes once a frame.
#[inline]
pub fn serve_frame(basic: &mut Basic, frame: u64) {
    // Six ticks in five frames make sixtieths of a second.
    let ticks = 1 + u32::from(frame.is_multiple_of(5));
    clock::advance::<Hardware>(&mut basic.ram, ticks);
    for (voice, bits) in [ted::VOICE_1_ON, ted::VOICE_2_ON | ted::NOISE_ON].into_iter().enumerate()
    {
        let frames = note_frames(&basic.ram, voice);
        if frames != 0 {
            set_note_frames(&mut basic.ram, voice, frames - 1);
        }
        if frames == 1 {
            basic.store(SOUND_CONTROL as u16, basic.memory()[SOUND_CONTROL] & !bits);
        }
    }
    let mode = Mode::of(&basic.ram);
    if mode != Mode::TEXT {
        ted::show_bitmap(&mut basic.ram, true, mode.is_multicolour());
    }
    if basic.devices.model.ted.switches.scanned() != 0 {
        basic.spend(basic.devices.model.costs.key_held);
    }
    keyboard::scan(&mut basic.ram, &basic.devices.model.ted.switches);
}

/// The frames left of the note on oscillator 0 or 1.
#[inline]
pub fn note_frames(ram: &Memory, voice: usize) -> u16 {
    u16::from_le_bytes([ram[SOUND_TIMERS + voice], ram[SOUND_TIMERS + 2 + voice]]).wrapping_neg()
}

pub fn set_note_frames(ram: &mut Memory, voice: usize, frames: u16) {
    [ram[SOUND_TIMERS + voice], ram[SOUND_TIMERS + 2 + voice]] =
        frames.wrapping_neg().to_le_bytes();
}
