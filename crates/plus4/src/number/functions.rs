//! The functions that the ROM works out from series. The order of every operand matters, since a
//! left one is rounded and a right one is not.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use typein_basic::{Arithmetic, Error, Float, Result};

use super::{BIAS, GUARD_BITS, Number};

/// The ROM's pi, which is one bit short of the nearest.
pub const PI: Float = Float::from_bytes([0x82, 0x49, 0x0F, 0xDA, 0xA1]);

const QUARTER: Float = Float::nearest(0.25);
const QUARTER_TURN: Float = Float::nearest(std::f64::consts::FRAC_PI_2);
const TURN: Float = Float::nearest(std::f64::consts::TAU);

/// Horner's rule, highest coefficient first.
fn polynomial(coefficients: &[Float], x: Number) -> Result<Number> {
    let x = x.round()?;
    let first = Number::multiply(coefficients[0], Number::load(x))?;
    let first = Number::add(coefficients[1], first)?;
    let next = |sum, &coefficient| Number::add(coefficient, Number::multiply(x, sum)?);
    coefficients[2..].iter().try_fold(first, next)
}

/// A polynomial with odd powers only.
fn odd_polynomial(coefficients: &[Float], x: Number) -> Result<Number> {
    let x = x.round()?;
    Number::multiply(x, polynomial(coefficients, Number::multiply(x, Number::load(x))?)?)
}

fn negate_if(condition: bool, x: Number) -> Number {
    if condition { x.negate() } else { x }
}

pub fn log(x: Number) -> Result<Number> {
    const SERIES: [Float; 4] =
        Float::table([0.4342559419, 0.5765845412, 0.9618007592, 2.885390073]);
    if x.sign().is_le() {
        return Err(Error::IllegalQuantity);
    }
    let power = x.exponent() - BIAS;
    let sum = Number::add(const { Float::nearest(FRAC_1_SQRT_2) }, x.scaled(-power)?)?;
    let ratio = Number::divide(const { Float::nearest(SQRT_2) }, sum)?;
    let series = odd_polynomial(&SERIES, Number::subtract(Float::ONE, ratio)?)?;
    let fraction = Number::add(Float::HALF.negated(), series)?.round()?;
    Number::multiply(const { Float::nearest(LN_2) }, Number::add(fraction, Number::whole(power))?)
}

pub fn exp(x: Number) -> Result<Number> {
    #[allow(clippy::approx_constant)]
    const SERIES: [Float; 8] = Float::table([
        2.14987637E-5,
        1.4352314037E-4,
        1.3422634825E-3,
        9.614017014E-3,
        0.05550512686,
        0.2402263846,
        0.6931471862,
        1.0,
    ]);
    const LOG2_E: Float = Float::nearest(std::f64::consts::LOG2_E);
    let y = Number::multiply(LOG2_E, x)?.nudged(80)?;
    let whole = y.truncate().floor_i32().filter(|_| y.exponent() < BIAS + 8);
    let Some(power @ -127..=126) = whole else {
        return if y.is_negative() { Ok(Number::ZERO) } else { Err(Error::Overflow) };
    };
    let fraction = Number::subtract(Float::from_i32(power), y)?.negate();
    polynomial(&SERIES, fraction)?.scaled(power)
}

pub fn power(base: Float, exponent: Number) -> Result<Number> {
    if exponent == Number::ZERO {
        return Ok(Number::whole(1));
    }
    if base.is_zero() {
        return Ok(Number::ZERO);
    }
    let exponent = exponent.round()?;
    if base.negative && exponent.floor() != exponent {
        return Err(Error::IllegalQuantity);
    }
    let is_odd = exponent.floor_i32().is_some_and(|whole| whole & 1 != 0);
    let size = exp(Number::multiply(exponent, log(Number::load(base.abs()))?)?)?;
    Ok(negate_if(base.negative && is_odd, size))
}

pub fn sqr(x: Number) -> Result<Number> {
    power(x.round()?, Number::load(Float::HALF))
}

