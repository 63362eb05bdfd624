//! A terminal's key events as presses and releases.
//!
//! Most terminals never say that a key came up. There a key counts as held for a moment after
//! each event, and its auto-repeat keeps it held.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};
use typein_desktop::app::App;
use typein_machine::Key;
use typein_player::{KeyPress, Keystroke};

/// Longer than the gap between auto-repeats, and short enough for a tap to feel like one.
const HOLD: Duration = Duration::from_millis(130);
/// A second key ends the first one's auto-repeat, so a run carries on this long through a jump.
const CARRY: Duration = Duration::from_millis(450);
/// Events closer than this are text sent at once, not a key's auto-repeat.
const BURST: Duration = Duration::from_millis(8);

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Down(KeyPress),
    Up(u32),
}

impl Change {
    pub fn apply(self, app: &mut App) {
        match self {
            Change::Down(press) => app.key_down(press),
            Change::Up(id) => app.key_up(id),
        }
    }
}

struct Held {
    stroke: Keystroke,
    last_event: Instant,
    until: Instant,
    has_repeated: bool,
}

pub struct Keys {
    /// Each event is a keystroke of its own, as at a prompt or in a menu.
    pub is_typing: bool,
    reports_releases: bool,
    held: Vec<Held>,
}

impl Keys {
    pub fn new(reports_releases: bool) -> Self {
        Keys { is_typing: false, reports_releases, held: Vec::new() }
    }

    pub fn take(&mut self, event: KeyEvent, time: Instant) -> Vec<Change> {
        let Some(press) = key_press(event) else { return Vec::new() };
        if !self.reports_releases {
            return self.guess(press, time);
        }
        let stroke = press.stroke;
        let is_known = self.held.iter().any(|held| held.stroke.id == stroke.id);
        if event.kind == KeyEventKind::Press && !is_known {
            self.held.push(Held { stroke, last_event: time, until: time, has_repeated: false });
            return vec![Change::Down(press)];
        }
        // Windows reports auto-repeat as more presses.
        if event.kind != KeyEventKind::Release {
            return vec![Change::Down(KeyPress { is_repeat: true, ..press })];
        }
        // If Shift changed meanwhile, a key comes up under another name than it went down.
        let is_symbol = |key| matches!(key, Key::Char(symbol) if !symbol.is_alphabetic());
        self.release(|held| {
            held.stroke.id == stroke.id || (!is_known && is_symbol(held.stroke.key))
        })
    }

    /// Forgets what is held, as the releases will go to another window.
    pub fn lose_focus(&mut self) {
        self.held.clear();
    }

    /// Releases the keys that have not been heard of lately.
    pub fn expire(&mut self, now: Instant) -> Vec<Change> {
        if self.reports_releases { Vec::new() } else { self.release(|held| held.until <= now) }
    }

    /// Shortens a wait so that it ends when a key is due for release.
    pub fn limit_wait(&self, wait: Duration) -> Duration {
        let guessed = self.held.iter().filter(|_| !self.reports_releases);
        guessed
            .map(|held| held.until.saturating_duration_since(Instant::now()))
            .fold(wait, Duration::min)
    }

    fn guess(&mut self, press: KeyPress, time: Instant) -> Vec<Change> {
        let stroke = press.stroke;
        let is_command = press.control || matches!(stroke.key, Key::Function(_));
        let is_text = !is_command && !is_arrow(stroke.key);
        let mut changes = self.expire(time);
        if let Some(held) = self.held.iter_mut().find(|held| held.stroke.id == stroke.id)
            && !(is_text && time < held.last_event + BURST)
        {
            (held.last_event, held.until, held.has_repeated) = (time, time + HOLD, true);
            changes.push(Change::Down(KeyPress { is_repeat: true, ..press }));
            return changes;
        }
        let is_running = |held: &Held| held.has_repeated && is_arrow(held.stroke.key);
        changes.extend(
            self.release(|held| !is_running(held) || are_opposite(held.stroke.key, stroke.key)),
        );
        self.held.iter_mut().for_each(|held| held.until = held.until.max(time + CARRY));
        changes.push(Change::Down(press));
        if self.is_typing && !is_command {
            changes.push(Change::Up(stroke.id));
        } else {
            self.held.push(Held {
                stroke,
                last_event: time,
                until: time + HOLD,
                has_repeated: false,
            });
        }
        changes
    }

    fn release(&mut self, is_over: impl Fn(&Held) -> bool) -> Vec<Change> {
        self.held
            .extract_if(.., |held| is_over(held))
            .map(|held| Change::Up(held.stroke.id))
            .collect()
    }
}

fn is_arrow(key: Key) -> bool {
    matches!(key, Key::Up | Key::Down | Key::Left | Key::Right)
}

fn are_opposite(one: Key, other: Key) -> bool {
    matches!((one.min(other), one.max(other)), (Key::Up, Key::Down) | (Key::Left, Key::Right))
}

/// AltGr arrives as Ctrl and Alt together, and is neither.
pub fn has_control(modifiers: KeyModifiers) -> bool {
    modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL
}

