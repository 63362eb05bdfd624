use std::collections::BTreeSet;

use typein_machine::{Input, Machine, Pad, Pause, Progress};

use crate::Run;

const GAME: &str = "n=0
function _update()
 n+=1
 if(btnp(5))sfx(0) n=-n
 if(n>999)stop()
end
function _draw()
 for i=1,30 do circfill(rnd(128),rnd(128),n%9,i) end
 print(stat(1),0,0)
end";

#[test]
fn stepping_changes_nothing() {
    for code in [GAME, "::_:: for i=0,9 do cls(rnd(16)) end poke4(0,stat(1),t()) goto _"] {
        let mut whole = Run::new(code);
        let mut stepped = whole.machine.clone();
        stepped.start_trace();
        for _ in 0..12 {
            whole.frames(1);
            stepped.begin_frame(&Input::default());
            while stepped.resume(Pause::NextStatement) == Progress::Paused {}
            assert!(stepped.ram() == whole.machine.ram(), "{code}");
            assert_eq!(stepped.picture(), whole.machine.picture());
        }
    }
}

#[test]
fn a_breakpoint_stops_before_its_line() {
    let mut machine = Run::new(GAME).frames(2).machine.clone();
    machine.begin_frame(&Input::default());
    assert_eq!(machine.resume(Pause::AtLines(&BTreeSet::from([5]))), Progress::Paused);
    assert_eq!(machine.current_line(), Some(5));
    assert!(
        machine
            .variables()
            .iter()
            .any(|variable| (&*variable.name, &*variable.value) == ("n", "2"))
    );
}

#[test]
fn a_clone_plays_on_like_the_original() {
    let mut run = Run::new(GAME);
    let mut clone = run.frames(7).clone();
    assert!(run.tap(Pad::X).machine.ram() == clone.tap(Pad::X).machine.ram());
}

#[test]
fn the_trace_lists_different_pictures_and_reached_statements() {
    let trace = |code: &str| {
        let mut run = Run::new(code);
        run.machine.start_trace();
        run.frames(20).machine.trace().unwrap().clone()
    };
    let plain = trace("cls(1) flip() flip() pal(1,2,1) flip() if x then cls() end");
    assert_eq!(plain.drawn.len(), 2);
    assert_eq!(plain.reached.len() + 1, plain.statements);
    assert_eq!(trace("rectfill(0,0,127,127,1) flip() pal(1,2,1)").drawn, plain.drawn);
}
