//! Readable BASIC: labels, long names, and numbers only on jump targets.

use typein_catalog::{Console, languages};
use typein_listing::{Options, describe_fault, load, load_typed, to_text};
use typein_machine::{Boot, Input, Kind, Machine, Program, Status};

use crate::{assert_says, loaded, on, refusal, try_load};

fn run(program: &Program) -> Console {
    let mut console = Console::new(program, &Boot::default());
    (0..60).for_each(|_| console.run_frame(&Input::default()));
    console
}

/// Asserts that on every machine the source ends, having printed these words.
#[track_caller]
fn assert_prints(source: &str, words: &str) {
    for language in languages() {
        let program = try_load(source, &on(language.machine)).unwrap().program;
        let console = run(&program);
        let rows = console.text_screen().unwrap().rows().join(" ");
        let screen = rows.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(screen.contains(words), "{language:?}: {screen}\n{}", to_text(&program));
        assert_eq!(*console.status(), Status::Ended);
        assert_eq!(
            try_load(to_text(&program), &on(language.machine)).unwrap().program.code,
            program.code
        );
    }
}

#[test]
fn long_names_stay_distinct_and_may_hold_keywords() {
    let source = "score = 1 : scorer = 2 : sc = 3 : total = 4 : time = 5 : start = 6\n\
        high_score = 7 : remaining = 8 : dir = 9 : width = 10 : error_count = 11\n\
        dim format$(2) : format$(1) = \"ok\" ' a remark\n\
        print SCORE; scorer; sc; total; time; start\n\
        print high_score; remaining; dir; width; error_count; format$(1)\n";
    assert_prints(source, "1 2 3 4 5 6 7 8 9 10 11 OK");
    assert_prints(
        "data 1, 2\nread first, second, fname$(1)\ndata x\nprint first; second; fname$(1)",
        "1 2 X",
    );
    assert_prints("s = 1 : p = 2\nfor count = s to p : print count; : next count\n", "1 2");
}

#[test]
fn labels_may_be_keywords_and_may_come_last() {
    let source = "loop:\n  turn = turn + 1\n  on turn gosub draw, print\n  if turn < 2 then loop\n\
        go to end\ndraw: print \"a\"; : return\nprint:\n  print:print \"b\"\n  return\nend:\n";
    assert_prints(source, "A B");
}

#[test]
fn numbers_are_labels_and_rows_may_be_crunched() {
    assert_prints("t=0\n20 t=t+5\nif t<15 then 20\nprint \"total\";t\n", "TOTAL 15");
    assert_prints("t=1\n10 t=t+1\n20 t=t*2\nif t<9 then 20\n30 print t\n", "16");
    assert_prints("n=3:gosub100\nprint\"twice\";n\nend\n100 n=n*2\nreturn\n", "TWICE 6");
    assert_prints("a=6:b=3\n5 fori=1to2\nc=aandb\nprintc;\nnexti:ifi=0then5\n", "2 2");
}

#[test]
fn the_machine_is_worked_out() {
    let machine = |source: &str| loaded(source).program.machine;
    assert_eq!(machine("scnclr\ncount = 1\n"), Kind::Plus4);
    assert_eq!(machine("border = 53280\npoke border, 0\n"), Kind::C64);
    assert_eq!(machine("CLS\nPRINT @5, INKEY$\n"), Kind::Coco);
    assert_eq!(machine("rem for the vic-20\nfor i = 1 to 2 : next\n"), Kind::Vic20);
    let named = |name| load(name, b"print \"a\"\n", &Options::default(), None).unwrap().program;
    assert_eq!((named("a.bas").source.is_some(), named("a.txt").machine), (true, Kind::Pico8));
}

#[test]
fn each_machines_own_forms_carry_over() {
    let text = |machine, source: &str| to_text(&try_load(source, &on(machine)).unwrap().program);
    assert_eq!(
        text(Kind::Plus4, "trap oops\nif joy(1) then oops else restore oops\noops: data 1,a\n"),
        "1 trap 3\n2 if joy(1) then 3: else restore 3\n3 data 1,a\n"
    );
    assert_eq!(
        text(Kind::C64, "def fndouble(side) = side*2\nprint #4, tab (3) fn double(time)\n"),
        "1 def fn do(si) = si*2\n2 print#4, tab(3) fn do(ti)\n"
    );
    assert_eq!(
        text(Kind::Coco, "DEFUSR0=9\nDEFFNA(X)=USR0(X)"),
        "1 DEF USR 0=9\n2 DEF FN A(X)=USR 0(X)\n"
    );
    assert_eq!(
        text(Kind::Coco, "box$ = \"R=size;\" : size = &hf\ndraw \"Xbox$;\" : line-(9,9),pset,bf\n"),
        "1 BO$ = \"R=SI;\" : SI = &HF\n2 DRAW \"XBO$;\" : LINE-(9,9),PSET,BF\n"
    );
}

