use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Widget;
use typein_desktop::app::Playing;
use typein_machine::{Machine, Pad, Picture};
use typein_player::{Command, Session};

use super::{PixelMap, View, wrapped, wrapped_height};
use crate::pictures::{Graphics, blocks, text};

impl View {
    /// Draws the machine's screen and any fault, and says if it wants a larger terminal.
    pub(super) fn draw_game(
        &mut self,
        playing: &Playing,
        is_covered: bool,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Option<String> {
        let session = &playing.session;
        let fault = session.fault().unwrap_or_default();
        let fault_rows = if fault.is_empty() { 0 } else { wrapped_height(&fault, area.width) };
        let [room, fault_area] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(fault_rows.min(area.height / 2)),
        ])
        .areas(area);
        wrapped(&fault).light_red().render(fault_area, buffer);

        let console = session.player.console();
        let screen = console.text_screen().filter(|screen| screen.is_shown);
        let (picture, close_up) = (console.picture(), self.close_up.take());
        let wanted = screen.as_ref().map_or(blocks::full_size(&picture), text::full_size);
        let is_cramped = area.width < wanted.width || area.height < wanted.height;
        let advice = format!("Scaled down: wants {}x{}", wanted.width, wanted.height + 1);
        if let Some(screen) = screen.filter(|screen| text::fits(screen, room)) {
            let area = text::draw(&screen, room, buffer);
            self.pixel_map = Some(PixelMap::of_text(&screen, console.kind(), area));
            return (is_cramped && !is_covered).then_some(advice);
        }
        let can_zoom = is_cramped && self.abilities.graphics == Graphics::Blocks;
        // What is aimed at with a pointer must be seen exactly. Other games need the whole field.
        let zoom = Command::Zoom.keys(session.surface);
        if can_zoom && session.draws_own_pointer() != playing.is_zoom_turned {
            self.close_up = close_up;
            self.draw_close_up(&picture, is_steering(session), room, buffer);
            return (!is_covered).then(|| format!("Part of the picture: {zoom} shows it all"));
        }
        self.draw_picture(&picture, is_covered, room, buffer);
        let advice = if can_zoom { format!("{advice}, or {zoom}") } else { advice };
        (is_cramped && self.image.is_none() && !is_covered).then_some(advice)
    }

    fn draw_close_up(
        &mut self,
        whole: &Picture,
        is_steering: bool,
        room: Rect,
        buffer: &mut Buffer,
    ) {
        let close_up = self.close_up.get_or_insert_default();
        let part =
            close_up.part(whole, [room.width.into(), 2 * usize::from(room.height)], is_steering);
        let corner = close_up.corner();
        self.draw_picture(&part, true, room, buffer);
        self.pixel_map.iter_mut().for_each(|map| map.corner = corner);
    }
}

/// Whether an arrow has been down in the last few frames, which the picture may only now show.
fn is_steering(session: &Session) -> bool {
    let timeline = session.player.timeline();
    let lately = timeline.frame().saturating_sub(6)..timeline.frame();
    let mut inputs = lately.filter_map(|frame| timeline.recording().input_at(frame));
    inputs.any(|input| input.pads.iter().any(|pad| pad.holds(Pad::DIRECTIONS)))
}
