//! `next`, `pairs`, `ipairs` and `all`, and the short cuts by which `for` runs them.

use super::{Arguments, INEXT, NEXT, NOTHING, Reply, Routine, fail, one, several};
use crate::heap::{Entry, Heap};
use crate::value::{Value, Word, tag};
use crate::{Number, cost};

const END: (Value, Value) = (Value::NIL, Value::NIL);

/// One pass of a `for` over a built-in iterator, without a call; none for any other iterator.
///
/// `cursor` starts as nil. It spares `next` a search for the last key.
#[inline(never)]
pub(crate) fn iterate(
    heap: &mut Heap,
    [iterator, subject, key]: [Value; 3],
    cursor: &mut Value,
) -> Option<(Value, Value)> {
    match iterator {
        NEXT if subject.is_table() => {
            let mut position =
                if cursor.is_nil() { heap.table(subject)?.cursor_after(key)? } else { cursor.id() };
            let pair = advance(heap, subject, &mut position);
            *cursor = Number::from_bits(position as i32).into();
            Some(pair)
        }
        INEXT if subject.is_table() => Some(following_item(heap, subject, key.as_number()?)),
        _ => (iterator.tag() == tag::WALKER).then(|| (walk(heap, iterator), Value::NIL)),
    }
}

#[inline]
fn advance(heap: &mut Heap, table: Value, cursor: &mut usize) -> (Value, Value) {
    let mut skipped = 0;
    let entry = heap.tables[table.id()].next(cursor, &mut skipped);
    heap.charge(skipped, cost::VALUES_A_CYCLE);
    entry.map_or(END, |Entry { key, value }| (key, value))
}

fn following_item(heap: &Heap, table: Value, index: Number) -> (Value, Value) {
    let key = (index + Number::ONE).into();
    Some((key, heap.get(table, key))).filter(|(_, item)| !item.is_nil()).unwrap_or(END)
}

fn pair(heap: &mut Heap, (key, value): (Value, Value)) -> Reply {
    if key.is_nil() { one(key) } else { several(heap, &[key, value]) }
}

pub(super) fn next(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let subject = arguments.get(0);
    let found = match heap.table(subject).map(|table| table.cursor_after(arguments.get(1))) {
        Some(Some(mut cursor)) => advance(heap, subject, &mut cursor),
        Some(None) => return fail(heap, "invalid key to 'next'"),
        None if subject.is_nil() => return NOTHING,
        None => return arguments.reject(heap, "next", 0, "table"),
    };
    pair(heap, found)
}

pub(super) fn inext(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let index = arguments.number(heap, 1);
    pair(heap, following_item(heap, arguments.get(0), index))
}

pub(super) fn pairs(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    start(heap, arguments, Word::Pairs, NEXT, Value::NIL)
}

pub(super) fn ipairs(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    start(heap, arguments, Word::IndexPairs, INEXT, 0.into())
}

fn start(
    heap: &mut Heap,
    arguments: Arguments<'_>,
    event: Word,
    iterator: Value,
    first_key: Value,
) -> Reply {
    let subject = arguments.get(0);
    match heap.metamethod(subject, event) {
        Value::NIL if subject.is_table() => several(heap, &[iterator, subject, first_key]),
        Value::NIL if subject.is_nil() => one(NEXT),
        Value::NIL => arguments.reject(heap, &event.text()[2..], 0, "table"),
        handler => Reply::Instead(handler),
    }
}

pub(super) fn all(heap: &mut Heap, arguments: Arguments<'_>) -> Reply {
    let subject = arguments.get(0);
    if !heap.metamethod(subject, Word::Length).is_nil() {
        return Reply::Instead(Routine::AllWithLength.value());
    }
    heap.owed += cost::LIBRARY_CALL;
    one(heap.new_walker([subject, Number::ZERO.into(), Value::NIL]))
}

/// The next item of an iterator from `all`, or nil.
///
/// It moves on only if the last item is still in its place, so that item may be deleted.
#[inline]
pub(crate) fn walk(heap: &mut Heap, walker: Value) -> Value {
    let [subject, cursor, last] = &mut heap.closures[walker.id()].upvalues[..] else {
        return Value::NIL;
    };
    let mut position = cursor.id();
    heap.owed += cost::LIBRARY_CALL;
    if subject.is_table() {
        let list = &heap.tables[subject.id()].list;
        position += usize::from(list.get(position) == Some(last));
        let holes = list.iter().skip(position).take_while(|item| item.is_nil()).count();
        position += holes;
        heap.owed += (holes / cost::VALUES_A_CYCLE) as i64;
        *last = list.get(position).copied().unwrap_or_default();
    } else if subject.is_string() {
        *last = heap
            .strings
            .get(*subject)
            .get(position)
            .map_or(Value::NIL, |&byte| Value::character(byte));
        position += usize::from(!last.is_nil());
    }
    *cursor = Number::from_bits(position as i32).into();
    *last
}