/// The sine of an angle of at most a quarter turn, given in turns.
fn sine_of_turns(turns: Number) -> Result<Number> {
    #[allow(clippy::approx_constant)]
    const SERIES: [Float; 6] = Float::table([
        -14.381390672,
        42.00779712,
        -76.70417026,
        81.6052237,
        -41.3417021,
        6.283185307,
    ]);
    odd_polynomial(&SERIES, turns)
}

/// Folds an angle in radians to within a quarter turn of zero, and tells whether that changed
/// the sign of its tangent's divisor.
fn fold(x: Number) -> Result<(Number, bool)> {
    let turns = Number::divide(x.round()?, Number::load(TURN))?.round()?;
    let fraction = Number::subtract(turns, Number::load(turns.floor()))?;
    let mut rest = Number::subtract(QUARTER, fraction)?;
    let beyond = rest.is_negative();
    if beyond {
        rest = Number::add(Float::HALF, rest)?;
    }
    let folded = Number::add(QUARTER, rest.abs().negate())?;
    Ok((negate_if(beyond, folded), beyond && !rest.is_negative()))
}

pub fn sin(x: Number) -> Result<Number> {
    sine_of_turns(fold(x)?.0)
}

pub fn cos(x: Number) -> Result<Number> {
    sin(Number::add(QUARTER_TURN, x)?)
}

pub fn tan(x: Number) -> Result<Number> {
    let (turns, flipped) = fold(x)?;
    let complement = Number::add(QUARTER, Number::load(turns.round()?.abs().negated()))?;
    let cosine = sine_of_turns(negate_if(flipped, complement))?;
    Number::divide(sine_of_turns(turns)?.round()?, cosine)
}

pub fn atn(x: Number) -> Result<Number> {
    const SERIES: [Float; 12] = Float::table([
        -6.84793912E-4,
        4.850942156E-3,
        -0.01611170184,
        0.03420963805,
        -0.05427913276,
        0.07245719654,
        -0.08980239538,
        0.11093241343,
        -0.14283980767,
        0.1999991205,
        -0.3333333157,
        1.0,
    ]);
    let size = if x.exponent() <= BIAS {
        odd_polynomial(&SERIES, x.abs())?
    } else {
        let complement = odd_polynomial(&SERIES, Number::divide(Float::ONE, x.abs())?)?;
        Number::subtract(QUARTER_TURN, complement)?
    };
    Ok(negate_if(x.is_negative(), size))
}

/// The random number that follows `seed`.
pub fn next_random(seed: Float) -> Result<Float> {
    let product = Number::multiply(Float::from_i32(11_879_546), Number::load(seed))?;
    scramble(Number::add(const { Float::nearest(3.927677739E-8) }, product)?)
}

/// The random number that `RND(x)` gives for a negative x.
pub fn scramble(x: Number) -> Result<Float> {
    fraction(x.truncate().mantissa.swap_bytes(), x.exponent() as u8)
}

/// The number from 0 to 1 with these bits after the point.
pub fn fraction(high: u32, low: u8) -> Result<Float> {
    Number::normalise(false, BIAS, u64::from(high) << GUARD_BITS | u64::from(low))?.round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_follow_their_true_values() {
        type Pair = (fn(Number) -> Result<Number>, fn(f64) -> f64);
        let pairs: [Pair; 7] = [
            (sin, f64::sin),
            (cos, f64::cos),
            (tan, f64::tan),
            (atn, f64::atan),
            (exp, f64::exp),
            (|x| log(x.abs()), |x| x.abs().ln()),
            (|x| sqr(x.abs()), |x| x.abs().sqrt()),
        ];
        let mut random = fastrand::Rng::with_seed(5);
        for (ours, exact) in pairs {
            for _ in 0..1000 {
                let x = Float::nearest(random.f64() * 20.0 - 10.0);
                let got = ours(Number::load(x)).unwrap().round().unwrap().to_f64();
                let wanted = exact(x.to_f64());
                assert!((got - wanted).abs() < 1e-7 * (1.0 + wanted * wanted), "{x:?}: {got}");
            }
        }
    }
}
