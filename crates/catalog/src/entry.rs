//! What a contest entry needs to say about each BASIC machine.

use crate::Format;

/// How an entry is started elsewhere, and how its listing is put on the screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EntrySpec {
    /// The kind of disk or tape that holds it.
    pub image: Format,
    /// The usual emulator.
    pub emulator: &'static str,
    /// Its command, with the options that choose the machine.
    pub command: &'static str,
    /// More options for it, by the address that the program starts at.
    pub options: &'static [(u16, &'static str)],
    /// The option that loads and runs an image.
    pub autostart: &'static str,
    /// What is typed to load the program.
    pub load: &'static str,
    /// The statement that clears the screen.
    pub clear: &'static str,
    /// Whether a control code after a quote is shown as a character.
    pub has_quote_mode: bool,
}

impl EntrySpec {
    /// The Commodore 64's.
    pub const C64: EntrySpec = EntrySpec {
        image: Format::D64,
        emulator: "VICE",
        command: "x64sc",
        options: &[],
        autostart: "-autostart",
        load: "LOAD\"*\",8",
        clear: "PRINT CHR$(147);",
        has_quote_mode: true,
    };

    /// The VIC-20's.
    pub const VIC20: EntrySpec = EntrySpec {
        command: "xvic",
        options: &[(0x1001, "-memory none"), (0x0401, "-memory 3k"), (0x1201, "-memory 24k")],
        ..EntrySpec::C64
    };

    /// The Plus/4's.
    pub const PLUS4: EntrySpec = EntrySpec { command: "xplus4", ..EntrySpec::C64 };

    /// The Color Computer's. It is on tape because a disk needs the disk ROM, which moves the
    /// graphics pages. Only a program that was run with that ROM gets it.
    pub const COCO: EntrySpec = EntrySpec {
        image: Format::Cas,
        emulator: "XRoar",
        command: "xroar -machine cocous",
        options: &[(0x2601, "-cart rsdos")],
        autostart: "-run",
        load: "CLOAD",
        clear: "CLS",
        has_quote_mode: false,
    };

    /// The Dragon's.
    pub const DRAGON: EntrySpec = EntrySpec {
        command: "xroar -machine dragon32",
        options: &[(0x2401, "-cart dragondos")],
        ..EntrySpec::COCO
    };

    /// The MC-10's.
    pub const MC10: EntrySpec = EntrySpec {
        image: Format::C10,
        command: "xroar -machine mc10",
        options: &[],
        ..EntrySpec::COCO
    };
}
