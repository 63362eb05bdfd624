//! The vectors of BASIC and the KERNAL, and the routine in RAM that reads the program. BASIC
//! follows those that a program points at its own code.

use mos6502::registers::Status;
use typein_basic::{Arithmetic, Entry, Error, Result, Stop};
use typein_machine::{Output, Revision};

use super::rom::{self, Next, Routine};
use super::{call_now, entry, push, registers, start, take_text_pointer};
use crate::basic::{Task, Value};
use crate::memory::{ACCUMULATOR, LINE_BUFFER, LISTING_QUOTES, VALUE_TYPE};
use crate::{Basic, Board, Model, Number, errors};

/// The opcode of a jump.
pub const JMP: u8 = 0x4C;
const BASIC_AT: u16 = 768;
const ESCAPES_AT: u16 = 780;

// BASIC's, in order.
const ERROR: usize = 0;
const PROMPT: usize = 1;
const TOKENISE: usize = 2;
const LIST: usize = 3;
const STATEMENT: usize = 4;
const OPERAND: usize = 5;

/// The entries of the table of jumps that lead through the KERNAL's. Three more vectors follow:
/// the user's, and those of `LOAD` and `SAVE`.
const KERNAL_ENTRIES: [u16; 10] = [
    entry::OPEN,
    entry::CLOSE,
    entry::CHKIN,
    entry::CHKOUT,
    entry::CLRCHN,
    entry::CHRIN,
    entry::CHROUT,
    entry::STOP,
    entry::GETIN,
    entry::CLALL,
];
const CHROUT: usize = 6;
const STOP: usize = 7;
const GETIN: usize = 8;
const USER: usize = 10;

/// Where a model's vectors lead at power-on, and the places in its ROM that patches go back to.
pub struct Vectors {
    /// BASIC's: errors, the prompt, tokenising, listing a token, a statement and an operand.
    pub basic: [u16; 6],
    /// Any that follow them, which are only named.
    pub escapes: &'static [u16],
    /// Where the KERNAL's are, from `OPEN`'s on.
    pub files_at: u16,
    /// Those.
    pub files: [u16; 13],
    /// The routine that reads the program's next byte.
    pub reader_at: u16,
    /// Its first instructions.
    pub reader: &'static [u8],
    /// The place and the target of each `JMP` that stands for the rest of it.
    pub reader_jumps: [(u16, u16); 2],
    /// Its end, which passes a space and sets the flags.
    pub classify: u16,
    /// Runs the statement at the text pointer.
    pub execute: u16,
    /// Where `LIST` prints A and goes on: without its top bit, and as it is.
    pub list_exits: [u16; 2],
}

/// What is known of a program's changes to them.
#[derive(Clone, Default)]
pub(crate) struct Patches {
    are_any: bool,
    /// Whether the output vector's code is running.
    is_printing: bool,
    /// Whether the error now being raised has been through the vector.
    pub is_past_error_vector: bool,
    /// Whether the console has been told of a vector that BASIC does not follow.
    has_named_one: bool,
}

impl Patches {
    /// Whether there is any, so that a program with none pays for no search.
    #[inline]
    pub fn are_any(&self) -> bool {
        self.are_any
    }
}

/// Sets them as at power-on.
pub fn reset<M: Model>(basic: &mut Basic<M>) {
    if basic.revision == Revision::First {
        return;
    }
    basic.ram.write(BASIC_AT, M::VECTORS.basic.map(u16::to_le_bytes).as_flattened());
    for (address, &target) in (ESCAPES_AT..).step_by(2).zip(M::VECTORS.escapes) {
        basic.set_word(address, target);
    }
    basic.ram.write(M::VECTORS.reader_at, M::VECTORS.reader);
    for (address, target) in M::VECTORS.reader_jumps {
        basic.ram[address] = JMP;
        basic.set_word(address + 1, target);
    }
    reset_kernal(basic);
}

