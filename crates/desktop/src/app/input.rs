//! Sends each key, paste and gamepad to a command, a menu or the game.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use typein_catalog::spec;
use typein_machine::{Key, Machine, Pad};
use typein_player::{Command, Controls, KeyPress, Session, Surface};

use super::{Action, App, Menu, browser};
use crate::Source;

const MENU_PAD_KEYS: [(Pad, Key); 7] = [
    (Pad::LEFT, Key::Left),
    (Pad::RIGHT, Key::Right),
    (Pad::UP, Key::Up),
    (Pad::DOWN, Key::Down),
    (Pad::O, Key::Enter),
    (Pad::MENU, Key::Enter),
    (Pad::X, Key::Escape),
];

impl App {
    /// Takes a key going down.
    pub fn key_down(&mut self, press: KeyPress) {
        let command = Command::of(press, self.surface);
        if command.is_some_and(Command::is_held) && !press.is_repeat && self.playing.is_some() {
            self.dialog = None;
        }
        let command = match &mut self.playing {
            Some(playing) if self.dialog.is_none() => playing.session.key_down(press),
            _ if command.is_none() => {
                if !self.library_key(press.stroke.key, Some(press)) {
                    self.menu_key(press.stroke.key, press.is_repeat);
                }
                return;
            }
            _ => command.filter(|_| !press.is_repeat),
        };
        match command {
            Some(Command::Help) if self.dialog.is_some() => self.act(Action::Close),
            Some(command) => self.act(Action::Do(command)),
            None => {}
        }
    }

    /// Takes the key with this [`Keystroke::id`](typein_player::Keystroke::id) coming up.
    pub fn key_up(&mut self, id: u32) {
        self.session_mut().into_iter().for_each(|session| session.key_up(id));
    }

    /// Lets go of every key, as their releases will not be seen.
    pub fn release_keys(&mut self) {
        self.session_mut().into_iter().for_each(Session::release_keys);
    }

    /// The game's controls, unless a menu has the user's attention.
    pub fn controls(&mut self) -> Option<&mut Controls> {
        let playing = self.playing.as_mut().filter(|_| self.dialog.is_none());
        playing.map(|playing| playing.session.controls())
    }

    /// Whether keys are text or menu moves at the moment, so that each one counts.
    pub fn is_typing(&self) -> bool {
        let is_taking_line = |session: &Session| session.player.console().is_taking_line();
        self.dialog.is_some() || self.session().is_none_or(is_taking_line)
    }

    /// Takes pasted text: a listing, a file's path, or something to type.
    pub fn paste(&mut self, text: &str) {
        let is_one_line = !text.trim().contains('\n');
        if is_one_line && self.dialog.as_ref().is_some_and(|dialog| dialog.entry.is_some()) {
            return self.edit_entry(|entry| entry.push_str(text.trim()));
        }
        if let Some(path) = dropped_path(text) {
            return self.act(Action::Play(Source::File(path, None)));
        }
        if let Some(library) = self.library_mut().filter(|_| is_one_line && text.len() < 40) {
            return library.edit_search(|search| search.push_str(text.trim()));
        }
        let source = Source::Bytes(text.as_bytes().into(), None);
        let Some(playing) = self.playing.as_mut().filter(|_| self.dialog.is_none()) else {
            return self.act(Action::Play(source));
        };
        let session = &mut playing.session;
        if is_one_line && session.player.console().is_taking_line() {
            session.paste(text);
        } else if !spec(session.program().machine).play.has_prompt
            && let Err(cause) = source.open(&self.settings.loading)
        {
            session.paste(text);
            self.say(format!("The cart can read the pasted text. It is no program: {cause}"));
        } else {
            self.act(Action::Play(source));
        }
    }

    pub(super) fn poll_gamepads(&mut self) {
        let (pads, sticks): (Vec<Pad>, Vec<_>) = self.gamepads.poll().into_iter().unzip();
        let first = pads.first().copied().unwrap_or_default();
        let pressed = Pad(first.0 & !std::mem::replace(&mut self.menu_pad, first).0);
        if let Some(controls) = self.controls() {
            controls.set_sticks(&sticks);
            return controls.set_gamepads(&pads);
        }
        if let Some(&(_, key)) = MENU_PAD_KEYS.iter().find(|pair| pressed.holds(pair.0)) {
            self.revision += 1;
            if !self.library_key(key, None) {
                self.menu_key(key, false);
            }
        }
    }

    fn menu_key(&mut self, key: Key, is_repeat: bool) {
        let is_launcher = self.dialog.is_none();
        let menu: &mut Menu = self.dialog.as_mut().unwrap_or(&mut self.launcher);
        let across = if menu.columns > 1 { menu.rows() as isize } else { 1 };
        let chosen = match key {
            Key::Up => return menu.move_by(-1),
            Key::Down | Key::Tab => return menu.move_by(1),
            Key::Left => return menu.move_by(-across),
            Key::Right => return menu.move_by(across),
            Key::Escape => return self.act(Action::Close),
            Key::Backspace => return self.edit_entry(|entry| _ = entry.pop()),
            Key::Char(typed) if menu.entry.is_some() => {
                return self.edit_entry(|entry| entry.push(typed));
            }
            Key::Char(digit @ '1'..='9') if is_launcher => {
                Some(digit as usize - '1' as usize).filter(|&game| game < self.previews.len())
            }
            Key::Enter | Key::Char(' ') if !is_repeat => Some(menu.selected),
            _ => None,
        };
        if let Some(action) = chosen.and_then(|index| Some(menu.items.get(index)?.action.clone())) {
            self.act(action);
        }
    }

    fn edit_entry(&mut self, edit: impl FnOnce(&mut String)) {
        let Some(dialog) = &mut self.dialog else { return };
        let Some(entry) = &mut dialog.entry else { return };
        edit(entry);
        entry.retain(|character| !character.is_control());
        if let Some(folder) = &dialog.folder {
            *dialog = browser::browse(folder, entry, self.surface == Surface::Window);
        }
    }
}

/// Dropping a file on a terminal pastes its path, quoted as that terminal likes.
fn dropped_path(text: &str) -> Option<PathBuf> {
    let bare = text.trim().trim_matches(['\'', '"']);
    let bare = match bare.strip_prefix("file://") {
        Some(url) => {
            percent_decode_str(url.trim_start_matches("localhost")).decode_utf8_lossy().into()
        }
        None => bare.to_owned(),
    };
    // A lone `.` or `/` is more likely to be typing.
    let is_folder = |path: &PathBuf| path.is_absolute() && path.parent().is_some() && path.is_dir();
    let paths = [bare.replace('\\', ""), bare].into_iter().map(PathBuf::from);
    paths.rev().find(|path| path.is_file() || is_folder(path))
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_is_found_however_the_terminal_quotes_it() {
        let folder = tempfile::tempdir().unwrap();
        let (path, start) = (folder.path().join("café #1.bas"), folder.path().display());
        std::fs::write(&path, "").unwrap();
        for text in [
            format!("'{start}/café #1.bas' "),
            format!("{start}/café\\ \\#1.bas"),
            format!("file://{start}/caf%C3%A9%20%231.bas\r\n"),
        ] {
            assert_eq!(dropped_path(&text).as_ref(), Some(&path), "{text}");
        }
    }
}
