//! A Windows console has no event for a paste: the text comes as keys, faster than anyone types.

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind};

use crate::events::Stamped;
use crate::keys::has_control;

/// Fewer different characters may be a chord, or auto-repeat that has piled up. They stay keys.
const LEAST_CHARACTERS: usize = 6;
/// The longest wait for the next key: while the keys may be a player's, and once they are a paste,
/// which arrives in pieces.
const TYPED_GAP: Duration = Duration::from_millis(2);
const PASTED_GAP: Duration = Duration::from_millis(100);

/// `first` and the events that come hard after it, with their text as one paste if it is one.
/// `next` waits up to a given time for an event.
pub fn gather(first: Stamped, mut next: impl FnMut(Duration) -> Option<Stamped>) -> Vec<Stamped> {
    let (time, mut event) = (first.1, Some(first));
    let (mut events, mut text, mut different) = (Vec::new(), String::new(), BTreeSet::new());
    let mut pressed = None;
    while let Some(stamped) = event {
        let character = character_of(&stamped.0, &mut pressed);
        text.extend(character);
        different.extend(character);
        events.push((stamped, character.is_some()));
        // A mouse that keeps moving must not keep the burst going.
        event = match (&events[events.len() - 1].0.0, different.len()) {
            (_, 0) | (Event::Mouse(_), ..LEAST_CHARACTERS) => None,
            (Event::Mouse(_), _) => next(Duration::ZERO),
            (_, ..LEAST_CHARACTERS) => next(TYPED_GAP),
            _ => next(PASTED_GAP),
        };
    }
    let paste = (different.len() >= LEAST_CHARACTERS).then_some((Event::Paste(text), time));
    events.retain(|&(_, is_text)| paste.is_none() || !is_text);
    events.into_iter().map(|event| event.0).chain(paste).collect()
}

/// What an event adds to a paste. `pressed` is the key that last went down.
fn character_of(event: &Event, pressed: &mut Option<KeyCode>) -> Option<char> {
    let Event::Key(key) = event else { return None };
    if key.kind == KeyEventKind::Release {
        // A character that is not on the keyboard may come as an Alt code, which has only a release.
        let is_alone = pressed.take() != Some(key.code);
        return key.code.as_char().filter(|character| is_alone && !character.is_ascii());
    }
    *pressed = Some(key.code);
    match (key.code, has_control(key.modifiers)) {
        (KeyCode::Char(character), false) => Some(character),
        (KeyCode::Tab, false) => Some('\t'),
        (KeyCode::Enter, false) => Some('\r'),
        (KeyCode::Enter | KeyCode::Char('j'), true) => Some('\n'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use ratatui::crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;

    /// The events of `text` as a console sends them. `|` is a pause of 20 ms.
    fn gathered(text: &str) -> Vec<Event> {
        let (mut queue, mut gap) = (Vec::new(), Duration::ZERO);
        for character in text.chars() {
            let (code, modifiers) = match character {
                '|' => {
                    gap = Duration::from_millis(20);
                    continue;
                }
                '\r' => (KeyCode::Enter, KeyModifiers::NONE),
                '\n' => (KeyCode::Enter, KeyModifiers::CONTROL),
                '@' => (KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT),
                _ => (KeyCode::Char(character), KeyModifiers::NONE),
            };
            let kinds = [KeyEventKind::Press, KeyEventKind::Release];
            for kind in kinds.into_iter().skip(usize::from(character == '“')) {
                let event = Event::Key(KeyEvent::new_with_kind(code, modifiers, kind));
                queue.push((std::mem::take(&mut gap), event));
            }
        }
        let (now, mut queue) = (Instant::now(), queue.into_iter().peekable());
        let first = (queue.next().unwrap().1, now);
        let next = |wait| queue.next_if(|event| event.0 <= wait).map(|event| (event.1, now));
        let events = gather(first, next).into_iter().map(|event| event.0);
        events.filter(|event| !event.is_key_release()).collect()
    }

    #[test]
    fn a_burst_of_text_is_one_paste_even_in_pieces() {
        let listing = "10 PRINT@0,“é\r\n20 GO|TO 10\r";
        assert_eq!(gathered(listing), [Event::Paste(listing.replace('|', ""))]);
    }

    #[test]
    fn chords_auto_repeat_and_typing_stay_keys() {
        for (text, keys) in [("zxes", 4), ("xxxxxxxxxxxx", 12), ("r|u|n|n|i|n|g|s", 1)] {
            let events = gathered(text);
            assert!(events.len() == keys && events.iter().all(Event::is_key_press), "{events:?}");
        }
    }
}
