//! Calls and returns in their general forms, built-ins, and switching between coroutines.

use super::{Outcome, Stop, Vm, error, stop};
use crate::code::Want;
use crate::heap::{Frame, Next, Site};
use crate::library::{self, Reply, Routine};
use crate::value::{Value, Word, tag};
use crate::{Call, Flow, Host, cost};

impl Vm {
    /// Calls whatever stands at `site`, with `count` arguments after it.
    pub(super) fn call(&mut self, site: Site, count: usize, host: &mut dyn Host) -> Outcome {
        let slot = site.slot as usize;
        let function = self.thread.stack[slot];
        match function.tag() {
            tag::HOSTED => self.call_host(function, site, count, host),
            tag::CLOSURE => {
                let closure = &self.heap.closures[function.id()];
                Ok(self.thread.enter(closure, site, count, &mut self.heap.room)?)
            }
            tag::NATIVE => {
                let reply = library::call(
                    function,
                    &mut self.heap,
                    &self.thread.stack[slot + 1..][..count],
                );
                self.obey(reply, site, count)
            }
            tag::WALKER => {
                self.thread.stack[slot] = library::walk(&mut self.heap, function);
                self.finish(site, 1)
            }
            _ => match self.heap.metamethod(function, Word::Call) {
                handler if handler.is_function() => self.call_through(handler, site, count),
                _ => self.type_error("call", function),
            },
        }
    }

    /// Calls `handler` instead, with the function at `site` as its first argument.
    fn call_through(&mut self, handler: Value, site: Site, count: usize) -> Outcome {
        let slot = site.slot as usize;
        self.thread.reserve(slot + count + 2, &mut self.heap.room)?;
        self.thread.stack.copy_within(slot..=slot + count, slot + 1);
        self.thread.stack[slot] = handler;
        self.thread.next = Next::Call(site, count as u32 + 1);
        self.fuel -= cost::METAMETHOD;
        Ok(())
    }

    /// Leaves the running function, moving `count` values from `first` on down to its slot.
    #[inline]
    pub(super) fn leave(&mut self, first: usize, count: usize) -> Site {
        let thread = &mut self.thread;
        let Frame { pc, base, site } = thread.frames.pop().expect("a running function has a frame");
        for offset in 0..count {
            thread.stack[site.slot as usize + offset] = thread.stack[first + offset];
        }
        (thread.pc, thread.base) = (pc as usize, base as usize);
        self.heap.charge(count, cost::VALUES_A_CYCLE);
        site
    }

    fn call_host(
        &mut self,
        function: Value,
        site: Site,
        count: usize,
        host: &mut dyn Host,
    ) -> Outcome {
        let first = site.slot as usize + 1;
        if function.takes_text()
            && count > 0
            && !self.heap.metamethod(self.thread.stack[first], Word::ToString).is_nil()
        {
            return self.call_through(Routine::CallWithText.value(), site, count);
        }
        self.thread.next = Next::Call(site, count as u32);
        let mut call = Call::new(self, first, count);
        let flow = host.call(function.payload() as u16, &mut call);
        call.finish();
        match flow {
            Ok(Flow::Return) => self.take_results(site).and_then(|count| self.finish(site, count)),
            Ok(Flow::Suspend) => self.take_results(site).and_then(|_| stop(Stop::Suspended)),
            Ok(Flow::Again) => stop(Stop::Suspended),
            Err(message) => error(message),
        }
    }

    /// Moves a built-in's results to `site`, and gives their count.
    #[inline]
    fn take_results(&mut self, site: Site) -> Result<usize, Box<super::Interrupt>> {
        let count = self.heap.results.len();
        self.thread.reserve(site.slot as usize + count, &mut self.heap.room)?;
        self.thread.next = Next::Wait(site);
        self.thread.pass(&self.heap.results, &mut self.heap.room);
        self.heap.results.clear();
        self.heap.charge(count, cost::VALUES_A_CYCLE);
        Ok(count)
    }

    /// Does what a built-in of the language has asked for.
    pub(super) fn obey(&mut self, reply: Reply, site: Site, count: usize) -> Outcome {
        let slot = site.slot as usize;
        match reply {
            Reply::One(value) => {
                self.thread.stack[slot] = value;
                self.finish(site, 1)
            }
            Reply::Pushed => self.take_results(site).and_then(|count| self.finish(site, count)),
            Reply::Instead(function) => {
                self.thread.stack[slot] = function;
                self.thread.next = Next::Call(site, count as u32);
                self.fuel -= cost::METAMETHOD;
                Ok(())
            }
            Reply::Resume(coroutine) => self.resume(coroutine, site, count),
            Reply::Yield => self.suspend(site, count),
            Reply::Error(message) => error(crate::widen(self.heap.strings.get(message))),
        }
    }

