//! Buttons, mouse and keyboard.
//!
//! The host reports them at every video frame, but the cart sees them change only when one of its
//! own frames begins. A press that comes and goes between two of those still counts.

use std::collections::VecDeque;

use typein_machine::{Input, Key, Pad, Pointer};

use crate::display::source_of;
use crate::memory::{BUTTONS, DEVKIT, Memory, REPEAT_DELAY, REPEAT_INTERVAL, SCREEN_MODE};
use crate::p8scii;
use crate::text::font::FIRST_PRINTABLE;

// The bits at `DEVKIT`.
const DEVKIT_ON: u8 = 1;
const MOUSE_AS_BUTTONS: u8 = 2;

/// The button that each of the mouse's stands for.
const MOUSE_BUTTONS: [Pad; 3] = [Pad::X, Pad::O, Pad::MENU];
const NEVER_REPEAT: u8 = 255;
/// Video frames of holding the menu button, after which a cart cannot refuse the menu.
const FORCED_MENU: u32 = 30;
const TYPE_AHEAD: usize = 256;

/// Up to eight buttons.
#[derive(Clone, Copy, Default)]
struct Switches {
    held: u8,
    /// Those that went down since the last read.
    fresh: u8,
    /// Those that do not count until they are let go.
    ignored: u8,
}

impl Switches {
    fn report(&mut self, held: u8) {
        self.fresh |= held & !self.held;
        self.ignored &= held;
        self.held = held;
    }

    /// Those that are down, and those of them that are newly so.
    fn read(&mut self) -> (u8, u8) {
        let fresh = std::mem::take(&mut self.fresh);
        (self.held & !self.ignored | fresh, fresh)
    }
}

#[derive(Clone, Copy, Default)]
struct Player {
    switches: Switches,
    /// How long each button has been down, in video frames.
    ages: [u32; 8],
    /// The buttons for which `btnp` is true.
    pressed: u8,
}

/// The mouse as the cart sees it.
#[derive(Clone, Copy, Default)]
pub struct Mouse {
    pub position: (i32, i32),
    pub motion: (i32, i32),
    pub buttons: u8,
    pub wheel: i32,
}

#[derive(Clone, Default)]
pub struct Controls {
    players: [Player; 2],
    pointer: Pointer,
    clicks: Switches,
    wheel: i32,
    mouse: Mouse,
    keys: Vec<Key>,
    typed: VecDeque<u8>,
    menu_held_for: u32,
}

impl Controls {
    /// Takes one video frame's input.
    pub fn report(&mut self, input: &Input, memory: &Memory) {
        for (player, pad) in self.players.iter_mut().zip(input.pads) {
            player.switches.report(pad.0);
        }
        let holds_menu = input.pads.iter().any(|pad| pad.holds(Pad::MENU));
        self.menu_held_for = if holds_menu { self.menu_held_for.saturating_add(1) } else { 0 };
        self.pointer = input.pointer;
        self.clicks.report(input.pointer.buttons);
        self.wheel = self.wheel.saturating_add(input.pointer.wheel.into());
        if has_devkit(memory) {
            let new_keys = input.keys.iter().filter(|key| !self.keys.contains(key));
            let controls = new_keys.filter_map(|key| control_code(*key));
            let codes = input.typed.chars().filter_map(typed_code).chain(controls);
            self.typed.extend(codes.take(TYPE_AHEAD - self.typed.len()));
        }
        self.keys.clone_from(&input.keys);
    }

