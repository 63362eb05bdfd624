//! Short names for built-ins and constants that are written often.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use typein_lua::Number;

use super::print::{cost, literal};
use super::{Pass, loop_limits};
use crate::lua::tree::{Action, Expr, MAIN, Tree, Var, each_statement, rewrite_statements};
use crate::sorting::{gather, sort_by_key};

/// How many other numerals are counted as able to stand for one loop's limit.
const MAX_FITTING_LIMITS: usize = 16;

/// Something that a variable could stand for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Nil,
    Bool(bool),
    Number(Number),
    String(Vec<u8>),
    Builtin(Var),
}

pub(super) struct Candidate {
    pub value: Value,
    /// Whether it pays even with a long name and a space after each use.
    pub is_sure: bool,
}

impl Value {
    fn of(expr: &Expr) -> Option<Value> {
        Some(match expr {
            Expr::Nil => Value::Nil,
            Expr::Bool(truth) => Value::Bool(*truth),
            Expr::Number(number) => Value::Number(*number),
            Expr::String(text) => Value::String(text.clone()),
            Expr::Var(var) => Value::Builtin(*var),
            _ => return None,
        })
    }

    fn spelling(&self, tree: &Tree) -> Vec<u8> {
        match self {
            Value::Nil => b"nil".to_vec(),
            Value::Bool(truth) => truth.to_string().into_bytes(),
            Value::Number(number) => literal::signed(*number).into_bytes(),
            Value::String(text) => literal::quoted(text),
            Value::Builtin(var) => tree.variables[*var].name.clone(),
        }
    }
}

/// Visits the expressions that an alias may replace. A variable is dearer to read than a constant,
/// and no dearer to call than a built-in.
fn each_replaceable(tree: &mut Tree, pass: &Pass, visit: &mut dyn FnMut(&mut Expr)) {
    rewrite_statements(&mut tree.body, &mut |statement| {
        let may_slow = pass.may_slow(statement);
        for expr in statement.action.expressions_mut() {
            expr.rewrite(&mut |expr| match expr {
                _ if may_slow => visit(expr),
                Expr::Call(call) if pass.facts.builtin_called(call).is_some() => {
                    visit(&mut call.callee);
                }
                _ => {}
            });
        }
    });
}

/// The aliases that may pay, the most promising first.
pub(super) fn candidates(tree: &mut Tree, pass: &Pass) -> Vec<Candidate> {
    let Pass { facts, goal, .. } = pass;
    let mut uses: BTreeMap<Value, usize> = BTreeMap::new();
    each_replaceable(tree, pass, &mut |expr| {
        if expr.is_constant() || facts.builtin(expr).is_some() {
            Value::of(expr).into_iter().for_each(|value| *uses.entry(value).or_default() += 1);
        }
    });
    each_statement(&tree.body, MAIN, &mut |statement, _| {
        if let Action::For(_, bounds, _) = &statement.action
            && pass.is_risky
            && let Some(range) = loop_limits::equivalent(bounds)
        {
            let fitting =
                uses.range_mut(Value::Number(*range.start())..=Value::Number(*range.end()));
            let others = fitting.filter(|(value, _)| Value::of(&bounds[1]).as_ref() != Some(value));
            others.take(MAX_FITTING_LIMITS).for_each(|(_, uses)| *uses += 1);
        }
    });
    let mut found = Vec::new();
    for (value, uses) in uses {
        let spelling = value.spelling(tree);
        let length = cost(&spelling, *goal);
        // `nil` needs no definition: a variable that is never set has it.
        let definition = if value == Value::Nil { 0 } else { "a=".len() + length };
        // What a use may cost in the end. A string may be a field's name, and `print` may be `?`.
        let most = match &value {
            Value::String(text) if literal::is_name(text) => "[aa]".len() + 1,
            Value::String(_) => "(aa)".len(),
            Value::Builtin(_) if spelling == b"print" => length,
            Value::Builtin(_) => "aa".len(),
            _ => " aa ".len(),
        };
        let gain = |each: usize| (uses * length).saturating_sub(uses * each + definition);
        if gain(1) > 0 {
            found.push((gain(1), Candidate { value, is_sure: gain(most) > 2 }));
        }
    }
    sort_by_key(&mut found, |(gain, _)| Reverse(*gain));
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Gives each of `values` a variable, which is set at the program's start.
pub(super) fn introduce(tree: &mut Tree, pass: &Pass, values: &[Value]) {
    let aliases: BTreeMap<Value, Var> =
        gather(values.iter().map(|value| (value.clone(), tree.add_global(b""))));
    // A loop's limit can often be nudged to a number that has an alias.
    rewrite_statements(&mut tree.body, &mut |statement| {
        if let Action::For(_, bounds, _) = &mut statement.action
            && pass.is_risky
            && let Some(range) = loop_limits::equivalent(bounds)
            && let Some((Value::Number(number), _)) =
                aliases.range(Value::Number(*range.start())..=Value::Number(*range.end())).next()
        {
            bounds[1] = Expr::Number(*number);
        }
    });
    let mut definitions = BTreeMap::new();
    each_replaceable(tree, pass, &mut |expr| {
        if let Some(&alias) = Value::of(expr).and_then(|value| aliases.get(&value)) {
            definitions.insert(alias, std::mem::replace(expr, Expr::Var(alias)));
        }
    });
    let needed = definitions.into_iter().filter(|(_, value)| *value != Expr::Nil);
    tree.body.splice(..0, needed.map(|(alias, value)| Action::set(alias, value).into()));
}
