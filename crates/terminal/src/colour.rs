//! Colours for terminals with 24-bit colour, and for those with only 256.

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use typein_machine::Rgb;

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;

pub fn colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// Changes each 24-bit colour in `buffer` to the nearest of the standard 256.
pub fn reduce(buffer: &mut Buffer) {
    for colour in buffer.content.iter_mut().flat_map(|cell| [&mut cell.fg, &mut cell.bg]) {
        if let Color::Rgb(red, green, blue) = *colour {
            *colour = Color::Indexed(nearest([red, green, blue]));
        }
    }
}

/// The square of how far apart two colours are.
pub fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

fn nearest(wanted: Rgb) -> u8 {
    let error = |shown| distance(shown, wanted);
    let steps = wanted.map(|level| {
        (0..6).min_by_key(|&step| CUBE_LEVELS[usize::from(step)].abs_diff(level)).unwrap_or(0u8)
    });
    let mean = wanted.iter().map(|&level| u16::from(level)).sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if error([8 + grey * 10; 3]) < error(steps.map(|step| CUBE_LEVELS[usize::from(step)])) {
        FIRST_GREY + grey
    } else {
        FIRST_OF_CUBE + steps[0] * 36 + steps[1] * 6 + steps[2]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_go_to_the_cube_and_greys_to_the_ramp() {
        assert_eq!([[255, 0, 77], [0, 0, 0], [128; 3]].map(super::nearest), [197, 16, 244]);
    }
}
