//! A number as every dialect stores it.
//!
//! ```text
//! byte 0      byte 1      bytes 2-4
//! exponent    s mmmmmmm   24 more mantissa bits
//! ```
//!
//! The mantissa's top bit is always 1, so the sign takes its place. The value is
//! `mantissa * 2^(exponent - 160)`, or zero if the exponent is 0.

use std::cmp::Ordering;

use crate::{Error, Result};

const TOP_BIT: u32 = 1 << 31;

/// The exponent at which the mantissa is the value.
pub(crate) const WHOLE: u8 = 160;

/// A 40-bit Microsoft float, unpacked. It has the exact operations only: those that round belong
/// to each dialect's [`Arithmetic`](crate::Arithmetic).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Float {
    /// Its 32 bits, the top one set unless the number is zero.
    pub mantissa: u32,
    /// 129 for numbers from 1 up to 2; 0 for zero.
    pub exponent: u8,
    /// Whether it is below zero.
    pub negative: bool,
}

impl Float {
    /// 0.
    pub const ZERO: Float = Float { mantissa: 0, exponent: 0, negative: false };
    /// 1.
    pub const ONE: Float = Float::from_i32(1);
    /// 0.5.
    pub const HALF: Float = Float::nearest(0.5);

    /// Unpacks five bytes of memory.
    #[inline]
    pub const fn from_bytes([exponent, a, b, c, d]: [u8; 5]) -> Float {
        if exponent == 0 {
            return Float::ZERO;
        }
        let mantissa = u32::from_be_bytes([a, b, c, d]);
        Float { mantissa: mantissa | TOP_BIT, exponent, negative: mantissa & TOP_BIT != 0 }
    }

    /// The five bytes that stand for it in memory.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 5] {
        let sign = if self.negative { TOP_BIT } else { 0 };
        let [a, b, c, d] = (self.mantissa & !TOP_BIT | sign).to_be_bytes();
        [self.exponent, a, b, c, d]
    }

    /// Unpacks the accumulator that machine code sees: exponent, four bytes of mantissa and sign.
    pub const fn from_accumulator([exponent, a, b, c, d, sign]: [u8; 6]) -> Float {
        Float::from_bytes([exponent, a & 0x7f | sign & 0x80, b, c, d])
    }

    /// The six bytes that stand for it in the accumulator.
    pub const fn to_accumulator(self) -> [u8; 6] {
        let [a, b, c, d] = self.mantissa.to_be_bytes();
        [self.exponent, a, b, c, d, if self.negative { 0xff } else { 0 }]
    }

    /// A whole number, exactly.
    #[inline]
    pub const fn from_i32(value: i32) -> Float {
        Float { negative: value < 0, ..Float::from_u32(value.unsigned_abs()) }
    }

    /// A whole number, exactly.
    #[inline]
    pub const fn from_u32(value: u32) -> Float {
        if value == 0 {
            return Float::ZERO;
        }
        let shift = value.leading_zeros();
        Float { mantissa: value << shift, exponent: WHOLE - shift as u8, negative: false }
    }

    /// The float nearest to a constant, which must be in range and not zero.
    pub const fn nearest(value: f64) -> Float {
        const FRACTION_BITS: u32 = 52;
        let bits = value.to_bits();
        let fraction = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
        let rounded = ((fraction >> (FRACTION_BITS - 32)) + 1) >> 1;
        let carry = rounded >> 32;
        let exponent = (bits >> FRACTION_BITS & 0x7ff) + carry + 129 - 1023;
        Float {
            mantissa: (rounded >> carry) as u32,
            exponent: exponent as u8,
            negative: value < 0.0,
        }
    }

    /// The floats nearest to a list of constants.
    pub const fn table<const N: usize>(values: [f64; N]) -> [Float; N] {
        let mut floats = [Float::ZERO; N];
        let mut index = 0;
        while index < N {
            floats[index] = Float::nearest(values[index]);
            index += 1;
        }
        floats
    }

    /// Its exact value.
    pub fn to_f64(self) -> f64 {
        let scale = f64::from_bits((u64::from(self.exponent) + 1023 - u64::from(WHOLE)) << 52);
        let size = f64::from(self.mantissa) * scale;
        if self.negative { -size } else { size }
    }

    /// Whether it is zero.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.exponent == 0
    }

    /// How it compares with zero.
    #[inline]
    pub const fn sign(self) -> Ordering {
        match (self.is_zero(), self.negative) {
            (true, _) => Ordering::Equal,
            (false, true) => Ordering::Less,
            (false, false) => Ordering::Greater,
        }
    }

    /// With the other sign.
    #[inline]
    #[must_use]
    pub const fn negated(self) -> Float {
        Float { negative: !self.negative && !self.is_zero(), ..self }
    }

    /// Without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Float {
        Float { negative: false, ..self }
    }

    /// How it compares with `other`.
    #[inline]
    pub fn compare(self, other: Float) -> Ordering {
        let key = |float: Float| {
            let size = i64::from(float.exponent) << 32 | i64::from(float.mantissa);
            size * float.sign() as i64
        };
        key(self).cmp(&key(other))
    }

    /// The greatest whole number that is not above it, if that is below 2^31 in size.
    #[inline]
    pub const fn floor_i32(self) -> Option<i32> {
        if self.exponent >= WHOLE {
            return None;
        }
        let size = self.mantissa as i64;
        let shift = WHOLE - self.exponent;
        let signed = if self.negative { -size } else { size };
        Some((signed >> if shift > 63 { 63 } else { shift }) as i32)
    }

    /// As an argument: rounded down, and illegal unless that fits a `T`.
    #[inline]
    pub fn to_whole<T: TryFrom<i32>>(self) -> Result<T> {
        self.floor_i32().and_then(|whole| T::try_from(whole).ok()).ok_or(Error::IllegalQuantity)
    }

    /// The greatest whole number that is not above it.
    #[inline]
    #[must_use]
    pub const fn floor(self) -> Float {
        match self.floor_i32() {
            Some(whole) => Float::from_i32(whole),
            None => self,
        }
    }

    /// How many of the mantissa's four bytes are not zero, which sets the cost of multiplying.
    #[inline]
    pub fn busy_bytes(self) -> u32 {
        self.mantissa.to_be_bytes().iter().map(|&byte| u32::from(byte != 0)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_have_the_machines_bytes() {
        assert_eq!(Float::ONE.to_bytes(), [0x81, 0, 0, 0, 0]);
        assert_eq!(Float::from_i32(-10).to_bytes(), [0x84, 0xa0, 0, 0, 0]);
        assert_eq!(Float::nearest(0.1).to_bytes(), [0x7d, 0x4c, 0xcc, 0xcc, 0xcd]);
        assert_eq!(Float::nearest(0.999_999_999_999), Float::ONE);
    }

    #[test]
    fn exact_operations_agree_with_doubles() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || {
            let [a, b, c, d] = random.u32(..).to_be_bytes();
            Float::from_bytes([random.u8(100..180), a, b, c, d])
        };
        for _ in 0..10_000 {
            let (a, b) = (any(), any());
            assert_eq!(Float::from_bytes(a.to_bytes()), a);
            assert_eq!(Float::from_accumulator(a.to_accumulator()), a);
            assert_eq!(Float::nearest(a.to_f64()), a);
            assert_eq!(a.floor().to_f64(), a.to_f64().floor());
            assert_eq!(a.compare(b), a.to_f64().total_cmp(&b.to_f64()));
        }
    }
}
