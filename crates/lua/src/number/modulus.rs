//! `%` by a constant, without a division.

use super::Number;

/// A positive number and its reciprocal, rounded up, as `multiplier >> shift`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulus {
    bits: u32,
    multiplier: u32,
    shift: u8,
}

impl Modulus {
    pub fn new(positive: Number) -> Self {
        let bits = positive.0 as u32;
        // With this many bits the rounding error never changes the quotient of a 31-bit number.
        let shift = 31 + bits.next_power_of_two().ilog2() as u8;
        Modulus { bits, multiplier: (1u64 << shift).div_ceil(bits.into()) as u32, shift }
    }

    pub fn number(self) -> Number {
        Number(self.bits as i32)
    }

    /// `number % self`.
    #[inline(always)]
    pub fn reduce(self, number: Number) -> Number {
        let remainder = |dividend: i32| {
            let quotient = (u64::from(dividend as u32) * u64::from(self.multiplier)) >> self.shift;
            dividend - (quotient as u32 * self.bits) as i32
        };
        if number.0 >= 0 {
            return Number(remainder(number.0));
        }
        std::hint::cold_path();
        Number(self.bits as i32 - 1 - remainder(!number.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_division() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let bits = (rng.i32(1..) >> rng.u32(..31)).max(1);
            let multiple = i32::MAX / bits * bits;
            for dividend in [
                rng.i32(..),
                i32::MIN,
                i32::MAX,
                multiple,
                multiple - 1,
                -multiple,
                !multiple,
                0,
                -1,
            ] {
                let (dividend, divisor) = (Number(dividend), Number(bits));
                assert_eq!(
                    Modulus::new(divisor).reduce(dividend),
                    dividend % divisor,
                    "{dividend:?} % {divisor:?}"
                );
            }
        }
    }
}
