//! The collector: mark and sweep, all at once.

use std::collections::{BTreeMap, BTreeSet};

use super::arena::recycle;
use super::{Closure, GLOBALS, Heap, MAX_HEAP, Table, Thread, size};
use crate::code::Program;
use crate::cost;
use crate::value::{Value, Word, tag};

/// The least that may be allocated between collections, while the limit allows.
const LEAST_ROOM: i64 = 192 << 10;

/// One collection: add the roots, then finish.
pub(crate) struct Collection<'a> {
    heap: &'a mut Heap,
    program: &'a Program,
    /// Marked objects whose contents have yet to be marked.
    pending: Vec<Value>,
    /// Values in weak-keyed tables, by the unmarked key that would keep them alive.
    dependants: BTreeMap<i64, Vec<Value>>,
    /// Tables that may hold something that dies: weak ones, and those with removed keys.
    to_clear: Vec<usize>,
    bytes: i64,
}

impl Heap {
    pub fn collect<'a>(&'a mut self, program: &'a Program) -> Collection<'a> {
        let mut collection = Collection {
            heap: self,
            program,
            pending: Vec::new(),
            dependants: BTreeMap::new(),
            to_clear: Vec::new(),
            bytes: 0,
        };
        collection.mark(GLOBALS);
        collection.mark_all(&program.added_strings);
        (0..program.statics).for_each(|id| collection.mark(Value::new(tag::CELL, id)));
        (0..program.routines).for_each(|id| collection.mark(Value::new(tag::CLOSURE, id)));
        collection
    }

    fn set_threshold(&mut self, bytes: i64) {
        self.threshold =
            if self.due.is_empty() { (bytes + bytes.max(LEAST_ROOM)).min(MAX_HEAP) } else { 0 };
        self.room = self.threshold - bytes;
    }

    pub fn has_due_finalisers(&self) -> bool {
        !self.due.is_empty()
    }

    /// A list of the tables whose `__gc` is due, if there are any.
    pub fn take_due_finalisers(&mut self) -> Option<Value> {
        let due = Some(std::mem::take(&mut self.due)).filter(|due| !due.is_empty())?;
        let list = self.new_list(&due);
        self.set_threshold(self.bytes());
        Some(list)
    }

    /// Whether `value` is an object that nothing has reached. Strings count as plain values.
    fn is_unreached(&self, value: Value) -> bool {
        match value.tag() {
            tag::TABLE => !self.tables.is_marked(value.id()),
            tag::CLOSURE | tag::WALKER => !self.closures.is_marked(value.id()),
            tag::COROUTINE => !self.coroutines.is_marked(value.id()),
            _ => false,
        }
    }
}

