//! The keywords that reach memory and machine code.

use typein_basic::{Arithmetic, Result};

use super::{Task, Value};
use crate::cpu;
use crate::kernal::PEEKS_RAM;
use crate::memory::{PEEK_BANK, USR_JUMP};
use crate::system::{Basic, Board};

/// What `PEEK` finds.
#[inline]
pub fn peek(basic: &Basic, address: u16) -> u8 {
    basic.load(address, basic.memory()[PEEK_BANK] != PEEKS_RAM)
}

#[inline]
pub fn poke(basic: &mut Basic) -> Result<()> {
    let (address, value) = (basic.address()?, basic.then(Basic::byte)?);
    basic.store(address, value);
    Ok(())
}

pub fn wait(basic: &mut Basic) -> Result<()> {
    let (address, mask) = (basic.address()?, basic.then(Basic::byte)?);
    let flipped = basic.then_optional(Basic::byte)?.unwrap_or(0);
    basic.wait(Task::Bits { address, mask, flipped });
    Ok(())
}

pub fn sys(basic: &mut Basic) -> Result<()> {
    let address = basic.address()?;
    cpu::call(basic, address);
    basic.wait(Task::Sys);
    Ok(())
}

pub fn usr(basic: &mut Basic) -> Result<Value> {
    basic.call_out(|basic| {
        let argument = basic.bracketed(Basic::number)?.round()?;
        cpu::rom::set_accumulator(basic, argument);
        cpu::call(basic, USR_JUMP as u16);
        Ok(Task::Usr)
    })
}
