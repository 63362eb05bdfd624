//! The MC6847 VDG, which turns memory into 256 by 192 pixels inside a border.
//!
//! Its mode byte has bit 7 for graphics, bits 6-4 for which kind, and bit 3 for the colour set.
//! In text mode a byte below 64 is a bright glyph on dark, one below 128 the reverse, and any
//! other a block: bits 6-4 are its colour and bits 3-0 light its quarters.

use typein_basic::Ram;
use typein_machine::{Cell, Picture, Rgb, TextScreen};

use super::beam::{Band, Setting};
use super::font;

/// The cells in a row of text.
pub const COLUMNS: u16 = 32;
/// The cells on the screen.
pub const CELLS: u16 = 512;
/// A space.
pub const BLANK: u8 = 96;
/// A block with nothing lit.
pub const BLOCK: u8 = 128;

/// The mode's bit for graphics.
pub const GRAPHICS: u8 = 0x80;
/// Its bit for the second colour set.
pub const SECOND_SET: u8 = 0x08;
/// In graphics, two colours instead of four. In text, blocks of six parts instead of four.
pub const FINE: u8 = 0x10;

const WIDTH: usize = 256;
const HEIGHT: usize = 192;
/// The picture's size with its border.
const BORDERED: (usize, usize) = (320, 240);
/// The scan lines of a row of text.
pub const CELL_HEIGHT: usize = 12;

const BLACK: u8 = 0;
const GREEN: u8 = 1;
const BUFF: u8 = 5;
const ORANGE: u8 = 8;
const DARK_GREEN: u8 = 9;
const DARK_ORANGE: u8 = 10;
const ARTIFACT_BLUE: u8 = 11;
const ARTIFACT_ORANGE: u8 = 12;

/// BASIC's colours 0 to 8, and then the others named above.
static PALETTE: [Rgb; 13] = [
    [0x00, 0x00, 0x00],
    [0x07, 0xff, 0x00],
    [0xff, 0xff, 0x00],
    [0x3b, 0x08, 0xff],
    [0xcc, 0x00, 0x3b],
    [0xff, 0xff, 0xff],
    [0x07, 0xe3, 0x99],
    [0xff, 0x1c, 0xff],
    [0xff, 0x81, 0x00],
    [0x00, 0x44, 0x00],
    [0x91, 0x00, 0x00],
    [0x00, 0x80, 0xff],
    [0xff, 0x80, 0x00],
];

/// What the VDG has to work from.
#[derive(Clone, Copy)]
pub struct Display<'a> {
    /// The memory.
    pub ram: &'a Ram,
    /// How the chip is wired to it and to the television.
    pub wiring: &'static Wiring,
    /// How it is set now.
    pub setting: Setting,
    /// How it was set higher up the picture.
    pub earlier: &'a [Band],
    /// A byte shown in place of the one at an address.
    pub cursor: Option<(u16, u8)>,
}

/// What differs between the computers that have a VDG.
pub struct Wiring {
    /// Where BASIC's text is, whether or not it is shown.
    pub text_screen: u16,
    /// The bits of an offset from the start that reach the memory.
    pub address_mask: u16,
    /// Whether an NTSC television takes the finest pixels for colours.
    pub has_artifacts: bool,
    /// Whether, among blocks of six parts, any other byte shows its own bits as stripes.
    pub has_stripes: bool,
}

