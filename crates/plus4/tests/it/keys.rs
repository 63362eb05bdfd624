use typein_machine::{Input, Key, Machine, Pad};

use crate::rig::{Rig, holding};

const ECHO: &str = "10 getkey a$:print asc(a$);:goto 10";

#[test]
fn every_printable_character_can_be_typed() {
    let mut rig = Rig::new("10 getkey a$:poke 16000+n,asc(a$):n=n+1:goto 10");
    let text: String = (' '..='_').chain('a'..='z').collect();
    rig.wait(5).type_text(&text);
    assert_eq!(rig.0.ram()[16000..][..text.len()], crate::rig::petscii(&text));
}

#[test]
fn modifiers_give_colours_and_graphics() {
    let mut rig = Rig::new(ECHO);
    for (modifier, key) in
        [(Key::Control, '3'), (Key::Commodore, '1'), (Key::Commodore, 'a'), (Key::Commodore, 'b')]
    {
        rig.press(&[modifier, Key::Char(key)]);
    }
    assert_eq!(rig.press(&[Key::Shift, Key::Home]).wait(9).screen(), " 28  129  176  191  147");
}

#[test]
fn a_held_key_repeats_after_19_frames_and_then_every_4() {
    let presses = |setting: u8, frames| {
        let mut rig = Rig::new(&format!("5 poke 1344,{setting}\n{ECHO}"));
        rig.wait(9).hold(&holding(&[Key::Char('a')]), frames).wait(9).screen().matches("65").count()
    };
    assert_eq!([19, 20, 23, 24].map(|frames| presses(128, frames)), [1, 2, 2, 3]);
    assert_eq!([presses(64, 40), presses(0, 40)], [1, 1]);
}

#[test]
fn function_keys_type_their_definitions() {
    let mut rig = Rig::at_prompt("");
    rig.ask("key 1,\"?6*7\"+chr$(13)");
    assert!(rig.press(&[Key::Function(1)]).wait(20).screen().ends_with("?6*7| 42"));
    assert!(rig.ask("key").starts_with("KEY 1,\"?6*7\"+CHR$(13)|KEY 2,\"DLOAD\"+CHR$(34)|KEY 3,"));
}

#[test]
fn joysticks_type_unless_they_are_quiet() {
    for (quiet, wanted) in [(false, " 130  7 T"), (true, " 130  7")] {
        let mut input = Input::default();
        input.pads = [Pad(Pad::UP.0 | Pad::RIGHT.0 | Pad::O.0), Pad::LEFT];
        input.quiet_pads = quiet;
        let mut rig = Rig::new("10 get a$:print joy(1);joy(2);a$\n20 goto 20");
        assert_eq!(rig.hold(&input, 10).screen(), wanted);
    }
}

#[test]
fn the_latch_shows_the_selected_rows() {
    let mut rig =
        Rig::new("10 for r=1 to 2:poke 64816,255-2*r:poke 65288,255:print peek(65288);:next");
    assert_eq!(
        rig.hold(&holding(&[Key::Char('w'), Key::Char('d')]), 8).screen().get(..9),
        Some(" 253  251")
    );
}

#[test]
fn control_and_s_hold_the_program_until_another_key() {
    let mut rig = Rig::new("10 n=n+1:goto 10");
    let before = rig.wait(9).press(&[Key::Control, Key::Char('s')]).0.variables();
    assert_eq!(rig.wait(9).0.variables(), before);
    assert_ne!(rig.type_text(" ").0.variables(), before);
}
