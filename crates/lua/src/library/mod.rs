//! The built-ins that need nothing of the machine.

mod basics;
mod iterators;
mod maths;
mod strings;
mod tables;

pub(crate) use iterators::{iterate, walk};

use crate::Number;
use crate::heap::Heap;
use crate::value::{Value, tag};

pub(crate) const ROUTINES: &[u8] = include_bytes!("routines.lua");

/// A function of `routines.lua`.
#[derive(Clone, Copy)]
pub(crate) enum Routine {
    ForEach,
    CallWithText,
    ConcatPairs,
    AllWithLength,
    DelWithEquality,
    Finalise,
}

impl Routine {
    pub const fn value(self) -> Value {
        Value::new(tag::CLOSURE, self as u32)
    }
}

/// What a built-in asks of the VM.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reply {
    /// To return this.
    One(Value),
    /// To return the heap's `results`, if any.
    Pushed,
    /// To call this function with the same arguments.
    Instead(Value),
    /// To resume this suspended coroutine with the other arguments.
    Resume(Value),
    /// To yield the arguments.
    Yield,
    /// To raise an error with this string.
    Error(Value),
}

const NOTHING: Reply = Reply::Pushed;

#[inline]
fn one(value: impl Into<Value>) -> Reply {
    Reply::One(value.into())
}

fn several(heap: &mut Heap, values: &[Value]) -> Reply {
    heap.results.extend_from_slice(values);
    Reply::Pushed
}

#[cold]
fn fail(heap: &mut Heap, message: &str) -> Reply {
    Reply::Error(heap.new_string(message.as_bytes()))
}

/// A built-in's arguments. A missing one is nil.
#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Value]);

impl Arguments<'_> {
    #[inline]
    fn get(self, index: usize) -> Value {
        self.0.get(index).copied().unwrap_or_default()
    }

    #[inline]
    fn number(self, heap: &mut Heap, index: usize) -> Number {
        self.0.get(index).map_or(Number::ZERO, |&value| heap.number(value))
    }

    /// An argument rounded down, or `default` if it is missing or nil.
    #[inline]
    fn int_or(self, heap: &mut Heap, index: usize, default: i32) -> i32 {
        if self.get(index).is_nil() { default } else { self.number(heap, index).to_int() }
    }

    #[cold]
    fn reject(self, heap: &mut Heap, function: &str, index: usize, expected: &str) -> Reply {
        let found = self.0.get(index).map_or("no value", |value| value.type_name());
        fail(
            heap,
            &format!(
                "bad argument #{} to '{function}' ({expected} expected, got {found})",
                index + 1
            ),
        )
    }
}

type Native = fn(&mut Heap, Arguments<'_>) -> Reply;

const NEXT: Value = Value::new(tag::NATIVE, 0);
const INEXT: Value = Value::new(tag::NATIVE, 1);
pub(crate) const CORESUME: Value = Value::new(tag::NATIVE, 12);
pub(crate) const YIELD: Value = Value::new(tag::NATIVE, 14);

/// A native's value is its position here.
static NATIVES: [(&str, Native); 51] = [
    ("next", iterators::next),
    ("inext", iterators::inext),
    ("pairs", iterators::pairs),
    ("ipairs", iterators::ipairs),
    ("all", iterators::all),
    ("type", basics::type_of),
    ("assert", basics::assert),
    ("select", basics::select),
    ("setmetatable", basics::setmetatable),
    ("getmetatable", basics::getmetatable),
    ("rawequal", basics::rawequal),
    ("cocreate", basics::cocreate),
    ("coresume", basics::coresume),
    ("costatus", basics::costatus),
    ("yield", |_, _| Reply::Yield),
    ("add", tables::add),
    ("del", tables::del),
    ("deli", tables::deli),
    ("count", tables::count),
    ("pack", tables::pack),
    ("unpack", tables::unpack),
    ("rawget", tables::rawget),
    ("rawset", tables::rawset),
    ("rawlen", tables::rawlen),
    ("tostr", strings::tostr),
    ("tostring", strings::tostring),
    ("tonum", strings::tonum),
    ("chr", strings::chr),
    ("ord", strings::ord),
    ("sub", strings::sub),
    ("split", strings::split),
    ("flr", maths::flr),
    ("ceil", maths::ceil),
    ("abs", maths::abs),
    ("sgn", maths::sgn),
    ("min", maths::min),
    ("max", maths::max),
    ("mid", maths::mid),
    ("sqrt", maths::sqrt),
    ("sin", maths::sin),
    ("cos", maths::cos),
    ("atan2", maths::atan2),
    ("band", maths::band),
    ("bor", maths::bor),
    ("bxor", maths::bxor),
    ("bnot", maths::bnot),
    ("shl", maths::shl),
    ("shr", maths::shr),
    ("lshr", maths::lshr),
    ("rotl", maths::rotl),
    ("rotr", maths::rotr),
];

/// The built-ins, the host's among them, that the console declares as locals ahead of a program.
/// They stay visible when `_ENV` is swapped.
const LOCALS: &str = "time sub chr ord tostr tonum add del deli clip color pal palt fillp pget pset sget sset fget \
    fset circ circfill rect rectfill oval ovalfill line spr sspr mget mset tline peek poke peek2 poke2 peek4 poke4 \
    memcpy memset max min mid flr ceil cos sin atan2 srand band bor bxor bnot shl shr lshr rotl rotr";

pub(crate) fn is_local(name: &str) -> bool {
    LOCALS.split(' ').any(|local| local == name)
}

/// Every built-in of the language, by name.
pub(crate) fn builtins() -> impl Iterator<Item = (&'static str, Value)> {
    let natives =
        NATIVES.iter().zip(0..).map(|(&(name, _), id)| (name, Value::new(tag::NATIVE, id)));
    natives.chain([("foreach", Routine::ForEach.value())])
}

#[inline]
pub(crate) fn call(native: Value, heap: &mut Heap, arguments: &[Value]) -> Reply {
    NATIVES[native.id()].1(heap, Arguments(arguments))
}
