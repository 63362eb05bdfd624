//! `MONITOR`, which shows and changes memory, and writes and runs machine code.

use typein_basic::{Error, Result};
use typein_commodore::basic::{load_bytes, saved_bytes};
use typein_commodore::cpu::{self, assembly};
use typein_commodore::editor::{self, Editor};
use typein_commodore::files::MISMATCH;
use typein_commodore::keyboard::{self, stop_requested};
use typein_commodore::memory::IO_STATUS;
use typein_commodore::{Board, errors};
use typein_machine::Revision;

use crate::basic::Task;
use crate::bus::{Basic, Bus, Hardware};
use crate::entry::MONITOR_BREAK;
use crate::memory::{BREAK_VECTOR, MAP, MONITOR_ADDRESS, MONITOR_BANK, MONITOR_REGISTERS, word};
use crate::petscii::{RETURN, REVERSE_ON};

const REGISTERS: u16 = MONITOR_REGISTERS as u16;
const BYTES_A_ROW: u16 = 8;
/// About the microseconds that a byte takes to fill, move or compare.
const BYTE_COST: u32 = 60;
/// What the stack pointer is when BASIC calls the monitor.
const STACK_POINTER: u8 = 0xF9;
/// A line that cannot be obeyed.
const WRONG: Error = Error::Syntax;

/// What the monitor is doing.
#[derive(Clone, Copy)]
pub enum Monitor {
    /// Waiting for a command.
    Typing,
    /// Showing memory a row at a time, as bytes or as instructions.
    Showing { next: u16, left: u16, is_code: bool },
    /// Running machine code, until its `BRK`.
    Running,
}

pub fn enter(basic: &mut Basic) -> Result<()> {
    basic.ram[REGISTERS + 2] = 0;
    basic.ram[REGISTERS + 6] = STACK_POINTER;
    basic.print(b"\rMONITOR\r")?;
    show_registers(basic)?;
    ask(basic, "")
}

/// Where `BRK` leads. Under BASIC it is a fault unless the program has its own handler.
pub fn break_handler(basic: &Basic) -> Option<u16> {
    let handler = word(&basic.ram, BREAK_VECTOR);
    let is_own = handler != MONITOR_BREAK && basic.revision != Revision::First;
    (is_own || basic.devices.model.runs_for_monitor).then_some(handler)
}

/// Keeps the registers that a `BRK` has pushed, and gives the way out of machine code.
pub fn note_break(basic: &mut Basic) -> u16 {
    for offset in (0..6).rev() {
        basic.ram[REGISTERS + offset] = cpu::pull(basic);
    }
    MAP.basic_return
}

fn ask(basic: &mut Basic, typed: &str) -> Result<()> {
    basic.put(RETURN)?;
    basic.edit(|editor| editor.start_line());
    typed.bytes().for_each(|code| keyboard::push::<Hardware>(&mut basic.ram, code));
    basic.wait_for(Task::Monitor(Monitor::Typing));
    Ok(())
}

impl Monitor {
    pub fn work(self, basic: &mut Basic) -> Result<()> {
        let mut next = self;
        match self {
            Monitor::Typing => {
                if let Some(line) = editor::poll_line(basic) {
                    return match obey(basic, &line) {
                        Err(error) if errors::number(error).is_some() => {
                            basic.put(b'?').and_then(|()| ask(basic, ""))
                        }
                        outcome => outcome,
                    };
                }
            }
            Monitor::Showing { next: address, left, is_code } => {
                basic.put(RETURN)?;
                let length = if is_code {
                    show_instruction(basic, '.', address)?
                } else {
                    show_bytes(basic, address)?
                };
                let address = address.wrapping_add(length);
                basic.set_word(MONITOR_ADDRESS as u16, address);
                match left.checked_sub(length) {
                    Some(left) if !stop_requested::<Hardware>(&mut basic.ram) => {
                        next = Monitor::Showing { next: address, left, is_code }
                    }
                    _ => return ask(basic, ""),
                }
            }
            Monitor::Running => {
                basic.devices.model.runs_for_monitor = true;
                let has_ended = cpu::run(basic);
                basic.devices.model.runs_for_monitor = false;
                if has_ended? {
                    basic.print(b"\rBREAK")?;
                    show_registers(basic)?;
                    return ask(basic, "");
                }
            }
        }
        basic.wait_for(Task::Monitor(next));
        Ok(())
    }
}

