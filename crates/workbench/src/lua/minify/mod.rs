//! Makes a cart's code smaller without changing what it does.
//!
//! The tree is first simplified in rounds until it stops shrinking. Steps whose gain depends on
//! the final names and spacing are then tried one at a time on the finished text.
//!
//! No trial can cover an hour of play, so unless the user takes the risk, no step adds cycles to
//! any path through a frame (see [`cycles`]) or keeps an object from being collected for longer.

mod aliases;
mod calls;
mod context;
mod costs;
mod cycles;
mod expressions;
mod fields;
mod flow;
mod functions;
mod locals;
mod loop_limits;
mod merge;
mod meter;
mod names;
mod order;
mod print;
mod spacing;
mod statements;
mod sums;
mod variables;

pub(crate) use costs::costs;
use meter::Meter;
use print::Printer;
use typein_lua::{SyntaxError, Vm, syntax};
use typein_machine::{Fault, Program};
use typein_pico8::cart;

use super::facts::Facts;
use super::facts::timing::observes_costs;
use super::tokens;
use super::tree::{MAX_HEIGHT, Tree, Var, height, lower};
use crate::minify::Candidate;
use crate::rules::MAX_TOKENS;
use crate::{Goal, MinifyOptions};

/// Longer programs, which could not be made to fit, are only renamed.
const MAX_REWRITTEN_TOKENS: usize = 2 * MAX_TOKENS;
/// Longer programs only lose their spacing.
const MAX_RENAMED_TOKENS: usize = 8 * MAX_TOKENS;
/// Shorter programs are tried both with and without the constants that their authors named.
const MAX_TWICE_TRIED_TOKENS: usize = 1500;
const MAX_ROUNDS: usize = 8;
/// The tokens that may be printed in all while trying aliases one by one.
const ALIAS_BUDGET: usize = 160_000;

/// How far the minifier goes. The bolder is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Also takes steps that may cost cycles or memory: drops `local`, and names constants.
    Risky,
    /// Also moves and removes code, and adds and removes variables.
    Bold,
    /// Also shortens expressions and statements where they stand.
    Tidy,
    /// Also changes names and spellings. The program costs the same cycles as before.
    Names,
    /// Drops comments and spaces.
    Spacing,
}

impl Level {
    /// Boldest first.
    pub const ALL: &[Level] =
        &[Level::Risky, Level::Bold, Level::Tidy, Level::Names, Level::Spacing];

    /// The boldest level that `code` allows.
    pub fn boldest_for(code: &[u8]) -> Level {
        let count = tokens(code);
        let parsed = (count <= MAX_RENAMED_TOKENS).then(|| syntax::parse(code).ok()).flatten();
        match parsed.as_ref().and_then(lower).filter(|(tree, _)| names::is_affordable(tree)) {
            None => Level::Spacing,
            Some(_) if count > MAX_REWRITTEN_TOKENS => Level::Names,
            Some((tree, _)) if Facts::outline(&tree).swaps_globals => Level::Tidy,
            Some(_) => Level::Risky,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Level::Risky => "globals for locals, named constants, inlining and the safer steps",
            Level::Bold => "inlining, aliases, shorter expressions, short forms and new names",
            Level::Tidy => "shorter expressions, short forms and new names",
            Level::Names => "short forms and new names",
            Level::Spacing => "dropping comments and spaces",
        }
    }
}

/// The cart at each level that it allows, boldest first.
pub(crate) fn candidates<'a>(
    original: &'a Program,
    goal: Goal,
    options: &MinifyOptions,
    notes: &mut Vec<String>,
) -> impl Iterator<Item = Result<Candidate, Fault>> + use<'a> {
    let (is_risky, keeps_names) = (options.risky, options.keep_names);
    let mut levels = Level::ALL.to_vec();
    levels.retain(|&level| !keeps_names || level >= Level::Names);
    levels.retain(|&level| is_risky || level != Level::Risky);
    let boldest = Level::boldest_for(&original.code);
    levels.retain(|&level| level >= boldest);
    if !is_risky && !keeps_names && can_tell_its_costs(&original.code) {
        // Often only its debugging code can, which the bolder steps drop.
        let is_blind = |level| {
            minify(&original.code, level, goal).is_ok_and(|code| !can_tell_its_costs(&code))
        };
        levels.retain(|&level| level >= Level::Names || (level == Level::Bold && is_blind(level)));
        if levels[0] == Level::Names && boldest < Level::Names {
            notes.push(
                "it can read its own use of cycles or memory, so no step changes them; \
                 --risky goes further"
                    .into(),
            );
        }
    }
    levels.into_iter().map(move |level| {
        let mut program = original.clone();
        program.caption = cart::caption(original);
        if keeps_names && level == Level::Names {
            program.code = respelt(&original.code, goal)?;
            return Ok(Candidate::new(program, "short forms"));
        }
        program.code = minify(&original.code, level, goal)?;
        Ok(Candidate::new(program, level.describe()))
    })
}

