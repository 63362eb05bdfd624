//! Which variables hold a value that may yet be read.
//!
//! Code is walked backwards, again and again until nothing grows. The first stage finds the
//! globals that each function may read before setting them; a call then counts as reading those.
//! The second finds what is live after each statement, where a function's end counts as reading
//! every global that is live after any call.

use super::Facts;
use crate::lua::tree::{Action, Expr, Function, FunctionId, MAIN, Statement, Tree, Var, each_expr};

/// A program that has not settled after this many walks is given up on.
const MAX_WALKS: usize = 40;
/// The largest product of statements and variables that is attempted.
const MAX_BITS: usize = 1 << 25;

#[derive(Clone, Default)]
struct VarSet(Vec<u64>);

impl VarSet {
    fn contains(&self, var: Var) -> bool {
        self.0.get(var / 64).is_some_and(|word| word >> (var % 64) & 1 != 0)
    }

    fn insert(&mut self, var: Var) {
        self.0.resize(self.0.len().max(var / 64 + 1), 0);
        self.0[var / 64] |= 1 << (var % 64);
    }

    fn remove(&mut self, var: Var) {
        if let Some(word) = self.0.get_mut(var / 64) {
            *word &= !(1 << (var % 64));
        }
    }

    /// Adds `other`, and says whether that added anything.
    fn absorb(&mut self, other: &VarSet) -> bool {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut added = 0;
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            added |= more & !*word;
            *word |= more;
        }
        added != 0
    }

    fn within(&self, other: &VarSet) -> VarSet {
        VarSet(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }
}

/// By default, and for a program that is given up on, everything is live everywhere.
#[derive(Default)]
pub struct Liveness(Option<Solution>);

#[derive(Default)]
struct Solution {
    at_start: VarSet,
    after: Vec<VarSet>,
    across_calls: VarSet,
}

impl Liveness {
    pub fn of(tree: &Tree, facts: &Facts, statements: usize) -> Self {
        let affordable =
            (statements + tree.functions).saturating_mul(tree.variables.len()) <= MAX_BITS;
        Liveness(if affordable { solve(tree, facts, statements) } else { None })
    }

    pub fn at_start(&self, var: Var) -> bool {
        self.0.as_ref().is_none_or(|solution| solution.at_start.contains(var))
    }

    pub fn after(&self, statement: usize, var: Var) -> bool {
        self.0.as_ref().is_none_or(|solution| solution.after[statement].contains(var))
    }

    pub fn across_calls(&self, var: Var) -> bool {
        self.0.as_ref().is_none_or(|solution| solution.across_calls.contains(var))
    }
}

fn solve(tree: &Tree, facts: &Facts, statements: usize) -> Option<Solution> {
    let mut functions: Vec<&Function> = Vec::new();
    each_expr(&tree.body, &mut |expr| {
        if let Expr::Function(function) = expr {
            functions.push(function);
        }
    });
    let mut globals = VarSet::default();
    let mut escapes = vec![true; tree.functions];
    for (var, variable) in tree.variables.iter().enumerate() {
        if !variable.is_local {
            globals.insert(var);
        }
        if let Some(function) = facts.direct_function(var) {
            escapes[function] = false;
        }
    }
    let callbacks = facts.callbacks();
    let mut flow = Flow {
        facts,
        solution: Solution { after: vec![VarSet::default(); statements], ..Solution::default() },
        at_heads: vec![VarSet::default(); statements],
        at_labels: vec![VarSet::default(); tree.labels.len()],
        read_by: vec![VarSet::default(); tree.functions],
        read_by_unknown: VarSet::default(),
        at_return: VarSet::default(),
        at_break: VarSet::default(),
        grew: false,
    };
    flow.settle(|flow| {
        for function in &functions {
            let read = flow.block(&function.body, VarSet::default()).within(&globals);
            flow.grew |= flow.read_by[function.id].absorb(&read);
            if escapes[function.id] && !callbacks.contains(&function.id) {
                flow.grew |= flow.read_by_unknown.absorb(&read);
            }
        }
    })?;
    let mut at_end = flow.read_by_unknown.clone();
    for &callback in &callbacks {
        at_end.absorb(&flow.read_by[callback]);
    }
    flow.settle(|flow| {
        flow.at_return = at_end.clone();
        flow.read_by[MAIN] = flow.block(&tree.body, at_end.clone());
        flow.at_return.absorb(&flow.solution.across_calls.within(&globals));
        for function in &functions {
            flow.block(&function.body, flow.at_return.clone());
        }
    })?;
    Some(Solution { at_start: std::mem::take(&mut flow.read_by[MAIN]), ..flow.solution })
}

