//! Where a cart's frames end, what runs before the first, and whether it can tell what it costs.

use std::collections::BTreeSet;

use typein_lua::Number;
use typein_lua::syntax::BinaryOp;

use super::Facts;
use super::kinds::NUMBER;
use crate::lua::COMMAND;
use crate::lua::tree::{Action, Call, Expr, MAIN, Statement, Tree, Var, each_expr, each_statement};

/// Which calls may end a frame.
#[derive(Default)]
pub(super) struct Flips {
    /// Whether some string has a command that waits.
    in_text: bool,
    /// Whether a call to one of the cart's own functions may.
    pub in_functions: bool,
}

impl Flips {
    pub fn of(tree: &Tree, facts: &Facts) -> Self {
        let mut flips = Flips::default();
        each_expr(&tree.body, &mut |expr| {
            flips.in_text |= matches!(expr, Expr::String(text) if waits(text));
        });
        // Once it is passed around, any call may be a call to it.
        let mut in_functions =
            facts.variables.iter().zip(&facts.usage).any(|(variable, usage)| {
                usage.reads > usage.calls && flips.by_name(&variable.name)
            });
        each_statement(&tree.body, MAIN, &mut |statement, owner| {
            statement.action.walk(&mut |expr| {
                in_functions |=
                    owner != MAIN && matches!(expr, Expr::Call(call) if flips.by(call, facts));
            });
        });
        Flips { in_functions, ..flips }
    }

    /// A coroutine that yields is as a rule resumed in the next frame.
    fn by_name(&self, name: &[u8]) -> bool {
        matches!(name, b"flip" | b"yield") || (name == b"print" && self.in_text)
    }

    /// Whether `call` is to a built-in that may end the frame.
    pub fn by(&self, call: &Call, facts: &Facts) -> bool {
        let Expr::Var(var) = call.callee else { return false };
        let name = facts.variables.get(var).map_or(&[][..], |variable| &variable.name);
        match (name, call.arguments.first()) {
            (b"print", Some(Expr::String(text))) => waits(text),
            (b"print", Some(value)) if facts.is_only(value, NUMBER) => false,
            _ => self.by_name(name),
        }
    }
}

fn waits(text: &[u8]) -> bool {
    text.ends_with(&[COMMAND])
        || text.windows(2).any(|pair| matches!(pair, [COMMAND, b'1'..=b'9' | b'd']))
}

/// The statements that run at most once, before the first frame is shown.
pub(super) fn start_up(tree: &Tree, facts: &Facts) -> BTreeSet<usize> {
    fn gather(block: &[Statement], facts: &Facts, found: &mut BTreeSet<usize>) -> Option<()> {
        for statement in block {
            let action = &statement.action;
            if action.is_loop() {
                (!facts.statement_effects(statement).flips).then_some(())?;
                continue;
            }
            let flips = action.expressions().into_iter().any(|it| facts.effects(it).flips);
            (!flips && !matches!(action, Action::Label(_))).then_some(())?;
            found.insert(statement.id);
            action.blocks().into_iter().try_for_each(|inner| gather(inner, facts, found))?;
        }
        Some(())
    }
    let mut found = BTreeSet::new();
    gather(&tree.body, facts, &mut found);
    found
}

/// Whether the cart reads its use of cycles or memory, or can tell when a table is collected.
pub fn observes_costs(tree: &Tree) -> bool {
    let facts = Facts::outline(tree);
    let stat = tree.global(b"stat");
    let mut names: BTreeSet<Var> = stat.into_iter().collect();
    let mut followed_reads = 0;
    each_statement(&tree.body, MAIN, &mut |statement, _| {
        for (var, value) in statement.action.definitions() {
            if stat.is_some_and(|stat| *value == Expr::Var(stat)) {
                names.insert(var);
                followed_reads += 1;
            }
        }
    });
    let mut sees_collection = false;
    each_expr(&tree.body, &mut |expr| match expr {
        Expr::String(text) => sees_collection |= matches!(&text[..], b"__gc" | b"__mode"),
        Expr::Call(call)
            if matches!(call.callee, Expr::Var(var) if names.contains(&var))
                && call.arguments.first().is_some_and(asks_for_no_cost) =>
        {
            followed_reads += 1;
        }
        _ => {}
    });
    sees_collection
        || names.iter().map(|&var| facts.usage[var].reads).sum::<usize>() > followed_reads
}

/// Whether `stat(number)` reports on something else, as in `stat(32)` or `stat(46+channel)`.
fn asks_for_no_cost(number: &Expr) -> bool {
    let is_other = |number: Number| !matches!(number.to_int(), i32::MIN..=2 | 99);
    match number {
        Expr::Number(number) => is_other(*number),
        Expr::String(text) => Number::parse(text).is_some_and(is_other),
        Expr::Binary(BinaryOp::Add, a, b) => asks_for_no_cost(a) || asks_for_no_cost(b),
        _ => false,
    }
}
