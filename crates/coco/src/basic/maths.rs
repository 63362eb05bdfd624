//! The functions of numbers, step by step as the ROMs round them: 7^2 is 49.0000001.

#![allow(clippy::approx_constant, reason = "these are the machine's own approximations")]

use typein_basic::{Error, Float, Result};

use super::number::{add, divide, multiply, rounded, subtract};

const QUARTER: Float = Float::nearest(0.25);
const RIGHT_ANGLE: Float = Float::nearest(1.5707963267);
const TURN: Float = Float::nearest(6.2831853069);

/// The exponent of numbers from .5 up to 1.
const FRACTION: u8 = 128;

const SINE: [Float; 6] = Float::table([
    -14.381390672,
    42.007797122,
    -76.704170257,
    81.605223686,
    -41.341702104,
    6.2831853069,
]);
const ARCTANGENT: [Float; 12] = Float::table([
    -0.00068479391189,
    0.0048509421558,
    -0.016111701843,
    0.034209638048,
    -0.054279132761,
    0.07245719654,
    -0.089802395378,
    0.11093241343,
    -0.14283980767,
    0.19999912049,
    -0.33333331568,
    1.0,
]);
const LOGARITHM: [Float; 4] =
    Float::table([0.43425594189, 0.57658454124, 0.96180075919, 2.8853900731]);
const POWER_OF_TWO: [Float; 8] = Float::table([
    0.000021498763701,
    0.00014352314037,
    0.0013422634825,
    0.0096140170135,
    0.05550512686,
    0.2402263846,
    0.69314718619,
    1.0,
]);

fn polynomial(coefficients: &[Float], x: Float) -> Result<Float> {
    coefficients[1..].iter().try_fold(coefficients[0], |sum, &next| add(multiply(sum, x)?, next))
}

fn odd_polynomial(coefficients: &[Float], x: Float) -> Result<Float> {
    multiply(polynomial(coefficients, multiply(x, x)?)?, x)
}

/// An angle in turns, from -.25 to .25, that has the same sine; and whether its cosine is negative.
fn folded(angle: Float) -> Result<(Float, bool)> {
    let turns = divide(angle, TURN)?;
    let short = subtract(QUARTER, subtract(turns, turns.floor())?)?;
    if !short.negative {
        return Ok((subtract(QUARTER, short)?, false));
    }
    let short = add(short, Float::HALF)?;
    Ok((subtract(QUARTER, short.abs())?.negated(), !short.negative))
}

pub fn sin(angle: Float) -> Result<Float> {
    odd_polynomial(&SINE, folded(angle)?.0)
}

pub fn cos(angle: Float) -> Result<Float> {
    sin(add(angle, RIGHT_ANGLE)?)
}

pub fn tan(angle: Float) -> Result<Float> {
    let (turns, is_leftwards) = folded(angle)?;
    let rest = subtract(QUARTER, turns.abs())?;
    let cosine = odd_polynomial(&SINE, if is_leftwards { rest.negated() } else { rest })?;
    divide(odd_polynomial(&SINE, turns)?, cosine).map_err(|_| Error::Overflow)
}

pub fn atn(x: Float) -> Result<Float> {
    let angle = if x.exponent <= FRACTION {
        odd_polynomial(&ARCTANGENT, x.abs())?
    } else {
        subtract(RIGHT_ANGLE, odd_polynomial(&ARCTANGENT, divide(Float::ONE, x.abs())?)?)?
    };
    Ok(if x.negative { angle.negated() } else { angle })
}

pub fn log(x: Float) -> Result<Float> {
    const ROOT_HALF: Float = Float::nearest(0.70710678119);
    const ROOT_TWO: Float = Float::nearest(1.4142135624);
    const LOG_TWO: Float = Float::nearest(0.6931471806);
    if x.sign().is_le() {
        return Err(Error::IllegalQuantity);
    }
    let fraction = Float { exponent: FRACTION, ..x };
    let ratio = subtract(Float::ONE, divide(ROOT_TWO, add(fraction, ROOT_HALF)?)?)?;
    let part = subtract(odd_polynomial(&LOGARITHM, ratio)?, Float::HALF)?;
    let doublings = Float::from_i32(i32::from(x.exponent) - i32::from(FRACTION));
    multiply(add(part, doublings)?, LOG_TWO)
}

pub fn exp(x: Float) -> Result<Float> {
    const LOG2_E: Float = Float::nearest(1.4426950407);
    let doublings = multiply(x, LOG2_E)?;
    match doublings.floor_i32() {
        Some(whole @ -128..127) => {
            let part = polynomial(&POWER_OF_TWO, subtract(doublings, doublings.floor())?)?;
            rounded(false, i32::from(part.exponent) + whole + 32, part.mantissa.into())
        }
        _ if x.negative => Ok(Float::ZERO),
        _ => Err(Error::Overflow),
    }
}

pub fn power(base: Float, exponent: Float) -> Result<Float> {
    if exponent.is_zero() {
        return Ok(Float::ONE);
    }
    if base.is_zero() {
        return Ok(Float::ZERO);
    }
    if base.negative && exponent.floor() != exponent {
        return Err(Error::IllegalQuantity);
    }
    let size = exp(multiply(log(base.abs())?, exponent)?)?;
    let is_odd = exponent.floor_i32().is_some_and(|whole| whole & 1 != 0);
    Ok(if base.negative && is_odd { size.negated() } else { size })
}

pub fn sqr(x: Float) -> Result<Float> {
    power(x, Float::HALF)
}

/// `FIX`, which rounds towards zero.
pub fn fix(x: Float) -> Result<Float> {
    Ok(if x.negative { x.abs().floor().negated() } else { x.floor() })
}

/// Moves `seed` on, and gives a random number between 0 and 1.
pub fn random(seed: &mut u32) -> Result<Float> {
    let product = u64::from(*seed) * 0x40e6_4dab;
    *seed = (product as u32).wrapping_add(0x05b0_658b);
    rounded(false, 192 - 40, u64::from(*seed) << 8 | product >> 40 & 0xff)
}