    /// Lets the cart see the controls, `elapsed` video frames after it last did.
    pub fn read(&mut self, memory: &mut Memory, elapsed: u32) {
        let (clicks, fresh_clicks) = self.clicks.read();
        let (x, y) = source_of(memory[SCREEN_MODE], self.pointer.x.into(), self.pointer.y.into());
        self.mouse = Mouse {
            position: (x, y),
            motion: (x - self.mouse.position.0, y - self.mouse.position.1),
            buttons: clicks,
            wheel: std::mem::take(&mut self.wheel),
        };
        let setting = |address: usize, usual: u32| match memory[address] {
            0 => usual * 2,
            thirtieths => u32::from(thirtieths) * 2,
        };
        let (delay, interval) = (setting(REPEAT_DELAY, 15), setting(REPEAT_INTERVAL, 4));
        let may_repeat = memory[REPEAT_DELAY] != NEVER_REPEAT;
        for (index, player) in self.players.iter_mut().enumerate() {
            let (mut down, mut fresh) = player.switches.read();
            if index == 0 && memory[DEVKIT] & MOUSE_AS_BUTTONS != 0 {
                down |= as_buttons(clicks);
                fresh |= as_buttons(fresh_clicks);
            }
            memory[BUTTONS + index] = down;
            player.pressed = fresh;
            for (button, age) in player.ages.iter_mut().enumerate() {
                let stays_down = (down & !fresh) >> button & 1 != 0;
                *age = if stays_down { age.saturating_add(elapsed) } else { 0 };
                let repeats = may_repeat && *age >= delay && (*age - delay) % interval < elapsed;
                player.pressed |= u8::from(repeats) << button & !Pad::MENU.0;
            }
        }
    }

    /// Makes whatever is held count for nothing until it is pressed again.
    pub fn ignore_held(&mut self) {
        let pads = self.players.iter_mut().map(|player| &mut player.switches);
        for switches in pads.chain([&mut self.clicks]) {
            (switches.ignored, switches.fresh) = (switches.held, 0);
        }
        self.players.iter_mut().for_each(|player| player.pressed = 0);
        self.typed.clear();
        if self.menu_held_for > 0 {
            self.menu_held_for = FORCED_MENU + 1;
        }
    }

    /// The buttons that a player has just pressed, or that are repeating.
    pub fn pressed(&self, player: usize) -> u8 {
        self.players.get(player).map_or(0, |player| player.pressed)
    }

    pub fn pressed_by_anyone(&self) -> Pad {
        Pad(self.pressed(0) | self.pressed(1))
    }

    /// Whether the menu button has just been held for long enough to overrule the cart.
    pub fn forces_menu(&self) -> bool {
        self.menu_held_for == FORCED_MENU
    }

    pub fn mouse(&self, memory: &Memory) -> Mouse {
        if has_devkit(memory) { self.mouse } else { Mouse::default() }
    }

    pub fn has_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn take_typed(&mut self) -> Option<u8> {
        self.typed.pop_front()
    }

    /// Whether the key with this USB scancode is down.
    pub fn holds_key(&self, code: i32) -> bool {
        self.keys.iter().any(|&key| scancode(key).is_some_and(|own| i32::from(own) == code))
    }
}

fn has_devkit(memory: &Memory) -> bool {
    memory[DEVKIT] & DEVKIT_ON != 0
}

fn as_buttons(clicks: u8) -> u8 {
    let held = MOUSE_BUTTONS.iter().enumerate().filter(|(bit, _)| clicks >> bit & 1 != 0);
    held.fold(0, |buttons, (_, pad)| buttons | pad.0)
}

/// Shift and a letter types a glyph. Control characters come from their keys instead.
fn typed_code(character: char) -> Option<u8> {
    match character {
        'A'..='Z' => Some(character as u8 - b'A' + 128),
        _ => p8scii::code_of(character).filter(|&code| code >= FIRST_PRINTABLE),
    }
}

fn control_code(key: Key) -> Option<u8> {
    match key {
        Key::Enter => Some(b'\r'),
        Key::Tab => Some(b'\t'),
        Key::Backspace => Some(8),
        _ => None,
    }
}

/// Where a key lies on a US keyboard.
fn scancode(key: Key) -> Option<u8> {
    /// The keys from scancode 4 on, alone and with shift.
    const LAYOUT: [&str; 2] = [
        "abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0 -=[]\\\0;'`,./",
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\0\0\0\0 _+{}|\0:\"~<>?",
    ];
    Some(match key {
        Key::Char(character) => 4 + LAYOUT.iter().find_map(|keys| keys.find(character))? as u8,
        Key::Enter => 40,
        Key::Escape => 41,
        Key::Backspace => 42,
        Key::Tab => 43,
        Key::Function(number @ 1..=12) => 57 + number,
        Key::Insert => 73,
        Key::Home => 74,
        Key::Right => 79,
        Key::Left => 80,
        Key::Down => 81,
        Key::Up => 82,
        Key::Control => 224,
        Key::Shift => 225,
        Key::Commodore => 226,
        _ => return None,
    })
}