struct Flow<'a> {
    facts: &'a Facts,
    solution: Solution,
    /// What is live on going round each loop again, by its statement.
    at_heads: Vec<VarSet>,
    at_labels: Vec<VarSet>,
    read_by: Vec<VarSet>,
    /// What a call may read when its function is not known.
    read_by_unknown: VarSet,
    at_return: VarSet,
    at_break: VarSet,
    grew: bool,
}

impl Flow<'_> {
    fn settle(&mut self, mut walk: impl FnMut(&mut Self)) -> Option<()> {
        (0..MAX_WALKS).find_map(|_| {
            self.grew = false;
            walk(self);
            (!self.grew).then_some(())
        })
    }

    /// What is live before `block`, given what is live after it.
    fn block(&mut self, block: &[Statement], mut live: VarSet) -> VarSet {
        for statement in block.iter().rev() {
            self.solution.after[statement.id].absorb(&live);
            live = self.statement(statement, live);
        }
        live
    }

    fn statement(&mut self, Statement { action, id, .. }: &Statement, mut live: VarSet) -> VarSet {
        match action {
            Action::If(branches, otherwise) => {
                let mut before = self.block(otherwise, live.clone());
                for branch in branches.iter().rev() {
                    before.absorb(&self.block(&branch.body, live.clone()));
                    self.expr(&branch.condition, &mut before);
                }
                return before;
            }
            Action::Do(body) => return self.block(body, live),
            Action::While(..) | Action::Repeat(..) | Action::For(..) | Action::ForIn(..) => {
                let outer = std::mem::replace(&mut self.at_break, live.clone());
                live = self.pass(action, self.at_heads[*id].clone(), live);
                self.at_break = outer;
                self.grew |= self.at_heads[*id].absorb(&live);
                if matches!(action, Action::While(..) | Action::Repeat(..)) {
                    return live;
                }
            }
            Action::Return(_) => live = self.at_return.clone(),
            Action::Break => live = self.at_break.clone(),
            Action::Goto(label) => live = self.at_labels[*label].clone(),
            Action::Label(label) => self.grew |= self.at_labels[*label].absorb(&live),
            _ => action.assigned().into_iter().for_each(|var| live.remove(var)),
        }
        action.expressions().into_iter().rev().for_each(|expr| self.expr(expr, &mut live));
        live
    }

    /// What is live before one pass of a loop.
    fn pass(&mut self, action: &Action, mut again: VarSet, after: VarSet) -> VarSet {
        if let Action::Repeat(body, condition) = action {
            again.absorb(&after);
            self.expr(condition, &mut again);
            return self.block(body, again);
        }
        let mut live = self.block(action.blocks()[0], again);
        action.assigned().into_iter().for_each(|var| live.remove(var));
        live.absorb(&after);
        match action {
            Action::While(condition, _) => self.expr(condition, &mut live),
            Action::ForIn(_, values, _) if !self.facts.is_plain_iterator(values) => {
                self.call(None, &mut live);
            }
            _ => {}
        }
        live
    }

    fn expr(&mut self, expr: &Expr, live: &mut VarSet) {
        match expr {
            Expr::Var(var) => live.insert(*var),
            Expr::Call(call) if self.facts.behaviour(call).is_none_or(|it| it.calls_back) => {
                self.call(self.facts.function_called(call), live);
            }
            _ => {}
        }
        expr.operands().into_iter().rev().for_each(|operand| self.expr(operand, live));
    }

    fn call(&mut self, function: Option<FunctionId>, live: &mut VarSet) {
        self.grew |= self.solution.across_calls.absorb(live);
        live.absorb(function.map_or(&self.read_by_unknown, |function| &self.read_by[function]));
    }
}
