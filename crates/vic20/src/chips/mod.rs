//! The VIC and the two VIAs, as they are wired at `$9000`-`$93FF`.
//!
//! Time is a `cycle` counted from the start of the frame, which is raster line 0. A VIA stands
//! still until it is touched, and then catches up in one step, but never past an interrupt that
//! has yet to be served.

#[cfg(test)]
mod tests;
mod via;
mod vic;

use typein_commodore::{font, keyboard, v2};
use typein_machine::{BadResumePoint, Pad, Picture, ResumePoint, TextScreen, Tiles};

use via::Via;
pub use vic::Synth;
use vic::{Vic, View};

/// All of RAM, with none of the ROMs or chips in view.
pub type Ram = typein_commodore::memory::Memory;

/// The character ROM: both sets, each followed by its reverse. Its strokes are one pixel wide.
pub static FONT: [u8; 4096] = font::with_reversed(&font::from_art(include_bytes!("glyphs.txt")));

/// Where the 1K of colours lies in RAM. Only their low four bits exist.
pub const COLOUR_RAM: u16 = 0x9400;
const SCREEN_PAGE: usize = 648;
const UNEXPANDED_SCREEN_PAGE: u8 = 30;

const LINES: u32 = 312;
const CYCLES_PER_LINE: u32 = 71;
/// Cycles in a PAL frame.
pub const CYCLES_PER_FRAME: u32 = LINES * CYCLES_PER_LINE;

/// What the KERNAL writes to each VIA at start-up. VIA 2's timer 1 interrupts at 60 Hz.
const VIA_1_START: [(u8, u8); 7] = [
    (via::ENABLE, 0x7F),
    (via::AUXILIARY, 0x40),
    (via::PERIPHERAL, 0xFE),
    (via::DIRECTION_B, 0),
    (via::DIRECTION_A, 0x80),
    (via::PORT_A, 0),
    (via::ENABLE, 0x82),
];
const VIA_2_START: [(u8, u8); 9] = [
    (via::ENABLE, 0x7F),
    (via::AUXILIARY, 0x40),
    (via::PERIPHERAL, 0xDE),
    (via::DIRECTION_B, 0xFF),
    (via::DIRECTION_A, 0),
    (via::PORT_B, STOP_ROW),
    (via::TIMER_1_LOW, 0x26),
    (via::TIMER_1_HIGH, 0x48),
    (via::ENABLE, 0xC0),
];
/// The keyboard row that the KERNAL's scan leaves selected.
const STOP_ROW: u8 = 0xF7;

/// Everything at `$9000`-`$93FF`. The default is as the KERNAL leaves an unexpanded machine.
#[derive(Clone, Debug)]
pub struct Chips {
    vic: Vic,
    via_1: Via,
    via_2: Via,
    /// A bit for each key of the matrix that is held.
    keys: u64,
    pad: Pad,
    /// Whether the processor has answered the NMI that VIA 1 is signalling.
    has_taken_nmi: bool,
}

enum Device {
    Vic,
    Via1,
    Via2,
    Nothing,
}

/// The chip and the register at an address.
#[inline]
fn decode(address: u16) -> (Device, u8) {
    let device = match address {
        _ if address & 0x0300 == 0 => Device::Vic,
        _ if address & 0x10 != 0 => Device::Via1,
        _ if address & 0x20 != 0 => Device::Via2,
        _ => Device::Nothing,
    };
    (device, address as u8 & 15)
}

impl Default for Chips {
    fn default() -> Chips {
        let mut chips = Chips {
            vic: Vic::new(vic::start_up_registers(UNEXPANDED_SCREEN_PAGE)),
            via_1: Via::default(),
            via_2: Via::default(),
            keys: 0,
            pad: Pad(0),
            has_taken_nmi: false,
        };
        chips.reset_vias(CYCLES_PER_FRAME);
        chips
    }
}

impl v2::Chips for Chips {
    type Synth = Synth;
    const CYCLES_PER_FRAME: u32 = CYCLES_PER_FRAME;

    #[inline]
    fn begin_frame(&mut self, _ram: &Ram, keys: u64, [pad, _]: [Pad; 2]) {
        (self.keys, self.pad) = (keys, pad);
        self.vic.begin_frame();
        self.via_1.begin_frame();
        self.via_2.begin_frame();
    }

    #[inline]
    fn end_frame(&mut self, _ram: &Ram) {}

    #[inline]
    fn work_per_frame(&self) -> u32 {
        CYCLES_PER_FRAME
    }

    #[inline]
    fn next_event(&self) -> u32 {
        self.via_1.next_event().min(self.via_2.next_event())
    }

    #[inline]
    fn run_to(&mut self, _ram: &Ram, cycle: u32) {
        self.via_1.run_to(cycle);
        self.via_2.run_to(cycle);
    }

    #[inline]
    fn irq(&self) -> bool {
        self.via_2.is_interrupting()
    }

    #[inline]
    fn take_nmi(&mut self) -> bool {
        let is_low = self.via_1.is_interrupting();
        !std::mem::replace(&mut self.has_taken_nmi, is_low) && is_low
    }

