//! Writes expressions with only the brackets that they need.

use typein_lua::syntax::{BinaryOp, UnaryOp};

use super::text::{Choices, Edge, Open};
use super::{PLACEHOLDER, Printer, literal, name_in};
use crate::lua::tree::{Call, Expr, Field, Function, Results};

/// Where an expression stands, as far as brackets are concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Free,
    LeftOf(BinaryOp),
    RightOf(BinaryOp),
    AfterUnary,
    /// Before an index, a field or arguments.
    Prefix,
    /// At the end of a list that takes every value.
    OpenEnd,
}

impl Slot {
    pub fn needs_brackets(self, expr: &Expr) -> bool {
        match (self, expr) {
            (Slot::OpenEnd, _) => expr.results() == Results::First,
            (Slot::Prefix, _) => !matches!(expr, Expr::Var(_) | Expr::Index(..) | Expr::Call(_)),
            (Slot::LeftOf(outer), Expr::Unary(..)) => UnaryOp::BINDING < outer.binding().0,
            (Slot::LeftOf(outer), Expr::Binary(op, ..)) => op.binding().1 < outer.binding().0,
            (Slot::RightOf(outer), Expr::Binary(op, ..)) => op.binding().0 <= outer.binding().1,
            (Slot::AfterUnary, Expr::Binary(op, ..)) => op.binding().0 <= UnaryOp::BINDING,
            _ => false,
        }
    }
}

fn as_name(key: &Expr) -> Option<&[u8]> {
    match key {
        Expr::String(text) if literal::is_name(text) => Some(text),
        _ => None,
    }
}

/// Whether `expr` can follow the word `function`: a name, then any fields.
pub(super) fn is_path(expr: &Expr) -> bool {
    match expr {
        Expr::Index(table, key) => as_name(key).is_some() && is_path(table),
        _ => matches!(expr, Expr::Var(_)),
    }
}

