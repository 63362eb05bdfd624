//! Compiles chains, calls and lists of values.

use super::assign::{Target, origin};
use super::expression::Operand;
use super::{Compiled, Compiler};
use crate::code::{Hint, Instruction, Location, OPEN, Origin, Register, Want};
use crate::cost;
use crate::syntax::{Expr, ExprKind, Span, Suffix, SuffixKind};

/// A call whose function and arguments are in place.
struct Prepared {
    slot: Register,
    count: u8,
    origin: Option<Origin>,
    here: Span,
}

impl<'a> Compiler<'a> {
    /// The value of `first` followed by `suffixes`.
    pub(super) fn chain(
        &mut self,
        first: &'a Expr,
        suffixes: &'a [Suffix],
        wanted: Option<Register>,
    ) -> Compiled<Operand> {
        let mark = self.function.free;
        let mut operand = self.operand(first.into(), None)?;
        for (index, suffix) in suffixes.iter().enumerate() {
            operand = match self.suffix(operand, suffix, mark)? {
                Some(target) => {
                    self.fetch(target, mark, wanted.filter(|_| index + 1 == suffixes.len()))?
                }
                None => Location::Register(mark).into(),
            };
        }
        Ok(operand)
    }

    /// Gives a field or an index as a target. Makes a call, leaving its result in `mark`.
    pub(super) fn suffix(
        &mut self,
        operand: Operand,
        suffix: &'a Suffix,
        mark: Register,
    ) -> Compiled<Option<Target>> {
        Ok(match &suffix.kind {
            SuffixKind::Field(name) => Some(self.field(operand, name)),
            SuffixKind::Index(key) => {
                Some(Self::index(operand, self.operand(key.into(), None)?, suffix.span))
            }
            SuffixKind::Call(_) | SuffixKind::Method(..) => {
                let call = self.prepare_suffix(operand, suffix, mark)?;
                self.call(call, Want::One)?;
                None
            }
        })
    }

    fn prepare(&mut self, call: &'a Expr) -> Compiled<Prepared> {
        let slot = self.function.free;
        self.here = call.span;
        match &call.kind {
            ExprKind::Chain(first, suffixes) => {
                let function = self.chain(first, &suffixes[..suffixes.len() - 1], None)?;
                self.prepare_suffix(function, &suffixes[suffixes.len() - 1], slot)
            }
            ExprKind::Print(arguments) => {
                let print = self.variable_spelt(b"print", false)?;
                let print = self.fetch(print, slot, None)?;
                self.push_operand(print, slot)?;
                Ok(Prepared {
                    slot,
                    count: self.push_all(arguments)?,
                    origin: None,
                    here: call.span,
                })
            }
            _ => self.error("a call expected"),
        }
    }

    fn prepare_suffix(
        &mut self,
        operand: Operand,
        suffix: &'a Suffix,
        slot: Register,
    ) -> Compiled<Prepared> {
        let here = suffix.span;
        match &suffix.kind {
            SuffixKind::Call(arguments) => {
                self.push_operand(operand, slot)?;
                Ok(Prepared {
                    slot,
                    count: self.push_all(&arguments.values)?,
                    origin: operand.origin,
                    here,
                })
            }
            SuffixKind::Method(name, arguments) => {
                let (table, key) = (self.in_register(operand)?, self.heap.new_string(&name.text));
                (self.function.free, self.here) = (slot, here);
                self.reserve(2)?;
                self.emit(
                    cost::NORMAL,
                    Instruction::GetMethod { to: slot, table, hint: Hint::default(), key },
                );
                self.name_operand(table, operand.origin);
                let count = self.push_all(&arguments.values)?.saturating_add(1);
                Ok(Prepared { slot, count, origin: origin("method", name), here })
            }
            _ => self.error("a call expected"),
        }
    }

    fn call(
        &mut self,
        Prepared { slot, count, origin, here }: Prepared,
        want: Want,
    ) -> Compiled<Register> {
        self.here = here;
        self.emit(cost::NORMAL, Instruction::Call { slot, count, want, cost: 0, back: 0 });
        self.name_operand(slot, origin);
        self.keep_results(slot, want)
    }

    fn keep_results(&mut self, first: Register, want: Want) -> Compiled<Register> {
        self.function.free = first;
        self.reserve(if let Want::Several(count) = want { count.into() } else { 1 })
    }

    /// Makes a tail call, and gives the register from which a built-in's results stand.
    pub(super) fn tail_call(&mut self, call: &'a Expr) -> Compiled<Register> {
        let Prepared { slot, count, origin, here } = self.prepare(call)?;
        self.here = here;
        self.emit(cost::NORMAL, Instruction::TailCall { slot, count, cost: 0 });
        self.name_operand(slot, origin);
        Ok(slot)
    }

    /// Puts the values of a call or of `...` in the next registers, and gives the first.
    pub(super) fn multiple(&mut self, expression: &'a Expr, want: Want) -> Compiled<Register> {
        if expression.kind != ExprKind::Vararg {
            let call = self.prepare(expression)?;
            return self.call(call, want);
        }
        self.here = expression.span;
        if !self.function.variadic {
            return self.error("cannot use '...' outside a variadic function");
        }
        let first = self.keep_results(self.function.free, want)?;
        self.emit(
            cost::NORMAL,
            Instruction::Varargs { first, parameters: self.function.parameters, want },
        );
        Ok(first)
    }

    /// Puts values in the next registers, and gives their count, or [`OPEN`].
    pub(super) fn push_all(&mut self, values: &'a [Expr]) -> Compiled<u8> {
        for (index, value) in values.iter().enumerate() {
            if index + 1 == values.len() && value.is_multiple() {
                return self.multiple(value, Want::All).map(|_| OPEN);
            }
            self.push(value.into())?;
        }
        Ok(values.len() as u8)
    }

    /// Puts values in the next `count` registers, dropping extra ones and adding nils.
    pub(super) fn push_exactly(&mut self, values: &'a [Expr], count: usize) -> Compiled {
        let first = self.function.free;
        for (index, value) in values.iter().enumerate() {
            if index + 1 == values.len() && value.is_multiple() && count > values.len() {
                let missing = u8::try_from(count - index).unwrap_or(OPEN);
                return self.multiple(value, Want::Several(missing)).map(drop);
            }
            self.push(value.into())?;
        }
        if let Some(missing @ 1..) = count.checked_sub(values.len()) {
            let first = self.reserve(missing)?;
            let cycles = cost::LIGHT + (missing / cost::VALUES_A_CYCLE) as i32;
            self.emit(cycles, Instruction::LoadNils { first, count: missing as u8 });
        }
        self.function.free = first + count as u8;
        Ok(())
    }
}
