//! The syntax tree.
//!
//! Chains that grow to the left (`a+b+c`, `a.b.c()`, `elseif`) are lists, so a tree is never more
//! than a few times [`MAX_DEPTH`](super::MAX_DEPTH) deep and may be walked by recursion.

use super::{BinaryOp, Span, UnaryOp};
use crate::Number;

/// Statements that share a scope. Lone semicolons leave no trace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// In order.
    pub statements: Vec<Statement>,
}

/// The name of a variable, field or label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// Its spelling.
    pub text: Vec<u8>,
    /// Where it is.
    pub span: Span,
}

/// A statement and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where it is.
    pub span: Span,
}

/// What a [`Statement`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// `a,b=c,d`
    Assign {
        /// Names, or chains that end in a field or an index.
        targets: Vec<Expr>,
        /// At least one.
        values: Vec<Expr>,
    },
    /// `a+=b`
    Compound {
        /// A name, or a chain that ends in a field or an index.
        target: Box<Expr>,
        /// The operator before the `=`.
        op: BinaryOp,
        /// The right operand.
        value: Box<Expr>,
    },
    /// A chain that ends in a call, or an [`ExprKind::Print`].
    Call(Expr),
    /// `local a,b=c,d`
    Local {
        /// The new variables.
        names: Vec<Name>,
        /// Empty when there is no `=`.
        values: Vec<Expr>,
    },
    /// `local a+=b`, which older carts use for `local a=a+(b)`.
    LocalCompound {
        /// Both the new variable and the outer one that is read.
        name: Name,
        /// The operator before the `=`.
        op: BinaryOp,
        /// The right operand.
        value: Box<Expr>,
    },
    /// `function a.b:c() end`
    Function {
        /// A variable, then any fields.
        path: Vec<Name>,
        /// The name after a colon, which gives the function a first parameter `self`.
        method: Option<Name>,
        /// Its parameters and body.
        function: Box<Function>,
    },
    /// `local function a() end`
    LocalFunction {
        /// The new variable, which the body can see.
        name: Name,
        /// Its parameters and body.
        function: Box<Function>,
    },
    /// `if a then b elseif c then d else e end`
    If {
        /// The `if`, then each `elseif`.
        branches: Vec<Branch>,
        /// The `else` part.
        otherwise: Option<Block>,
        /// Whether it is written `if(a) b else e`, ending with its line.
        short: bool,
    },
    /// `while a do b end`
    While {
        /// Tested before each pass.
        condition: Box<Expr>,
        /// The loop's body.
        body: Block,
        /// Whether it is written `while(a) b`, ending with its line.
        short: bool,
    },
    /// `repeat a until b`
    Repeat {
        /// The loop's body.
        body: Block,
        /// Tested after each pass. It sees the body's locals.
        condition: Box<Expr>,
    },
    /// `for a=b,c,d do e end`
    NumericFor {
        /// The counter.
        variable: Name,
        /// Its first value.
        start: Box<Expr>,
        /// The value that it must not pass.
        limit: Box<Expr>,
        /// What is added after each pass.
        step: Option<Box<Expr>>,
        /// The loop's body.
        body: Block,
    },
    /// `for a,b in c do d end`
    GenericFor {
        /// The loop's variables.
        names: Vec<Name>,
        /// The iterator, its state and its first key.
        values: Vec<Expr>,
        /// The loop's body.
        body: Block,
    },
    /// `do a end`
    Do(Block),
    /// `return a,b`
    Return(Vec<Expr>),
    /// `break`
    Break,
    /// `goto a`
    Goto(Name),
    /// `::a::`
    Label(Name),
}

/// A condition and what it guards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// With its brackets, in a short `if`.
    pub condition: Expr,
    /// Runs if the condition holds.
    pub body: Block,
}

/// A function's parameters and body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// The named parameters, without a method's `self`.
    pub parameters: Vec<Name>,
    /// Whether `...` follows them.
    pub variadic: bool,
    /// Its statements.
    pub body: Block,
    /// Where its `end` is.
    pub end: Span,
}

/// An expression and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// Where it is. For a literal, this gives the original spelling.
    pub span: Span,
}

/// What an [`Expr`] computes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// `nil`
    Nil,
    /// `true` or `false`
    Bool(bool),
    /// A numeral. A minus sign before it is a [`ExprKind::Unary`].
    Number(Number),
    /// A string, with its escapes resolved.
    String(Vec<u8>),
    /// `...`
    Vararg,
    /// A variable.
    Name(Name),
    /// `function() end`
    Function(Box<Function>),
    /// `{a,b=c,[d]=e}`
    Table(Vec<Field>),
    /// `(a)`, which keeps only the first of several values.
    Paren(Box<Expr>),
    /// `-a`
    Unary(UnaryOp, Box<Expr>),
    /// An operand and at least one operation, applied strictly from left to right: `a*b+c*d` is
    /// `a`, then `*b`, then `+` with the operand `c*d`.
    Binary(Box<Expr>, Vec<Operation>),
    /// A name or a bracketed expression, and at least one field, index or call: `a.b[c](d)`.
    Chain(Box<Expr>, Vec<Suffix>),
    /// `?a,b`: a call to whichever `print` is in scope, ending with its line.
    Print(Vec<Expr>),
}

/// One step of an [`ExprKind::Binary`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The operator.
    pub op: BinaryOp,
    /// Where the operator is.
    pub span: Span,
    /// Its right operand.
    pub operand: Expr,
}

/// One step of an [`ExprKind::Chain`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suffix {
    /// What it does.
    pub kind: SuffixKind,
    /// Where it is.
    pub span: Span,
}

/// What a [`Suffix`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SuffixKind {
    /// `.a`
    Field(Name),
    /// `[a]`
    Index(Expr),
    /// `(a,b)`
    Call(Arguments),
    /// `:a(b,c)`
    Method(Name, Arguments),
}

/// What a call passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arguments {
    /// In order.
    pub values: Vec<Expr>,
    /// Whether it is one string or table with no brackets, as in `f"x"`.
    pub bare: bool,
}

/// One entry of a table constructor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// `a`
    Positional(Expr),
    /// `a=b`
    Named(Name, Expr),
    /// `[a]=b`
    Keyed(Expr, Expr),
}

impl Expr {
    /// Whether it is a call.
    pub fn is_call(&self) -> bool {
        matches!(self.kind, ExprKind::Print(_))
            || matches!(self.last_suffix(), Some(SuffixKind::Call(_) | SuffixKind::Method(..)))
    }

    /// Whether it can stand on the left of `=`.
    pub fn is_assignable(&self) -> bool {
        matches!(self.kind, ExprKind::Name(_))
            || matches!(self.last_suffix(), Some(SuffixKind::Field(_) | SuffixKind::Index(_)))
    }

    /// Whether it gives any number of values at the end of a list: a call, or `...`.
    pub fn is_multiple(&self) -> bool {
        self.is_call() || matches!(self.kind, ExprKind::Vararg)
    }

    fn last_suffix(&self) -> Option<&SuffixKind> {
        match &self.kind {
            ExprKind::Chain(_, suffixes) => suffixes.last().map(|suffix| &suffix.kind),
            _ => None,
        }
    }
}
