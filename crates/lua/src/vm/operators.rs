//! The unusual cases of instructions: coercions, metamethods and errors.

use super::fast_paths::{QUICK_HOPS, unary, within};
use super::{Outcome, Vm, error};
use crate::code::{Instruction, OPEN, Register, Want};
use crate::heap::{GLOBALS, Next, Site};
use crate::library::Routine;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::{Value, Word};
use crate::{Host, cost, widen};

/// How long a chain of `__index` or `__newindex` tables may be.
const MAX_HOPS: usize = 100;

impl Vm {
    /// Does the instruction before `pc`, which the inner loop has left undone.
    #[inline(never)]
    pub(super) fn operate(&mut self, instruction: &Instruction, host: &mut dyn Host) -> Outcome {
        use BinaryOp::{Add, Divide, Modulo, Multiply, Subtract};
        let base = self.thread.base;
        let r = |register: Register| self.thread.stack[base + usize::from(register)];
        let global = |position: u32| self.heap.tables[GLOBALS.id()].entries[position as usize].key;
        let turn = |a: Value, b: Value, swapped: bool| if swapped { [b, a] } else { [a, b] };
        match *instruction {
            Instruction::GetGlobal { to, position } => self.get(to, GLOBALS, global(position)),
            Instruction::GetIndex { to, table, key } => self.get(to, r(table), r(key)),
            Instruction::GetItem { to, table, key }
            | Instruction::GetField { to, table, key, .. } => self.get(to, r(table), key),
            Instruction::GetMethod { to, table, key, .. } => {
                let object = r(table);
                self.store(to + 1, object).and_then(|()| self.get(to, object, key))
            }
            Instruction::SetGlobal { from, position } => {
                self.set(GLOBALS, global(position), r(from))
            }
            Instruction::SetIndex { from, table, key } => self.set(r(table), r(key), r(from)),
            Instruction::SetField { from, table, key, .. } => self.set(r(table), key, r(from)),

            Instruction::Add { to, a, b } => self.binary(to, Add, [r(a), r(b)]),
            Instruction::Subtract { to, a, b } => self.binary(to, Subtract, [r(a), r(b)]),
            Instruction::Multiply { to, a, b } => self.binary(to, Multiply, [r(a), r(b)]),
            Instruction::Divide { to, a, b } => self.binary(to, Divide, [r(a), r(b)]),
            Instruction::Binary { to, a, b, op } => self.binary(to, op, [r(a), r(b)]),
            Instruction::AddConstant { to, a, swapped, b } => {
                self.binary(to, Add, turn(r(a), b, swapped))
            }
            Instruction::SubtractConstant { to, a, b } => self.binary(to, Subtract, [r(a), b]),
            Instruction::MultiplyConstant { to, a, swapped, b } => {
                self.binary(to, Multiply, turn(r(a), b.into(), swapped))
            }
            Instruction::DivideConstant { to, a, b } => self.binary(to, Divide, [r(a), b.into()]),
            Instruction::ModuloConstant { to, a, b } => {
                self.binary(to, Modulo, [r(a), b.number().into()])
            }
            Instruction::BinaryConstant { to, a, op, swapped, b } => {
                self.binary(to, op, turn(r(a), b.into(), swapped))
            }
            Instruction::Unary { to, a, op } => self.unary(to, op, r(a), host),
            Instruction::Length { to, a } => self.unary(to, UnaryOp::Length, r(a), host),
            Instruction::Concat { to, first, count } => self.concat(to, first, count),

            Instruction::JumpEqual { a, b, .. } => self.equality(r(a), r(b), true),
            Instruction::JumpUnequal { a, b, .. } => self.equality(r(a), r(b), false),
            Instruction::JumpLess { a, b, inverted, .. } => self.order(r(a), r(b), true, inverted),
            Instruction::JumpLessEqual { a, b, inverted, .. } => {
                self.order(r(a), r(b), false, inverted)
            }
            Instruction::JumpLessConstant { a, b, inverted, .. } => {
                self.order(r(a), b.into(), true, inverted)
            }
            Instruction::JumpLessEqualConstant { a, b, inverted, .. } => {
                self.order(r(a), b.into(), false, inverted)
            }
            Instruction::JumpGreaterConstant { a, b, inverted, .. } => {
                self.order(b.into(), r(a), true, inverted)
            }
            Instruction::JumpGreaterEqualConstant { a, b, inverted, .. } => {
                self.order(b.into(), r(a), false, inverted)
            }
            Instruction::ForStart { counter, .. } => self.start_for(counter),

            Instruction::Call { slot, count, want, cost, .. } => {
                let count = self.count(count, slot + 1);
                self.fuel -= i64::from(cost);
                self.call(Site { slot: base as u32 + u32::from(slot), want }, count, host)
            }
            Instruction::TailCall { slot, count, cost } => {
                let count = self.count(count, slot + 1);
                let site = self.leave(base + usize::from(slot), count + 1);
                self.fuel -= i64::from(cost);
                self.call(site, count, host)
            }
            Instruction::ReturnOne { from, cost } => self.return_values(from, 1, cost),
            Instruction::Return { first, count, cost } => self.return_values(first, count, cost),
            Instruction::Varargs { first, parameters, want } => {
                self.varargs(first, parameters, want)
            }
            _ => unreachable!("the inner loop does every case of {instruction:?}"),
        }
    }