fn read(basic: &Basic, address: u16) -> u8 {
    basic.load(address, basic.memory()[MONITOR_BANK] < 0x80)
}

fn write(basic: &mut Basic, start: u16, bytes: impl IntoIterator<Item = u8>) {
    for (offset, byte) in (0..=u16::MAX).zip(bytes) {
        basic.store(start.wrapping_add(offset), byte);
        basic.spend(BYTE_COST);
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X} ")).collect()
}

fn show_registers(basic: &mut Basic) -> Result<()> {
    let [high, rest @ ..] = basic.ram.read::<7>(REGISTERS);
    basic
        .print(format!("\r   PC  SR AC XR YR SP\r; {high:02X}{}", hex(&rest).trim_end()).as_bytes())
}

fn show_bytes(basic: &mut Basic, address: u16) -> Result<u16> {
    let bytes =
        Vec::from_iter((0..BYTES_A_ROW).map(|offset| read(basic, address.wrapping_add(offset))));
    basic.print(format!(">{address:04X} {}:", hex(&bytes)).as_bytes())?;
    basic.put(REVERSE_ON)?;
    bytes
        .iter()
        .try_for_each(|byte| basic.put(if byte & 0x7F < b' ' { b'.' } else { byte & 0x7F }))?;
    Ok(BYTES_A_ROW)
}

fn show_instruction(basic: &mut Basic, sign: char, address: u16) -> Result<u16> {
    let bytes = [0, 1, 2].map(|offset| read(basic, address.wrapping_add(offset)));
    let (text, length) = assembly::disassemble(bytes, address);
    basic.print(
        format!("{sign} {address:04X}  {:9}{text}", hex(&bytes[..length.into()])).as_bytes(),
    )?;
    Ok(length)
}

/// Blanks the row that was typed, to write it afresh.
fn rewrite_row(basic: &mut Basic) -> Result<()> {
    const TO_START_AND_ERASE: &[u8] = b"\x1bJ\x1bQ";
    basic.print(TO_START_AND_ERASE)
}

/// The numbers that `text` begins with, and what follows them. Each has up to four digits.
fn numbers(mut text: &str) -> (Vec<u16>, &str) {
    let mut numbers = Vec::new();
    loop {
        text = text.trim_start_matches([' ', ',']);
        let (word, rest) = text.split_at(text.find([' ', ',', ':']).unwrap_or(text.len()));
        // `ADC` and `DEC` are instructions.
        match u16::from_str_radix(word, 16) {
            Ok(number) if !matches!(word, "ADC" | "BCC" | "DEC") => numbers.push(number),
            _ => return (numbers, text),
        }
        text = rest;
    }
}

