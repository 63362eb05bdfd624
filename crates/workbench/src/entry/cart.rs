//! What the PICO-8 jams ask for.

use typein_listing::{Format, save, spell};
use typein_machine::{Picture, Program};
use typein_player::{GifWriter, encode_png};

use super::PackError;
use super::film::film;
use crate::Trials;

/// Eight seconds, as PICO-8's own GIFs have.
const FRAMES: u64 = 480;
/// A cart may take so long to show its first picture, which sites take for the whole GIF's.
const MOST_BLANK_FRAMES: usize = 60;
const SCALE: u8 = 3;
/// The size of a cover on itch.io.
const COVER: (usize, usize) = (630, 500);

pub(super) fn files(
    program: &Program,
    name: &str,
    trials: &Trials,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, Vec<u8>)>, PackError> {
    let (mut gif, mut skipped, mut has_begun) = (GifWriter::new(program.machine, SCALE), 0, false);
    let still = film(program, trials, (FRAMES, 1), notes, |picture| {
        has_begun |= skipped == MOST_BLANK_FRAMES || picture.pixels.iter().any(|&pixel| pixel != 0);
        skipped += 1;
        if has_begun {
            gif.add(picture.clone())?;
        }
        Ok(())
    })?;
    if !has_begun {
        gif.add(still.clone())?;
    }
    let mut labelled = program.clone();
    if labelled.label.is_empty() {
        labelled.label.clone_from(&still.pixels);
    }
    Ok(vec![
        (format!("{name}.p8"), save(&labelled, Format::P8)?),
        (format!("{name}.p8.png"), save(&labelled, Format::P8Png)?),
        ("post.txt".to_owned(), spell(program.machine, &program.code).into_bytes()),
        (format!("{name}.gif"), gif.finish()?),
        ("cover.png".to_owned(), encode_png(&cover(&still), 1)?),
    ])
}

/// The picture enlarged, in the middle of its commonest colour.
fn cover(picture: &Picture) -> Picture {
    let ((width, height), scale) = (COVER, usize::from(SCALE));
    let count = |&colour: &u8| picture.pixels.iter().filter(|&&pixel| pixel == colour).count();
    let ground = (0..picture.palette.len() as u8).max_by_key(count).unwrap_or(0);
    let within = |at: usize, whole: usize, own: usize| {
        Some(at.checked_sub((whole - own * scale) / 2)? / scale).filter(|&at| at < own)
    };
    let pixel = |at: usize| {
        let place = within(at % width, width, picture.width).zip(within(
            at / width,
            height,
            picture.height,
        ));
        place.map_or(ground, |(x, y)| picture.pixels[y * picture.width + x])
    };
    Picture { width, height, pixels: (0..width * height).map(pixel).collect(), ..*picture }
}
