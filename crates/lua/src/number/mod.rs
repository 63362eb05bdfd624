//! PICO-8's one number type and its arithmetic.

mod modulus;
mod numerals;
mod text;
mod trig;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

pub(crate) use modulus::Modulus;
pub(crate) use numerals::Numerals;
pub(crate) use text::split_sign;

use crate::semantics::Semantics;
use crate::syntax::{BinaryOp, UnaryOp};

/// A 16.16 fixed-point number, from -32768 to 32767.99998.
///
/// The operators follow the console: they wrap (division saturates) and never panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(i32);

const FRACTION: i32 = 0xffff;
const SCALE: f64 = 65536.0;

impl Number {
    /// 0.
    pub const ZERO: Self = Number(0);
    /// 1.
    pub const ONE: Self = Number(1 << 16);
    /// -32768.
    pub const MIN: Self = Number(i32::MIN);
    /// `0x7fff.ffff`.
    pub const MAX: Self = Number(i32::MAX);

    /// The number `bits / 65536`.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Number(bits)
    }

    /// The number times 65536.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number, wrapped to 16 bits.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Number(whole << 16)
    }

    /// The whole part, rounded down.
    #[inline]
    pub const fn to_int(self) -> i32 {
        self.0 >> 16
    }

    /// `flr(x)`.
    #[inline]
    pub const fn floor(self) -> Self {
        Number(self.0 & !FRACTION)
    }

    /// `ceil(x)`.
    #[inline]
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// `abs(x)`, which takes -32768 to [`Number::MAX`].
    #[inline]
    pub const fn abs(self) -> Self {
        Number(self.0.saturating_abs())
    }

    /// `sqrt(x)`, rounded down; 0 for a negative number.
    #[inline]
    pub fn sqrt(self) -> Self {
        // IEEE square roots are exact to 53 bits on every platform, and the operand has 47.
        Number((f64::from(self.0.max(0)) * SCALE).sqrt() as i32)
    }

    /// `x ^ exponent`; 0 for a fractional power of a negative number.
    pub(crate) fn power(self, exponent: Self, cuts_steps: bool) -> Self {
        let size = exponent.0.unsigned_abs();
        let (mut whole, mut fraction) = (size >> 16, size as u16);
        if self.0 < 0 && fraction != 0 {
            return Number::ZERO;
        }
        // Only products and square roots, whose results IEEE 754 fixes, so no libm is involved.
        let base = f64::from(self.0) / SCALE;
        let (mut power, mut square, mut root) = (1.0, base, base);
        while whole != 0 {
            if whole & 1 != 0 {
                power *= square;
            }
            square *= square;
            whole >>= 1;
        }
        let cut = |step: f64| if cuts_steps { (step * SCALE).floor() / SCALE } else { step };
        while fraction != 0 {
            root = cut(root.sqrt());
            if fraction & 0x8000 != 0 {
                power = cut(power * root);
            }
            fraction <<= 1;
        }
        if exponent.0 < 0 {
            Number((SCALE / power) as i32)
        } else {
            Number((power * SCALE) as i64 as i32)
        }
    }

    /// Applies an arithmetic or bitwise operator.
    #[inline(always)]
    pub(crate) fn apply(self, op: BinaryOp, other: Self, semantics: &Semantics) -> Self {
        match op {
            BinaryOp::Add => self + other,
            BinaryOp::Subtract => self - other,
            BinaryOp::Multiply => self * other,
            BinaryOp::Divide => self / other,
            BinaryOp::FloorDivide => (self / other).floor(),
            BinaryOp::Modulo => self % other,
            BinaryOp::Power => self.power(other, semantics.cuts_powers),
            BinaryOp::BitAnd => self & other,
            BinaryOp::BitOr => self | other,
            BinaryOp::BitXor => self ^ other,
            BinaryOp::ShiftLeft => Number(logical_shift(self.0, other.to_int())),
            BinaryOp::ShiftRight if other.0 >= 0 => Number(self.0 >> other.to_int().min(31)),
            BinaryOp::ShiftRight | BinaryOp::ShiftRightLogical => {
                Number(logical_shift(self.0, -other.to_int()))
            }
            BinaryOp::RotateLeft => Number(self.0.rotate_left(other.to_int() as u32)),
            BinaryOp::RotateRight => Number(self.0.rotate_right(other.to_int() as u32)),
            _ => unreachable!("comparisons, `..`, `and` and `or` have instructions of their own"),
        }
    }

    /// Applies a unary operator, if it is one that takes a number to a number by itself.
    #[inline]
    pub(crate) fn apply_unary(self, op: UnaryOp) -> Option<Self> {
        match op {
            UnaryOp::Negate => Some(-self),
            UnaryOp::BitNot => Some(!self),
            _ => None,
        }
    }
}

#[inline]
fn logical_shift(bits: i32, left: i32) -> i32 {
    let (bits, count) = (bits as u32, left.unsigned_abs());
    (if left < 0 { bits.unbounded_shr(count) } else { bits.unbounded_shl(count) }) as i32
}

macro_rules! operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: Number) -> Number {
                let ($a, $b) = (self.0, other.0);
                Number($bits)
            }
        }
    };
}

operator!(Add, add, |a, b| a.wrapping_add(b));
operator!(Sub, sub, |a, b| a.wrapping_sub(b));
operator!(Mul, mul, |a, b| ((i64::from(a) * i64::from(b)) >> 16) as i32);
operator!(Div, div, |a, b| divide(a, b));
operator!(Rem, rem, |a, b| a.checked_rem_euclid(b).unwrap_or(0));
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);

#[inline]
fn divide(a: i32, b: i32) -> i32 {
    // Faster than a 64-bit division, and exact: the dividend has 47 bits, so rounding to 53
    // cannot carry the quotient over a whole number.
    let quotient = f64::from(a) * SCALE / f64::from(b);
    if quotient.abs() < 2_147_483_648.0 {
        quotient as i32
    } else if a == i32::MIN && b == Number::ONE.0 {
        a
    } else if (a < 0) == (b < 0) {
        i32::MAX
    } else {
        -i32::MAX
    }
}

impl Neg for Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        Number(self.0.wrapping_neg())
    }
}

impl Not for Number {
    type Output = Number;

    #[inline]
    fn not(self) -> Number {
        Number(!self.0)
    }
}
