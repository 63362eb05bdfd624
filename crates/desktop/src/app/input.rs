//! Sends each key, paste and gamepad to a command, a menu or the game.

use std::path::PathBuf;

use typein_machine::{Key, Kind, Machine, Pad};
use typein_player::{Controls, Keystroke};

use super::{Action, App, Command, Menu, browser};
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

/// A key going down at the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// Which key.
    pub stroke: Keystroke,
    /// Whether Ctrl, or a Mac's Command key, is held.
    pub control: bool,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether it is the host's auto-repeat of a key that is already down.
    pub is_repeat: bool,
}

impl App {
    /// Takes a key going down.
    pub fn key_down(&mut self, press: KeyPress) {
        match Command::of(press) {
            Some(command) if press.is_repeat && !command.repeats() => {}
            Some(Command::Help) if self.dialog.is_some() => self.act(Action::Close),
            Some(command) if command.is_held() => self.hold(press.stroke.id, Some(command)),
            Some(command) => self.act(Action::Do(command)),
            None if self.is_in_menu() => self.menu_key(press.stroke.key, press.is_repeat),
            None if press.is_repeat => {}
            None => self.game_key(press.stroke),
        }
    }

    /// Takes the key with this [`Keystroke::id`] coming up.
    pub fn key_up(&mut self, id: u32) {
        self.hold(id, None);
        if let Some(session) = &mut self.session {
            session.player.controls.release(id);
        }
    }

    /// Lets go of every key, as their releases will not be seen.
    pub fn release_keys(&mut self) {
        self.held.clear();
        if let Some(session) = &mut self.session {
            session.player.controls.release_all();
            (session.player.is_rewinding, session.player.is_fast_forwarding) = (false, false);
        }
    }

    /// The game's controls, unless a menu has the user's attention.
    pub fn controls(&mut self) -> Option<&mut Controls> {
        let session = self.session.as_mut().filter(|_| self.dialog.is_none());
        session.map(|session| &mut session.player.controls)
    }

    /// Whether keys are text or menu moves at the moment, so that each one counts.
    pub fn is_typing(&self) -> bool {
        let at_prompt = |session: &super::Session| session.player.console().at_prompt();
        self.is_in_menu() || self.session.as_ref().is_some_and(at_prompt)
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
        let source = Source::Bytes(text.as_bytes().into(), None);
        let Some(session) = self.session.as_mut().filter(|_| self.dialog.is_none()) else {
            return self.act(Action::Play(source));
        };
        let console = session.player.console();
        if is_one_line && console.at_prompt() {
            session.player.controls.type_text(text);
        } else if console.kind() == Kind::Pico8
            && let Err(cause) = source.open(&self.settings.loading)
        {
            session.player.controls.paste(text.to_owned());
            self.say(format!("The cart can read the pasted text. It is no program: {cause}"));
        } else {
            self.act(Action::Play(source));
        }
    }

    pub(super) fn poll_gamepads(&mut self) {
        let pads = self.gamepads.poll();
        let first = pads.first().copied().unwrap_or_default();
        let pressed = Pad(first.0 & !std::mem::replace(&mut self.menu_pad, first).0);
        if let Some(controls) = self.controls() {
            return controls.set_gamepads(&pads);
        }
        if let Some(&(_, key)) = MENU_PAD_KEYS.iter().find(|pair| pressed.holds(pair.0)) {
            self.menu_key(key, false);
        }
    }

    fn is_in_menu(&self) -> bool {
        self.dialog.is_some() || self.session.is_none()
    }

    fn hold(&mut self, id: u32, command: Option<Command>) {
        self.held.retain(|held| held.0 != id);
        if let Some(command) = command {
            self.held.push((id, command));
            self.dialog = None;
        }
        if let Some(session) = &mut self.session {
            let is_held = |wanted| self.held.iter().any(|held| held.1 == wanted);
            session.player.is_rewinding = is_held(Command::Rewind);
            session.player.is_fast_forwarding = is_held(Command::FastForward);
        }
    }

    fn game_key(&mut self, stroke: Keystroke) {
        let Some(session) = &mut self.session else { return };
        // On the other machines Esc is BREAK.
        if stroke.key == Key::Escape && session.program().machine == Kind::Pico8 {
            return self.act(Action::Do(Command::Help));
        }
        session.press(stroke);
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
            *dialog = browser::browse(folder, entry, self.has_window);
        }
    }
}

/// Dropping a file on a terminal pastes its path, quoted as that terminal likes.
fn dropped_path(text: &str) -> Option<PathBuf> {
    let bare = text.trim().trim_matches(['\'', '"']);
    let bare = bare.strip_prefix("file://").map_or(bare.to_owned(), |url| url.replace("%20", " "));
    [bare.replace('\\', ""), bare].into_iter().map(PathBuf::from).rfind(|path| path.is_file())
}
