//! The window: events in, the app's state out.

use std::io::Write;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui::{
    self, Align, CentralPanel, Context, Event, Frame, Label, Layout, Panel, RawInput, RichText,
    ScrollArea, Ui, ViewportCommand,
};
use typein_desktop::Source;
use typein_desktop::app::{Action, App, Request};
use typein_machine::{Kind, Output};
use typein_player::{Command, Surface};

use crate::inspector::Inspector;
use crate::keys::{self, Keys};
use crate::launcher::Launcher;
use crate::library::Shelf;
use crate::scene::Scene;
use crate::stage::Stage;
use crate::{dialog, theme};

const STATUS_HEIGHT: f32 = 28.0;
/// egui paints twice for a request with no delay, so that a layout can settle. A picture need not.
const PAINT_ONCE: Duration = Duration::from_nanos(1);

pub struct Window<'a> {
    app: &'a mut App,
    context: Context,
    /// What was last painted.
    scene: Scene,
    next_tick: Instant,
    keys: Keys,
    /// The app's events that came together with typing in a field.
    held_back: Vec<Event>,
    stage: Stage,
    launcher: Launcher,
    shelf: Shelf,
    inspector: Inspector,
    title: String,
    /// The machine whose glyphs the fonts have.
    machine: Option<Kind>,
    file_dialog: Option<JoinHandle<Option<PathBuf>>>,
    is_closing: bool,
}

impl<'a> Window<'a> {
    pub fn new(app: &'a mut App, context: &Context) -> Self {
        theme::apply(context);
        app.set_surface(Surface::Window);
        let (keys, stage, launcher, inspector, title) = Default::default();
        Window {
            app,
            context: context.clone(),
            scene: Scene::default(),
            next_tick: Instant::now(),
            keys,
            held_back: Vec::new(),
            stage,
            launcher,
            shelf: Shelf::default(),
            inspector,
            title,
            machine: None,
            file_dialog: None,
            is_closing: false,
        }
    }

    /// Whether the user has asked to leave.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// Keys belong to the app, as egui would move a focus with Tab and click with Space. Only while
    /// one of the inspector's fields has the keyboard does egui get those that edit text.
    pub fn take_input(&mut self, input: &mut RawInput) {
        let is_typing = self.context.text_edit_focused() && self.app.dialog().is_none();
        let is_for_field = |event: &Event| is_typing && keys::edits_text(event);
        let mut for_app = std::mem::take(&mut self.held_back);
        let fresh = input.events.iter().filter(|event| !is_for_field(event)).cloned();
        // The field gets its text only as it is painted, and Ctrl+R must not overtake that.
        if input.events.iter().any(is_for_field) {
            self.held_back.extend(fresh);
            self.context.request_repaint();
        } else {
            for_app.extend(fresh);
        }
        self.keys.take(&for_app, self.app);
        input.events.retain(|event| match event {
            Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) => {
                is_for_field(event)
            }
            _ => true,
        });
        self.stage.take_mouse(&input.events, self.app);
        if let Some(file) = input.dropped_files.drain(..).next() {
            self.open(file.path().to_owned());
        }
    }

    /// Runs the app between paintings, asks for one if it now looks different, and returns when to
    /// call again.
    pub fn tick_if_due(&mut self) -> Instant {
        if Instant::now() >= self.next_tick {
            self.tick();
            if Scene::of(self.app) != self.scene {
                self.context.request_repaint_after(PAINT_ONCE);
            }
        }
        self.next_tick
    }

    /// Brings the app up to date with the input that it has just had.
    pub fn prepare_to_paint(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.is_closing {
            // The app may first have to ask about typed lines.
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.app.act(Action::Do(Command::Quit));
        }
        self.tick();
        let before = std::mem::replace(&mut self.scene, Scene::of(self.app));
        if before.surroundings != self.scene.surroundings {
            self.context.request_repaint();
        }
        let title =
            self.app.playing().map_or("typein".into(), |playing| playing.title() + " - typein");
        if title != self.title {
            self.title.clone_from(&title);
            self.context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.show_status(ui);
        if self.app.session().is_some() {
            self.show_game(ui);
        } else if self.app.library().is_some() {
            self.shelf.show(ui, self.app);
        } else {
            self.shelf = Shelf::default();
            CentralPanel::default().show(ui, |ui| self.launcher.show(ui, self.app));
        }
        dialog::show(ui.ctx(), self.app);
    }

    pub fn finish_writing(&mut self) {
        self.app.finish_writing();
    }

    fn tick(&mut self) {
        let chosen = self.file_dialog.take_if(|dialog| dialog.is_finished());
        if let Some(path) = chosen.and_then(|dialog| dialog.join().ok()?) {
            self.open(path);
        }
        let wait = self.app.tick();
        self.next_tick = Instant::now() + wait;
        self.app.take_requests().into_iter().for_each(|request| self.serve(request));
    }

    fn open(&mut self, path: PathBuf) {
        self.app.act(Action::Play(Source::File(path, None)));
    }

    fn serve(&mut self, request: Request) {
        let context = &self.context;
        match request {
            Request::Quit => {
                self.is_closing = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Request::ToggleFullScreen => {
                context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full_screen(context)));
            }
            Request::Paste => {
                self.app.say("Copy a listing, then paste it here");
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Request::SystemFileDialog => {
                self.file_dialog = Some(std::thread::spawn(|| rfd::FileDialog::new().pick_file()));
            }
            Request::Send(Output::Clipboard(text)) => {
                // egui hands it over when it next paints.
                context.copy_text(text);
                context.request_repaint_after(PAINT_ONCE);
            }
            Request::Send(Output::Line(line)) => {
                // The game goes on even if nobody reads its console.
                let _ = writeln!(std::io::stdout(), "{}", typein_listing::printable(&line));
            }
            Request::Send(_) => {}
        }
    }

    fn show_status(&mut self, ui: &mut Ui) {
        let status = self.app.status();
        let is_playing = self.app.session().is_some() && self.app.dialog().is_none();
        if status.is_empty() && is_playing && is_full_screen(ui.ctx()) {
            return;
        }
        Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hints = Label::new(theme::faint(self.app.hints())).sense(egui::Sense::click());
                let has_room = status.len() < 50 && ui.available_width() > 640.0;
                if (status.is_empty() || has_room) && ui.add(hints).clicked() {
                    self.app.act(Action::Do(Command::Help));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(status).color(theme::ACCENT)).truncate());
                });
            });
        });
    }

    fn show_game(&mut self, ui: &mut Ui) {
        let machine = self.app.session().map(|session| session.program().machine);
        if std::mem::replace(&mut self.machine, machine) != machine {
            machine.into_iter().for_each(|machine| theme::use_glyphs(ui.ctx(), machine));
        }
        if self.app.is_inspecting {
            self.inspector.show(ui, self.app);
        }
        if let Some(fault) = self.app.session().and_then(|session| session.fault()) {
            let height = ui.available_height() / 3.0;
            Panel::bottom("fault").resizable(false).show(ui, |ui| {
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        ui.label(RichText::new(fault).monospace().color(theme::FAULT));
                    },
                );
            });
        }
        let backdrop = Frame::NONE.fill(theme::STAGE);
        CentralPanel::default().frame(backdrop).show(ui, |ui| {
            if let Some((session, picture)) = self.app.session().zip(self.scene.picture.as_ref()) {
                self.stage.show(ui, session, picture, self.app.dialog().is_some());
            }
        });
    }
}

fn is_full_screen(context: &Context) -> bool {
    context.input(|input| input.viewport().fullscreen.unwrap_or(false))
}