    fn store(&mut self, to: Register, value: Value) -> Outcome {
        self.thread.stack[self.thread.base + usize::from(to)] = value;
        Ok(())
    }

    fn count(&mut self, count: u8, first: Register) -> usize {
        let start = self.thread.base + usize::from(first);
        if count == OPEN { std::mem::take(&mut self.thread.top) - start } else { count.into() }
    }

    fn return_values(&mut self, first: Register, count: u8, cost: i16) -> Outcome {
        let count = self.count(count, first);
        let site = self.leave(self.thread.base + usize::from(first), count);
        self.fuel -= i64::from(cost);
        self.finish(site, count)
    }

    fn varargs(&mut self, first: Register, parameters: u8, want: Want) -> Outcome {
        let thread = &mut self.thread;
        let called_at =
            thread.frames.last().expect("a running function has a frame").site.slot as usize;
        let (start, slot) =
            (called_at + 1 + usize::from(parameters), thread.base + usize::from(first));
        let count = match want {
            Want::All => thread.base - start,
            Want::Several(wanted) => (thread.base - start).min(wanted.into()),
            _ => (thread.base - start).min(1),
        };
        thread.reserve(slot + count, &mut self.heap.room)?;
        for offset in 0..count {
            thread.stack[slot + offset] = thread.stack[start + offset];
        }
        self.heap.charge(count, cost::VALUES_A_CYCLE);
        self.finish(Site { slot: slot as u32, want }, count)
    }

    /// Arranges a call above the registers that the current instruction uses.
    fn call_metamethod(&mut self, handler: Value, arguments: &[Value], want: Want) -> Outcome {
        let thread = &mut self.thread;
        let slot = thread.base + usize::from(self.program.notes[thread.pc - 1].live);
        thread.reserve(slot + arguments.len(), &mut self.heap.room)?;
        thread.stack[slot] = handler;
        thread.next = Next::Call(Site { slot: slot as u32, want }, 0);
        thread.pass(arguments, &mut self.heap.room);
        self.fuel -= cost::METAMETHOD;
        Ok(())
    }

    /// The first of the operands' metamethods for `event`.
    fn handler(&self, operands: &[Value], event: Word) -> Option<Value> {
        operands
            .iter()
            .map(|&operand| self.heap.metamethod(operand, event))
            .find(|handler| !handler.is_nil())
    }

