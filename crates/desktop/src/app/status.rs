//! The line under the picture.

use std::time::{Duration, Instant};

use typein_machine::{Machine, Status};
use typein_player::Speed;

use super::{App, Command, Session};

const MESSAGE_TIME: Duration = Duration::from_secs(5);

impl App {
    /// Shows `message` for a few seconds.
    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Instant::now() + MESSAGE_TIME));
    }

    /// What is going on, in one line that is safe to print on a terminal. It may be empty.
    pub fn status(&self) -> String {
        let mut parts = self.session.as_ref().map(states).unwrap_or_default();
        let message = self.message.as_ref().filter(|message| Instant::now() < message.1);
        parts.extend(message.map(|message| message.0.clone()));
        parts.extend(self.session.as_ref().and_then(|session| session.size.clone()));
        typein_listing::printable(&parts.join(" · ")).replace('\n', " ")
    }

    /// The keys that a newcomer needs first.
    pub fn hints(&self) -> &'static str {
        match (&self.dialog, &self.session) {
            (Some(_), _) => "Enter choose · Esc back",
            (None, Some(_)) => "F1 help · F4 rewind · Ctrl+Q quit",
            (None, None) => "Arrows move · Enter choose · Ctrl+Q quit",
        }
    }
}

fn states(session: &Session) -> Vec<String> {
    let (player, timeline) = (&session.player, session.player.timeline());
    let console = player.console();
    let mut states = Vec::new();
    if player.is_rewinding {
        states.push("Rewinding".into());
    } else if player.is_fast_forwarding {
        states.push("Fast-forward".into());
    } else if console.is_halted() {
        let how = if *console.status() == Status::Ended { "has ended" } else { "has failed" };
        states.push(format!("The cart {how}: {} restarts", Command::Restart.keys()));
    } else if player.is_paused {
        states.push("Paused: F2 plays on".into());
    }
    if timeline.is_replaying() {
        let done = timeline.frame() * 100 / timeline.recording().frames();
        states.push(format!("Replay {done}%: {} skips to its end", Command::SkipReplay.keys()));
    }
    if let Some(frame) = timeline.drift() {
        states.push(format!("Differs from its recording by frame {frame}"));
    }
    if player.speed != Speed::REAL {
        states.push(format!("Speed {}", player.speed));
    }
    let recording = session.recording_path().map(|path| format!("Recording to {}", path.display()));
    states.extend(recording);
    states
}
