//! Which of the ROM's hooks, tables of keywords and code in RAM a program has made its own.

use typein_machine::Revision;

use super::address::{CARTRIDGE, HOOKS, KEYWORD_TABLES, NEXT_CHARACTER, ROM, TEXT_POINTER};
use super::model::{Basic, ExtendedModel};
use crate::basic::system;

pub const JMP: u8 = 0x7e;
const RTS: u8 = 0x39;
/// The start of the routine at [`NEXT_CHARACTER`]: adds one to the text pointer, and loads A from
/// there. The pointer is that last instruction's own operand, and a `JMP` follows it.
const READER: [u8; 7] = {
    let (increment, skip_unless_zero, load) = (0x0c, 0x26, 0xb6);
    [increment, TEXT_POINTER as u8 + 1, skip_unless_zero, 2, increment, TEXT_POINTER as u8, load]
};
const READER_JUMP: u16 = TEXT_POINTER + 2;

/// Whether the machine has hooks and a text pointer.
#[inline]
pub fn are_followed(basic: &Basic<impl ExtendedModel>) -> bool {
    basic.revision != Revision::First
}

/// Sets them as at power-on.
pub fn reset<E: ExtendedModel>(basic: &mut Basic<E>) {
    if !are_followed(basic) {
        return;
    }
    basic.ram.span_mut(HOOKS.start, HOOKS.len()).fill(RTS);
    basic.ram.write(NEXT_CHARACTER, &READER);
    for &(address, target) in E::BOARD.rom.jumps {
        basic.ram[address] = JMP;
        basic.set_word(address + 1, target);
    }
    E::BOARD.rom.pointers.iter().for_each(|(address, bytes)| basic.ram.write(*address, bytes));
    review(basic);
}

/// Called after a write to low memory.
#[inline]
pub fn note_write(basic: &mut Basic<impl ExtendedModel>, address: u16) {
    let is_pointer = address & !1 == TEXT_POINTER;
    if address >= HOOKS.start || (NEXT_CHARACTER..READER_JUMP + 3).contains(&address) && !is_pointer
    {
        review(basic);
    } else if KEYWORD_TABLES.contains(&address) {
        name_own_table(basic);
    }
}

/// The tables of keywords that are in use and lead into RAM, and whether the ROM leaves each empty.
fn own_tables<E: ExtendedModel>(basic: &Basic<E>) -> impl Iterator<Item = (u16, bool)> {
    let pairs = E::BOARD.rom.pointers.iter().filter(|pair| KEYWORD_TABLES.contains(&pair.0));
    let tables = pairs.flat_map(|&(at, bytes)| [(at, bytes[0] == 0), (at + 5, bytes[5] == 0)]);
    tables.filter(move |&(at, _)| {
        are_followed(basic)
            && basic.ram[at] != 0
            && basic.word(at + 1).min(basic.word(at + 3)) < ROM
    })
}

#[cold]
fn name_own_table(basic: &mut Basic<impl ExtendedModel>) {
    let first = own_tables(basic).next();
    if let Some((table, _)) = first {
        system::name_unfollowed_hook(basic, table);
    }
}

/// A table of keywords that the program has added. Its tokens are those that a disk's would have.
pub fn added_table(basic: &Basic<impl ExtendedModel>) -> Option<u16> {
    own_tables(basic).find_map(|(table, is_added)| is_added.then_some(table))
}

/// Notes whether there is any patch, so that a program with none pays for no search.
#[cold]
pub fn review(basic: &mut Basic<impl ExtendedModel>) {
    basic.devices.model.is_patched = are_followed(basic)
        && (has_wedge(basic) || HOOKS.step_by(3).any(|hook| is_changed(basic, hook)));
}

fn is_changed<E: ExtendedModel>(basic: &Basic<E>, hook: u16) -> bool {
    let target = basic.word(hook + 1);
    // Listings put a hook back by poking the address that it has with a disk.
    let is_of_disk = target >= CARTRIDGE && !basic.devices.model.hardware.sam.is_all_ram();
    match basic.ram[hook] {
        RTS => false,
        JMP => !(is_of_disk || E::BOARD.rom.jumps.contains(&(hook, target))),
        _ => true,
    }
}

/// Whether a hook holds code of the program's own.
#[inline]
pub fn is_own(basic: &Basic<impl ExtendedModel>, hook: u16) -> bool {
    basic.devices.model.is_patched && is_changed(basic, hook)
}

/// Whether the routine that reads the program has been changed.
pub fn has_wedge(basic: &Basic<impl ExtendedModel>) -> bool {
    basic.ram.read(NEXT_CHARACTER) != READER || is_changed(basic, READER_JUMP)
}

/// Takes out a hook that has failed.
pub fn remove(basic: &mut Basic<impl ExtendedModel>, hook: u16) {
    basic.ram[hook] = RTS;
    review(basic);
}