    fn get(&mut self, to: Register, mut object: Value, key: Value) -> Outcome {
        for hop in 0..MAX_HOPS {
            if object.is_string() {
                return self.store(to, self.heap.character_at(object, key));
            }
            let Some(table) = self.heap.table(object) else {
                return self.type_error("index", object);
            };
            let value = table.get(key);
            self.fuel -= i64::from(hop > QUICK_HOPS);
            match self.handler(&[object], Word::Index).filter(|_| value.is_nil()) {
                None => return self.store(to, value),
                Some(handler) if handler.is_function() => {
                    return self.call_metamethod(handler, &[object, key], Want::Store(to));
                }
                Some(parent) => object = parent,
            }
        }
        error("the chain of __index tables is too long")
    }

    fn set(&mut self, mut object: Value, key: Value, value: Value) -> Outcome {
        for _ in 0..MAX_HOPS {
            let Some(table) = self.heap.table(object) else {
                return self.type_error("index", object);
            };
            match self.handler(&[object], Word::NewIndex).filter(|_| table.get(key).is_nil()) {
                None if key.is_nil() => return error("table index is nil"),
                None => {
                    self.heap.set(object, key, value);
                    return Ok(());
                }
                Some(handler) if handler.is_function() => {
                    return self.call_metamethod(handler, &[object, key, value], Want::One);
                }
                Some(parent) => object = parent,
            }
            self.fuel -= 1;
        }
        error("the chain of __newindex tables is too long")
    }

    fn binary(&mut self, to: Register, op: BinaryOp, operands: [Value; 2]) -> Outcome {
        let (event, converts_strings) = match op {
            BinaryOp::Add => (Word::Add, true),
            BinaryOp::Subtract => (Word::Subtract, true),
            BinaryOp::Multiply => (Word::Multiply, true),
            BinaryOp::Divide => (Word::Divide, true),
            BinaryOp::FloorDivide => (Word::FloorDivide, true),
            BinaryOp::Modulo => (Word::Modulo, true),
            BinaryOp::Power => (Word::Power, true),
            BinaryOp::BitAnd => (Word::BitAnd, false),
            BinaryOp::BitOr => (Word::BitOr, false),
            BinaryOp::BitXor => (Word::BitXor, false),
            BinaryOp::ShiftLeft => (Word::ShiftLeft, false),
            BinaryOp::ShiftRight => (Word::ShiftRight, false),
            BinaryOp::ShiftRightLogical => (Word::ShiftRightLogical, false),
            BinaryOp::RotateLeft => (Word::RotateLeft, false),
            _ => (Word::RotateRight, false),
        };
        let numbers = operands.map(|value| {
            if converts_strings { self.heap.coerce(value) } else { value.as_number() }
        });
        if let [Some(a), Some(b)] = numbers {
            return self.store(to, a.apply(op, b, &self.heap.semantics).into());
        }
        match self.handler(&operands, event) {
            Some(handler) => self.call_metamethod(handler, &operands, Want::Store(to)),
            None if numbers[0].is_none() => self.type_error("perform arithmetic on", operands[0]),
            None => self.type_error("perform arithmetic on", operands[1]),
        }
    }

    fn unary(&mut self, to: Register, op: UnaryOp, operand: Value, host: &dyn Host) -> Outcome {
        let event = match op {
            UnaryOp::Length => Word::Length,
            UnaryOp::BitNot => Word::BitNot,
            UnaryOp::Peek => Word::Peek,
            UnaryOp::Peek2 => Word::Peek2,
            UnaryOp::Peek4 => Word::Peek4,
            _ => Word::Negate,
        };
        if let Some(handler) = self.handler(&[operand], event) {
            return self.call_metamethod(handler, &[operand, operand], Want::Store(to));
        }
        if op == UnaryOp::Length {
            let Some(table) = self.heap.table(operand) else {
                return self.type_error("get length of", operand);
            };
            return self.store(to, (table.list.len() as i32).into());
        }
        match self.heap.coerce(operand).filter(|_| op != UnaryOp::BitNot) {
            Some(number) => self.store(to, unary(number, op, host).into()),
            None => self.type_error("perform arithmetic on", operand),
        }
    }

