//! Reading many strings as numbers within one built-in.

use std::collections::BTreeMap;

use crate::{Number, Value};

/// The longest string that is quicker to read again than to look up.
const SHORT: usize = 32;

/// The long strings that a built-in has read, and their numbers.
///
/// It may be given the same megabyte of digits in thousands of arguments, and pays for them only
/// once it returns. Different strings together cannot be longer than the heap.
#[derive(Debug, Default)]
pub(crate) struct Numerals(Option<Box<Known>>);

/// It is boxed so that a call which reads none has next to nothing to set up or drop.
#[derive(Debug, Default)]
struct Known(BTreeMap<usize, Option<Number>>);

impl Numerals {
    /// As [`Number::parse`] of `text`, which is the bytes of `string`.
    pub fn read(&mut self, string: Value, text: &[u8]) -> Option<Number> {
        if text.len() <= SHORT {
            return Number::parse(text);
        }
        *self.0.get_or_insert_default().0.entry(string.id()).or_insert_with(|| Number::parse(text))
    }
}
