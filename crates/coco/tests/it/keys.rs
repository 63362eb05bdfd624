use typein_machine::{Input, Key, Machine, Pad};

use crate::bench::{Bench, holding, start};

fn pushing(controls: &[Pad], quiet: bool) -> Input {
    let mut input = holding(&[Key::Char('a')]);
    controls.iter().for_each(|&control| input.pads[0].press(control));
    input.quiet_pads = quiet;
    input
}

const WATCH: &str = "10 PRINT JOYSTK(0);JOYSTK(1);JOYSTK(2);PEEK(65280) AND 3;PEEK(340);PEEK(135)";

#[test]
fn a_fire_button_fills_the_rollover_table_and_masks_keys() {
    let mut coco = start(&format!("5 FOR I=1 TO 20:NEXT\n{WATCH}:GOTO 10"));
    coco.hold(&pushing(&[Pad::RIGHT, Pad::UP, Pad::O], false), 30);
    assert!(coco.text().starts_with(" 63  0  31  2  254  0\n"), "{}", coco.text());
}

#[test]
fn a_quiet_joystick_leaves_the_keyboard_alone() {
    let mut coco = start(&format!("{WATCH}:GOTO 10"));
    coco.hold(&pushing(&[Pad::LEFT, Pad::X], true), 30);
    assert!(coco.text().starts_with(" 0  31  31  2  255  65\n"), "{}", coco.text());
}

#[test]
fn poking_the_table_makes_a_held_key_repeat() {
    let mut coco = start("10 PRINT INKEY$;:POKE 341,255:GOTO 10");
    coco.hold(&holding(&[Key::Up]), 20);
    assert!(coco.text().starts_with("↑↑↑↑"));
}

#[test]
fn shift_zero_gives_lower_case() {
    let mut coco = start("10 K$=INKEY$:IF K$>\"\" THEN PRINT ASC(K$);\n20 GOTO 10");
    for key in [Key::Char('\u{12}'), Key::Char('a'), Key::Char('A'), Key::Char('[')] {
        coco.press(key);
        coco.wait(4);
    }
    assert_eq!(coco.text(), " 97  65  91");
}

#[test]
fn shift_at_holds_the_program_until_a_key() {
    let mut coco = start("10 A=A+1:GOTO 10");
    coco.wait(5);
    coco.press(Key::Char('\u{13}'));
    let held = coco.variables();
    coco.wait(30);
    assert_eq!(coco.variables(), held);
    coco.press(Key::Char(' '));
    assert_ne!(coco.variables(), held);
}
