use typein_machine::{Input, Key, Pad, Pointer};

use crate::Run;

#[test]
fn a_press_between_two_frames_of_the_cart_still_counts() {
    for wait in [2, 3] {
        let mut run = Run::new("function _update() if(btnp(4) and btn(4))printh'o'\nend");
        assert_eq!(run.frames(wait).hold(Pad::O, 1).frames(9).lines, ["o"]);
    }
}

#[test]
fn buttons_repeat_in_the_same_real_time_at_either_rate() {
    let presses = |setup: &str, update: &str| {
        let code = format!("{setup} n=0 function {update}() n+=1 if(btnp(0))printh(n)\nend");
        Run::new(&code).hold(Pad::LEFT, 48).lines.join(" ")
    };
    assert_eq!(presses("", "_update"), "1 16 20 24");
    assert_eq!(presses("", "_update60"), "1 31 39 47");
    assert_eq!(presses("poke(0x5f5c,255)", "_update"), "1");
    assert_eq!(presses("poke(0x5f5c,10,7)", "_update"), "1 11 18");
}

#[test]
fn the_second_player_has_the_high_byte() {
    let mut input = Input::default();
    input.pads = [Pad::UP, Pad::X];
    let mut run = Run::new("printh(btn()..tostr(btn(5,1))..tostr(btn(5))..@0x5f4d)");
    assert_eq!(run.with(&input, 1).lines, ["8196truefalse32"]);
}

#[test]
fn the_mouse_needs_the_devkit_and_follows_the_screen_mode() {
    let mut input = Input::default();
    input.pointer = Pointer { x: 30, y: 41, buttons: 2, wheel: 1 };
    let report = |setup: &str| {
        let code = format!(
            "{setup} flip() printh(stat(32)..' '..stat(33)..' '..stat(34)..' '..stat(36)..' '..btn())"
        );
        Run::new(&code).with(&input, 3).lines.concat()
    };
    assert_eq!(report(""), "0 0 0 0 0");
    assert_eq!(report("poke(0x5f2d,1)"), "30 41 2 2 0");
    assert_eq!(report("poke(0x5f2c,3,3)"), "15 20 2 2 16");
}

#[test]
fn typed_keys_queue_up_and_held_ones_have_scancodes() {
    let code = "poke(0x5f2d,1) function _update60() while stat(30) do printh(ord(stat(31))) end
        if(stat(28,4) and stat(28,40) and stat(28,56) and not stat(28,5))printh'held'\nend";
    let mut input = Input::default();
    input.typed = "aA\r".into();
    input.keys = vec![Key::Char('a'), Key::Enter, Key::Char('?')];
    assert_eq!(
        Run::new(code).frames(1).with(&input, 1).frames(1).lines,
        ["97", "128", "13", "held"]
    );
}

#[test]
fn pasted_text_is_the_clipboard() {
    let mut input = Input::default();
    input.pasted = Some("a♥".into());
    assert_eq!(
        Run::new("flip() printh(#stat(4)..stat(4))").with(&input, 1).frames(2).lines,
        ["2a♥"]
    );
}
