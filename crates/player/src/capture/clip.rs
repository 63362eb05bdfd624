use typein_machine::Machine;

use super::{CaptureError, GifWriter};
use crate::Timeline;

/// A stretch of past play. It is replayed to be drawn, so keeping one ready costs nothing.
pub struct Clip {
    /// It stands at `first`, or before it.
    pub(crate) timeline: Timeline,
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Clip {
    /// The clip as an animated GIF, with each pixel `scale` wide.
    pub fn into_gif(mut self, scale: u8) -> Result<Vec<u8>, CaptureError> {
        let mut gif = GifWriter::new(self.timeline.console().kind(), scale);
        while self.timeline.frame() < self.last {
            self.timeline.rerun_frame();
            if self.timeline.frame() > self.first {
                gif.add(self.timeline.console().picture())?;
            }
        }
        gif.finish()
    }
}
