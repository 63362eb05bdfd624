/// Whether a program has stopped, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It has not stopped.
    #[default]
    Running,
    /// It reached its end, or was stopped by itself or the BREAK key.
    Ended,
    /// It failed.
    Error(Fault),
}

/// A program's syntax or run-time error, or its use of something that the machine lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The machine's own message, such as `?SN ERROR IN 20`.
    pub message: String,
    /// A BASIC line number, or a source line counted from 1.
    pub line: Option<u32>,
    /// Further lines for people: the message in plain words, or a stack trace.
    pub notes: Vec<String>,
}

impl Fault {
    /// A fault with no notes.
    pub fn new(message: impl Into<String>, line: Option<u32>) -> Self {
        Fault { message: message.into(), line, notes: Vec::new() }
    }
}

/// Something that a program sends to its host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A line for the console, from `printh` or a printer.
    Line(String),
    /// Text for the clipboard.
    Clipboard(String),
}
