//! The games side by side, with the other ways to start under them.

use eframe::egui::{
    Frame, Label, Margin, Response, RichText, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2,
};
use typein_desktop::Preview;
use typein_desktop::app::App;

use crate::dialog::item_button;
use crate::stage::Canvas;
use crate::theme;

const PICTURE_HEIGHT: f32 = 258.0;
const KEY_WIDTH: f32 = 70.0;
const HEADING_WIDTH: f32 = 96.0;
/// The least that a button takes.
const ITEM_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct Launcher {
    canvases: Vec<Canvas>,
    /// The item that was last brought into sight.
    followed: usize,
}

impl Launcher {
    pub fn show(&mut self, ui: &mut Ui, app: &mut App) {
        let responses = ScrollArea::vertical().show(ui, |ui| self.show_choices(ui, app)).inner;
        let has_moved = ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0));
        for (index, response) in responses.iter().enumerate() {
            if response.clicked() {
                app.select(index);
                return app.act(app.launcher().items[index].action.clone());
            } else if response.hovered() && has_moved {
                app.select(index);
                self.followed = index;
            }
        }
    }

    /// One response for each of the launcher's items.
    fn show_choices(&mut self, ui: &mut Ui, app: &App) -> Vec<Response> {
        let (menu, previews) = (app.launcher(), app.previews());
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::heading(&menu.title));
            ui.label(theme::faint(&menu.text));
        });
        self.canvases.resize_with(previews.len(), Canvas::default);
        let mut responses = Vec::new();
        ui.columns(previews.len().max(1), |columns| {
            for (index, (preview, canvas)) in previews.iter().zip(&mut self.canvases).enumerate() {
                responses.push(show_card(
                    &mut columns[index],
                    preview,
                    canvas,
                    index == menu.selected,
                ));
            }
        });
        ui.add_space(6.0);
        for group in menu.items[previews.len()..].chunk_by(|_, next| next.heading.is_none()) {
            ui.horizontal_top(|ui| {
                let heading = Label::new(theme::faint(group[0].heading.unwrap_or_default()));
                ui.add_sized([HEADING_WIDTH, ui.spacing().interact_size.y], heading);
                let count = ((ui.available_width() / ITEM_WIDTH) as usize).max(1);
                ui.columns(count, |columns| {
                    for (item, place) in group.iter().zip((0..count).cycle()) {
                        let is_selected = responses.len() == menu.selected;
                        responses.push(item_button(&mut columns[place], item, is_selected));
                    }
                });
            });
            ui.add_space(4.0);
        }
        ui.label(theme::faint(menu.items.get(menu.selected).map_or("", |item| &item.about)));
        if std::mem::replace(&mut self.followed, menu.selected) != menu.selected {
            responses.get(menu.selected).inspect(|response| response.scroll_to_me(None));
        }
        responses
    }
}

fn show_card(ui: &mut Ui, preview: &Preview, canvas: &mut Canvas, is_selected: bool) -> Response {
    let outline = Stroke::new(2.0, if is_selected { theme::ACCENT } else { theme::STAGE });
    let card = Frame::new()
        .fill(theme::STAGE)
        .stroke(outline)
        .corner_radius(6)
        .inner_margin(Margin::same(6));
    let show = |ui: &mut Ui| {
        let game = preview.game;
        let width = ui.available_width();
        let (room, _) =
            ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT.min(width)), Sense::hover());
        canvas.paint(ui, game.machine, &preview.picture, room);
        ui.label(theme::heading(game.title));
        ui.label(theme::faint(format!("{}. {}", game.machine, game.credit)).size(13.0));
        ui.label(RichText::new(game.rules).size(14.0));
        ui.add_space(4.0);
        // A `Grid` would take a frame to find its rows' heights, and draw them askew meanwhile.
        for (key, effect) in game.keys {
            ui.horizontal_top(|ui| {
                let key = ui.label(RichText::new(*key).size(14.0).color(theme::ACCENT));
                ui.add_space((KEY_WIDTH - key.rect.width()).max(0.0));
                ui.add(Label::new(RichText::new(*effect).size(14.0)).wrap());
            });
        }
    };
    let builder = UiBuilder::new().sense(Sense::click()).layout(eframe::egui::Layout::default());
    ui.scope_builder(builder, |ui| card.show(ui, show)).response
}
