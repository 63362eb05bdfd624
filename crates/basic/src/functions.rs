//! `DEF FN`, and the functions that are the same in every dialect. Each is called with the cursor
//! after its token.

use std::mem;

use crate::{
    Arithmetic, Basic, Dialect, Error, Meter, Name, Result, StringRef, Target, Type, Value,
};

/// An expression cannot be left half done at a frame's end, so a frame's `FN` calls may take this
/// long at most: about 100 seconds of any machine's time.
const FN_TIME_LIMIT: i64 = 100_000_000;

impl<D: Dialect> Basic<D> {
    fn function_name(&mut self) -> Result<Name> {
        let name = self.name()?;
        match name.type_() {
            Type::Number => Ok(Name::new(name.characters(), Type::Function)),
            Type::String => Err(Error::TypeMismatch),
            Type::Integer | Type::Function => Err(Error::Syntax),
        }
    }

    /// `DEF FN`. A function's value is the address of its body, then that of its argument.
    pub fn def_fn(&mut self) -> Result<()> {
        self.expect(D::TOKENS.fn_)?;
        let name = self.function_name()?;
        self.expect_program()?;
        let function = self.scalar(name)?;
        let argument = self.bracketed(Self::function_name)?;
        let argument = self.scalar(Name(argument.characters()))?;
        self.expect(D::TOKENS.equal())?;
        self.set_word(function, self.cursor);
        self.set_word(function + 2, argument);
        self.skip_statement();
        Ok(())
    }

    /// `FN`. The argument is held in the real variable, which an error leaves changed.
    pub(crate) fn call_fn(&mut self) -> Result<D::Number> {
        self.spend(self.costs.fn_call);
        let name = self.function_name()?;
        let function = self.find_scalar(name);
        let value = self.bracketed(Self::number)?;
        let function = function.ok_or(Error::UndefinedFunction)?;
        let (body, argument) = (self.word(function), self.word(function + 2));
        if argument == 0 {
            return Err(Error::UndefinedFunction);
        }
        let outer = self.fn_began;
        let began = *self.fn_began.get_or_insert(self.budget);
        if self.fn_time + began - self.budget > FN_TIME_LIMIT {
            return Err(self.refuse("one statement's FN calls would take minutes"));
        }
        let saved: [u8; 5] = self.ram.read(argument);
        self.assign(Target { address: argument, type_: Type::Number }, Value::Number(value))?;
        let caller = mem::replace(&mut self.cursor, body);
        let result = self.number().and_then(|result| self.expect_end().map(|()| result));
        if matches!(result, Ok(_) | Err(Error::Interrupted)) {
            self.ram.write(argument, &saved);
        }
        (self.cursor, self.fn_began) = (caller, outer);
        if outer.is_none() {
            self.fn_time += began - self.budget;
        }
        result
    }

    /// A function of one number.
    #[inline]
    pub fn apply(
        &mut self,
        function: impl FnOnce(D::Number, &Meter) -> Result<D::Number>,
    ) -> Result<Value<D::Number>> {
        let number = self.bracketed(Self::number)?;
        self.metered(|meter| function(number, meter)).map(Value::Number)
    }

    /// `SGN`.
    pub fn sgn(&mut self) -> Result<Value<D::Number>> {
        self.apply(|number, meter| Ok(meter.whole(number.sign() as i32, u8::BITS)))
    }

    /// `LEN`.
    pub fn len(&mut self) -> Result<Value<D::Number>> {
        let string = self.bracketed(Self::expression)?.string()?;
        let length = self.release(string).length;
        Ok(self.integer_value(length))
    }

    /// `STR$`.
    pub fn str(&mut self) -> Result<Value<D::Number>> {
        let number = self.bracketed(Self::number)?;
        let text = self.number_text(number)?;
        self.new_string(&text)
    }

    /// `VAL`.
    pub fn val(&mut self) -> Result<Value<D::Number>> {
        let text = self.bracketed(Self::string)?;
        Ok(Value::Number(self.parse_number(&text)?.0))
    }

    /// `CHR$`.
    pub fn chr(&mut self) -> Result<Value<D::Number>> {
        let code = self.bracketed(Self::byte)?;
        self.new_string(&[code])
    }

    fn string_and_byte(&mut self) -> Result<(StringRef, u8)> {
        Ok((self.expression()?.string()?, self.then(Self::byte)?))
    }

    /// `LEFT$`.
    pub fn left(&mut self) -> Result<Value<D::Number>> {
        let (string, length) = self.bracketed(Self::string_and_byte)?;
        self.cut(string, 0, length).map(Value::String)
    }

    /// `RIGHT$`.
    pub fn right(&mut self) -> Result<Value<D::Number>> {
        let (string, length) = self.bracketed(Self::string_and_byte)?;
        let start = self.descriptor(string).length.saturating_sub(length);
        self.cut(string, start, length).map(Value::String)
    }

    /// Reads `MID$`'s `,position[,length])`, and counts the position from 0.
    fn mid_span(&mut self) -> Result<(u8, u8)> {
        let position = self.then(Self::byte)?;
        let length = if self.accept(b',') { self.byte()? } else { u8::MAX };
        self.expect(b')')?;
        Ok((position.checked_sub(1).ok_or(Error::IllegalQuantity)?, length))
    }

    /// `MID$`.
    pub fn mid(&mut self) -> Result<Value<D::Number>> {
        self.expect(b'(')?;
        let string = self.expression()?.string()?;
        let (start, length) = self.mid_span()?;
        self.cut(string, start, length).map(Value::String)
    }

    /// `INSTR`'s result: where `wanted` first lies in `text`, counting from 1 and looking from
    /// `first` on, or else 0.
    pub fn position(&mut self, text: &[u8], wanted: &[u8], first: u8) -> Value<D::Number> {
        let first = usize::from(first.max(1));
        let found = (first..=text.len()).find(|start| text[start - 1..].starts_with(wanted));
        let last = found.unwrap_or((text.len() + 1).saturating_sub(wanted.len()));
        self.spend_each(self.costs.search_step, (last + 1).saturating_sub(first));
        self.integer_value(found.unwrap_or(0) as u8)
    }

    /// `MID$` as a statement, which overwrites characters and never changes the length.
    pub fn mid_assign(&mut self) -> Result<()> {
        self.expect(b'(')?;
        let target = self.target()?;
        let string = self.value_of(target).string()?;
        self.make_writable(target.address)?;
        let (start, most) = self.mid_span()?;
        self.expect(D::TOKENS.equal())?;
        let text = self.string()?;
        let place = self.descriptor(string);
        let room = usize::from(place.length.saturating_sub(start));
        let (most, fails) = if D::RULES.mid_overrun_fails {
            (u8::MAX, text.len() > room)
        } else {
            (most, room == 0)
        };
        if fails {
            return Err(Error::IllegalQuantity);
        }
        let count = text.len().min(most.into()).min(room);
        self.ram.write(place.address.wrapping_add(start.into()), &text[..count]);
        self.spend(self.costs.mid_assign);
        self.spend_each(self.costs.string_byte, count);
        Ok(())
    }
}
