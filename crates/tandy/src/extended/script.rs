//! Reading the strings of `DRAW` and `PLAY`, which share their numbers, `=name;` and `Xname$;`.

use typein_basic::{Error, Result};

use crate::basic::{Basic, ForModel, Model, Value, system};

/// The stack that each unfinished string takes.
const STACK_BYTES: usize = 3;

#[derive(Clone, Copy)]
struct Part {
    address: u16,
    left: u8,
}

#[derive(Clone)]
pub struct Script {
    current: Part,
    /// The strings that `X` has left unfinished.
    outer: Vec<Part>,
}

impl Script {
    /// Evaluates the statement's string.
    pub fn read(basic: &mut Basic<impl Model>) -> Result<Script> {
        let string = basic.expression()?;
        Ok(Script { current: Part::of(basic, string)?, outer: Vec::new() })
    }

    /// The next character of the current string, other than a space.
    pub fn peek(&mut self, basic: &Basic<impl Model>) -> Option<u8> {
        while self.current.left > 0 {
            match basic.ram[self.current.address] {
                b' ' => self.current.advance(),
                byte => return Some(byte),
            }
        }
        None
    }

    /// Reads a character that the command needs.
    pub fn take(&mut self, basic: &mut Basic<impl Model>) -> Result<u8> {
        let byte = self.peek(basic).ok_or(Error::IllegalQuantity)?;
        self.current.advance();
        basic.spend(basic.costs().extended.script_character);
        Ok(byte)
    }

    /// Reads the next character if it is one of these.
    pub fn accept(&mut self, basic: &mut Basic<impl Model>, any_of: &[u8]) -> Option<u8> {
        self.peek(basic).filter(|byte| any_of.contains(byte))?;
        self.take(basic).ok()
    }

    /// Whether nothing is left, of this string or of any that called it.
    pub fn is_over(&mut self, basic: &Basic<impl Model>) -> bool {
        while self.peek(basic).is_none() {
            let Some(outer) = self.outer.pop() else { return true };
            self.current = outer;
        }
        false
    }

    /// Deals with a separator or an `X` if one is next, and tells whether it did.
    pub fn follow_common(&mut self, basic: &mut Basic<impl Model>) -> Result<bool> {
        let found = self.accept(basic, b";'X");
        if found == Some(b'X') {
            let string = self.variable(basic)?;
            if self.outer.len() * STACK_BYTES >= system::stack_room(basic) as usize {
                return Err(Error::OutOfMemory);
            }
            self.outer.push(std::mem::replace(&mut self.current, Part::of(basic, string)?));
        }
        Ok(found.is_some())
    }

    /// Reads a number from 0 to 255: digits, or `=name;`.
    pub fn number(&mut self, basic: &mut Basic<impl Model>) -> Result<u8> {
        const DIGITS: &[u8] = b"0123456789";
        if self.accept(basic, b"=").is_some() {
            let number = self.variable(basic)?.number()?;
            return basic.argument(number);
        }
        let mut number = self.accept(basic, DIGITS).ok_or(Error::IllegalQuantity)? - b'0';
        basic.spend(basic.costs().extended.script_digit);
        while let Some(digit) = self.accept(basic, DIGITS) {
            basic.spend(basic.costs().extended.script_digit);
            let next = number.checked_mul(10).and_then(|tens| tens.checked_add(digit - b'0'));
            number = next.ok_or(Error::IllegalQuantity)?;
        }
        Ok(number)
    }

    /// Reads `name;`.
    fn variable(&mut self, basic: &mut Basic<impl Model>) -> Result<Value> {
        let name = self.current.address;
        if !self.take(basic)?.is_ascii_uppercase() {
            return Err(Error::IllegalQuantity);
        }
        while self.take(basic)? != b';' {}
        basic.variable_named_at(name)
    }
}

impl Part {
    fn of(basic: &mut Basic<impl Model>, string: Value) -> Result<Part> {
        let (left, address) = basic.take_location(string.string()?);
        Ok(Part { address, left })
    }

    fn advance(&mut self) {
        *self = Part { address: self.address.wrapping_add(1), left: self.left - 1 };
    }
}
