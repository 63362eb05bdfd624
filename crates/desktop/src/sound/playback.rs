//! Feeds the device from the queue. The two run on different clocks, so the rate is bent a little
//! to hold the queue at one length: no gaps, and no growing lag.

use rtrb::Consumer;
use typein_machine::SAMPLE_RATE;

/// 60 ms: enough for a host that is two frames late.
const TARGET: usize = SAMPLE_RATE as usize * 60 / 1000;
/// Past this, bending would take too long and the surplus is dropped.
const LONGEST: usize = TARGET * 3;
/// Half a percent is under a tenth of a semitone.
const GREATEST_BEND: f32 = 0.005;
/// How much of a jump in level is left after each sample; it is gone in about 10 ms.
const FADE: f32 = 0.99;

pub struct Playback {
    queue: Consumer<i16>,
    is_playing: bool,
    /// The queue's length, averaged so that the pitch does not wobble with each frame.
    mean_length: f32,
    /// The two samples that the output lies between, and how far along it is.
    span: [f32; 2],
    phase: f32,
    /// Added to the output, to turn a jump in level into a slope.
    offset: f32,
    last_output: f32,
}

impl Playback {
    pub fn new(queue: Consumer<i16>) -> Self {
        Playback {
            queue,
            is_playing: false,
            mean_length: TARGET as f32,
            span: [0.0; 2],
            phase: 0.0,
            offset: 0.0,
            last_output: 0.0,
        }
    }

    pub fn fill(&mut self, out: &mut [i16]) {
        let length = self.queue.slots();
        let target = TARGET.max(out.len() * 2);
        if length > LONGEST.max(target * 2) || (!self.is_playing && length >= target) {
            self.start_with(length - target);
        }
        self.mean_length += (self.queue.slots() as f32 - self.mean_length) * 0.02;
        let surplus = (self.mean_length / target as f32 - 1.0) * 2.0;
        let step = 1.0 + GREATEST_BEND * surplus.clamp(-1.0, 1.0);
        for sample in out {
            let level = if self.is_playing { self.next_level(step) } else { 0.0 };
            self.offset *= FADE;
            self.last_output = level + self.offset;
            *sample = self.last_output as i16;
        }
    }

    fn start_with(&mut self, surplus: usize) {
        if let Ok(dropped) = self.queue.read_chunk(surplus) {
            dropped.commit_all();
        }
        let level = self.queue.pop().map_or(0.0, f32::from);
        (self.span, self.offset, self.is_playing) = ([level; 2], self.last_output - level, true);
    }

    fn next_level(&mut self, step: f32) -> f32 {
        self.phase += step;
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            let Ok(next) = self.queue.pop() else {
                (self.is_playing, self.offset) = (false, self.last_output);
                return 0.0;
            };
            self.span = [self.span[1], f32::from(next)];
        }
        self.span[0] + (self.span[1] - self.span[0]) * self.phase
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a steady level for a minute, `made` samples arriving for each 441 that are taken.
    fn play(made: impl Fn(usize) -> usize) -> (Vec<i16>, usize) {
        let (mut producer, consumer) = rtrb::RingBuffer::new(SAMPLE_RATE as usize);
        let (mut playback, mut heard, mut longest) = (Playback::new(consumer), Vec::new(), 0);
        for period in 0..6000 {
            producer.push_entire_slice(&vec![10_000; made(period)]).unwrap();
            let mut out = [0; 441];
            playback.fill(&mut out);
            heard.extend(out);
            longest = longest.max(playback.queue.slots());
        }
        (heard, longest)
    }

    #[test]
    fn clocks_that_differ_leave_no_gap_and_no_lag() {
        for made in [440, 441, 442] {
            let (heard, longest) = play(|_| made);
            assert!(heard[SAMPLE_RATE as usize..].iter().all(|&level| level >= 9_999), "{made}");
            assert!(longest < TARGET * 3 / 2, "{made}: {longest}");
        }
    }

    #[test]
    fn a_stall_and_a_burst_make_no_click() {
        let (heard, longest) = play(|period| match period % 100 {
            50..80 => 0,
            80 => 441 * 31,
            _ => 441,
        });
        assert!(heard[SAMPLE_RATE as usize..].contains(&0));
        assert!(heard.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 101));
        assert!(longest <= LONGEST);
    }
}
