//! The lexer, the grammar and the search for keys, on each machine's own description.

use std::collections::BTreeSet;

use typein_basic::Line;
use typein_catalog::{InputUse, input_use, languages, spec};
use typein_language::{Flaw, InputPort, Language, Tokeniser, Verdict, Vocabulary};
use typein_machine::Kind::{self, C64, Coco, Dragon, Mc10, Pico8, Plus4, Vic20};
use typein_machine::{Key, Program};

fn language(machine: Kind) -> &'static Language {
    spec(machine).language.unwrap()
}

/// The lines of a text in capitals with no line numbers.
fn lines(language: &Language, text: &str) -> Vec<Line> {
    let bodies: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let tokens = language.tokenise_lines(&bodies).into_iter();
    tokens.zip(1..).map(|(tokens, number)| Line { number, tokens }).collect()
}

fn reads(machine: Kind, text: &str) -> InputUse {
    let code = spec(machine).language.map(|language| language.link(&lines(language, text)));
    input_use(&Program::new(machine, code.unwrap_or(text.into())))
}

fn keys(machine: Kind, text: &str) -> String {
    let name = |key: &Key| match key {
        Key::Char(character) => character.to_string(),
        other => format!("<{other:?}>"),
    };
    reads(machine, text).keys.iter().map(name).collect()
}

#[test]
fn every_address_has_a_meaning() {
    for language in languages() {
        let ranges = language.memory.ranges.concat();
        let find = |at| ranges.iter().position(|range| (range.0..=range.1).contains(&at));
        let found: BTreeSet<_> = (0..=u16::MAX).map(find).collect();
        assert!(!found.contains(&None), "{language:?}");
        // No range is hidden by an earlier one of its own table.
        for table in language.memory.ranges {
            let find = |at| table.iter().position(|range| (range.0..=range.1).contains(&at));
            let found: BTreeSet<_> = (0..=u16::MAX).filter_map(find).collect();
            assert_eq!(found.len(), table.len(), "{language:?}");
        }
        for (_, _, port) in language.input.ports {
            assert!(!matches!(port, InputPort::ScanCode(table) if table.chars().count() != 64));
        }
    }
}

#[test]
fn every_keyword_is_typed_by_its_shortest_spelling() {
    for language in languages() {
        let tokeniser = Tokeniser::of(language, &[]);
        let words = (0x80..=0xff).filter_map(|token| language.word_at(&[token]));
        for (word, _) in words.filter(|(word, _)| language.extension_of(word).is_none()) {
            let tokens = language.tokenise(word.as_bytes(), Vocabulary::BUILT_IN);
            assert!(tokeniser.can_type(&tokens), "{word} in {language:?}");
        }
    }
    let length = |word| {
        Tokeniser::of(language(Plus4), &[]).shortest_text(&language(Plus4).tokens_of(word)).len()
    };
    assert_eq!(["RESUME", "TROFF", "INT", "MID$"].map(length), [4, 4, 3, 2]);
}

#[test]
fn a_statement_is_judged_by_its_own_machines_shapes() {
    use Flaw::{Adjacent, Malformed, NoStatement};
    let cases = [
        (Coco, "SOUND1,2:LOADM A$:PUT(1,1)-(2,2),A,OR:ON A GOTO,2", None),
        (Plus4, "SOUND1,2", Some(Malformed)),
        (Plus4, "A%=1E-5:PRINTTAB(3)A$\"X\":IFAGOTO9:ELSE5", None),
        (Coco, "A%=1", Some(NoStatement)),
        (Coco, "A=B C", Some(Adjacent)),
        (Coco, "IFA>BTHEN5", Some(Malformed)),
        (Coco, "GOTO X", Some(NoStatement)),
        (Coco, "COLORS(2)=1", Some(NoStatement)),
        (Plus4, "FORI=1TO", Some(Malformed)),
    ];
    for (machine, text, flaw) in cases {
        let tokens = language(machine).tokenise(text.as_bytes(), Vocabulary::ALL);
        assert_eq!(language(machine).flaws(&tokens), Vec::from_iter(flaw), "{text}");
    }
}

#[test]
fn prose_is_told_from_damaged_code() {
    let cases = [
        ("PRINT A", Verdict::Sound),
        ("POKE 1", Verdict::Flawed),
        ("PRNT \"A\"", Verdict::Odd),
        ("PRINT THIS PAGE", Verdict::Words),
    ];
    for language in languages() {
        for (text, verdict) in cases {
            assert_eq!(language.verdict(&lines(language, text)[0].tokens), verdict, "{text}");
        }
    }
}

#[test]
fn an_extensions_word_is_a_name_where_it_must_be() {
    let is_word = |text| lines(language(Coco), text).pop().unwrap().tokens[2] == 0xff;
    assert!(is_word("A=LOF(1)"));
    assert!(!is_word("DIM LOF(3)\nA=LOF(1)"));
    let extension = |word| language(Coco).extension_of(word).map(|found| found.name);
    assert_eq!(["CLS", "KILL", "WIDTH"].map(extension), [None, Some("Disk BASIC"), Some("CoCo 3")]);
}

