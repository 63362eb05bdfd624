//! Built-ins for types, metatables, variable arguments and coroutines.

use super::{Arguments, NOTHING, Reply, fail, one, several};
use crate::cost;
use crate::heap::Heap;
use crate::value::{Value, Word, tag};

pub(super) fn type_of(_: &mut Heap, arguments: Arguments<'_>) -> Reply {
    arguments.0.first().map_or(NOTHING, |value| one(value.type_word().value()))
}

pub(super) fn assert(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    if arguments.get(0).is_truthy() {
        return several(heap, arguments.0);
    }
    heap.stringify(arguments.get(1)).map_or_else(|| fail(heap, "assertion failed!"), Reply::Error)
}

pub(super) fn select(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let rest = arguments.0.get(1..).unwrap_or_default();
    if heap.string(arguments.get(0)).is_some_and(|text| text.starts_with(b"#")) {
        return one(rest.len() as i32);
    }
    let Some(index) = heap.coerce(arguments.get(0)) else {
        return arguments.reject(heap, "select", 0, "number");
    };
    let start = match index.to_int() {
        index @ 1.. => Some(rest.len().min(index as usize - 1)),
        index @ ..=-1 => rest.len().checked_sub(index.unsigned_abs() as usize),
        0 => None,
    };
    match start {
        Some(start) => several(heap, &rest[start..]),
        None => fail(heap, "bad argument #1 to 'select' (index out of range)"),
    }
}

pub(super) fn setmetatable(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let (table, metatable) = (arguments.get(0), arguments.get(1));
    if !table.is_table() {
        return arguments.reject(heap, "setmetatable", 0, "table");
    }
    if !metatable.is_table() && !metatable.is_nil() {
        return arguments.reject(heap, "setmetatable", 1, "nil or table");
    }
    if !heap.metamethod(table, Word::Metatable).is_nil() {
        return fail(heap, "cannot change a protected metatable");
    }
    heap.set_metatable(table, metatable);
    one(table)
}

pub(super) fn getmetatable(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let Some(table) = heap.table(arguments.get(0)).filter(|table| table.has_metatable()) else {
        return one(Value::NIL);
    };
    match heap.metamethod(arguments.get(0), Word::Metatable) {
        Value::NIL => one(Value::new(tag::TABLE, table.metatable)),
        stand_in => one(stand_in),
    }
}

pub(super) fn rawequal(_: &mut Heap, arguments: Arguments<'_>) -> Reply {
    one(arguments.get(0) == arguments.get(1))
}

pub(super) fn cocreate(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    if !arguments.get(0).is_function() {
        return arguments.reject(heap, "cocreate", 0, "function");
    }
    heap.owed += cost::NEW_COROUTINE;
    one(heap.new_coroutine(arguments.get(0)))
}

pub(super) fn coresume(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let message: &[u8] = match heap.status(arguments.get(0)) {
        Some(Word::Suspended) => return Reply::Resume(arguments.get(0)),
        Some(Word::Dead) => b"cannot resume dead coroutine",
        Some(_) => b"cannot resume non-suspended coroutine",
        None => return arguments.reject(heap, "coresume", 0, "coroutine"),
    };
    let message = heap.new_string(message);
    several(heap, &[false.into(), message])
}

pub(super) fn costatus(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    match heap.status(arguments.get(0)) {
        Some(status) => one(status.value()),
        None => arguments.reject(heap, "costatus", 0, "coroutine"),
    }
}
