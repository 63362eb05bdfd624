//! Everything that a built-in can touch: the machine without its VM.

use std::sync::Arc;

use typein_machine::{Boot, Output, Pad, Program, Revision, StoreFull};

use crate::behaviour::Behaviour;
use crate::controls::Controls;
use crate::draw::Texture;
use crate::memory::Memory;
use crate::menu::{Item, Menu};
use crate::random;
use crate::sound::Sequencer;
use crate::storage::{Cart, Storage};
use crate::text::Printer;

/// Video frames in a second.
pub const FRAME_RATE: u32 = 60;
/// How many carts back the breadcrumbs lead.
const TRAIL_LENGTH: usize = 16;

/// Why a built-in suspended the VM.
#[derive(Clone)]
pub enum Request {
    /// Show the screen, and sleep until this many of the cart's frames have begun.
    Flip(u32),
    /// Carry on in the next video frame, when the host has answered.
    Wait,
    Stop,
    /// Start the cart afresh.
    Run,
    /// Start another cart, with the label of a way back.
    Load(Arc<Cart>, Option<Arc<[u8]>>),
    GoBack,
}

/// The cart's sense of time.
#[derive(Clone)]
pub struct Clock {
    /// What `time()` counts, in video frames.
    pub time: u32,
    /// Video frames in each of the cart's frames.
    pub period: u32,
    /// Whether the last frame took too long.
    pub is_late: bool,
    /// The VM's cycle count when the last flip ended.
    pub flipped_at: u64,
    /// The cycles from the flip before it to the latest.
    pub last_cycles: u64,
    /// The cycles that built-ins have cost since then.
    pub system_cycles: u64,
    /// Whether `holdframe` is keeping the screen from being shown.
    pub holds_frame: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Clock {
            time: 2,
            period: 2,
            is_late: false,
            flipped_at: 0,
            last_cycles: 0,
            system_cycles: 0,
            holds_frame: false,
        }
    }
}

impl Clock {
    /// Moves `time()` on by one of the cart's frames.
    pub fn advance(&mut self) {
        self.time = self.time.wrapping_add(self.period);
    }
}

#[derive(Clone)]
pub struct Console {
    pub revision: Revision,
    pub behaviour: &'static Behaviour,
    pub memory: Memory,
    pub sound: Sequencer,
    pub controls: Controls,
    pub storage: Storage,
    pub menu: Menu,
    pub clock: Clock,
    pub cart: Arc<Cart>,
    /// The carts that loaded this one with a breadcrumb, and its label.
    trail: Vec<(Arc<Cart>, Arc<[u8]>)>,
    pub parameter: Arc<[u8]>,
    pub clipboard: Arc<[u8]>,
    pub output: Vec<Output>,
    pub request: Option<Request>,
    /// Whether the cart has asked for the pause menu.
    pub wants_menu: bool,
    /// Whether it has been shown a press of the menu button, which it may refuse.
    pub menu_pressed: bool,
    /// A `print` that is waiting in the middle of its string.
    pub printer: Option<Printer>,
    pub texture_fraction_bits: u32,
    /// Video frames since the machine was switched on.
    pub frames: u64,
    unix_time: i64,
    pub utc_offset: i32,
    /// The seed for the next start or reset.
    seed: i32,
}

impl Console {
    pub fn new(program: &Program, boot: &Boot) -> Console {
        // A seed too large for a number goes on into the fraction, so that each one is different.
        let seed = boot.seed.unwrap_or(0);
        let seed = if i16::try_from(seed).is_ok() { seed << 16 } else { seed.rotate_left(16) };
        let (behaviour, cart) = (Behaviour::of(boot.revision), Arc::new(Cart::first(program)));
        Console {
            revision: boot.revision,
            behaviour,
            memory: Memory::default(),
            sound: Sequencer::new(behaviour),
            controls: Controls::default(),
            storage: Storage::new(cart.clone(), boot, behaviour),
            menu: Menu::default(),
            clock: Clock::default(),
            cart,
            trail: Vec::new(),
            parameter: Arc::default(),
            clipboard: Arc::default(),
            output: Vec::new(),
            request: None,
            wants_menu: false,
            menu_pressed: false,
            printer: None,
            texture_fraction_bits: Texture::DEFAULT_FRACTION_BITS,
            frames: 0,
            unix_time: boot.unix_time,
            utc_offset: boot.utc_offset,
            seed,
        }
    }

    /// Gets ready to run the cart. The screen and the free RAM stay as they are, since that is how
    /// one cart hands data to the next.
    pub fn start_cart(&mut self) -> Result<(), StoreFull> {
        self.storage.close_slot(&self.memory)?;
        self.reset();
        self.memory.write(0, self.storage.data(&self.cart));
        self.controls.ignore_held();
        self.sound = Sequencer::new(self.behaviour);
        self.clock = Clock::default();
        self.menu = Menu::default();
        self.menu.breadcrumb = self.breadcrumb().map(|label| Item::new(label, 0));
        (self.printer, self.wants_menu, self.menu_pressed) = (None, false, false);
        Ok(())
    }

    /// Resets the draw state, and takes a new seed.
    pub fn reset(&mut self) {
        self.memory.reset_state();
        self.texture_fraction_bits = Texture::DEFAULT_FRACTION_BITS;
        random::seed(&mut self.memory, self.seed);
        self.seed = self.seed.wrapping_mul(747_796_405).wrapping_add(0x2c92_77b5);
    }

    pub fn read_controls(&mut self) {
        self.controls.read(&mut self.memory, self.clock.period);
        self.menu_pressed |= self.controls.pressed_by_anyone().holds(Pad::MENU);
    }

    pub fn change_cart(&mut self, cart: Arc<Cart>, breadcrumb: Option<Arc<[u8]>>) {
        let previous = std::mem::replace(&mut self.cart, cart);
        if let Some(label) = breadcrumb {
            if self.trail.len() == TRAIL_LENGTH {
                self.trail.remove(0);
            }
            self.trail.push((previous, label));
        }
    }

    pub fn breadcrumb(&self) -> Option<&[u8]> {
        self.trail.last().map(|(_, label)| &label[..])
    }

    /// Changes to the cart that the breadcrumb leads to.
    pub fn go_back(&mut self) {
        if let Some((cart, _)) = self.trail.pop() {
            (self.cart, self.parameter) = (cart, Arc::default());
        }
    }

    /// Seconds since 1970.
    pub fn unix_time(&self) -> i64 {
        self.unix_time.saturating_add((self.frames / u64::from(FRAME_RATE)) as i64)
    }
}
