//! The VIC-II, the SID, the two CIAs and colour RAM, as they are wired at `$D000`-`$DFFF`.
//!
//! Time is a `cycle` counted from the start of the frame, which is raster line 0. A chip stands
//! still until it is touched or the frame ends, and then catches up in one step.
//!
//! BASIC runs a statement whole, so its accesses can lie beyond an interrupt that has yet to be
//! served, or beyond the frame. They take effect just before that point: only `run_to`
//! takes a chip past an interrupt, and no chip goes back in time.

mod cia;
mod sid;
#[cfg(test)]
mod tests;
mod vic;

use typein_commodore::{font, keyboard, v2};
use typein_machine::{BadResumePoint, Pad, Picture, ResumePoint, TextScreen, Tiles};

use cia::Cia;
use sid::Sid;
pub use sid::Synth;
use vic::{Memory, Vic};

/// All of RAM, with none of the ROMs or chips in view.
pub type Ram = typein_commodore::memory::Memory;
/// Colour RAM, which has only the low four bits.
pub type Colours = [u8; 1024];

/// The character ROM: both sets, each followed by its reverse.
pub static FONT: [u8; 4096] = font::with_reversed(&font::FONT);

const LINES: u32 = 312;
const CYCLES_PER_LINE: u32 = 63;
/// Cycles in a PAL frame.
pub const CYCLES_PER_FRAME: u32 = LINES * CYCLES_PER_LINE;

/// What the KERNAL writes to each CIA at start-up. CIA 1's timer A interrupts at 60 Hz.
const CIA_1_START: [(u8, u8); 8] = [
    (cia::INTERRUPTS, 0x7F),
    (cia::PORT_A, STOP_ROW),
    (cia::DIRECTION_A, 0xFF),
    (cia::DIRECTION_B, 0),
    (cia::TIMERS, 0x25),
    (cia::TIMERS + 1, 0x40),
    (cia::INTERRUPTS, 0x81),
    (cia::CONTROL_A, 0x11),
];
const CIA_2_START: [(u8, u8); 5] = [
    (cia::INTERRUPTS, 0x7F),
    (cia::PORT_A, 0x17),
    (cia::DIRECTION_A, 0x3F),
    (cia::DIRECTION_B, 0),
    (cia::CONTROL_A, 0x08),
];
/// The keyboard row that the KERNAL's scan leaves selected.
const STOP_ROW: u8 = 0x7F;

/// Everything at `$D000`-`$DFFF`. The default is as the KERNAL leaves it after start-up.
#[derive(Clone, Debug)]
pub struct Chips {
    /// The colour of each cell of the screen.
    pub colours: Colours,
    vic: Vic,
    sid: Sid,
    cia_1: Cia,
    cia_2: Cia,
    /// A bit for each key of the matrix that is held.
    keys: u64,
    pads: [Pad; 2],
    /// Whether the processor has answered the NMI that CIA 2 is signalling.
    has_taken_nmi: bool,
}

/// The pins of its port that a joystick pulls low.
#[inline]
pub fn contacts(pad: Pad) -> u8 {
    let controls = [Pad::UP, Pad::DOWN, Pad::LEFT, Pad::RIGHT, Pad::FIRE];
    (0..5).filter(|&bit| pad.holds(controls[bit])).fold(0, |pins, bit| pins | 1 << bit)
}

enum Device {
    Vic(u8),
    Sid(u8),
    Colour(usize),
    Cia1(u8),
    Cia2(u8),
    Cartridge,
}

impl Device {
    #[inline]
    fn at(address: u16) -> Device {
        match address >> 8 & 15 {
            0..=3 => Device::Vic(address as u8 & 63),
            4..=7 => Device::Sid(address as u8 & 31),
            8..=11 => Device::Colour(usize::from(address & 1023)),
            12 => Device::Cia1(address as u8 & 15),
            13 => Device::Cia2(address as u8 & 15),
            _ => Device::Cartridge,
        }
    }
}