fn key_press(event: KeyEvent) -> Option<KeyPress> {
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let control = has_control(event.modifiers);
    let key = match event.code {
        KeyCode::Char(typed) if control => match place_of(Key::Char(typed)).unwrap_or(typed) {
            // Nobody expects Ctrl+C to do anything else here.
            'c' => Key::Char('q'),
            'h' => Key::Backspace,
            letter => Key::Char(letter),
        },
        KeyCode::Char(letter) if shift => Key::Char(letter.to_ascii_uppercase()),
        // Only Windows tells Caps Lock from Shift. With it on, a Commodore would get graphics.
        KeyCode::Char(letter) if cfg!(windows) => Key::Char(letter.to_ascii_lowercase()),
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => Key::Shift,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => Key::Commodore,
        _ => return None,
    };
    // Ctrl may come up first, and the release must still be that of the same key.
    let id = identify(event.code.as_char().map_or(key, Key::Char));
    let stroke = Keystroke { id, key, place: place_of(key) };
    Some(KeyPress { stroke, control, shift, is_repeat: event.kind == KeyEventKind::Repeat })
}

/// A terminal tells only what a key types, so other alphabets are placed by their usual layouts.
fn place_of(key: Key) -> Option<char> {
    const PLACES: &str = "qwertyuiopasdfghjklzxcvbnm";
    const LAYOUTS: [&str; 3] =
        ["йцукенгшщзфывапролдячсмить", "йцукенгшщзфівапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ"];
    let Key::Char(typed) = key else { return None };
    let letter = typed.to_lowercase().next().filter(|letter| !letter.is_ascii())?;
    let mut pairs = LAYOUTS.iter().flat_map(|layout| layout.chars().zip(PLACES.chars()));
    pairs.find(|pair| pair.0 == letter).map(|pair| pair.1)
}

fn identify(key: Key) -> u32 {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut hasher = DefaultHasher::new();
    match key {
        Key::Char(character) => character.to_lowercase().for_each(|small| small.hash(&mut hasher)),
        _ => key.hash(&mut hasher),
    }
    hasher.finish() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The presses (`+`) and releases (`-`) that events at these milliseconds lead to, and when.
    fn changes(mut keys: Keys, events: &[(u64, KeyCode)]) -> Vec<(u64, char)> {
        let (start, mut seen) = (Instant::now(), Vec::new());
        for moment in 0..2000 {
            let time = start + Duration::from_millis(moment);
            let mut changes = keys.expire(time);
            for event in events.iter().filter(|event| event.0 == moment) {
                changes.extend(keys.take(event.1.into(), time));
            }
            seen.extend(changes.into_iter().filter_map(|change| match change {
                Change::Down(press) => (!press.is_repeat).then_some((moment, '+')),
                Change::Up(_) => Some((moment, '-')),
            }));
        }
        seen
    }

    #[test]
    fn auto_repeat_holds_a_key_until_it_stops() {
        let events: Vec<_> = (0..10).map(|step| (step * 40, KeyCode::Right)).collect();
        assert_eq!(changes(Keys::new(false), &events), [(0, '+'), (490, '-')]);
    }

    #[test]
    fn a_run_carries_on_through_a_jump_but_not_through_a_turn() {
        let run = [(0, KeyCode::Right), (40, KeyCode::Right)];
        let jump = changes(Keys::new(false), &[&run[..], &[(60, KeyCode::Char('z'))]].concat());
        assert_eq!(jump, [(0, '+'), (60, '+'), (190, '-'), (510, '-')]);
        let turn = changes(Keys::new(false), &[&run[..], &[(60, KeyCode::Left)]].concat());
        assert_eq!(turn, [(0, '+'), (60, '-'), (60, '+'), (190, '-')]);
    }

    #[test]
    fn doubled_letters_are_two_presses_in_a_burst_or_at_a_prompt() {
        let presses = |keys, gap| {
            let all = changes(keys, &[(0, KeyCode::Char('l')), (gap, KeyCode::Char('l'))]);
            all.iter().filter(|change| change.1 == '+').count()
        };
        assert_eq!(presses(Keys::new(false), 1), 2);
        assert_eq!(presses(Keys { is_typing: true, ..Keys::new(false) }, 80), 2);
        assert_eq!(presses(Keys::new(false), 80), 1);
    }

    #[test]
    fn presses_of_a_held_key_are_its_auto_repeat() {
        let events: Vec<_> = (0..10).map(|step| (step * 40, KeyCode::Right)).collect();
        assert_eq!(changes(Keys::new(true), &events), [(0, '+')]);
    }

    #[test]
    fn cyrillic_and_greek_letters_have_their_places() {
        let places = "яЧіζχ;z".chars().map(|letter| place_of(Key::Char(letter)).unwrap_or('-'));
        assert_eq!(places.collect::<String>(), "zxszx--");
    }

    #[test]
    fn commands_go_by_place_too_and_end_when_their_letter_comes_up() {
        let (mut keys, now) = (Keys::new(true), Instant::now());
        for (typed, meant) in [('я', 'z'), ('с', 'q'), ('r', 'r')] {
            let down = keys.take(KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL), now);
            let [Change::Down(KeyPress { stroke, .. })] = down[..] else { panic!("{down:?}") };
            let mut release = KeyEvent::from(KeyCode::Char(typed));
            release.kind = KeyEventKind::Release;
            assert_eq!(stroke.key, Key::Char(meant));
            assert_eq!(keys.take(release, now), [Change::Up(stroke.id)]);
        }
    }

    #[test]
    fn reported_releases_are_believed_even_when_shift_came_up_first() {
        let (mut keys, now) = (Keys::new(true), Instant::now());
        keys.take(KeyCode::Char('!').into(), now);
        assert_eq!(keys.expire(now + Duration::from_secs(9)), []);
        let release =
            KeyEvent::new_with_kind(KeyCode::Char('1'), KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(keys.take(release, now), [Change::Up(identify(Key::Char('!')))]);
    }
}
