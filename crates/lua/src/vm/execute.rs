//! The inner loop: each instruction's usual case.
//!
//! Anything else (a metamethod, a coercion, an error, a host's built-in) leaves the loop with
//! nothing changed, and is done in full by `operators` or `call`.

use std::hint::{black_box, cold_path};
use std::slice::Iter;

use typein_machine::Pause;

use super::fast_paths::{
    equal, get_anywhere, new_closure, search_field, set_field, set_plainly, unary, within,
};
use super::{Outcome, Stop, Vm, stop};
use crate::code::{Instruction, OPEN, Program, Want};
use crate::heap::{Frame, GLOBALS, Next, Site, WINDOW};
use crate::library::{self, Reply};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::value::{Value, Word, tag};
use crate::{Host, cost};

/// A tail call to a function with no more parameters than this is the quickest.
const FEW_PARAMETERS: usize = 4;
const ENDLESS: &str = "every function ends in a return";

/// Why the loop was left.
enum Exit {
    /// Cycles or room may have run out.
    Check,
    Paused,
    /// The last instruction has yet to be done.
    Unusual,
    /// The function at this site has yet to be called, with so many arguments.
    Call(Site, usize),
    /// A built-in called so has asked for this.
    Reply(Reply, Site, usize),
    /// `yield` or `coresume` is called so, and has nothing to refuse.
    Yield(Site, usize),
    Resume(Value, Site, usize),
}

/// The instructions from `pc` on. An iterator takes less work to step than an index would.
#[inline(always)]
fn starting_at(code: &[Instruction], pc: usize) -> Iter<'_, Instruction> {
    // One test, for the slice and for the next fetch.
    assert!(pc < code.len());
    code[pc..].iter()
}

#[inline(always)]
fn window(stack: &mut [Value], base: u32) -> &mut [Value; WINDOW] {
    window_if_whole(stack, base).expect("a stack has a whole window from every base")
}

#[inline(always)]
fn window_if_whole(stack: &mut [Value], base: u32) -> Option<&mut [Value; WINDOW]> {
    stack.get_mut(base as usize..base as usize + WINDOW)?.try_into().ok()
}

