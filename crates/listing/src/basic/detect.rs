//! Which machine a BASIC listing is for, by the evidence in it.

use typein_machine::Kind;

use super::check::flaws;
use super::line::Encoded;
use super::pieces::Piece::{self, Function, Name, Number, Sign, Word};
use super::pieces::pieces;
use crate::report::{Mend, Report};

/// What each kind of evidence counts for. A lead of less than [`SURE`] is reported as a guess.
const FLAW: usize = 3;
const OWN_SPELLING: usize = 4;
const HABIT: usize = 2;
const SURE: usize = 2;

const COCO_NAMES: [&str; 6] = ["coco", "color computer", "trs-80", "trs80", "tandy", "color basic"];
const COMMODORE_NAMES: [&str; 7] =
    ["commodore", "plus/4", "plus4", "c16", "c64", "basic 3.5", "==1001=="];

/// The likelier of a listing's two readings.
pub(super) fn likelier(
    coco: Encoded,
    plus4: Encoded,
    page: &str,
    report: &mut Report,
) -> (Kind, Encoded) {
    let page = page.to_ascii_lowercase();
    let named = |names: &[&str]| HABIT * usize::from(names.iter().any(|name| page.contains(name)));
    let (coco_for, coco_against) = evidence(Kind::Coco, &coco);
    let (plus4_for, plus4_against) = evidence(Kind::Plus4, &plus4);
    let for_coco = coco_for + plus4_against + named(&COCO_NAMES);
    let for_plus4 = plus4_for + coco_against + named(&COMMODORE_NAMES);
    // Commodore listings are mostly in lower case, which a Color Computer would refuse.
    let in_lower_case =
        2 * coco.lines.iter().filter(|line| line.mends.has(Mend::UpperCase)).count()
            > coco.lines.len();
    let is_plus4 = for_plus4 > for_coco || for_plus4 == for_coco && in_lower_case;
    let (chosen, other) =
        if is_plus4 { (Kind::Plus4, Kind::Coco) } else { (Kind::Coco, Kind::Plus4) };
    if for_coco.abs_diff(for_plus4) < SURE {
        report.note(format!(
            "the listing fits both BASICs. It is taken for the {chosen} ({}), the \
             likelier. For the {other}, use --machine {}",
            chosen.id(),
            other.id()
        ));
    }
    (chosen, if is_plus4 { plus4 } else { coco })
}

/// The weight of what speaks for a machine in its own reading, and of what speaks against it.
fn evidence(machine: Kind, encoded: &Encoded) -> (usize, usize) {
    let (mut habits, mut against, mut hidden, mut tandy) = (0, 0, 0, 0);
    for line in &encoded.lines {
        let pieces = pieces(machine, &line.line.tokens);
        against += FLAW * flaws(machine, &pieces).flatten().count();
        let is_habit = if machine == Kind::Coco { is_coco_habit } else { is_commodore_habit };
        habits += (0..pieces.len()).filter(|&at| is_habit(&pieces[at..])).count();
        if machine == Kind::Coco {
            let is_tandys =
                |piece: &&Piece<'_>| matches!(piece, Sign(b'@') | Word("CLS") | Function("INKEY$"));
            tandy += pieces.iter().filter(is_tandys).count();
            hidden += pieces.iter().filter(|piece| hides_keyword(piece)).count();
        }
        if machine == Kind::Plus4 {
            // Its ELSE is never seen unless a colon comes first.
            against += HABIT
                * pieces
                    .windows(2)
                    .filter(|pair| pair[1] == Word("ELSE") && pair[0] != Sign(b':'))
                    .count();
        }
    }
    // Tandy's words with a Commodore's crunching are an MC-10's, which is nearer a Color Computer.
    let excused = if tandy > 0 { FLAW * hidden } else { 0 };
    (
        HABIT * (habits + tandy) + OWN_SPELLING * encoded.own_spellings,
        against.saturating_sub(excused),
    )
}

/// Whether a name has swallowed a keyword, as in `IFA>BTHEN`. Only the Color Computer does that.
pub(super) fn hides_keyword(piece: &Piece<'_>) -> bool {
    let Name(name) = piece else { return false };
    let has = |word: &[u8]| name.windows(word.len()).any(|part| part == word);
    has(b"THEN") || has(b"GOTO") || has(b"GOSUB")
}

/// The address that `pieces` starts by using, if it is written as a number.
pub(super) fn address(pieces: &[Piece<'_>]) -> Option<u32> {
    match *pieces {
        [Word("POKE" | "WAIT"), Number(address), ..]
        | [Word("POKE") | Function("PEEK"), Sign(b'('), Number(address), ..] => Some(address),
        _ => None,
    }
}

/// Whether `pieces` starts with something that the other machine would accept, and misread.
fn is_coco_habit(pieces: &[Piece<'_>]) -> bool {
    matches!(
        pieces,
        [Function("RND"), Sign(b'('), Number(2..), ..]
            | [Function("TIMER" | "MEM" | "STRING$" | "POINT" | "PPOINT" | "VARPTR" | "FIX"), ..]
    ) || matches!(
        address(pieces),
        Some(135..=137 | 338..=345 | 1024..=1535 | 65314 | 65494..=65497 | 65535)
    )
}

fn is_commodore_habit(pieces: &[Piece<'_>]) -> bool {
    matches!(
        pieces,
        [Function("RND"), Sign(b'('), Number(1), Sign(b')'), ..]
            | [Function("CHR$"), Sign(b'('), Number(14 | 17..=19 | 27 | 147 | 205), ..]
            | [
                Function(
                    "SPC(" | "FRE" | "JOY" | "DEC" | "RDOT" | "RGR" | "RCLR" | "RLUM" | "ERR$"
                ),
                Sign(b'('),
                ..
            ]
            | [Name(b"TI$"), ..]
    ) || matches!(address(pieces), Some(198 | 239 | 2048..=4071 | 53248..=56335 | 65284..=65311))
}