    #[inline]
    fn acknowledge_timer(&mut self, cycle: u32) {
        self.via_2.write(via::PORT_B, STOP_ROW, cycle);
        self.via_2.acknowledge(0, cycle);
    }

    fn peek(&self, _ram: &Ram, address: u16, cycle: u32) -> u8 {
        match decode(address) {
            (Device::Vic, register) => self.vic.read(register, cycle),
            (Device::Via1, via::PORT_A | via::PORT_A_PLAIN) => {
                self.via_1.pins(via::PORT_A) & !self.joystick_and_serial_bus()
            }
            (Device::Via1, register) => { self.via_1 }.read(register, cycle),
            (Device::Via2, via::PORT_B) => self.keyboard_ports()[0],
            (Device::Via2, via::PORT_A | via::PORT_A_PLAIN) => self.keyboard_ports()[1],
            (Device::Via2, register) => { self.via_2 }.read(register, cycle),
            (Device::Nothing, _) => (address >> 8) as u8,
        }
    }

    fn read(&mut self, ram: &Ram, address: u16, cycle: u32) -> u8 {
        match decode(address) {
            (Device::Via1, register @ via::TIMER_1_LOW..via::PORT_A_PLAIN) => {
                let value = self.via_1.read(register, cycle);
                self.has_taken_nmi &= self.via_1.is_interrupting();
                value
            }
            (Device::Via2, register @ via::TIMER_1_LOW..via::PORT_A_PLAIN) => {
                self.via_2.read(register, cycle)
            }
            _ => self.peek(ram, address, cycle),
        }
    }

    fn write(&mut self, _ram: &Ram, address: u16, value: u8, cycle: u32) {
        match decode(address) {
            (Device::Vic, register) => self.vic.write(register, value, cycle),
            (Device::Via1, register) => {
                self.via_1.write(register, value, cycle);
                self.has_taken_nmi &= self.via_1.is_interrupting();
            }
            (Device::Via2, register) => self.via_2.write(register, value, cycle),
            (Device::Nothing, _) => {}
        }
    }

    fn reset_video(&mut self, ram: &Ram, cycle: u32) {
        for (register, value) in (0..).zip(vic::start_up_registers(ram[SCREEN_PAGE])) {
            self.vic.write(register, value, cycle);
        }
    }

    fn reset_io(&mut self, _ram: &Ram, cycle: u32) {
        self.reset_vias(cycle);
    }

    fn scatter_timers(&mut self, seed: u64) {
        self.via_1.scatter_timers(seed.rotate_left(16));
        self.via_2.scatter_timers(seed);
    }

    fn picture(&self, ram: &Ram) -> Picture {
        self.vic.picture(ram)
    }

    fn tiles(&self, ram: &Ram) -> Vec<Tiles> {
        vec![View { registers: self.vic.registers, ram }.font_tiles()]
    }

    fn text_screen(&self, ram: &Ram) -> TextScreen {
        View { registers: self.vic.registers, ram }.text_screen()
    }

    fn screen_checksum(&self, ram: &Ram) -> u64 {
        View { registers: self.vic.registers, ram }.checksum()
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(self, samples);
    }

    fn save(&self, point: &mut ResumePoint) {
        point.put("vic", self.vic.registers);
        point.put("via1", self.via_1.save());
        point.put("via2", self.via_2.save());
    }

    fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        self.vic = Vic::new(point.array("vic")?);
        self.via_1 = Via::restore(point.array("via1")?);
        self.via_2 = Via::restore(point.array("via2")?);
        self.has_taken_nmi = false;
        Ok(())
    }
}

impl Chips {
    fn reset_vias(&mut self, cycle: u32) {
        for (via, writes) in [(&mut self.via_1, &VIA_1_START[..]), (&mut self.via_2, &VIA_2_START)]
        {
            for &(register, value) in writes {
                via.write(register, value, cycle);
            }
        }
    }

    /// The pins of VIA 1's port A that are pulled low. With nothing on the serial bus, its clock
    /// and data are what VIA 2 sends, inverted.
    fn joystick_and_serial_bus(&self) -> u8 {
        let sent = self.via_2.register(via::PERIPHERAL);
        let contacts = [(Pad::UP, 4), (Pad::DOWN, 8), (Pad::LEFT, 16), (Pad::FIRE, 32)];
        let closed = contacts.into_iter().filter(|&(control, _)| self.pad.holds(control));
        closed.fold(sent >> 1 & 1 | sent >> 4 & 2, |low, (_, pin)| low | pin)
    }

    /// VIA 2's ports B and A. The joystick's right pulls the top pin of B low while that is an input.
    fn keyboard_ports(&self) -> [u8; 2] {
        let ports = [via::PORT_B, via::PORT_A].map(|port| self.via_2.pins(port));
        let mut pins = keyboard::matrix_pins(self.keys, ports);
        if self.pad.holds(Pad::RIGHT) {
            pins[0] &= 0x7F | self.via_2.register(via::DIRECTION_B);
        }
        pins
    }
}