impl Display<'_> {
    fn has(&self, bit: u8) -> bool {
        self.setting.mode & bit != 0
    }

    fn byte(&self, address: u16) -> u8 {
        self.cursor.filter(|&(at, _)| at == address).map_or(self.ram[address], |(_, byte)| byte)
    }

    fn row_bytes(&self) -> usize {
        let kind = self.setting.mode >> 4 & 7;
        if self.has(GRAPHICS) && matches!(kind, 0 | 1 | 3 | 5) { 16 } else { 32 }
    }

    /// The first of the colour set's four colours.
    fn first_colour(&self) -> u8 {
        if self.has(SECOND_SET) { BUFF } else { GREEN }
    }

    fn border(&self) -> u8 {
        if self.has(GRAPHICS) { self.first_colour() } else { BLACK }
    }

    /// A checksum of the mode and the bytes shown.
    pub fn checksum(&self) -> u64 {
        let height = self.setting.row_height;
        let size = HEIGHT / height * self.row_bytes();
        let shown =
            self.ram.span(self.setting.start, size.min(usize::from(self.wiring.address_mask) + 1));
        typein_machine::checksum(shown) ^ (u64::from(self.setting.mode) << 8 | height as u64)
    }

    /// The picture, with its border.
    pub fn picture(&self) -> Picture {
        let (width, height) = BORDERED;
        let top = (height - HEIGHT) / 2;
        let at_row = |y: usize| {
            let band = self.earlier.iter().find(|band| y < band.1);
            Display { setting: band.map_or(self.setting, |band| band.0), ..*self }
        };
        // The start is taken once a frame, and counted on from there.
        let (start, mut first) = (at_row(top).setting.start, 0);
        let mut pixels = vec![0; width * height];
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            let display = at_row(y);
            row.fill(display.border());
            if let Some(line) = y.checked_sub(top).filter(|&line| line < HEIGHT) {
                display.draw_line(&mut row[(width - WIDTH) / 2..][..WIDTH], line, start, first);
                if (line + 1).is_multiple_of(display.setting.row_height) {
                    first += display.row_bytes();
                }
            }
        }
        Picture { width, height, pixels, palette: &PALETTE }
    }

    /// Draws a scan line from the bytes that lie `first` after `start`.
    fn draw_line(&self, pixels: &mut [u8], line: usize, start: u16, first: usize) {
        for (offset, span) in (first..).zip(pixels.chunks_mut(WIDTH / self.row_bytes())) {
            let byte = self.byte(start.wrapping_add(offset as u16 & self.wiring.address_mask));
            let colours = if self.has(GRAPHICS) {
                self.graphics(byte)
            } else {
                self.character(byte, line % CELL_HEIGHT)
            };
            let stretch = span.len() / colours.len();
            span.chunks_mut(stretch).zip(colours).for_each(|(dot, colour)| dot.fill(colour));
        }
    }

    fn graphics(&self, byte: u8) -> [u8; 8] {
        const FINEST_ON_BUFF: u8 = 0xf8;
        let pairs = |colours: [u8; 4]| {
            std::array::from_fn(|x| colours[usize::from(byte >> (6 - x / 2 * 2) & 3)])
        };
        match (self.has(FINE), self.has(SECOND_SET)) {
            // A television cannot follow pixels this fine, and takes each pair for a colour.
            _ if self.setting.mode == FINEST_ON_BUFF && self.wiring.has_artifacts => {
                pairs([BLACK, ARTIFACT_BLUE, ARTIFACT_ORANGE, BUFF])
            }
            (true, true) => dots(byte, BUFF, BLACK),
            (true, false) => dots(byte, GREEN, DARK_GREEN),
            (false, _) => pairs([0, 1, 2, 3].map(|value| self.first_colour() + value)),
        }
    }

    /// One scan line of a text cell.
    fn character(&self, byte: u8, line: usize) -> [u8; 8] {
        let halves = |bits: u8| [0x00, 0x0f, 0xf0, 0xff][usize::from(bits & 3)];
        let (ink, paper) = self.colours(byte);
        let bits = match byte {
            ..BLOCK if self.has(FINE) && self.wiring.has_stripes => byte,
            ..BLOCK => font::row(byte, line),
            _ if self.has(FINE) => halves(byte >> (4 - line / 4 * 2)),
            _ => halves(byte >> (2 - line / 6 * 2)),
        };
        dots(bits, ink, paper)
    }

    /// A text cell's ink and paper.
    fn colours(&self, byte: u8) -> (u8, u8) {
        let (bright, dark) =
            if self.has(SECOND_SET) { (ORANGE, DARK_ORANGE) } else { (GREEN, DARK_GREEN) };
        match byte {
            ..64 => (bright, dark),
            64..BLOCK => (dark, bright),
            _ if self.has(FINE) => (self.first_colour() + (byte >> 6), BLACK),
            _ => (GREEN + (byte >> 4 & 7), BLACK),
        }
    }

    /// The text that is shown, or else BASIC's.
    pub fn text_screen(&self) -> TextScreen {
        let is_text = !self.has(GRAPHICS) && self.setting.row_height == CELL_HEIGHT;
        let start = if is_text { self.setting.start } else { self.wiring.text_screen };
        let rgb = |colour: u8| PALETTE[usize::from(colour)];
        let cell = |address: u16| {
            let (ink, paper) = self.colours(self.byte(address));
            if self.cursor.is_some_and(|(at, _)| at == address) {
                // A coloured blank, so that the cursor is no part of the screen's text.
                return Cell { symbol: ' ', ink: rgb(paper), paper: rgb(ink) };
            }
            Cell { symbol: symbol(self.ram[address]), ink: rgb(ink), paper: rgb(paper) }
        };
        TextScreen {
            columns: COLUMNS.into(),
            cells: (0..CELLS).map(|offset| cell(start.wrapping_add(offset))).collect(),
            border: rgb(self.border()),
            is_shown: is_text && !self.has(FINE),
        }
    }
}

fn dots(bits: u8, ink: u8, paper: u8) -> [u8; 8] {
    std::array::from_fn(|x| if bits << x & 0x80 != 0 { ink } else { paper })
}

/// The character nearest to a screen byte's shape.
fn symbol(byte: u8) -> char {
    const QUARTERS: [char; 16] =
        [' ', '▗', '▖', '▄', '▝', '▐', '▞', '▟', '▘', '▚', '▌', '▙', '▀', '▜', '▛', '█'];
    match byte & 63 {
        _ if byte >= BLOCK => QUARTERS[usize::from(byte & 15)],
        30 => '↑',
        31 => '←',
        glyph @ ..32 => char::from(glyph + 64),
        glyph => char::from(glyph),
    }
}

/// The screen byte that a character is stored as. Lower case shows as inverse capitals.
#[inline]
pub fn code(character: u8) -> Option<u8> {
    match character {
        ..32 => None,
        32..64 => Some(character + 64),
        96..128 => Some(character - 96),
        _ => Some(character),
    }
}

/// A string's byte as people read it.
pub fn printed(byte: u8) -> char {
    match byte {
        b' '..=b'~' => byte.into(),
        _ => code(byte).map_or('·', symbol),
    }
}
