//! The 121 colours. A colour byte is 16 times its luminance plus its hue.

use typein_machine::Rgb;

/// Every colour byte's colour. Hue 0 is black at each luminance.
pub static PALETTE: [Rgb; 128] = {
    let mut palette = [[0; 3]; 128];
    let mut colour = 0;
    while colour < palette.len() {
        palette[colour] = mix(colour / 16, colour % 16);
        colour += 1;
    }
    palette
};

const fn mix(luminance: usize, hue: usize) -> Rgb {
    const BLACK: f64 = 0.033;
    const LUMINANCES: [f64; 8] = [0.1715, 0.2308, 0.2638, 0.3297, 0.4780, 0.6099, 0.7253, 0.956];
    const SATURATION: f64 = 0.19;
    /// The phase of hues 2 to 15, in degrees.
    const PHASES: [u16; 14] = [103, 283, 53, 240, 347, 167, 130, 148, 195, 83, 265, 323, 3, 213];

    let y = if hue == 0 { BLACK } else { LUMINANCES[luminance] };
    let (u, v) = match hue.checked_sub(2) {
        Some(tint) => (SATURATION * sine(PHASES[tint] + 90), SATURATION * sine(PHASES[tint])),
        None => (0.0, 0.0),
    };
    [level(y + v / 0.877), level(y - 0.3947 * u - 0.5808 * v), level(y + u / 0.492)]
}

const fn level(value: f64) -> u8 {
    (value * 255.0 + 0.5) as u8
}

/// By Taylor's series, so that every platform gets the same colours.
const fn sine(degrees: u16) -> f64 {
    let x = (degrees as f64).to_radians();
    let (mut sum, mut term, mut power) = (0.0, x, 1.0);
    while power < 60.0 {
        sum += term;
        term *= -x * x / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_match_the_measured_ones() {
        assert_eq!(PALETTE[0x02], [0x62, 0x15, 0x16]);
        assert_eq!(PALETTE[0x35], [0x24, 0x76, 0x23]);
        assert_eq!(PALETTE[0x71], [0xF4, 0xF4, 0xF4]);
        assert_eq!(PALETTE[0x77], [0xFF, 0xFF, 0x94]);
        assert_eq!(PALETTE.iter().collect::<std::collections::BTreeSet<_>>().len(), 121);
    }
}
