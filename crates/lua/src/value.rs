//! Lua values in eight bytes.

use crate::Number;

/// Any Lua value.
///
/// A string, table, function or coroutine is an index into the heap of the VM that it came from.
/// It is good until that VM next runs or collects, unless it is kept as a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(u64);

/// The low half of a value. The high half is a number's bits or an index.
///
/// A number's tag is 0, so two numbers can be added or compared as they stand.
pub(crate) mod tag {
    pub const NUMBER: u32 = 0;
    pub const NIL: u32 = 1;
    pub const FALSE: u32 = 2;
    pub const TRUE: u32 = 3;
    /// A built-in of the language.
    pub const NATIVE: u32 = 4;
    /// A built-in of the host.
    pub const HOSTED: u32 = 5;
    pub const STRING: u32 = 6;
    pub const TABLE: u32 = 7;
    pub const CLOSURE: u32 = 8;
    /// The iterator that `all` returns. It lives among the closures.
    pub const WALKER: u32 = 9;
    pub const COROUTINE: u32 = 10;
    /// The box of a variable that closures share. A program never sees one.
    pub const CELL: u32 = 11;
}

impl Value {
    /// `nil`.
    pub const NIL: Value = Value::new(tag::NIL, 0);

    #[inline]
    pub(crate) const fn new(tag: u32, payload: u32) -> Self {
        Value((payload as u64) << 32 | tag as u64)
    }

    #[inline]
    pub(crate) const fn tag(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) const fn payload(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Its index in the arena for its kind.
    #[inline]
    pub(crate) const fn id(self) -> usize {
        self.payload() as usize
    }

    /// All its bits, which order numbers as their values do.
    #[inline]
    pub(crate) const fn raw(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub(crate) const fn from_raw(raw: i64) -> Self {
        Value(raw as u64)
    }

    /// The key of the item at `position` in a list, counted from 0.
    #[inline]
    pub(crate) fn list_key(position: usize) -> Self {
        Value::from(position as i32 + 1)
    }

    /// The position in a list that this key names; beyond every list if it is no whole number.
    /// As `#t` wraps, the keys -32768 to -1 follow 32767.
    #[inline]
    pub(crate) fn list_position(self) -> usize {
        usize::try_from(self.0.rotate_left(16).wrapping_sub(1)).unwrap_or(usize::MAX)
    }

    /// Whether it is `nil`.
    #[inline]
    pub const fn is_nil(self) -> bool {
        self.0 == Value::NIL.0
    }

    /// Whether it is neither `nil` nor `false`.
    #[inline]
    pub const fn is_truthy(self) -> bool {
        !matches!(self.tag(), tag::NIL | tag::FALSE)
    }

    #[inline]
    pub(crate) const fn is_number(self) -> bool {
        self.tag() == tag::NUMBER
    }

    #[inline]
    pub(crate) const fn both_numbers(self, other: Value) -> bool {
        self.tag() | other.tag() == tag::NUMBER
    }

    /// Whether it is a string.
    #[inline]
    pub const fn is_string(self) -> bool {
        self.tag() == tag::STRING
    }

    /// Whether it is a table.
    #[inline]
    pub const fn is_table(self) -> bool {
        self.tag() == tag::TABLE
    }

    /// Whether it is a function, built in or not.
    pub const fn is_function(self) -> bool {
        matches!(self.tag(), tag::NATIVE | tag::HOSTED | tag::CLOSURE | tag::WALKER)
    }

    /// The number that it is known to be.
    #[inline]
    pub(crate) const fn number(self) -> Number {
        Number::from_bits(self.payload() as i32)
    }

    /// The number that it is. Strings are not converted.
    #[inline]
    pub const fn as_number(self) -> Option<Number> {
        if self.is_number() { Some(self.number()) } else { None }
    }

    /// The boolean that it is.
    #[inline]
    pub const fn as_bool(self) -> Option<bool> {
        match self.tag() {
            tag::FALSE => Some(false),
            tag::TRUE => Some(true),
            _ => None,
        }
    }

    /// What `type` calls it.
    pub(crate) const fn type_word(self) -> Word {
        match self.tag() {
            tag::NUMBER => Word::Number,
            tag::NIL => Word::Nil,
            tag::FALSE | tag::TRUE => Word::Boolean,
            tag::STRING => Word::String,
            tag::TABLE => Word::Table,
            tag::COROUTINE => Word::Thread,
            _ => Word::Function,
        }
    }

    pub(crate) const fn type_name(self) -> &'static str {
        self.type_word().text()
    }
}

impl Default for Value {
    fn default() -> Self {
        Value::NIL
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        Value::new(tag::NUMBER, number.to_bits() as u32)
    }
}

/// A whole number, wrapped to 16 bits.
impl From<i32> for Value {
    #[inline]
    fn from(whole: i32) -> Self {
        Number::from_int(whole).into()
    }
}

impl From<u8> for Value {
    #[inline]
    fn from(byte: u8) -> Self {
        i32::from(byte).into()
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Value::new(if truth { tag::TRUE } else { tag::FALSE }, 0)
    }
}

macro_rules! words {
    ($($word:ident $text:literal)*) => {
        /// A string that the VM itself uses. Every heap has these, straight after the 256
        /// strings of one byte.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Word {
            $($word,)*
        }

        impl Word {
            pub const TEXTS: &[&str] = &[$($text,)*];
        }
    };
}

words! {
    Empty "" Nil "nil" Boolean "boolean" Number "number" String "string" Table "table" Function "function"
    Thread "thread" Suspended "suspended" Running "running" Normal "normal" Dead "dead"
    Index "__index" NewIndex "__newindex" Length "__len" Equal "__eq" Less "__lt" LessEqual "__le"
    Add "__add" Subtract "__sub" Multiply "__mul" Divide "__div" FloorDivide "__idiv" Modulo "__mod" Power "__pow"
    BitAnd "__and" BitOr "__or" BitXor "__xor" BitNot "__not" ShiftLeft "__shl" ShiftRight "__shr"
    ShiftRightLogical "__lshr" RotateLeft "__rotl" RotateRight "__rotr" Concat "__concat" Negate "__unm"
    Peek "__peek" Peek2 "__peek2" Peek4 "__peek4" Call "__call" ToString "__tostring" Pairs "__pairs"
    IndexPairs "__ipairs" Metatable "__metatable" Finalise "__gc" Mode "__mode"
}

impl Word {
    pub const fn text(self) -> &'static str {
        Word::TEXTS[self as usize]
    }

    #[inline]
    pub const fn value(self) -> Value {
        Value::new(tag::STRING, 256 + self as u32)
    }
}

impl Value {
    /// The string of one byte.
    #[inline]
    pub(crate) const fn character(byte: u8) -> Self {
        Value::new(tag::STRING, byte as u32)
    }
}
