//! What each command and menu item does.

use std::path::Path;

use anyhow::Result;
use typein_catalog::spec;
use typein_listing::Options;
use typein_player::{Command, Reply, Surface};

use super::{Action, App, Playing, Request, browser, dialogs};
use crate::paths::folder_of;
use crate::sound::Speaker;
use crate::{Opened, Source, recent};

impl App {
    /// Does what a command or a menu item asks.
    pub fn act(&mut self, action: Action) {
        self.revision += 1;
        let entry = self.dialog.take().and_then(|dialog| dialog.entry).unwrap_or_default();
        if let Some(work) = self.playing().and_then(|playing| playing.work_at_risk(&action)) {
            self.dialog = Some(dialogs::unsaved(work, action));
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
                if self.playing().is_none_or(|playing| !playing.source.is_same_file(&source)) {
                    self.settings.loading = loading;
                }
                self.settings.resume = true;
                self.open(source)?;
            }
            Action::PlayNext(step) => self.play_from_library(step)?,
            Action::ToggleFavourite => self.toggle_favourite()?,
            Action::Reload => self.reload()?,
            Action::Steer(steering) => {
                self.session_mut().into_iter().for_each(|it| it.choose_steering(steering));
            }
            Action::SteerAsTyped => match entry.parse() {
                Ok(steering) => self.act(Action::Steer(Some(steering))),
                Err(cause) => self.dialog = Some(dialogs::steering(entry, &cause)),
            },
            Action::Browse(folder) => {
                self.dialog = Some(browser::browse(&folder, "", self.surface == Surface::Window));
            }
            Action::SystemFileDialog => self.requests.push(Request::SystemFileDialog),
            Action::AskFileName(then) => self.ask_file_name(then),
            Action::SaveTyped(then) if Path::new(entry).exists() => {
                self.dialog = Some(dialogs::overwrite(entry.into(), then));
            }
            Action::SaveTyped(then) => self.save_listing(Path::new(entry), *then)?,
            Action::SaveOver(path, then) => self.save_listing(&path, *then)?,
            Action::Discard(then) => {
                self.playing.iter_mut().for_each(Playing::mark_saved);
                self.act(*then);
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Zoom if self.surface == Surface::Window => {}
            _ if !command.is_offered(self.surface) => self.say("That needs the window"),
            Command::Quit => self.requests.push(Request::Quit),
            Command::FullScreen => self.requests.push(Request::ToggleFullScreen),
            Command::Paste => self.requests.push(Request::Paste),
            Command::Launcher => self.go_back(),
            Command::Open => {
                let file = self.playing().and_then(|playing| playing.source.path());
                self.act(Action::Browse(file.map_or(Path::new("."), folder_of).to_owned()));
            }
            Command::Mute => {
                self.speaker = self.speaker.is_none().then(Speaker::open);
                self.say(if self.speaker.is_some() { "Sound on" } else { "Sound off" });
            }
            _ => self.obey_in_game(command)?,
        }
        Ok(())
    }

    fn obey_in_game(&mut self, command: Command) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        match command {
            Command::Help => self.dialog = Some(dialogs::help(playing, self.library.as_ref())),
            Command::Details => self.dialog = Some(dialogs::details(playing)),
            Command::Keys if spec(playing.session.program().machine).play.has_buttons => {
                self.say("A cart reads buttons, which the arrows and pads already are");
            }
            Command::Keys => {
                let present = playing.session.controls().steering().to_string();
                self.dialog = Some(dialogs::steering(&present, ""));
            }
            Command::Zoom => playing.is_zoom_turned ^= true,
            Command::Inspector => self.is_inspecting ^= true,
            Command::Restart => self.is_inspecting |= !playing.restart(&self.settings)?,
            Command::SaveListing => self.ask_file_name(Box::new(Action::Close)),
            _ => {
                self.is_inspecting |= command == Command::StepStatement;
                let reply = self.with_devices(|session, devices| session.obey(command, devices));
                if let Some(Reply::Capture(capture)) = reply {
                    self.save_capture(capture);
                }
            }
        }
        Ok(())
    }

    pub(super) fn start(&mut self, source: Source, opened: Opened) -> Result<()> {
        // The old game goes first, as it may still have to write the store that the new one reads.
        self.close_game();
        let playing = Playing::new(source, opened, &mut self.settings, self.surface);
        let playing = playing.inspect_err(|_| {
            if self.library.is_none() {
                self.show_launcher();
            }
        })?;
        if let Some(path) = playing.source.path() {
            // The list of recent files is a convenience: a read-only home must not stop the game.
            let _ = recent::add(path, playing.source.pick());
        }
        if playing.source.needs_pick(&playing.opened, &self.settings.loading) {
            self.dialog = Some(dialogs::details(&playing));
        }
        let summary = self.playing.insert(playing).remarks_summary();
        summary.into_iter().for_each(|summary| self.say(summary));
        Ok(())
    }

    fn reload(&mut self) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        playing.reload(&self.settings)?;
        let summary = playing.remarks_summary();
        self.say(summary.unwrap_or_else(|| "Reloaded".into()));
        Ok(())
    }

    pub(super) fn show_launcher(&mut self) {
        self.close_game();
        self.library = None;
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

    pub(super) fn close_game(&mut self) {
        self.release_keys();
        self.playing = None;
        self.launcher_message.set(String::new());
    }
}
