//! Judges a line by its shape. This is no parser, and never stops a program from running: it only
//! weighs one reading of a text against another, and points at lines that look damaged.

use typein_machine::Kind;

use super::pieces::Piece::{self, Function, Gap, Name, Number, Operator, Sign, Text, Word};
use super::pieces::{pieces, statements};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    /// It starts as a statement does, and then goes wrong or stops short.
    Malformed,
    /// An operand comes straight after an operand.
    Adjacent,
    NoStatement,
}

/// Keywords that only ever come in the middle of a statement.
const LINKS: [&str; 10] =
    ["TO", "STEP", "THEN", "SUB", "OFF", "USING", "UNTIL", "WHILE", "ERR", "BRK"];
/// Other keywords that may, each after the statements that allow it.
const INNER_WORDS: [(&str, &[&str]); 7] = [
    ("IF ON", &["GOTO", "GOSUB"]),
    ("LINE HLINE PUT HPUT", &["PSET", "PRESET", "INPUT"]),
    ("GET", &["KEY"]),
    ("MOTOR AUDIO VERIFY DLOAD DSAVE DIRECTORY HEADER SCRATCH COPY RENAME BACKUP COLLECT", &["ON"]),
    ("RESUME", &["NEXT"]),
    ("GRAPHIC", &["CLR"]),
    ("PALETTE", &["RGB", "CMP"]),
];
const BARE_FUNCTIONS: [&str; 7] = ["INKEY$", "MEM", "TIMER", "USR", "ERNO", "ERLIN", "AS"];

/// The flaw of each statement of a line.
pub(super) fn flaws<'p>(
    machine: Kind,
    pieces: &'p [Piece<'_>],
) -> impl Iterator<Item = Option<Flaw>> + 'p {
    statements(pieces).map(move |statement| flaw(machine, statement))
}

/// How many statements of a tokenised line have a flaw.
pub(super) fn count_flaws(machine: Kind, tokens: &[u8]) -> usize {
    flaws(machine, &pieces(machine, tokens)).flatten().count()
}

