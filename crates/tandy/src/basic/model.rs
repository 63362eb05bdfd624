//! What a model tells Color BASIC about itself.

use typein_basic::{Entry, Error, Line, Result};
use typein_machine::{BadResumePoint, Boot, Input, Kind, ResumePoint, Revision};

use super::costs::Costs;
use super::files::store::Files;
use super::printer::Printer;
use super::words::Words;
use crate::Number;
use crate::chips::sound::{Moment, Speaker};
use crate::chips::vdg::Display;

/// A model running BASIC.
pub type Basic<M> = typein_basic::Basic<Devices<M>>;

/// What an expression gives.
pub type Value = typein_basic::Value<Number>;

/// All that the computer holds besides its memory and the interpreter.
#[derive(Clone)]
pub struct Devices<M> {
    /// The model's own chips and state.
    pub model: M,
    /// What things now cost.
    pub costs: &'static Costs,
    /// What has been saved, and what came with the program.
    pub files: Files,
    /// The printer.
    pub printer: Printer,
    /// The cycles that this frame was given.
    pub frame_cycles: u32,
    /// Whether a key is awaited with the cursor showing.
    pub shows_cursor: bool,
    /// Why a handler of the program's own could not be run, until the next statement reports it.
    pub failure: Option<String>,
    /// Whether the error now being raised has been through the program's hooks.
    pub is_past_error_hooks: bool,
    /// Whether the console has been told of a hook that is not followed.
    pub has_named_hook: bool,
}

/// One of the family's computers: its chips, memory map, costs and words.
pub trait Model: Clone + Send + 'static {
    /// Its own things that take more than a moment.
    type Task: Clone + Send;

    /// Which machine it is.
    const KIND: Kind;
    /// Where its BASIC keeps things.
    const MAP: Map;
    /// Its tokens.
    const WORDS: &Words;
    /// Its messages and limits.
    const HABITS: Habits;

    /// What things cost at power-on.
    fn costs(revision: Revision) -> &'static Costs;
    /// Its chips, as the ROM sets them up.
    fn new(boot: &Boot) -> Self;
    /// Sets the top of RAM, and the system variables that [`Map`] does not name.
    fn power_on(basic: &mut Basic<Self>);
    /// Puts a program in memory.
    fn load(basic: &mut Basic<Self>, lines: &[Line], after: &[u8]) -> Result<()> {
        basic.set_program(lines, after)
    }
    /// Whether memory still holds BASIC's lines.
    fn holds_program(&self) -> bool {
        true
    }

    /// Takes the frame's input, and gives the interpreter its time.
    fn begin_frame(basic: &mut Basic<Self>, input: &Input);
    /// Called when that time is spent.
    fn end_frame(_basic: &mut Basic<Self>) {}

    /// The byte at `address`, without the effect that reading it has.
    fn peek(basic: &Basic<Self>, address: u16) -> u8;
    /// Reads memory or a port.
    fn read(basic: &mut Basic<Self>, address: u16) -> u8;
    /// Writes to memory or a port.
    fn write(basic: &mut Basic<Self>, address: u16, byte: u8);
    /// What the VDG has to work from, without the cursor.
    fn display(basic: &Basic<Self>) -> Display<'_>;
    /// The byte that the cursor now shows as.
    fn cursor(basic: &Basic<Self>) -> u8;
    /// What its speaker has been sent.
    fn speaker(&self) -> &Speaker;

    /// Brings the rollover table up to date, and gives the first new key.
    fn scan(basic: &mut Basic<Self>) -> Option<u8>;
    /// Called as a line is about to be typed.
    fn begin_line(_basic: &mut Basic<Self>) {}
    /// A key for a line that is being typed, by way of any hook.
    fn read_key(basic: &mut Basic<Self>) -> Option<u8> {
        super::keyboard::wait_with_cursor(basic)
    }
    /// What a key adds to a line that is being typed.
    fn typed(_basic: &Basic<Self>, key: u8) -> Vec<u8> {
        Vec::from_iter((b' '..=b'z').contains(&key).then_some(key))
    }
    /// Tokenises a line that is typed or read from a file. `uses_disk` settles what could be a name.
    fn tokenise(text: &[u8], uses_disk: bool) -> Vec<u8>;
    /// A line's body as `LIST` shows it.
    fn detokenise(tokens: &[u8]) -> Vec<u8>;

    /// Looks at the keyboard, and does whatever else comes before each statement.
    fn before_statement(basic: &mut Basic<Self>, entry: Entry) -> Result<()>;
    /// Runs a statement, by the model's own token.
    fn statement(basic: &mut Basic<Self>, code: u8) -> Result<()>;
    /// Evaluates an operand that begins with a token of the model's own.
    fn function(basic: &mut Basic<Self>, code: u8) -> Result<Value>;
    /// Does some of a task.
    fn work(basic: &mut Basic<Self>, task: Self::Task) -> Result<()>;
    /// As [`typein_basic::Dialect::other_number`].
    fn other_number(_text: &[u8]) -> Option<Result<(typein_basic::Float, usize, u32)>> {
        None
    }
    /// As [`typein_basic::Dialect::is_buffer`].
    fn is_buffer(_address: u16) -> bool {
        false
    }

    /// Prints a character on the screen, by way of any hook.
    fn write_to_screen(basic: &mut Basic<Self>, character: u8);
    /// Prints a character to a device other than the screen.
    fn write_to_device(basic: &mut Basic<Self>, device: i8, character: u8) -> Result<()>;
    /// The column that such a device has reached.
    fn device_column(basic: &mut Basic<Self>, device: i8) -> Result<u8>;
    /// Closes any open files.
    fn close_files(_basic: &mut Basic<Self>) -> Result<()> {
        Ok(())
    }
    /// Resets what `RUN` does besides the variables.
    fn before_run(_basic: &mut Basic<Self>) {}
    /// Offers the error with this code to the program's hooks, and tells whether it has any.
    fn catch(basic: &mut Basic<Self>, code: u8) -> bool;
    /// Called as the program stops.
    fn stopping(basic: &mut Basic<Self>);
    /// The address of a table of keywords that the program has added, which is not followed.
    fn added_keywords(_basic: &Basic<Self>) -> Option<u16> {
        None
    }

    /// What might mend an `?OM ERROR`.
    fn memory_advice(basic: &Basic<Self>) -> Option<&'static str>;

    /// Adds its chips and its `task` to a point. It gives nothing in a task that ends by itself.
    fn save(basic: &Basic<Self>, task: Option<&Self::Task>, point: &mut ResumePoint) -> Option<()>;
    /// Restores them, and gives the task.
    fn restore(
        basic: &mut Basic<Self>,
        point: &ResumePoint,
    ) -> Result<Option<Self::Task>, BadResumePoint>;
}

