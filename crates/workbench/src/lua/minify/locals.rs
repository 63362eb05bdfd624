//! Drops the word `local` where a global does as well.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Pass;
use crate::lua::tree::{
    Action, Expr, MAIN, Statement, Tree, Var, each_statement, rewrite_exprs, rewrite_statements,
};
use crate::sorting::sort_by_key;

/// With more mentions than this, a longer name would cost more than the word saves.
const MAX_MENTIONS_OF_LONG_NAME: usize = "local ".len();

fn as_assignment(vars: &[Var], values: Vec<Expr>) -> Action {
    let values = if values.is_empty() { vec![Expr::Nil] } else { values };
    Action::Assign(vars.iter().map(|&var| Expr::Var(var)).collect(), values)
}

/// Makes globals of the locals that are declared once, at the top level, for functions to share.
pub(super) fn promote_shared(tree: &mut Tree, pass: &Pass) {
    let facts = &pass.facts;
    let mut must_stay = BTreeSet::new();
    each_statement(&tree.body, MAIN, &mut |statement, owner| {
        if owner == MAIN {
            must_stay.extend(facts.late_reads(&statement.action));
            // To other functions it costs what a global does, but the top level has it for less.
            if !pass.may_slow(statement) {
                must_stay.extend(statement.action.assigned());
                statement.action.walk(&mut |expr| {
                    if let Expr::Var(var) = *expr {
                        must_stay.insert(var);
                    }
                });
            }
        }
    });
    for statement in &mut tree.body {
        match &mut statement.action {
            Action::Label(_) => break,
            Action::Local(vars, values)
                if vars.iter().any(|&var| facts.is_captured(var))
                    && vars
                        .iter()
                        .all(|var| !facts.is_watched(*var) && !must_stay.contains(var)) =>
            {
                vars.iter().for_each(|&var| tree.variables[var].is_local = false);
                statement.action = match std::mem::take(values) {
                    values if values.is_empty() => Action::Do(Vec::new()),
                    values => as_assignment(vars, values),
                };
            }
            _ => {}
        }
    }
}

/// Makes globals of the locals that only their own function uses. It is risky: a global costs more
/// cycles, and keeps its last value alive.
///
/// Those that hold nothing during a call share a few globals with all other functions. The rest
/// get one each, if their function cannot be running twice.
pub(super) fn promote_private(tree: &mut Tree, pass: &Pass, names_are_scarce: bool) {
    let facts = &pass.facts;
    let mut never_nested = facts.callbacks();
    never_nested.push(MAIN);
    let mentions = |var: Var| facts.usage[var].reads + facts.usage[var].writes;
    let mut promoted: Vec<Vec<Var>> = vec![Vec::new(); tree.functions];
    each_statement(&tree.body, MAIN, &mut |statement, owner| {
        let qualifies = |&var: &Var| {
            let may_have_own = never_nested.contains(&owner)
                && (!names_are_scarce || mentions(var) <= MAX_MENTIONS_OF_LONG_NAME);
            facts.is_private(var) && (may_have_own || !facts.is_live_across_calls(var))
        };
        if let Action::Local(vars, _) = &statement.action
            && vars.iter().all(qualifies)
        {
            promoted[owner].extend(vars);
        }
    });
    let mut globals: Vec<Option<Var>> = vec![None; tree.variables.len()];
    let mut pool = Vec::new();
    for mut vars in promoted {
        sort_by_key(&mut vars, |&var| Reverse(mentions(var)));
        let (own, pooled): (Vec<Var>, _) =
            vars.into_iter().partition(|&var| !names_are_scarce || facts.is_live_across_calls(var));
        own.into_iter().for_each(|var| globals[var] = Some(tree.add_global(b"")));
        for (at, var) in pooled.into_iter().enumerate() {
            pool.resize_with(pool.len().max(at + 1), || tree.add_global(b""));
            globals[var] = Some(pool[at]);
        }
    }
    let mut replace = |expr: &mut Expr| {
        if let Expr::Var(var) = expr {
            *var = globals[*var].unwrap_or(*var);
        }
    };
    rewrite_exprs(&mut tree.body, &mut replace);
    rewrite_statements(&mut tree.body, &mut |Statement { action, .. }| {
        if let Action::Local(vars, values) = action
            && globals[vars[0]].is_some()
        {
            *action = as_assignment(vars, std::mem::take(values));
        }
        if let Action::Assign(targets, _) = action {
            targets.iter_mut().for_each(&mut replace);
        }
    });
}
