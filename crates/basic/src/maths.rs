//! The functions that the ROMs work out from series, step by step as they round them: 7^2 is
//! 49.0000001. The order of operands matters, since a left one is rounded and a right one is not.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, SQRT_2, TAU};

use crate::{Arithmetic, Error, Float, Result};

const QUARTER: Float = Float::nearest(0.25);
const RIGHT_ANGLE: Float = Float::nearest(FRAC_PI_2);
const TURN: Float = Float::nearest(TAU);

const SINE: [Float; 6] =
    Float::table([-14.381390672, 42.007797122, -76.704170257, 81.605223686, -41.341702104, TAU]);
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

/// The functions of a working value. Both ROMs take the same steps with the same constants,
/// except in `EXP`; their results differ because their [`Arithmetic`] does.
pub trait Maths: Arithmetic {
    /// `EXP`, which is built on [`Maths::power_of_two`].
    fn exp(self) -> Result<Self>;

    /// A positive value as a fraction from .5 up to 1, and the power of two that it is scaled by.
    fn split(self) -> (Self, i32);

    /// Two to the power of a value from 0 to 1.
    fn power_of_two(self) -> Result<Self> {
        polynomial(&POWER_OF_TWO, self)
    }

    /// `LOG`.
    fn log(self) -> Result<Self> {
        if self.sign().is_le() {
            return Err(Error::IllegalQuantity);
        }
        let (fraction, doublings) = self.split();
        let sum = Self::add(const { Float::nearest(FRAC_1_SQRT_2) }, fraction)?;
        let ratio = Self::divide(const { Float::nearest(SQRT_2) }, sum)?;
        let series = odd_polynomial(&LOGARITHM, Self::subtract(Float::ONE, ratio)?)?;
        let part = Self::add(Float::HALF.negated(), series)?.round()?;
        Self::multiply(const { Float::nearest(LN_2) }, Self::add(part, Self::whole(doublings))?)
    }

    /// `base ^ exponent`, by way of the logarithm.
    fn raise(base: Float, exponent: Self) -> Result<Self> {
        if exponent.sign().is_eq() {
            return Ok(Self::load(Float::ONE));
        }
        if base.is_zero() {
            return Ok(Self::load(Float::ZERO));
        }
        let exponent = exponent.round()?;
        if base.negative && exponent.floor() != exponent {
            return Err(Error::IllegalQuantity);
        }
        let is_odd = exponent.floor_i32().is_some_and(|whole| whole & 1 != 0);
        let size = Self::multiply(exponent, Self::load(base.abs()).log()?)?.exp()?;
        Ok(negate_if(base.negative && is_odd, size))
    }

    /// `SQR`.
    fn sqr(self) -> Result<Self> {
        Self::raise(self.round()?, Self::load(Float::HALF))
    }

    /// `SIN`.
    fn sin(self) -> Result<Self> {
        odd_polynomial(&SINE, folded(self)?.0)
    }

    /// `COS`.
    fn cos(self) -> Result<Self> {
        Self::add(RIGHT_ANGLE, self)?.sin()
    }

    /// `TAN`, which at a right angle is a division by zero.
    fn tan(self) -> Result<Self> {
        let (turns, is_leftwards) = folded(self)?;
        let complement = Self::subtract(QUARTER, Self::load(turns.round()?.abs()))?;
        let cosine = odd_polynomial(&SINE, negate_if(is_leftwards, complement))?;
        Self::divide(odd_polynomial(&SINE, turns)?.round()?, cosine)
    }

    /// `ATN`.
    fn atn(self) -> Result<Self> {
        let angle = if self.truncate().exponent < Float::ONE.exponent {
            odd_polynomial(&ARCTANGENT, self.abs())?
        } else {
            let complement = odd_polynomial(&ARCTANGENT, Self::divide(Float::ONE, self.abs())?)?;
            Self::subtract(RIGHT_ANGLE, complement)?
        };
        Ok(negate_if(self.sign().is_lt(), angle))
    }
}

/// Horner's rule, highest coefficient first.
fn polynomial<N: Arithmetic>(coefficients: &[Float], x: N) -> Result<N> {
    let x = x.round()?;
    let first = N::add(coefficients[1], N::multiply(coefficients[0], N::load(x))?)?;
    coefficients[2..].iter().try_fold(first, |sum, &next| N::add(next, N::multiply(x, sum)?))
}

/// A polynomial with odd powers only.
fn odd_polynomial<N: Arithmetic>(coefficients: &[Float], x: N) -> Result<N> {
    let x = x.round()?;
    N::multiply(x, polynomial(coefficients, N::multiply(x, N::load(x))?)?)
}

fn negate_if<N: Arithmetic>(condition: bool, x: N) -> N {
    if condition { x.negate() } else { x }
}

/// An angle in turns, from -.25 to .25, that has the same sine; and whether its cosine is negative.
fn folded<N: Arithmetic>(angle: N) -> Result<(N, bool)> {
    let turns = N::divide(angle.round()?, N::load(TURN))?.round()?;
    let short = N::subtract(QUARTER, N::subtract(turns, N::load(turns.floor()))?)?;
    if short.sign().is_ge() {
        return Ok((N::subtract(QUARTER, short)?, false));
    }
    let short = N::add(Float::HALF, short)?;
    Ok((N::subtract(QUARTER, short.abs())?.negate(), short.sign().is_ge()))
}
