//! The heap: strings, tables, closures, cells and coroutines, named by their index in an arena.
//!
//! Sizes are counted as a 32-bit Lua 5.2 would roughly count them, never as the host does. So
//! collections, `stat(0)` and running out of memory happen alike on every platform.

mod arena;
mod collect;
mod footprint;
mod strings;
mod table;
mod text;
mod thread;

use std::collections::BTreeMap;

use arena::Arena;
use strings::Strings;
pub(crate) use table::{Entry, MAX_LIST, Table};
pub(crate) use thread::{Frame, Next, Site, StackOverflow, Thread, WINDOW};

use crate::code::Prototype;
use crate::semantics::Semantics;
use crate::value::{Value, Word, tag};

/// The console's limit on live data.
pub(crate) const MAX_HEAP: i64 = 2 << 20;
/// The table of globals is the first table.
pub(crate) const GLOBALS: Value = Value::new(tag::TABLE, 0);
/// 2^64 divided by the golden ratio, which spreads bits well as a multiplier.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// What things weigh, in bytes.
mod size {
    pub const VALUE: i64 = 8;
    pub const STRING: i64 = 17;
    pub const TABLE: i64 = 32;
    pub const ENTRY: i64 = 20;
    pub const CLOSURE: i64 = 16;
    pub const CELL: i64 = 16;
    pub const THREAD: i64 = 512;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Closure {
    /// For each captured variable its cell, or just its value if it is never assigned.
    pub upvalues: Vec<Value>,
    /// Copied from its prototype, to save calls a load.
    pub entry: u32,
    /// A call with at least so many arguments leaves them as they stand. It is the number of
    /// parameters, plus [`VARIADIC`] if there is a `...`.
    pub plain_count: u32,
}

/// More arguments than any call has.
const VARIADIC: u32 = 1 << 31;

impl Closure {
    #[inline]
    pub fn parameters(&self) -> u8 {
        self.plain_count as u8
    }

    #[inline]
    pub fn is_variadic(&self) -> bool {
        self.plain_count >= VARIADIC
    }

