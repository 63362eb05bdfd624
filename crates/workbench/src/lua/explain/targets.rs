//! Lists a program's labels and functions, with the lines that go to them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Lines, Study, spell};
use crate::lua::facts::builtins::is_callback;
use crate::lua::tree::{Action, Expr, MAIN, Statement, Var, each_statement};
use crate::sorting::sort_by_key;
use crate::{Target, TargetKind};

/// A name's callers are repeated for no more of its definitions, which keeps the table small.
const MAX_DEFINITIONS: usize = 64;

/// What a function is called by. Which table a method is in is not known, so its key must do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Handle<'a> {
    Variable(Var),
    Key(&'a [u8]),
}

pub(super) fn find(study: &Study<'_>) -> Vec<Target> {
    let mut targets = Vec::new();
    for (name, Lines { set, read }) in study.tree.labels.iter().zip(&study.labels) {
        targets.extend(set.first().map(|&line| Target {
            name: spell(name),
            line,
            kind: TargetKind::Jump,
            from: read.iter().copied().collect(),
        }));
    }
    let mut definitions: BTreeMap<Handle<'_>, Vec<(String, u32)>> = BTreeMap::new();
    let mut calls: BTreeMap<&[u8], BTreeSet<u32>> = BTreeMap::new();
    each_statement(&study.tree.body, MAIN, &mut |Statement { action, line, .. }, _| {
        let mut define = |handle, name, value: &Expr| {
            if matches!(value, Expr::Function(_)) {
                definitions.entry(handle).or_default().push((name, *line));
            }
        };
        for (var, value) in action.definitions() {
            let is_called_back = is_callback(&study.tree.variables[var].name);
            let note = if is_called_back { " (called by PICO-8)" } else { "" };
            define(Handle::Variable(var), study.name(var) + note, value);
        }
        if let Action::Assign(places, values) = action {
            for (place, value) in places.iter().zip(values) {
                if let (Some(key), Some(path)) = (key_of(place), path(place, study)) {
                    define(Handle::Key(key), path, value);
                }
            }
        }
        action.walk(&mut |expr| {
            if let Expr::Call(call) = expr
                && let Some(key) = call.method.as_deref().or(key_of(&call.callee))
            {
                calls.entry(key).or_default().insert(*line);
            }
        });
    });
    for (handle, definitions) in definitions {
        let callers = match handle {
            Handle::Variable(var) => Some(&study.lines[var].read),
            Handle::Key(key) => calls.get(key),
        };
        for (at, (name, line)) in definitions.into_iter().enumerate() {
            let from = callers.filter(|_| at < MAX_DEFINITIONS).into_iter().flatten();
            let from = from.copied().collect();
            targets.push(Target { name, line, kind: TargetKind::Subroutine, from });
        }
    }
    sort_by_key(&mut targets, |target| target.line);
    targets
}

/// `a.b.c`, if that is all there is to `expr`.
fn path(expr: &Expr, study: &Study<'_>) -> Option<String> {
    match expr {
        Expr::Var(var) => Some(study.name(*var)),
        Expr::Index(table, _) => Some(format!("{}.{}", path(table, study)?, spell(key_of(expr)?))),
        _ => None,
    }
}

fn key_of(expr: &Expr) -> Option<&[u8]> {
    let Expr::Index(_, key) = expr else { return None };
    if let Expr::String(name) = &**key { Some(name) } else { None }
}
