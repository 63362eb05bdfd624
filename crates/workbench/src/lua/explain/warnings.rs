//! Things in a program that look like mistakes.

use std::collections::BTreeSet;

use super::{Lines, Role, Study, spell};
use crate::Warning;
use crate::lua::facts::builtins::is_predefined;
use crate::lua::facts::kinds::{ROUTINE, TABLE};
use crate::lua::tree::{Action, Expr, MAIN, Statement, Var, each_statement};
use crate::sorting::sort_by;

pub(super) fn find(study: &Study<'_>) -> Vec<Warning> {
    let mut found = Vec::new();
    let mut warn = |line, message: String| found.push(Warning { line, message });
    for var in 0..study.lines.len() {
        if let Some((lines, problem)) = problem(study, var)
            && let Some(&line) = lines.first()
        {
            warn(line, format!("{} {problem}", study.name(var)));
        }
    }
    for (name, label) in study.tree.labels.iter().zip(&study.labels) {
        match (label.set.first(), label.read.first()) {
            (Some(&line), None) => {
                warn(line, format!("nothing jumps to the label {}", spell(name)))
            }
            (None, Some(&line)) => {
                warn(line, format!("there is no label {} in sight", spell(name)))
            }
            _ => {}
        }
    }
    let mut check = |block: &[Statement]| {
        let mut is_reached = true;
        let mut is_reported = false;
        for Statement { action, line, .. } in block {
            if matches!(action, Action::Label(label) if !study.labels[*label].read.is_empty()) {
                (is_reached, is_reported) = (true, false);
            }
            if !is_reached && !std::mem::replace(&mut is_reported, true) {
                warn(*line, "this code is never reached".into());
            }
            is_reached &= !action.never_continues();
            let never_holds = match action {
                Action::If(..) | Action::While(..) => {
                    action.expressions().into_iter().any(|it| it.truth() == Some(false))
                }
                _ => false,
            };
            if never_holds {
                warn(*line, "a condition here never holds, so its code is never reached".into());
            }
        }
    };
    check(&study.tree.body);
    each_statement(&study.tree.body, MAIN, &mut |Statement { action, .. }, _| {
        action.blocks().into_iter().for_each(|block| check(block));
        action.walk(&mut |expr| {
            if let Expr::Function(function) = expr {
                check(&function.body);
            }
        });
    });
    sort_by(&mut found, Warning::cmp);
    found
}

/// What is wrong with a variable, and the lines where that shows.
fn problem<'a>(study: &'a Study<'_>, var: Var) -> Option<(&'a BTreeSet<u32>, &'static str)> {
    let (facts, Lines { set, read }) = (&study.facts, &study.lines[var]);
    let (usage, name) = (&facts.usage[var], &facts.variables[var].name);
    let may_be_idle = name == b"_" || matches!(study.roles[var], Role::Parameter | Role::Counter);
    Some(match (usage.writes, usage.reads) {
        _ if facts.is_watched(var) => return None,
        (0, _) if is_predefined(name) => return None,
        (0, _) if usage.calls > 0 => (read, "is called but never defined"),
        (0, _) => (read, "is read but never set, so it is always nil"),
        (_, 0) if may_be_idle => return None,
        (_, 0) if study.roles[var] == Role::Function => (set, "is never called"),
        (_, 0) => (set, "is set but never read"),
        _ if usage.calls > 0
            && facts.kinds(&Expr::Var(var)) != 0
            && facts.is_only(&Expr::Var(var), !(ROUTINE | TABLE)) =>
        {
            (read, "is called but never holds a function")
        }
        _ => return None,
    })
}