/// The same for the KERNAL's alone.
pub fn reset_kernal<M: Model>(basic: &mut Basic<M>) {
    if basic.revision != Revision::First {
        basic.ram.write(M::VECTORS.files_at, M::VECTORS.files.map(u16::to_le_bytes).as_flattened());
        review(basic);
    }
}

/// Where the vector at `address` leads, if that is to code of the program's own.
fn own<M: Model>(basic: &Basic<M>, address: u16, usual: u16) -> Option<u16> {
    let target = basic.word(address);
    (target != usual && basic.revision != Revision::First && !M::is_rom(basic, target))
        .then_some(target)
}

fn own_basic<M: Model>(basic: &Basic<M>, index: usize) -> Option<u16> {
    own(basic, BASIC_AT + 2 * index as u16, M::VECTORS.basic[index])
}

fn own_kernal<M: Model>(basic: &Basic<M>, index: usize) -> Option<u16> {
    own(basic, M::VECTORS.files_at + 2 * index as u16, M::VECTORS.files[index])
}

pub(super) fn own_stop<M: Model>(basic: &Basic<M>) -> Option<u16> {
    own_kernal(basic, STOP)
}

/// Whether the routine that reads the program has been changed.
pub(crate) fn has_wedge<M: Model>(basic: &Basic<M>) -> bool {
    let Vectors { reader_at, reader, reader_jumps, .. } = M::VECTORS;
    let is_changed =
        |&(at, target): &(u16, u16)| basic.ram[at] != JMP || basic.word(at + 1) != target;
    basic.ram.span(reader_at, reader.len()) != reader || reader_jumps.iter().any(is_changed)
}

/// Called when BASIC has written to memory from `address` on.
#[inline]
pub(crate) fn note_write<M: Model>(basic: &mut Basic<M>, address: u16) {
    // A file that is loaded lower down may cover them.
    let end = M::VECTORS.files_at + 2 * M::VECTORS.files.len() as u16;
    if address < end.max(M::VECTORS.reader_jumps[1].0 + 3) {
        review(basic);
    }
}

/// Looks for patches, and names the first that BASIC does not follow.
pub(crate) fn review<M: Model>(basic: &mut Basic<M>) {
    let Vectors { basic: usual, escapes, files_at, files, .. } = M::VECTORS;
    let holds = |at: u16, words: &[u16]| {
        (0..).zip(words).all(|(index, &word)| basic.word(at + 2 * index) == word)
    };
    let are_usual = holds(BASIC_AT, &usual)
        && holds(ESCAPES_AT, escapes)
        && holds(files_at, &files)
        && !has_wedge(basic);
    basic.devices.patches.are_any = !are_usual && basic.revision != Revision::First;
    if basic.devices.patches.are_any && !basic.devices.patches.has_named_one {
        let is_followed = |index: &usize| [CHROUT, STOP, GETIN, USER].contains(index);
        let of_files = (0..files.len())
            .filter(|index| !is_followed(index))
            .map(|index| (files_at + 2 * index as u16, files[index]));
        let mut unfollowed = of_files.chain((ESCAPES_AT..).step_by(2).zip(escapes.iter().copied()));
        if let Some((address, _)) =
            unfollowed.find(|&(address, usual)| own(basic, address, usual).is_some())
        {
            let note = format!("BASIC's own statements do not follow the vector at {address} here");
            basic.devices.files.printed.push(Output::Line(note));
            basic.devices.patches.has_named_one = true;
        }
    }
}

/// Prints a character by way of the vector. What the vector's code has the ROM print goes past it.
#[cold]
pub(crate) fn print<M: Model>(basic: &mut Basic<M>, byte: u8) -> Result<()> {
    let Some(target) = own_kernal(basic, CHROUT).filter(|_| !basic.devices.patches.is_printing)
    else {
        return basic.put_past_vector(byte);
    };
    basic.devices.patches.is_printing = true;
    let outcome = call_now(basic, target, byte, &[]);
    basic.devices.patches.is_printing = false;
    outcome.map(drop)
}

