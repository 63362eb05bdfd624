//! A program's own machine code, on a 6502. It runs for `SYS` and `USR`, and in interrupts whose
//! vectors the program has changed.

mod channels;
pub mod entry;
pub mod rom;

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{Registers, StackPointer, Status};
use typein_basic::Result;

use crate::errors;
use crate::memory::{IRQ_VECTOR, ROM_START, SYS_REGISTERS, word};
use crate::system::{Basic, Board, PORTS};

/// The program counter while BASIC runs. Machine code returns here.
const IN_BASIC: u16 = 0x8BDC;
const STACK: u16 = 0x0100;
const STACK_TOP: u8 = 0xF6;
/// Writing to these puts the ROM in view, or the RAM beneath it.
const SELECT_ROM: u16 = 0xFF3E;
const SELECT_RAM: u16 = 0xFF3F;
const HARDWARE_IRQ_VECTOR: u16 = 0xFFFE;
/// Sixteenths of a microsecond that a cycle takes on average, with the display on.
const CYCLE_COST: u32 = 15;

#[derive(Clone)]
pub struct Processor {
    registers: Registers,
    sees_rom: bool,
    /// Whether it has left BASIC for an interrupt, rather than for a call.
    pub has_interrupted_basic: bool,
    /// Sixteenths of a microsecond that are not yet charged.
    owed: u32,
    channels: channels::Channels,
}

impl Default for Processor {
    fn default() -> Processor {
        let registers = Registers {
            program_counter: IN_BASIC,
            stack_pointer: StackPointer(STACK_TOP),
            status: Status::PS_UNUSED,
            ..Registers::new()
        };
        let channels = channels::Channels::default();
        Processor { registers, sees_rom: true, has_interrupted_basic: false, owed: 0, channels }
    }
}

impl Processor {
    /// Whether machine code has control.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.address() != IN_BASIC
    }

    pub fn address(&self) -> u16 {
        self.registers.program_counter
    }
}

struct Wires<'a>(&'a mut Basic);

impl Bus for Wires<'_> {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        read(self.0, address)
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            SELECT_ROM | SELECT_RAM => self.0.devices.processor.sees_rom = address == SELECT_ROM,
            _ => self.0.store(address, value),
        }
    }
}

#[inline]
fn read(basic: &Basic, address: u16) -> u8 {
    basic.load(address, basic.devices.processor.sees_rom)
}

fn registers(basic: &mut Basic) -> &mut Registers {
    &mut basic.devices.processor.registers
}

fn push(basic: &mut Basic, bytes: &[u8]) {
    for &byte in bytes {
        let pointer = &mut basic.devices.processor.registers.stack_pointer;
        basic.ram[STACK + u16::from(pointer.0)] = byte;
        pointer.decrement();
    }
}

fn pull(basic: &mut Basic) -> u8 {
    let pointer = &mut basic.devices.processor.registers.stack_pointer;
    pointer.increment();
    basic.ram[STACK + u16::from(pointer.0)]
}

fn pull_word(basic: &mut Basic) -> u16 {
    u16::from_le_bytes([pull(basic), pull(basic)])
}

/// Starts the subroutine at `address`, with the registers that `SYS` keeps in memory.
pub fn call(basic: &mut Basic, address: u16) {
    let [a, x, y, status] = basic.ram.read(SYS_REGISTERS as u16);
    *registers(basic) = Registers {
        accumulator: a,
        index_x: x,
        index_y: y,
        status: Status::from_bits_retain(status) | Status::PS_UNUSED,
        program_counter: address,
        ..Processor::default().registers
    };
    push(basic, &(IN_BASIC - 1).to_be_bytes());
}

/// Stores the registers as `SYS` does when its code returns.
pub fn save_registers(basic: &mut Basic) {
    let Registers { accumulator, index_x, index_y, status, .. } = *registers(basic);
    let status = status | Status::PS_BRK | Status::PS_UNUSED;
    basic.ram.write(SYS_REGISTERS as u16, &[accumulator, index_x, index_y, status.bits()]);
}

/// Starts an interrupt, unless machine code has switched them off.
pub fn interrupt(basic: &mut Basic) {
    let processor = &mut basic.devices.processor;
    let Registers { accumulator, index_x, index_y, status, program_counter, .. } =
        processor.registers;
    if processor.is_running() && status.contains(Status::PS_DISABLE_INTERRUPTS) {
        return;
    }
    processor.has_interrupted_basic |= !processor.is_running();
    push(basic, &program_counter.to_be_bytes());
    push(basic, &[(status - Status::PS_BRK).bits()]);
    let handler = if basic.devices.processor.sees_rom {
        push(basic, &[accumulator, index_x, index_y]);
        word(&basic.ram, IRQ_VECTOR)
    } else {
        basic.word(HARDWARE_IRQ_VECTOR & basic.devices.ram_mask)
    };
    registers(basic).program_counter = handler;
    registers(basic).status.insert(Status::PS_DISABLE_INTERRUPTS);
}

/// Runs until the time is spent or control is back with BASIC, and tells whether it is.
pub fn run(basic: &mut Basic) -> Result<bool> {
    while basic.time_left() > 0 && basic.devices.processor.is_running() {
        let Processor { registers, sees_rom, .. } = basic.devices.processor;
        let address = registers.program_counter;
        if sees_rom && usize::from(address) >= ROM_START && !PORTS.contains(&address) {
            rom::serve(basic, address)?;
        } else {
            step(basic)?;
        }
    }
    let processor = &mut basic.devices.processor;
    if !processor.is_running() {
        (processor.sees_rom, processor.has_interrupted_basic) = (true, false);
    }
    Ok(!processor.is_running())
}

#[inline]
fn step(basic: &mut Basic) -> Result<()> {
    let before = *registers(basic);
    match read(basic, before.program_counter) {
        0 => return Err(errors::CODE_BROKE),
        opcode if opcode & 0x1F == 0x12 || opcode & 0x9F == 0x02 => {
            return Err(errors::CODE_JAMMED);
        }
        _ => {}
    }
    let mut cpu = CPU::new(Wires(basic), Nmos6502);
    cpu.registers = before;
    if !cpu.single_step() {
        return Err(errors::CODE_JAMMED);
    }
    let (after, cycles) = (cpu.registers, cpu.cycles.max(2) as u32);
    let processor = &mut basic.devices.processor;
    let cost = processor.owed + cycles * CYCLE_COST;
    (processor.registers, processor.owed) = (after, cost % 16);
    basic.spend(cost / 16);
    Ok(())
}
