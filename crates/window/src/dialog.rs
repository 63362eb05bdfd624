//! The dialog that lies over the game or the launcher.

use eframe::egui::{Button, Context, Id, Modal, Response, RichText, ScrollArea, Ui};
use typein_desktop::app::{Action, App, Item, Menu};

use crate::theme;

const WIDTH: f32 = 660.0;
/// What the frame and the title take of the window.
const MARGIN: f32 = 90.0;

pub fn show(context: &Context, app: &mut App) {
    let Some(menu) = app.dialog() else { return };
    let room = context.content_rect().size();
    // Its own id for each dialog, as egui remembers a size.
    let modal = Modal::new(Id::unique(&menu.title)).show(context, |ui| {
        ui.set_width(WIDTH.min(room.x - 40.0));
        ui.label(theme::heading(&menu.title));
        let height = room.y - MARGIN;
        let body = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        body.auto_shrink([false, !menu.is_browser()]).show(ui, |ui| show_body(ui, menu)).inner
    });
    if let Some(action) = modal.backdrop_response.clicked().then_some(Action::Close).or(modal.inner)
    {
        app.act(action);
    }
}

fn show_body(ui: &mut Ui, menu: &Menu) -> Option<Action> {
    ui.add_space(6.0);
    ui.label(RichText::new(&menu.text).monospace());
    if let Some(typed) = &menu.entry {
        ui.add_space(6.0);
        ui.label(RichText::new(format!("> {typed}_")).monospace().size(16.0).color(theme::ACCENT));
    }
    ui.add_space(8.0);
    let remembered = Id::unique("selected item");
    let previous = ui.data(|data| data.get_temp::<usize>(remembered));
    ui.data_mut(|data| data.insert_temp(remembered, menu.selected));
    let mut chosen = None;
    ui.columns(menu.columns, |columns| {
        for (index, item) in menu.items.iter().enumerate() {
            let button =
                item_button(&mut columns[index / menu.rows()], item, index == menu.selected);
            if index == menu.selected && previous != Some(index) {
                button.scroll_to_me(None);
            }
            if button.clicked() {
                chosen = Some(item.action.clone());
            }
        }
    });
    chosen
}

pub fn item_button(ui: &mut Ui, item: &Item, is_selected: bool) -> Response {
    let button = Button::new(&item.label).right_text(theme::faint(&item.hint)).truncate();
    ui.add(button.selected(is_selected).min_size([ui.available_width(), 0.0].into()))
}
