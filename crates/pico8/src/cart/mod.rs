//! PICO-8's cart formats. Each is read into a [`Program`] and written from one.

pub mod p8;

use typein_machine::Program;

/// The bytes of a cart that are copied to RAM: sprites, map, flags, music and sound effects.
pub const DATA_BYTES: usize = 0x4300;

const MUSIC: usize = 0x3100;
const SFX: usize = 0x3200;
const SFX_BYTES: usize = 68;
const SFX_SPEED: usize = 65;
const LABEL_SIDE: usize = 128;
/// The format version that we write, that of PICO-8 0.2.6.
const VERSION: u8 = 42;

/// The data of a new cart: zeros, but for silent music patterns and the sound effects' speeds.
pub fn blank_data() -> [u8; DATA_BYTES] {
    let mut data = [0; DATA_BYTES];
    for pattern in data[MUSIC..SFX].chunks_mut(4) {
        pattern.copy_from_slice(&[0x41, 0x42, 0x43, 0x44]);
    }
    for sfx in data[SFX..].chunks_mut(SFX_BYTES) {
        sfx[SFX_SPEED] = 16;
    }
    data[SFX + SFX_SPEED] = 1;
    data
}

/// A program's data, with [`blank_data`] wherever it has none.
pub fn data_or_blank(program: &Program) -> [u8; DATA_BYTES] {
    let mut data = blank_data();
    let length = program.data.len().min(DATA_BYTES);
    data[..length].copy_from_slice(&program.data[..length]);
    data
}

/// Blank data is kept as none, so that a cart is the same program in every format.
fn set_data(program: &mut Program, data: &[u8]) {
    program.data = if data == blank_data() { Vec::new() } else { data.to_vec() };
}