    fn concat(&mut self, to: Register, first: Register, count: u8) -> Outcome {
        let parts =
            self.thread.stack[self.thread.base + usize::from(first)..][..count.into()].to_vec();
        match self.handler(&parts, Word::Concat) {
            Some(handler) if count == 2 => self.call_metamethod(handler, &parts, Want::Store(to)),
            Some(_) => self.call_metamethod(Routine::ConcatPairs.value(), &parts, Want::Store(to)),
            None => {
                let culprit =
                    parts.into_iter().rfind(|part| !part.is_string() && !part.is_number());
                self.type_error("concatenate", culprit.unwrap_or_default())
            }
        }
    }

    /// Jumps if the equality of two different values is `sense`.
    fn equality(&mut self, a: Value, b: Value, sense: bool) -> Outcome {
        match self
            .handler(&[a], Word::Equal)
            .filter(|&handler| handler == self.heap.metamethod(b, Word::Equal))
        {
            Some(handler) => self.call_metamethod(handler, &[a, b], Want::Branch(sense)),
            None => self.jump_if(!sense),
        }
    }

    fn order(&mut self, a: Value, b: Value, strict: bool, inverted: bool) -> Outcome {
        if let (Some(a), Some(b)) = (self.heap.string(a), self.heap.string(b)) {
            let (holds, compared) = (if strict { a < b } else { a <= b }, a.len().min(b.len()));
            self.heap.charge(compared, cost::BYTES_A_CYCLE);
            return self.jump_if(holds);
        }
        // Metamethods must see the test that the source has.
        let (a, b, strict, sense) =
            if inverted { (b, a, !strict, false) } else { (a, b, strict, true) };
        if let Some(handler) =
            self.handler(&[a, b], if strict { Word::Less } else { Word::LessEqual })
        {
            return self.call_metamethod(handler, &[a, b], Want::Branch(sense));
        }
        match (self.handler(&[b, a], Word::Less), a.type_name(), b.type_name()) {
            (Some(handler), ..) => self.call_metamethod(handler, &[b, a], Want::Branch(!sense)),
            (None, a, b) if a == b => error(format!("attempt to compare two {a} values")),
            (None, a, b) => error(format!("attempt to compare {a} with {b}")),
        }
    }

    fn jump_if(&mut self, condition: bool) -> Outcome {
        if condition {
            self.take_jump();
        }
        Ok(())
    }

    fn start_for(&mut self, counter: Register) -> Outcome {
        let first = self.thread.base + usize::from(counter);
        for (offset, role) in ["initial value", "limit", "step"].into_iter().enumerate() {
            let Some(number) = self.heap.coerce(self.thread.stack[first + offset]) else {
                return error(format!("'for' {role} must be a number"));
            };
            self.thread.stack[first + offset] = number.into();
        }
        let [start, limit, step] = [0, 1, 2].map(|offset| self.thread.stack[first + offset]);
        self.store(counter + 3, start)
            .and_then(|()| self.jump_if(!within(start.raw(), limit, step)))
    }

    /// The error for an operand of the last instruction, by its name if it has one.
    #[cold]
    pub(super) fn type_error(&self, action: &str, culprit: Value) -> Outcome {
        let (thread, named_operands, kind) =
            (&self.thread, &self.program.named_operands, culprit.type_name());
        let origin = named_operands
            [named_operands.partition_point(|operand| operand.pc as usize + 1 < thread.pc)..]
            .iter()
            .take_while(|operand| operand.pc as usize + 1 == thread.pc)
            .find(|operand| thread.stack[thread.base + usize::from(operand.register)] == culprit)
            .map(|operand| operand.origin);
        let Some(origin) = origin else {
            return error(format!("attempt to {action} a {kind} value"));
        };
        let name = widen(&self.program.source[origin.name.0 as usize..origin.name.1 as usize]);
        error(format!("attempt to {action} {} '{name}' (a {kind} value)", origin.kind))
    }
}
