//! What the `Machine` contract promises.

use std::collections::BTreeSet;

use typein_coco::Coco;
use typein_machine::{Boot, Input, Machine, Pause, Progress, Status};

use crate::bench::{Bench, program, run, start};

const BUSY: &str = "10 PMODE 3:FOR I=1 TO 9:A$=A$+CHR$(64+I):IF I>4 THEN GOSUB 30 ELSE SOUND I,1
20 NEXT:CLEAR:GOTO 10\n30 CIRCLE(RND(99),50),9:PRINT A$;TIMER:RETURN";

#[test]
fn pausing_tracing_and_cloning_change_nothing() {
    let (mut plain, mut watched) = (start(BUSY), start(BUSY));
    watched.start_trace();
    for _ in 0..300 {
        plain.wait(1);
        watched.begin_frame(&Input::default());
        while watched.resume(Pause::NextStatement) == Progress::Paused {
            watched = watched.clone();
        }
        assert_eq!(plain.ram(), watched.ram());
    }
}

#[test]
fn a_breakpoint_stops_before_its_line() {
    let mut coco = start("10 A=1\n20 A=2:A=3");
    coco.begin_frame(&Input::default());
    let lines = BTreeSet::from([20]);
    assert_eq!(coco.resume(Pause::AtLines(&lines)), Progress::Paused);
    assert_eq!((coco.current_line(), &*coco.variables()[0].value), (Some(20), "1"));
    assert_eq!(coco.resume(Pause::AtLines(&lines)), Progress::FrameDone);
}

#[test]
fn the_trace_counts_statements_and_ignores_pace() {
    let traced = |listing: &str| {
        let mut coco = start(listing);
        coco.start_trace();
        coco.finish();
        coco.trace().unwrap().clone()
    };
    let slow = traced("10 REM\n20 PRINT 1: IF 0 THEN PRINT 3 ELSE A=SIN(1)^2:PRINT 2");
    assert_eq!((slow.statements, slow.reached.len()), (5, 4));
    assert_eq!(slow.drawn[1..], traced("1 ?1:?2").drawn);
}

#[test]
fn variables_are_shown_as_the_program_spells_them() {
    let variables = run("10 DIM B(1,9):B(1,0)=.5:NAME$=\"Al\":X=-2").variables();
    let shown: Vec<String> = variables.iter().map(|v| format!("{}={}", v.name, v.value)).collect();
    assert_eq!(shown, ["NA$=\"Al\"", "X=-2", "B(1,9)=0, .5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, …"]);
}

#[test]
fn a_seed_is_as_if_after_rnd() {
    let mut boot = Boot::default();
    boot.seed = Some(1234);
    let mut seeded = Coco::new(&program("10 PRINT RND(0)"), &boot);
    seeded.finish();
    assert_eq!(seeded.text(), run("10 A=RND(-1234):PRINT RND(0)").text());
}

#[test]
fn an_error_is_explained_and_the_first_one_stands() {
    let mut coco = run("10 NEXT");
    coco.enter("10 END");
    coco.enter("RUN");
    let Status::Error(fault) = coco.status() else { panic!("{:?}", coco.status()) };
    assert_eq!((&*fault.message, fault.line), ("?NF ERROR IN 10", Some(10)));
    assert!(fault.notes[0].contains("NEXT without FOR"));
}

#[test]
fn a_large_program_takes_graphics_pages_and_one_too_large_is_not_lost() {
    let remarks = |count| (1..count).map(|n| format!("{n} REM{:200}.\n", "")).collect::<String>();
    assert_eq!(run(&(remarks(130) + "999 PRINT PEEK(25)")).text(), " 12\nOK");
    let huge = program(&remarks(200));
    let coco = Coco::new(&huge, &Boot::default());
    assert!(matches!(coco.status(), Status::Error(fault) if fault.message == "?OM ERROR"));
    assert_eq!(coco.program(), huge);
}
