//! The built-ins that change how things are drawn. Each returns what it replaced.

use typein_lua::{Call, Number};

use super::drawing::{sized_area, take_colour};
use super::point;
use crate::console::Console;
use crate::cost;
use crate::draw::Area;
use crate::memory::{
    CAMERA, CLIP, CURSOR, DEFAULT_PEN, DRAW_PALETTE, FILL_FLAGS, FILL_PATTERN, MARGIN, Memory, PEN,
    Palette, SIDE, TRANSPARENT,
};

pub fn camera(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let (x, y) = console.memory.point(CAMERA);
    console.memory.set_point(CAMERA, point(call, 0));
    call.push(x);
    call.push(y);
    0
}

pub fn clip(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let old = Area::clip(&console.memory);
    let mut new = if call.count() < 4 { Area::SCREEN } else { sized_area(call, 0) };
    if call.arg(4).is_truthy() {
        new = new.meet(old);
    }
    let edges = [new.left, new.top, new.right.max(new.left), new.bottom.max(new.top)];
    console.memory.store(CLIP, edges.map(|edge| edge.clamp(0, SIDE) as u8));
    for number in [old.left, old.top, old.width(), old.height()] {
        call.push(number);
    }
    0
}

pub fn color(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let old = std::mem::replace(&mut console.memory[PEN], DEFAULT_PEN);
    take_colour(&mut console.memory, call, 0);
    call.push(old);
    0
}

pub fn cursor(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let memory = &mut console.memory;
    let (old, (x, y)) = ([memory[CURSOR], memory[CURSOR + 1], memory[PEN]], point(call, 0));
    memory.store(CURSOR, [x as u8, y as u8]);
    memory[MARGIN] = x as u8;
    take_colour(memory, call, 2);
    for byte in old {
        call.push(byte);
    }
    0
}

pub fn pal(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let memory = &mut console.memory;
    let palette = |index| Palette::ALL.get(call.int(index) as usize).copied();
    let first = call.arg(0);
    if first.is_table() {
        let entries = call.entries(first);
        for &(key, value) in &entries {
            if let (Some(palette), Some(colour)) = (palette(1), call.to_number(key)) {
                let value = call.to_number(value).unwrap_or_default();
                set_entry(memory, palette, colour.to_int(), value.to_int());
            }
        }
        return entries.len() as u32 * cost::EXTRA_VALUE;
    }
    if call.count() >= 2 {
        if let Some(palette) = palette(2) {
            let old = set_entry(memory, palette, call.int(0), call.int(1));
            call.push(old);
        }
    } else if first.is_nil() {
        Palette::ALL.into_iter().for_each(|palette| memory.reset_palette(palette));
    } else if let Some(palette) = palette(0) {
        memory.reset_palette(palette);
    }
    0
}

/// Returns the entry's old value. A colour's transparency is no part of either.
fn set_entry(memory: &mut Memory, palette: Palette, colour: i32, value: i32) -> u8 {
    let bits = if matches!(palette, Palette::Draw) { 0x0f } else { 0xff };
    let entry = &mut memory[palette.address() + (colour & 15) as usize];
    std::mem::replace(entry, *entry & !bits | value as u8 & bits) & bits
}

pub fn palt(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let mut set = |colour: i32, is_transparent: bool| {
        let entry = &mut console.memory[DRAW_PALETTE + (colour & 15) as usize];
        let new = *entry & 15 | if is_transparent { TRANSPARENT } else { 0 };
        std::mem::replace(entry, new) >= TRANSPARENT
    };
    if call.count() >= 2 {
        let old = set(call.int(0), call.arg(1).is_truthy());
        call.push(old);
    } else {
        let bits = call.optional_number(0).map_or(0x8000, Number::to_int);
        let old = (0..16).fold(0, |old, colour| {
            old << 1 | i32::from(set(colour, bits >> (15 - colour) & 1 != 0))
        });
        call.push(old);
    }
    0
}

pub fn fillp(console: &mut Console, call: &mut Call<'_>) -> u32 {
    // The flags are the first bits of the fraction, and lie in RAM in the opposite order.
    let memory = &mut console.memory;
    let [low, high] = memory.load(FILL_PATTERN);
    let old = i32::from_le_bytes([0, (memory[FILL_FLAGS] & 7).reverse_bits(), low, high]);
    let [_, flags, low, high] = call.number(0).to_bits().to_le_bytes();
    memory.store(FILL_PATTERN, [low, high, flags.reverse_bits() & 7]);
    call.push(Number::from_bits(old));
    0
}

pub fn reset(console: &mut Console, _: &mut Call<'_>) -> u32 {
    console.reset();
    cost::HOST
}
