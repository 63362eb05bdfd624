//! Measures pieces of a program before its names are chosen.

use std::cell::Cell;

use super::context::Context;
use super::print::{Names, Printer};
use crate::Goal;
use crate::lua::tree::{Expr, Statement, Tree};

/// The work that one pass may spend on measuring: several times what a full cart needs.
const BUDGET: usize = 600_000;

pub(super) struct Meter {
    names: Names,
    goal: Goal,
    spent: Cell<usize>,
}

impl Meter {
    /// Takes every name that is free to change, and `nil` where an alias will replace it, as
    /// one character.
    pub fn new(tree: &Tree, goal: Goal, aliases_nil: bool) -> Self {
        let variables = tree.variables.iter().map(|variable| variable.name.clone()).collect();
        let names = Names { variables, aliases_nil, ..Names::default() };
        Meter { names, goal, spent: Cell::new(0) }
    }

    /// Whether further trials must be skipped, so that no program takes long.
    pub fn is_spent(&self) -> bool {
        self.spent.get() > BUDGET
    }

    pub fn charge(&self, work: usize) {
        self.spent.set(self.spent.get().saturating_add(work));
    }

    fn measure<T>(&self, print: impl FnOnce(&mut Printer<'_>) -> T) -> T {
        let mut printer = Printer::new(&self.names, self.goal);
        let result = print(&mut printer);
        self.charge(printer.work());
        result
    }

    pub fn block(&self, block: &[Statement]) -> usize {
        self.measure(|printer| printer.block_cost(block).0)
    }

    pub fn ends_in_word(&self, statement: &Statement) -> bool {
        self.measure(|printer| printer.block_cost(std::slice::from_ref(statement)).1)
    }

    pub fn expr(&self, expr: &Expr, context: Context) -> usize {
        self.measure(|printer| printer.expr_cost(expr, context.slot, context.words))
    }
}

/// The cheapest of `candidates`, if it is cheaper than what stands now.
pub(super) fn cheaper<T>(now: &T, candidates: Vec<T>, cost: impl Fn(&T) -> usize) -> Option<T> {
    let costed = candidates.into_iter().map(|candidate| (cost(&candidate), candidate));
    let (least, best) = costed.min_by_key(|(cost, _)| *cost)?;
    (least < cost(now)).then_some(best)
}
