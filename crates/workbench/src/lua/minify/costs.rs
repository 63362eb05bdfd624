//! What each function and line of a cart comes to, with short names and forms.

use typein_lua::syntax;

use super::print::Printer;
use super::{Level, names};
use crate::lua::facts::Facts;
use crate::lua::tokens;
use crate::lua::tree::{Action, Expr, Statement, Tree, lower};
use crate::{Cost, Goal};

/// One entry for each function that is defined outside all others, and one for each other line.
/// A cart that does not parse has none.
pub(crate) fn costs(code: &[u8]) -> Vec<Cost> {
    let parsed = syntax::parse(code).ok().filter(|_| Level::boldest_for(code) != Level::Spacing);
    let Some((named, _)) = parsed.as_ref().and_then(lower) else { return Vec::new() };
    let mut tree = named.clone();
    names::release(&mut tree);
    let facts = Facts::of(&mut tree);
    let short = names::choose(&tree, &facts, Goal::Characters);
    let cost = |line: &[Statement]| {
        let code = Printer::new(&short, Goal::Characters).program(line);
        let name = line.iter().find_map(|it| function_name(&named, &it.action)).unwrap_or_default();
        let name = typein_listing::spell(crate::lua::MACHINE, &name);
        Cost { line: line[0].line, name, characters: code.len(), tokens: Some(tokens(&code)) }
    };
    tree.body.chunk_by(|one, next| one.line == next.line).map(cost).collect()
}

fn function_name(tree: &Tree, action: &Action) -> Option<Vec<u8>> {
    let (target, values) = match action {
        Action::Assign(targets, values) => (targets.first()?.clone(), values),
        Action::Local(variables, values) => (Expr::Var(*variables.first()?), values),
        _ => return None,
    };
    matches!(values[..], [Expr::Function(_)]).then(|| path(tree, &target))
}

fn path(tree: &Tree, target: &Expr) -> Vec<u8> {
    match target {
        Expr::Var(var) => tree.variables[*var].name.clone(),
        Expr::String(key) => key.clone(),
        Expr::Index(table, key) => [path(tree, table), path(tree, key)].join(&b'.'),
        _ => b"?".to_vec(),
    }
}
