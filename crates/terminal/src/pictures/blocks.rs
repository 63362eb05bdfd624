//! Pictures from half-block characters: two pixels in each cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use typein_machine::{Picture, Rgb};

use super::centred;
use crate::colour::colour;

/// The cells that show every pixel.
pub fn full_size(picture: &Picture) -> Size {
    Size::new(picture.width as u16, picture.height.div_ceil(2) as u16)
}

/// Draws `picture` at a whole scale, or smaller if it must be, and returns where.
pub fn draw(picture: &Picture, room: Rect, buffer: &mut Buffer) -> Rect {
    let full = full_size(picture);
    let fit = f32::min(
        f32::from(room.width) / f32::from(full.width),
        f32::from(room.height) / f32::from(full.height),
    );
    let scaled =
        |cells: u16| (f32::from(cells) * if fit > 1.0 { fit.floor() } else { fit }).round() as u16;
    let area = centred(room, Size::new(scaled(full.width), scaled(full.height)));
    let size = (usize::from(area.width), usize::from(area.height) * 2);
    for cell in area.positions() {
        let (x, y) = (usize::from(cell.x - area.x), usize::from(cell.y - area.y) * 2);
        let [upper, lower] = [y, y + 1].map(|y| colour(mean_colour(picture, (x, y), size)));
        // A plain cell is a space, which hides the gaps that some fonts leave round a block.
        buffer[cell].set_char(if upper == lower { ' ' } else { '▀' }).set_fg(upper).set_bg(lower);
    }
    area
}

/// One pixel of the picture resized to `size`. Averaging keeps a thin line or a lone dot in sight.
fn mean_colour(picture: &Picture, (x, y): (usize, usize), size: (usize, usize)) -> Rgb {
    let span = |index: usize, from: usize, to: usize| {
        let first = index * from / to;
        first..((index + 1) * from / to).max(first + 1)
    };
    let (columns, rows) = (span(x, picture.width, size.0), span(y, picture.height, size.1));
    let count = columns.len() * rows.len();
    let mut sum = [0; 3];
    for colour in rows.flat_map(|y| columns.clone().map(move |x| picture.colour_at(x, y))) {
        sum.iter_mut().zip(colour).for_each(|(total, level)| *total += usize::from(level));
    }
    sum.map(|total| (total / count) as u8)
}
