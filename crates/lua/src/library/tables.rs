//! Built-ins for lists and raw access. Those for lists do nothing when given no table.

use super::{Arguments, NOTHING, Reply, Routine, fail, one};
use crate::cost::{LIBRARY_CALL, UNPACKED_A_CYCLE, VALUES_A_CYCLE};
use crate::heap::Heap;
use crate::value::{Value, Word};

pub(super) fn add(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let (Some(table), Some(&item)) = (heap.table(arguments.get(0)), arguments.0.get(1)) else {
        return NOTHING;
    };
    let length = table.list.len();
    let position = (arguments.int_or(heap, 2, i32::MAX).max(1) as usize - 1).min(length);
    heap.owed += LIBRARY_CALL;
    heap.charge(length - position, VALUES_A_CYCLE);
    heap.tables[arguments.get(0).id()].insert(position, item, &mut heap.room);
    one(item)
}

pub(super) fn del(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let (Some(table), item) = (heap.table(arguments.get(0)), arguments.get(1)) else {
        return NOTHING;
    };
    if !heap.metamethod(item, Word::Equal).is_nil() {
        return Reply::Instead(Routine::DelWithEquality.value());
    }
    let (length, found) = (table.list.len(), table.list.iter().position(|&other| other == item));
    heap.owed += LIBRARY_CALL;
    heap.charge(length, VALUES_A_CYCLE);
    found.map_or(NOTHING, |position| {
        one(heap.tables[arguments.get(0).id()].remove(position, &mut heap.room))
    })
}

pub(super) fn deli(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let Some(length) = heap.table(arguments.get(0)).map(|table| table.list.len()) else {
        return NOTHING;
    };
    let index = if arguments.0.len() > 1 {
        arguments.number(heap, 1).to_int().max(0) as usize
    } else {
        length
    };
    if !(1..=length).contains(&index) {
        return NOTHING;
    }
    heap.owed += LIBRARY_CALL;
    heap.charge(length - index, VALUES_A_CYCLE);
    one(heap.tables[arguments.get(0).id()].remove(index - 1, &mut heap.room))
}

pub(super) fn count(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let list = heap.table(arguments.get(0)).map_or(&[][..], |table| &table.list);
    let Some(wanted) = arguments.0.get(1) else { return one(list.len() as i32) };
    let found = list.iter().filter(|&item| item == wanted).count();
    heap.charge(list.len(), VALUES_A_CYCLE);
    heap.owed += LIBRARY_CALL;
    one(found as i32)
}

pub(super) fn pack(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let table = heap.new_list(arguments.0);
    heap.set(table, Value::character(b'n'), (arguments.0.len() as i32).into());
    heap.owed += LIBRARY_CALL;
    one(table)
}

pub(super) fn unpack(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let Some(length) = heap.table(arguments.get(0)).map(|table| table.list.len()) else {
        return NOTHING;
    };
    let keys = arguments.int_or(heap, 1, 1)..=arguments.int_or(heap, 2, length as i32);
    let table = &heap.tables[arguments.get(0).id()];
    heap.results.extend(keys.map(|key| table.get(key.into())));
    heap.charge(heap.results.len(), UNPACKED_A_CYCLE);
    Reply::Pushed
}

pub(super) fn rawget(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    match heap.table(arguments.get(0)) {
        Some(table) => one(table.get(arguments.get(1))),
        None => arguments.reject(heap, "rawget", 0, "table"),
    }
}

pub(super) fn rawset(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let (table, key) = (arguments.get(0), arguments.get(1));
    if !table.is_table() {
        return arguments.reject(heap, "rawset", 0, "table");
    }
    if key.is_nil() {
        return fail(heap, "table index is nil");
    }
    heap.set(table, key, arguments.get(2));
    one(table)
}

pub(super) fn rawlen(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let subject = arguments.get(0);
    match heap
        .table(subject)
        .map(|table| table.list.len())
        .or(heap.string(subject).map(<[u8]>::len))
    {
        Some(length) => one(length as i32),
        None => arguments.reject(heap, "rawlen", 0, "table or string"),
    }
}
