//! Analogue joysticks, from gamepads' sticks or from the mouse.

use typein_machine::{Input, Kind, Pad, Pointer, Stick};

/// The share of a stick's travel within which it is at rest, and leaves the joystick to the keys.
const DEAD_ZONE: f32 = 0.15;

/// Where the sticks are, and whether the mouse stands for the first.
pub struct Sticks {
    machine: Kind,
    leans: [Option<Stick>; 2],
    /// A click takes the joystick, so that a mouse which is only lying there steers nothing.
    follows_mouse: bool,
}

/// A share of the way along an axis, from 0 to 1.
fn axis(share: f32) -> u8 {
    (share.clamp(0.0, 1.0) * (f32::from(Stick::MAX) + 0.5)) as u8
}

/// The joystick's position that a pixel of the picture stands for.
pub fn stick_at(machine: Kind, Pointer { x, y, .. }: Pointer) -> Stick {
    let ((width, height), (inner_width, inner_height)) =
        (machine.picture_size(), machine.essential_size());
    let share = |at: i16, whole: usize, inner: usize| {
        (f32::from(at) - (whole - inner) as f32 / 2.0) / (inner - 1) as f32
    };
    Stick { x: axis(share(x, width, inner_width)), y: axis(share(y, height, inner_height)) }
}

impl Sticks {
    pub fn new(machine: Kind) -> Sticks {
        Sticks { machine, leans: [None; 2], follows_mouse: false }
    }

    pub fn set(&mut self, leans: &[[f32; 2]]) {
        self.leans = std::array::from_fn(|player| {
            let lean = leans.get(player).filter(|[x, y]| x.abs().max(y.abs()) > DEAD_ZONE)?;
            let [x, y] = lean.map(|lean| axis((lean + 1.0) / 2.0));
            Some(Stick { x, y })
        });
    }

    /// Adds the first two players' sticks to a frame's input, and the mouse's button as the first's.
    pub fn add_to(&mut self, input: &mut Input, pointer: Pointer) {
        input.sticks = self.leans;
        let is_clicked = pointer.buttons & 1 != 0;
        let is_steered = input.pads[0].holds(Pad::DIRECTIONS) || self.leans[0].is_some();
        self.follows_mouse = (self.follows_mouse || is_clicked) && !is_steered;
        if self.follows_mouse {
            input.sticks[0] = Some(stick_at(self.machine, pointer));
        }
        if is_clicked {
            input.pads[0].press(Pad::FIRE);
        }
    }
}