impl Default for Chips {
    fn default() -> Chips {
        let mut chips = Chips {
            colours: [0; _],
            vic: Vic::default(),
            sid: Sid::default(),
            cia_1: Cia::default(),
            cia_2: Cia::default(),
            keys: 0,
            pads: [Pad(0); 2],
            has_taken_nmi: false,
        };
        chips.reset_cias(CYCLES_PER_FRAME);
        chips
    }
}

impl v2::Chips for Chips {
    type Synth = Synth;
    const CYCLES_PER_FRAME: u32 = CYCLES_PER_FRAME;

    #[inline]
    fn begin_frame(&mut self, ram: &Ram, keys: u64, pads: [Pad; 2]) {
        self.end_frame(ram);
        (self.keys, self.pads) = (keys, pads);
        self.vic.begin_frame();
        self.sid.begin_frame();
        self.cia_1.begin_frame();
        self.cia_2.begin_frame();
    }

    #[inline]
    fn end_frame(&mut self, ram: &Ram) {
        self.vic.end_frame(Memory { ram, colours: &self.colours });
    }

    #[inline]
    fn work_per_frame(&self) -> u32 {
        CYCLES_PER_FRAME - self.vic.stolen_cycles()
    }

    #[inline]
    fn next_event(&self) -> u32 {
        self.vic.next_event().min(self.cia_1.next_event()).min(self.cia_2.next_event())
    }

    #[inline]
    fn run_to(&mut self, ram: &Ram, cycle: u32) {
        self.vic.run_to(Memory { ram, colours: &self.colours }, cycle);
        self.cia_1.run_to(cycle);
        self.cia_2.run_to(cycle);
    }

    #[inline]
    fn irq(&self) -> bool {
        self.vic.is_interrupting() || self.cia_1.is_interrupting()
    }

    #[inline]
    fn take_nmi(&mut self) -> bool {
        let is_low = self.cia_2.is_interrupting();
        !std::mem::replace(&mut self.has_taken_nmi, is_low) && is_low
    }

    #[inline]
    fn acknowledge_timer(&mut self, cycle: u32) {
        self.cia_1.write(cia::PORT_A, STOP_ROW, cycle);
        self.cia_1.take_flags(cycle);
    }

    fn peek(&self, ram: &Ram, address: u16, cycle: u32) -> u8 {
        match Device::at(address) {
            Device::Vic(register) => {
                self.vic.peek(Memory { ram, colours: &self.colours }, register, cycle)
            }
            Device::Sid(register) => self.sid.read(register, cycle),
            Device::Colour(cell) => self.colours[cell] & 15,
            Device::Cia1(port @ (cia::PORT_A | cia::PORT_B)) => {
                self.keyboard_ports()[usize::from(port)]
            }
            Device::Cia1(register) => self.cia_1.peek(register, cycle),
            Device::Cia2(cia::PORT_A) => {
                // With nothing on the serial bus, its clock and data come back inverted.
                let [pins, _] = self.cia_2.ports();
                pins & (0x3F | !pins << 2)
            }
            Device::Cia2(register) => self.cia_2.peek(register, cycle),
            Device::Cartridge => 0xFF,
        }
    }

    fn read(&mut self, ram: &Ram, address: u16, cycle: u32) -> u8 {
        match Device::at(address) {
            Device::Vic(register) => {
                self.vic.read(Memory { ram, colours: &self.colours }, register, cycle)
            }
            Device::Cia1(register @ cia::TIMERS..) => self.cia_1.read(register, cycle),
            Device::Cia2(register @ cia::TIMERS..) => {
                let value = self.cia_2.read(register, cycle);
                self.has_taken_nmi &= self.cia_2.is_interrupting();
                value
            }
            _ => self.peek(ram, address, cycle),
        }
    }

