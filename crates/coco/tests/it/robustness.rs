//! Nothing that a program does may panic or hang the host.

use typein_basic::{Line, link_lines};
use typein_coco::tokens::{KEYWORDS, PROGRAM_START};
use typein_coco::{Coco, Synth};
use typein_machine::{Boot, Key, Kind, Machine, Program};
use typein_tandy::tokens::{BYTE_ORDER, FUNCTIONS, STATEMENTS, Vocabulary};

use crate::bench::{Bench, failure, holding, shown};

const VALUES: [&str; 16] = [
    "0", "1", "2", "4", "31", "255", "1024", "32767", "65535", "-1", ".5", "1E38", "A", "B(3)",
    "RND(255)", "RND(400)",
];
const STRINGS: [&str; 8] =
    ["\"\"", "A$", "\"O\"", "\"I\"", "\"R9XA$;\"", "\"+**$#,.#^^^^!\"", "B$(1)", "STRING$(90,35)"];

/// `n` is a number and `s` a string.
const FORMS: [&str; 36] = [
    "A=n",
    "B(n)=n",
    "A$=s",
    "B$(n)=s",
    "MID$(A$,n,n)=s",
    "POKE RND(400),RND(256)-1",
    "POKE 24+RND(16),RND(256)-1",
    "POKE 177+RND(11),RND(256)-1",
    "POKE 65279+RND(256),RND(255)",
    "FOR A=n TO n",
    "NEXT",
    "GOSUB 3",
    "PRINT@n,s,n",
    "PRINT USING s;n;n",
    "PRINT#n,s",
    "OPEN s,n,s",
    "DIM C(n,n)",
    "CLEAR n,n",
    "PCLEAR n",
    "PMODE n,n",
    "SCREEN n,n",
    "LINE(n,n)-(n,n),PSET,BF",
    "CIRCLE(n,n),n,,n,n,n",
    "PAINT(n,n),n,n",
    "GET(n,n)-(n,n),B,G",
    "PUT(n,n)-(n,n),B",
    "DRAW s",
    "PLAY s",
    "READ A,A$:DATA 1,X",
    "DEF FNA(A)=n",
    "EXEC 7680+RND(200)",
    "PCOPY n TO n",
    "RENUM",
    "OPEN\"D\",1,s,n:FIELD#1,n AS A$",
    "RSET A$=s:PUT#1,n",
    "GET#1,n:INPUT#1,A$",
];

fn pick<'a>(random: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn expand(random: &mut fastrand::Rng, form: &str) -> String {
    let mut text = String::new();
    for character in form.chars() {
        let inner = match (character, random.u8(..12)) {
            ('n', 0) => format!("n{}n", pick(random, &["+", "-", "*", "/", "^", " AND ", "<"])),
            ('n', 1) => format!("{}(n)", pick(random, FUNCTIONS)),
            ('n', _) => pick(random, &VALUES).to_owned(),
            ('s', 0) => "s+MID$(s,n)".to_owned(),
            ('s', _) => pick(random, &STRINGS).to_owned(),
            _ => {
                text.push(character);
                continue;
            }
        };
        text += &expand(random, &inner);
    }
    text
}

fn random_program(random: &mut fastrand::Rng) -> Program {
    let line = |number| {
        let form = match random.u8(..10) {
            0 => format!("{} {}", pick(random, STATEMENTS), pick(random, &["", "n", "s", "n,n"])),
            _ => pick(random, &FORMS).to_owned(),
        };
        Line {
            number,
            tokens: KEYWORDS.tokenise(expand(random, &form).as_bytes(), Vocabulary::ALL),
        }
    };
    let lines: Vec<Line> = (0..10).map(line).collect();
    Program::new(Kind::Coco, link_lines(&lines, PROGRAM_START, BYTE_ORDER))
}

#[test]
fn random_programs_that_poke_at_the_interpreter_do_no_harm() {
    let rounds = std::env::var("TYPEIN_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut boot = Boot::default();
        boot.seed = Some(random.i32(..));
        let mut coco = Coco::new(&random_program(&mut random), &boot);
        // Going on after each error keeps whatever damage has been done.
        for line in 0..10 {
            coco.wait(10);
            coco.hold(&holding(&[Key::Break]), 2);
            coco.wait(2);
            coco.type_text(&format!("GOTO{line}"));
            coco.press(Key::Enter);
        }
        let mut samples = Vec::new();
        coco.synthesise(&mut Synth::default(), &mut samples);
        assert_eq!(samples.len(), Kind::Coco.samples_per_frame());
        assert_eq!(coco.picture().colours().count(), 320 * 240);
        coco.start_trace();
        drop((coco.text_screen(), coco.variables(), coco.program()));
    }
}

#[test]
fn endless_nesting_ends_in_the_machines_own_error() {
    let brackets = format!("10 A={}1", "(".repeat(5000));
    let cases =
        [&brackets, "10 GOSUB 10", "10 DEF FNA(X)=FNA(X):A=FNA(1)", "10 A$=\"XA$;\":DRAW A$"];
    // The stack that a browser gives.
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    let messages = std::thread::scope(|scope| {
        small_stack.spawn_scoped(scope, || cases.map(failure)).unwrap().join().unwrap()
    });
    assert_eq!(messages, ["?OM ERROR IN 10"; 4]);
}

/// Functions from `FNA` to `last`, each of which calls the next nine times, and then `statements`.
fn with_functions(last: char, statements: &str) -> String {
    let call = |name: char| vec![format!("FN{name}(X)"); 9].join("+");
    let listing: String = ('A'..last)
        .zip('B'..)
        .map(|(name, next)| format!("{} DEF FN{name}(X)={}\n", name as u8, call(next)))
        .collect();
    format!("{listing}100 DEF FN{last}(X)=X:{statements}")
}

#[test]
fn one_statement_cannot_run_for_ever() {
    let refusal = "line 100: one statement's FN calls would take minutes";
    assert_eq!(failure(&with_functions('P', "A=FNA(1)")), refusal);
    // Each of these takes about 20 seconds.
    assert_eq!(failure(&with_functions('E', &format!("PRINT {}", "FNA(1);".repeat(9)))), refusal);
    assert_eq!(shown(&with_functions('E', "FOR I=1 TO 9:A=FNA(1):NEXT:PRINT A")), " 6561");
}
