//! The screen editor with windows. All its state is in guest RAM.
//!
//! Every operation works inside the window. A row's link flag says that it continues the row
//! above, and linked rows form one logical line.

mod escape;
mod input;
mod window;

use typein_commodore::editor::{self, Editor as _};

use crate::costs::EditorCosts;
use crate::memory::{
    ATTRIBUTES, AUTO_INSERT, COLOUR_KEYS, COLUMN, FLASH, FONT_LOCK, INPUT_COLUMN, INPUT_ROW,
    INSERTS, LAST_PRINTED, Memory, PRINT_COLOUR, QUOTE_MODE, REVERSE, ROW, ROW_ADDRESS,
    ROW_COLOUR_ADDRESS, SCREEN, SCROLL_LOCK, set_bits, set_word, word,
};
use crate::petscii::{self, REVERSED};
use crate::ted::{self, COLUMNS, FONT_BASE, ROWS};
use window::Position;

// SCROLL_LOCK.
const NO_SCROLLING: u8 = 0x80;
const NO_NEW_ROWS: u8 = 0x40;

/// A view of RAM as the editor, which adds up the time that its work takes.
pub struct Editor<'a> {
    ram: &'a mut Memory,
    costs: &'static EditorCosts,
    /// Microseconds.
    cost: u32,
    /// The cell where the cursor blinks, and the attribute that it had before.
    under_cursor: &'a mut Option<(usize, u8)>,
}

impl editor::Editor for Editor<'_> {
    const RUN_KEYS: &'static [u8] = b"D\xCC\"*\rRUN\r";
    const ENABLES_INTERRUPTS: bool = false;

    #[inline]
    fn cost(&self) -> u32 {
        self.cost
    }

    fn size(&self) -> (u8, u8) {
        (COLUMNS as u8, ROWS as u8)
    }

    fn print(&mut self, code: u8) {
        let previous = std::mem::replace(&mut self.ram[LAST_PRINTED], code);
        let (quoted, inserting) = (self.ram[QUOTE_MODE] != 0, self.ram[INSERTS] != 0);
        let shows = code != petscii::ESCAPE && editor::shows(code, quoted, inserting);
        if code == petscii::RETURN || code == petscii::SHIFT_RETURN {
            self.new_line();
        } else if previous == petscii::ESCAPE {
            self.cost += self.costs.control;
            self.escape(code & 0x7F);
        } else if shows {
            self.ram[QUOTE_MODE] ^= u8::from(code == b'"');
            self.put(petscii::to_screen(code));
        } else {
            self.control(code, previous);
        }
        if self.ram[INSERTS] != 0 {
            self.ram[QUOTE_MODE] = 0;
        }
    }

    /// Resets the window and puts the cursor anywhere on the screen.
    fn plot(&mut self, column: u8, row: u8) {
        self.reset_window();
        self.start_input_at(Position { row, column });
    }

    fn clear(&mut self) {
        let window = self.window();
        self.clear_rows(window.top..=window.bottom);
        self.home();
    }

    fn home(&mut self) {
        let window = self.window();
        self.start_input_at(Position { row: window.top, column: window.left });
    }

    fn start_line(&mut self) {
        self.start_input_at(self.cursor());
        *self.under_cursor = None;
    }

    fn show_cursor(&mut self) {
        if self.under_cursor.is_none() {
            let cell = self.cursor().cell();
            *self.under_cursor = Some((cell, self.ram[ATTRIBUTES + cell]));
            self.ram[ATTRIBUTES + cell] = self.ram[PRINT_COLOUR];
            ted::set_cursor(self.ram, cell as u16);
        }
    }

    fn hide_cursor(&mut self) {
        if let Some((cell, attribute)) = self.under_cursor.take() {
            self.ram[ATTRIBUTES + cell] = attribute;
            ted::set_cursor(self.ram, ted::NO_CURSOR);
        }
    }

    fn read_line(&mut self) -> Vec<u8> {
        self.typed_line()
    }

    fn read_character(&mut self) -> u8 {
        self.take_character()
    }
}

