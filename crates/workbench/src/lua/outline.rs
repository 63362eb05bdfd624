//! Where a cart's statements are, and which of its names mean the same thing.

use std::collections::BTreeMap;

use typein_lua::syntax::{
    Block, Expr, ExprKind, Field, Function, Name, Span, Statement, StatementKind, SuffixKind,
};

use super::facts::builtins::{is_predefined, is_reserved};
use crate::sorting::sort_by_key;

/// The statements and the names of a cart's code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LuaOutline {
    /// Each place before which the VM can pause, in order: most statements, and the conditions of
    /// `elseif` and `until`.
    pub statements: Vec<Span>,
    /// Its variables, labels and fields.
    pub symbols: Vec<LuaSymbol>,
}

/// A variable, a label, or all the fields that have one name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LuaSymbol {
    /// Its spelling.
    pub name: Vec<u8>,
    /// What it names.
    pub kind: LuaSymbolKind,
    /// Where a local or a label is declared, or else each place that sets it.
    pub definitions: Vec<Span>,
    /// Its other uses.
    pub references: Vec<Span>,
}

/// What a [`LuaSymbol`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LuaSymbolKind {
    /// A local or a parameter.
    Local,
    /// A global, which may be built in.
    Global,
    /// A label.
    Label,
    /// A field or a method, of any table.
    Field,
}

use LuaSymbolKind::{Global, Label, Local};

impl LuaSymbol {
    /// Whether the console sets or reads a global of this name.
    pub fn is_the_consoles(&self) -> bool {
        is_predefined(&self.name) || is_reserved(&self.name)
    }
}

impl LuaOutline {
    /// That of a whole program.
    pub fn of(program: &Block) -> LuaOutline {
        let mut walker = Walker::default();
        walker.block(program, None);
        sort_by_key(&mut walker.outline.statements, |span| span.start);
        walker.outline
    }
}

