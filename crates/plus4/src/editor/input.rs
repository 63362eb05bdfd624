//! Typing a line: keys edit the screen, and RETURN reads the line under the cursor back from it.

use super::Editor;
use super::window::Position;
use crate::keyboard;
use crate::memory::{ATTRIBUTES, INPUT_COLUMN, INPUT_ROW, PRINT_COLOUR, QUOTE_MODE, SCREEN};
use crate::{petscii, ted};

/// A line that is being typed.
#[derive(Clone, Copy, Debug)]
pub struct LineInput {
    /// The cell where the cursor blinks, and the attribute that it had before.
    covered: Option<(usize, u8)>,
}

impl LineInput {
    /// Starts a line at the cursor.
    pub fn start(editor: &mut Editor) -> LineInput {
        editor.start_input_at(editor.cursor());
        LineInput { covered: None }
    }

    /// Handles the keys that wait. After RETURN it gives the line, and the cursor is at its end.
    pub fn poll(&mut self, editor: &mut Editor) -> Option<Vec<u8>> {
        if keyboard::has_key(editor.ram) {
            self.hide_cursor(editor);
        }
        // A poked buffer can refill itself with RUN, so take no more than it could hold.
        for _ in 0..=u8::MAX {
            match keyboard::take(editor.ram) {
                None => break,
                Some(petscii::RETURN) => return Some(editor.read_line()),
                Some(petscii::RUN) => {
                    b"D\xCC\"*\rRUN\r".iter().for_each(|&code| keyboard::push(editor.ram, code));
                }
                Some(code) => editor.print(code),
            }
        }
        if self.covered.is_none() {
            let cell = editor.cursor().cell();
            self.covered = Some((cell, editor.ram[ATTRIBUTES + cell]));
            editor.ram[ATTRIBUTES + cell] = editor.ram[PRINT_COLOUR];
            ted::set_cursor(editor.ram, cell as u16);
        }
        None
    }

    fn hide_cursor(&mut self, editor: &mut Editor) {
        if let Some((cell, attribute)) = self.covered.take() {
            editor.ram[ATTRIBUTES + cell] = attribute;
            ted::set_cursor(editor.ram, ted::NO_CURSOR);
        }
    }
}

impl Editor<'_> {
    /// The character under the cursor, which moves on; RETURN once past the line's last.
    pub fn read_character(&mut self) -> u8 {
        let cursor = self.cursor();
        if cursor > self.line_end() {
            return petscii::RETURN;
        }
        let code = petscii::from_screen(self.ram[SCREEN + cursor.cell()], false);
        self.move_to(
            self.next_in_line(cursor)
                .unwrap_or(Position { column: cursor.column.saturating_add(1), ..cursor }),
        );
        code
    }

    /// The cursor's logical line, from where typing began if that was in it.
    fn read_line(&mut self) -> Vec<u8> {
        let (start, end) = (self.line_start(), self.line_end());
        let began = Position { row: self.ram[INPUT_ROW], column: self.ram[INPUT_COLUMN] };
        let has_stayed = (start.row..0x80).contains(&began.row);
        let mut next = Some(if has_stayed { began } else { start });
        let (mut line, mut quoted) = (Vec::new(), false);
        while let Some(position) = next.filter(|&position| position <= end) {
            let code = petscii::from_screen(self.ram[SCREEN + position.cell()], quoted);
            quoted ^= code == b'"';
            line.push(code);
            next = self.next_in_line(position);
        }
        self.ram[QUOTE_MODE] = 0;
        self.move_to(end);
        line
    }
}
