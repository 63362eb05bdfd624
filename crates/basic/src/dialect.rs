//! Everything that differs between the BASICs.

use crate::{Arithmetic, Basic, ByteOrder, Error, Float, Maths, Name, Result, Value};

/// A computer's devices, and its BASIC's own keywords and habits.
pub trait Dialect: Clone + Send + Sized {
    /// The working value of an expression.
    type Number: Maths;
    /// Something that takes more than a moment: a wait for keys, a note, machine code.
    type Task: Clone + Send;

    /// Where things are in memory.
    const LAYOUT: Layout;
    /// The tokens that the shared code must know.
    const TOKENS: Tokens;
    /// The small differences of behaviour.
    const RULES: Rules;
    /// The error for an array of more than 64K.
    const HUGE_ARRAY: Error = Error::OutOfMemory;
    /// Whether zero to a negative power is a division by zero, or else zero.
    const POWER_DIVIDES_BY_ZERO: bool = false;
    /// Whether `X=A$="Y"` is a type mismatch, or else nonsense.
    const MIXED_RELATIONS_FAIL: bool = false;
    /// Whether a colon parts the items of `DATA` and of an answer as a comma does, or ends them.
    const COLON_PARTS_ITEMS: bool = false;
    /// What `INPUT` asks with, at first and when it wants more.
    const QUESTIONS: [&[u8]; 2] = [b"? ", b"?? "];

    /// Called before every statement, empty ones too, to charge for it, trace it and look at the
    /// keyboard.
    fn before_statement(basic: &mut Basic<Self>, entry: Entry) -> Result<()>;

    /// Runs the statement that begins with `token`, which has been read.
    fn statement(basic: &mut Basic<Self>, token: u8) -> Result<()>;

    /// Evaluates the operand that begins with `token`, which has been read. That is any byte that
    /// the shared code does not know.
    fn function(basic: &mut Basic<Self>, token: u8) -> Result<Value<Self::Number>>;

    /// Does some of `task`, spending time on it or calling [`Basic::idle`]. The program goes on
    /// unless a task is handed back to [`Basic::wait`].
    fn work(basic: &mut Basic<Self>, task: Self::Task) -> Result<()>;

    /// Deals with a stop: either sends the program elsewhere, or reports it, calls
    /// [`Basic::halt`] and waits for a command.
    fn stopped(basic: &mut Basic<Self>, stop: Stop);

    /// Called when the variables have been cleared.
    fn cleared(_basic: &mut Basic<Self>) {}

    /// Sends a character to the current output.
    fn write(basic: &mut Basic<Self>, byte: u8) -> Result<()>;

    /// Deals with a comma or a keyword such as `TAB(` in `PRINT`'s list, if `next`, which is
    /// still to be read, is one. It then says whether a newline is due should the list end there.
    fn print_control(basic: &mut Basic<Self>, next: u8) -> Result<Option<bool>>;

    /// Prints what follows a value in `PRINT`'s list.
    fn after_print_item(basic: &mut Basic<Self>, is_number: bool) -> Result<()>;

    /// Called at the end of `PRINT`'s list, to put the output back.
    fn after_print(basic: &mut Basic<Self>);

    /// Starts a task that reads a line for `INPUT` and hands it to [`Basic::answer`].
    fn ask(basic: &mut Basic<Self>);

    /// The error for a `DATA` item that does not suit its variable.
    fn bad_data(basic: &mut Basic<Self>) -> Error;

    /// A number as `AND`, `OR`, `NOT` and integer variables take it.
    fn integer(number: Self::Number) -> Result<i16>;

    /// A number as `FOR` keeps it for a limit.
    #[inline]
    fn limit(_basic: &Basic<Self>, number: Self::Number) -> Result<Float> {
        number.round()
    }

    /// A number as a subscript or a bound.
    #[inline]
    fn subscript(number: Self::Number) -> Result<u16> {
        u16::try_from(Self::integer(number)?).map_err(|_| Error::IllegalQuantity)
    }

    /// Called when a variable or an element has been looked up, with the address of its value.
    #[inline]
    fn variable_found(_basic: &mut Basic<Self>, _address: u16) {}

    /// Whether the stack has no room for an expression inside `nesting` others.
    #[inline]
    fn nests_too_deep(_basic: &Basic<Self>, nesting: u8) -> bool {
        nesting == Self::RULES.nesting
    }

    /// The number that `text` begins with, if it is in a form other than decimal: its value, its
    /// length and how many digits it has.
    fn other_number(_text: &[u8]) -> Option<Result<(Float, usize, u32)>> {
        None
    }

    /// Whether `address` is in a buffer of the dialect's, so that a string there must be copied.
    fn is_buffer(_address: u16) -> bool {
        false
    }

