//! Pictures of a program at play.

use typein_machine::{Machine, Picture, Program, Status};

use super::PackError;
use crate::Trials;
use crate::compare::Trial;

/// Plays the recording if there is one, and else generated input, for so many frames at most. Every
/// `interval`th picture is shown to `watch`, and the one with the most detail is returned. An
/// error that stops the program is added to `notes`.
pub(super) fn film(
    program: &Program,
    trials: &Trials,
    (frames, interval): (u64, u64),
    notes: &mut Vec<String>,
    mut watch: impl FnMut(&Picture) -> Result<(), PackError>,
) -> Result<Picture, PackError> {
    let trials = Trials { frames: Some(frames), ..trials.clone() };
    // The first generated run has long pauses.
    let trial = Trial::all(program, &trials).swap_remove(usize::from(trials.recording.is_none()));
    let mut console = trial.start(program);
    let (mut best, mut most_detail) = (console.picture(), 0);
    for frame in 0..trial.frames.min(frames) {
        console.run_frame(&trial.input_at(frame));
        let has_stopped = *console.status() != Status::Running;
        if frame % interval == 0 || has_stopped {
            let picture = console.picture();
            watch(&picture)?;
            let detail = picture.pixels.windows(2).filter(|pair| pair[0] != pair[1]).count();
            // Early pictures may be of a screen that has yet to be cleared.
            if detail >= most_detail || frame < frames / 8 {
                (best, most_detail) = (picture, detail);
            }
        }
        if has_stopped {
            break;
        }
    }
    if let Status::Error(fault) = console.status() {
        let (message, frame) = (&fault.message, trial.frames.min(frames));
        notes.push(format!("in its first {frame} frames the entry stops with an error: {message}"));
    }
    Ok(best)
}
