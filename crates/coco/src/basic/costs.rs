//! What things cost, in processor cycles. The figures are a fit to traces of the real ROMs, so
//! only their sums mean anything.

use typein_basic::Costs;

use crate::tokens::{function, token};

/// The cycles that BASIC gets in a frame, after the interrupt's share.
pub const FRAME: u32 = 14_834;
pub const FAST_ROM_FRAME: u32 = 20_500;
pub const DOUBLE_FRAME: u32 = 2 * FRAME + 100;

pub const STATEMENT: u32 = 120;
pub const STATEMENT_PASSED: u32 = 11;
pub const NEXT: u32 = 850;
pub const FUNCTION_ASSIGNMENT: u32 = 960;
pub const RADIX_NUMBER: u32 = 1_050;
pub const RADIX_DIGIT: u32 = 130;
/// Compaction makes a pass over every descriptor for each string that it moves, and one more.
pub const COMPACTION_PASS: u32 = 400;
pub const COMPACTION_STEP: u32 = 60;
pub const RND_RANGE: u32 = 4_800;
pub const JOYSTICK_SAMPLE: u32 = 2_470;

pub const KEY_SCAN: u32 = 630;
pub const KEY_DEBOUNCE: u32 = 8_700;

pub const PRINT_AT: u32 = 20;
pub const CHARACTER: u32 = 210;
pub const SCROLL: u32 = 5_500;
pub const USING: u32 = 200;
pub const USING_NUMBER: u32 = 10_200;
/// Each of a number's nine digits that its field has no place for.
pub const USING_DROPPED_DIGIT: u32 = 2_500;
pub const CLS: u32 = 6_900;

pub const LINE: u32 = 1_590;
pub const PCLS_BYTE: u32 = 15;
pub const STRAIGHT_PIXEL: u32 = 110;
pub const SLOPING_PIXEL: u32 = 230;
pub const CIRCLE_POINT: u32 = 1_040;
pub const PAINT_PIXEL: u32 = 300;
pub const DRAW_MOVE: u32 = 990;
pub const SCRIPT_CHARACTER: u32 = 20;
pub const BLOCK_BIT: u32 = 110;
pub const BLOCK_BYTE: u32 = 77;
pub const BLOCK_CLEARED_BYTE: u32 = 23;

/// Not measured: files move at about a disk's pace, with none of a tape's waiting.
pub const FILE_OPERATION: u32 = FRAME;
pub const FILE_BYTE: u32 = 30;
/// Not measured: a ROM routine that machine code calls, besides its own work.
pub const ROM_CALL: u32 = 40;

pub const SHARED: Costs = Costs {
    space: 7,
    byte_passed: 49,
    jump: 290,
    line_digit: 110,
    line_passed: 26,
    gosub: 96,
    scalar: 260,
    older_scalar: 32,
    array: 260,
    older_array: 15,
    subscript: 610,
    array_byte: 28,
    name_character: 58,
    name_suffix: 0,
    read_number: 690,
    read_string: 690,
    brackets: 500,
    fn_call: 280,
    lone_point: 720,
    first_digit: 1_370,
    leading_zero: 1_080,
    further_digit: 1_080,
    decimal_place: 3_200,
    literal: 850 + 31,
    literal_character: 31,
    add: 55,
    subtract: 270,
    negate: 340,
    multiply: 0,
    multiply_byte: 840,
    divide: 2_550,
    power: 48_500,
    compare_numbers: 400,
    compare_strings: 460,
    and: 1_270,
    or: 1_130,
    not: 1_210,
    join: 0,
    string_byte: 16,
    assign_string: 0,
    copy_string: 0,
    print_item: 0,
    number_text: 6_400 + 850 + 31,
    nonzero_text: 0,
    text_scaling: 0,
    text_character: 31,
    data_item: 0,
};

/// A statement's own cost, besides [`STATEMENT`].
#[inline]
pub const fn statement(code: u8) -> u32 {
    match code {
        token::FOR => 250,
        token::REM | token::APOSTROPHE | token::DATA | token::ELSE => 88,
        token::RETURN => 210,
        token::ON => 520,
        token::POKE => 530,
        token::PRINT | token::WRITE => 650,
        token::SET => 1_230,
        token::RESET => 940,
        token::PMODE => 790,
        token::SCREEN => 1_290,
        token::COLOR => 880,
        token::PSET | token::PRESET => 1_280,
        token::PCOPY => 19_400,
        token::PCLS => 130,
        token::CIRCLE => 2_670,
        token::PAINT => 3_600,
        token::DRAW => 48,
        token::GET | token::PUT => 1_740,
        _ => 0,
    }
}

/// A function's own cost.
#[inline]
pub const fn function(code: u8) -> u32 {
    match code {
        function::ABS => 620,
        function::SGN | function::PEEK => 1_000,
        function::INT => 1_480,
        function::FIX => 1_580,
        function::RND => 3_600,
        function::POINT => 1_990,
        function::PPOINT => 2_010,
        function::LEN => 1_030,
        function::ASC => 920,
        function::VAL => 240,
        function::INSTR => 1_400,
        function::CHR => 1_260,
        function::LEFT | function::RIGHT => 1_370,
        function::MID => 1_770,
        function::STR => 1_200,
        function::HEX => 1_790,
        function::STRING => 1_840,
        function::INKEY => 990,
        function::TIMER => 1_190,
        function::MEM => 950,
        function::POS => 1_310,
        function::VARPTR => 1_110,
        function::JOYSTK => 1_510,
        function::SIN | function::COS | function::EXP => 26_500,
        function::LOG => 23_200,
        function::ATN => 44_200,
        function::TAN => 50_800,
        function::SQR => 51_200,
        // Not measured.
        _ => 1_000,
    }
}
