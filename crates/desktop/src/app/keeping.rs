//! Files that the user asks for while playing: pictures, saved games and listings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use typein_listing::{Format, losses, save};
use typein_machine::{Kind, Machine};
use typein_player::encode_png;

use super::{Action, App, dialogs};
use crate::paths::{data_folder, file_stem, format_of, unused_path};
use crate::{recent, write_atomically};

const GIF_SECONDS: u32 = 10;

impl App {
    pub(super) fn save_screenshot(&mut self) -> Result<()> {
        let Some(session) = &self.session else { return Ok(()) };
        let console = session.player.console();
        let png = encode_png(&console.picture(), capture_scale(console.kind()))?;
        let path = write_new(&session.program().name, "png", &png)?;
        self.say(format!("Saved {}", path.display()));
        Ok(())
    }

    pub(super) fn save_gif(&mut self) {
        let Some(session) = &self.session else { return };
        let (clip, program) = (session.player.clip(GIF_SECONDS), session.program().clone());
        self.jobs.push(std::thread::spawn(move || {
            let gif = clip.into_gif(capture_scale(program.machine)).map_err(Into::into);
            match gif.and_then(|gif| write_new(&program.name, "gif", &gif)) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(cause) => format!("No GIF: {cause:#}"),
            }
        }));
        self.say("Drawing the GIF…");
    }

    pub(super) fn collect_jobs(&mut self) {
        let finished: Vec<_> = self.jobs.extract_if(.., |job| job.is_finished()).collect();
        finished.into_iter().flat_map(|job| job.join()).for_each(|message| self.say(message));
    }

    pub(super) fn keep_game(&mut self) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        session.player.seal();
        let bytes = session.player.timeline().recording().to_bytes();
        let path = write_new(&session.program().name, "rec", &bytes)?;
        let _ = recent::add(&path);
        self.say(format!("Saved {}: open it to play on from here", path.display()));
        Ok(())
    }

    pub(super) fn ask_file_name(&mut self, then: Box<Action>) {
        let Some(session) = &self.session else { return };
        let program = session.program();
        let ending = if program.machine == Kind::Pico8 { "p8" } else { "bas" };
        let suggestion = unused_path(Path::new(""), &file_stem(&program.name), ending);
        self.dialog = Some(dialogs::file_name(&suggestion, then));
    }

    pub(super) fn save_listing(&mut self, path: &Path, then: Action) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let program = session.program_now();
        let bytes = save(&program, format_of(path, program.machine).unwrap_or(Format::Text))?;
        write_atomically(path, &bytes)?;
        session.mark_lines_saved();
        let _ = recent::add(path);
        let saved =
            [format!("Saved {}", path.display())].into_iter().chain(losses(&program, &bytes));
        self.say(saved.collect::<Vec<_>>().join(", but "));
        self.act(then);
        Ok(())
    }
}

impl Drop for App {
    /// However the program ends, typed lines and a GIF under way are not lost.
    fn drop(&mut self) {
        self.jobs.drain(..).for_each(|job| _ = job.join());
        let Some(session) = self.session.as_ref().filter(|session| session.has_unsaved_lines())
        else {
            return;
        };
        let text = typein_listing::to_text(&session.program_now());
        if let Ok(path) = write_to_data_folder("unsaved", "bas", text.as_bytes()) {
            let _ = recent::add(&path);
        }
    }
}

/// Big enough to be posted as it is.
fn capture_scale(machine: Kind) -> u8 {
    if machine == Kind::Pico8 { 4 } else { 2 }
}

/// Writes a new file in the working folder or, failing that, in the data folder.
fn write_new(name: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let stem = file_stem(name);
    let path = unused_path(Path::new(""), &stem, ending);
    match write_atomically(&path, bytes) {
        Ok(()) => Ok(path),
        Err(cause) => write_to_data_folder(&stem, ending, bytes).context(cause),
    }
}

fn write_to_data_folder(stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let folder = data_folder()?;
    std::fs::create_dir_all(&folder)?;
    let path = unused_path(&folder, stem, ending);
    write_atomically(&path, bytes).map(|()| path)
}
