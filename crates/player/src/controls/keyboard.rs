//! Stretches and queues key presses, so that a machine which looks at its keyboard only now and
//! then sees each one, in order.

use std::collections::VecDeque;

use typein_machine::{Key, Kind};

use super::Keystroke;

/// A key stays down, and a repeated key stays up, for this many frames at least.
const SCAN_FRAMES: u32 = 2;
/// BASIC does not look at the keyboard while it takes in a line.
const LINE_FRAMES: u32 = 16;

struct Press {
    stroke: Keystroke,
    is_released: bool,
    /// Frames since it went down for the machine.
    age: u32,
}

pub struct Keyboard {
    machine: Kind,
    waiting: VecDeque<Press>,
    down: Vec<Press>,
    /// Keys that have just come up, and the frames until they may go down again.
    resting: Vec<(Key, u32)>,
}

impl Keyboard {
    pub fn new(machine: Kind) -> Self {
        Keyboard { machine, waiting: VecDeque::new(), down: Vec::new(), resting: Vec::new() }
    }

    pub fn press(&mut self, stroke: Keystroke) {
        self.release(stroke.id);
        self.waiting.push_back(Press { stroke, is_released: false, age: 0 });
    }

    pub fn release(&mut self, id: u32) {
        // Only its latest press can still be held.
        let mut presses = self.waiting.iter_mut().rev().chain(self.down.iter_mut().rev());
        if let Some(press) = presses.find(|press| press.stroke.id == id) {
            press.is_released = true;
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Keystroke> {
        self.down.iter().map(|press| press.stroke)
    }

    /// Moves on by a frame, and returns the keys that go down in it.
    pub fn next_frame(&mut self) -> Vec<Key> {
        self.down.iter_mut().for_each(|press| press.age = press.age.saturating_add(1));
        self.resting.retain_mut(|(_, frames)| {
            *frames -= 1;
            *frames > 0
        });
        self.lift_released();
        let mut fresh = Vec::new();
        while self.waiting.front().is_some_and(|next| self.may_press(next.stroke.key)) {
            self.down.extend(self.waiting.pop_front().inspect(|next| fresh.push(next.stroke.key)));
        }
        fresh
    }

    fn lift_released(&mut self) {
        let hold = match self.machine {
            // A statement such as SOUND can keep a Color Computer from its keyboard this long.
            Kind::Coco if self.waiting.is_empty() => 6,
            Kind::Plus4 if self.waiting.is_empty() => 4,
            _ => SCAN_FRAMES,
        };
        for press in self.down.extract_if(.., |press| press.is_released && press.age >= hold) {
            let ends_line = press.stroke.key == Key::Enter && self.machine != Kind::Pico8;
            let rest =
                if ends_line && !self.waiting.is_empty() { LINE_FRAMES } else { SCAN_FRAMES };
            self.resting.push((press.stroke.key, rest));
        }
    }

    fn may_press(&self, key: Key) -> bool {
        let is_repeat = self.held().any(|stroke| stroke.key == key)
            && self.down.iter().any(|press| press.is_released)
            || self.resting.iter().any(|rest| rest.0 == key);
        if self.machine == Kind::Pico8 {
            return !is_repeat;
        }
        // The home computers take one new key at a time, and text needs a gap between keys.
        let is_text = matches!(key, Key::Char(_) | Key::Enter);
        let is_settled = |press: &Press| press.age >= SCAN_FRAMES && !press.is_released;
        !is_repeat && self.down.iter().all(is_settled) && (!is_text || self.resting.is_empty())
    }
}
