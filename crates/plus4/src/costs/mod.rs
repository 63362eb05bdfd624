//! What work takes, in microseconds with the display on.

mod first;
mod measured;

use typein_basic::cost_table;
use typein_machine::Revision;

/// Not measured: each of `WAIT`'s looks.
pub const WAIT_POLL: u32 = 60;

pub fn of(revision: Revision) -> &'static Costs {
    if revision == Revision::First { &first::COSTS } else { &measured::COSTS }
}

impl Default for &Costs {
    fn default() -> Self {
        of(Revision::default())
    }
}

cost_table! {
    /// All of it.
    pub struct Costs {
        /// The work that every Commodore does.
        family: typein_commodore::basic::Costs,
        /// Each further statement that a false `IF` passes.
        skipped_statement: u32,
        /// Each byte looked at in the search for `LOOP`.
        scanned_byte: u32,
        /// A `WHILE` or an `UNTIL`.
        condition: u32,
        /// Each field of `PRINT USING`.
        using_field: u32,
        /// One that holds a number, extra.
        using_number: u32,
        /// Each byte of the program that `GRAPHIC` moves.
        program_byte: u32,
        /// Each character that `DEC` reads.
        digit: u32,
        /// `CHAR` on the text screen, extra.
        text_char: u32,
        /// The frame's interrupt, if it finds a key down, extra.
        key_held: u32,
        /// The screen editor's.
        editor: EditorCosts,
        /// The bitmap's.
        bitmap: BitmapCosts,
    }
}

cost_table! {
    /// The screen editor's work.
    pub struct EditorCosts {
        /// A character that shows.
        printable: u32,
        /// Any other code but RETURN.
        control: u32,
        /// One that sets the colour or the reverse mode, extra.
        colour: u32,
        /// Moving down, extra.
        cursor_down: u32,
        /// RETURN.
        new_line: u32,
        /// Running on into another row.
        wrap: u32,
        /// Each cell that an insertion or a deletion moves.
        shifted_cell: u32,
        /// Each blank passed in the search for a line's end.
        trailing_blank: u32,
        /// Each row that scrolling moves.
        moved_row: u32,
        /// Each of its cells.
        moved_cell: u32,
        /// Each row that is cleared.
        cleared_row: u32,
        /// Each of its cells.
        cleared_cell: u32,
    }
}

cost_table! {
    /// Drawing on the bitmap.
    pub struct BitmapCosts {
        /// Clearing it.
        clear: u32,
        /// Each line, besides its pixels.
        line: u32,
        /// Each of those that is on the bitmap.
        pixel: u32,
        /// Each that is not.
        hidden_pixel: u32,
        /// Each step along its shorter side.
        diagonal: u32,
        /// Each pixel that is doubled in a filled box.
        second_pixel: u32,
        /// Each corner of a circle.
        circle_point: u32,
        /// Each step across a filled box.
        sweep: u32,
        /// Each pixel that `PAINT` fills.
        paint: u32,
        /// Each of its steps.
        seek: u32,
        /// Each pixel that it passes on the way to the top of a column.
        climb: u32,
        /// Each byte of `SSHAPE`'s string.
        saved_byte: u32,
        /// Each pixel of `GSHAPE`'s.
        stamped_pixel: u32,
        /// Each of `CHAR`'s characters.
        character: u32,
    }
}
