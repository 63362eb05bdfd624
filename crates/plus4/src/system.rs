//! Everything in the computer besides RAM and the shared interpreter, and how the parts reach
//! one another.

use typein_basic::Result;

use crate::basic::Handling;
use crate::bitmap::Canvas;
use crate::cpu::Processor;
use crate::editor::Editor;
use crate::errors;
use crate::files::{self, Files};
use crate::font::FONT;
use crate::memory::{Memory, ROM_FONT, ROM_START, SCREEN};
use crate::ted::{self, COLUMNS, CYCLES_PER_FRAME, CYCLES_PER_LINE, Ted};

/// The interpreter with a Plus/4 around it.
pub type Basic = typein_basic::Basic<System>;

/// Where the ports and TED's registers hide both RAM and ROM.
pub const PORTS: std::ops::Range<u16> = 0xFD00..0xFF40;
/// The address lines that reach RAM.
pub const LARGE_RAM: u16 = 0xFFFF;
pub const SMALL_RAM: u16 = 0x3FFF;

#[derive(Clone, Default)]
pub struct System {
    pub ted: Ted,
    pub processor: Processor,
    pub files: Files,
    pub handling: Handling,
    /// [`LARGE_RAM`] or [`SMALL_RAM`].
    pub ram_mask: u16,
    /// The microseconds of work that this frame has room for.
    pub frame_time: u32,
    /// How many of the frame's raster lines have had their time handed out.
    pub lines_begun: u32,
    /// The file that `CMD`, `PRINT#` or machine code has chosen for output.
    pub output: Option<Redirection>,
}

#[derive(Clone, Copy)]
pub struct Redirection {
    pub file: u8,
    pub is_screen: bool,
}

/// The machine's parts, as statements and ROM routines use them.
pub trait Board {
    fn memory(&self) -> &Memory;
    fn memory_mut(&mut self) -> &mut Memory;
    /// Uses the screen editor, and charges for it.
    fn edit<T>(&mut self, work: impl FnOnce(&mut Editor) -> T) -> T;
    /// Uses the bitmap, and charges for it.
    fn draw<T>(&mut self, work: impl FnOnce(&mut Canvas) -> T) -> T;
    /// TED's cycles since the frame began. It passes the frame's end while time is owed.
    fn cycle(&self) -> u32;
    /// The byte at `address`, with or without the ROM in view.
    fn load(&self, address: u16, sees_rom: bool) -> u8;
    fn store(&mut self, address: u16, value: u8);
    /// Sends a character to the current output.
    fn put(&mut self, byte: u8) -> Result<()>;
    /// Sends output to an open file.
    fn redirect(&mut self, file: u8) -> Result<()>;
    /// Sends output to the screen again.
    fn end_redirection(&mut self) -> Result<()>;
}

impl Board for Basic {
    #[inline]
    fn memory(&self) -> &Memory {
        &self.ram
    }

    #[inline]
    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.ram
    }

    #[inline]
    fn edit<T>(&mut self, work: impl FnOnce(&mut Editor) -> T) -> T {
        let mut editor = Editor::new(&mut self.ram);
        let (result, cost) = (work(&mut editor), editor.cost);
        self.spend(cost);
        result
    }

    fn draw<T>(&mut self, work: impl FnOnce(&mut Canvas) -> T) -> T {
        let mut canvas = Canvas::new(&mut self.ram);
        let (result, cost) = (work(&mut canvas), canvas.cost);
        self.spend(cost);
        result
    }

    fn cycle(&self) -> u32 {
        let System { frame_time, lines_begun, .. } = self.devices;
        let left = self.time_left() * i64::from(CYCLES_PER_FRAME) / i64::from(frame_time.max(1));
        (i64::from(lines_begun * CYCLES_PER_LINE) - left).max(0) as u32
    }

    #[inline]
    fn load(&self, address: u16, sees_rom: bool) -> u8 {
        match usize::from(address) {
            register @ ted::TIMERS..=ted::LAST_REGISTER => {
                self.devices.ted.read(&self.ram, register, self.cycle())
            }
            ted::KEY_ROWS => self.ram[address],
            _ if PORTS.contains(&address) => 0xFF,
            address @ ROM_START.. if sees_rom => rom(address),
            _ => self.ram[address & self.devices.ram_mask],
        }
    }

    #[inline]
    fn store(&mut self, address: u16, value: u8) {
        match usize::from(address) {
            register @ ted::TIMERS..=ted::LAST_REGISTER => {
                let cycle = self.cycle();
                self.devices.ted.write(&mut self.ram, register, value, cycle);
            }
            _ if PORTS.contains(&address) => self.ram[address] = value,
            _ => self.ram[address & self.devices.ram_mask] = value,
        }
    }

    #[inline]
    fn put(&mut self, byte: u8) -> Result<()> {
        // A statement runs whole, so one that prints without end would hold up the host.
        const LONGEST_DEBT: i64 = 100_000_000;
        if self.time_left() < -LONGEST_DEBT {
            return Err(errors::TOO_SLOW);
        }
        match self.devices.output {
            Some(Redirection { file, is_screen: false }) => {
                self.spend(files::BYTE_COST);
                self.devices.files.write(file, byte)
            }
            _ => {
                self.edit(|editor| editor.print(byte));
                Ok(())
            }
        }
    }

    fn redirect(&mut self, file: u8) -> Result<()> {
        let is_screen = self.devices.files.select_output(file)?;
        self.devices.output = Some(Redirection { file, is_screen });
        Ok(())
    }

    fn end_redirection(&mut self) -> Result<()> {
        match self.devices.output.take() {
            Some(output) => self.devices.files.finish_output(output.file),
            None => Ok(()),
        }
    }
}

/// The only parts of the ROM that can be read: our font, and the table of the rows' addresses.
fn rom(address: usize) -> u8 {
    const ROW_LOWS: usize = 0xD802;
    const ROW_HIGHS: usize = ROW_LOWS + ted::ROWS;
    const TABLE_END: usize = ROW_HIGHS + ted::ROWS;
    match address {
        ROW_LOWS..ROW_HIGHS => (SCREEN + (address - ROW_LOWS) * COLUMNS) as u8,
        ROW_HIGHS..TABLE_END => ((SCREEN + (address - ROW_HIGHS) * COLUMNS) >> 8) as u8,
        _ => FONT.get(address.wrapping_sub(ROM_FONT)).copied().unwrap_or(0),
    }
}
