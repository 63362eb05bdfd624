//! There is no ROM. These are the few facts that programs read from it to tell the machine apart
//! and to find its routines; the rest reads as zero.

pub const RESET: u16 = 0xa027;
pub const POLL_KEY: u16 = 0xa1cb;
pub const PRINT_CHARACTER: u16 = 0xa282;
pub const READ_JOYSTICKS: u16 = 0xa9de;

const CARTRIDGE: u16 = 0xc000;

/// Words, by address.
const FACTS: [(u16, u16); 16] = [
    // Extended BASIC is present, and of version 1.1.
    (0x8000, u16::from_be_bytes(*b"EX")),
    (0x80fc, u16::from_be_bytes(*b" 1")),
    (0xa000, POLL_KEY),
    (0xa002, PRINT_CHARACTER),
    // The tape routines, so that a call to one is refused by its address.
    (0xa004, 0xa77c),
    (0xa006, 0xa70b),
    (0xa008, 0xa7f4),
    (0xa00a, READ_JOYSTICKS),
    (0xa00c, 0xa7d8),
    // The processor's vectors, which lead to jumps in RAM.
    (0xfff2, 0x0100),
    (0xfff4, 0x0103),
    (0xfff6, 0x010f),
    (0xfff8, crate::address::IRQ_JUMP),
    (0xfffa, 0x0106),
    (0xfffc, 0x0109),
    (0xfffe, RESET),
];

pub fn byte(address: u16) -> u8 {
    match FACTS.iter().find(|&&(at, _)| at == address & !1) {
        Some((_, word)) => word.to_be_bytes()[usize::from(address & 1)],
        None if address >= CARTRIDGE => 0xff,
        None => 0,
    }
}
