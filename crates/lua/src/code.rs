//! Compiled programs: register instructions, and what a debugger needs to know about them.
//!
//! # Cycles
//!
//! Straight-line code counts nothing as it runs. The compiler knows how much is unpaid at each
//! instruction, and a call or a return pays all of it as its `cost`. A jump, when taken, pays the
//! difference between the unpaid amounts at its two ends. So the budget is tested at least once in
//! every loop, and the clock is exact whenever a built-in looks at it. The exception is inside a
//! metamethod or a finaliser, where it lags by what the interrupted function has left unpaid.

use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering};

use crate::number::Modulus;
use crate::syntax::{BinaryOp, Span, UnaryOp};
use crate::{Number, Value};

/// A slot counted from the base of the running call. Register 0 holds the function itself.
pub(crate) type Register = u8;

/// As a count: all the values up to the thread's `top`.
pub(crate) const OPEN: u8 = u8::MAX;

/// What becomes of a call's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Want {
    /// The first, or nil, is left in the call's slot.
    One,
    /// All are left there as an open list.
    All,
    /// Exactly so many are left there.
    Several(u8),
    /// A metamethod's result goes to this register.
    Store(Register),
    /// A metamethod's result decides the jump before it, which is taken on this truth value.
    Branch(bool),
    /// They are the results of the whole thread.
    Exit,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(crate) struct Jump {
    pub cost: i16,
    /// An instruction's index; a label's while the function is being compiled.
    pub target: u32,
}

/// The position among a table's entries at which an instruction last found its key.
///
/// It is checked before each use and changes no result, so clones of a VM may share it.
#[derive(Debug, Default)]
pub(crate) struct Hint(AtomicU16);

impl Clone for Hint {
    fn clone(&self) -> Self {
        Hint::default()
    }
}

impl Hint {
    #[inline]
    pub fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed).into()
    }

    #[inline]
    pub fn set(&self, position: usize) {
        self.0.store(position as u16, Ordering::Relaxed);
    }
}

/// One instruction, in 16 bytes with its constants.
///
/// `swapped` marks operands that the source has the other way round. `inverted` marks a jump
/// that stands for the failure of the opposite test: `not (b <= a)` for `a < b`. Both matter only
/// to metamethods and messages.
#[derive(Clone, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Instruction {
    Move { to: Register, from: Register },
    /// To `to` and the register after it, in that order.
    MoveTwo { to: Register, from: [Register; 2] },
    Load { to: Register, value: Value },
    LoadNils { first: Register, count: u8 },

    /// `position` is that of an entry in the table of globals.
    GetGlobal { to: Register, position: u32 },
    SetGlobal { from: Register, position: u32 },
    GetStatic { to: Register, cell: u32 },
    SetStatic { from: Register, cell: u32 },
    /// Replaces a register's value by a new cell that holds it.
    NewCell { register: Register },
    GetCell { to: Register, cell: Register },
    SetCell { from: Register, cell: Register },
    GetUpvalue { to: Register, index: u8 },
    GetUpvalueCell { to: Register, index: u8 },
    SetUpvalueCell { from: Register, index: u8 },

    GetIndex { to: Register, table: Register, key: Register },
    /// `key` is a number.
    GetItem { to: Register, table: Register, key: Value },
    /// `key` is a string.
    GetField { to: Register, table: Register, hint: Hint, key: Value },
    /// As `GetField`, and copies the table to the register after `to`.
    GetMethod { to: Register, table: Register, hint: Hint, key: Value },
    SetIndex { from: Register, table: Register, key: Register },
    SetField { from: Register, table: Register, hint: Hint, key: Value },
    NewTable { to: Register },
    /// Adds a string key that the table under construction does not have.
    AddField { from: Register, table: Register, key: Value },
    /// Stores the registers after `table` in its list, from position `start`.
    SetItems { table: Register, count: u8, start: u32 },

    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },
    Binary { to: Register, a: Register, b: Register, op: BinaryOp },
    AddConstant { to: Register, a: Register, swapped: bool, b: Value },
    SubtractConstant { to: Register, a: Register, b: Value },
    MultiplyConstant { to: Register, a: Register, swapped: bool, b: Number },
    DivideConstant { to: Register, a: Register, b: Number },
    ModuloConstant { to: Register, a: Register, b: Modulus },
    BinaryConstant { to: Register, a: Register, op: BinaryOp, swapped: bool, b: Number },
    Unary { to: Register, a: Register, op: UnaryOp },
    Length { to: Register, a: Register },
    Concat { to: Register, first: Register, count: u8 },

    Jump { jump: Jump },
    JumpIf { a: Register, jump: Jump },
    JumpUnless { a: Register, jump: Jump },
    JumpEqual { a: Register, b: Register, jump: Jump },
    JumpUnequal { a: Register, b: Register, jump: Jump },
    JumpEqualConstant { a: Register, jump: Jump, b: Value },
    JumpUnequalConstant { a: Register, jump: Jump, b: Value },
    JumpLess { a: Register, b: Register, inverted: bool, jump: Jump },
    JumpLessEqual { a: Register, b: Register, inverted: bool, jump: Jump },
    JumpLessConstant { a: Register, inverted: bool, jump: Jump, b: Number },
    JumpLessEqualConstant { a: Register, inverted: bool, jump: Jump, b: Number },
    JumpGreaterConstant { a: Register, inverted: bool, jump: Jump, b: Number },
    JumpGreaterEqualConstant { a: Register, inverted: bool, jump: Jump, b: Number },

    /// A numeric `for` has four registers: counter, limit, step, variable. Jumps if it is empty.
    ForStart { counter: Register, jump: Jump },
    /// Jumps if there is another pass.
    ForNext { counter: Register, jump: Jump },
    /// As `ForNext`, for a step that is known to be positive.
    ForNextUp { counter: Register, jump: Jump },
    /// A generic `for` has the registers iterator, state, key, cursor, then its variables. A pass
    /// is this, a `Call` and an `IterateTest`. It skips the call if it can do the work itself.
    Iterate { iterator: Register, variables: u8, cost: i16 },
    IterateTest { iterator: Register, jump: Jump },

    Closure { to: Register, prototype: u32 },
    /// `back` is the next instruction's index.
    Call { slot: Register, count: u8, want: Want, cost: i16, back: u32 },
    /// A built-in is called as usual, so an open `Return` follows.
    TailCall { slot: Register, count: u8, cost: i16 },
    /// Not in a variadic function.
    ReturnOne { from: Register, cost: i16 },
    Return { first: Register, count: u8, cost: i16 },
    Varargs { first: Register, parameters: u8, want: Want },
}

