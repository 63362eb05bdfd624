//! typein in a desktop window.
//!
//! This crate serves the `typein` command. It is not an interface for other programs.

mod dialog;
mod event_loop;
mod glyph_font;
mod inspector;
mod keys;
mod launcher;
mod library;
mod scene;
mod stage;
mod theme;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use anyhow::{Result, anyhow};
use eframe::egui::ViewportBuilder;
use typein_desktop::app::App;

use window::Window;

/// Room for a cart's picture five times over, and a home computer's two or three times.
const FIRST_SIZE: [f32; 2] = [1000.0, 750.0];
const LEAST_SIZE: [f32; 2] = [400.0, 330.0];

/// Shows `app` in a window until the user leaves. It fails only if no window can be opened.
pub fn show(app: &mut App, is_full_screen: bool) -> Result<()> {
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_title("typein")
            .with_app_id("typein")
            .with_inner_size(FIRST_SIZE)
            .with_min_inner_size(LEAST_SIZE)
            .with_fullscreen(is_full_screen),
        dithering: false,
        ..Default::default()
    };
    // winit panics if a library such as libxkbcommon is missing. That is just "no window".
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let mut print_panic = Some(print_panic);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        event_loop::run(options, |context| {
            print_panic.take().into_iter().for_each(std::panic::set_hook);
            Window::new(app, context)
        })
    }));
    let has_opened = print_panic.map(std::panic::set_hook).is_none();
    match outcome {
        Ok(outcome) => outcome.map_err(|cause| anyhow!("{}", last_clause(&cause.to_string()))),
        Err(panic) if has_opened => resume_unwind(panic),
        Err(panic) => Err(anyhow!(
            "{}",
            panic.downcast_ref::<String>().map_or("a library is missing", |text| text)
        )),
    }
}

/// winit's messages start with a place in its own source.
fn last_clause(message: &str) -> &str {
    message.rsplit(": ").next().unwrap_or(message).trim_end_matches('.')
}
