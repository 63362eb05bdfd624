//! A `for` loop's limit may be anything from its counter's last value to just short of the next.

use std::ops::RangeInclusive;

use typein_lua::Number;

use super::print::literal;
use crate::lua::tree::Expr;

/// The limits that make the same passes as `bounds`, if those are numerals that count upwards.
pub(super) fn equivalent(bounds: &[Expr]) -> Option<RangeInclusive<Number>> {
    let (start, limit, step) = match *bounds {
        [Expr::Number(start), Expr::Number(limit)] => (start, limit, Number::ONE),
        [Expr::Number(start), Expr::Number(limit), Expr::Number(step)] => (start, limit, step),
        _ => return None,
    };
    let (limit, step) = (limit.to_bits(), Some(step.to_bits()).filter(|&step| step > 0)?);
    let last = limit - limit.checked_sub(start.to_bits()).filter(|&span| span >= 0)? % step;
    Some(Number::from_bits(last)..=Number::from_bits(last.checked_add(step)? - 1))
}

/// Takes the least whole limit that does, if that is shorter.
pub(super) fn shorten(bounds: &mut [Expr]) {
    let Some(range) = equivalent(bounds) else { return };
    let whole = range.start().ceil();
    if let Expr::Number(limit) = &mut bounds[1]
        && range.contains(&whole)
        && literal::signed(whole).len() < literal::signed(*limit).len()
    {
        *limit = whole;
    }
}
