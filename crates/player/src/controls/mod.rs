//! A host's keys, gamepads and mouse, turned into each frame's [`Input`].

mod keyboard;
mod labels;
mod layout;
mod probe;
mod reads;
mod steering;
mod sticks;

use typein_catalog::{Console, InputUse, PlaySpec, input_use, spec};
use typein_machine::{Input, Key, Kind, Machine, Pad, Pointer, Program};

use keyboard::Keyboard;
pub use layout::Keystroke;
pub(crate) use layout::{joystick_control, typed_character};
use reads::Reads;
pub use steering::Steering;
use sticks::Sticks;
pub(crate) use sticks::stick_at;

/// What the person at the host is pressing. However short a press is, the machine sees it.
pub struct Controls {
    spec: &'static PlaySpec,
    keyboard: Keyboard,
    gamepads: Vec<Latch>,
    sticks: Sticks,
    pointer: Pointer,
    mouse_buttons: Latch,
    pasted: Option<String>,
    drops_taps: bool,
    /// Whether the left button has gone down since the last frame.
    is_clicked: bool,
    pub(crate) reads: Reads,
}

/// Bits that stay set for two frames at least, as a 30 frames a second cart looks only that often.
#[derive(Clone, Copy, Default)]
struct Latch {
    held: u8,
    unseen: u8,
    seen_once: u8,
}

impl Latch {
    fn set(&mut self, bits: u8, drops_taps: bool) {
        if !drops_taps {
            self.unseen |= bits & !self.held;
        }
        self.held = bits;
    }

    fn next(&mut self) -> u8 {
        let bits = self.held | self.unseen | self.seen_once;
        self.seen_once = std::mem::take(&mut self.unseen);
        bits
    }
}

impl Controls {
    /// Controls for `machine`, with nothing held.
    pub fn new(machine: Kind) -> Self {
        let spec = &spec(machine).play;
        Controls {
            spec,
            keyboard: Keyboard::new(spec),
            gamepads: Vec::new(),
            sticks: Sticks::new(machine),
            pointer: Pointer::default(),
            mouse_buttons: Latch::default(),
            pasted: None,
            drops_taps: false,
            is_clicked: false,
            reads: Reads::default(),
        }
    }

    /// The same, with the first player on whichever joystick or letters `program` reads.
    pub fn for_program(program: &Program) -> Self {
        let controls = Controls::new(program.machine);
        if controls.spec.has_buttons {
            return controls;
        }
        let mut found = input_use(program);
        if !controls.spec.has_cursor_keys && steers_by_printed_arrows(&found) {
            found.keys.extend(Steering::ARROWS.directions());
        }
        Controls { reads: Reads::of(found), ..controls }
    }

    /// Controls for `program` with nothing held, and with the mapping that the player chose here.
    pub(crate) fn renewed(&self, program: &Program) -> Self {
        let mut controls = Controls::for_program(program);
        controls.reads.chosen = self.reads.chosen;
        controls
    }

    /// The keys that the arrows and the first gamepad stand for while the program runs.
    pub fn steering(&self) -> Steering {
        self.reads.steering()
    }

    /// What a BASIC program is known to read, from its text and from trying it. For a cart it is empty.
    pub fn input_use(&self) -> &InputUse {
        &self.reads.found
    }

    /// The letter at whose place the second player has `control`.
    pub fn second_player_key(&self, control: Pad) -> Option<char> {
        let keys: &[(char, Pad)] = if self.spec.has_buttons {
            &layout::SECOND_CONTROLLER
        } else {
            &layout::SECOND_JOYSTICK
        };
        keys.iter().find(|pair| pair.1.holds(control)).map(|pair| pair.0)
    }

    /// While this is set, what is pressed and released between two frames never happened.
    pub(crate) fn drop_taps(&mut self, is_on: bool) {
        self.drops_taps = is_on;
    }

    /// A key goes down. The host's auto-repeat must not be passed on.
    pub fn press(&mut self, stroke: Keystroke) {
        self.keyboard.press(stroke.for_machine(self.spec));
    }

    /// The key with this [`Keystroke::id`] comes up.
    pub fn release(&mut self, id: u32) {
        if self.drops_taps {
            self.keyboard.withdraw(id);
        }
        self.keyboard.release(id);
    }

    /// Lets go of everything, as when the host loses the keyboard.
    pub fn release_all(&mut self) {
        self.keyboard = Keyboard::new(self.spec);
        self.mouse_buttons = Latch::default();
    }

    /// Types `text` at a pace that the machine can follow. Letters are unshifted, unless both
    /// cases occur and the machine is one where capitals abbreviate keywords.
    pub fn type_text(&mut self, text: &str) {
        let keeps_case = self.spec.shifts_capitals && text.contains(char::is_lowercase);
        for character in text.chars().filter(|&character| character != '\r') {
            let key = match character {
                '\n' => Key::Enter,
                _ if keeps_case => Key::Char(character),
                _ => Key::Char(character.to_ascii_lowercase()),
            };
            self.tap(key);
        }
    }

    fn tap(&mut self, key: Key) {
        self.press(Keystroke { id: u32::MAX, key, place: None });
        self.keyboard.release(u32::MAX);
    }