    fn size(upvalues: usize) -> i64 {
        size::CLOSURE + upvalues as i64 * size::VALUE
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Coroutine {
    /// Its own thread or, while it runs, that of its resumer: the two are swapped.
    pub thread: Thread,
    /// What `costatus` says.
    pub status: Word,
}

impl Default for Coroutine {
    fn default() -> Self {
        Coroutine { thread: Thread::default(), status: Word::Dead }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Heap {
    pub tables: Arena<Table>,
    pub closures: Arena<Closure>,
    pub cells: Arena<Value>,
    pub coroutines: Arena<Coroutine>,
    pub strings: Strings,
    /// The bytes that may be allocated before the next collection, which is due when negative.
    pub room: i64,
    /// The heap's size when no room is left.
    threshold: i64,
    /// Cycles that built-ins owe for their work. The VM takes them after each.
    pub owed: i64,
    /// The results of the built-in that is running.
    pub results: Vec<Value>,
    /// The tables whose `__gc` has yet to run, oldest first.
    finalisable: Vec<Value>,
    /// Those of them that the last collection found dead, newest first.
    due: Vec<Value>,
    /// The made-up addresses that have been shown for live objects.
    addresses: BTreeMap<i64, u32>,
    last_address: u32,
    pub semantics: Semantics,
}

impl Heap {
    /// A heap with an empty table of globals. It knows its size after its first collection.
    pub fn new(semantics: Semantics) -> Self {
        let mut heap = Heap {
            tables: Arena::default(),
            closures: Arena::default(),
            cells: Arena::default(),
            coroutines: Arena::default(),
            strings: Strings::new(),
            room: 0,
            threshold: 0,
            owed: 0,
            results: Vec::new(),
            finalisable: Vec::new(),
            due: Vec::new(),
            addresses: BTreeMap::new(),
            last_address: 0,
            semantics,
        };
        heap.new_table();
        heap
    }

    /// Its size, with any garbage.
    pub fn bytes(&self) -> i64 {
        self.threshold - self.room
    }

    /// Owes a cycle for every `per_cycle` of `amount`.
    #[inline]
    pub fn charge(&mut self, amount: usize, per_cycle: usize) {
        self.owed += (amount / per_cycle) as i64;
    }

    pub fn new_string(&mut self, text: &[u8]) -> Value {
        self.strings.intern(text, &mut self.room)
    }

    #[inline]
    pub fn new_table(&mut self) -> Value {
        self.room -= size::TABLE;
        Value::new(tag::TABLE, self.tables.allocate())
    }

    pub fn new_list(&mut self, items: &[Value]) -> Value {
        let table = self.new_table();
        self.tables[table.id()].set_items(0, items, &mut self.room);
        table
    }

    #[inline]
    pub fn new_cell(&mut self, value: Value) -> Value {
        self.room -= size::CELL;
        let id = self.cells.allocate();
        self.cells[id as usize] = value;
        Value::new(tag::CELL, id)
    }

    /// A closure whose upvalues the caller must push.
    #[inline]
    pub fn new_closure(&mut self, prototype: &Prototype) -> Value {
        self.room -= Closure::size(prototype.captures.len());
        let id = self.closures.allocate();
        let closure = &mut self.closures[id as usize];
        closure.entry = prototype.entry;
        closure.plain_count =
            u32::from(prototype.parameters) + if prototype.variadic { VARIADIC } else { 0 };
        Value::new(tag::CLOSURE, id)
    }

    pub fn new_walker(&mut self, state: [Value; 3]) -> Value {
        self.room -= Closure::size(state.len());
        let id = self.closures.allocate();
        self.closures[id as usize].upvalues.extend(state);
        Value::new(tag::WALKER, id)
    }

    pub fn new_coroutine(&mut self, function: Value) -> Value {
        self.room -= size::THREAD;
        let id = self.coroutines.allocate();
        let coroutine = &mut self.coroutines[id as usize];
        coroutine.status = Word::Suspended;
        coroutine.thread.start(function);
        Value::new(tag::COROUTINE, id)
    }

    #[inline]
    pub fn table(&self, value: Value) -> Option<&Table> {
        value.is_table().then(|| &self.tables[value.id()])
    }

    /// What `costatus` says, if it is a coroutine.
    #[inline]
    pub fn status(&self, value: Value) -> Option<Word> {
        (value.tag() == tag::COROUTINE).then(|| self.coroutines[value.id()].status)
    }

    /// `rawget`, and nil for what is not a table.
    pub fn get(&self, table: Value, key: Value) -> Value {
        self.table(table).map_or(Value::NIL, |table| table.get(key))
    }

    /// `rawset`, on a table, with a key that is not nil.
    #[inline]
    pub fn set(&mut self, table: Value, key: Value, value: Value) {
        self.tables[table.id()].set(key, value, &mut self.room);
    }

    #[inline]
    pub fn metatable(&self, table: &Table) -> Option<&Table> {
        self.tables.items.get(table.metatable as usize)
    }

    /// A field of the value's metatable, or nil.
    #[inline]
    pub fn metamethod(&self, value: Value, name: Word) -> Value {
        let metatable = self.table(value).and_then(|table| self.metatable(table));
        metatable.map_or(Value::NIL, |metatable| metatable.field(name.value()))
    }

    /// Gives `table` a metatable, or none if `metatable` is nil.
    pub fn set_metatable(&mut self, table: Value, metatable: Value) {
        let was_finalisable = !self.metamethod(table, Word::Finalise).is_nil();
        self.tables[table.id()].metatable =
            if metatable.is_nil() { Table::NO_METATABLE } else { metatable.payload() };
        if !was_finalisable && !self.metamethod(table, Word::Finalise).is_nil() {
            self.finalisable.push(table);
            self.room -= size::VALUE;
        }
    }

    /// A number that stands for an object in text, and that does not give its arena index away.
    pub fn address(&mut self, object: Value) -> u32 {
        *self.addresses.entry(object.raw()).or_insert_with(|| {
            self.last_address = self.last_address.wrapping_add(1);
            self.last_address
        })
    }
}
