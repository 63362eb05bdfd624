//! How the shared interpreter becomes Color BASIC.

use typein_basic::{Costs, Dialect, Entry, Error, Float, Layout, Result, Rules, Stop, Tokens};

use super::number::Number;
use super::{
    Basic, Devices, Task, Value, costs, errors, functions, keyboard, print, prompt, screen,
    statements,
};
use crate::address;
use crate::hardware::vdg::{self, Display};
use crate::tokens::{BYTE_ORDER, FUNCTION_PREFIX, token};

/// The stack that the ROM keeps free for itself.
pub const STACK_MARGIN: u32 = 58;

/// Where a string's address lies in its descriptor.
pub const DESCRIPTOR_ADDRESS: u16 = 2;

impl Dialect for Devices {
    type Number = Number;
    type Task = Task;

    const LAYOUT: Layout = Layout {
        order: BYTE_ORDER,
        program: address::PROGRAM,
        scalars: address::SCALARS,
        arrays: address::ARRAYS,
        arrays_end: address::ARRAYS_END,
        strings_floor: address::STRINGS_FLOOR,
        strings: address::STRINGS,
        strings_top: address::STRINGS_TOP,
        strings_bias: 1,
        string_overhead: 0,
        descriptor_size: 5,
        descriptor_address: DESCRIPTOR_ADDRESS,
        line: address::LINE,
        data: address::DATA,
        data_line: address::DATA_LINE,
        command: address::LINE_BUFFER,
        command_size: (address::TEXT_SCREEN - address::LINE_BUFFER) as usize,
    };

    const TOKENS: Tokens = Tokens {
        plus: token::PLUS,
        not: token::NOT,
        fn_: token::FN,
        go: token::GO,
        to: token::TO,
        step: token::STEP,
        data: token::DATA,
        branches: [token::THEN, token::ELSE],
        remarks: &[token::REM, token::APOSTROPHE],
        jumps: &[token::SUB, token::RUN],
        prefix: Some(FUNCTION_PREFIX),
    };

    const COSTS: Costs = costs::SHARED;
    const HUGE_ARRAY: Error = Error::BadSubscript;
    const COLON_PARTS_ITEMS: bool = true;

    const RULES: Rules = Rules {
        integer_variables: false,
        literals_stay_in_program: true,
        pending_strings: 8,
        strings_full: Error::OutOfStringSpace,
        nesting: 200,
        for_bytes: 18,
        gosub_bytes: 7,
        mid_overrun_fails: false,
        empty_answer_skips: false,
        redo: b"?REDO\r",
    };

    #[inline]
    fn before_statement(basic: &mut Basic, entry: Entry) -> Result<()> {
        basic.spend(costs::STATEMENT);
        if entry != Entry::Branch {
            keyboard::between_statements(basic)?;
        }
        if entry == Entry::Line
            && basic.ram[address::TRACING] != 0
            && let Some(line) = basic.current_line()
        {
            basic.print(format!("[{line}]").as_bytes())?;
        }
        Ok(())
    }

    #[inline]
    fn statement(basic: &mut Basic, token: u8) -> Result<()> {
        statements::run(basic, token)
    }

    #[inline]
    fn function(basic: &mut Basic, token: u8) -> Result<Value> {
        functions::evaluate(basic, token)
    }

    fn work(basic: &mut Basic, task: Task) -> Result<()> {
        task.work(basic)
    }

    fn stopped(basic: &mut Basic, stop: Stop) {
        errors::stopped(basic, stop);
    }

    #[inline]
    fn write(basic: &mut Basic, byte: u8) -> Result<()> {
        print::write(basic, byte)
    }

    #[inline]
    fn print_control(basic: &mut Basic, next: u8) -> Result<Option<bool>> {
        print::control(basic, next)
    }

    fn after_print_item(basic: &mut Basic, is_number: bool) -> Result<()> {
        print::after_item(basic, is_number)
    }

    fn after_print(basic: &mut Basic) {
        print::select_screen(basic);
    }

    fn ask(basic: &mut Basic) {
        prompt::read_line(basic, prompt::Purpose::Input);
    }

    fn bad_data(basic: &mut Basic) -> Error {
        basic.set_line(basic.word(address::DATA_LINE));
        Error::Syntax
    }

    #[inline]
    fn integer(number: Number) -> Result<i16> {
        number.0.to_whole()
    }

    #[inline]
    fn other_number(text: &[u8]) -> Option<Result<(Float, usize, u32)>> {
        (text.first() == Some(&b'&')).then(|| radix_number(text))
    }

    fn is_buffer(address: u16) -> bool {
        address >= super::files::records::BUFFERS
    }

    fn stack_room(basic: &Basic) -> u32 {
        let free =
            basic.word(address::STRINGS_FLOOR).saturating_sub(basic.word(address::ARRAYS_END));
        u32::from(free).saturating_sub(STACK_MARGIN)
    }

    fn has_room(basic: &mut Basic, end: u16) -> bool {
        u32::from(end) + basic.stack_bytes() + STACK_MARGIN
            <= basic.word(address::STRINGS_FLOOR).into()
    }

    fn compaction_cost(descriptors: u32, live: u32) -> u32 {
        (costs::COMPACTION_PASS + costs::COMPACTION_STEP * descriptors).saturating_mul(live + 1)
    }

    fn screen_checksum(basic: &Basic) -> u64 {
        Display::new(&basic.ram, &basic.devices.hardware, None).checksum()
    }

    fn character(byte: u8) -> char {
        match byte {
            b' '..=b'~' => byte.into(),
            _ => screen::code(byte).map_or('·', vdg::symbol),
        }
    }
}

/// Reads `&H` and hexadecimal digits, or `&O` or `&` and octal ones.
fn radix_number(text: &[u8]) -> Result<(Float, usize, u32)> {
    let mut rest = text.iter().enumerate().skip(1).filter(|(_, byte)| **byte != b' ').peekable();
    let letter = rest.next_if(|(_, byte)| matches!(byte, b'H' | b'O'));
    let radix = if matches!(letter, Some((_, b'H'))) { 16 } else { 8 };
    let (mut value, mut cost) = (0, costs::RADIX_NUMBER);
    let digit = |byte: u8| char::from(byte).to_digit(radix).filter(|_| !byte.is_ascii_lowercase());
    while let Some(next) = rest.peek().and_then(|(_, byte)| digit(**byte)) {
        value = value * radix + next;
        if value > u16::MAX.into() {
            return Err(Error::Overflow);
        }
        cost += costs::RADIX_DIGIT;
        rest.next();
    }
    Ok((Float::from_u32(value), rest.next().map_or(text.len(), |(at, _)| at), cost))
}
