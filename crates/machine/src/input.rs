use std::sync::Arc;

use crate::Program;

/// Everything that reaches a machine from outside during one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The keys held down. On PICO-8 they are the devkit keyboard only, never buttons.
    pub keys: Vec<Key>,
    /// The characters typed since the last frame, for PICO-8's devkit keyboard.
    pub typed: String,
    /// PICO-8's two controllers, or joysticks 1 and 2 (on a Color Computer, right and left).
    pub pads: [Pad; 2],
    /// Where each joystick is, on a machine whose joysticks are analogue. One that is not given is in
    /// the middle, or as far as it goes in its pad's directions.
    pub sticks: [Option<Stick>; 2],
    /// Real joysticks share wires with the keyboard, and type or mask characters. When this is
    /// set they do not, so a host's arrow keys can be cursor keys and a joystick at once.
    pub quiet_pads: bool,
    /// The mouse.
    pub pointer: Pointer,
    /// Text that the user has just pasted, which PICO-8 keeps as its clipboard.
    pub pasted: Option<String>,
    /// The answer to [`Machine::wanted_cart`](crate::Machine::wanted_cart).
    pub cart: Option<Arc<Program>>,
}

/// A key by what it means, so that the host's keyboard layout does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Key {
    /// The key, with SHIFT if the machine needs it, that types this character. A small letter is
    /// the unshifted key and a capital the shifted one.
    Char(char),
    /// Cursor up.
    Up,
    /// Cursor down.
    Down,
    /// Cursor left.
    Left,
    /// Cursor right.
    Right,
    /// ENTER or RETURN.
    Enter,
    /// BREAK or RUN/STOP.
    Break,
    /// Whatever rubs out a character: the left arrow, or DEL.
    Backspace,
    /// Opens a gap in a line.
    Insert,
    /// CLEAR or HOME.
    Home,
    /// ESC.
    Escape,
    /// Tab.
    Tab,
    /// SHIFT. While a [`Key::Char`] is held, that decides the shift instead.
    Shift,
    /// CONTROL.
    Control,
    /// The Commodore key, or Alt.
    Commodore,
    /// A function key from 1 to 8; 8 is the Plus/4's HELP.
    Function(u8),
}

/// A joystick or controller: a set of the constants below. The bits are those of PICO-8's `btn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

impl Pad {
    /// Left.
    pub const LEFT: Pad = Pad(1);
    /// Right.
    pub const RIGHT: Pad = Pad(2);
    /// Up.
    pub const UP: Pad = Pad(4);
    /// Down.
    pub const DOWN: Pad = Pad(8);
    /// All four directions.
    pub const DIRECTIONS: Pad = Pad(1 | 2 | 4 | 8);
    /// PICO-8's O button.
    pub const O: Pad = Pad(16);
    /// PICO-8's X button.
    pub const X: Pad = Pad(32);
    /// Either button is a joystick's fire button.
    pub const FIRE: Pad = Pad(16 | 32);
    /// Opens PICO-8's pause menu.
    pub const MENU: Pad = Pad(64);

    /// Whether any of `controls` is held.
    pub const fn holds(self, controls: Pad) -> bool {
        self.0 & controls.0 != 0
    }

    /// Holds `controls` as well.
    pub const fn press(&mut self, controls: Pad) {
        self.0 |= controls.0;
    }
}

/// The position of an analogue joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stick {
    /// From 0 at the left to [`Stick::MAX`].
    pub x: u8,
    /// From 0 at the top.
    pub y: u8,
}

impl Stick {
    /// The far end of an axis.
    pub const MAX: u8 = 63;

    /// Where a switched joystick puts it.
    pub const fn of(pad: Pad) -> Stick {
        const fn axis(pad: Pad, low: Pad, high: Pad) -> u8 {
            match (pad.holds(low), pad.holds(high)) {
                (true, false) => 0,
                (false, true) => Stick::MAX,
                _ => Stick::MAX / 2,
            }
        }
        Stick { x: axis(pad, Pad::LEFT, Pad::RIGHT), y: axis(pad, Pad::UP, Pad::DOWN) }
    }
}

/// The mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// Its column in the picture.
    pub x: i16,
    /// Its row in the picture.
    pub y: i16,
    /// The buttons held: 1 left, 2 right, 4 middle.
    pub buttons: u8,
    /// Notches that the wheel turned since the last frame; positive is away from the user.
    pub wheel: i8,
}