fn flaw(machine: Kind, statement: &[Piece<'_>]) -> Option<Flaw> {
    let (head, rest) = match statement {
        // A number is a jump, after THEN or ELSE. What follows it is never run.
        [] | [Number(_)] | [Number(_), Word(_), ..] => return None,
        [Word(head), rest @ ..] if !LINKS.contains(head) => (*head, rest),
        [Name(_) | Function("MID$" | "TIMER"), ..] => ("LET", statement),
        _ => return Some(Flaw::NoStatement),
    };
    let rest = match (head, rest) {
        (
            "LOAD" | "SAVE" | "CLOAD" | "CSAVE" | "DLOAD",
            [Name([b'M', ..]), Gap, rest @ ..] | [Name(b"M"), rest @ ..],
        ) => rest,
        _ => rest,
    };
    if !starts_well(machine, head, rest) {
        Some(Flaw::NoStatement)
    } else if has_adjacent_operands(head, rest) {
        Some(Flaw::Adjacent)
    } else if !(is_complete(machine, head, rest) && is_well_formed(machine, head, rest)) {
        Some(Flaw::Malformed)
    } else {
        None
    }
}

/// The pieces that are outside all brackets.
fn outermost<'p, 'a>(pieces: &'p [Piece<'a>]) -> impl Iterator<Item = &'p Piece<'a>> {
    let mut depth = 0_usize;
    pieces.iter().filter(move |piece| {
        let was_outside = depth == 0;
        match piece {
            Sign(b'(') => depth += 1,
            Sign(b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside && depth == 0
    })
}

fn starts_well(machine: Kind, head: &str, rest: &[Piece<'_>]) -> bool {
    let first = rest.first();
    let is_coco = machine == Kind::Coco;
    match head {
        "LET" | "LSET" | "RSET" | "FOR" => outermost(rest).nth(1) == Some(&Operator("=")),
        "END" | "STOP" | "RETURN" | "NEW" | "CONT" | "TRON" | "TROFF" | "CLR" | "SCNCLR"
        | "HELP" | "MONITOR" | "EXIT" | "RGB" | "CMP" | "DOS" => first.is_none(),
        "DO" | "LOOP" => matches!(first, None | Some(Word("WHILE" | "UNTIL"))),
        "GOTO" | "GOSUB" | "GO" => matches!(first, None | Some(Number(_))) && head != "GO",
        "RUN" | "LIST" | "DEL" | "EDIT" | "DIR"
            if matches!(first, Some(Name([.., b'0'..=b'Z']))) =>
        {
            false
        }
        "SET" | "RESET" | "PSET" | "PRESET" | "CIRCLE" | "PAINT" if is_coco => {
            matches!(first, Some(Sign(b'(' | b'@')))
        }
        "LINE" => matches!(first, Some(Sign(b'(' | b'@') | Operator("-") | Word("INPUT"))),
        "GET" | "PUT" if is_coco => matches!(first, Some(Sign(b'(' | b'#' | b'@') | Number(_))),
        "GET" => matches!(first, Some(Name(_) | Sign(b'#') | Word("KEY"))),
        "DRAW" | "OPEN" if !is_coco => first != Some(&Text),
        "IF" | "ON" | "DEF" | "PRINT" | "PRINT#" | "POKE" => first != Some(&Operator("=")),
        // `LOADED=1` and `COLORS(2)=1` are assignments on a machine without those words.
        _ => outermost(rest).take(2).all(|piece| *piece != Operator("=")),
    }
}

fn has_adjacent_operands(head: &str, rest: &[Piece<'_>]) -> bool {
    let starts = |piece: &Piece<'_>| {
        matches!(piece, Name(_) | Number(_) | Text | Function(_)) && *piece != Function("AS")
    };
    let ends = |piece: &Piece<'_>| matches!(piece, Name(_) | Number(_) | Text | Sign(b')'));
    // PRINT needs nothing between its items.
    let prints = matches!(head, "PRINT" | "PRINT#" | "WRITE" | "FIELD" | "CMD");
    rest.contains(&Gap) && head != "FIELD"
        || !prints && rest.windows(2).any(|pair| ends(&pair[0]) && starts(&pair[1]))
}

fn is_complete(machine: Kind, head: &str, rest: &[Piece<'_>]) -> bool {
    let has = |word| rest.contains(&Word(word));
    let commas = outermost(rest).filter(|piece| **piece == Sign(b',')).count();
    let is_coco = machine == Kind::Coco;
    let has_parts = match head {
        "FOR" => has("TO"),
        "IF" => has("THEN") || has("GOTO"),
        "ON" => has("GOTO") || has("GOSUB"),
        "POKE" => commas == 1,
        "SOUND" => commas == if is_coco { 1 } else { 2 },
        "COLOR" if is_coco => commas <= 1,
        "COLOR" | "CIRCLE" | "CHAR" => commas >= 1,
        "DRAW" if is_coco => commas == 0,
        "RESTORE" if is_coco => rest.is_empty(),
        _ => true,
    };
    let count = |sign| rest.iter().filter(|piece| **piece == Sign(sign)).count();
    let may_end_in_operator = matches!(head, "PUT" | "HPUT" | "LIST" | "LLIST" | "DEL" | "DELETE");
    has_parts
        && count(b'(') == count(b')')
        && (may_end_in_operator || !matches!(rest.last(), Some(Operator(_) | Word("TO" | "STEP"))))
}

fn is_well_formed(machine: Kind, head: &str, rest: &[Piece<'_>]) -> bool {
    let allows = |word: &str| {
        INNER_WORDS.iter().any(|(heads, words)| {
            words.contains(&word) && heads.split(' ').any(|known| known == head)
        })
    };
    rest.iter().enumerate().all(|(at, piece)| match *piece {
        Word("ERR" | "BRK") => head == "ON",
        Word(word) => LINKS.contains(&word) || allows(word),
        Function("AS") => head == "FIELD",
        Function(name) => BARE_FUNCTIONS.contains(&name) || rest.get(at + 1) == Some(&Sign(b'(')),
        Sign(b'@') => machine == Kind::Coco,
        Sign(sign) => b"(),;#".contains(&sign),
        _ => true,
    })
}