/// Where a model's BASIC keeps things. Words are big-endian.
#[derive(Clone, Copy)]
pub struct Map {
    /// Where a program begins at power-on.
    pub program_start: u16,
    /// The first of six pointers: to the program, the simple variables, the arrays, their end, the
    /// byte below string space (where the stack begins) and the next free string byte.
    pub program: u16,
    /// The pointer to the top of string space.
    pub strings_top: u16,
    /// The pointer to the top of RAM.
    pub ram_top: u16,
    /// The number of the line being run.
    pub line: u16,
    /// The `DATA` pointer.
    pub data: u16,
    /// The number of its line.
    pub data_line: u16,
    /// The number that `USR` passes: exponent, four bytes of mantissa and sign.
    pub accumulator: u16,
    /// 0 if that is a number.
    pub value_type: u16,
    /// A descriptor, for a string that no variable holds.
    pub temporary_string: u16,
    /// The output device.
    pub device: u16,
    /// The last new key.
    pub last_key: u16,
    /// 0 if lower case is on.
    pub capitals: u16,
    /// The eight columns of the rollover table.
    pub rollover: u16,
    /// The cursor's address.
    pub cursor: u16,
    /// The printer's width.
    pub printer_width: u16,
    /// Where `EXEC` goes.
    pub exec: u16,
    /// `RND`'s seed.
    pub seed: u16,
    /// The line buffer, and its size.
    pub line_buffer: (u16, usize),
    /// The text screen.
    pub screen: u16,
}

impl Map {
    /// The pointer to the simple variables.
    pub const fn scalars(&self) -> u16 {
        self.program + 2
    }

    /// The pointer past the arrays.
    pub const fn arrays_end(&self) -> u16 {
        self.program + 6
    }

    /// The pointer to the byte below string space.
    pub const fn strings_floor(&self) -> u16 {
        self.program + 8
    }
}

/// A model's messages and limits.
#[derive(Clone, Copy)]
pub struct Habits {
    /// The first screen.
    pub greeting: &'static str,
    /// What `CLS 9` prints.
    pub credit: &'static str,
    /// The two letters of each error, in the ROM's order. An error's code is their offset.
    pub error_letters: &'static str,
    /// The two letters of the error for a file that is not there.
    pub not_found: &'static str,
    /// The most characters that can be typed on a line.
    pub longest_line: usize,
    /// The bytes of string space at power-on.
    pub string_space: u16,
    /// The most strings that may be pending in an expression.
    pub pending_strings: usize,
    /// Whether zero to a negative power is an error.
    pub power_divides_by_zero: bool,
    /// Whether `X=A$="Y"` is one.
    pub mixed_relations_fail: bool,
}

/// A model's facts and keywords, at hand wherever its [`Basic`] is.
pub trait ForModel {
    /// [`Model::MAP`].
    fn map(&self) -> &'static Map;
    /// What things now cost.
    fn costs(&self) -> &'static Costs;
    /// How far the frame has got.
    fn now(&self) -> Moment;
    /// The next token as the family knows it, left unread.
    fn peek_word(&mut self) -> u8;
    /// Reads it, unless the statement ends here.
    fn take_word(&mut self) -> u8;
    /// Reads it if it is `word`.
    fn accept_word(&mut self, word: u8) -> bool;

    /// Reads `word`, which must be next.
    #[inline]
    fn expect_word(&mut self, word: u8) -> Result<()> {
        if self.accept_word(word) { Ok(()) } else { Err(Error::Syntax) }
    }
}

impl<M: Model> ForModel for Basic<M> {
    #[inline]
    fn map(&self) -> &'static Map {
        &M::MAP
    }

    #[inline]
    fn costs(&self) -> &'static Costs {
        self.devices.costs
    }

    #[inline]
    fn now(&self) -> Moment {
        let frame = i64::from(self.devices.frame_cycles.max(1));
        (((frame - self.time_left()) << 16) / frame).clamp(0, Moment::MAX.into()) as Moment
    }

    #[inline]
    fn peek_word(&mut self) -> u8 {
        M::WORDS.statement(self.peek())
    }

    #[inline]
    fn take_word(&mut self) -> u8 {
        M::WORDS.statement(self.take())
    }

    #[inline]
    fn accept_word(&mut self, word: u8) -> bool {
        let found = self.peek_word() == word;
        if found {
            self.advance();
        }
        found
    }
}
