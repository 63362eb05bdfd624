//! typein in a terminal.
//!
//! This crate serves the `typein` command. It is not an interface for other programs.

mod colour;
mod events;
mod keys;
mod paste;
mod pictures;
mod probe;
mod screen;
mod view;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::KeyEventKind::Release;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};
use typein_desktop::app::{App, Request};
use typein_machine::Output;
use typein_player::Surface;

use events::Events;
use keys::Keys;
pub use pictures::Graphics;
use pictures::Overlay;
use screen::Screen;
use view::View;

/// Terminals and remote links fall behind if they are sent more than about 30 screens a second.
const DRAW_INTERVAL: Duration = Duration::from_millis(30);
/// How many of a program's last `printh` lines are shown on leaving.
const KEPT_LINES: usize = 1000;

/// Shows `app` in the terminal until the user leaves. Without `graphics` the terminal is asked.
pub fn show(app: &mut App, graphics: Option<Graphics>) -> Result<()> {
    app.set_surface(Surface::Terminal);
    let mut printed = VecDeque::new();
    let outcome = run(app, graphics, &mut printed);
    for line in printed {
        writeln!(io::stdout(), "{}", typein_listing::printable(&line))?;
    }
    outcome
}

fn run(app: &mut App, graphics: Option<Graphics>, printed: &mut VecDeque<String>) -> Result<()> {
    let screen = Screen::enter(graphics)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::BufWriter::new(screen::Output)))?;
    let (events, mut keys) = (Events::start(), Keys::new(screen.abilities.reports_releases));
    let (mut view, mut overlay) = (View::new(screen.abilities), Overlay::default());
    let mut next_draw = Instant::now();
    loop {
        let mut wait = app.tick();
        for request in app.take_requests() {
            match request {
                Request::Quit => return Ok(()),
                Request::Paste => app.say("Paste with the terminal's own key, often Ctrl+Shift+V"),
                Request::Send(Output::Line(line)) => {
                    printed.drain(..(printed.len() + 1).saturating_sub(KEPT_LINES));
                    printed.push_back(line);
                }
                Request::Send(Output::Clipboard(text)) => {
                    write!(terminal.backend_mut(), "\x1b]52;c;{}\x07", BASE64.encode(text))?;
                }
                _ => {}
            }
        }
        if Instant::now() >= next_draw {
            next_draw = Instant::now() + DRAW_INTERVAL;
            terminal.draw(|frame| view.draw(frame, app))?;
            if overlay.must_be_wiped(view.image.as_ref()) {
                overlay.wipe(terminal.backend_mut())?;
                terminal.resize(terminal.size()?.into())?;
                terminal.draw(|frame| view.draw(frame, app))?;
            }
            overlay.show(view.image.take(), terminal.backend_mut())?;
        } else {
            wait = wait.min(DRAW_INTERVAL);
        }
        for (event, time) in events.wait(keys.limit_wait(wait))? {
            match event {
                Event::Key(KeyEvent { code: KeyCode::PageUp, kind, .. }) if kind != Release => {
                    app.turn_page(-1)
                }
                Event::Key(KeyEvent { code: KeyCode::PageDown, kind, .. }) if kind != Release => {
                    app.turn_page(1)
                }
                Event::Key(key) => {
                    keys.take(key, time).into_iter().for_each(|change| change.apply(app))
                }
                Event::Mouse(mouse) => view.take_mouse(mouse, app),
                Event::Paste(text) => app.paste(&text.replace("\r\n", "\n").replace('\r', "\n")),
                Event::FocusLost => {
                    keys.lose_focus();
                    app.release_keys();
                }
                Event::Resize(..) => overlay.forget(),
                Event::FocusGained => {}
            }
            keys.is_typing = app.is_typing();
        }
        keys.is_typing = app.is_typing();
        keys.expire(Instant::now()).into_iter().for_each(|change| change.apply(app));
    }
}