impl<'a> Editor<'a> {
    #[inline]
    pub fn new(
        ram: &'a mut Memory,
        under_cursor: &'a mut Option<(usize, u8)>,
        costs: &'static EditorCosts,
    ) -> Editor<'a> {
        Editor { ram, costs, cost: 0, under_cursor }
    }

    /// Sets the editor up as at power-on, and clears the screen.
    pub fn reset(&mut self) {
        const COLOURS: [u8; 16] = [
            0x00, 0x71, 0x32, 0x63, 0x44, 0x35, 0x46, 0x77, 0x48, 0x29, 0x5A, 0x6B, 0x5C, 0x6D,
            0x2E, 0x5F,
        ];
        self.ram[COLOUR_KEYS..][..16].copy_from_slice(&COLOURS);
        self.ram[PRINT_COLOUR] = 0x10;
        self.ram[FONT_LOCK] = 0;
        self.end_modes();
        self.reset_window();
        self.clear();
    }

    fn control(&mut self, code: u8, previous: u8) {
        self.cost += self.costs.control;
        match code {
            petscii::RIGHT => {
                if self.step_right() {
                    self.note_row_change();
                }
            }
            petscii::DOWN => {
                self.cost += self.costs.cursor_down;
                self.step_down();
                self.note_row_change();
            }
            petscii::LEFT => _ = self.step_left(),
            petscii::UP => {
                let cursor = self.cursor();
                if cursor.row > self.window().top {
                    self.note_row_change();
                    self.move_to(Position { row: cursor.row - 1, ..cursor });
                }
            }
            petscii::HOME => {
                if previous == code {
                    self.reset_window();
                }
                self.home();
            }
            petscii::CLEAR => self.clear(),
            petscii::DELETE => self.delete(),
            petscii::INSERT => {
                if self.open_gap() {
                    self.ram[INSERTS] = self.ram[INSERTS].saturating_add(1);
                }
            }
            petscii::FLASH_ON => self.ram[FLASH] = 0x80,
            petscii::FLASH_OFF => self.ram[FLASH] = 0,
            petscii::LOWER_CASE | petscii::UPPER_CASE => {
                set_bits(self.ram, FONT_BASE, ted::LOWER_CASE, code == petscii::LOWER_CASE);
            }
            petscii::LOCK_FONT | petscii::UNLOCK_FONT => {
                set_bits(self.ram, FONT_LOCK, 0x80, code == petscii::LOCK_FONT);
            }
            petscii::ESCAPE => {}
            _ => {
                self.cost += self.costs.colour;
                if code & 0x7F == petscii::REVERSE_ON {
                    self.ram[REVERSE] = if code == petscii::REVERSE_OFF { 0 } else { code };
                } else if let Some(hue) = petscii::COLOURS.iter().position(|&key| key == code) {
                    self.ram[PRINT_COLOUR] = self.ram[COLOUR_KEYS + hue];
                }
            }
        }
    }

    fn put(&mut self, screen_code: u8) {
        self.cost += self.costs.printable;
        self.ram[INSERTS] = self.ram[INSERTS].saturating_sub(1);
        if self.ram[AUTO_INSERT] & 0x80 != 0 {
            self.open_gap();
            self.ram[INSERTS] = 0;
        }
        // Through the row's address, not its number: a POKE to the number shows only after this.
        let row = usize::from(word(self.ram, ROW_ADDRESS)) % (SCREEN - ATTRIBUTES);
        let cell = row + usize::from(self.ram[COLUMN]);
        self.ram[SCREEN + cell] = screen_code | if self.ram[REVERSE] != 0 { REVERSED } else { 0 };
        self.ram[ATTRIBUTES + cell] = self.ram[PRINT_COLOUR] | self.ram[FLASH];
        self.advance();
    }

    /// Moves on after a character, lengthening the logical line if need be. It fails where that
    /// is switched off.
    fn advance(&mut self) -> bool {
        let (cursor, window) = (self.cursor(), self.window());
        let is_last = cursor.column >= window.right && cursor.row >= window.bottom;
        if is_last && self.ram[SCROLL_LOCK] & NO_SCROLLING != 0 {
            return false;
        }
        if self.step_right() && !self.is_linked(self.cursor().row) {
            if self.ram[SCROLL_LOCK] & NO_NEW_ROWS != 0 {
                return false;
            }
            let row = self.cursor().row;
            self.open_row(row);
            self.set_link(row, true);
        }
        true
    }

    fn new_line(&mut self) {
        self.cost += self.costs.new_line;
        // Blank rows at the end of a logical line are cut off from it.
        let row = self.line_end().row;
        self.set_link(row + 1, false);
        self.move_to(Position { row, column: self.window().left });
        self.step_down();
        self.end_modes();
    }

    fn end_modes(&mut self) {
        for address in [INSERTS, REVERSE, QUOTE_MODE, FLASH] {
            self.ram[address] = 0;
        }
    }

    fn delete(&mut self) {
        if !self.step_left() {
            return;
        }
        let mut position = self.cursor();
        while let Some(next) = self.next_in_line(position) {
            self.cost += self.costs.shifted_cell;
            self.copy_cell(next, position);
            position = next;
        }
        self.blank(position);
    }

    /// Pushes the rest of the logical line one cell to the right, and tells whether it could.
    fn open_gap(&mut self) -> bool {
        let (mut gap, end) = (self.cursor(), self.line_end());
        if end < gap {
            return true;
        }
        self.move_to(end);
        let has_room = self.advance();
        if has_room {
            let mut position = self.cursor();
            if position.row == end.row && position.column <= end.column {
                // Making room scrolled the window.
                gap.row = gap.row.saturating_sub(1).max(self.window().top);
            }
            while let Some(previous) = self.previous(position).filter(|_| position > gap) {
                self.cost += self.costs.shifted_cell;
                self.copy_cell(previous, position);
                position = previous;
            }
            self.blank(gap);
        }
        self.move_to(gap);
        has_room
    }

    /// Moves right, and tells whether that led to another row.
    #[inline]
    fn step_right(&mut self) -> bool {
        let (cursor, window) = (self.cursor(), self.window());
        let wraps = cursor.column >= window.right;
        self.move_to(Position {
            column: if wraps { window.left } else { cursor.column + 1 },
            ..cursor
        });
        if wraps {
            self.cost += self.costs.wrap;
            self.step_down();
        }
        wraps
    }

    /// Moves left, unless the cursor is in the window's first cell.
    fn step_left(&mut self) -> bool {
        let cursor = self.cursor();
        let Some(previous) = self.previous(cursor) else { return false };
        if previous.row != cursor.row {
            self.note_row_change();
        }
        self.move_to(previous);
        true
    }

    fn step_down(&mut self) {
        let (mut cursor, window) = (self.cursor(), self.window());
        if cursor.row < window.bottom {
            cursor.row += 1;
        } else if self.ram[SCROLL_LOCK] & NO_SCROLLING != 0 {
            cursor.row = window.top;
        } else {
            self.close_row(window.top);
        }
        self.move_to(cursor);
    }

    /// Forgets where typing began if the cursor's row starts a logical line.
    fn note_row_change(&mut self) {
        if !self.is_linked(self.cursor().row) {
            self.leave_input_line();
        }
    }

    fn leave_input_line(&mut self) {
        self.ram[INPUT_ROW] |= 0x80;
    }

    fn start_input_at(&mut self, position: Position) {
        self.ram[INPUT_ROW] = position.row;
        self.ram[INPUT_COLUMN] = position.column;
        self.move_to(position);
    }

    #[inline]
    fn cursor(&self) -> Position {
        Position { row: self.ram[ROW].min(ROWS as u8 - 1), column: self.ram[COLUMN] }
    }

    #[inline]
    fn move_to(&mut self, position: Position) {
        self.ram[ROW] = position.row;
        self.ram[COLUMN] = position.column;
        let start = usize::from(self.cursor().row) * COLUMNS;
        set_word(self.ram, ROW_ADDRESS, (SCREEN + start) as u16);
        set_word(self.ram, ROW_COLOUR_ADDRESS, (ATTRIBUTES + start) as u16);
    }
}