impl Vm {
    /// Runs instructions until the thread has other work. `WATCH` looks at each statement.
    #[inline(never)]
    pub(super) fn execute<const WATCH: bool>(
        &mut self,
        program: &Program,
        host: &mut dyn Host,
        pause: Pause<'_>,
    ) -> Outcome {
        loop {
            match self.execute_usual::<WATCH>(program, host, pause) {
                Exit::Check => return Ok(()),
                Exit::Paused => return stop(Stop::Paused),
                Exit::Unusual => self.operate(&program.code[self.thread.pc - 1], host)?,
                Exit::Call(site, count) => self.call(site, count, host)?,
                Exit::Resume(coroutine, site, count) => self.resume(coroutine, site, count)?,
                Exit::Yield(site, count) => self.suspend(site, count)?,
                Exit::Reply(reply, site, count) => self.obey(reply, site, count)?,
            }
            self.fuel -= std::mem::take(&mut self.heap.owed);
            if self.fuel <= 0 || self.heap.room < 0 || !matches!(self.thread.next, Next::Run) {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn execute_usual<const WATCH: bool>(
        &mut self,
        program: &Program,
        host: &dyn Host,
        pause: Pause<'_>,
    ) -> Exit {
        let code = &program.code[..];
        // From here on, any `black_box` may have changed the VM, for all that the compiler knows.
        black_box(&mut *self);
        let (heap, thread) = (&mut self.heap, &mut self.thread);
        let mut ahead = starting_at(code, thread.pc);
        // One less, as a subtraction tests for below zero by itself.
        let mut fuel = self.fuel - 1;
        let mut registers = window(&mut thread.stack, thread.base as u32);

        let mut this = ahead.next().expect(ENDLESS);

        let exit = 'run: loop {
            /// Does `this`. The empty `black_box` gives each use a block of its own, into which the
            /// compiler copies the loop's jump: see `.cargo/config.toml`.
            macro_rules! go_on {
                () => {{
                    black_box(());
                    continue 'run;
                }};
            }
            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
                ($register:expr, $offset:expr) => {
                    registers[usize::from($register) + $offset]
                };
            }
            macro_rules! go_to {
                ($pc:expr) => {
                    ahead = starting_at(code, $pc as usize)
                };
            }
            macro_rules! unusual {
                () => {{
                    cold_path();
                    break 'run Exit::Unusual;
                }};
            }
            macro_rules! pay {
                ($cycles:expr) => {{
                    fuel -= i64::from($cycles);
                    if fuel < 0 {
                        cold_path();
                        break 'run Exit::Check;
                    }
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $jump:expr) => {
                    if $condition {
                        go_to!($jump.target);
                        pay!($jump.cost);
                    }
                };
            }
            macro_rules! allocated {
                () => {
                    if heap.room < 0 {
                        cold_path();
                        break 'run Exit::Check;
                    }
                };
            }
            /// After work that may have allocated and may owe cycles.
            macro_rules! settle {
                () => {{
                    pay!(std::mem::take(&mut heap.owed));
                    allocated!();
                }};
            }
            macro_rules! number {
                ($register:expr) => {{
                    let value = r!($register);
                    if !value.is_number() {
                        unusual!()
                    }
                    value
                }};
            }
            macro_rules! numbers {
                ($a:expr, $b:expr) => {{
                    let (a, b) = (r!($a), r!($b));
                    if !a.both_numbers(b) {
                        unusual!()
                    }
                    (a, b)
                }};
            }
            macro_rules! table {
                ($register:expr) => {{
                    let value = r!($register);
                    if !value.is_table() {
                        unusual!()
                    }
                    value.id()
                }};
            }
            macro_rules! or_unusual {
                ($option:expr) => {{
                    let Some(value) = $option else { unusual!() };
                    value
                }};
            }
            macro_rules! upvalue {
                ($index:expr) => {
                    heap.closures[registers[0].id()].upvalues[usize::from($index)]
                };
            }
            /// The number of values in a list that starts at a register.
            macro_rules! count {
                ($count:expr, $first:expr) => {
                    if $count == OPEN {
                        std::mem::take(&mut thread.top) - thread.base - $first
                    } else {
                        usize::from($count)
                    }
                };
            }
            /// Does work that calls a function. Values that live across a call crowd each other
            /// out of the host's registers everywhere, so the loop's own are put down meanwhile.
            macro_rules! aside {
                ($work:expr) => {{
                    cold_path();
                    (thread.pc, self.fuel) = (code.len() - ahead.len(), fuel);
                    let result = $work;
                    black_box(());
                    (ahead, fuel) = (starting_at(code, thread.pc), self.fuel);
                    registers = window(&mut thread.stack, thread.base as u32);
                    result
                }};
            }
            macro_rules! apply {
                ($a:expr, $op:expr, $b:expr) => {
                    match $op {
                        BinaryOp::Power => aside!($a.power($b, heap.semantics.cuts_powers)).into(),
                        op => $a.apply(op, $b, &heap.semantics).into(),
                    }
                };
            }
            macro_rules! item {
                ($table:expr, $key:expr) => {{
                    let (table, key) = (&heap.tables[table!($table)], $key);
                    match table.list.get(key.list_position()) {
                        Some(&item) if !item.is_nil() => item,
                        _ => or_unusual!(aside!(get_anywhere(heap, table, key))),
                    }
                }};
            }
            macro_rules! field {
                ($table:expr, $key:expr, $hint:expr) => {{
                    let table = &heap.tables[table!($table)];
                    match table.entries.get($hint.get()) {
                        Some(entry) if entry.key == $key && !entry.value.is_nil() => entry.value,
                        _ => or_unusual!(aside!(search_field(heap, table, $key, $hint))),
                    }
                }};
            }
            macro_rules! go_back {
                ($frame:expr, $cost:expr) => {{
                    thread.base = $frame.base as usize;
                    go_to!($frame.pc);
                    registers = window(&mut thread.stack, $frame.base);
                    pay!($cost);
                }};
            }
            /// Does `this`, which is of a kind that `then!` may name. An operand taken by `ref` is
            /// read only when it is wanted, and holds no host register meanwhile.
            macro_rules! run {
                (Move) => {{
                    let Instruction::Move { to, from } = *this else { unreachable!() };
                    r!(to) = r!(from);
                }};
                (MoveTwo) => {{
                    let Instruction::MoveTwo { to, from: [first, second] } = *this else {
                        unreachable!()
                    };
                    r!(to) = r!(first);
                    r!(to, 1) = r!(second);
                }};
                (GetGlobal) => {{
                    let Instruction::GetGlobal { to, position } = *this else { unreachable!() };
                    let globals = &heap.tables[GLOBALS.id()];
                    let value = globals.entries[position as usize].value;
                    if value.is_nil() {
                        cold_path();
                        if globals.has_metatable() {
                            unusual!()
                        }
                    }
                    r!(to) = value;
                }};
                (SetGlobal) => {{
                    let Instruction::SetGlobal { from, position } = *this else { unreachable!() };
                    let globals = &mut heap.tables[GLOBALS.id()];
                    if globals.has_metatable() {
                        cold_path();
                        if globals.entries[position as usize].value.is_nil() {
                            unusual!()
                        }
                    }
                    globals.entries[position as usize].value = r!(from);
                }};
                (GetStatic) => {{
                    let Instruction::GetStatic { to, cell } = *this else { unreachable!() };
                    r!(to) = heap.cells[cell as usize];
                }};
                (GetUpvalue) => {{
                    let Instruction::GetUpvalue { to, index } = *this else { unreachable!() };
                    r!(to) = upvalue!(index);
                }};
                (GetIndex) => {{
                    let Instruction::GetIndex { to, table, key } = *this else { unreachable!() };
                    r!(to) = item!(table, r!(key));
                }};
                (GetField) => {{
                    let Instruction::GetField { to, table, ref hint, key } = *this else {
                        unreachable!()
                    };
                    r!(to) = field!(table, key, hint);
                }};
                (SetIndex) => {{
                    let Instruction::SetIndex { from, table, key } = *this else { unreachable!() };
                    let (id, key, value) = (table!(table), r!(key), r!(from));
                    match heap.tables[id].list.get_mut(key.list_position()) {
                        Some(item) if !item.is_nil() && !value.is_nil() => *item = value,
                        _ => {
                            or_unusual!(aside!(set_plainly(heap, id, key, value)));
                            allocated!();
                        }
                    }
                }};
                (SetField) => {{
                    let Instruction::SetField { from, table, ref hint, key } = *this else {
                        unreachable!()
                    };
                    let (id, value) = (table!(table), r!(from));
                    match heap.tables[id].entries.get_mut(hint.get()) {
                        Some(entry) if entry.key == key && !entry.value.is_nil() => {
                            entry.value = value
                        }
                        _ => {
                            or_unusual!(aside!(set_field(heap, id, key, value, hint)));
                            allocated!();
                        }
                    }
                }};
                (Add) => {{
                    let Instruction::Add { to, a, b } = *this else { unreachable!() };
                    let (a, b) = numbers!(a, b);
                    r!(to) = Value::from_raw(a.raw().wrapping_add(b.raw()));
                }};
                (SubtractConstant) => {{
                    let Instruction::SubtractConstant { to, a, b } = *this else { unreachable!() };
                    r!(to) = Value::from_raw(number!(a).raw().wrapping_sub(b.raw()));
                }};
                (ModuloConstant) => {{
                    let Instruction::ModuloConstant { to, a, b } = *this else { unreachable!() };
                    r!(to) = b.reduce(number!(a).number()).into();
                }};
                (JumpLess) => {{
                    let Instruction::JumpLess { a, b, jump, .. } = *this else { unreachable!() };
                    let (a, b) = numbers!(a, b);
                    jump_if!(a.raw() < b.raw(), jump);
                }};
                (ForNextUp) => {{
                    let Instruction::ForNextUp { counter, jump } = *this else { unreachable!() };
                    if let Some(next) = r!(counter).raw().checked_add(r!(counter, 2).raw())
                        && next <= r!(counter, 1).raw()
                    {
                        r!(counter) = Value::from_raw(next);
                        r!(counter, 3) = Value::from_raw(next);
                        jump_if!(true, jump);
                    }
                }};
                (ReturnOne) => {{
                    let Instruction::ReturnOne { from, ref cost } = *this else { unreachable!() };
                    let frame = *or_unusual!(thread.frames.last());
                    match frame.site.want {
                        Want::One => _ = thread.frames.pop(),
                        Want::All => {
                            thread.frames.pop();
                            thread.top = thread.base + 1;
                        }
                        _ => unusual!(),
                    }
                    registers[0] = r!(from);
                    go_back!(frame, *cost);
                }};
                (Call) => {{
                    let Instruction::Call { slot, count, ref want, ref cost, ref back } = *this
                    else {
                        unreachable!()
                    };
                    let function = r!(slot);
                    if function.tag() != tag::CLOSURE {
                        let first = usize::from(slot) + 1;
                        let count = count!(count, first);
                        let site = Site { slot: thread.base as u32 + u32::from(slot), want: *want };
                        fuel -= i64::from(*cost);
                        if function == library::YIELD {
                            break 'run Exit::Yield(site, count);
                        } else if function == library::CORESUME
                            && count > 0
                            && heap.status(r!(slot, 1)) == Some(Word::Suspended)
                        {
                            break 'run Exit::Resume(r!(slot, 1), site, count);
                        }
                        let (tag::NATIVE, Some(arguments)) =
                            (function.tag(), registers.get(first..first + count))
                        else {
                            break 'run Exit::Call(site, count);
                        };
                        match (aside!(library::call(function, heap, arguments)), *want) {
                            (Reply::One(value), Want::One) => r!(slot) = value,
                            (Reply::One(value), Want::All) => {
                                (r!(slot), thread.top) = (value, site.slot as usize + 1)
                            }
                            (reply, _) => break 'run Exit::Reply(reply, site, count),
                        }
                        settle!();
                        this = ahead.next().expect(ENDLESS);
                        go_on!();
                    }
                    // A push that might allocate would have every call save the host's registers.
                    if thread.frames.len() == thread.frames.capacity() {
                        unusual!()
                    }
                    let closure = &heap.closures[function.id()];
                    // `OPEN` wraps to 0, so one test finds every call with arguments to arrange.
                    if u32::from(count.wrapping_add(1)) <= closure.plain_count {
                        cold_path();
                        let Instruction::Call { slot, count, want, back, .. } = *black_box(this)
                        else {
                            unreachable!()
                        };
                        let slot = thread.base + usize::from(slot);
                        let given =
                            if count == OPEN { thread.top - slot - 1 } else { count.into() };
                        let base = closure.base(slot, given);
                        or_unusual!(window_if_whole(&mut thread.stack, base as u32));
                        let site = Site { slot: slot as u32, want };
                        thread.frames.push(Frame { pc: back, base: thread.base as u32, site });
                        closure.arrange(&mut thread.stack, slot, given);
                        (thread.base, thread.top) = (base, 0);
                        registers = window(&mut thread.stack, base as u32);
                    } else {
                        let site = Site { slot: thread.base as u32 + u32::from(slot), want: *want };
                        registers = or_unusual!(window_if_whole(&mut thread.stack, site.slot));
                        thread.frames.push(Frame { pc: *back, base: thread.base as u32, site });
                        thread.base = site.slot as usize;
                    }
                    go_to!(closure.entry);
                    pay!(*cost);
                }};
                (JumpLessConstant) => {{
                    let Instruction::JumpLessConstant { a, jump, b, .. } = *this else {
                        unreachable!()
                    };
                    jump_if!(number!(a).number() < b, jump);
                }};
            }
            /// Goes on to the next instruction, and does it at once if it is of one of these kinds.
            /// A test for the usual followers is cheaper than the loop's jump table.
            macro_rules! then {
                ($($name:ident),*) => {{
                    this = ahead.next().expect(ENDLESS);
                    match this {
                        $(Instruction::$name { .. } if !WATCH => {
                            run!($name);
                            this = ahead.next().expect(ENDLESS);
                            go_on!()
                        })*
                        _ => go_on!(),
                    }
                }};
            }
            /// `run!`, and then `then!`.
            macro_rules! go {
                ($name:ident $(, $follower:ident)*) => {{
                    run!($name);
                    then!($($follower),*)
                }};
            }

            if WATCH && self.stepping.pauses_at(code.len() - ahead.len() - 1, program, pause) {
                go_to!(code.len() - ahead.len() - 1);
                break Exit::Paused;
            }
            match *this {
                Instruction::Move { .. } => go!(Move, Call, ReturnOne),
                Instruction::MoveTwo { .. } => go!(MoveTwo, Call),
                Instruction::GetGlobal { .. } => go!(GetGlobal, GetGlobal, Move),
                Instruction::SetGlobal { .. } => go!(SetGlobal, GetGlobal),
                Instruction::GetStatic { .. } => go!(GetStatic, SubtractConstant, Move, GetStatic),
                Instruction::GetUpvalue { .. } => go!(GetUpvalue, Move, GetUpvalue),
                Instruction::GetIndex { .. } => go!(GetIndex, Add, GetIndex, JumpLess),
                Instruction::GetField { .. } => go!(GetField, GetField, Add, JumpLessConstant),
                Instruction::SetIndex { .. } => go!(SetIndex, ForNextUp),
                Instruction::SetField { .. } => go!(SetField, GetField),
                Instruction::Add { .. } => go!(Add, ModuloConstant, Call, SetField),
                Instruction::SubtractConstant { .. } => go!(SubtractConstant, GetIndex, Call),
                Instruction::ModuloConstant { .. } => {
                    go!(ModuloConstant, Add, SetGlobal, ReturnOne)
                }
                Instruction::JumpLess { .. } => go!(JumpLess, ReturnOne, GetStatic),
                Instruction::ForNextUp { .. } => go!(ForNextUp, GetIndex, Move),
                Instruction::ReturnOne { .. } => go!(ReturnOne, Add),
                Instruction::Call { .. } => go!(Call, JumpLess, GetField, GetUpvalue),
                Instruction::JumpLessConstant { .. } => go!(JumpLessConstant),

                Instruction::LoadNils { first, count } => {
                    aside!(registers[first.into()..][..count.into()].fill(Value::NIL))
                }

                Instruction::SetStatic { from, cell } => heap.cells[cell as usize] = r!(from),
                Instruction::NewCell { register } => {
                    r!(register) = aside!(heap.new_cell(r!(register)));
                    allocated!();
                }
                Instruction::GetCell { to, cell } => r!(to) = heap.cells[r!(cell).id()],
                Instruction::SetCell { from, cell } => heap.cells[r!(cell).id()] = r!(from),
                Instruction::GetUpvalueCell { to, index } => {
                    r!(to) = heap.cells[upvalue!(index).id()]
                }
                Instruction::SetUpvalueCell { from, index } => {
                    let cell = upvalue!(index);
                    heap.cells[cell.id()] = r!(from);
                }

                Instruction::GetItem { to, table, key } => r!(to) = item!(table, key),
                Instruction::GetMethod { to, table, ref hint, key } => {
                    let method = field!(table, key, hint);
                    r!(to, 1) = r!(table);
                    r!(to) = method;
                    then!(Call);
                }
                Instruction::NewTable { to } => {
                    r!(to) = aside!(heap.new_table());
                    allocated!();
                }
                Instruction::AddField { from, table, key } => {
                    aside!(heap.tables[r!(table).id()].add_entry(key, r!(from), &mut heap.room));
                    allocated!();
                }
                Instruction::SetItems { table, count, start } => {
                    let (id, first) = (r!(table).id(), usize::from(table) + 1);
                    let count = count!(count, first);
                    let items = &thread.stack[thread.base + first..][..count];
                    aside!(heap.tables[id].set_items(start as usize, items, &mut heap.room));
                    allocated!();
                }

                Instruction::Subtract { to, a, b } => {
                    let (a, b) = numbers!(a, b);
                    r!(to) = Value::from_raw(a.raw().wrapping_sub(b.raw()));
                }
                Instruction::Multiply { to, a, b } => {
                    let (a, b) = numbers!(a, b);
                    r!(to) = (a.number() * b.number()).into();
                    then!(Add);
                }
                Instruction::MultiplyConstant { to, a, b, .. } => {
                    r!(to) = (number!(a).number() * b).into();
                    then!(Add, ModuloConstant);
                }
                Instruction::Divide { to, a, b } => {
                    let (a, b) = numbers!(a, b);
                    r!(to) = (a.number() / b.number()).into();
                }
                Instruction::Binary { to, a, b, op } => {
                    let (a, b) = numbers!(a, b);
                    r!(to) = apply!(a.number(), op, b.number());
                }
                Instruction::DivideConstant { to, a, b } => {
                    r!(to) = (number!(a).number() / b).into()
                }
                Instruction::BinaryConstant { to, a, op, swapped, b } => {
                    let a = number!(a).number();
                    let (a, b) = if swapped { (b, a) } else { (a, b) };
                    r!(to) = apply!(a, op, b);
                }
                Instruction::Unary { to, a, op: UnaryOp::Not } => {
                    r!(to) = (!r!(a).is_truthy()).into()
                }
                Instruction::Unary { to, a, op } => {
                    let a = number!(a).number();
                    r!(to) = match a.apply_unary(op) {
                        Some(result) => result.into(),
                        None => aside!(unary(a, op, host)).into(),
                    }
                }
                Instruction::Length { to, a } => {
                    let length = match heap.table(r!(a)) {
                        Some(table) if !table.has_metatable() => table.list.len(),
                        _ if r!(a).is_string() => heap.strings.range(r!(a)).len(),
                        _ => unusual!(),
                    };
                    r!(to) = (length as i32).into();
                }
                Instruction::Concat { to, first, count } => {
                    r!(to) = or_unusual!(aside!(
                        heap.concat(&registers[first.into()..][..count.into()])
                    ));
                    settle!();
                }

                Instruction::Jump { jump } => jump_if!(true, jump),
                Instruction::JumpIf { a, jump } => jump_if!(r!(a).is_truthy(), jump),
                Instruction::Load { to, value } => {
                    r!(to) = value;
                    then!(Call, SetIndex, ReturnOne);
                }
                Instruction::AddConstant { to, a, b, .. } => {
                    r!(to) = Value::from_raw(number!(a).raw().wrapping_add(b.raw()));
                    then!(GetIndex, ModuloConstant);
                }
                Instruction::JumpUnless { a, jump } => {
                    jump_if!(!r!(a).is_truthy(), jump);
                }
                Instruction::JumpLessEqual { a, b, jump, .. } => {
                    let (a, b) = numbers!(a, b);
                    jump_if!(a.raw() <= b.raw(), jump);
                }
                Instruction::JumpGreaterEqualConstant { a, jump, b, .. } => {
                    jump_if!(number!(a).number() >= b, jump);
                }
                Instruction::JumpEqual { a, b, jump } => {
                    jump_if!(or_unusual!(equal(heap, r!(a), r!(b))), jump)
                }
                Instruction::JumpUnequal { a, b, jump } => {
                    jump_if!(!or_unusual!(equal(heap, r!(a), r!(b))), jump)
                }
                Instruction::JumpEqualConstant { a, jump, b } => jump_if!(r!(a) == b, jump),
                Instruction::JumpUnequalConstant { a, jump, b } => jump_if!(r!(a) != b, jump),
                Instruction::JumpLessEqualConstant { a, jump, b, .. } => {
                    jump_if!(number!(a).number() <= b, jump)
                }
                Instruction::JumpGreaterConstant { a, jump, b, .. } => {
                    jump_if!(number!(a).number() > b, jump)
                }
                Instruction::ForStart { counter, jump } => {
                    let (start, limit, step) = (r!(counter), r!(counter, 1), r!(counter, 2));
                    if !start.both_numbers(limit) || !step.is_number() {
                        unusual!()
                    }
                    r!(counter, 3) = start;
                    jump_if!(!within(start.raw(), limit, step), jump);
                }
                Instruction::ForNext { counter, jump } => {
                    let step = r!(counter, 2);
                    // The loop ends rather than wraps.
                    if let Some(next) = r!(counter).raw().checked_add(step.raw())
                        && within(next, r!(counter, 1), step)
                    {
                        (r!(counter), r!(counter, 3)) =
                            (Value::from_raw(next), Value::from_raw(next));
                        jump_if!(true, jump);
                    }
                }
                Instruction::Iterate { iterator, variables, cost } => {
                    let state = [r!(iterator), r!(iterator, 1), r!(iterator, 2)];
                    if state[0].tag() != tag::CLOSURE
                        && let Some((key, value)) =
                            aside!(library::iterate(heap, state, &mut r!(iterator, 3)))
                    {
                        (r!(iterator, 4), r!(iterator, 5)) = (key, value);
                        if variables > 2 {
                            aside!(
                                registers[usize::from(iterator) + 4..][2..variables.into()]
                                    .fill(Value::NIL)
                            );
                        }
                        fuel -= std::mem::take(&mut heap.owed);
                        ahead.next();
                    } else {
                        [r!(iterator, 4), r!(iterator, 5), r!(iterator, 6)] = state;
                    }
                    pay!(cost);
                }
                Instruction::IterateTest { iterator, jump } => {
                    r!(iterator, 2) = r!(iterator, 4);
                    jump_if!(!r!(iterator, 4).is_nil(), jump);
                }

                Instruction::Closure { to, prototype } => {
                    aside!(new_closure(heap, program, prototype, registers, to));
                    allocated!();
                }
                Instruction::TailCall { slot, count, ref cost } => {
                    let (function, slot) = (r!(slot), usize::from(slot));
                    if function.tag() != tag::CLOSURE {
                        let count = count!(count, slot + 1);
                        fuel -= i64::from(*cost);
                        break Exit::Call(
                            Site { slot: (thread.base + slot) as u32, want: Want::All },
                            count,
                        );
                    }
                    let closure = &heap.closures[function.id()];
                    let given = if count == OPEN {
                        thread.top - thread.base - slot - 1
                    } else {
                        count.into()
                    };
                    if or_unusual!(thread.frames.last()).site.slot as usize != thread.base {
                        unusual!()
                    }
                    if slot + given >= WINDOW {
                        unusual!()
                    }
                    let plain = closure.plain_count as usize;
                    if plain <= given.min(FEW_PARAMETERS) {
                        // A loop of a fixed length is unrolled, and needs no checks.
                        for offset in (0..FEW_PARAMETERS + 1).take_while(|&offset| offset <= plain)
                        {
                            registers[offset] = registers[slot + offset];
                        }
                    } else {
                        cold_path();
                        if closure.is_variadic() {
                            unusual!()
                        }
                        for offset in 0..usize::from(closure.parameters()) + 1 {
                            registers[offset] =
                                if offset <= given { registers[slot + offset] } else { Value::NIL };
                        }
                    }
                    thread.top = 0;
                    go_to!(closure.entry);
                    pay!(*cost);
                }
                Instruction::Return { first, count, ref cost } => {
                    let frame = *or_unusual!(thread.frames.last());
                    // A variadic function's results go below its base.
                    let first = thread.base - frame.site.slot as usize + usize::from(first);
                    if count as usize >= cost::VALUES_A_CYCLE || first + usize::from(count) > 255 {
                        unusual!()
                    }
                    registers = window(&mut thread.stack, frame.site.slot);
                    let kept = match frame.site.want {
                        Want::One => 1,
                        Want::Several(wanted) => wanted,
                        Want::All => {
                            thread.top = frame.site.slot as usize + usize::from(count);
                            count
                        }
                        _ => unusual!(),
                    };
                    for offset in 0..kept {
                        r!(offset) = if offset < count {
                            r!((first as u8).wrapping_add(offset))
                        } else {
                            Value::NIL
                        };
                    }
                    thread.frames.pop();
                    go_back!(frame, *cost);
                }
                Instruction::Varargs { first, parameters, want } => {
                    cold_path();
                    let wanted = match want {
                        Want::One => 1,
                        Want::Several(wanted) if usize::from(wanted) < cost::VALUES_A_CYCLE => {
                            wanted
                        }
                        _ => unusual!(),
                    };
                    let start =
                        or_unusual!(thread.frames.last()).site.slot + 1 + u32::from(parameters);
                    let (below, above) = thread.stack.split_at_mut(thread.base);
                    let extras = &below[start as usize..];
                    or_unusual!(window_if_whole(above, u32::from(first) + u32::from(wanted)));
                    for at in 0..usize::from(wanted) {
                        above[usize::from(first) + at] =
                            extras.get(at).copied().unwrap_or_default();
                    }
                    registers = window(&mut thread.stack, thread.base as u32);
                }
            }
            then!();
        };

        (self.thread.pc, self.fuel) = (code.len() - ahead.len(), fuel + 1);
        exit
    }
}
