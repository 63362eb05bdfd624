//! Writes a tree in the fewest characters.
//!
//! A short form saves its keywords but needs the rest of its line, so what is best for a
//! statement depends on what surrounds it. Each piece of the program therefore keeps its few
//! best spellings, and the choice is made at the end.

mod expression;
pub(super) mod literal;
mod text;

pub(super) use expression::Slot;
pub(super) use text::Edge;
use text::{Choices, Open, Pieces, Text};

use typein_lua::syntax::BinaryOp;

use crate::Goal;
use crate::lua::facts::builtins::is_reserved;
use crate::lua::tree::{Action, Branch, Expr, Statement, Var};

/// What a token costs, besides its characters, when tokens are what counts.
const TOKEN_COST: usize = 32;
/// Each `else if(` nests one deeper, so longer chains stay as `elseif`.
const MAX_SHORT_BRANCHES: usize = 4;

/// The size of `code`, in the units of `goal`.
pub(super) fn cost(code: &[u8], goal: Goal) -> usize {
    match goal {
        Goal::TweetWeight if !code.iter().all(u8::is_ascii_graphic) => {
            crate::lua::size::tweet_weight(code)
        }
        Goal::Tokens => code.len() + TOKEN_COST * crate::lua::tokens(code),
        _ => code.len(),
    }
}

/// What everything is called.
#[derive(Default)]
pub(super) struct Names {
    pub variables: Vec<Vec<u8>>,
    pub labels: Vec<Vec<u8>>,
    /// For each variable, whether it keeps a name that it would confuse with another's.
    pub has_namesake: Vec<bool>,
    /// Whether `nil` will be replaced by a variable that is never set.
    pub aliases_nil: bool,
}

/// Stands for a name that is yet to be chosen.
const PLACEHOLDER: &[u8] = b"n";

fn name_in(names: &[Vec<u8>], index: usize) -> &[u8] {
    names.get(index).filter(|name| !name.is_empty()).map_or(PLACEHOLDER, Vec::as_slice)
}

pub(super) struct Printer<'a> {
    names: &'a Names,
    goal: Goal,
    pieces: Pieces,
}

impl<'a> Printer<'a> {
    pub fn new(names: &'a Names, goal: Goal) -> Self {
        Printer { names, goal, pieces: Pieces::default() }
    }

    /// A measure of the work done so far.
    pub fn work(&self) -> usize {
        self.pieces.len()
    }

    pub fn program(mut self, block: &[Statement]) -> Vec<u8> {
        let best = self.block(block).iter().min_by_key(|text| text.cost);
        best.map_or(Vec::new(), |text| self.pieces.spell(text))
    }

    /// The cost of `block` when a word follows it, and whether part of that is a space.
    pub fn block_cost(&mut self, block: &[Statement]) -> (usize, bool) {
        let costs = |text: Text| {
            let spaced = text.open == Open::No && text.last == Edge::Word;
            (if spaced || text.open != Open::No { text.cost + 1 } else { text.cost }, spaced)
        };
        self.block(block).iter().map(costs).min().unwrap_or_default()
    }

    fn text(&mut self, token: &[u8]) -> Text {
        self.pieces.token(token, cost(token, self.goal))
    }

    fn token(&mut self, out: &mut Choices, token: impl AsRef<[u8]>) {
        let text = self.text(token.as_ref());
        self.pieces.push(out, text);
    }

    fn start(&mut self, token: &str) -> Choices {
        let mut out = Choices::default();
        self.token(&mut out, token);
        out
    }

    fn variables(&mut self, out: &mut Choices, vars: &[Var]) {
        for (at, &var) in vars.iter().enumerate() {
            if at > 0 {
                self.token(out, ",");
            }
            self.token(out, name_in(&self.names.variables, var));
        }
    }

    fn block(&mut self, block: &[Statement]) -> Choices {
        let mut out = Choices::default();
        for (at, Statement { action, .. }) in block.iter().enumerate() {
            let is_early_return = matches!(action, Action::Return(_)) && at + 1 < block.len();
            let statement = self.statement(action);
            // A bracket would call whatever the statement before ends with.
            let may_be_called = |before: &Statement| {
                use Action::{Do, For, ForIn, Label};
                !matches!(before.action, Label(_) | For(..) | ForIn(..) | Do(_))
            };
            if block[..at].last().is_some_and(may_be_called)
                && statement.iter().any(|text| text.first == b'(')
            {
                self.token(&mut out, ";");
            }
            if is_early_return {
                self.enclosed(&mut out, "do", &statement, "end");
            } else {
                self.pieces.append(&mut out, &statement);
            }
        }
        out
    }

    fn enclosed(&mut self, out: &mut Choices, opener: &str, inner: &Choices, closer: &str) {
        self.token(out, opener);
        self.pieces.append(out, inner);
        self.token(out, closer);
    }

    fn do_block(&mut self, out: &mut Choices, body: &[Statement]) {
        let body = self.block(body);
        self.enclosed(out, "do", &body, "end");
    }

