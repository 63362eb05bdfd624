//! The ways that a terminal can show a machine's screen.

pub mod blocks;
mod kitty;
mod sixel;
pub mod text;

use std::io::{self, Write};
use std::str::FromStr;

use ratatui::crossterm::{cursor, queue};
use ratatui::layout::{Rect, Size};
use typein_machine::Picture;

/// Larger images cost more to send than a terminal takes in thirty times a second.
const GREATEST_HEIGHT: usize = 900;

/// How a terminal draws pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Graphics {
    /// The kitty graphics protocol.
    Kitty,
    /// DEC's sixels.
    Sixel,
    /// Block characters, which work everywhere.
    #[default]
    Blocks,
}

impl FromStr for Graphics {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "kitty" => Ok(Graphics::Kitty),
            "sixel" => Ok(Graphics::Sixel),
            "blocks" => Ok(Graphics::Blocks),
            _ => Err("use kitty, sixel or blocks"),
        }
    }
}

/// A picture in real pixels, lying over the character cells.
#[derive(PartialEq)]
pub struct Image {
    pub area: Rect,
    /// Its width and height in cells, which need not be whole.
    pub extent: (f32, f32),
    graphics: Graphics,
    picture: Picture,
    scale: u8,
}

impl Image {
    /// `picture` at the largest whole scale that fits `room`, if there is one.
    pub fn fit(
        picture: &Picture,
        room: Rect,
        graphics: Graphics,
        cell: (u16, u16),
    ) -> Option<Image> {
        let (cell_width, cell_height) = (usize::from(cell.0.max(1)), usize::from(cell.1.max(1)));
        let across = usize::from(room.width) * cell_width / picture.width;
        let down = (usize::from(room.height) * cell_height).min(GREATEST_HEIGHT) / picture.height;
        let scale = across.min(down);
        let extent = (
            (picture.width * scale) as f32 / cell_width as f32,
            (picture.height * scale) as f32 / cell_height as f32,
        );
        let area = centred(room, Size::new(extent.0.ceil() as u16, extent.1.ceil() as u16));
        (scale > 0 && graphics != Graphics::Blocks).then(|| Image {
            area,
            extent,
            graphics,
            picture: picture.clone(),
            scale: scale as u8,
        })
    }
}

/// The image that is on the screen now.
#[derive(Default)]
pub struct Overlay {
    shown: Option<Image>,
    is_stale: bool,
}

impl Overlay {
    /// Whether `next` would leave some of the present image showing.
    pub fn must_be_wiped(&self, next: Option<&Image>) -> bool {
        let place = |image: &Image| (image.area, image.scale);
        self.shown.as_ref().is_some_and(|shown| Some(place(shown)) != next.map(place))
    }

    /// Removes a kitty image. Sixels go when the caller clears the screen.
    pub fn wipe(&mut self, out: &mut impl Write) -> io::Result<()> {
        match self.shown.take() {
            Some(Image { graphics: Graphics::Kitty, .. }) => out.write_all(kitty::DELETE),
            _ => Ok(()),
        }
    }

    /// Sends the image again next time, as the terminal may have dropped it.
    pub fn forget(&mut self) {
        self.is_stale = true;
    }

    pub fn show(&mut self, next: Option<Image>, out: &mut impl Write) -> io::Result<()> {
        if let Some(image) = next.as_ref().filter(|_| self.is_stale || next != self.shown) {
            queue!(out, cursor::MoveTo(image.area.x, image.area.y))?;
            match image.graphics {
                Graphics::Kitty => kitty::write(&image.picture, image.scale, out)?,
                _ => sixel::write(&image.picture, image.scale.into(), out)?,
            }
        }
        (self.shown, self.is_stale) = (next, false);
        out.flush()
    }
}

/// The middle part of `room`, no larger than `size`.
pub fn centred(room: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(room.width), size.height.min(room.height));
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}