/// `code` in short forms, with its own names.
fn respelt(code: &[u8], goal: Goal) -> Result<Vec<u8>, Fault> {
    check(code)?;
    let mut versions = vec![spacing::squeeze(code)];
    versions.extend(lower(&syntax::parse(code)?).map(|(tree, _)| Draft::new(tree, goal).code));
    Ok(smallest(code, versions, goal))
}

fn can_tell_its_costs(code: &[u8]) -> bool {
    let parsed = (tokens(code) <= MAX_REWRITTEN_TOKENS).then(|| syntax::parse(code).ok()).flatten();
    parsed.as_ref().and_then(lower).is_some_and(|(tree, _)| observes_costs(&tree))
}

/// The smallest form of `code` that is found by going as far as `level`.
pub(crate) fn minify(code: &[u8], level: Level, goal: Goal) -> Result<Vec<u8>, Fault> {
    check(code)?;
    Ok(smallest(code, versions(code, level, goal)?, goal))
}

/// The smallest of some versions of `code`.
fn smallest(code: &[u8], mut versions: Vec<Vec<u8>>, goal: Goal) -> Vec<u8> {
    let most_tokens = tokens(code).max(MAX_TOKENS);
    // Rewriting may pass one of the console's limits: on tokens, locals or nesting.
    versions.retain(|version| tokens(version) <= most_tokens && check(version).is_ok());
    let best = versions.into_iter().min_by_key(|version| print::cost(version, goal));
    best.unwrap_or_else(|| code.to_vec())
}

/// `code` at `level`, and at those below it that are cheap to find. The safest comes first.
pub(super) fn versions(code: &[u8], level: Level, goal: Goal) -> Result<Vec<Vec<u8>>, Fault> {
    let level = level.max(Level::boldest_for(code));
    let mut versions = vec![spacing::squeeze(code)];
    if level != Level::Spacing
        && let Some((mut tree, _)) = lower(&syntax::parse(code)?)
    {
        names::release(&mut tree);
        versions.push(Draft::new(tree.clone(), goal).code);
        if level != Level::Names {
            let rewriter = Rewriter::new(level, goal);
            if rewriter.adds_aliases() && tokens(code) <= MAX_TWICE_TRIED_TOKENS {
                let other = Rewriter { expands_all: !rewriter.expands_all, ..rewriter };
                versions.push(rewrite(tree.clone(), other));
            }
            versions.push(rewrite(tree, rewriter));
        }
    }
    Ok(versions)
}

/// Compiles `code`, which finds errors of scope and size as well as of syntax.
fn check(code: &[u8]) -> Result<(), SyntaxError> {
    Vm::new(code, &[]).map(drop)
}

/// What a pass over the tree works with.
struct Pass {
    facts: Facts,
    meter: Meter,
    goal: Goal,
    is_risky: bool,
    expands_all: bool,
    /// The built-in `t`, unless the program has changed it.
    clock: Option<Var>,
    /// The built-in `split`, likewise.
    split: Option<Var>,
}

/// Runs steps with fresh facts for each.
#[derive(Clone, Copy)]
struct Rewriter {
    goal: Goal,
    /// Whether variables and functions may be added, removed and moved.
    is_bold: bool,
    is_risky: bool,
    /// Whether a variable that holds one constant is replaced by it even where that is longer.
    expands_all: bool,
}

impl Rewriter {
    fn new(level: Level, goal: Goal) -> Self {
        let is_risky = level == Level::Risky;
        let rewriter =
            Rewriter { goal, is_bold: level <= Level::Bold, is_risky, expands_all: true };
        // Only a risky step could name a constant again.
        Rewriter { expands_all: is_risky || !rewriter.adds_aliases(), ..rewriter }
    }

    /// Aliases cost tokens, and compression finds repeats better than they do.
    fn adds_aliases(self) -> bool {
        self.is_bold && matches!(self.goal, Goal::Characters | Goal::TweetWeight)
    }

