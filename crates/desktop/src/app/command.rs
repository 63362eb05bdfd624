//! The player's own keys. They are function keys and Ctrl with a letter, which games do not use.

use typein_machine::Key;

use super::KeyPress;

/// Something that the user asks of the player, not of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table of bindings describes each")]
pub enum Command {
    Help,
    Pause,
    StepFrame,
    Rewind,
    QuickSave,
    QuickLoad,
    Slower,
    Faster,
    FastForward,
    Inspector,
    StepStatement,
    FullScreen,
    Screenshot,
    Gif,
    Restart,
    KeepGame,
    SkipReplay,
    SaveListing,
    Details,
    Mute,
    Open,
    Paste,
    Launcher,
    Quit,
}

pub struct Binding {
    pub command: Command,
    function_key: Option<u8>,
    control_letter: Option<char>,
    pub label: &'static str,
}

const fn bind(command: Command, function: u8, letter: char, label: &'static str) -> Binding {
    Binding {
        command,
        function_key: if function == NO_KEY { None } else { Some(function) },
        control_letter: if letter == NO_LETTER { None } else { Some(letter) },
        label,
    }
}

const NO_KEY: u8 = 0;
const NO_LETTER: char = ' ';

pub const BINDINGS: &[Binding] = &[
    bind(Command::Help, 1, NO_LETTER, "Back to the game"),
    bind(Command::Restart, NO_KEY, 'r', "Restart"),
    bind(Command::Launcher, NO_KEY, 'l', "Choose another game"),
    bind(Command::Quit, NO_KEY, 'q', "Quit"),
    bind(Command::Pause, 2, 'p', "Pause"),
    bind(Command::StepFrame, 3, NO_LETTER, "Step one frame"),
    bind(Command::Rewind, 4, 'z', "Rewind (hold)"),
    bind(Command::QuickSave, 5, NO_LETTER, "Quick-save"),
    bind(Command::Slower, 6, NO_LETTER, "Slower"),
    bind(Command::Faster, 7, NO_LETTER, "Faster"),
    bind(Command::FastForward, 8, 'f', "Fast-forward (hold)"),
    bind(Command::QuickLoad, 9, NO_LETTER, "Quick-load"),
    bind(Command::Inspector, 10, NO_LETTER, "Inspector"),
    bind(Command::StepStatement, NO_KEY, 'n', "Step one statement"),
    bind(Command::FullScreen, 11, NO_LETTER, "Full screen"),
    bind(Command::Screenshot, 12, 't', "Screenshot"),
    bind(Command::Gif, NO_KEY, 'g', "GIF of ten seconds"),
    bind(Command::KeepGame, NO_KEY, 'k', "Keep game for later"),
    bind(Command::SkipReplay, NO_KEY, 'e', "End of a recording"),
    bind(Command::SaveListing, NO_KEY, 's', "Save the listing"),
    bind(Command::Details, NO_KEY, 'd', "Repairs and notes"),
    bind(Command::Mute, NO_KEY, 'u', "Sound on or off"),
    bind(Command::Open, NO_KEY, 'o', "Open a file"),
    bind(Command::Paste, NO_KEY, 'v', "Paste a listing"),
];

impl Command {
    /// The command of a key. With Shift, a function key is the machine's own.
    pub(super) fn of(press: KeyPress) -> Option<Command> {
        let matches = |binding: &&Binding| match press.stroke.key {
            Key::Function(number) => !press.shift && binding.function_key == Some(number),
            Key::Char(letter) => {
                press.control && binding.control_letter == Some(letter.to_ascii_lowercase())
            }
            _ => false,
        };
        BINDINGS.iter().find(matches).map(|binding| binding.command)
    }

    /// Its keys, as the help shows them.
    pub fn keys(self) -> String {
        let binding = BINDINGS.iter().filter(|binding| binding.command == self);
        let keys = binding.flat_map(|binding| {
            let function = binding.function_key.map(|number| format!("F{number}"));
            let letter = binding.control_letter.map(|letter| letter.to_ascii_uppercase());
            function.into_iter().chain(letter.map(|letter| format!("Ctrl+{letter}")))
        });
        keys.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn needs_window(self) -> bool {
        matches!(self, Command::Inspector | Command::StepStatement | Command::FullScreen)
    }

    /// Whether holding its key does it again and again.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Command::StepFrame | Command::StepStatement)
    }

    /// Whether it lasts while its key is held.
    pub(super) fn is_held(self) -> bool {
        matches!(self, Command::Rewind | Command::FastForward)
    }
}
