//! What each command and menu item does.

use std::path::Path;

use anyhow::Result;
use typein_listing::Options;

use super::{Action, App, Command, Request, Session, browser, dialogs};
use crate::paths::folder_of;
use crate::sound::Speaker;
use crate::{Source, recent};

/// How far a held command goes when it is chosen from a menu instead.
const JUMP_FRAMES: u64 = 120;

impl App {
    /// Does what a command or a menu item asks.
    pub fn act(&mut self, action: Action) {
        let loses_typing = matches!(
            action,
            Action::Play(_)
                | Action::Reload
                | Action::Do(Command::Launcher | Command::Quit | Command::QuickLoad)
        );
        let entry = self.dialog.take().and_then(|dialog| dialog.entry).unwrap_or_default();
        if loses_typing && self.session.as_ref().is_some_and(Session::has_unsaved_lines) {
            self.dialog = Some(dialogs::unsaved(action));
        } else if let Err(cause) = self.carry_out(action, &entry) {
            self.dialog = Some(dialogs::error("That did not work", &cause));
        }
        if self.dialog.is_some() {
            self.release_keys();
        }
    }

    fn carry_out(&mut self, action: Action, entry: &str) -> Result<()> {
        match action {
            Action::Close => {}
            Action::Do(command) => self.obey(command)?,
            Action::Play(source) => {
                // What the command line said of its program does not hold for the next one.
                let mut loading = Options::default();
                loading.no_repair = self.settings.loading.no_repair;
                if self.session.as_ref().is_none_or(|session| !session.source.is_same_file(&source))
                {
                    self.settings.loading = loading;
                }
                self.settings.resume = true;
                self.start(source)?;
            }
            Action::Reload => self.reload()?,
            Action::Browse(folder) => {
                self.dialog = Some(browser::browse(&folder, "", self.has_window));
            }
            Action::SystemFileDialog => self.requests.push(Request::SystemFileDialog),
            Action::AskFileName(then) => self.ask_file_name(then),
            Action::SaveTyped(then) if Path::new(entry).exists() => {
                self.dialog = Some(dialogs::overwrite(entry.into(), then));
            }
            Action::SaveTyped(then) => self.save_listing(Path::new(entry), *then)?,
            Action::SaveOver(path, then) => self.save_listing(&path, *then)?,
            Action::Discard(then) => {
                self.session.iter_mut().for_each(Session::mark_lines_saved);
                self.act(*then);
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            _ if command.needs_window() && !self.has_window => self.say("That needs the window"),
            Command::Quit => self.requests.push(Request::Quit),
            Command::FullScreen => self.requests.push(Request::ToggleFullScreen),
            Command::Paste => self.requests.push(Request::Paste),
            Command::Launcher => self.show_launcher(),
            Command::Open => {
                let file = self.session.as_ref().and_then(|session| session.source.path());
                self.act(Action::Browse(file.map_or(Path::new("."), folder_of).to_owned()));
            }
            Command::Mute => {
                self.settings.mute ^= true;
                self.speaker = self.speaker.take().or_else(Speaker::open);
                self.say(if self.settings.mute { "Sound off" } else { "Sound on" });
            }
            _ => self.obey_in_game(command)?,
        }
        Ok(())
    }

    fn obey_in_game(&mut self, command: Command) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let player = &mut session.player;
        match command {
            Command::Help => self.dialog = Some(dialogs::help(session, self.has_window)),
            Command::Details => self.dialog = Some(dialogs::details(session)),
            Command::Inspector => self.is_inspecting ^= true,
            Command::Pause => player.is_paused ^= true,
            Command::StepFrame => self.with_player(|player, host| player.step_frame(host)),
            Command::StepStatement => {
                self.is_inspecting = true;
                self.with_player(|player, host| player.step_statement(host));
            }
            Command::Rewind => player.rewind(JUMP_FRAMES),
            Command::Slower => player.speed = player.speed.slower(),
            Command::Faster | Command::FastForward => player.speed = player.speed.faster(),
            Command::SkipReplay => player.skip_replay(),
            Command::QuickSave => {
                player.quick_save();
                self.say(format!("Quick-saved: {} returns here", Command::QuickLoad.keys()));
            }
            Command::QuickLoad if player.quick_load() => self.say("Quick-loaded"),
            Command::QuickLoad => {
                self.say(format!("Nothing to load: {} quick-saves", Command::QuickSave.keys()));
            }
            Command::Restart => session.restart(&self.settings)?,
            Command::Screenshot => self.save_screenshot()?,
            Command::Gif => self.save_gif(),
            Command::KeepGame => self.keep_game()?,
            Command::SaveListing => self.ask_file_name(Box::new(Action::Close)),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn start(&mut self, source: Source) -> Result<()> {
        let opened = source.open(&self.settings.loading)?;
        // The old game goes first, as it may still have to write the store that the new one reads.
        self.show_nothing();
        let session = Session::new(source, opened, &mut self.settings);
        let session = session.inspect_err(|_| self.show_launcher())?;
        if let Some(path) = session.source.path() {
            // The list of recent files is a convenience: a read-only home must not stop the game.
            let _ = recent::add(path);
        }
        if session.source.needs_pick(&session.opened, &self.settings.loading) {
            self.dialog = Some(dialogs::details(&session));
        }
        let greeting = session.greeting();
        self.session = Some(session);
        greeting.into_iter().for_each(|greeting| self.say(greeting));
        Ok(())
    }

    fn reload(&mut self) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        session.reload(&self.settings)?;
        let greeting = session.greeting();
        self.say(greeting.unwrap_or_else(|| "Reloaded".into()));
        Ok(())
    }

    pub(super) fn show_launcher(&mut self) {
        self.show_nothing();
        if self.previews.is_empty() {
            let games = self.settings.games.iter();
            self.previews = games.filter_map(|game| game.preview().ok()).collect();
        }
        let selected = self.launcher.selected.min(self.previews.len().saturating_sub(1));
        self.launcher = dialogs::launcher(&self.previews);
        self.launcher.selected = selected;
    }

    /// Points at one of the launcher's items.
    pub fn select(&mut self, item: usize) {
        self.launcher.selected = item;
    }

    fn show_nothing(&mut self) {
        self.release_keys();
        (self.session, self.message) = (None, None);
    }
}