    /// Whether a simple variable's name stands for something of the machine's.
    fn is_reserved(_name: Name) -> bool {
        false
    }

    /// The value of a reserved name.
    fn read_reserved(_basic: &mut Basic<Self>, _name: Name) -> Result<Value<Self::Number>> {
        Err(Error::Syntax)
    }

    /// Assigns to a reserved name. The `=` has been read.
    fn assign_reserved(_basic: &mut Basic<Self>, _name: Name) -> Result<()> {
        Err(Error::Syntax)
    }

    /// The most bytes that open loops and subroutines may now take.
    fn stack_room(basic: &Basic<Self>) -> u32;

    /// Whether the program and its variables may grow to end at `end`. It may compact the strings.
    fn has_room(basic: &mut Basic<Self>, end: u16) -> bool;

    /// A checksum of everything that decides the picture, apart from what blinks.
    fn screen_checksum(basic: &Basic<Self>) -> u64;

    /// A string's byte as people read it.
    fn character(byte: u8) -> char;
}

/// How a statement was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// It is the first of its line.
    Line,
    /// It follows a colon, or is being tried again.
    Colon,
    /// It follows `THEN` or `ELSE`.
    Branch,
}

/// Why a program or a command stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It is over.
    End,
    /// `STOP`, or the key.
    Break,
    /// It failed.
    Error(Error),
    /// It needs something that is not here, which the message names.
    Refused(String),
}

/// The addresses of BASIC's pointers, and the shapes of what they point to.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// How words are stored.
    pub order: ByteOrder,
    /// The pointer to the program's first line.
    pub program: u16,
    /// The pointer to the simple variables.
    pub scalars: u16,
    /// The pointer to the arrays.
    pub arrays: u16,
    /// The pointer past the arrays.
    pub arrays_end: u16,
    /// The pointer that the newest string's pointer may not go below.
    pub strings_floor: u16,
    /// The pointer to the newest string.
    pub strings: u16,
    /// What the newest string's pointer is when there is none.
    pub strings_top: u16,
    /// How far those three point below the bytes that they mean.
    pub strings_bias: u16,
    /// The bytes that each string takes besides its characters.
    pub string_overhead: u16,
    /// The size of a string array's element.
    pub descriptor_size: u16,
    /// Where a string's address lies, counted from its length.
    pub descriptor_address: u16,
    /// The number of the line being run.
    pub line: u16,
    /// The pointer to the byte before the next `DATA` item.
    pub data: u16,
    /// The number of that item's line.
    pub data_line: u16,
    /// Where a command is put to be run.
    pub command: u16,
    /// The most tokens that fit there.
    pub command_size: usize,
}

/// The tokens that the shared code must know.
#[derive(Clone, Copy, Debug)]
pub struct Tokens {
    /// `+`, which is followed by `-`, `*`, `/`, `^`, `AND`, `OR`, `>`, `=` and `<`.
    pub plus: u8,
    /// `NOT`.
    pub not: u8,
    /// `FN`.
    pub fn_: u8,
    /// `GO`.
    pub go: u8,
    /// `TO`.
    pub to: u8,
    /// `STEP`.
    pub step: u8,
    /// `DATA`.
    pub data: u8,
    /// `THEN` and `ELSE`.
    pub branches: [u8; 2],
    /// Those that make the rest of the line a remark.
    pub remarks: &'static [u8],
    /// Those that line numbers may follow, besides the branches and `GO TO`.
    pub jumps: &'static [u8],
    /// The byte that begins a token of two bytes.
    pub prefix: Option<u8>,
}

impl Tokens {
    pub(crate) const fn minus(&self) -> u8 {
        self.plus + 1
    }

    pub(crate) const fn equal(&self) -> u8 {
        self.plus + 8
    }
}

/// The small differences of behaviour.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Whether a name may end in `%`.
    pub integer_variables: bool,
    /// Whether a variable given a literal points into the program, using no string space.
    pub literals_stay_in_program: bool,
    /// The most strings that may be pending in an expression.
    pub pending_strings: usize,
    /// The error when strings do not fit.
    pub strings_full: Error,
    /// How deep an expression may nest, 200 at most.
    pub nesting: u8,
    /// The stack bytes of a `FOR` loop.
    pub for_bytes: u32,
    /// The stack bytes of a subroutine or a `DO` loop.
    pub gosub_bytes: u32,
    /// Whether assigning to `MID$` copies the whole value, whatever length is given, and fails past
    /// the string's end. Otherwise the value is cut short.
    pub mid_overrun_fails: bool,
    /// Whether an empty answer to `INPUT` leaves the variables as they are.
    pub empty_answer_skips: bool,
    /// What `INPUT` prints before asking again.
    pub redo: &'static [u8],
}
