//! The touch controls and the key help that suit a program, from what it reads. A wrong guess costs
//! little: the page can always show the pad or the whole keyboard.

use serde::Serialize;
use typein_catalog::{InputUse, PlaySpec, input_use, spec};
use typein_machine::{Key, Pad, Program};
use typein_player::Controls as PlayerControls;

use crate::keys::browser_name;

/// More keys than this do not fit beside the pad, and get the whole keyboard.
const MOST_EXTRA_KEYS: usize = 10;
const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const SPACE: Key = Key::Char(' ');

/// A key's name in the browser, and what is written on it.
type ScreenKey = (String, String);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    /// Taps on the picture are clicks.
    has_mouse: bool,
    pad: PadKind,
    touch_mode: TouchMode,
    touch_hint: &'static str,
    /// The two large buttons.
    main_keys: Vec<ScreenKey>,
    extra_keys: Vec<ScreenKey>,
    /// A second player's left, right, up and down, and their buttons.
    second_pad: Option<[char; 4]>,
    second_keys: Vec<ScreenKey>,
    /// The keyboard's keys that type no character.
    named_keys: Vec<ScreenKey>,
    /// For a cart. The session has that of BASIC.
    pub help: Vec<(String, String)>,
    /// The keys that the arrows and the fire button stand for, unless it reads buttons.
    pub steering: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum PadKind {
    Controller,
    Joystick,
    /// Four cursor keys, with no diagonals.
    Keys,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum TouchMode {
    Pad,
    Pads,
    Keyboard,
    /// Only the extra keys.
    Menu,
    None,
}

impl Controls {
    pub fn of(program: &Program, player: &PlayerControls) -> Controls {
        let play = &spec(program.machine).play;
        let named_keys = play.named_keys.iter().map(|&(key, label)| screen_key(key, label));
        let controls = match play.has_buttons {
            true => of_console(&input_use(program), player),
            false => of_computer(play, player),
        };
        Controls { named_keys: named_keys.collect(), ..controls }
    }
}

fn of_console(used: &InputUse, player: &PlayerControls) -> Controls {
    let has_pad = used.pads.contains(&true);
    let has_keyboard = used.polls_keys || used.takes_text;
    let help = [
        (used.mouse, "Mouse", "Point and click"),
        (has_pad, "Arrows, Z, X", "The pad, O and X"),
        (used.pads[1], "E S D F, W, Q", "The second player"),
        (has_keyboard, "Keyboard", "Type"),
    ];
    let help = help.into_iter().filter(|(applies, ..)| *applies);
    Controls {
        has_mouse: used.mouse,
        pad: PadKind::Controller,
        // A mouse game's picture gets all the room.
        touch_mode: match (used.mouse, has_pad, has_keyboard) {
            (false, true, _) => TouchMode::Pad,
            (false, false, true) => TouchMode::Keyboard,
            (true, true, _) => TouchMode::Menu,
            _ => TouchMode::None,
        },
        touch_hint: match (used.mouse, has_pad || has_keyboard) {
            (true, true) => "Tap the picture, or the keyboard button for more controls",
            (true, false) => "Tap the picture",
            (false, _) => "",
        },
        main_keys: vec![screen_key(Key::Char('z'), "O"), screen_key(Key::Char('x'), "X")],
        extra_keys: vec![screen_key(Key::Enter, "MENU")],
        second_pad: used.pads[1].then(|| second_pad(player)),
        second_keys: vec![second_key(player, Pad::O, "O"), second_key(player, Pad::X, "X")],
        named_keys: Vec::new(),
        help: help.map(|(_, keys, meaning)| (keys.into(), meaning.into())).collect(),
        steering: None,
    }
}

fn of_computer(play: &PlaySpec, player: &PlayerControls) -> Controls {
    let (used, steering) = (player.input_use(), player.steering());
    let is_joystick_read = used.pads.contains(&true);
    // Machine code most often reads a joystick, and the pad is the cursor keys as well.
    let has_joystick = play.has_joystick && (is_joystick_read || used.may_read_more);
    let reads = |key| used.keys.contains(&key);
    let second_steering = second_pad(player).map(Key::Char);
    // Arrows that are printed on letters are not a second set of keys.
    let has_two_pads = play.has_cursor_keys && ARROWS.into_iter().chain(second_steering).all(reads);
    let fire = steering.key_for(Pad::FIRE).unwrap_or(SPACE);
    let mut offered = [&ARROWS[..], steering.directions(), &[fire, Key::Enter]].concat();
    offered.extend(second_steering.into_iter().filter(|_| has_two_pads));
    let is_extra = |key: &&Key| !offered.contains(key);
    let extras = used.keys.iter().filter(is_extra).filter_map(|&key| labelled(play, key));
    let mut extra_keys: Vec<ScreenKey> = extras.collect();
    let touch_mode = if used.takes_text || extra_keys.len() > MOST_EXTRA_KEYS {
        TouchMode::Keyboard
    } else if has_two_pads {
        TouchMode::Pads
    } else if is_joystick_read || used.polls_keys || used.may_read_more {
        TouchMode::Pad
    } else {
        TouchMode::None
    };
    extra_keys.truncate(MOST_EXTRA_KEYS);
    let fire = match labelled(play, fire) {
        Some(key) if fire != SPACE || !is_joystick_read => key,
        _ => screen_key(fire, "FIRE"),
    };
    Controls {
        has_mouse: false,
        pad: if has_joystick { PadKind::Joystick } else { PadKind::Keys },
        touch_mode,
        touch_hint: "",
        main_keys: vec![fire, screen_key(Key::Enter, "ENTER")],
        extra_keys,
        second_pad: (has_two_pads || used.two_joysticks).then(|| second_pad(player)),
        second_keys: Vec::from_iter(
            used.two_joysticks.then(|| second_key(player, Pad::FIRE, "FIRE")),
        ),
        named_keys: Vec::new(),
        help: Vec::new(),
        steering: Some(steering.to_string()),
    }
}

fn second_pad(player: &PlayerControls) -> [char; 4] {
    let directions = [Pad::LEFT, Pad::RIGHT, Pad::UP, Pad::DOWN];
    directions.map(|direction| player.second_player_key(direction).unwrap_or_default())
}

fn second_key(player: &PlayerControls, button: Pad, label: &str) -> ScreenKey {
    screen_key(Key::Char(player.second_player_key(button).unwrap_or_default()), label)
}

fn labelled(play: &PlaySpec, key: Key) -> Option<ScreenKey> {
    match key {
        SPACE => Some(screen_key(key, "SPACE")),
        Key::Char(character) => Some(screen_key(key, &character.to_ascii_uppercase().to_string())),
        Key::Function(number) => Some(screen_key(key, &format!("F{number}"))),
        Key::Backspace => Some(screen_key(key, "DEL")),
        _ => {
            let pressed = if key == play.tab_key { Key::Tab } else { key };
            let mut named = play.named_keys.iter();
            named.find(|row| row.0 == key || row.0 == pressed).map(|row| screen_key(row.0, row.1))
        }
    }
}

fn screen_key(key: Key, label: &str) -> ScreenKey {
    (browser_name(key), label.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::typed;

    fn controls(machine: &str, text: &str) -> Controls {
        let program = typed(machine, text).load().unwrap().program;
        Controls::of(&program, &PlayerControls::for_program(&program))
    }

    #[test]
    fn a_cart_gets_what_it_reads() {
        let offered = |text| {
            let controls = controls("pico8", text);
            (controls.has_mouse, controls.touch_mode)
        };
        assert_eq!(offered("?stat(1)"), (false, TouchMode::None));
        assert_eq!(offered("b=btnp"), (false, TouchMode::Pad));
        assert_eq!(offered("poke(24365,1)x=stat\"32\""), (true, TouchMode::None));
        assert_eq!(offered("poke(0x5f2d,1)?stat(31)"), (false, TouchMode::Keyboard));
    }

    #[test]
    fn basic_gets_the_keys_that_it_compares_with() {
        let controls = controls("coco", "10 K$=INKEY$:IF K$=\"Q\" OR ASC(K$+\" \")=65 THEN END");
        let labels: Vec<&str> = controls.extra_keys.iter().map(|key| key.1.as_str()).collect();
        assert_eq!((controls.touch_mode, labels), (TouchMode::Pad, vec!["Q", "A"]));
    }

    #[test]
    fn a_second_player_gets_the_keys_of_the_desktop() {
        assert_eq!(controls("pico8", "?btn(0,1)").second_pad, Some(['s', 'f', 'e', 'd']));
        assert_eq!(controls("plus4", "1 ?joy(1);joy(2)").second_pad, Some(['a', 'd', 'w', 's']));
    }

    #[test]
    fn basic_gets_a_joystick_or_the_whole_keyboard() {
        assert_eq!(controls("plus4", "1 j=joy (1)").pad, PadKind::Joystick);
        assert_eq!(controls("coco", "1 LINE INPUT A$").touch_mode, TouchMode::Keyboard);
        assert_eq!(controls("plus4", "1 input#1,a$:get#1,b$").touch_mode, TouchMode::None);
    }
}