    fn run<T>(self, tree: &mut Tree, step: impl FnOnce(&mut Tree, &Pass) -> T) -> T {
        let facts = Facts::of(tree);
        let (clock, split) = (facts.builtin_named(b"t"), facts.builtin_named(b"split"));
        let meter = Meter::new(tree, self.goal, self.is_risky && self.adds_aliases());
        let Rewriter { goal, is_risky, expands_all, .. } = self;
        step(tree, &Pass { facts, meter, goal, is_risky, expands_all, clock, split })
    }

    fn simplify(self, tree: &mut Tree) {
        let bold: [fn(&mut Tree, &Pass); 5] = [
            locals::promote_shared,
            variables::expand_constants,
            variables::drop_dead_stores,
            functions::inline,
            variables::inline_temporaries,
        ];
        let tidy = [statements::simplify, expressions::shorten, flow::reshape];
        for _ in 0..MAX_ROUNDS {
            let before = tree.body.clone();
            let bold = bold.into_iter().filter(|_| self.is_bold);
            for step in tidy.into_iter().chain(bold) {
                if height(&tree.body) > MAX_HEIGHT {
                    return;
                }
                self.run(tree, |tree, pass| pass.keeping_captures(tree, step));
            }
            if before == tree.body {
                return;
            }
        }
    }
}

/// A tree and its finished text.
struct Draft {
    tree: Tree,
    code: Vec<u8>,
    goal: Goal,
}

impl Draft {
    fn new(mut tree: Tree, goal: Goal) -> Self {
        let facts = Facts::of(&mut tree);
        let code = Printer::new(&names::choose(&tree, &facts, goal), goal).program(&tree.body);
        Draft { tree, code, goal }
    }

    /// Keeps `change` if the text gets smaller, or fits the console better.
    fn attempt(&mut self, change: impl FnOnce(&mut Tree)) -> bool {
        let mut tree = self.tree.clone();
        change(&mut tree);
        let changed = Draft::new(tree, self.goal);
        let rank = |code| (tokens(code).max(MAX_TOKENS), print::cost(code, self.goal));
        let is_better = rank(&changed.code) < rank(&self.code) && check(&changed.code).is_ok();
        if is_better {
            *self = changed;
        }
        is_better
    }
}

fn rewrite(mut tree: Tree, rewriter: Rewriter) -> Vec<u8> {
    let goal = rewriter.goal;
    if rewriter.is_bold {
        functions::call_init(&mut tree);
    }
    for name in [&b"t"[..], b"split"] {
        if tree.global(name).is_none() {
            tree.add_global(name);
        }
    }
    rewriter.simplify(&mut tree);
    let mut draft = Draft::new(tree, goal);
    if rewriter.is_bold {
        draft.attempt(|tree| rewriter.run(tree, fields::rename));
    }
    if rewriter.is_risky && rewriter.adds_aliases() {
        let names_are_scarce = draft.tree.variables.len() > names::cheap(goal);
        draft.attempt(|tree| {
            rewriter.run(tree, |tree, pass| locals::promote_private(tree, pass, names_are_scarce));
            rewriter.run(tree, statements::simplify);
            rewriter.run(tree, variables::drop_dead_stores);
        });
    }
    draft.attempt(|tree| rewriter.run(tree, merge::declarations));
    draft.attempt(|tree| rewriter.run(tree, flow::split_guards));
    let rearrange = |tree: &mut Tree| {
        if rewriter.is_bold {
            rewriter.run(tree, order::rearrange);
        }
    };
    draft.attempt(rearrange);
    if rewriter.adds_aliases() {
        add_aliases(&mut draft, rewriter, rearrange);
    }
    draft.attempt(|tree| {
        rewriter.run(tree, flow::reshape_loops);
        rearrange(tree);
    });
    draft.attempt(|tree| rewriter.run(tree, merge::declarations_and_assignments));
    draft.code
}

fn add_aliases(draft: &mut Draft, rewriter: Rewriter, rearrange: impl Fn(&mut Tree)) {
    let mut candidates = rewriter.run(&mut draft.tree, aliases::candidates);
    let trials = ALIAS_BUDGET / (tokens(&draft.code) + 1);
    let mut attempt = |values: &[aliases::Value]| {
        draft.attempt(|tree| {
            rewriter.run(tree, |tree, pass| aliases::introduce(tree, pass, values));
            rearrange(tree);
        })
    };
    let sure: Vec<_> =
        candidates.iter().filter(|it| it.is_sure).map(|it| it.value.clone()).collect();
    if attempt(&sure) {
        candidates.retain(|candidate| !candidate.is_sure);
    }
    for candidate in candidates.into_iter().take(trials) {
        attempt(&[candidate.value]);
    }
}
