use std::fmt;
use std::str::FromStr;

/// Samples a second of all synthesised sound.
pub const SAMPLE_RATE: u32 = 44_100;

/// Which machine a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// The PICO-8 fantasy console.
    Pico8,
    /// The TRS-80 Color Computer 2, with Extended Color BASIC.
    Coco,
    /// The Commodore 16 and Plus/4, with BASIC 3.5.
    Plus4,
}

impl Kind {
    /// Every machine.
    pub const ALL: &[Kind] = &[Kind::Pico8, Kind::Coco, Kind::Plus4];

    /// The name used on the command line and in files.
    pub const fn id(self) -> &'static str {
        match self {
            Kind::Pico8 => "pico8",
            Kind::Coco => "coco",
            Kind::Plus4 => "plus4",
        }
    }

    /// The name for people.
    pub const fn name(self) -> &'static str {
        match self {
            Kind::Pico8 => "PICO-8",
            Kind::Coco => "Color Computer",
            Kind::Plus4 => "Commodore 16 / Plus/4",
        }
    }

    /// Video frames a second.
    pub const fn frame_rate(self) -> f64 {
        match self {
            Kind::Pico8 => 60.0,
            Kind::Coco => 894_886.0 / 14_934.0,
            Kind::Plus4 => 886_724.0 / 17_784.0,
        }
    }

    /// Sound samples in one video frame.
    pub const fn samples_per_frame(self) -> usize {
        (SAMPLE_RATE as f64 / self.frame_rate() + 0.5) as usize
    }

    /// Width and height of the picture, in square pixels. The two home computers' borders make
    /// it a 4:3 television's.
    pub const fn picture_size(self) -> (usize, usize) {
        match self {
            Kind::Pico8 => (128, 128),
            Kind::Coco => (320, 240),
            Kind::Plus4 => (384, 288),
        }
    }

    /// The middle part of the picture that must be seen. The rest is border, which a host may crop.
    pub const fn essential_size(self) -> (usize, usize) {
        match self {
            Kind::Pico8 => (128, 128),
            Kind::Coco => (264, 200),
            Kind::Plus4 => (328, 208),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let found = Kind::ALL.iter().find(|kind| kind.id().eq_ignore_ascii_case(id));
        found.copied().ok_or_else(|| {
            let ids: Vec<&str> = Kind::ALL.iter().map(|kind| kind.id()).collect();
            format!("unknown machine {id:?}: use one of {}", ids.join(", "))
        })
    }
}