    /// Hands `text` to a cart as its clipboard.
    pub fn paste(&mut self, text: String) {
        self.pasted = Some(text);
    }

    /// The state of each connected gamepad. The first two are the two players'.
    pub fn set_gamepads(&mut self, pads: &[Pad]) {
        self.gamepads.resize(pads.len().min(2), Latch::default());
        self.gamepads
            .iter_mut()
            .zip(pads)
            .for_each(|(latch, pad)| latch.set(pad.0, self.drops_taps));
    }

    /// How far each gamepad's stick leans right and down, from -1 to 1.
    pub fn set_sticks(&mut self, leans: &[[f32; 2]]) {
        self.sticks.set(leans);
    }

    /// Moves the pointer to a pixel of the picture.
    pub fn point(&mut self, x: i16, y: i16) {
        (self.pointer.x, self.pointer.y) = (x, y);
    }

    /// Presses or releases a mouse button: 1 left, 2 right, 4 middle.
    pub fn click(&mut self, button: u8, is_down: bool) {
        let others = self.mouse_buttons.held & !button;
        self.is_clicked |= is_down && button & !self.mouse_buttons.held == 1 && !self.drops_taps;
        self.mouse_buttons.set(if is_down { others | button } else { others }, self.drops_taps);
    }

    /// Turns the wheel; positive is away from the user.
    pub fn scroll(&mut self, notches: i8) {
        if !self.drops_taps {
            self.pointer.wheel = self.pointer.wheel.saturating_add(notches);
        }
    }

    /// The input for the next frame.
    pub fn next_input(&mut self) -> Input {
        let mut input = Input::default();
        let fresh = self.keyboard.next_frame();
        input.keys = self.keyboard.held().map(|stroke| stroke.key).collect();
        for (pad, latch) in input.pads.iter_mut().zip(&mut self.gamepads) {
            *pad = Pad(latch.next());
        }
        if self.spec.has_buttons {
            input.typed = fresh.into_iter().filter_map(typed_character).collect();
            self.add_cart_controls(&mut input);
        } else {
            self.share_keys_and_joystick(&mut input);
        }
        input
    }

    /// The same, fitted to what `console` is doing: a game may be steered with letters and draw its
    /// own buttons, but a line that is being typed gets each key as it is.
    pub(crate) fn next_input_for(&mut self, console: &Console) -> Input {
        let is_clicked = std::mem::take(&mut self.is_clicked);
        if self.spec.has_buttons || console.is_taking_line() {
            return self.next_input();
        }
        if is_clicked && let Some(screen) = console.text_screen().filter(|screen| screen.is_shown) {
            let key = labels::key_at(&screen, console.kind(), self.pointer, &self.reads.found.keys);
            key.into_iter().for_each(|key| self.tap(key));
        }
        let mut input = self.next_input();
        let is_arrow = |key: &Key| Steering::ARROWS.directions().contains(key);
        self.reads.next_frame(input.keys.iter().any(is_arrow), console);
        let steering = self.steering();
        let is_space_typed = self.keyboard.held().any(|stroke| stroke.key == layout::SPACE);
        for key in &mut input.keys {
            *key = match steering.key_for(Pad::FIRE) {
                Some(fire) if *key == layout::SPACE && !is_space_typed => fire,
                _ => steering.translate(*key),
            };
        }
        input
    }

    fn add_cart_controls(&mut self, input: &mut Input) {
        for (player, button) in self.keyboard.held().filter_map(Keystroke::cart_button) {
            input.pads[player].press(button);
        }
        input.pointer = Pointer { buttons: self.mouse_buttons.next(), ..self.pointer };
        self.pointer.wheel = 0;
        input.pasted = self.pasted.take();
    }

    /// A listing may read the cursor keys or either joystick, in ways that its text does not show,
    /// so a lone player drives them all, unless it plainly tells the two joysticks apart.
    fn share_keys_and_joystick(&mut self, input: &mut Input) {
        for (key, control) in layout::JOYSTICK_KEYS {
            if input.keys.contains(&key) {
                input.pads[0].press(control);
            } else if input.pads[0].holds(control) {
                input.keys.push(key);
            }
        }
        let found = &self.reads.found;
        if self.spec.has_analogue_joysticks {
            // In any other game a click is for a label.
            let buttons = if found.pads.contains(&true) { self.mouse_buttons.next() } else { 0 };
            self.sticks.add_to(input, Pointer { buttons, ..self.pointer });
        }
        if found.two_joysticks {
            for control in self.keyboard.held().filter_map(Keystroke::second_joystick_control) {
                input.pads[1].press(control);
            }
        } else if self.gamepads.len() < 2 {
            (input.pads[1], input.sticks[1]) = (input.pads[0], input.sticks[0]);
        } else if found.pads == [false, true] {
            input.pads.reverse();
            input.sticks.reverse();
        }
        input.quiet_pads = true;
    }
}

/// A machine with no cursor keys has arrows printed on W, A, S and Z.
fn steers_by_printed_arrows(found: &InputUse) -> bool {
    let reads = |letters: &str| letters.chars().all(|it| found.keys.contains(&Key::Char(it)));
    reads("wz") || reads("as") && (reads("z") || !reads("d"))
}

#[cfg(test)]
mod tests;
