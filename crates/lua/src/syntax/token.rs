//! The words and signs of the language.

use crate::Number;

/// A stretch of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of its first byte.
    pub start: usize,
    /// The offset just past its last byte.
    pub end: usize,
    /// The line on which it starts, counted from 1.
    pub line: u32,
}

impl Span {
    /// Its bytes in the `source` that it came from.
    pub fn text(self, source: &[u8]) -> &[u8] {
        &source[self.start..self.end]
    }
}

/// One word, sign, literal or comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
    /// Whether a line ends in the space just before it. Breaks inside a string or a long comment
    /// do not count: they do not end a short form.
    pub after_break: bool,
}

/// What a [`Token`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, spelt by its span.
    Name,
    /// A numeral.
    Number(Number),
    /// A string, with its escapes resolved.
    String(Vec<u8>),
    /// A comment of any form, without the line break that ends it.
    Comment,
    /// A reserved word other than `and` and `or`.
    Keyword(Keyword),
    /// A binary operator. `-` and `%` are unary too, and `!=` is [`BinaryOp::NotEqual`].
    Operator(BinaryOp),
    /// An operator joined to `=`, such as `+=`.
    Compound(BinaryOp),
    /// Any other sign. `~` is both [`UnaryOp::BitNot`] and [`BinaryOp::BitXor`].
    Symbol(Symbol),
}

macro_rules! spelt {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl $name {
            /// How it is written.
            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The one that is written as `text`.
            pub fn from_text(text: &[u8]) -> Option<Self> {
                $(if text == $text.as_bytes() {
                    return Some(Self::$variant);
                })*
                None
            }
        }
    };
}

spelt! {
    /// A reserved word that is not a binary operator.
    Keyword {
        Break = "break",
        Do = "do",
        Else = "else",
        Elseif = "elseif",
        End = "end",
        False = "false",
        For = "for",
        Function = "function",
        Goto = "goto",
        If = "if",
        In = "in",
        Local = "local",
        Nil = "nil",
        Not = "not",
        Repeat = "repeat",
        Return = "return",
        Then = "then",
        True = "true",
        Until = "until",
        While = "while",
    }
}

spelt! {
    /// A sign that is not just a binary operator.
    Symbol {
        OpenParen = "(",
        CloseParen = ")",
        OpenBracket = "[",
        CloseBracket = "]",
        OpenBrace = "{",
        CloseBrace = "}",
        Comma = ",",
        Semicolon = ";",
        Colon = ":",
        DoubleColon = "::",
        Dot = ".",
        Ellipsis = "...",
        Assign = "=",
        Question = "?",
        Hash = "#",
        At = "@",
        Dollar = "$",
        Tilde = "~",
    }
}

spelt! {
    /// An operator between two operands.
    BinaryOp {
        Or = "or",
        And = "and",
        Equal = "==",
        NotEqual = "~=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        GreaterEqual = ">=",
        BitOr = "|",
        BitXor = "^^",
        BitAnd = "&",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        ShiftRightLogical = ">>>",
        RotateLeft = "<<>",
        RotateRight = ">><",
        Concat = "..",
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        FloorDivide = "\\",
        Modulo = "%",
        Power = "^",
    }
}

spelt! {
    /// An operator before one operand.
    UnaryOp {
        Not = "not",
        Negate = "-",
        Length = "#",
        BitNot = "~",
        Peek = "@",
        Peek2 = "%",
        Peek4 = "$",
    }
}

impl BinaryOp {
    /// How tightly it holds the operands on its left and right; higher is tighter. The right is
    /// the lower of the two for an operator that groups from the right.
    pub const fn binding(self) -> (u8, u8) {
        use BinaryOp::*;
        match self {
            Or => (1, 1),
            And => (2, 2),
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => (3, 3),
            BitOr => (4, 4),
            BitXor => (5, 5),
            BitAnd => (6, 6),
            ShiftLeft | ShiftRight | ShiftRightLogical | RotateLeft | RotateRight => (7, 7),
            Concat => (9, 8),
            Add | Subtract => (10, 10),
            Multiply | Divide | FloorDivide | Modulo => (11, 11),
            Power => (14, 13),
        }
    }

    /// Whether it can be joined to `=`, as in `+=`.
    pub const fn has_compound_form(self) -> bool {
        self.binding().0 >= BinaryOp::BitOr.binding().0
    }

    pub(crate) const fn is_comparison(self) -> bool {
        self.binding().0 == BinaryOp::Equal.binding().0
    }
}

impl UnaryOp {
    /// How tightly every unary operator holds its operand, on the scale of [`BinaryOp::binding`].
    pub const BINDING: u8 = 12;
}