#[derive(Default)]
struct Walker<'a> {
    outline: LuaOutline,
    /// The symbols that each name may mean, innermost last.
    visible: BTreeMap<(LuaSymbolKind, &'a [u8]), Vec<usize>>,
    /// The locals and labels in scope, in order of declaration.
    declared: Vec<(LuaSymbolKind, &'a [u8])>,
}

impl<'a> Walker<'a> {
    fn add(&mut self, kind: LuaSymbolKind, name: &'a [u8]) -> usize {
        let (symbols, definitions, references) =
            (&mut self.outline.symbols, Vec::new(), Vec::new());
        symbols.push(LuaSymbol { name: name.to_vec(), kind, definitions, references });
        self.visible.entry((kind, name)).or_default().push(symbols.len() - 1);
        symbols.len() - 1
    }

    fn find(&self, kind: LuaSymbolKind, name: &'a [u8]) -> Option<usize> {
        self.visible.get(&(kind, name))?.last().copied()
    }

    fn declare(&mut self, kind: LuaSymbolKind, name: &'a Name) {
        let symbol = self.add(kind, &name.text);
        self.outline.symbols[symbol].definitions.push(name.span);
        self.declared.push((kind, &name.text));
    }

    fn mention(&mut self, kind: LuaSymbolKind, name: &'a Name, is_set: bool) {
        let local = self.find(Local, &name.text).filter(|_| kind == Global);
        let known = local.or_else(|| self.find(kind, &name.text));
        let symbol = known.unwrap_or_else(|| self.add(kind, &name.text));
        let LuaSymbol { definitions, references, .. } = &mut self.outline.symbols[symbol];
        if is_set && local.is_none() { definitions } else { references }.push(name.span);
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        walk(self);
        for key in self.declared.split_off(outer) {
            self.visible.get_mut(&key).and_then(Vec::pop);
        }
    }

    /// `until` sees the block's locals.
    fn block(&mut self, block: &'a Block, until: Option<&'a Expr>) {
        self.scoped(|this| {
            for statement in &block.statements {
                if let StatementKind::Label(name) = &statement.kind {
                    this.declare(Label, name);
                }
            }
            block.statements.iter().for_each(|statement| this.statement(statement));
            this.outline.statements.extend(until.map(|condition| condition.span));
            this.values(until);
        });
    }

    fn body(&mut self, locals: &'a [Name], body: &'a Block) {
        self.scoped(|this| {
            locals.iter().for_each(|name| this.declare(Local, name));
            this.block(body, None);
        });
    }

    fn function(&mut self, function: &'a Function, is_method: bool) {
        self.scoped(|this| {
            if is_method {
                this.add(Local, b"self");
                this.declared.push((Local, b"self"));
            }
            this.body(&function.parameters, &function.body);
        });
    }

    fn statement(&mut self, Statement { kind, span }: &'a Statement) {
        use StatementKind::*;
        if !matches!(kind, Label(_) | Do(_) | Repeat { .. }) {
            self.outline.statements.push(*span);
        }
        match kind {
            Assign { targets, values } => {
                targets.iter().for_each(|target| self.expr(target, true));
                self.values(values);
            }
            Compound { target, value, .. } => self.values([&**target, value]),
            Call(call) => self.expr(call, false),
            Local { names, values } => {
                self.values(values);
                names.iter().for_each(|name| self.declare(LuaSymbolKind::Local, name));
            }
            // One name stands for the old variable and the new, so they are one symbol.
            LocalCompound { name, value, .. } => {
                self.mention(Global, name, false);
                self.expr(value, false);
            }
            Function { path, method, function } => {
                let count = path.len() + method.iter().len();
                for (at, name) in path.iter().chain(method).enumerate() {
                    let kind = if at == 0 { Global } else { LuaSymbolKind::Field };
                    self.mention(kind, name, at + 1 == count);
                }
                self.function(function, method.is_some());
            }
            LocalFunction { name, function } => {
                self.declare(LuaSymbolKind::Local, name);
                self.function(function, false);
            }
            If { branches, otherwise, .. } => {
                let later = branches.iter().skip(1).map(|branch| branch.condition.span);
                self.outline.statements.extend(later);
                for branch in branches {
                    self.expr(&branch.condition, false);
                    self.block(&branch.body, None);
                }
                otherwise.iter().for_each(|block| self.block(block, None));
            }
            While { condition, body, .. } => {
                self.expr(condition, false);
                self.block(body, None);
            }
            Repeat { body, condition } => self.block(body, Some(condition)),
            NumericFor { variable, start, limit, step, body } => {
                self.values([&**start, limit].into_iter().chain(step.as_deref()));
                self.body(std::slice::from_ref(variable), body);
            }
            GenericFor { names, values, body } => {
                self.values(values);
                self.body(names, body);
            }
            Do(block) => self.block(block, None),
            Return(values) => self.values(values),
            Goto(name) => self.mention(LuaSymbolKind::Label, name, false),
            Break | Label(_) => {}
        }
    }

    fn values(&mut self, values: impl IntoIterator<Item = &'a Expr>) {
        values.into_iter().for_each(|value| self.expr(value, false));
    }

    fn expr(&mut self, expr: &'a Expr, is_set: bool) {
        match &expr.kind {
            ExprKind::Name(name) => self.mention(Global, name, is_set),
            ExprKind::Function(function) => self.function(function, false),
            ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => self.expr(inner, false),
            ExprKind::Print(values) => self.values(values),
            ExprKind::Binary(first, rest) => {
                self.values([&**first].into_iter().chain(rest.iter().map(|step| &step.operand)));
            }
            ExprKind::Table(fields) => fields.iter().for_each(|field| match field {
                Field::Positional(value) => self.expr(value, false),
                Field::Keyed(key, value) => self.values([key, value]),
                Field::Named(name, value) => {
                    self.mention(LuaSymbolKind::Field, name, true);
                    self.expr(value, false);
                }
            }),
            ExprKind::Chain(first, suffixes) => {
                self.expr(first, false);
                for (at, suffix) in suffixes.iter().enumerate() {
                    self.suffix(&suffix.kind, is_set && at + 1 == suffixes.len());
                }
            }
            ExprKind::Nil
            | ExprKind::Bool(_)
            | ExprKind::Number(_)
            | ExprKind::String(_)
            | ExprKind::Vararg => {}
        }
    }

    fn suffix(&mut self, suffix: &'a SuffixKind, is_set: bool) {
        match suffix {
            SuffixKind::Field(name) => self.mention(LuaSymbolKind::Field, name, is_set),
            SuffixKind::Index(key) => self.expr(key, false),
            SuffixKind::Call(arguments) => self.values(&arguments.values),
            SuffixKind::Method(name, arguments) => {
                self.mention(LuaSymbolKind::Field, name, false);
                self.values(&arguments.values);
            }
        }
    }
}