#[test]
fn the_evidence_points_to_the_machines_that_would_run_a_listing() {
    let cases: [(&str, &[Kind]); 15] = [
        (
            "CLS:K=VARPTR(D)+2251:POKEK,1:POKEK+1,1:POKEK+2,1:POKEK+3,1:POKEK+4,1:POKEK+5,1:POKEK+6,1",
            &[Coco, Mc10, Dragon],
        ),
        ("V=53248:POKEV+21,1", &[C64]),
        ("POKE36879,8:POKE7680+X,81", &[Vic20]),
        ("POKE3072+X,81", &[Plus4]),
        ("J=JOY(1)", &[Plus4]),
        ("GETA$:K=ASC(A$)", &[Plus4]),
        ("PRINT TI:DS=1", &[C64, Vic20]),
        ("PRINT INT(RND(1)*6)", &[Plus4, C64, Vic20]),
        ("CLS:PRINT RND(6)", &[Coco, Mc10, Dragon]),
        ("CLS:X=AANDB", &[Mc10]),
        ("K=PEEK(2)ANDPEEK(17023)", &[Mc10]),
        ("R=RND(-PEEK(9)*256-PEEK(10)):POKE65495,0", &[Coco, Dragon]),
        ("POKE16384,57:EXEC16384", &[Coco, Dragon]),
        ("PRINT#-2,CHR$(27)", &[Coco, Dragon]),
        ("IF PEEK(341)=223 THEN END", &[Dragon]),
    ];
    for (text, expected) in cases {
        let evidence = |language: &'static Language| language.evidence(&lines(language, text));
        let best = languages().map(evidence).max();
        let likeliest = languages().filter(|language| Some(evidence(language)) == best);
        let likeliest = BTreeSet::from_iter(likeliest.map(|language| language.machine));
        assert_eq!(likeliest, BTreeSet::from_iter(expected.iter().copied()), "{text}");
    }
}

#[test]
fn a_key_is_followed_to_what_it_is_compared_with() {
    let cases = [
        (Coco, "B$=\"#\":A$=INKEY$:IF A$=\"Q\" THEN C$=\"*\"\nX=X+(A$=\"P\")'INPUT", "qp"),
        (Coco, "A$=INKEY$:IF M$(X)=\"#\" OR X=65 THEN 1", ""),
        (Coco, "IF K=94 OR 13=K THEN 1\nK=ASC(INKEY$+CHR$(0))", "<Up><Enter>"),
        (Coco, "A$=INKEY$:IF A$<\"1\" OR A$>\"3\" THEN 1 ELSE A=VAL(A$)", "123"),
        (Coco, "K=ASC(INKEY$+\" \"):IF K-48=8 THEN 1", "8"),
        (Coco, "ON VAL(INKEY$) GOTO 1", "0123456789"),
        (Coco, "K=343:X=X+(PEEK(K)=247)-((PEEK(&H153)AND1)=0)", "<Left>a"),
        (Plus4, "L$=CHR$(157)+\"AD\":GETA$:P=INSTR(L$,A$):PRINT\"INPUT\"", "<Left>ad"),
        (Plus4, "K=PEEK(198):IFK=10ORK=64ORK=4THEN1", "a<Function(1)>"),
        (C64, "GETK$:IFK$=CHR$(133)ORPEEK(197)=7THEN1", "<Function(1)><Down>"),
        (Vic20, "P=PEEK(197):X=X+(P=17)-(P=18)", "ad"),
        (Mc10, "K=PEEK(2)ANDPEEK(17023):IFK=87ORK=90THEN1\nIF1ANDNOTPEEK(16946)THEN1", "wza"),
        (Dragon, "IF PEEK(341)=223 THEN 1", "<Up>"),
        (Plus4, "INPUT A$:IF LEFT$(A$,1)=\"Y\" THEN 1", "y"),
    ];
    for (machine, text, expected) in cases {
        assert_eq!(keys(machine, text), expected, "{text}");
    }
}

#[test]
fn joysticks_and_typed_text_are_found() {
    assert_eq!(reads(Coco, "F=PEEK(&HFF00)").pads, [true, false]);
    assert_eq!(reads(Plus4, "J=JOY (2)").pads, [false, true]);
    assert_eq!(reads(Plus4, "J=JOY(P)").pads, [true, true]);
    assert_eq!(reads(C64, "J=56320:WAITJ,16,16").pads, [false, true]);
    assert_eq!(reads(C64, "J=PEEK(56321)").pads, [true, false]);
    assert_eq!(reads(Vic20, "J=PEEK(37151)").pads, [true, false]);
    assert!(reads(Coco, "LINE INPUT A$").takes_text);
    assert!(reads(Plus4, "GETKEYA$").polls_keys && reads(Plus4, "SYS819").may_read_more);
    assert_eq!(reads(Plus4, "INPUT#1,A$:GET#1,B$"), InputUse::default());
    assert_eq!(reads(Coco, "GET(0,0)-(1,1),A"), InputUse::default());
}

#[test]
fn a_cart_reads_what_it_calls() {
    let offered = |text| {
        let found = reads(Pico8, text);
        (found.mouse, found.pads, found.takes_text)
    };
    assert_eq!(offered("?stat(1)--btn"), (false, [false, false], false));
    assert_eq!(offered("b=btnp"), (false, [true, false], false));
    assert_eq!(offered("?btn(0,1)"), (false, [true, true], false));
    assert_eq!(offered("x=stat\"32\""), (true, [false, false], false));
    assert_eq!(offered("poke(24365,1)s=stat"), (true, [false, false], false));
    assert_eq!(offered("poke(0x5f2d,1)?stat(31)"), (false, [false, false], true));
}