const _: () = assert!(size_of::<Instruction>() == 16);

macro_rules! with_jump {
    ($jump:ident) => {
        Instruction::Jump { $jump }
            | Instruction::JumpIf { $jump, .. }
            | Instruction::JumpUnless { $jump, .. }
            | Instruction::JumpEqual { $jump, .. }
            | Instruction::JumpUnequal { $jump, .. }
            | Instruction::JumpEqualConstant { $jump, .. }
            | Instruction::JumpUnequalConstant { $jump, .. }
            | Instruction::JumpLess { $jump, .. }
            | Instruction::JumpLessEqual { $jump, .. }
            | Instruction::JumpLessConstant { $jump, .. }
            | Instruction::JumpLessEqualConstant { $jump, .. }
            | Instruction::JumpGreaterConstant { $jump, .. }
            | Instruction::JumpGreaterEqualConstant { $jump, .. }
            | Instruction::ForStart { $jump, .. }
            | Instruction::ForNext { $jump, .. }
            | Instruction::ForNextUp { $jump, .. }
            | Instruction::IterateTest { $jump, .. }
    };
}

impl Instruction {
    pub fn jump(&self) -> Option<Jump> {
        if let with_jump!(jump) = self { Some(*jump) } else { None }
    }

    pub fn jump_mut(&mut self) -> Option<&mut Jump> {
        if let with_jump!(jump) = self { Some(jump) } else { None }
    }

    /// The `cost` of an instruction that pays all that is unpaid.
    pub fn cost_mut(&mut self) -> Option<&mut i16> {
        use Instruction::{Call, Iterate, Return, ReturnOne, TailCall};
        match self {
            Iterate { cost, .. } | Call { cost, .. } | TailCall { cost, .. } => Some(cost),
            ReturnOne { cost, .. } | Return { cost, .. } => Some(cost),
            _ => None,
        }
    }
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Register(Register),
    Constant(Value),
    /// In the cell that a register holds: a local that is both captured and assigned.
    Cell(Register),
    /// In a cell of its own for ever: a captured local of the top level.
    Static(u32),
    Upvalue(u8),
    /// In the cell that an upvalue holds.
    UpvalueCell(u8),
}

/// Where a new closure gets one of its upvalues from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Capture {
    Register(Register),
    Upvalue(u8),
}

/// A local variable or an upvalue, for the debugger.
#[derive(Clone, Debug)]
pub(crate) struct Local {
    pub name: Box<[u8]>,
    pub place: Location,
    /// The instructions that can see it, counted from its function's entry.
    pub scope: Range<u32>,
}

/// A function of the source.
#[derive(Clone, Debug)]
pub(crate) struct Prototype {
    pub entry: u32,
    pub parameters: u8,
    pub variadic: bool,
    pub captures: Vec<Capture>,
    /// What a stack trace calls it.
    pub title: String,
    /// Its upvalues, then its locals in order of declaration.
    pub locals: Vec<Local>,
}

/// What is known about one instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// Its source line, or 0 in the library's own routines.
    pub line: u32,
    /// The statement that it starts, as an index into [`Program::statements`].
    pub statement: Option<u32>,
    /// No register from this one on is in use before or during it.
    pub live: Register,
}

/// What the source calls an operand, as in "global 'x'".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub kind: &'static str,
    /// The name's start and end in the source.
    pub name: (u32, u32),
}

/// An operand that an error message can name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedOperand {
    pub pc: u32,
    pub register: Register,
    pub origin: Origin,
}

/// Everything that does not change as a program runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// The code of every function, end to end, in the order of `prototypes`.
    pub code: Vec<Instruction>,
    pub notes: Vec<Note>,
    /// The top level is the last, until an inspector adds more.
    pub prototypes: Vec<Prototype>,
    pub statements: Vec<Span>,
    /// In order of `pc`.
    pub named_operands: Vec<NamedOperand>,
    pub source: Box<[u8]>,
    /// The names of the top level's locals, in order of declaration, and the static cells in which
    /// they outlive it.
    pub top_level: Vec<(Box<[u8]>, u32)>,
    /// How many of the heap's first cells are static.
    pub statics: u32,
    /// How many of the heap's first closures are the library's routines.
    pub routines: u32,
    /// The strings in code that an inspector has added. The source's own are pinned.
    pub added_strings: Vec<Value>,
}

impl Program {
    /// The function that instruction `pc` belongs to.
    pub fn prototype_at(&self, pc: usize) -> &Prototype {
        &self.prototypes
            [self.prototypes.partition_point(|prototype| prototype.entry as usize <= pc) - 1]
    }
}
