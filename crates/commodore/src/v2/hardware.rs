//! All that tells one model with BASIC V2 from another.

use typein_machine::{BadResumePoint, Boot, Pad, Program, ResumePoint};

use super::Chips;
use crate::cpu::rom;
use crate::memory::Memory;

/// A model's chips, memory map and ROM. A value of it is the memory that is fitted.
pub trait Hardware: Clone + Send + 'static {
    /// Its chips.
    type Chips: Chips;
    /// Its screen.
    const SCREEN: Screen;
    /// Its ROMs.
    const ROM: Rom;
    /// What each key of its matrix types, as in [`Layout`](crate::keyboard::Layout).
    const KEYS: [u8; 64];

    /// With the memory that `boot` asks for or that `program` needs.
    fn new(program: &Program, boot: &Boot) -> Self;
    /// What the KERNAL finds at power-on.
    fn fitted(&self) -> Fitted;
    /// A note on `?OUT OF MEMORY`, if more could be fitted.
    fn more_memory(&self) -> Option<String> {
        None
    }
    /// Notes the memory fitted, if there is a choice, in a point to resume from.
    fn save(&self, _point: &mut ResumePoint) {}
    /// Fits the memory of such a point.
    fn restore(&mut self, _point: &ResumePoint) -> Result<(), BadResumePoint> {
        Ok(())
    }
    /// Sets the variables that only this model has, as at power-on.
    fn power_on(_ram: &mut Memory) {}

    /// What the processor finds at `address`.
    fn area(&self, ram: &Memory, address: u16) -> Area;
    /// A write anywhere but to [`Area::Chips`], at the time that `cycle` gives.
    fn store(
        &self,
        chips: &mut Self::Chips,
        ram: &mut Memory,
        address: u16,
        value: u8,
        cycle: impl FnOnce() -> u32,
    );
    /// The 1K of colour RAM.
    fn colours<'a>(chips: &'a mut Self::Chips, ram: &'a mut Memory) -> &'a mut [u8];
    /// Where `address` lies in BASIC's code, if it does, counted as if that were in one piece.
    fn basic_offset(address: u16) -> Option<u16>;
    /// The columns of the keyboard's matrix that the joysticks pull low.
    fn joystick_columns(_pads: [Pad; 2]) -> u8 {
        0
    }
}

/// What is at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// RAM.
    Ram,
    /// The chips' registers.
    Chips,
    /// BASIC or the KERNAL.
    Rom,
    /// This byte of the font, or of nothing at all.
    Byte(u8),
}

/// Where the RAM is.
#[derive(Clone, Copy, Debug)]
pub struct Fitted {
    /// The zero before the program.
    pub bottom: u16,
    /// The end of BASIC's memory.
    pub top: u16,
    /// The screen.
    pub screen: u16,
}

/// The screen's shape and habits.
pub struct Screen {
    /// Cells in a row.
    pub columns: u8,
    /// Rows.
    pub rows: u8,
    /// The most rows in a logical line.
    pub rows_per_line: u8,
    /// The columns between the stops of `PRINT`'s comma.
    pub print_zone: u8,
    /// The address of colour RAM.
    pub colour_ram: u16,
    /// How many of the colour codes work.
    pub colours: usize,
    /// The colour that is printed in at first.
    pub first_colour: u8,
    /// The colour that clearing leaves, unless it is the one printed in.
    pub cleared_colour: Option<u8>,
    /// The register whose bit 1 chooses the lower-case font.
    pub font_register: u16,
    /// The variable that holds the row being opened.
    pub opened_row: usize,
    /// The cycles that printing any code takes.
    pub print_cost: u32,
    /// The cycles that clearing a row takes.
    pub clear_row_cost: u32,
    /// The cycles that moving a row takes.
    pub move_row_cost: u32,
}

/// Where things are in the ROMs, and what they print.
pub struct Rom {
    /// The addresses of BASIC's code and the KERNAL's.
    pub starts: [u16; 2],
    /// What is printed at power-on, before and after the number of bytes free.
    pub banner: [&'static str; 2],
    /// What follows an error's name.
    pub error_suffix: &'static str,
    /// The jump instruction that `USR` calls.
    pub usr_jump: usize,
    /// Where `SYS` returns to.
    pub basic_return: u16,
    /// The timer that `RND(0)` reads.
    pub timers: u16,
    /// The table of the low bytes of the rows' addresses.
    pub row_table: u16,
    /// What lies 255 bytes on from it, which the editor takes for the row above the first.
    pub row_above_top: u8,
    /// The end of the routine that reads the program's next byte, which is copied to 115.
    pub classify: u16,
    /// The first of BASIC's vectors at 768, which errors go through.
    pub error_vector: u16,
    /// The KERNAL's vectors, at 788.
    pub vectors: [u16; 16],
    /// The processor's vectors: NMI, reset and IRQ.
    pub processor_vectors: [u16; 3],
    /// The KERNAL's other routines that are served.
    pub routines: &'static [(u16, Routine)],
}

/// What one of the KERNAL's routines does.
#[derive(Clone, Copy, Debug)]
pub enum Routine {
    /// One that every Commodore has.
    Common(rom::Routine),
    /// The interrupt's work: the clock and the STOP key, and then [`Routine::BlinkCursor`].
    Tick,
    /// Blinks the cursor, and then [`Routine::ScanAndReturn`].
    BlinkCursor,
    /// Scans the keyboard, and then [`Routine::AcknowledgeAndReturn`].
    ScanAndReturn,
    /// Clears the timer's request, and returns from the interrupt.
    AcknowledgeAndReturn,
    /// What STOP and RESTORE do: resets the vectors and the screen, and goes to the prompt.
    WarmStart,
    /// Sets the video chip as at power-on.
    ResetVideo,
    /// Moves the cursor to row X and column Y.
    SetCursor,
    /// Moves the cursor to where the variables for its row and column say.
    PlaceCursor,
    /// Blanks row X.
    ClearRow,
    /// Points 243 at the colours of the line that 209 points at.
    PointAtColours,
    /// Shows screen code A in colour X at the cursor.
    ShowAtCursor,
    /// Goes down to the next line, and stays in its column.
    NextRow,
    /// Scrolls the screen up.
    ScrollUp,
    /// Opens a row after the cursor's line.
    OpenRow,
    /// Opens the row that was last opened.
    ReopenRow,
    /// Loads at the address in 195, or verifies if A is not 0.
    Load,
    /// The same, with 147 in place of A.
    LoadAsSet,
    /// Saves from the address in 193 up to that in 174.
    Save,
}
