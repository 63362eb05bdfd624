//! How many frames are due, given the time that has passed.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// After a longer stall the game carries on from where it was, and does not rush to catch up.
const LONGEST_STALL: Duration = Duration::from_millis(250);
const STEPS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, f64::INFINITY];

/// A multiple of the machine's real speed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Speed(f64);

impl Speed {
    /// The machine's own.
    pub const REAL: Speed = Speed(1.0);
    /// As fast as the host can.
    pub const MAX: Speed = Speed(f64::INFINITY);
    pub(crate) const FAST_FORWARD: Speed = Speed(6.0);
    pub(crate) const REWIND: Speed = Speed(2.0);

    /// The next step up.
    pub fn faster(self) -> Speed {
        STEPS.into_iter().find(|&step| step > self.0).map_or(self, Speed)
    }

    /// The next step down.
    pub fn slower(self) -> Speed {
        STEPS.into_iter().rfind(|&step| step < self.0).map_or(self, Speed)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            _ if text == "max" => Ok(Speed::MAX),
            Ok(factor) if factor >= STEPS[0] => Ok(Speed(factor)),
            _ => Err("give a number from 0.25 up, or max"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Speed::MAX {
            formatter.write_str("max")
        } else {
            write!(formatter, "{}x", self.0)
        }
    }
}

/// Keeps the fraction of a frame that is owed, so the rate is exact on any monitor.
#[derive(Default)]
pub struct Pacer {
    owed: f64,
}

impl Pacer {
    pub fn frames_due(&mut self, elapsed: Duration, frame_rate: f64, speed: Speed) -> u64 {
        if speed == Speed::MAX {
            return u64::MAX;
        }
        self.owed += elapsed.min(LONGEST_STALL).as_secs_f64() * frame_rate * speed.0;
        let whole = self.owed.floor();
        self.owed -= whole;
        whole as u64
    }

    pub fn until_next(&self, frame_rate: f64, speed: Speed) -> Duration {
        Duration::try_from_secs_f64((1.0 - self.owed) / (frame_rate * speed.0)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_the_machines_on_any_monitor() {
        for monitor in [30, 60, 75, 144] {
            let (mut pacer, tick) = (Pacer::default(), Duration::from_secs(1) / monitor);
            let frames: u64 =
                (0..monitor * 100).map(|_| pacer.frames_due(tick, 49.865, Speed::REAL)).sum();
            assert_eq!(frames, 4986, "{monitor} Hz");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        assert_eq!(Pacer::default().frames_due(Duration::from_secs(60), 60.0, Speed::REAL), 15);
    }

    #[test]
    fn speeds_parse_and_step_within_their_range() {
        assert_eq!("3".parse::<Speed>().unwrap().slower().to_string(), "2x");
        assert_eq!("max".parse::<Speed>().unwrap().faster(), Speed::MAX);
        assert_eq!(Speed::REAL.slower().slower().slower().to_string(), "0.25x");
        assert!(["0", "-1", "NaN", "fast"].iter().all(|text| text.parse::<Speed>().is_err()));
    }
}
