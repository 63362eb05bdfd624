//! What the Dragon does that the Color Computer does not, driven as a host drives it.

use typein_basic::{ByteOrder, Line, link_lines, split_number};
use typein_dragon::Dragon;
use typein_dragon::tokens::{KEYWORDS, PROGRAM_START};
use typein_machine::{Boot, Input, Key, Kind, Machine, Pad, Program, Status};

fn start(listing: &str) -> Dragon {
    let line = |text: &str| {
        let (number, body) = split_number(text.as_bytes()).unwrap();
        Line {
            number: number.unwrap(),
            tokens: KEYWORDS.tokenise(body, KEYWORDS.vocabulary_for(body)),
        }
    };
    let lines: Vec<Line> = listing.lines().map(line).collect();
    let program = Program::new(Kind::Dragon, link_lines(&lines, PROGRAM_START, ByteOrder::Big));
    Dragon::new(&program, &Boot::default())
}

fn run_with(listing: &str, input: &Input) -> Dragon {
    let mut dragon = start(listing);
    for _ in 0..5_000 {
        dragon.run_frame(input);
        if dragon.at_prompt() {
            return dragon;
        }
    }
    panic!("still running, at {:?}", dragon.current_line());
}

fn shown_with(listing: &str, input: &Input) -> String {
    let rows = run_with(listing, input).text_screen().unwrap().rows();
    rows.join("\n").trim_end_matches("OK").trim_end().to_owned()
}

fn shown(listing: &str) -> String {
    shown_with(listing, &Input::default())
}

fn failure(listing: &str) -> String {
    match run_with(listing, &Input::default()).status() {
        Status::Error(fault) => fault.message.clone(),
        status => panic!("{listing}: {status:?}"),
    }
}

#[test]
fn words_with_other_tokens_are_understood_inside_statements() {
    let listing = "10 PMODE 4:PCLS:LINE(0,0)-(9,9),PSET,BF:DIM A(9):GET(0,0)-(9,9),A,G
20 PUT(20,0)-(29,9),A,OR:PCOPY 1 TO 2:MOTOR OFF:DEF FNA(X)=X+1:A$=\"AB\":MID$(A$,2)=\"C\":TIMER=0
30 ON 1 GOSUB 40:PRINT USING \"#.#\";FNA(PPOINT(25,5)):RENUM 100
40 IF 0 THEN 10 ELSE PRINT TAB(1)A$:RETURN";
    assert_eq!(shown(listing), " AC\n2.0");
    let renumbered = run_with(listing, &Input::default()).program().code;
    assert!(renumbered.windows(6).any(|bytes| bytes == b"\x81\xbd 130"));
}

#[test]
fn a_fire_button_hides_the_keys_unless_it_is_one_of_them() {
    let mut input = Input::default();
    (input.keys, input.pads[0]) = (vec![Key::Char(' ')], Pad::FIRE);
    let listing = "10 PRINT PEEK(345);PEEK(65280) OR 128";
    assert_eq!(shown_with(listing, &input), " 255  254");
    input.quiet_pads = true;
    assert_eq!(shown_with(listing, &input), " 223  254");
}

#[test]
fn the_finest_mode_has_no_artifact_colours() {
    let mut dragon = start("10 PMODE 4:SCREEN 1,1:POKE 1536,96\n20 GOTO 20");
    (0..5).for_each(|_| dragon.run_frame(&Input::default()));
    assert_eq!(dragon.picture().pixels[24 * 320 + 32..][..4], [0, 5, 5, 0]);
}

#[test]
fn dragondos_saves_loads_and_runs_either_kind_of_file() {
    // JMP $90F8, which prints a question mark.
    let code =
        "10 POKE 3000,126:POKE 3001,144:POKE 3002,248:SAVE \"Q\",3000,3003,3000:POKE 3000,0\n";
    let moved = "20 LOAD \"Q.BIN\",4000:PRINT PEEK(4002);PEEK(3000):RUN \"Q.BIN\"";
    assert_eq!(shown(&format!("{code}{moved}")), " 248  0\n?");
    assert_eq!(
        shown("10 IF PEEK(3000) THEN PRINT \"AGAIN\":END\n20 POKE 3000,1:SAVE \"P\":RUN \"P\""),
        "AGAIN"
    );
}

#[test]
fn dragondos_swaps_and_waits() {
    assert_eq!(shown("10 A(1)=5:SWAP A(1),B:A$=\"X\":SWAP A$,B$:PRINT A(1);B;B$"), " 0  5 X");
    assert_eq!(shown("10 TIMER=0:WAIT 1000:T=TIMER:PRINT T"), " 50");
}

#[test]
fn what_is_absent_is_named() {
    assert_eq!(failure("10 FWRITE \"F\";1"), "line 10: DragonDOS's FWRITE is not provided");
    assert_eq!(
        failure("10 EXEC 44539"),
        "line 10: the ROM routine at 44539 ($ADFB) is not provided"
    );
    assert_eq!(
        failure("10 POKE 298,1:POKE 299,125:BEEP"),
        "line 10: syntax error, or a keyword added at 298 ($012A): those do not run"
    );
    assert_eq!(failure("10 DEF USR0=32000:ZAP"), "?SN ERROR IN 10");
}

/// The frames that BASIC 1.0 took over each loop, when that ROM ran on an emulated 6809.
#[test]
fn a_statements_time_follows_its_numbers() {
    let cases: [(&str, u16); 8] = [
        ("C=A+B", 92),
        ("C=A*B", 160),
        ("C=A*O", 87),
        ("C=A/B", 171),
        ("C=SQR(A)", 1_539),
        ("C=SQR(O)", 84),
        ("C=SIN(O)", 169),
        ("PRINT@O,O;", 122),
    ];
    for (statement, real) in cases {
        let listing =
            format!("10 C=0:A=37/7:B=81/13:O=0:TIMER=0:FOR I=1 TO 500:{statement}:NEXT:C=TIMER");
        let ours: u16 = run_with(&listing, &Input::default()).variables()[0].value.parse().unwrap();
        assert!(ours.abs_diff(real) <= real / 20, "{statement}: {ours}, not {real}");
    }
}

#[test]
fn dragondos_takes_its_memory_and_reads_and_writes_sectors() {
    let listing = "10 CLEAR 999:SAVE\"PROG\":SREAD 1,20,3,A$,B$:PRINT MID$(A$,2,4);PEEK(188)
20 SWRITE 1,39,18,\"A\",\"B\":SREAD 1,39,18,A$,B$:PRINT LEFT$(B$,1)";
    assert_eq!(shown(listing), "PROG 12\nB");
}
