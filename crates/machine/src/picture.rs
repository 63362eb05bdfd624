/// Red, green and blue.
pub type Rgb = [u8; 3];

/// An indexed image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// An index into `palette` for each pixel, in reading order.
    pub pixels: Vec<u8>,
    /// Every colour that the machine can show, 255 at most. It is the same in every frame.
    pub palette: &'static [Rgb],
}

impl Picture {
    /// The colour of one pixel.
    pub fn colour_at(&self, x: usize, y: usize) -> Rgb {
        self.palette[usize::from(self.pixels[y * self.width + x])]
    }

    /// Every pixel's colour, in reading order.
    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().map(|&index| self.palette[usize::from(index)])
    }
}

/// One character position, as a terminal can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The nearest printable character, one column wide.
    pub symbol: char,
    /// Its colour, with reverse video, flashing and the cursor already applied.
    pub ink: Rgb,
    /// The colour behind it.
    pub paper: Rgb,
}

/// A machine's character screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextScreen {
    /// Cells in a row.
    pub columns: usize,
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The colour around them.
    pub border: Rgb,
    /// Whether the cells are what the picture shows: not so with a bitmap or a program's own font.
    pub is_shown: bool,
}

impl TextScreen {
    /// The rows as text, without trailing blanks or trailing empty rows.
    pub fn rows(&self) -> Vec<String> {
        let as_text = |row: &[Cell]| -> String {
            let text: String = row.iter().map(|cell| cell.symbol).collect();
            text.trim_end().to_owned()
        };
        let mut rows: Vec<String> = self.cells.chunks(self.columns).map(as_text).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }
}
