//! One function's code as it is written: registers, labels, cycle counts and notes.

use super::scope::{Scope, Upvalue, Variable};
use super::{Compiled, Compiler};
use crate::code::{
    Instruction, Jump, Local, NamedOperand, Note, OPEN, Origin, Prototype, Register,
};
use crate::syntax::Span;

/// So many unpaid cycles are paid at once, to keep every cost within 16 bits.
const MAX_UNPAID: i32 = 16_000;

/// A place in the code that jumps can name before it is reached.
#[derive(Clone, Copy)]
pub(super) struct Label(u32);

impl Label {
    pub fn jump(self) -> Jump {
        Jump { cost: 0, target: self.0 }
    }
}

#[derive(Default)]
pub(super) struct Emitter<'a> {
    code: Vec<Instruction>,
    notes: Vec<Note>,
    named_operands: Vec<NamedOperand>,
    /// Each label's instruction, and the cycles unpaid there.
    labels: Vec<(u32, i16)>,
    last_label: u32,
    unpaid: i32,
    /// The first register that is not in use.
    pub free: Register,
    /// The highest `free` since the last instruction.
    peak: Register,
    /// The statement that the next instruction starts.
    pub statement: Option<Span>,

    pub parameters: u8,
    pub variadic: bool,
    /// The locals in scope, each with one register, from register 1 on.
    pub variables: Vec<Variable<'a>>,
    pub scopes: Vec<Scope<'a>>,
    pub upvalues: Vec<Upvalue<'a>>,
    pub locals: Vec<Local>,
}

impl Emitter<'_> {
    pub fn pc(&self) -> u32 {
        self.code.len() as u32
    }

    /// Makes one instruction of two moves in a row, as a list of arguments has, if nothing can
    /// arrive or pause between them.
    fn joins_last(&mut self, next: &Instruction) -> bool {
        let is_start = self.statement.is_some() || self.last_label == self.pc();
        let Some(last) = self.code.last_mut().filter(|_| !is_start) else { return false };
        match (&*last, next) {
            (&Instruction::Move { to, from }, &Instruction::Move { to: after, from: second })
                if to + 1 == after =>
            {
                *last = Instruction::MoveTwo { to, from: [from, second] };
                true
            }
            _ => false,
        }
    }
}

impl Compiler<'_> {
    /// Takes the next `count` registers, and gives the first.
    pub(super) fn reserve(&mut self, count: usize) -> Compiled<Register> {
        let first = self.function.free;
        if usize::from(first) + count >= OPEN.into() {
            return self.error("function or expression is too complex");
        }
        self.function.free += count as u8;
        self.function.peak = self.function.peak.max(self.function.free);
        Ok(first)
    }

    /// Frees the registers from `mark` on, and picks one for a result: `wanted`, or else `mark`.
    pub(super) fn result_register(
        &mut self,
        mark: Register,
        wanted: Option<Register>,
    ) -> Compiled<Register> {
        self.function.free = mark;
        wanted.map_or_else(|| self.reserve(1), Ok)
    }

    /// Counts an operation of the source that needs no instruction.
    pub(super) fn spend(&mut self, cycles: i32) {
        if self.function.unpaid > MAX_UNPAID {
            let (peak, next) = (self.function.peak, self.new_label());
            self.write(Instruction::Jump { jump: next.jump() });
            self.place(next);
            self.function.peak = peak;
        }
        self.function.unpaid += cycles;
    }

    /// Adds an instruction that stands for source operations costing `cycles`.
    pub(super) fn emit(&mut self, cycles: i32, instruction: Instruction) {
        self.spend(cycles);
        self.write(instruction);
    }

    fn write(&mut self, mut instruction: Instruction) {
        let function = &mut *self.function;
        if function.joins_last(&instruction) {
            function.peak = function.free;
            return;
        }
        if let Some(jump) = instruction.jump_mut() {
            jump.cost = function.unpaid as i16;
        }
        if let Some(cost) = instruction.cost_mut() {
            *cost = std::mem::take(&mut function.unpaid) as i16;
        }
        if matches!(instruction, Instruction::Jump { .. }) {
            function.unpaid = 0;
        }
        let statement = function.statement.take().filter(|_| !self.in_library).map(|span| {
            self.program.statements.push(span);
            self.program.statements.len() as u32 - 1
        });
        let line = if self.in_library { 0 } else { self.here.line };
        function.notes.push(Note { line, statement, live: function.peak });
        function.code.push(instruction);
        function.peak = function.free;
    }

    /// Lets errors of the last instruction name what is in `register`.
    pub(super) fn name_operand(&mut self, register: Register, origin: Option<Origin>) {
        if let Some(origin) = origin.filter(|_| !self.in_library) {
            self.function.named_operands.push(NamedOperand {
                pc: self.function.pc() - 1,
                register,
                origin,
            });
        }
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.function.labels.push((0, 0));
        Label(self.function.labels.len() as u32 - 1)
    }

    /// Puts `label` before the next instruction.
    pub(super) fn place(&mut self, label: Label) {
        self.function.last_label = self.function.pc();
        self.function.labels[label.0 as usize] = (self.function.pc(), self.function.unpaid as i16);
    }

    pub(super) fn jump(&mut self, cycles: i32, label: Label) {
        self.emit(cycles, Instruction::Jump { jump: label.jump() });
    }

    /// Starts a function inside the current one.
    pub(super) fn open_function(&mut self) {
        self.outer.push(std::mem::take(&mut *self.function));
        (self.function.free, self.function.peak) = (1, 1);
    }

    /// Moves the innermost function to the program, and gives its prototype's index.
    pub(super) fn close_function(&mut self, title: String) -> u32 {
        let mut function =
            std::mem::replace(&mut *self.function, self.outer.pop().unwrap_or_default());
        let (program, length) = (&mut self.program, function.pc());
        let entry = program.code.len() as u32;
        for jump in function.code.iter_mut().filter_map(Instruction::jump_mut) {
            let (pc, unpaid) = function.labels[jump.target as usize];
            *jump = Jump { cost: jump.cost - unpaid, target: entry + pc };
        }
        for (instruction, next) in function.code.iter_mut().zip(entry + 1..) {
            if let Instruction::Call { back, .. } = instruction {
                *back = next;
            }
        }
        program.code.append(&mut function.code);
        program.notes.append(&mut function.notes);
        program.named_operands.extend(
            function
                .named_operands
                .iter()
                .map(|operand| NamedOperand { pc: entry + operand.pc, ..*operand }),
        );
        let upvalues = function.upvalues.iter();
        let locals = upvalues.map(|upvalue| Local {
            name: upvalue.name.into(),
            place: upvalue.place,
            scope: 0..length,
        });
        program.prototypes.push(Prototype {
            entry,
            parameters: function.parameters,
            variadic: function.variadic,
            captures: function.upvalues.iter().map(|upvalue| upvalue.capture).collect(),
            title,
            locals: locals.chain(function.locals).collect(),
        });
        program.prototypes.len() as u32 - 1
    }
}
