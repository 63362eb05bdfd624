//! The chips, and the address space that joins them.

mod font;
pub mod keys;
mod pia;
pub mod rom;
pub mod sam;
pub mod sound;
pub mod vdg;

use typein_basic::Ram;
use typein_machine::{Input, Pad};

use crate::address::{PORTS, ROM};
use keys::Matrix;
use pia::Port;
use sam::Sam;
use sound::{Speaker, Wave};

const PIA1: u16 = 0xff20;
const CARTRIDGE_PORTS: u16 = 0xff40;
const SAM: u16 = 0xffc0;
const VECTORS: u16 = 0xffe0;

const SCAN_LINES: u64 = 262;

/// A moment in the frame, in 65536ths.
pub type Moment = u16;

/// Everything but the processor and its memory.
#[derive(Clone)]
pub struct Hardware {
    /// Reads the keyboard's rows, the fire buttons and the joystick comparator; flags each scan line.
    pub rows: Port,
    /// Strobes the keyboard's columns; flags each frame.
    pub columns: Port,
    /// The 6-bit sound level, in bits 7-2.
    pub dac: Port,
    /// The video mode, in bits 7-3, and the one-bit sound. Its control line turns sound on.
    pub video: Port,
    pub sam: Sam,
    pub keys: Matrix,
    pub speaker: Speaker,
    /// Frames since power-on.
    pub frame: u64,
    pads: [Pad; 2],
    quiet_pads: bool,
    scan_line: u64,
}

impl Default for Hardware {
    /// As the ROM sets it up.
    fn default() -> Self {
        Hardware {
            rows: Port::new(0, 0x00, 0x34),
            columns: Port::new(0xff, 0xff, 0x35),
            dac: Port::new(2, 0xfe, 0x34),
            video: Port::new(0, 0xf8, 0x37),
            sam: Sam::default(),
            keys: Matrix::default(),
            speaker: Speaker::default(),
            frame: 0,
            pads: [Pad(0); 2],
            quiet_pads: false,
            scan_line: 0,
        }
    }
}

impl Hardware {
    pub fn begin_frame(&mut self, input: &Input) {
        self.frame += 1;
        self.keys = Matrix::of(&input.keys);
        (self.pads, self.quiet_pads) = (input.pads, input.quiet_pads);
        self.columns.flag();
        self.speaker.begin_frame();
    }

    /// Flags the start of a scan line, if there has been one since the last call.
    pub fn advance_to(&mut self, now: Moment) {
        let scan_line = self.frame * SCAN_LINES + ((u64::from(now) * SCAN_LINES) >> 16);
        if std::mem::replace(&mut self.scan_line, scan_line) != scan_line {
            self.rows.flag();
        }
    }

    pub fn interrupts(&self) -> bool {
        self.rows.interrupts() || self.columns.interrupts()
    }

    /// The keyboard rows that the fire buttons pull low.
    fn buttons(&self) -> u8 {
        u8::from(self.pads[0].holds(Pad::FIRE)) | u8::from(self.pads[1].holds(Pad::FIRE)) << 1
    }

    /// The fire buttons as a scan of the keyboard meets them.
    pub fn buttons_among_keys(&self) -> u8 {
        if self.quiet_pads { 0 } else { self.buttons() }
    }

    /// Right x, right y, left x or left y, from 0 to 63.
    pub fn joystick(&self, axis: u8) -> u8 {
        let pad = self.pads[usize::from(axis >> 1 & 1)];
        let (low, high) =
            if axis & 1 == 0 { (Pad::LEFT, Pad::RIGHT) } else { (Pad::UP, Pad::DOWN) };
        match (pad.holds(low), pad.holds(high)) {
            (true, false) => 0,
            (false, true) => 63,
            _ => 31,
        }
    }

    /// Which joystick axis and which source of sound are selected.
    fn selector(&self) -> u8 {
        u8::from(self.rows.line()) | u8::from(self.columns.line()) << 1
    }

    /// Selects a joystick axis, or a source of sound: 0 is the computer's own.
    pub fn select(&mut self, source: u8) {
        self.rows.set_line(source & 1 != 0);
        self.columns.set_line(source & 2 != 0);
    }

    /// The byte at `address`, without the effect that reading it has.
    #[inline]
    pub fn peek(&self, ram: &Ram, address: u16) -> u8 {
        let is_control = address & 1 != 0;
        match address {
            ..ROM => ram[address],
            ROM..PORTS if self.sam.is_all_ram() => ram[address],
            PORTS..PIA1 if address & 2 == 0 => {
                let comparator = self.joystick(self.selector()) >= self.dac.output() >> 2;
                let rows = self.keys.rows(!self.columns.output()) | self.buttons();
                self.rows.peek(is_control, !rows & 0x7f | u8::from(comparator) << 7)
            }
            PORTS..PIA1 => self.columns.peek(is_control, 0xff),
            PIA1..CARTRIDGE_PORTS if address & 2 == 0 => self.dac.peek(is_control, 0),
            // The printer is ready, and the memory chips are 64K ones.
            PIA1..CARTRIDGE_PORTS => self.video.peek(is_control, 0b110),
            _ => rom::byte(address),
        }
    }

    #[inline]
    pub fn read(&mut self, ram: &Ram, address: u16) -> u8 {
        let byte = self.peek(ram, address);
        if (PORTS..PIA1).contains(&address) && address & 1 == 0 {
            self.port(address).acknowledge();
        }
        byte
    }

    #[inline]
    pub fn write(&mut self, ram: &mut Ram, address: u16, byte: u8, now: impl FnOnce() -> Moment) {
        match address {
            ..ROM => ram[address] = byte,
            ROM..PORTS if self.sam.is_all_ram() => ram[address] = byte,
            PORTS..CARTRIDGE_PORTS => {
                self.port(address).write(address & 1 != 0, byte);
                self.sound_level(now());
            }
            SAM..VECTORS => self.sam.poke(address - SAM),
            _ => {}
        }
    }

    fn port(&mut self, address: u16) -> &mut Port {
        match (address >= PIA1, address & 2 != 0) {
            (false, false) => &mut self.rows,
            (false, true) => &mut self.columns,
            (true, false) => &mut self.dac,
            (true, true) => &mut self.video,
        }
    }

    /// Sends the speaker whatever level the ports now give it.
    pub fn sound_level(&mut self, now: Moment) {
        const ONE_BIT_LEVEL: u8 = 24;
        let is_heard = self.video.line() && self.selector() == 0;
        let dac = if is_heard { self.dac.output() >> 2 } else { 0 };
        let one_bit = if self.video.output() & 2 != 0 { ONE_BIT_LEVEL } else { 0 };
        self.speaker.play(now, Wave::Level(dac + one_bit));
    }
}
