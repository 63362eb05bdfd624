//! Machine code called from inside an expression.
//!
//! It may run for any number of frames, and an expression cannot be left half done. So the
//! statement is dropped, and begun again when the code returns; the call then yields its result
//! at once. `PRINT` begins again at the item, so that nothing is printed twice.

use crate::engine::State;
use crate::{Arithmetic, Basic, Dialect, Error, Float, Result, Value};

/// What machine code gives back to an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Returned {
    /// A number.
    Number(Float),
    /// A string.
    String(Vec<u8>),
}

/// The calls that the current statement has made.
#[derive(Clone, Default)]
pub(crate) struct Calls {
    made: Vec<Call>,
    /// How many of them this pass over the statement has met.
    met: usize,
    /// Where the statement or the item begins.
    restart: u16,
    in_print: bool,
}

#[derive(Clone)]
struct Call {
    start: u16,
    end: u16,
    result: Returned,
}

impl Calls {
    #[inline]
    pub fn begin(&mut self, restart: u16, in_print: bool) {
        (self.restart, self.in_print, self.met) = (restart, in_print, 0);
        self.made.clear();
    }

    /// Whether this is an item of `PRINT`'s that has been begun again.
    #[inline]
    pub fn is_replaying(&self, item: u16) -> bool {
        self.restart == item && !self.made.is_empty()
    }
}

impl<D: Dialect> Basic<D> {
    /// Calls machine code for a value. `prepare` reads the arguments and gives a task that runs
    /// the code and ends with [`Basic::return_from_call`].
    pub fn call_out(
        &mut self,
        prepare: impl FnOnce(&mut Self) -> Result<D::Task>,
    ) -> Result<Value<D::Number>> {
        let (start, index) = (self.cursor, self.calls.met);
        if let Some(call) = self.calls.made.get(index).filter(|call| call.start == start).cloned() {
            self.calls.met += 1;
            self.cursor = call.end;
            return match call.result {
                Returned::Number(number) => Ok(Value::Number(D::Number::load(number))),
                Returned::String(bytes) => self.new_string(&bytes),
            };
        }
        let task = prepare(self)?;
        // Calls among the arguments will be passed over with them.
        self.calls.made.truncate(index);
        self.calls.made.push(Call {
            start,
            end: self.cursor,
            result: Returned::Number(Float::ZERO),
        });
        self.wait(task);
        Err(Error::Interrupted)
    }

    /// Ends the task of [`Basic::call_out`].
    pub fn return_from_call(&mut self, result: Returned) {
        if let Some(call) = self.calls.made.last_mut() {
            call.result = result;
            self.state = State::Replaying;
        }
    }

    pub(crate) fn replay(&mut self) -> Result<()> {
        (self.cursor, self.calls.met, self.state) = (self.calls.restart, 0, State::After);
        if self.calls.in_print { self.print_list() } else { self.execute() }
    }
}
