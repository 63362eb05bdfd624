//! Gives the shortest names to the variables that are mentioned most.
//!
//! A local may share its name with any variable that is not mentioned within its scope.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::print::{Names, literal};
use crate::Goal;
use crate::lua::facts::{Facts, builtins};
use crate::lua::tree::{Action, Expr, MAIN, Statement, Tree, Var, each_statement};
use crate::sorting::{gather, sort_by_key};

/// Common letters compress best. `b` and `x` come last, as they need a space after `0`. Capitals
/// are left out: pasting folds them.
const LETTERS: &[u8] = b"enoirltadfsuchpmgwyvkjqz_bx";
const DIGITS: &[u8] = b"0123456789";
/// The glyphs that have no value of their own.
const KANA: std::ops::RangeInclusive<u8> = 154..=255;
/// `ˇ`, the only letter outside ASCII that weighs 1 in a post.
const LIGHT_GLYPH: u8 = 149;

fn glyphs(goal: Goal) -> Vec<u8> {
    match goal {
        Goal::Characters => KANA.collect(),
        Goal::TweetWeight => vec![LIGHT_GLYPH],
        Goal::Tokens | Goal::Compressed => Vec::new(),
    }
}

/// How many names cost a single character.
pub(super) fn cheap(goal: Goal) -> usize {
    LETTERS.len() + glyphs(goal).len()
}

/// Every name, cheapest first.
pub(super) fn shortest(goal: Goal) -> impl Iterator<Item = Vec<u8>> {
    let following = [LETTERS, DIGITS].concat();
    let longer = (LETTERS.len()..).map(move |number| {
        let (mut name, mut rest) = (vec![LETTERS[number % LETTERS.len()]], number / LETTERS.len());
        while rest > 0 {
            name.push(following[(rest - 1) % following.len()]);
            rest = (rest - 1) / following.len();
        }
        name
    });
    let single = LETTERS.iter().copied().chain(glyphs(goal)).map(|letter| vec![letter]);
    single.chain(longer.filter(|name| literal::is_name(name) && !builtins::is_predefined(name)))
}

/// Whether the pairs of variables that might be rivals are few enough to list. They are for
/// any cart that a person wrote.
pub(super) fn is_affordable(tree: &Tree) -> bool {
    const MAX_PAIRS: usize = 8_000_000;
    let locals = tree.variables.iter().filter(|variable| variable.is_local).count();
    locals.saturating_mul(tree.variables.len()) <= MAX_PAIRS
}

/// Forgets every name that does not matter.
pub(super) fn release(tree: &mut Tree) {
    let facts = Facts::of(tree);
    for (var, variable) in tree.variables.iter_mut().enumerate() {
        if !facts.is_pinned(var) {
            variable.name.clear();
        }
    }
}

/// Names everything that [`release`] left without one.
pub(super) fn choose(tree: &Tree, facts: &Facts, goal: Goal) -> Names {
    let mut scopes = Scopes::new(tree);
    scopes.block(&tree.body);
    let mut variables: Vec<Vec<u8>> = tree.variables.iter().map(|it| it.name.clone()).collect();
    let mut mentioned: Vec<Var> =
        (0..variables.len()).filter(|&var| scopes.mentions[var] > 0).collect();
    let supply: Vec<Vec<u8>> = shortest(goal).take(mentioned.len() + cheap(goal)).collect();
    let ranks: BTreeMap<&[u8], usize> = gather(supply.iter().map(Vec::as_slice).zip(0..));
    let mut chosen: Vec<Option<usize>> =
        variables.iter().map(|it| ranks.get(&it[..]).copied()).collect();
    let mut free_for_globals: BTreeSet<usize> = (0..supply.len()).collect();
    let mut denied_to = vec![None; supply.len()];
    // Those that keep their names come first.
    sort_by_key(&mut mentioned, |&var| (variables[var].is_empty(), Reverse(scopes.mentions[var])));
    for var in mentioned {
        let is_local = tree.variables[var].is_local;
        if variables[var].is_empty() {
            scopes.rivals[var]
                .iter()
                .filter_map(|&it| chosen[it])
                .for_each(|rank| denied_to[rank] = Some(var));
            let fits = |rank: &usize| {
                denied_to[*rank] != Some(var)
                    && !(facts.may_be_unset(var) && builtins::is_predefined(&supply[*rank]))
            };
            chosen[var] = if is_local {
                (0..supply.len()).find(fits)
            } else {
                free_for_globals.iter().copied().find(fits)
            };
            variables[var] = chosen[var].map_or(Vec::new(), |rank| supply[rank].clone());
        }
        if let Some(rank) = chosen[var].filter(|_| !is_local) {
            free_for_globals.remove(&rank);
        }
    }
    let has_namesake = (scopes.rivals.iter().zip(&variables))
        .map(|(rivals, name)| rivals.iter().any(|&rival| variables[rival] == *name))
        .collect();
    Names { variables, labels: label_names(tree, goal), has_namesake, aliases_nil: false }
}

