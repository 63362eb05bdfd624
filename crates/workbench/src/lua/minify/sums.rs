//! Sums wrap and never round, so their terms can be regrouped and reordered freely.

use typein_lua::Number;
use typein_lua::syntax::{BinaryOp, UnaryOp};

use crate::lua::facts::Facts;
use crate::lua::facts::kinds::NUMBER;
use crate::lua::tree::{Expr, Var};

/// Longer sums are left as they are.
const MAX_TERMS: usize = 8;

#[derive(Clone, Copy)]
struct Term<'a> {
    is_negative: bool,
    expr: &'a Expr,
}

fn gather<'a>(expr: &'a Expr, is_negative: bool, terms: &mut Vec<Term<'a>>) {
    match expr {
        Expr::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) => {
            gather(left, is_negative, terms);
            gather(right, is_negative != (*op == BinaryOp::Subtract), terms);
        }
        Expr::Unary(UnaryOp::Negate, operand) => gather(operand, !is_negative, terms),
        _ => terms.push(Term { is_negative, expr }),
    }
}

fn terms<'a>(expr: &'a Expr, facts: &Facts) -> Option<Vec<Term<'a>>> {
    let mut terms = Vec::new();
    gather(expr, false, &mut terms);
    let is_sum = terms.first().is_some_and(|first| !std::ptr::eq(first.expr, expr));
    let is_plain = || terms.iter().all(|term| facts.is_plain(term.expr));
    (is_sum && terms.len() <= MAX_TERMS && is_plain()).then_some(terms)
}

/// Adds up `terms`, unless that would lose the conversion of a lone string to a number.
fn total(terms: &[Term<'_>], facts: &Facts) -> Option<Expr> {
    match terms {
        [lone] if !lone.is_negative && !facts.is_only(lone.expr, NUMBER) => None,
        _ => chain(terms),
    }
}

fn chain(terms: &[Term<'_>]) -> Option<Expr> {
    let (first, rest) = terms.split_first()?;
    let start = match (first.is_negative, first.expr) {
        (true, Expr::Number(number)) => Expr::Number(-*number),
        (true, expr) => Expr::unary(UnaryOp::Negate, expr.clone()),
        (false, expr) => expr.clone(),
    };
    Some(rest.iter().fold(start, |sum, term| {
        let (is_negative, expr) = match term.expr {
            Expr::Number(number) if *number < Number::ZERO => {
                (!term.is_negative, Expr::Number(-*number))
            }
            expr => (term.is_negative, expr.clone()),
        };
        Expr::binary(if is_negative { BinaryOp::Subtract } else { BinaryOp::Add }, sum, expr)
    }))
}

fn may_pass(term: &Term<'_>, others: &[Term<'_>], facts: &Facts) -> bool {
    others.iter().all(|other| facts.commute(term.expr, other.expr))
}

/// The sum without its brackets, with its numerals merged, and with each term moved to each end.
pub(super) fn rearrangements(expr: &Expr, facts: &Facts) -> Vec<Expr> {
    let Some(all) = terms(expr, facts) else { return Vec::new() };
    let mut found = Vec::from_iter(total(&all, facts));
    let (mut merged, mut sum) = (Vec::new(), Number::ZERO);
    for term in &all {
        match term.expr {
            Expr::Number(number) => sum = sum + if term.is_negative { -*number } else { *number },
            _ => merged.push(*term),
        }
    }
    let numeral = Expr::Number(sum);
    if sum != Number::ZERO {
        merged.push(Term { is_negative: false, expr: &numeral });
    }
    found.extend(total(&merged, facts));
    for (at, term) in merged.iter().enumerate() {
        let (before, after) = (&merged[..at], &merged[at + 1..]);
        if !before.is_empty() && may_pass(term, before, facts) {
            found.extend(total(&[&[*term], before, after].concat(), facts));
        }
        if !after.is_empty() && may_pass(term, after, facts) {
            found.extend(total(&[before, after, &[*term]].concat(), facts));
        }
    }
    found
}

/// The sum as `var+rest` or `var-rest`, which can be written with `+=` or `-=`.
pub(super) fn as_updates(expr: &Expr, var: Var, facts: &Facts) -> Option<[Expr; 2]> {
    let mut rest = terms(expr, facts)?;
    let at = rest.iter().position(|term| !term.is_negative && *term.expr == Expr::Var(var))?;
    let old = rest.remove(at);
    if !may_pass(&old, &rest[..at], facts) {
        return None;
    }
    let added = Expr::binary(BinaryOp::Add, old.expr.clone(), chain(&rest)?);
    rest.iter_mut().for_each(|term| term.is_negative ^= true);
    let taken = chain(&rest)?;
    Some([added, Expr::binary(BinaryOp::Subtract, old.expr.clone(), taken)])
}