fn obey(basic: &mut Basic, line: &[u8]) -> Result<()> {
    let line: String = line.iter().copied().map(char::from).collect();
    let mut letters = line.trim_start().chars();
    let Some(command) = letters.next() else { return ask(basic, "") };
    let (numbers, rest) = numbers(letters.as_str());
    let low_bytes = |numbers: &[u16]| Vec::from_iter(numbers.iter().map(|&number| number as u8));
    match (command, &numbers[..]) {
        ('X', _) => return Err(basic.finish()),
        ('R', _) => show_registers(basic)?,
        (';', &[counter, ref others @ ..]) => {
            let bytes = [&counter.to_be_bytes()[..], &low_bytes(others)].concat();
            basic.ram.write(REGISTERS, &bytes[..bytes.len().min(7)]);
        }
        ('>', &[address, ref bytes @ ..]) => {
            write(basic, address, low_bytes(bytes).into_iter().take(BYTES_A_ROW.into()));
            rewrite_row(basic)?;
            show_bytes(basic, address)?;
        }
        ('M' | 'D', _) if rest.is_empty() => {
            let (next, is_code) = (
                numbers.first().copied().unwrap_or(word(&basic.ram, MONITOR_ADDRESS)),
                command == 'D',
            );
            let page = if is_code { 20 } else { 12 * BYTES_A_ROW - 1 };
            let left =
                numbers.get(1).map_or(Some(page), |last| last.checked_sub(next)).ok_or(WRONG)?;
            basic.wait_for(Task::Monitor(Monitor::Showing { next, left, is_code }));
            return Ok(());
        }
        ('A' | '.', [_]) if rest.is_empty() => {}
        ('A' | '.', &[address, ..]) => {
            write(basic, address, assembly::assemble(rest, address).ok_or(WRONG)?);
            rewrite_row(basic)?;
            let next = address.wrapping_add(show_instruction(basic, 'A', address)?);
            return ask(basic, &format!("A {next:04X} "));
        }
        ('G', _) if rest.is_empty() => {
            let [high, low, status, a, x, y] = basic.ram.read(REGISTERS);
            let address = numbers.first().copied().unwrap_or(u16::from_be_bytes([high, low]));
            cpu::start(basic, address, [a, x, y, status]);
            basic.wait_for(Task::Monitor(Monitor::Running));
            return Ok(());
        }
        ('F', &[first, last, byte]) => write(basic, first, (first..=last).map(|_| byte as u8)),
        ('T', &[first, last, to]) => {
            write(basic, to, Vec::from_iter((first..=last).map(|address| read(basic, address))));
            basic.put(RETURN)?;
        }
        ('C', &[first, last, other]) => {
            report(basic, first, last, |basic, at| {
                read(basic, at) != read(basic, other.wrapping_add(at - first))
            })?;
        }
        ('H', &[first, last, ref bytes @ ..]) => {
            let text = rest
                .strip_prefix('\'')
                .map(|text| text.chars().map(|letter| letter as u8).collect());
            let wanted = Some(text.unwrap_or(low_bytes(bytes)))
                .filter(|wanted| !wanted.is_empty())
                .ok_or(WRONG)?;
            report(basic, first, last, |basic, at| {
                (0..).zip(&wanted).all(|(on, &byte)| read(basic, at.wrapping_add(on)) == byte)
            })?;
        }
        ('L' | 'S' | 'V', []) => use_file(basic, command, rest)?,
        _ => return Err(WRONG),
    }
    ask(basic, "")
}

/// Prints each address from `first` to `last` that `suits`.
fn report(
    basic: &mut Basic,
    first: u16,
    last: u16,
    suits: impl Fn(&Basic, u16) -> bool,
) -> Result<()> {
    basic.put(RETURN)?;
    for address in first..=last {
        basic.spend(BYTE_COST);
        if suits(basic, address) {
            basic.print(format!("{address:04X} ").as_bytes())?;
        }
    }
    Ok(())
}

/// `L` or `V "name",device`, or `S "name",device,first,last+1`.
fn use_file(basic: &mut Basic, command: char, text: &str) -> Result<()> {
    let text = text.strip_prefix('"').unwrap_or(text);
    let (name, rest) = text.split_once('"').unwrap_or((text, ""));
    let (name, numbers) =
        (Vec::from_iter(name.chars().map(|letter| letter as u8)), numbers(rest).0);
    let device = numbers.first().map_or(1, |&device| device as u8);
    match (command, &numbers[..]) {
        ('S', &[_, first, end]) => {
            let bytes = saved_bytes(basic, first, end);
            basic.devices.files.save(device, &name, &bytes)?;
            basic.print(&[b"\rSAVING ", &name[..]].concat())?;
            match basic.devices.files.drive.report.complaint() {
                Some(complaint) => basic.print(&[&[RETURN][..], &complaint].concat()),
                None => Ok(()),
            }
        }
        ('S', _) => Err(WRONG),
        _ => {
            let file = basic.devices.files.load(device, &name)?;
            load_bytes(basic, &file, None, command == 'V')?;
            basic.print(match (command, basic.memory()[IO_STATUS] & MISMATCH) {
                ('L', _) => b"\rLOADING",
                (_, 0) => b"\rVERIFYING",
                _ => b"\rVERIFYING ERROR",
            })
        }
    }
}
