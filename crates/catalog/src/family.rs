//! Machines that share most of their code. An exported page holds only its game's family.

/// A maker's machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// The fantasy console.
    Pico8,
    /// The Color Computer, the Dragon and the MC-10.
    Tandy,
    /// The C64, the VIC-20 and the Plus/4.
    Commodore,
}

#[cfg(feature = "chosen-families")]
#[expect(unsafe_code, reason = "only declares a constant")]
unsafe extern "Rust" {
    /// The last crate defines it, from [`Family::set`]. Link-time optimisation then drops the other
    /// families, so the crates in between are compiled once for all of the browser's modules.
    safe static TYPEIN_FAMILIES: u8;
}
#[cfg(not(feature = "chosen-families"))]
const TYPEIN_FAMILIES: u8 = Family::set(None);

impl Family {
    /// Every family. `build.rs` and `.ci/web` list their ids too.
    pub const ALL: [Family; 3] = [Family::Pico8, Family::Tandy, Family::Commodore];

    /// Its name in files.
    pub const fn id(self) -> &'static str {
        match self {
            Family::Pico8 => "pico8",
            Family::Tandy => "tandy",
            Family::Commodore => "commodore",
        }
    }

    /// A bit for the family with this id, or with none for every family.
    pub const fn set(id: Option<&str>) -> u8 {
        let Some(id) = id else { return u8::MAX };
        let mut at = 0;
        while !Family::ALL[at].id().eq_ignore_ascii_case(id) {
            at += 1;
        }
        1 << Family::ALL[at] as u8
    }

    /// Whether this build can run its machines.
    #[inline(always)]
    pub fn is_linked(self) -> bool {
        TYPEIN_FAMILIES & 1 << self as u8 != 0
    }
}