    fn statement(&mut self, action: &Action) -> Choices {
        let mut choices = Choices::default();
        let out = &mut choices;
        match action {
            Action::Assign(targets, values) => match action.as_update() {
                Some((target, op, value)) => self.update(out, target, op, value),
                None => self.assignment(out, targets, values),
            },
            Action::Update(target, op, value) => self.update(out, target, *op, value),
            Action::Call(call) => self.last_values(out, std::slice::from_ref(call), false),
            Action::Local(vars, values) => self.local(out, vars, values),
            Action::If(branches, otherwise) => return self.choice(branches, otherwise),
            Action::While(condition, body) => return self.while_loop(condition, body),
            Action::Repeat(body, condition) => {
                let body = self.block(body);
                self.enclosed(out, "repeat", &body, "until");
                self.expr(out, condition, Slot::Free);
            }
            Action::For(counter, bounds, body) => {
                self.token(out, "for");
                self.variables(out, &[*counter]);
                self.token(out, "=");
                self.list(out, bounds, false);
                self.do_block(out, body);
            }
            Action::ForIn(vars, values, body) => {
                self.token(out, "for");
                self.variables(out, vars);
                self.token(out, "in");
                self.list(out, values, true);
                self.do_block(out, body);
            }
            Action::Do(body) => self.do_block(out, body),
            Action::Return(values) => {
                self.token(out, "return");
                self.last_values(out, values, true);
            }
            Action::Break => self.token(out, "break"),
            Action::Goto(label) => {
                self.token(out, "goto");
                self.token(out, name_in(&self.names.labels, *label));
            }
            Action::Label(label) => {
                self.token(out, "::");
                self.token(out, name_in(&self.names.labels, *label));
                self.token(out, "::");
            }
        }
        choices
    }

    fn assignment(&mut self, out: &mut Choices, targets: &[Expr], values: &[Expr]) {
        // No shorter than with `=`, but a token less.
        if let ([target], [Expr::Function(function)]) = (targets, values)
            && expression::is_path(target)
        {
            self.token(out, "function");
            self.expr(out, target, Slot::Free);
            return self.function(out, function);
        }
        self.list(out, targets, false);
        self.token(out, "=");
        self.last_values(out, values, targets.len() > values.len());
    }

    fn update(&mut self, out: &mut Choices, target: &Expr, op: BinaryOp, value: &Expr) {
        self.expr(out, target, Slot::Free);
        self.token(out, format!("{}=", op.text()));
        self.expr(out, value, Slot::Free);
    }

    fn local(&mut self, out: &mut Choices, vars: &[Var], values: &[Expr]) {
        self.token(out, "local");
        let hides = |var: Var| {
            self.names.has_namesake.get(var) == Some(&true)
                || is_reserved(name_in(&self.names.variables, var))
        };
        match (vars, values) {
            // A local that keeps its name must not come to hide a namesake from the body.
            ([var], [value @ Expr::Function(function)])
                if !hides(*var) || value.mentions(*var) > 0 =>
            {
                self.token(out, "function");
                self.variables(out, vars);
                self.function(out, function);
            }
            (_, []) => self.variables(out, vars),
            _ => {
                self.variables(out, vars);
                self.token(out, "=");
                self.last_values(out, values, vars.len() > values.len());
            }
        }
    }

    fn while_loop(&mut self, condition: &Expr, body: &[Statement]) -> Choices {
        // `while(true)` costs a test that `while true` does not.
        let may_be_short = *condition != Expr::Bool(true);
        let (condition, printed) = (self.alone(condition), self.block(body));
        let mut long = self.start("while");
        self.pieces.append(&mut long, &condition);
        self.enclosed(&mut long, "do", &printed, "end");
        if may_be_short && let Some(short) = self.short_form("while", &condition, body, &printed) {
            long.offer_short(&short, Open::Statement);
        }
        long
    }

    fn choice(&mut self, branches: &[Branch], otherwise: &[Statement]) -> Choices {
        // Both are built from the last branch backwards: what follows a branch in a long `if`,
        // and the same as the block after the `else` of a short one.
        let mut as_block = self.block(otherwise);
        let mut long_rest = Choices::default();
        if !otherwise.is_empty() {
            long_rest = self.start("else");
            self.pieces.append(&mut long_rest, &as_block);
        }
        self.token(&mut long_rest, "end");
        let mut has_rest = !otherwise.is_empty();
        for Branch { condition, body } in branches.iter().rev() {
            let (condition, printed) = (self.alone(condition), self.block(body));
            let mut tail = condition.clone();
            self.token(&mut tail, "do");
            self.pieces.append(&mut tail, &printed);
            self.pieces.append(&mut tail, &long_rest);
            long_rest = self.start("elseif");
            self.pieces.append(&mut long_rest, &tail);
            let mut whole = self.start("if");
            self.pieces.append(&mut whole, &tail);
            if branches.len() <= MAX_SHORT_BRANCHES
                && let Some(mut short) = self.short_form("if", &condition, body, &printed)
            {
                if has_rest {
                    self.token(&mut short, "else");
                    self.pieces.append(&mut short, &as_block);
                }
                whole.offer_short(&short, Open::Statement);
            }
            (as_block, has_rest) = (whole, true);
        }
        as_block
    }

    fn short_form(
        &mut self,
        keyword: &str,
        condition: &Choices,
        body: &[Statement],
        printed: &Choices,
    ) -> Option<Choices> {
        // These would read as more of the condition, or as the long form.
        let starts_with_do = match body {
            [first, rest @ ..] => match first.action {
                Action::Return(_) => !rest.is_empty(),
                ref action => matches!(action, Action::Do(_)),
            },
            [] => false,
        };
        let printed = printed.only(|text| !starts_with_do && !b"(:".contains(&text.first))?;
        let mut short = self.start(keyword);
        self.enclosed(&mut short, "(", condition, ")");
        self.pieces.append(&mut short, &printed);
        Some(short)
    }
}
