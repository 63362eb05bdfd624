//! What the KERNAL and the processor need of a model's chips.

use typein_machine::{BadResumePoint, Pad, Picture, ResumePoint, TextScreen, Tiles};

use crate::memory::Memory;

/// A model's video, sound and timer chips. The default is their state after start-up.
///
/// They catch up only when asked. A `cycle` counts from the start of the frame; it may pass the
/// frame's end while BASIC owes time, and step back for an interrupt.
pub trait Chips: Clone + Default + Send {
    /// What sound synthesis remembers between frames.
    type Synth: Default + Send;
    /// The clock's cycles in a frame.
    const CYCLES_PER_FRAME: u32;

    /// Starts a frame. Bit n of `keys` is the key for which `PEEK(197)` gives n.
    fn begin_frame(&mut self, ram: &Memory, keys: u64, pads: [Pad; 2]);
    /// Finishes the frame, unless that is done.
    fn end_frame(&mut self, ram: &Memory);
    /// The cycles of this frame that the video chip leaves to the processor.
    fn work_per_frame(&self) -> u32;

    /// The cycle of the next interrupt that is enabled, or the frame's end.
    fn next_event(&self) -> u32;
    /// Catches up to `cycle`.
    fn run_to(&mut self, ram: &Memory, cycle: u32);
    /// Whether any chip is asking for an interrupt.
    fn irq(&self) -> bool;
    /// Whether a non-maskable interrupt has come since the last call.
    fn take_nmi(&mut self) -> bool;
    /// Ends the KERNAL's interrupt: clears its timer's request, and selects the row of STOP.
    fn acknowledge_timer(&mut self, cycle: u32);

    /// Reads a register as the processor does.
    fn read(&mut self, ram: &Memory, address: u16, cycle: u32) -> u8;
    /// Reads a register with no side effect.
    fn peek(&self, ram: &Memory, address: u16, cycle: u32) -> u8;
    /// Writes a register.
    fn write(&mut self, ram: &Memory, address: u16, value: u8, cycle: u32);

    /// Sets the video chip as at power-on.
    fn reset_video(&mut self, ram: &Memory, cycle: u32);
    /// Sets the ports and timers as at power-on.
    fn reset_io(&mut self, ram: &Memory, cycle: u32);
    /// Sets the timers as if the machine had been on for an unknown time.
    fn scatter_timers(&mut self, seed: u64);

    /// The last frame's picture.
    fn picture(&self, ram: &Memory) -> Picture;
    /// The character screen.
    fn text_screen(&self, ram: &Memory) -> TextScreen;
    /// The sprites and the font.
    fn tiles(&self, ram: &Memory) -> Vec<Tiles>;
    /// A checksum of everything that decides the picture.
    fn screen_checksum(&self, ram: &Memory) -> u64;
    /// Appends the last frame's sound.
    fn synthesise(&self, synth: &mut Self::Synth, samples: &mut Vec<i16>);

    /// Adds the chips' parts to a point to resume from.
    fn save(&self, point: &mut ResumePoint);
    /// Takes the chips to such a point.
    fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint>;
}
