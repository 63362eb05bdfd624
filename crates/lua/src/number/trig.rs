//! Sine and arctangent in turns, bit for bit as the console's tables give them.
//!
//! The tables are summed from series at compile time, so no platform's `libm` has a say.

use std::f64::consts::{FRAC_PI_4, TAU};

use super::{Number, SCALE};

const QUARTER_TURN: i32 = 0x4000;
const HALF_TURN: i32 = 0x8000;
const SINE_STEPS: usize = 4096;
const ARCTANGENT_STEPS: usize = 2048;

/// The first quarter of a sine wave.
static SINES: [i32; SINE_STEPS + 1] = {
    let mut table = [0; SINE_STEPS + 1];
    let mut i = 0;
    while i <= SINE_STEPS {
        table[i] = (sine(TAU * i as f64 / (4 * SINE_STEPS) as f64) * SCALE + 0.5) as i32;
        i += 1;
    }
    table
};

/// The angles of the slopes from 0 to 1.
static ARCTANGENTS: [u16; ARCTANGENT_STEPS + 1] = {
    let mut table = [0; ARCTANGENT_STEPS + 1];
    let mut i = 0;
    while i <= ARCTANGENT_STEPS {
        table[i] = (arctangent(i as f64 / ARCTANGENT_STEPS as f64) / TAU * SCALE + 0.5) as u16;
        i += 1;
    }
    table
};

const fn sine(x: f64) -> f64 {
    let (mut sum, mut n) = (1.0, 18.0);
    while n > 0.0 {
        sum = 1.0 - sum * x * x / (n * (n + 1.0));
        n -= 2.0;
    }
    sum * x
}

const fn arctangent(x: f64) -> f64 {
    // The series is slow near 1, so steep slopes are measured from the diagonal.
    let (base, x) = if x > 0.42 { (FRAC_PI_4, (x - 1.0) / (x + 1.0)) } else { (0.0, x) };
    let (mut sum, mut n) = (0.0, 29.0);
    while n > 0.0 {
        sum = 1.0 / n - sum * x * x;
        n -= 2.0;
    }
    base + sum * x
}

impl Number {
    /// `sin(turns)`, which is inverted to suit a screen whose y grows downwards.
    #[inline]
    pub fn sin(self) -> Self {
        let within = if self.0 & QUARTER_TURN == 0 { self.0 } else { !self.0 } & (QUARTER_TURN - 1);
        let size = SINES[(within as usize + 2) >> 2];
        Number(if self.0 & HALF_TURN == 0 { -size } else { size })
    }

    /// `cos(turns)`.
    #[inline]
    pub fn cos(self) -> Self {
        (self - Number(QUARTER_TURN)).sin()
    }

    /// `atan2(dx, dy)`, in turns from 0 up to 1.
    pub fn atan2(dx: Self, dy: Self) -> Self {
        let angle_of = |slope: u64| i32::from(ARCTANGENTS[(slope >> 5) as usize]);
        let mut angle =
            match (u64::from(dy.0.unsigned_abs()) << 16).checked_div(dx.0.unsigned_abs().into()) {
                None => QUARTER_TURN,
                Some(slope @ ..=0x1_0000) => angle_of(slope),
                Some(slope) => QUARTER_TURN - angle_of((1 << 32) / slope),
            };
        if dx.0 < 0 {
            angle = HALF_TURN - angle;
        }
        // The console negates dy first, and -32768 is its own negation.
        Number(if (-dy).0 < 0 { -angle & 0xffff } else { angle })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_match_the_platforms_functions() {
        for (i, &entry) in SINES.iter().enumerate() {
            assert_eq!(
                f64::from(entry),
                ((TAU * i as f64 / 16384.0).sin() * SCALE).round(),
                "sine {i}"
            );
        }
        for (i, &entry) in ARCTANGENTS.iter().enumerate() {
            assert_eq!(
                f64::from(entry),
                ((i as f64 / 2048.0).atan() / TAU * SCALE).round(),
                "arctangent {i}"
            );
        }
    }
}