impl Collection<'_> {
    #[inline]
    pub fn mark(&mut self, value: Value) {
        let newly = match value.tag() {
            ..tag::STRING => return,
            tag::STRING => return self.heap.strings.mark(value),
            tag::TABLE => self.heap.tables.mark(value.id()),
            tag::CLOSURE | tag::WALKER => self.heap.closures.mark(value.id()),
            tag::COROUTINE => self.heap.coroutines.mark(value.id()),
            _ => self.heap.cells.mark(value.id()),
        };
        if newly {
            self.pending.push(value);
        }
    }

    pub fn mark_all(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.mark(value));
    }

    pub fn mark_thread(&mut self, thread: &mut Thread) {
        self.mark_all(thread.tidy(self.program));
        self.bytes += thread.size();
    }

    fn propagate(&mut self) {
        while let Some(object) = self.pending.pop() {
            let id = object.id();
            // Each object is taken out of the heap while its contents are marked.
            match object.tag() {
                tag::TABLE => self.mark_table(object),
                tag::CLOSURE | tag::WALKER => {
                    let upvalues = std::mem::take(&mut self.heap.closures[id].upvalues);
                    self.mark_all(&upvalues);
                    self.bytes += Closure::size(upvalues.len());
                    self.heap.closures[id].upvalues = upvalues;
                }
                tag::COROUTINE => {
                    let mut thread = std::mem::take(&mut self.heap.coroutines[id].thread);
                    self.mark_thread(&mut thread);
                    self.heap.coroutines[id].thread = thread;
                }
                _ => {
                    self.mark(self.heap.cells[id]);
                    self.bytes += size::CELL;
                }
            }
            if let Some(values) = self.dependants.remove(&object.raw()) {
                self.mark_all(&values);
            }
        }
    }

    fn mark_table(&mut self, object: Value) {
        let mode = self.heap.string(self.heap.metamethod(object, Word::Mode)).unwrap_or_default();
        let mode = &mode[..mode.len().min(8)];
        let (weak_keys, weak_values) = (mode.contains(&b'k'), mode.contains(&b'v'));
        let table = std::mem::take(&mut self.heap.tables[object.id()]);
        if table.has_metatable() {
            self.mark(Value::new(tag::TABLE, table.metatable));
        }
        for &item in table.list.iter().filter(|item| !weak_values || item.is_string()) {
            self.mark(item);
        }
        let mut may_lose = weak_values;
        for entry in &table.entries {
            let holds_value = !weak_values || entry.value.is_string();
            if (weak_keys || entry.value.is_nil()) && self.heap.is_unreached(entry.key) {
                may_lose = true;
                if entry.value.is_string() {
                    self.mark(entry.value);
                } else if holds_value && entry.value.tag() > tag::STRING {
                    self.dependants.entry(entry.key.raw()).or_default().push(entry.value);
                    self.heap.owed += cost::WEAK_KEY;
                }
            } else {
                self.mark(entry.key);
                if holds_value {
                    self.mark(entry.value);
                }
            }
        }
        if may_lose {
            self.to_clear.push(object.id());
        }
        self.heap.tables[object.id()] = table;
    }

    fn clear_unreached(&mut self, id: usize) {
        let mut table = std::mem::take(&mut self.heap.tables[id]);
        for item in table.list.iter_mut().filter(|item| self.heap.is_unreached(**item)) {
            *item = Value::NIL;
        }
        table.drop_trailing_holes(&mut 0);
        for entry in &mut table.entries {
            if self.heap.is_unreached(entry.key) {
                (entry.key, entry.value) = (Value::NIL, Value::NIL);
            } else if self.heap.is_unreached(entry.value) {
                entry.value = Value::NIL;
            }
        }
        self.heap.tables[id] = table;
    }

    /// Frees all that the roots do not reach, but for the tables whose `__gc` is now due. If there
    /// are any, it leaves no room, so that the VM comes to run them.
    pub fn finish(mut self) {
        let results = std::mem::take(&mut self.heap.results);
        self.mark_all(&results);
        self.heap.results = results;
        self.propagate();

        let (mut watched, mut seen) = (std::mem::take(&mut self.heap.finalisable), BTreeSet::new());
        watched.retain(|table| seen.insert(table.raw()));
        let mut due: Vec<Value> =
            watched.extract_if(.., |table| self.heap.is_unreached(*table)).collect();
        due.reverse();
        due.append(&mut self.heap.due);
        self.bytes += watched.len() as i64 * size::VALUE;
        self.heap.finalisable = watched;
        self.mark_all(&due);
        self.heap.due = due;
        self.propagate();

        for id in std::mem::take(&mut self.to_clear) {
            self.clear_unreached(id);
        }
        let mut addresses = std::mem::take(&mut self.heap.addresses);
        addresses.retain(|&object, _| !self.heap.is_unreached(Value::from_raw(object)));
        self.heap.addresses = addresses;
        self.sweep();
    }

    fn sweep(self) {
        let (heap, mut bytes) = (self.heap, self.bytes);
        bytes += heap.strings.sweep();
        heap.tables.sweep(Table::release, |_, table| {
            table.trim();
            bytes += table.size();
        });
        heap.closures.sweep(|closure| recycle(&mut closure.upvalues), |_, _| ());
        heap.cells.sweep(|_| (), |_, _| ());
        heap.coroutines.sweep(|coroutine| coroutine.thread.release(), |_, _| ());
        heap.set_threshold(bytes);
    }
}
