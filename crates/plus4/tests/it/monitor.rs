//! `MONITOR`. Its rows are laid out as the ROM's are.

use typein_machine::Machine;

use crate::rig::Rig;

/// What these commands leave after the monitor's greeting.
fn session(commands: &str) -> String {
    let screen = Rig::new("10 monitor").wait(20).type_text(commands).screen();
    screen.splitn(4, '|').nth(3).unwrap().to_owned()
}

#[test]
fn code_is_assembled_listed_and_run_to_its_brk() {
    let rows = [
        "A 3000  A9 41    LDA #$41",
        "A 3002  D0 00    BNE $3004",
        "A 3004  00       BRK",
        "A 3005",
        "D 3002 3003",
        ". 3002  D0 00    BNE $3004",
        "G 3000",
        "BREAK",
        "   PC  SR AC XR YR SP",
        "; 3006 30 41 00 00 F9",
    ];
    assert_eq!(session("a 3000 lda #$41\nbne $3004\nbrk\n\nd 3002 3003\ng 3000\n"), rows.join("|"));
}

#[test]
fn memory_is_filled_moved_searched_and_compared() {
    let rows = [
        "F 3000 3001 41",
        "T 3000 3001 3004",
        "M 3000 3007",
        ">3000 41 41 00 00 41 41 00 00 :AA..AA..",
        "H 3000 3010 'AA",
        "3000 3004",
        "C 3000 3002 3001",
        "3001",
        "?",
    ];
    let commands =
        "f 3000 3001 41\nt 3000 3001 3004\nm 3000 3007\nh 3000 3010 'aa\nc 3000 3002 3001\nz\n";
    assert_eq!(session(commands), rows.join("|"));
}

#[test]
fn it_saves_and_loads_and_survives_a_resume_point() {
    let mut first = Rig::new("10 monitor");
    first.wait(20).type_text(">3000 07\ns \"code\",8,3000,3001\n>3000 00\n");
    let mut second = Rig::with("10 monitor", |boot| boot.store = first.0.store().clone());
    second.0.restore(&first.0.resume_point().unwrap()).unwrap();
    assert_eq!(second.type_text("l \"code\",8\nx\n").ask("print peek(12288)"), " 7");
}

#[test]
fn a_save_that_fails_says_why() {
    let screen = session(&"s \"code\",8,3000,3001\n".repeat(2));
    assert!(screen.ends_with("SAVING CODE|FILE EXISTS: PUT @0: BEFORE THE NAME"), "{screen}");
    assert_eq!(screen.matches("EXISTS").count(), 1);
}
