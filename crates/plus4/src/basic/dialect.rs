//! How the shared interpreter becomes BASIC 3.5.

use typein_basic::{
    Arithmetic, Costs, Dialect, Entry, Error, Float, Layout, Name, Result, Rules, Stop, Tokens,
};

use super::{
    LONGEST_LINE, Purpose, Task, Value, costs, functions, printing, reserved, statements, stopping,
    task,
};
use crate::memory::{
    ARRAYS, ARRAYS_END, BYTE_ORDER, CURRENT_LINE, DATA_LINE, DATA_POINTER, LINE_BUFFER, MEMORY_TOP,
    PROGRAM_START, SCALARS, STRINGS_BOTTOM, USING_SYMBOLS, word,
};
use crate::number::Number;
use crate::system::{Basic, Board, System};
use crate::{kernal, petscii, ted, tokens};

/// Loops and subroutines have a stack of their own, of this many bytes.
const STACK_SIZE: u32 = 196;

impl Dialect for System {
    type Number = Number;
    type Task = Task;

    const LAYOUT: Layout = Layout {
        order: BYTE_ORDER,
        program: PROGRAM_START as u16,
        scalars: SCALARS as u16,
        arrays: ARRAYS as u16,
        arrays_end: ARRAYS_END as u16,
        strings_floor: ARRAYS_END as u16,
        strings: STRINGS_BOTTOM as u16,
        strings_top: MEMORY_TOP as u16,
        strings_bias: 0,
        string_overhead: 2,
        descriptor_size: 3,
        descriptor_address: 1,
        line: CURRENT_LINE as u16,
        data: DATA_POINTER as u16,
        data_line: DATA_LINE as u16,
        command: LINE_BUFFER as u16,
        command_size: LONGEST_LINE + 1,
    };

    const TOKENS: Tokens = Tokens {
        plus: tokens::PLUS,
        not: tokens::NOT,
        fn_: tokens::FN,
        go: tokens::GO,
        to: tokens::TO,
        step: tokens::STEP,
        data: tokens::DATA,
        branches: [tokens::THEN, tokens::ELSE],
        remarks: &[tokens::REM],
        jumps: &[
            tokens::GOTO,
            tokens::GOSUB,
            tokens::RUN,
            tokens::RESTORE,
            tokens::RESUME,
            tokens::TRAP,
        ],
        prefix: None,
    };

    const COSTS: Costs = costs::SHARED;

    const RULES: Rules = Rules {
        integer_variables: true,
        literals_stay_in_program: false,
        pending_strings: 3,
        strings_full: Error::OutOfMemory,
        nesting: 40,
        for_bytes: 18,
        gosub_bytes: 5,
        mid_overrun_fails: true,
        empty_answer_skips: true,
        redo: b"?REDO FROM START\r",
    };

    #[inline]
    fn before_statement(basic: &mut Basic, entry: Entry) -> Result<()> {
        basic.spend(match entry {
            Entry::Line => costs::STATEMENT + costs::LINE,
            Entry::Colon => costs::STATEMENT,
            Entry::Branch => 0,
        });
        if kernal::stop_requested(&mut basic.ram) {
            return Err(stopping::stop_key(basic));
        }
        if basic.devices.handling.is_tracing
            && !basic.at_end()
            && let Some(line) = basic.current_line()
        {
            basic.spend(costs::LINE_NUMBER_TEXT);
            basic.print(format!("[{line}]").as_bytes())?;
        }
        Ok(())
    }

    #[inline]
    fn statement(basic: &mut Basic, token: u8) -> Result<()> {
        basic.spend(costs::keyword(token));
        statements::run(basic, token)
    }

    #[inline]
    fn function(basic: &mut Basic, token: u8) -> Result<Value> {
        basic.spend(costs::keyword(token));
        functions::evaluate(basic, token)
    }

    fn work(basic: &mut Basic, task: Task) -> Result<()> {
        task.work(basic)
    }

    fn stopped(basic: &mut Basic, stop: Stop) {
        stopping::stopped(basic, stop);
    }

    fn cleared(basic: &mut Basic) {
        basic.devices.handling.forget_errors();
        basic.devices.output = None;
        basic.devices.files.close_all();
        basic.ram.write(USING_SYMBOLS as u16, b" ,.$");
    }

    #[inline]
    fn write(basic: &mut Basic, byte: u8) -> Result<()> {
        basic.put(byte)
    }

    #[inline]
    fn print_control(basic: &mut Basic, next: u8) -> Result<Option<bool>> {
        printing::control(basic, next)
    }

    fn after_print_item(basic: &mut Basic, is_number: bool) -> Result<()> {
        printing::skip_columns(basic, is_number.into())
    }

    fn after_print(basic: &mut Basic) {
        if basic.statement_token() == tokens::PRINT_FILE {
            basic.devices.output = None;
        }
    }

    fn ask(basic: &mut Basic) {
        task::read_line(basic, Purpose::Answer);
    }

    fn bad_data(_: &mut Basic) -> Error {
        Error::TypeMismatch
    }

    #[inline]
    fn integer(number: Number) -> Result<i16> {
        // The ROM's test of the range is the wrong way round, and refuses only this.
        const REFUSED: Float = Float::from_i32(-32768);
        if number.truncate() == REFUSED {
            return Err(Error::IllegalQuantity);
        }
        Ok(number.wrapping_floor() as i16)
    }

    #[inline]
    fn subscript(number: Number) -> Result<u16> {
        Self::integer(number).map(i16::cast_unsigned)
    }

    #[inline]
    fn is_reserved(name: Name) -> bool {
        reserved::NAMES.contains(&name)
    }

    fn read_reserved(basic: &mut Basic, name: Name) -> Result<Value> {
        reserved::read(basic, name)
    }

    fn assign_reserved(basic: &mut Basic, name: Name) -> Result<()> {
        reserved::assign(basic, name)
    }

    fn stack_room(_: &Basic) -> u32 {
        STACK_SIZE
    }

    fn has_room(basic: &mut Basic, end: u16) -> bool {
        if end >= word(&basic.ram, STRINGS_BOTTOM) {
            basic.compact_strings();
        }
        end < word(&basic.ram, STRINGS_BOTTOM)
    }

    fn compaction_cost(descriptors: u32, live: u32) -> u32 {
        costs::COMPACTION + descriptors * costs::DESCRIPTOR + live * costs::LIVE_STRING
    }

    fn screen_checksum(basic: &Basic) -> u64 {
        ted::screen_checksum(&basic.ram, basic.devices.ram_mask)
    }

    fn character(byte: u8) -> char {
        if petscii::is_control(byte) {
            '·'
        } else {
            petscii::symbol(petscii::to_screen(byte), false).0
        }
    }
}