    fn write(&mut self, ram: &Ram, address: u16, value: u8, cycle: u32) {
        let memory = Memory { ram, colours: &self.colours };
        match Device::at(address) {
            Device::Vic(register) => self.vic.write(memory, register, value, cycle),
            Device::Sid(register) => self.sid.write(register, value, cycle),
            Device::Colour(cell) => {
                self.vic.before_colour_write(memory, cell, cycle);
                self.colours[cell] = value & 15;
            }
            Device::Cia1(register) => self.cia_1.write(register, value, cycle),
            Device::Cia2(register) => {
                self.cia_2.write(register, value, cycle);
                self.select_bank(ram, cycle);
            }
            Device::Cartridge => {}
        }
    }

    fn reset_video(&mut self, ram: &Ram, cycle: u32) {
        self.vic.reset(Memory { ram, colours: &self.colours }, cycle);
    }

    fn reset_io(&mut self, ram: &Ram, cycle: u32) {
        self.reset_cias(cycle);
        self.select_bank(ram, cycle);
        self.sid.write(sid::VOLUME, 0, cycle);
    }

    fn scatter_timers(&mut self, seed: u64) {
        self.cia_1.scatter_timer_a(seed);
    }

    fn picture(&self, ram: &Ram) -> Picture {
        self.vic.picture(Memory { ram, colours: &self.colours })
    }

    fn tiles(&self, ram: &Ram) -> Vec<Tiles> {
        self.vic.view(Memory { ram, colours: &self.colours }).tiles()
    }

    fn text_screen(&self, ram: &Ram) -> TextScreen {
        self.vic.view(Memory { ram, colours: &self.colours }).text_screen()
    }

    fn screen_checksum(&self, ram: &Ram) -> u64 {
        self.vic.view(Memory { ram, colours: &self.colours }).checksum()
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(self, samples);
    }

    fn save(&self, point: &mut ResumePoint) {
        point.put("colours", self.colours);
        point.put("vic", self.vic.save());
        point.put("sid", self.sid.save());
        point.put("cia1", self.cia_1.save());
        point.put("cia2", self.cia_2.save());
    }

    fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        self.colours = point.array("colours")?.map(|colour| colour & 15);
        self.cia_1 = Cia::restore(point.array("cia1")?);
        self.cia_2 = Cia::restore(point.array("cia2")?);
        self.vic = Vic::restore(point.array("vic")?, self.bank());
        self.sid = Sid::restore(point.array("sid")?);
        self.has_taken_nmi = false;
        Ok(())
    }
}

impl Chips {
    /// Whether a write to this address of RAM should go through [`Chips::store`].
    #[inline]
    pub fn sees(&self, address: u16) -> bool {
        address >> 14 == u16::from(self.vic.bank()) && address >= 0x200
    }

    /// Writes to RAM, so that only the lines that the beam has yet to draw show the change.
    #[inline]
    pub fn store(&mut self, ram: &mut Ram, address: u16, value: u8, cycle: u32) {
        if ram[usize::from(address)] != value {
            self.vic.before_ram_write(Memory { ram, colours: &self.colours }, address, cycle);
            ram[usize::from(address)] = value;
        }
    }

    fn reset_cias(&mut self, cycle: u32) {
        for (cia, writes) in [(&mut self.cia_1, &CIA_1_START[..]), (&mut self.cia_2, &CIA_2_START)]
        {
            for &(register, value) in writes.iter().chain(&[(cia::CONTROL_B, 0x08)]) {
                cia.write(register, value, cycle);
            }
        }
    }

    fn bank(&self) -> u8 {
        !self.cia_2.ports()[0] & 3
    }

    fn select_bank(&mut self, ram: &Ram, cycle: u32) {
        self.vic.set_bank(Memory { ram, colours: &self.colours }, self.bank(), cycle);
    }

    /// CIA 1's pins, which keys and joysticks pull low.
    fn keyboard_ports(&self) -> [u8; 2] {
        let [rows, columns] = keyboard::matrix_pins(self.keys, self.cia_1.ports());
        // Only the CIA selects keys here. On the real wires a joystick would too, but a host's
        // arrow may be a cursor key and a joystick at once, and must not move the other port.
        [rows & !contacts(self.pads[1]), columns & !contacts(self.pads[0])]
    }
}
