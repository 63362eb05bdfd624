//! The functions that the ROMs work out from series, step by step as they round them: 7^2 is
//! 49.0000001. The order of operands matters, since a left one is rounded and a right one is not.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, SQRT_2, TAU};

use crate::{Arithmetic, Error, Float, Meter, Result};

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

/// The functions of a working value. All the ROMs take the same steps with the same constants,
/// except in `EXP`; their results differ because their [`Arithmetic`] does.
pub trait Maths: Arithmetic {
    /// `EXP`, which is built on [`Maths::power_of_two`].
    fn exp(self, meter: &Meter) -> Result<Self>;

    /// A positive value as a fraction from .5 up to 1, and the power of two that it is scaled by.
    fn split(self) -> (Self, i32);

    /// Two to the power of a value from 0 to 1.
    fn power_of_two(self, meter: &Meter) -> Result<Self> {
        meter.spend(meter.costs.exponential);
        polynomial(meter, &POWER_OF_TWO, self)
    }

    /// `LOG`.
    fn log(self, meter: &Meter) -> Result<Self> {
        if self.sign().is_le() {
            return Err(Error::IllegalQuantity);
        }
        meter.spend(meter.costs.logarithm);
        let (fraction, doublings) = self.split();
        let sum = meter.add(const { Float::nearest(FRAC_1_SQRT_2) }, fraction)?;
        let ratio = meter.divide(const { Float::nearest(SQRT_2) }, sum)?;
        let series = odd_polynomial(meter, &LOGARITHM, meter.subtract(Float::ONE, ratio)?)?;
        let part = meter.add(Float::HALF.negated(), series)?.round()?;
        meter.multiply(
            const { Float::nearest(LN_2) },
            meter.add(part, meter.whole(doublings, u8::BITS))?,
        )
    }

    /// `base ^ exponent`, by way of the logarithm.
    fn raise(base: Float, exponent: Self, meter: &Meter) -> Result<Self> {
        if exponent.sign().is_eq() {
            return exponent.exp(meter);
        }
        if base.is_zero() {
            return Ok(Self::load(Float::ZERO));
        }
        let exponent = exponent.round()?;
        if base.negative && meter.floor(Self::load(exponent)).truncate() != exponent {
            return Err(Error::IllegalQuantity);
        }
        let is_odd = exponent.floor_i32().is_some_and(|whole| whole & 1 != 0);
        let size = meter.multiply(exponent, Self::load(base.abs()).log(meter)?)?.exp(meter)?;
        Ok(negate_if(base.negative && is_odd, size))
    }

    /// `SQR`.
    fn sqr(self, meter: &Meter) -> Result<Self> {
        Self::raise(self.round()?, Self::load(Float::HALF), meter)
    }

    /// `SIN`.
    fn sin(self, meter: &Meter) -> Result<Self> {
        odd_polynomial(meter, &SINE, folded(self, meter)?.0)
    }

    /// `COS`.
    fn cos(self, meter: &Meter) -> Result<Self> {
        meter.add(RIGHT_ANGLE, self)?.sin(meter)
    }

    /// `TAN`, which at a right angle is a division by zero.
    fn tan(self, meter: &Meter) -> Result<Self> {
        let (turns, is_leftwards) = folded(self, meter)?;
        let complement = meter.subtract(QUARTER, Self::load(turns.round()?.abs()))?;
        let cosine = odd_polynomial(meter, &SINE, negate_if(is_leftwards, complement))?;
        meter.divide(odd_polynomial(meter, &SINE, turns)?.round()?, cosine)
    }

    /// `ATN`.
    fn atn(self, meter: &Meter) -> Result<Self> {
        let angle = if self.truncate().exponent < Float::ONE.exponent {
            odd_polynomial(meter, &ARCTANGENT, self.abs())?
        } else {
            let complement =
                odd_polynomial(meter, &ARCTANGENT, meter.divide(Float::ONE, self.abs())?)?;
            meter.subtract(RIGHT_ANGLE, complement)?
        };
        Ok(negate_if(self.sign().is_lt(), angle))
    }
}

/// Horner's rule, highest coefficient first.
fn polynomial<N: Arithmetic>(meter: &Meter, coefficients: &[Float], x: N) -> Result<N> {
    let x = x.round()?;
    let first = meter.add(coefficients[1], meter.multiply(coefficients[0], N::load(x))?)?;
    coefficients[2..].iter().try_fold(first, |sum, &next| meter.add(next, meter.multiply(x, sum)?))
}

/// A polynomial with odd powers only.
fn odd_polynomial<N: Arithmetic>(meter: &Meter, coefficients: &[Float], x: N) -> Result<N> {
    let x = x.round()?;
    meter.multiply(x, polynomial(meter, coefficients, meter.multiply(x, N::load(x))?)?)
}

fn negate_if<N: Arithmetic>(condition: bool, x: N) -> N {
    if condition { x.negate() } else { x }
}

/// An angle in turns, from -.25 to .25, that has the same sine; and whether its cosine is negative.
fn folded<N: Arithmetic>(angle: N, meter: &Meter) -> Result<(N, bool)> {
    let turns = meter.divide(angle.round()?, N::load(TURN))?.round()?;
    let short = meter.subtract(QUARTER, meter.subtract(turns, meter.floor(N::load(turns)))?)?;
    if short.sign().is_ge() {
        return Ok((meter.subtract(QUARTER, short)?, false));
    }
    let short = meter.add(Float::HALF, short)?;
    Ok((meter.subtract(QUARTER, short.abs())?.negate(), short.sign().is_ge()))
}
