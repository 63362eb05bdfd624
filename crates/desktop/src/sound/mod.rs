//! The sound device. This is the only module that knows the audio binding.

mod playback;

use maudio::audio::sample_rate::SampleRate;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use rtrb::{Producer, RingBuffer};
use typein_machine::SAMPLE_RATE;

use playback::Playback;

const PERIOD_MILLISECONDS: u32 = 10;

pub struct Speaker {
    queue: Producer<i16>,
    _device: Device<i16>,
}

impl Speaker {
    /// Opens the default device, if there is one.
    pub fn open() -> Option<Speaker> {
        let (queue, consumer) = RingBuffer::new(SAMPLE_RATE as usize / 2);
        let mut playback = Playback::new(consumer);
        let _quiet = QuietStderr::new();
        let mut device = DeviceBuilder::playback()
            .i16()
            .playback_channels(1)
            .sample_rate(SampleRate::Sr44100)
            .period_size_millis(PERIOD_MILLISECONDS)
            .with_callback(move |_, out| playback.fill(out))
            .ok()?;
        device.device_start().ok()?;
        Some(Speaker { queue, _device: device })
    }

    pub fn play(&mut self, samples: &[i16]) {
        // The queue is full only if the device has stopped, and then nobody is listening.
        let _ = self.queue.push_entire_slice(samples);
    }
}

/// Mutes standard error while it lives: ALSA and JACK print there when they find no device.
struct QuietStderr(#[cfg(unix)] std::os::fd::OwnedFd);

#[cfg(unix)]
impl QuietStderr {
    fn new() -> Option<Self> {
        let saved = rustix::io::dup(std::io::stderr()).ok()?;
        let nowhere = std::fs::File::options().write(true).open("/dev/null").ok()?;
        rustix::stdio::dup2_stderr(nowhere).ok().map(|()| QuietStderr(saved))
    }
}

#[cfg(unix)]
impl Drop for QuietStderr {
    fn drop(&mut self) {
        let _ = rustix::stdio::dup2_stderr(&self.0);
    }
}

#[cfg(not(unix))]
impl QuietStderr {
    fn new() -> Self {
        QuietStderr()
    }
}
