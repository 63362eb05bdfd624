//! Lays a cart out for reading, and finds what it does with its variables and memory.

mod addresses;
mod layout;
pub(super) mod memory;
mod targets;
mod warnings;

use typein_lua::syntax::parse;
use typein_machine::{Fault, Program};
use typein_pico8::p8scii::to_unicode as spell;

use super::facts::Facts;
use super::facts::builtins::is_predefined;
use super::tree::{Action, Expr, MAIN, Mention, Statement, Tree, Var, each_statement, lower};
use crate::explanation::Lines;
use crate::sorting::sort_by;
use crate::{Explanation, VariableUse, Warning};

/// Explains a cart. It fails only on an error of syntax.
pub(crate) fn explain(program: &Program) -> Result<Explanation, Fault> {
    let mut readable = program.clone();
    readable.code = layout::lay_out(&program.code, &parse(&program.code)?);
    // The tables give the layout's line numbers, so it is the layout that is studied.
    let Some((mut tree, mentions)) = lower(&parse(&readable.code)?) else {
        let message = "an expression is too long to follow, so there are no tables".into();
        let (variables, targets, addresses) = Default::default();
        let warnings = vec![Warning { line: 1, message }];
        return Ok(Explanation { readable, variables, targets, addresses, warnings });
    };
    let facts = Facts::of(&mut tree);
    let study = Study::new(&tree, facts, &mentions);
    Ok(Explanation {
        readable,
        variables: study.variables(),
        targets: targets::find(&study),
        addresses: addresses::find(&study),
        warnings: warnings::find(&study),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Parameter,
    Counter,
    /// It is given a function, and nothing else.
    Function,
}

struct Study<'a> {
    tree: &'a Tree,
    facts: Facts,
    lines: Vec<Lines>,
    /// A label is set where it stands, and read where it is jumped to.
    labels: Vec<Lines>,
    roles: Vec<Role>,
    /// The constant or built-in that each variable stands for, if there is just one.
    values: Vec<Option<&'a Expr>>,
}

impl<'a> Study<'a> {
    fn new(tree: &'a Tree, facts: Facts, mentions: &[Mention]) -> Self {
        let count = tree.variables.len();
        let mut lines = vec![Lines::default(); count];
        for &Mention { var, line, is_set } in mentions {
            lines[var].add(line, is_set);
        }
        let mut labels = vec![Lines::default(); tree.labels.len()];
        let (mut roles, mut values) = (vec![Role::Plain; count], vec![None; count]);
        each_statement(&tree.body, MAIN, &mut |Statement { action, line, .. }, _| {
            match *action {
                Action::Label(label) => labels[label].add(*line, true),
                Action::Goto(label) => labels[label].add(*line, false),
                _ if action.is_loop() => {
                    action.assigned().into_iter().for_each(|var| roles[var] = Role::Counter);
                }
                _ => {}
            }
            for (var, value) in action.definitions() {
                match value {
                    _ if facts.usage[var].writes > 1 => {}
                    Expr::Function(_) => roles[var] = Role::Function,
                    _ if facts.builtin(value).is_some() => values[var] = Some(value),
                    _ if value.is_constant() && facts.is_set_once(var) => values[var] = Some(value),
                    _ => {}
                }
            }
            action.walk(&mut |expr| {
                if let Expr::Function(function) = expr {
                    function.parameters.iter().for_each(|&var| roles[var] = Role::Parameter);
                }
            });
        });
        Study { tree, facts, lines, labels, roles, values }
    }

    fn name(&self, var: Var) -> String {
        spell(&self.tree.variables[var].name)
    }

    /// What `expr` stands for, if it is an alias or a constant; otherwise itself.
    fn resolve<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        match expr {
            Expr::Var(var) => self.values[*var].unwrap_or(expr),
            _ => expr,
        }
    }

    fn variables(&self) -> Vec<VariableUse> {
        let is_listed = |&var: &Var| {
            let is_builtin =
                self.lines[var].set.is_empty() && is_predefined(&self.tree.variables[var].name);
            !is_builtin && self.roles[var] != Role::Function
        };
        let describe =
            |var| VariableUse::new(self.name(var), self.note(var), self.lines[var].clone());
        let mut variables: Vec<_> = (0..self.lines.len()).filter(is_listed).map(describe).collect();
        sort_by(&mut variables, |a, b| (&a.name, &a.set).cmp(&(&b.name, &b.set)));
        variables
    }

    fn note(&self, var: Var) -> String {
        let variable = &self.tree.variables[var];
        let mut note = match (self.roles[var], self.values[var]) {
            (Role::Parameter, _) => "parameter".into(),
            (Role::Counter, _) => "loop variable".into(),
            (_, Some(Expr::Var(builtin))) => format!("alias of {}", self.name(*builtin)),
            (_, Some(Expr::Number(number))) => format!("always {number}"),
            _ if variable.is_local => "local".into(),
            _ => "global".into(),
        };
        if !variable.is_local && is_predefined(&variable.name) {
            note += ", replaces a built-in";
        }
        note
    }
}
