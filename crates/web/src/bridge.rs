//! The requests that the page's script makes. `web/page/types.d.ts` is the other side of them.

use serde::Deserialize;
use serde_json::{Value, json};
use typein_player::Recording;

use crate::draft::{self, Draft};
use crate::game::{Game, Launch, Order};
use crate::{Result, link, review};

/// Milliseconds on a clock that never goes back.
pub type Clock = fn() -> f64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Plays the recording in the file buffer, which may have no frames.
    PlayFile(Launch),
    PlayDraft(Draft, Launch),
    Game(Order),
    /// Makes a draft of whatever is in the file buffer.
    Import {
        name: String,
        pick: Option<String>,
    },
    Review(Draft),
    Tidy(Draft),
    Download(Draft),
    ToLink(Draft),
    FromLink(String),
}

#[derive(Default)]
pub struct Bridge {
    /// The request, and then its reply.
    message: Vec<u8>,
    /// Bytes that go with a request.
    file: Vec<u8>,
    game: Option<Game>,
    /// The picture as RGBA.
    pixels: Vec<u8>,
    /// The latest frames' sound, as little-endian 16-bit samples.
    sound: Vec<u8>,
}

impl Bridge {
    pub fn buffer(&mut self, number: usize) -> &mut Vec<u8> {
        match number {
            0 => &mut self.message,
            1 => &mut self.file,
            2 => &mut self.pixels,
            _ => &mut self.sound,
        }
    }

    pub fn answer(&mut self, clock: Clock) {
        let request = serde_json::from_slice(&self.message).map_err(|cause| cause.to_string());
        let reply = match request.and_then(|request| self.serve(request, clock)) {
            Ok(value) => json!({ "value": value }),
            Err(message) => json!({ "error": message }),
        };
        self.message = reply.to_string().into_bytes();
    }

    fn serve(&mut self, request: Request, clock: Clock) -> Result<Value> {
        let file = std::mem::take(&mut self.file);
        Ok(match request {
            Request::PlayFile(launch) => {
                let recording = Recording::from_bytes(&file).map_err(|cause| cause.to_string())?;
                self.game.insert(Game::of_recording(recording, launch)?).describe()
            }
            Request::PlayDraft(draft, launch) => {
                self.game.insert(Game::of_draft(draft, launch)?).describe()
            }
            Request::Game(order) => {
                let game = self.game.as_mut().ok_or("no program is running")?;
                game.obey(order, clock, &mut self.pixels, &mut self.sound)
            }
            Request::Import { name, pick } => json!(draft::import(&name, &file, pick)?),
            Request::Review(draft) => review::review(&draft)?,
            Request::Tidy(draft) => json!(draft.tidied()?),
            Request::Download(draft) => json!(draft.as_file()?),
            Request::ToLink(draft) => json!(link::encode(&draft)?),
            Request::FromLink(fragment) => json!(link::decode(&fragment)?),
        })
    }
}

#[cfg(test)]
mod tests;
