//! The pause menu. It is laid over the picture, and never drawn in the cart's RAM.

use typein_machine::{Pad, Picture};

use crate::draw::Area;
use crate::memory::SIDE;
use crate::text::font;

/// How many items a cart may add. Each one's callback is the VM's root of the same number.
pub const ITEMS: usize = 5;
const LONGEST_LABEL: usize = 16;
const CHOOSE: Pad = Pad(Pad::FIRE.0 | Pad::MENU.0);
const SIDEWAYS: Pad = Pad(Pad::LEFT.0 | Pad::RIGHT.0);

const LINE_HEIGHT: i32 = 8;
const POINTER: u8 = 23;
const BLACK: u8 = 0;
const WHITE: u8 = 7;

#[derive(Clone)]
pub struct Item {
    label: Vec<u8>,
    /// The buttons that do not trigger it.
    pub masked: u8,
}

impl Item {
    pub fn new(label: &[u8], masked: u8) -> Item {
        Item { label: label[..label.len().min(LONGEST_LABEL)].to_vec(), masked }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Continue,
    /// The cart's item of this number, with the buttons to tell its callback of.
    Item(usize, u8),
    GoBack,
    Reset,
}

#[derive(Clone, Default)]
pub struct Menu {
    pub items: [Option<Item>; ITEMS],
    /// The way back to the cart that loaded this one.
    pub breadcrumb: Option<Item>,
    pub is_open: bool,
    /// The item whose callback is running.
    pub running: Option<usize>,
    selected: usize,
}

impl Menu {
    pub fn open(&mut self) {
        (self.is_open, self.selected) = (true, 0);
    }

    /// Whether the menu stays open after a callback that was told of these buttons.
    pub fn stays_open_after(buttons: u8) -> bool {
        Pad(buttons).holds(SIDEWAYS)
    }

    fn lines(&self) -> Vec<(Choice, &[u8])> {
        let mut lines = vec![(Choice::Continue, &b"continue"[..])];
        for (number, item) in self.items.iter().enumerate() {
            lines.extend(item.iter().map(|item| (Choice::Item(number, 0), &item.label[..])));
        }
        lines.extend(self.breadcrumb.iter().map(|item| (Choice::GoBack, &item.label[..])));
        lines.push((Choice::Reset, b"reset cart"));
        lines
    }

    /// Moves the selection, or says what was chosen.
    pub fn press(&mut self, pressed: Pad) -> Option<Choice> {
        let lines = self.lines();
        let step = usize::from(pressed.holds(Pad::DOWN)) + lines.len()
            - usize::from(pressed.holds(Pad::UP));
        let selected = (self.selected.min(lines.len() - 1) + step) % lines.len();
        let choice = lines[selected].0;
        self.selected = selected;
        let Choice::Item(number, _) = choice else {
            return pressed.holds(CHOOSE).then_some(choice);
        };
        let pressed = Pad(pressed.0 & !self.items[number].as_ref()?.masked);
        let buttons = if pressed.holds(CHOOSE) { CHOOSE.0 } else { pressed.0 & SIDEWAYS.0 };
        (buttons != 0).then_some(Choice::Item(number, buttons))
    }

    pub fn area(&self) -> Area {
        let lines = self.lines();
        let widest = lines.iter().map(|(_, label)| label.iter().map(width_of).sum()).max();
        let width = (widest.unwrap_or(0).max(64) + 18).min(SIDE);
        let height = lines.len() as i32 * LINE_HEIGHT + 9;
        Area::new((SIDE - width) / 2, (SIDE - height) / 2, width, height)
    }

    pub fn draw(&self, picture: &mut Picture) {
        let area = self.area();
        let mut set = |x: i32, y: i32, colour: u8| {
            if x < area.right {
                picture.pixels[(y * SIDE + x) as usize] = colour;
            }
        };
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let depth = (x - area.left).min(area.right - 1 - x);
                let depth = depth.min(y - area.top).min(area.bottom - 1 - y);
                set(x, y, if depth == 1 { WHITE } else { BLACK });
            }
        }
        let mut write = |text: &[u8], mut x: i32, y: i32| {
            for code in text {
                font::pixels(*code).for_each(|(column, row)| set(x + column, y + row, WHITE));
                x += width_of(code);
            }
        };
        let lines = self.lines();
        for (index, (_, label)) in lines.iter().enumerate() {
            let y = area.top + 6 + index as i32 * LINE_HEIGHT;
            let mut x = area.left + 11;
            if index == self.selected.min(lines.len() - 1) {
                write(&[POINTER], area.left + 5, y);
                x += 1;
            }
            write(label, x, y);
        }
    }
}

fn width_of(&code: &u8) -> i32 {
    if code < font::FIRST_PRINTABLE { 0 } else { font::width(code) }
}
