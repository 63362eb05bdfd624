//! A program's own machine code, run on a 6809: `EXEC`, `USR` and interrupt handlers.

mod entries;

use mc6809_core::{Cpu, Memory};
use typein_basic::{Float, Result, Returned};

use super::dialect::DESCRIPTOR_ADDRESS;
use super::{Basic, Task, Value, costs, now, system};
use crate::address::{
    ACCUMULATOR, EXEC, IRQ_JUMP, ROM, TEMPORARY_STRING, TIMER, USR_TABLE_POINTER, VALUE_TYPE,
};
use crate::hardware::sam::Speed;
use crate::tokens::{FUNCTION_PREFIX, function, token};
use entries::INTERPRETER;
pub use entries::{BEFORE_OUTPUT, FRAME_INTERRUPT, ILLEGAL_CALL};

/// The stack that the interpreter has in use when it calls.
const INTERPRETER_STACK: u16 = 16;

/// What [`VALUE_TYPE`] holds for a string.
const STRING: u8 = 0xff;

/// Where the accumulator holds the address of a string's descriptor.
const DESCRIPTOR_POINTER: u16 = ACCUMULATOR + 3;

/// How many frames' worth of time a program's interrupt handler may take.
const HANDLER_FRAMES: i64 = 4;

struct Bus<'a>(&'a mut Basic);

impl Memory for Bus<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        super::peek(self.0, address)
    }

    #[inline]
    fn write(&mut self, address: u16, byte: u8) {
        super::poke(self.0, address, byte);
    }
}

/// Machine code that has been called and has not returned.
#[derive(Clone)]
pub struct Routine {
    cpu: Cpu,
    is_usr: bool,
    /// Whether it is waiting inside a ROM routine.
    is_waiting: bool,
    /// Cycles run but not yet charged, in [`costs::FRAME`]ths.
    unpaid: u32,
}

/// How far a routine has got.
enum Step {
    Running,
    /// It is in a ROM routine that must be served again in the next frame.
    Waiting,
    Returned,
}

impl Routine {
    fn new(basic: &mut Basic, address: u16, stack: u16) -> Box<Routine> {
        let mut cpu = Cpu::new();
        let stack = stack.wrapping_sub(INTERPRETER_STACK);
        basic.set_word(stack, INTERPRETER);
        let mut registers = cpu.registers_mut();
        (registers.pc, registers.s, registers.x) = (address, stack, address);
        drop(registers);
        Box::new(Routine { cpu, is_usr: false, is_waiting: false, unpaid: 0 })
    }

    pub fn work(mut self: Box<Self>, basic: &mut Basic) -> Result<()> {
        self.is_waiting = false;
        while basic.time_left() > 0 && !self.is_waiting {
            match self.step(basic)? {
                Step::Running => {}
                Step::Waiting => self.is_waiting = true,
                Step::Returned => {
                    if self.is_usr {
                        basic.return_from_call(result(basic));
                    }
                    return Ok(());
                }
            }
        }
        basic.wait(Task::Code(self));
        Ok(())
    }

    #[inline]
    fn step(&mut self, basic: &mut Basic) -> Result<Step> {
        let address = self.cpu.registers().pc;
        if is_rom(basic, address) {
            return entries::serve(basic, &mut self.cpu);
        }
        if basic.devices.hardware.rows.may_interrupt() {
            let now = now(basic);
            basic.devices.hardware.advance_to(now);
        }
        self.cpu.set_irq(basic.devices.hardware.interrupts());
        let cycles = self.cpu.step(&mut Bus(basic)) as u32;
        if self.cpu.illegal() || self.cpu.halted() {
            let reason = format!("machine code has an illegal instruction at {}", named(address));
            return Err(basic.refuse(reason));
        }
        // Code in RAM gains nothing from a fast ROM, though the frame is counted as longer.
        let is_fast_rom = basic.devices.hardware.sam.speed() == Speed::FastRom;
        self.unpaid +=
            cycles.max(1) * if is_fast_rom { costs::FAST_ROM_FRAME } else { costs::FRAME };
        basic.spend(self.unpaid / costs::FRAME);
        self.unpaid %= costs::FRAME;
        Ok(Step::Running)
    }
}

/// Whether `address` is in the ROM, or in the copy of it, all zeros, that a program made in RAM.
#[inline]
fn is_rom(basic: &Basic, address: u16) -> bool {
    address >= ROM && !(basic.devices.hardware.sam.is_all_ram() && basic.ram[address] != 0)
}

fn named(address: u16) -> String {
    format!("{address} (${address:04X})")
}

/// `EXEC [address]`.
pub fn exec(basic: &mut Basic) -> Result<()> {
    if let Some(address) = basic.optional(Basic::address)? {
        basic.set_word(EXEC, address);
    }
    let routine = Routine::new(basic, basic.word(EXEC), system::stack_pointer(basic));
    basic.wait(Task::Code(routine));
    Ok(())
}

