//! The names of the kinds of file. `file_formats.rs` says how each machine reads them.

use std::str::FromStr;

use typein_machine::Kind;

use crate::{file_format, file_formats};

/// A kind of file that holds a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The listing alone, in UTF-8.
    #[default]
    Text,
    /// A PICO-8 cart as text.
    P8,
    /// A PICO-8 cart as a picture.
    P8Png,
    /// A PICO-8 cart's 32K as they are.
    P8Rom,
    /// An address of PICO-8's Education Edition.
    Url,
    /// A PICO-8 cart as it is pasted: `[cart]...[/cart]`.
    Clipboard,
    /// A Color Computer's or a Dragon's tokenised `.BAS`.
    Tokenised,
    /// A listing in its machine's own bytes, with CR for a line end.
    Ascii,
    /// A Tandy machine's tape.
    Cas,
    /// A Color Computer's disk.
    Dsk,
    /// A Commodore's tokenised program.
    Prg,
    /// A Commodore's disk.
    D64,
    /// An MC-10's tape.
    C10,
    /// A Dragon's disk.
    Vdk,
    /// A Commodore's two-sided disk. It and those after it are only read.
    D71,
    /// A Commodore's 3.5-inch disk.
    D81,
    /// A Commodore's programs, as if on a tape.
    T64,
    /// A Commodore's tape.
    Tap,
    /// Any machine's tape, as sound.
    Wav,
    /// An archive of any of the others.
    Zip,
}

/// Each format, in their order, with its file's ending and a few words for a menu.
const FORMATS: [(Format, &str, &str); 20] = [
    (Format::Text, "txt", "Listing"),
    (Format::P8, "p8", "Cart as text"),
    (Format::P8Png, "p8.png", "Cart as a picture"),
    (Format::P8Rom, "p8.rom", "Cart ROM"),
    (Format::Url, "url", "Education Edition address"),
    (Format::Clipboard, "clip", "Cart for the clipboard"),
    (Format::Tokenised, "BAS", "Tokenised program"),
    (Format::Ascii, "asc", "Listing in the machine's own characters"),
    (Format::Cas, "cas", "Tape image"),
    (Format::Dsk, "dsk", "Disk image"),
    (Format::Prg, "prg", "Tokenised program"),
    (Format::D64, "d64", "Disk image"),
    (Format::C10, "c10", "Tape image"),
    (Format::Vdk, "vdk", "Disk image"),
    (Format::D71, "d71", "Disk image"),
    (Format::D81, "d81", "Disk image"),
    (Format::T64, "t64", "Tape image"),
    (Format::Tap, "tap", "Tape image"),
    (Format::Wav, "wav", "Tape recording"),
    (Format::Zip, "zip", "Archive"),
];

impl Format {
    /// The format that a file's ending asks for. `.BAS` in capitals is tokenised, as on a Color
    /// Computer's disk, and `.bas` is text. Other endings may be in either case.
    pub fn from_file_name(name: &str) -> Option<Format> {
        Format::from_ending(name.rsplit_once('.')?.1)
    }

    fn from_ending(ending: &str) -> Option<Format> {
        let ending = ending.trim_start_matches('.');
        let name = match ending.to_ascii_lowercase().as_str() {
            "bas" if ending != "BAS" => "txt",
            "text" | "lua" => "txt",
            "tokenised" | "tokenized" => "BAS",
            "png" => "p8.png",
            "rom" => "p8.rom",
            _ => ending,
        };
        let found = FORMATS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(format, ..)| *format)
    }

    /// The formats that a program for `machine` can be written in.
    pub fn all_for(machine: Kind) -> impl Iterator<Item = Format> {
        let is_written = move |format: &Format| {
            let file = file_format(machine, *format);
            *format == Format::Text || file.is_some_and(|file| file.write.is_some())
        };
        FORMATS.into_iter().map(|(format, ..)| format).filter(is_written)
    }

    /// The usual format that holds all of a program for `machine`: its code, data and files.
    pub fn fullest_for(machine: Kind) -> Format {
        file_formats(machine).first().map_or(Format::Text, |(format, _)| *format)
    }

    /// Whether it is a tape or a disk, which holds several files.
    pub fn is_image(self) -> bool {
        use Format::{C10, Cas, D64, D71, D81, Dsk, T64, Tap, Vdk, Wav};
        matches!(self, Cas | C10 | T64 | Tap | Wav | Dsk | Vdk | D64 | D71 | D81)
    }

    /// Whether some machine's programs can be written in it.
    pub fn is_written(self) -> bool {
        Kind::ALL.iter().any(|&machine| Format::all_for(machine).any(|format| format == self))
    }

    /// A file's ending for this format, without the first dot. It parses back to the format.
    pub fn ending(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// A few words for a menu.
    pub fn label(self) -> &'static str {
        FORMATS[self as usize].2
    }
}

impl FromStr for Format {
    type Err = String;

    /// Reads a file's ending.
    fn from_str(ending: &str) -> Result<Self, String> {
        Format::from_ending(ending).ok_or_else(|| {
            let written = FORMATS.iter().filter(|(format, ..)| format.is_written());
            let known: Vec<&str> = written.map(|(_, known, _)| *known).collect();
            format!("unknown format {ending:?}: use one of {}", known.join(", "))
        })
    }
}