/// `GET`'s key, or 0.
#[inline]
pub(crate) fn get_key<M: Model>(basic: &mut Basic<M>) -> Result<u8> {
    if basic.devices.patches.are_any
        && let Some(target) = own_kernal(basic, GETIN)
    {
        return Ok(call_now(basic, target, 0, &[])?.accumulator);
    }
    Ok(M::take_key(&mut basic.ram).unwrap_or(0))
}

/// Calls the test of the STOP key, and hands the statement to the vector or the wedge. They give
/// it back as a branch, which goes through neither.
#[cold]
pub(crate) fn before_statement<M: Model>(basic: &mut Basic<M>, entry: Entry) -> Result<()> {
    if entry == Entry::Branch {
        return Ok(());
    }
    if let Some(target) = own_stop(basic)
        && call_now(basic, target, 0, &[])?.status.contains(Status::PS_ZERO)
    {
        return Err(M::stop_key(basic));
    }
    let wedge = has_wedge(basic).then_some(M::VECTORS.basic[STATEMENT]);
    let Some(target) = own_basic(basic, STATEMENT).or(wedge) else { return Ok(()) };
    basic.end_statement_at(basic.place().address().wrapping_sub(1));
    start(basic, target, [0; 4]);
    Err(basic.postpone(Task::Vector))
}

/// Hands an error to the vector, and tells whether that is the program's.
pub(crate) fn catch<M: Model>(basic: &mut Basic<M>, stop: &Stop) -> bool {
    review(basic);
    let is_past = std::mem::take(&mut basic.devices.patches.is_past_error_vector);
    let (&Stop::Error(error), Some(target), false) = (stop, own_basic(basic, ERROR), is_past)
    else {
        return false;
    };
    let Some(number) = errors::number(error) else { return false };
    basic.end_statement_at(basic.place().address());
    start(basic, target, [0, number, 0, 0]);
    basic.wait(Task::Vector);
    true
}

/// The same for the wait for a command.
pub(crate) fn prompt<M: Model>(basic: &mut Basic<M>) -> bool {
    let Some(target) = own_basic(basic, PROMPT) else { return false };
    start(basic, target, [0; 4]);
    basic.wait(Task::Vector);
    true
}

fn text_at<M: Model>(basic: &Basic<M>, address: u16) -> Vec<u8> {
    basic.ram.span(address, u8::MAX.into()).iter().copied().take_while(|&byte| byte != 0).collect()
}

/// The tokens of a typed line, if the program makes them.
pub(crate) fn tokenise<M: Model>(basic: &mut Basic<M>, text: &[u8]) -> Result<Option<Vec<u8>>> {
    let Some(target) = own_basic(basic, TOKENISE) else { return Ok(None) };
    basic.ram.write(LINE_BUFFER as u16, &[text, &[0]].concat());
    basic.set_cursor(LINE_BUFFER as u16);
    call_now(basic, target, 0, &[])?;
    Ok(Some(text_at(basic, LINE_BUFFER as u16)))
}

/// Offers the program a token to list, and tells whether it did.
pub(crate) fn list<M: Model>(basic: &mut Basic<M>, token: u8, is_quoted: bool) -> Result<bool> {
    let Some(target) = own_basic(basic, LIST).filter(|_| token >= 0x80) else { return Ok(false) };
    basic.memory_mut()[LISTING_QUOTES] = if is_quoted { 0xFF } else { 0 };
    // Ten bytes on, the ROM has decided that it is a keyword.
    let ([masked, whole], usual) = (M::VECTORS.list_exits, M::VECTORS.basic[LIST]);
    let end = call_now(basic, target, token, &[masked, whole, usual, usual + 10])?;
    match end.program_counter {
        exit if exit == masked => basic.put(end.accumulator & 0x7F).map(|()| true),
        exit if exit == whole => basic.put(end.accumulator).map(|()| true),
        _ => Ok(false),
    }
}