fn label_names(tree: &Tree, goal: Goal) -> Vec<Vec<u8>> {
    let supply: Vec<Vec<u8>> = shortest(goal).take(tree.labels.len()).collect();
    let (mut names, mut used) = (vec![Vec::new(); tree.labels.len()], vec![0; tree.functions]);
    each_statement(&tree.body, MAIN, &mut |statement, owner| {
        if let Action::Label(label) = statement.action {
            names[label].clone_from(&supply[used[owner]]);
            used[owner] += 1;
        }
    });
    names
}

/// Finds the pairs of variables that one name would confuse.
struct Scopes {
    rivals: Vec<Vec<Var>>,
    mentions: Vec<usize>,
    /// The locals in scope, each with the time of its declaration.
    open: Vec<(Var, usize)>,
    /// When each variable was last mentioned. It is already a rival of the locals declared before.
    last_seen: Vec<usize>,
    clock: usize,
}

impl Scopes {
    fn new(tree: &Tree) -> Self {
        let count = tree.variables.len();
        Scopes {
            rivals: vec![Vec::new(); count],
            mentions: vec![0; count],
            open: Vec::new(),
            last_seen: vec![0; count],
            clock: 0,
        }
    }

    fn declare(&mut self, vars: &[Var]) {
        for &var in vars {
            self.clock += 1;
            self.open.push((var, self.clock));
            self.last_seen[var] = self.clock;
            self.mentions[var] += 1;
        }
    }

    fn mention(&mut self, var: Var) {
        let since = std::mem::replace(&mut self.last_seen[var], self.clock);
        for &(local, _) in self.open.iter().rev().take_while(|(_, declared)| *declared > since) {
            self.rivals[var].push(local);
            self.rivals[local].push(var);
        }
        self.mentions[var] += 1;
    }

    fn scope(&mut self, vars: &[Var], body: &[Statement], last: Option<&Expr>) {
        let mark = self.open.len();
        self.declare(vars);
        body.iter().for_each(|statement| self.action(&statement.action));
        last.into_iter().for_each(|expr| self.expr(expr));
        self.open.truncate(mark);
    }

    fn block(&mut self, block: &[Statement]) {
        self.scope(&[], block, None);
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Repeat(body, condition) => return self.scope(&[], body, Some(condition)),
            Action::Local(vars, values)
                if matches!(action.definition(), Some((_, Expr::Function(_)))) =>
            {
                self.declare(vars);
                return values.iter().for_each(|value| self.expr(value));
            }
            _ => action.expressions().into_iter().for_each(|expr| self.expr(expr)),
        }
        match action {
            Action::Assign(..) => action.assigned().into_iter().for_each(|var| self.mention(var)),
            Action::Local(vars, _) => self.declare(vars),
            _ => {
                let vars = action.assigned();
                action.blocks().into_iter().for_each(|body| self.scope(&vars, body, None));
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        expr.walk(&mut |part| match part {
            Expr::Var(var) => self.mention(*var),
            Expr::Function(function) => self.scope(&function.parameters, &function.body, None),
            _ => {}
        });
    }
}
