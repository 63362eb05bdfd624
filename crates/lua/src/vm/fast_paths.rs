//! The inner loop's helpers: operations that need no call and raise no error.

use crate::code::{Capture, Hint, Program};
use crate::heap::{Heap, Table, WINDOW};
use crate::syntax::UnaryOp;
use crate::value::{Value, Word};
use crate::{Host, Number};

/// How many `__index` tables the loop follows by itself, for free.
pub(super) const QUICK_HOPS: usize = 4;

/// Whether a numeric `for` has yet to pass its limit.
#[inline(always)]
pub(super) fn within(counter: i64, limit: Value, step: Value) -> bool {
    if step.raw() > 0 { counter <= limit.raw() } else { counter >= limit.raw() }
}

/// Applies `-`, `~` or a peek.
#[inline]
pub(super) fn unary(number: Number, op: UnaryOp, host: &dyn Host) -> Number {
    let byte = |offset| host.peek((number.to_int() as u16).wrapping_add(offset));
    number.apply_unary(op).unwrap_or_else(|| match op {
        UnaryOp::Peek4 => Number::from_bits(i32::from_le_bytes([0, 1, 2, 3].map(byte))),
        UnaryOp::Peek2 => Number::from_int(i16::from_le_bytes([0, 1].map(byte)).into()),
        _ => Number::from_int(byte(0).into()),
    })
}

/// `a == b`, unless `__eq` may have a say.
#[inline(always)]
pub(super) fn equal(heap: &Heap, a: Value, b: Value) -> Option<bool> {
    let may_ask = |table| {
        heap.metatable(table).is_some_and(|metatable| metatable.may_have(Word::Equal.value()))
    };
    (a == b || !heap.table(a).is_some_and(may_ask)).then_some(a == b)
}

/// `table[key]`, unless that takes a function or a long search.
#[inline(never)]
pub(super) fn get_anywhere(heap: &Heap, table: &Table, key: Value) -> Option<Value> {
    inherit(heap, table, |table| table.get(key))
}

/// As [`get_anywhere`], for a string.
#[inline(never)]
pub(super) fn search_field(heap: &Heap, table: &Table, key: Value, hint: &Hint) -> Option<Value> {
    inherit(heap, table, |table| match table.entries.get(hint.get()) {
        Some(entry) if entry.key == key => entry.value,
        _ => table.find(key).map_or(Value::NIL, |position| {
            hint.set(position);
            table.entries[position].value
        }),
    })
}

/// Looks in `table`, then along a short chain of `__index` tables.
#[inline(always)]
fn inherit<'a>(
    heap: &'a Heap,
    mut table: &'a Table,
    look: impl Fn(&Table) -> Value,
) -> Option<Value> {
    for _ in 0..=QUICK_HOPS {
        let value = look(table);
        let Some(metatable) = heap.metatable(table).filter(|_| value.is_nil()) else {
            return Some(value);
        };
        match metatable.field(Word::Index.value()) {
            Value::NIL => return Some(Value::NIL),
            parent => table = heap.table(parent)?,
        }
    }
    None
}

/// Sets `table[key]`, unless the key is nil or `__newindex` has a say.
#[inline(never)]
pub(super) fn set_plainly(heap: &mut Heap, id: usize, key: Value, value: Value) -> Option<()> {
    let table = &heap.tables[id];
    let diverts = |metatable: &Table| {
        !metatable.field(Word::NewIndex.value()).is_nil() && table.get(key).is_nil()
    };
    let is_plain = !key.is_nil() && !heap.metatable(table).is_some_and(diverts);
    is_plain.then(|| heap.tables[id].set(key, value, &mut heap.room))
}

#[inline(never)]
pub(super) fn set_field(
    heap: &mut Heap,
    id: usize,
    key: Value,
    value: Value,
    hint: &Hint,
) -> Option<()> {
    let table = &mut heap.tables[id];
    match table.find(key) {
        Some(position) if !table.entries[position].value.is_nil() => {
            hint.set(position);
            table.entries[position].value = value;
            Some(())
        }
        _ => set_plainly(heap, id, key, value),
    }
}

#[inline(never)]
pub(super) fn new_closure(
    heap: &mut Heap,
    program: &Program,
    prototype: u32,
    registers: &mut [Value; WINDOW],
    to: u8,
) {
    let prototype = &program.prototypes[prototype as usize];
    let closure = heap.new_closure(prototype);
    // First, so that a local function can capture itself.
    registers[usize::from(to)] = closure;
    for capture in &prototype.captures {
        let value = match *capture {
            Capture::Register(register) => registers[usize::from(register)],
            Capture::Upvalue(index) => {
                heap.closures[registers[0].id()].upvalues[usize::from(index)]
            }
        };
        heap.closures[closure.id()].upvalues.push(value);
    }
}
