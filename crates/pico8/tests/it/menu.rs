use typein_machine::{Machine, Pad};

use crate::Run;

fn is_open(run: &Run) -> bool {
    run.machine.picture().pixels.contains(&7)
}

#[test]
fn the_menu_stops_the_cart_and_leaves_its_memory_alone() {
    for code in ["function _update() printh(t()) end", "::_:: printh(t()) flip() goto _"] {
        let mut run = Run::new(code);
        run.frames(4).tap(Pad::MENU);
        let (lines, ram) = (run.lines.clone(), run.machine.ram().to_vec());
        assert!(is_open(run.frames(20)));
        assert_eq!((&run.lines, run.machine.ram()), (&lines, &ram[..]));
        assert!(!is_open(run.tap(Pad::X)));
        let unpaused = Run::new(code).frames(60).lines.clone();
        assert!(run.lines.len() > lines.len() && unpaused.starts_with(&run.lines));
    }
}

#[test]
fn it_opens_over_a_loop_that_never_ends_a_frame() {
    for code in ["::_:: goto _", "function _draw() ::_:: goto _ end"] {
        assert!(is_open(Run::new(code).tap(Pad::MENU).frames(20)), "{code}");
    }
}

#[test]
fn the_button_that_closes_it_does_not_reach_the_cart() {
    for button in [Pad::X, Pad::MENU] {
        let mut run = Run::new("function _update() if(btn(5))printh'x'\nend");
        run.frames(2).tap(Pad::MENU).hold(button, 50).frames(4);
        assert!(run.lines.is_empty() && !is_open(&run));
    }
}

#[test]
fn a_cart_can_refuse_a_press_but_not_a_long_hold() {
    let mut run = Run::new("function _update() if(btn(6))poke(0x5f30,1)\nend");
    assert!(!is_open(run.frames(2).tap(Pad::MENU)));
    assert!(is_open(run.hold(Pad::MENU, 40)));
    assert!(is_open(Run::new("extcmd'pause' function _draw() end").frames(4)));
}

#[test]
fn items_call_back_and_can_keep_the_menu_open() {
    let mut run = Run::new(
        "menuitem(2,'stay',function(b) printh(b) menuitem(nil,'again') return true end)
         menuitem(0x304,'go',function(b) flip() printh'go' end)
         menuitem(1,'gone',print) menuitem(1)
         function _draw() stat(0) end",
    );
    run.frames(2).tap(Pad::MENU).tap(Pad::DOWN).tap(Pad::RIGHT).tap(Pad::O).tap(Pad::O);
    assert!(is_open(run.tap(Pad::DOWN).tap(Pad::LEFT)));
    assert!(!is_open(run.tap(Pad::X)));
    assert_eq!(run.lines, ["2", "112", "112", "go"]);
}

#[test]
fn a_callback_can_print_while_another_print_is_waiting() {
    let mut run = Run::new(
        r"menuitem(1,'a',function() printh((print('xyz',0,0,0))) end) printh((print('a\^5b',0,0,0)))",
    );
    run.frames(2).tap(Pad::MENU).tap(Pad::DOWN).tap(Pad::X).frames(40);
    assert_eq!(run.lines, ["12", "8"]);
}

#[test]
fn the_last_line_resets_the_cart() {
    let mut run = Run::new("printh'start' function _draw() end");
    run.frames(2).tap(Pad::MENU).tap(Pad::UP).tap(Pad::X);
    assert_eq!(run.lines, ["start", "start"]);
}
