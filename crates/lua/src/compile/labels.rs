//! Where `goto` and `break` lead.

use super::emit::Label;
use super::scope::Scope;
use super::{Compiled, Compiler};
use crate::syntax::{Block, Name, StatementKind};
use crate::widen;

/// A label of the source.
pub(super) struct NamedLabel {
    label: Label,
    placed: bool,
    /// How many locals the first `goto` to it could see in the label's own block.
    first_goto: Option<usize>,
}

impl<'a> Compiler<'a> {
    fn innermost_scope(&mut self) -> &mut Scope<'a> {
        self.function.scopes.last_mut().expect("a function has a scope")
    }

    /// Makes a block's labels known, so that a `goto` can come before them.
    pub(super) fn announce_labels(&mut self, block: &'a Block) -> Compiled {
        for statement in &block.statements {
            if let StatementKind::Label(name) = &statement.kind {
                let target =
                    NamedLabel { label: self.new_label(), placed: false, first_goto: None };
                if self.innermost_scope().labels.insert(&name.text, target).is_some() {
                    self.here = name.span;
                    return self.error(format!("label '{}' is already defined", widen(&name.text)));
                }
            }
        }
        Ok(())
    }

    /// Places a label. One that ends its block counts as outside the scope of the block's locals.
    pub(super) fn place_label(&mut self, name: &'a Name, ends_block: bool) -> Compiled {
        let scope = self.innermost_scope();
        scope.may_repeat = true;
        let target = scope.labels.get_mut(&name.text[..]).expect("a block's labels are announced");
        target.placed = true;
        let (label, first_goto) = (target.label, target.first_goto.filter(|_| !ends_block));
        if let Some(skipped) = first_goto.and_then(|visible| self.function.variables.get(visible)) {
            let (label, local) = (widen(&name.text), widen(skipped.name));
            return self.error(format!("'goto {label}' jumps into the scope of local '{local}'"));
        }
        self.place(label);
        Ok(())
    }

    pub(super) fn goto_label(&mut self, name: &'a Name) -> Compiled<Label> {
        let mut visible = self.function.variables.len();
        for scope in self.function.scopes.iter_mut().rev() {
            if let Some(target) = scope.labels.get_mut(&name.text[..]) {
                target.first_goto = target.first_goto.or((!target.placed).then_some(visible));
                return Ok(target.label);
            }
            visible = scope.variables;
        }
        self.error(format!("no visible label '{}' for goto", widen(&name.text)))
    }

    pub(super) fn break_label(&self) -> Compiled<Label> {
        let exit = self.function.scopes.iter().rev().find_map(|scope| scope.exit);
        exit.map_or_else(|| self.error("'break' is not inside a loop"), Ok)
    }
}