    /// Hands over the `count` results that stand at `site`.
    #[inline]
    pub(super) fn finish(&mut self, site: Site, count: usize) -> Outcome {
        let (thread, slot) = (&mut self.thread, site.slot as usize);
        thread.next = Next::Run;
        if count == 0 {
            thread.stack[slot] = Value::NIL;
        }
        match site.want {
            Want::One => {}
            Want::All => thread.top = slot + count,
            Want::Several(wanted) => {
                (count..wanted.into()).for_each(|missing| thread.stack[slot + missing] = Value::NIL)
            }
            Want::Store(to) => thread.stack[thread.base + usize::from(to)] = thread.stack[slot],
            Want::Branch(sense) if thread.stack[slot].is_truthy() == sense => self.take_jump(),
            Want::Branch(_) => {}
            Want::Exit => return self.exit(slot, count),
        }
        Ok(())
    }

    /// Takes the jump of the instruction that has just run.
    pub(super) fn take_jump(&mut self) {
        if let Some(jump) = self.program.code[self.thread.pc - 1].jump() {
            self.thread.pc = jump.target as usize;
            self.fuel -= i64::from(jump.cost);
        }
    }

    /// Ends the running thread with `count` results from `first` on.
    #[inline(never)]
    fn exit(&mut self, first: usize, count: usize) -> Outcome {
        if self.resumed.is_empty() {
            return stop(Stop::Returned(self.thread.stack[first]));
        }
        self.thread.stop();
        self.return_to_resumer(Word::Dead, true, first, count);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn resume(&mut self, coroutine: Value, site: Site, count: usize) -> Outcome {
        if let Some(resumer) = self.resumed.last() {
            self.heap.coroutines[resumer.id()].status = Word::Normal;
        }
        self.resumed.push(coroutine);
        self.heap.charge(count, cost::VALUES_A_CYCLE);
        self.switch(coroutine, Word::Running, None, site.slot as usize + 2, count - 1);
        self.heap.coroutines[coroutine.id()].thread.next = Next::Wait(site);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn suspend(&mut self, site: Site, count: usize) -> Outcome {
        if let Some(&coroutine) = self.resumed.last() {
            self.return_to_resumer(Word::Suspended, true, site.slot as usize + 1, count);
            self.heap.coroutines[coroutine.id()].thread.next = Next::Wait(site);
        } else {
            // The console runs the whole cart as a coroutine, and resumes it at the next frame.
            self.thread.next = Next::Wait(site);
            self.thread.pass(&[], &mut self.heap.room);
            self.fuel = self.fuel.min(0);
        }
        Ok(())
    }

    /// Makes the innermost `coresume` return false and a message.
    pub(super) fn fail_coroutine(&mut self, message: &str) {
        let place = self.line_of_failure().map(|line| format!("line {line}: ")).unwrap_or_default();
        let message: Vec<u8> =
            place.chars().chain(message.chars()).map(|character| character as u8).collect();
        self.fuel -= cost::ERROR + message.len() as i64;
        self.thread.stop();
        self.thread.stack[0] = self.heap.new_string(&message);
        self.return_to_resumer(Word::Dead, false, 0, 1);
    }

    /// Leaves the innermost coroutine, passing `success` and `count` values from `first` on.
    #[inline(always)]
    fn return_to_resumer(&mut self, status: Word, success: bool, first: usize, count: usize) {
        let coroutine = self.resumed.pop().expect("a coroutine is running");
        if let Some(resumer) = self.resumed.last() {
            self.heap.coroutines[resumer.id()].status = Word::Running;
        }
        self.heap.charge(count, cost::VALUES_A_CYCLE);
        self.switch(coroutine, status, Some(success.into()), first, count);
    }

    /// Changes places with the thread in `coroutine`, passing it `lead` and `count` values from
    /// `first` on.
    #[inline(always)]
    fn switch(
        &mut self,
        coroutine: Value,
        status: Word,
        lead: Option<Value>,
        first: usize,
        count: usize,
    ) {
        let (other, room) = (&mut self.heap.coroutines[coroutine.id()], &mut self.heap.room);
        other.status = status;
        let values = &self.thread.stack[first..][..count];
        // Otherwise the VM may stop or collect before the other thread has taken them.
        let goes_on = self.fuel > self.heap.owed && *room >= 0;
        if !(goes_on && other.thread.wake(lead, values)) {
            if let Some(lead) = lead {
                other.thread.pass(&[lead], room);
            }
            other.thread.pass(values, room);
        }
        std::mem::swap(&mut self.thread, &mut other.thread);
    }
}