impl Printer<'_> {
    /// The cost of `expr` with its brackets, and with a space on each side that has a word.
    pub fn expr_cost(&mut self, expr: &Expr, slot: Slot, words: (bool, bool)) -> usize {
        let mut out = Choices::default();
        self.expr(&mut out, expr, slot);
        let costs = out.iter().map(|text| {
            let before = words.0 && Edge::Word.needs_space(text.first);
            text.cost + usize::from(before) + usize::from(words.1 && text.last == Edge::Word)
        });
        costs.min().unwrap_or(0)
    }

    pub(super) fn alone(&mut self, expr: &Expr) -> Choices {
        let mut out = Choices::default();
        self.expr(&mut out, expr, Slot::Free);
        out
    }

    /// `open` says that there is room for more values than the list has.
    pub(super) fn list(&mut self, out: &mut Choices, values: &[Expr], open: bool) {
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                self.token(out, ",");
            }
            let slot = if open && at + 1 == values.len() { Slot::OpenEnd } else { Slot::Free };
            self.expr(out, value, slot);
        }
    }

    /// A list that ends its statement, where `print` may be written as `?`.
    pub(super) fn last_values(&mut self, out: &mut Choices, values: &[Expr], open: bool) {
        let call = match values {
            [Expr::Call(call)]
                if self.is_print(call) && !(open && call.results == Results::First) =>
            {
                call
            }
            _ => return self.list(out, values, open),
        };
        let mut arguments = Choices::default();
        self.list(&mut arguments, &call.arguments, true);
        let (mut long, mut short) = (self.start("print"), self.start("?"));
        if is_bare(&call.arguments) {
            self.pieces.append(&mut long, &arguments);
        } else {
            self.enclosed(&mut long, "(", &arguments, ")");
        }
        self.pieces.append(&mut short, &arguments);
        long.offer_short(&short, Open::Print);
        self.pieces.append(out, &long);
    }

    fn is_print(&self, call: &Call) -> bool {
        matches!(call.callee, Expr::Var(var) if name_in(&self.names.variables, var) == b"print")
            && call.method.is_none()
            && !call.arguments.is_empty()
    }

    pub(super) fn expr(&mut self, out: &mut Choices, expr: &Expr, slot: Slot) {
        if slot.needs_brackets(expr) {
            self.token(out, "(");
            self.expr(out, expr, Slot::Free);
            return self.token(out, ")");
        }
        match expr {
            Expr::Nil if self.names.aliases_nil => self.token(out, PLACEHOLDER),
            Expr::Nil => self.token(out, "nil"),
            Expr::Bool(truth) => self.token(out, truth.to_string()),
            Expr::Number(number) if slot == Slot::LeftOf(BinaryOp::Power) => {
                let signed = literal::signed(*number);
                if signed.starts_with('-') {
                    self.token(out, "(");
                    self.token(out, signed);
                    self.token(out, ")");
                } else {
                    self.token(out, signed);
                }
            }
            Expr::Number(number) => self.token(out, literal::signed(*number)),
            Expr::String(text) => self.string(out, text),
            Expr::Vararg(_) => self.token(out, "..."),
            Expr::Var(var) => self.variables(out, &[*var]),
            Expr::Function(function) => {
                self.token(out, "function");
                self.function(out, function);
            }
            Expr::Table(fields) => self.table(out, fields),
            Expr::Unary(op, operand) => {
                self.token(out, op.text());
                self.expr(out, operand, Slot::AfterUnary);
            }
            Expr::Binary(op, left, right) => {
                self.expr(out, left, Slot::LeftOf(*op));
                self.token(out, if *op == BinaryOp::BitXor { "~" } else { op.text() });
                self.expr(out, right, Slot::RightOf(*op));
            }
            Expr::Index(table, key) => {
                self.expr(out, table, Slot::Prefix);
                if as_name(key).is_some() {
                    self.token(out, ".");
                }
                self.key(out, key);
            }
            Expr::Call(call) => self.call(out, call),
        }
    }

    fn string(&mut self, out: &mut Choices, text: &[u8]) {
        let mut spellings = Choices::default();
        let quoted = literal::quoted(text);
        spellings.offer(self.text(&quoted));
        if quoted.len() > text.len() + "[[]]".len()
            && let Some(bracketed) = literal::bracketed(text)
        {
            spellings.offer(self.text(&bracketed));
        }
        self.pieces.append(out, &spellings);
    }

    fn key(&mut self, out: &mut Choices, key: &Expr) {
        if let Some(name) = as_name(key) {
            return self.token(out, name);
        }
        self.token(out, "[");
        self.expr(out, key, Slot::Free);
        self.token(out, "]");
    }

    fn call(&mut self, out: &mut Choices, call: &Call) {
        self.expr(out, &call.callee, Slot::Prefix);
        if let Some(method) = &call.method {
            self.token(out, ":");
            self.token(out, method);
        }
        if is_bare(&call.arguments) {
            return self.list(out, &call.arguments, true);
        }
        self.token(out, "(");
        self.list(out, &call.arguments, true);
        self.token(out, ")");
    }

    fn table(&mut self, out: &mut Choices, fields: &[Field]) {
        self.token(out, "{");
        for (at, Field { key, value }) in fields.iter().enumerate() {
            if at > 0 {
                self.token(out, ",");
            }
            if let Some(key) = key {
                self.key(out, key);
                self.token(out, "=");
            }
            let is_open = key.is_none() && at + 1 == fields.len();
            self.expr(out, value, if is_open { Slot::OpenEnd } else { Slot::Free });
        }
        self.token(out, "}");
    }

    /// The parameters and the body.
    pub(super) fn function(&mut self, out: &mut Choices, function: &Function) {
        self.token(out, "(");
        self.variables(out, &function.parameters);
        if function.variadic {
            if !function.parameters.is_empty() {
                self.token(out, ",");
            }
            self.token(out, "...");
        }
        let body = self.block(&function.body);
        self.enclosed(out, ")", &body, "end");
    }
}

fn is_bare(arguments: &[Expr]) -> bool {
    matches!(arguments, [Expr::String(_) | Expr::Table(_)])
}