/// Offers it an operand that BASIC cannot read, whose first character has been passed.
#[cold]
pub(crate) fn operand<M: Model>(basic: &mut Basic<M>) -> Result<Value> {
    let target = own_basic(basic, OPERAND).ok_or(Error::Syntax)?;
    basic.set_cursor(basic.place().address().wrapping_sub(2));
    // Seven bytes on, the ROM has read the character.
    let exits = [0, 7].map(|offset| M::VECTORS.basic[OPERAND] + offset);
    if exits.contains(&call_now(basic, target, 0, &exits)?.program_counter) {
        return Err(Error::Syntax);
    }
    take_text_pointer(basic);
    if basic.memory()[VALUE_TYPE] == 0 {
        return Ok(Value::Number(Number::load(rom::accumulator(basic))));
    }
    let [length, low, high] = basic.ram.read(basic.word(ACCUMULATOR as u16 + 3));
    basic.new_string(&Vec::from(basic.ram.span(u16::from_le_bytes([low, high]), length.into())))
}

/// Does the work of the routine at `address`, if a vector leads there or it leads through one.
pub(super) fn serve<M: Model>(basic: &mut Basic<M>, address: u16) -> Option<Result<Next>> {
    let vectors = &M::VECTORS;
    let place_in = |addresses: &[u16]| addresses.iter().position(|&other| other == address);
    if let Some(index) = place_in(&KERNAL_ENTRIES) {
        return own_kernal(basic, index).map(|target| Ok(Next::Jump(target)));
    }
    if let Some(index) = place_in(&vectors.files[..KERNAL_ENTRIES.len()]) {
        return Some(rom::serve(basic, Routine::Kernal(KERNAL_ENTRIES[index])));
    }
    // Wedges look for this on the stack, to know that they are at a statement's start.
    let after_reading = vectors.basic[STATEMENT] + 3;
    Some(match place_in(&vectors.basic) {
        Some(ERROR) => rom::serve(basic, Routine::ReportError),
        Some(PROMPT) => Err(errors::CODE_PROMPTS),
        Some(TOKENISE) => Ok(tokenise_buffer(basic)),
        Some(STATEMENT) => {
            push(basic, &(after_reading - 1).to_be_bytes());
            Ok(Next::Jump(vectors.reader_at))
        }
        _ if address == after_reading || address == vectors.execute => {
            rom::program(basic).and_then(Basic::branch).map(|()| Next::Jump(M::MAP.basic_return))
        }
        _ if address == vectors.classify => Ok(classify(basic)),
        _ => return None,
    })
}

fn tokenise_buffer<M: Model>(basic: &mut Basic<M>) -> Next {
    /// A stored line's link, number and closing zero.
    const LINE_OVERHEAD: u8 = 5;
    let tokens = M::VERSION.tokenise(&text_at(basic, basic.place().address()));
    basic.ram.write(LINE_BUFFER as u16, &[&tokens[..], &[0]].concat());
    basic.set_cursor(LINE_BUFFER as u16 - 1);
    registers(basic).index_y = (tokens.len() as u8).wrapping_add(LINE_OVERHEAD);
    Next::Return
}

/// Sets Z if A ends a statement, and clears C if it is a digit.
fn classify<M: Model>(basic: &mut Basic<M>) -> Next {
    let byte = registers(basic).accumulator;
    if byte == b' ' {
        return Next::Jump(M::VECTORS.reader_at);
    }
    rom::load_a(basic, byte);
    let status = &mut registers(basic).status;
    status.set(Status::PS_ZERO, matches!(byte, 0 | b':'));
    status.set(Status::PS_CARRY, !byte.is_ascii_digit());
    Next::Return
}
