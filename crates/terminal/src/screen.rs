//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{ExecutableCommand, cursor, execute, style};

use crate::Graphics;
use crate::probe::{self, Abilities};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_PUSHED_KEYBOARD: AtomicBool = AtomicBool::new(false);

/// The terminal is ours while this lives.
pub struct Screen {
    pub abilities: Abilities,
}

impl Screen {
    pub fn enter(graphics: Option<Graphics>) -> Result<Screen> {
        if !io::stdout().is_terminal() {
            bail!("standard output is not a terminal: `typein run` needs no screen");
        }
        restore_on_panic();
        enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let mut screen = Screen { abilities: Abilities::default() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        screen.abilities = probe::ask(graphics);
        execute!(io::stdout(), Clear(ClearType::All), EnableMouseCapture, EnableFocusChange)?;
        // On Windows, crossterm would not read the brackets as such.
        if cfg!(unix) {
            io::stdout().execute(EnableBracketedPaste)?;
        }
        if screen.abilities.reports_releases && cfg!(unix) {
            HAS_PUSHED_KEYBOARD.store(true, Ordering::SeqCst);
            io::stdout().execute(PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all()))?;
        }
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// The hook runs before the message is printed, so that the message stays on the screen.
fn restore_on_panic() {
    let print_message = std::panic::take_hook();
    let ours = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == ours {
            restore();
        }
        print_message(panic);
    }));
}

/// Each step is tried whatever became of the last, as the terminal may be half gone.
fn restore() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut out = io::stdout();
    if HAS_PUSHED_KEYBOARD.swap(false, Ordering::SeqCst) {
        let _ = out.execute(PopKeyboardEnhancementFlags);
    }
    let _ = out.execute(DisableBracketedPaste);
    let _ = execute!(out, DisableFocusChange, DisableMouseCapture, style::ResetColor);
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// Standard output, until the terminal is given back. Whatever is still buffered after a panic
/// must not land on the user's own screen.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if IS_TAKEN.load(Ordering::SeqCst) { io::stdout().write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The test runs itself again on a terminal of its own, and there it panics.
    #[test]
    #[ignore = "needs `script`"]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os("PANIC_ON_SCREEN").is_some() {
            let _screen = Screen::enter(None).unwrap();
            panic!("the message");
        }
        let exe = std::env::current_exe().unwrap();
        let line = format!("'{}' --ignored --nocapture a_panic_gives; stty -a", exe.display());
        let mut script = std::process::Command::new("script");
        script.args(["-qc", &line, "/dev/null"]).env("PANIC_ON_SCREEN", "1");
        let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
        let in_order =
            ["\x1b[?1049h", "\x1b[?1049l", "the message", " icanon"].map(|part| shown.find(part));
        assert!(in_order[0].is_some() && in_order.is_sorted(), "{shown:?}");
    }
}