#[test]
fn bad_source_is_refused_at_its_line_and_column() {
    let cases = [
        ("gosub nowhere", 7, "no label called nowhere"),
        ("  goto 30", 8, "no line numbered 30"),
        ("top: end", 1, "line 1 has this label"),
        ("count = 1 + * 2", 13, "expected a value"),
        ("count = (1 + 2", 15, "closing bracket"),
        ("if count > 1 print count", 14, "expected THEN"),
        ("if count > 1 then", 14, "only its own line"),
        ("if count == 1 then top", 11, "expected a value"),
        ("print \"é\" : prnt count", 13, "prnt starts no statement"),
        ("print count count", 13, "missing before"),
        ("step = 2", 1, "step is a keyword"),
        ("st = 2", 1, "system's own"),
        ("if count then print else end", 21, "no ELSE"),
        ("print \"{down}{dwon}\"", 14, "column 14: unknown escape"),
        ("print \"aé\"", 9, "no character é"),
        ("count = 5 % 2", 11, "% has no meaning"),
    ];
    for (row, column, part) in cases {
        let source = format!("top:\nfor count = 1 to 2 : next\n{row}\ngoto top\n");
        let error = load_typed(&source, &on(Kind::C64)).unwrap_err();
        assert_eq!((error.file_line(), error.file_column()), (Some(3), Some(column)), "{error}");
        assert_says(&[error.to_string()], &[part]);
    }
    assert_says(
        &[refusal("lives = 3\nbonus = 1\ngosub nowhere\nprint lives\n")],
        &["line 3, column 7"],
    );
}

#[test]
fn an_error_at_run_time_shows_the_sources_line() {
    let program =
        loaded("rem c64\n\nlives = 0\nshare:\n  part = 1 : part = part / lives\n").program;
    let Status::Error(fault) = run(&program).status().clone() else { panic!("no error") };
    assert_eq!(fault.line, Some(5));
    assert_says(&[describe_fault(&program, &fault)], &["IN 5", "part / lives"]);
    let source = program.source.unwrap();
    assert_eq!(source.statement(5, 1).map(|span| span.column(&source.text)), Some(14));
    assert_eq!(
        (source.long_name("LI$(1)"), source.short_name("Part")),
        ("lives$(1)".into(), Some("PA".into()))
    );
}

#[test]
fn a_name_that_nothing_sets_is_noted() {
    assert_says(
        &loaded("score = 1\nprint scroe\n").notes,
        &["line 2, column 7", "scroe is never set"],
    );
}

#[test]
fn prose_and_lua_are_not_readable_basic() {
    for prose in ["Read me", "Note:\nprint this\n", "Let x = 5 in the first step.\nThen go on.\n"] {
        assert_says(&[refusal(prose)], &["no listing"]);
    }
    for cart in ["x=1\nprint(x)\n", "cls()\nx=1\ny=2\npset(x,y,7)\ncolor(3)\nif x then\n"] {
        assert_eq!(loaded(cart).program.machine, Kind::Pico8);
    }
    let continued = "10 A=1:\n   B=2:\n   PRINT@0,A:\n   GOTO 10\n";
    assert!(!try_load(continued, &Options::default()).is_ok_and(|it| it.program.source.is_some()));
}

#[test]
fn a_numbered_listing_is_told_of_a_keyword_in_a_name() {
    let notes = try_load("10 score=0:goto 20\n20 total=1\n", &on(Kind::C64)).unwrap().notes;
    assert_says(&notes, &["line 10", "SCORE contains OR"]);
    assert_says(&notes, &["line 20", "TOTAL contains TO"]);
}

#[test]
fn a_keyword_that_has_run_into_a_name_is_told_from_one_inside_it() {
    let cases = [
        (Kind::Coco, "ZZ=1:CC=32:FORCC=CCTOZZSTEP-1", "CCTOZZSTEP as one name", "before TO,"),
        (Kind::Coco, "IFSCORE=BTHEN10", "BTHEN10 as one name", "before THEN,"),
        (Kind::Coco, "IFA=BTHENFORI=ATOB", "BTHENFORI as one name", "before THEN,"),
        (Kind::Dragon, "PRINT\"STOP\":ONNGOTO10,10", "NGOTO10 as one name", "before GOTO,"),
        (Kind::Coco, "NOTE=3", "NOTE contains NOT", "Rename"),
        (Kind::Coco, "PRINT\"STOP\":SCORE=(1", "does not look like BASIC", ""),
        (Kind::C64, "FORI=ATO9:LETA=1:POKE1", "does not look like BASIC", ""),
    ];
    for (machine, body, cause, remedy) in cases {
        let mut notes = try_load(format!("10 {body}\n"), &on(machine)).unwrap().notes;
        notes.retain(|note| note.starts_with("line 10"));
        assert_eq!(notes.len(), 1, "{notes:?}");
        assert_says(&notes, &[cause, remedy]);
    }
}
