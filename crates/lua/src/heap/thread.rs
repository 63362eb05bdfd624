//! The state of one line of execution: the main code, a callback or a coroutine.
//!
//! ```text
//! stack:  ... caller's registers | function, arguments, locals, temporaries | free
//!                                  ^ the call's slot, and the callee's base
//! ```
//!
//! A call's results replace the function and its arguments. A variadic function leaves its extra
//! arguments where they are, and copies itself and its parameters to a base above them.

use super::arena::trim;
use super::{Closure, size};
use crate::code::{Program, Want};
use crate::value::Value;

/// How many slots the stack always has from a base on. A register is a byte, so it indexes a
/// window of this size, even with a few added, without a bounds check.
pub(crate) const WINDOW: usize = 256 + 8;
const FIRST_STACK: usize = WINDOW + 40;
/// The most slots in one stack: half of the heap.
const MAX_STACK: usize = 1 << 17;

/// Where a call's function stands, and what becomes of its results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub slot: u32,
    pub want: Want,
}

/// A call to a Lua function that has not returned, and where its caller goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub pc: u32,
    pub base: u32,
    pub site: Site,
}

/// What a thread does next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Next {
    /// Nothing: it has finished.
    #[default]
    Idle,
    /// The instruction at `pc`.
    Run,
    /// Calls the function at the site, with so many arguments.
    Call(Site, u32),
    /// Hands over so many results, which stand at the site.
    Finish(Site, u32),
    /// Waits for another thread to supply the results of `coresume` or `yield`.
    Wait(Site),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Thread {
    pub stack: Vec<Value>,
    pub frames: Vec<Frame>,
    pub next: Next,
    pub pc: usize,
    pub base: usize,
    /// The end of an open list of values, from the instruction that makes it to the one that uses
    /// it; otherwise 0.
    pub top: usize,
}

impl Closure {
    /// Its base, if it is called at `slot` with `count` arguments.
    #[inline(always)]
    pub fn base(&self, slot: usize, count: usize) -> usize {
        if self.is_variadic() { slot + 1 + count.max(self.parameters().into()) } else { slot }
    }

    /// Makes its missing arguments nil, and moves it and its parameters to its base.
    #[inline(always)]
    pub fn arrange(&self, stack: &mut [Value], slot: usize, count: usize) {
        let (base, parameters) = (self.base(slot, count), usize::from(self.parameters()));
        for missing in count..parameters {
            stack[slot + 1 + missing] = Value::NIL;
        }
        if base != slot {
            stack[base] = std::mem::take(&mut stack[slot]);
            for offset in 1..parameters + 1 {
                stack[base + offset] = std::mem::take(&mut stack[slot + offset]);
            }
        }
    }
}

/// A thread's stack would pass its limit.
pub(crate) struct StackOverflow;

impl Thread {
    /// Sets a new or idle thread to call `function` with no arguments.
    pub fn start(&mut self, function: Value) {
        if self.stack.is_empty() {
            self.stack.resize(FIRST_STACK, Value::NIL);
        }
        self.stop();
        self.stack[0] = function;
        self.next = Next::Call(Site { slot: 0, want: Want::Exit }, 0);
    }

    /// Adds to the arguments of a thread that has not started, or the results of a waiting one.
    #[inline]
    pub fn pass(&mut self, values: &[Value], room: &mut i64) {
        if let Next::Wait(site) = self.next {
            self.next = Next::Finish(site, 0);
        }
        let (start, count) = match &mut self.next {
            Next::Call(site, count) => (site.slot + 1 + *count, count),
            Next::Finish(site, count) => (site.slot + *count, count),
            _ => unreachable!("only a thread that has not started or is waiting takes values"),
        };
        *count += values.len() as u32;
        let start = start as usize;
        if self.stack.len() < start + values.len() + WINDOW {
            self.grow(start + values.len() + WINDOW, room);
        }
        self.stack[start..].iter_mut().zip(values).for_each(|(slot, value)| *slot = *value);
    }

    /// Starts a call to `closure`, which stands at `site` with `count` arguments after it.
    #[inline(never)]
    pub fn enter(
        &mut self,
        closure: &Closure,
        site: Site,
        count: usize,
        room: &mut i64,
    ) -> Result<(), StackOverflow> {
        let base = closure.base(site.slot as usize, count);
        self.reserve(base, room)?;
        closure.arrange(&mut self.stack, site.slot as usize, count);
        self.frames.push(Frame { pc: self.pc as u32, base: self.base as u32, site });
        (self.pc, self.base, self.next) = (closure.entry as usize, base, Next::Run);
        Ok(())
    }

    /// Gives a waiting thread `lead` and `values` as its call's results, and sets it running. It does
    /// nothing, and says so, if that takes more than a copy.
    #[inline(always)]
    pub fn wake(&mut self, lead: Option<Value>, values: &[Value]) -> bool {
        let Next::Wait(Site { slot, want }) = self.next else { return false };
        let wanted = match want {
            Want::One => 1,
            Want::Several(wanted) => wanted.into(),
            _ => return false,
        };
        let (slot, led) = (slot as usize, usize::from(lead.is_some()));
        let count = led + values.len();
        let Some(results) = self.stack.get_mut(slot..slot + count + WINDOW) else { return false };
        match (lead, values) {
            (None, &[only]) | (Some(only), []) => results[0] = only,
            (Some(lead), &[only]) => (results[0], results[1]) = (lead, only),
            _ => {
                results[0] = lead.unwrap_or_default();
                results[led..count].copy_from_slice(values);
            }
        }
        if count < wanted {
            results[count..wanted].fill(Value::NIL);
        }
        self.next = Next::Run;
        true
    }

    pub fn stop(&mut self) {
        self.frames.clear();
        (self.next, self.pc, self.base, self.top) = (Next::Idle, 0, 0, 0);
    }

    /// Empties a dead thread for reuse, keeping a stack that has not grown.
    pub fn release(&mut self) {
        self.stop();
        self.stack.clear();
        self.stack.shrink_to(FIRST_STACK);
        trim(&mut self.frames);
    }

    /// Makes sure of a whole window from `end` on.
    #[inline]
    pub fn reserve(&mut self, end: usize, room: &mut i64) -> Result<(), StackOverflow> {
        if end + WINDOW > self.stack.len() {
            if end + WINDOW > MAX_STACK {
                return Err(StackOverflow);
            }
            self.grow(end + WINDOW, room);
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, needed: usize, room: &mut i64) {
        let length = (needed + needed / 4).min(MAX_STACK).max(needed);
        *room -= (length - self.stack.len()) as i64 * size::VALUE;
        self.stack.resize(length, Value::NIL);
    }

    /// Clears the slots that are not in use, so that none is left naming a freed object, gives
    /// back spare ones, and returns the rest.
    pub fn tidy(&mut self, program: &Program) -> &[Value] {
        let used = match self.next {
            Next::Idle => 0,
            Next::Run => self.top.max(self.base + usize::from(program.notes[self.pc].live)),
            Next::Call(site, count) => (site.slot + 1 + count) as usize,
            Next::Finish(site, count) => (site.slot + count) as usize,
            Next::Wait(site) => site.slot as usize,
        };
        self.stack.truncate(used);
        self.stack.resize(FIRST_STACK.max(used + WINDOW), Value::NIL);
        trim(&mut self.stack);
        trim(&mut self.frames);
        &self.stack[..used]
    }

    /// Its size as the console counts it.
    pub fn size(&self) -> i64 {
        size::THREAD + self.stack.len().saturating_sub(FIRST_STACK) as i64 * size::VALUE
    }
}
