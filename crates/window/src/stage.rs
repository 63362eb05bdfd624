//! The machine's picture, and the mouse over it.

use eframe::egui::{
    Color32, ColorImage, CursorIcon, Event, PointerButton, Pos2, Rect, TextureHandle,
    TextureOptions, Ui, Vec2, pos2,
};
use typein_desktop::app::App;
use typein_machine::{Kind, Picture};
use typein_player::Session;

/// A picture on the graphics card.
#[derive(Default)]
pub struct Canvas {
    shown: Option<(Picture, TextureHandle)>,
}

impl Canvas {
    /// Paints `picture` in the middle of `room`, each pixel a whole number of the monitor's where
    /// there is room for that, and returns where. Some border may be cropped for a larger scale.
    pub fn paint(&mut self, ui: &Ui, machine: Kind, picture: &Picture, room: Rect) -> Rect {
        let density = ui.ctx().pixels_per_point();
        let size = Vec2::new(picture.width as f32, picture.height as f32);
        let size = size * scale(machine, room.size() * density) / density;
        let corner = ((room.center() - size / 2.0) * density).round() / density;
        let area = Rect::from_min_size(corner, size);
        self.paint_at(ui, picture, area, room);
        area
    }

    /// Paints `picture` over `area`, as far as that is in `room`.
    pub fn paint_at(&mut self, ui: &Ui, picture: &Picture, area: Rect, room: Rect) {
        let (shown, texture) = self.shown.get_or_insert_with(|| {
            (picture.clone(), ui.ctx().load_texture("picture", image_of(picture), FILTER))
        });
        if shown != picture {
            shown.clone_from(picture);
            texture.set(image_of(picture), FILTER);
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter_at(room).image(texture.id(), area, whole, Color32::WHITE);
    }
}

/// How many times over a machine's picture is shown in a room of so many pixels.
pub fn scale(machine: Kind, room: Vec2) -> f32 {
    let (width, height) = machine.essential_size();
    let fit = (room / Vec2::new(width as f32, height as f32)).min_elem().max(0.0);
    if fit >= 1.0 { fit.floor() } else { fit }
}

const FILTER: TextureOptions =
    TextureOptions { minification: eframe::egui::TextureFilter::Linear, ..TextureOptions::NEAREST };

fn image_of(picture: &Picture) -> ColorImage {
    let pixels = picture.colours().map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
    ColorImage::new([picture.width, picture.height], pixels.collect())
}

#[derive(Default)]
pub struct Stage {
    canvas: Canvas,
    /// Where the picture was painted, and the size of its pixels.
    painted: Option<(Rect, f32)>,
}

impl Stage {
    pub fn show(&mut self, ui: &Ui, session: &Session, picture: &Picture, is_covered: bool) {
        let area = self.canvas.paint(ui, session.program().machine, picture, ui.max_rect());
        self.painted = Some((area, area.width() / picture.width as f32));
        // An arrow would hide the pointer that the program draws.
        let is_running = session.player.until_next_frame().is_some() && !is_covered;
        if session.draws_own_pointer() && is_running && ui.rect_contains_pointer(area) {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    pub fn take_mouse(&self, events: &[Event], app: &mut App) {
        let Some((controls, (area, pixel_size))) = app.controls().zip(self.painted) else { return };
        for event in events {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = *event {
                let pixel = ((pos - area.min) / pixel_size).floor();
                controls.point(pixel.x as i16, pixel.y as i16);
            }
            match *event {
                Event::PointerButton { pos, button, pressed, .. }
                    if !pressed || area.contains(pos) =>
                {
                    controls.click(button_bit(button), pressed);
                }
                Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                    controls.scroll(delta.y.signum() as i8);
                }
                _ => {}
            }
        }
    }
}

fn button_bit(button: PointerButton) -> u8 {
    match button {
        PointerButton::Primary => 1,
        PointerButton::Secondary => 2,
        PointerButton::Middle => 4,
        _ => 0,
    }
}