/// Reads the digit after `USR`, and gives where that routine's address is kept.
fn usr_vector(basic: &mut Basic) -> u16 {
    let digit = if basic.peek().is_ascii_digit() { basic.take() - b'0' } else { 0 };
    basic.word(USR_TABLE_POINTER).wrapping_add(2 * u16::from(digit))
}

/// `DEF USR[n]=address`.
pub fn def_usr(basic: &mut Basic) -> Result<()> {
    basic.expect(FUNCTION_PREFIX)?;
    basic.expect(function::USR)?;
    let vector = usr_vector(basic);
    basic.expect(token::EQUAL)?;
    let address = basic.address()?;
    basic.set_word(vector, address);
    Ok(())
}

/// `USR[n](argument)`. X points to the accumulator or to the string's descriptor, and A says which.
pub fn usr(basic: &mut Basic) -> Result<Value> {
    basic.call_out(|basic| {
        let vector = usr_vector(basic);
        let pointer = match basic.bracketed(Basic::expression)? {
            Value::Number(number) => {
                set_accumulator(basic, number.0);
                ACCUMULATOR
            }
            Value::String(string) => {
                let (length, address) = basic.take_location(string);
                basic.ram[TEMPORARY_STRING] = length;
                basic.set_word(TEMPORARY_STRING + DESCRIPTOR_ADDRESS, address);
                let descriptor = string.variable_address().unwrap_or(TEMPORARY_STRING);
                basic.set_word(DESCRIPTOR_POINTER, descriptor);
                basic.ram[VALUE_TYPE] = STRING;
                descriptor
            }
        };
        let mut routine = Routine::new(basic, basic.word(vector), system::stack_pointer(basic));
        routine.is_usr = true;
        routine.cpu.registers_mut().x = pointer;
        routine.cpu.registers_mut().set_a(basic.ram[VALUE_TYPE]);
        Ok(Task::Code(routine))
    })
}

fn set_accumulator(basic: &mut Basic, number: Float) {
    basic.ram.write(ACCUMULATOR, &number.to_accumulator());
    basic.ram[VALUE_TYPE] = 0;
}

fn accumulator(basic: &Basic) -> Float {
    Float::from_accumulator(basic.ram.read(ACCUMULATOR))
}

fn result(basic: &Basic) -> Returned {
    if basic.ram[VALUE_TYPE] == 0 {
        return Returned::Number(accumulator(basic));
    }
    let descriptor = basic.word(DESCRIPTOR_POINTER);
    let address = basic.word(descriptor.wrapping_add(DESCRIPTOR_ADDRESS));
    Returned::String(basic.ram.span(address, basic.ram[descriptor].into()).to_vec())
}

/// What the ROM does at each frame's interrupt.
fn tick(basic: &mut Basic) {
    basic.devices.hardware.columns.acknowledge();
    basic.set_word(TIMER, basic.word(TIMER).wrapping_add(1));
}

/// Takes the frame's interrupt, unless machine code is running and will take it itself.
#[inline]
pub fn frame_interrupt(basic: &mut Basic) {
    let stack = match basic.task() {
        _ if !basic.devices.hardware.columns.interrupts() => return,
        Some(Task::Code(routine)) if !routine.is_waiting => return,
        Some(Task::Code(routine)) => routine.cpu.registers().s,
        _ => system::stack_pointer(basic),
    };
    if basic.word(IRQ_JUMP + 1) == FRAME_INTERRUPT {
        tick(basic);
    } else if let Err(reason) = run_handler(basic, stack) {
        basic.set_word(IRQ_JUMP + 1, FRAME_INTERRUPT);
        basic.devices.interrupt_failure = Some(reason);
    }
}

/// Runs a program's own interrupt handler to its end.
#[cold]
fn run_handler(basic: &mut Basic, stack: u16) -> Result<(), String> {
    const ALL_SAVED: u8 = 0x80;
    let failure = format!(
        "the interrupt handler at {} fails or does not return",
        named(basic.word(IRQ_JUMP + 1))
    );
    let mut routine = Routine::new(basic, IRQ_JUMP, stack);
    let mut registers = routine.cpu.registers_mut();
    // Below the return address go the ten bytes of the other registers.
    registers.s = registers.s.wrapping_sub(10);
    registers.cc.set_irq_inhibit(true);
    basic.ram.write(registers.s, &[ALL_SAVED, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    drop(registers);
    let deadline = basic.time_left() - HANDLER_FRAMES * i64::from(costs::FRAME);
    while basic.time_left() > deadline {
        match routine.step(basic) {
            Ok(Step::Running) => {}
            Ok(Step::Returned) => return Ok(()),
            Ok(Step::Waiting) | Err(_) => break,
        }
    }
    Err(failure)
}
