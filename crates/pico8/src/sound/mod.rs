//! Sound, in two halves.
//!
//! The [`Sequencer`] is part of the machine. It steps through effects and music in ticks of 183
//! samples at 22,050 Hz, and notes a [`Tone`] for each channel. The [`Synth`] belongs to the host,
//! and turns those tones into samples only when someone is listening.

mod sequencer;
mod sfx;
mod synth;
mod track;
mod wave;

pub use sequencer::{PATTERNS, Sequencer};
pub use sfx::{EFFECTS, NOTES, Note, Sfx};
pub use synth::Synth;

use sfx::Filters;
use wave::Wave;

pub const CHANNELS: usize = 4;
/// The console's own sample rate, half that of the output.
const NATIVE_RATE: u32 = 22_050;
/// Native samples in a tick.
const TICK: u32 = 183;
/// Output samples in a tick.
const OUTPUT_TICK: u32 = TICK * 2;
/// Output samples for each byte that a cart sends to the PCM channel.
const PCM_PERIOD: u32 = 8;

/// A value that changes evenly over one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ramp(f32, f32);

impl Ramp {
    fn steady(value: f32) -> Ramp {
        Ramp(value, value)
    }

    fn at(self, progress: f32) -> f32 {
        self.0 + (self.1 - self.0) * progress
    }

    fn map(self, change: impl Fn(f32) -> f32) -> Ramp {
        Ramp(change(self.0), change(self.1))
    }

    fn times(self, other: Ramp) -> Ramp {
        Ramp(self.0 * other.0, self.1 * other.1)
    }
}

/// What one channel sounds like for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tone {
    wave: Wave,
    /// In hertz.
    frequency: Ramp,
    /// From 0 to 1.
    volume: Ramp,
    filters: Filters,
}

/// The part of a tick that fell within one video frame, in output samples from the tick's start.
#[derive(Clone, Debug)]
struct Slice {
    tones: [Tone; CHANNELS],
    samples: std::ops::Range<u32>,
}

/// One video frame's sound, before synthesis.
#[derive(Clone, Debug, Default)]
pub struct Score {
    slices: Vec<Slice>,
    /// The PCM channel's bytes, and the output sample at which the first begins.
    pcm: Vec<u8>,
    pcm_start: u32,
}
