//! What a row is, and whether it goes on from the line above.

use typein_coco::tokens::{self as coco_tokens, Vocabulary};
use typein_machine::Kind;
use typein_plus4::tokens as plus4_tokens;

use super::check::{Flaw, flaws};
use super::coco;
use super::commodore::{self, Shifted, Spelling};
use super::line::{NOTHING, split_number};
use super::pieces::{Piece, pieces};
use super::zones::{Zone, zone_at_end};
use crate::Options;

/// The widths of the screens and the magazine columns at which lines are cut.
const WIDTHS: [usize; 4] = [32, 40, 64, 80];
/// A line is judged by no more than this, so that joining rows to it takes linear time.
const JUDGED_BYTES: usize = 600;

/// How well some text reads as BASIC, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Sound,
    /// It starts with a statement, and has a flaw.
    Flawed,
    /// It starts with no statement, but has the signs of code.
    Odd,
    Words,
}

/// The best verdict on a line's body that any machine and spelling gives.
pub(super) fn judge(body: &str) -> Verdict {
    let body = &body[..body.floor_char_boundary(JUDGED_BYTES)];
    let options = Options::default();
    let commodore = |code| {
        let spelling = Spelling { code, text: code, square_brackets: false };
        verdict(
            Kind::Plus4,
            &commodore::typed(body, spelling, &options).tokens(plus4_tokens::tokenise),
        )
    };
    let coco = |vocabulary| {
        let typed = coco::typed(body, &[Zone::Code], &options);
        verdict(Kind::Coco, &typed.tokens(|text| coco_tokens::tokenise(text, vocabulary)))
    };
    // Read as abbreviations, a sentence would lose its capitals and a line in capitals everything.
    let changes_case = |from: fn(&u8) -> bool, to: fn(&u8) -> bool| {
        body.as_bytes().windows(2).any(|pair| from(&pair[0]) && to(&pair[1]))
    };
    let abbreviated =
        |shifted, is_possible: bool| if is_possible { commodore(shifted) } else { Verdict::Words };
    let readings: [&dyn Fn() -> Verdict; 5] = [
        &|| coco(Vocabulary::EXTENDED),
        &|| commodore(Shifted::Neither),
        &|| {
            abbreviated(
                Shifted::Capitals,
                changes_case(u8::is_ascii_lowercase, u8::is_ascii_uppercase),
            )
        },
        &|| coco(Vocabulary::ALL),
        &|| {
            abbreviated(
                Shifted::SmallLetters,
                changes_case(u8::is_ascii_uppercase, u8::is_ascii_lowercase)
                    && !body
                        .as_bytes()
                        .windows(2)
                        .any(|pair| pair.iter().all(u8::is_ascii_lowercase)),
            )
        },
    ];
    let mut best = Verdict::Words;
    for reading in readings {
        best = best.min(reading());
        if best == Verdict::Sound {
            break;
        }
    }
    best
}

fn verdict(machine: Kind, tokens: &[u8]) -> Verdict {
    let pieces = pieces(machine, tokens);
    let flaws: Vec<Option<Flaw>> = flaws(machine, &pieces).collect();
    let is_sign = |piece: &Piece<'_>| {
        matches!(
            piece,
            Piece::Text
                | Piece::Operator("=" | "<" | ">")
                | Piece::Sign(b';' | b'@')
                | Piece::Name([.., b'$'])
        )
    };
    let has_signs = pieces.iter().any(is_sign);
    let word_pairs = pieces
        .windows(3)
        .filter(|three| matches!(three, [Piece::Name(_), Piece::Gap, Piece::Name(_)]))
        .count();
    let opens = matches!(
        pieces.first(),
        Some(Piece::Word(_) | Piece::Name(_) | Piece::Function(_) | Piece::Sign(b':'))
    ) && pieces.first() != Some(&Piece::Word("ELSE"))
        && !matches!(pieces[..], [Piece::Sign(b':'), Piece::Number(_) | Piece::Word("ELSE"), ..])
        && flaws.iter().find(|flaw| flaw.is_some() || pieces[0] != Piece::Sign(b':'))
            != Some(&Some(Flaw::NoStatement));
    if opens && flaws.iter().all(Option::is_none) {
        Verdict::Sound
    } else if word_pairs > usize::from(has_signs) + usize::from(opens && has_signs) * 2 {
        Verdict::Words
    } else if opens
        && (has_signs
            || pieces.iter().any(|piece| matches!(piece, Piece::Number(_) | Piece::Sign(b'('))))
    {
        Verdict::Flawed
    } else if has_signs {
        Verdict::Odd
    } else {
        Verdict::Words
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    /// A number and then a statement.
    Line(u32),
    /// A number and then something else.
    Numbered(u32, Verdict),
    /// A number alone.
    Bare(u32),
    /// A command, a prompt or a tool's comment, which is no part of the program.
    Aside,
    Other,
}

impl Role {
    pub fn of(row: &str) -> Role {
        let text = row.trim();
        if text.is_empty() {
            return Role::Blank;
        }
        let Some((number, body)) = split_number(row) else {
            let is = |word: &str| text.eq_ignore_ascii_case(word);
            let is_remark = text.get(..3).is_some_and(|start| {
                start == "REM" || start == "rem" && !text[3..].starts_with(char::is_alphabetic)
            });
            let is_aside = ["NEW", "LIST", "RUN", "OK", "READY.", "READY"].into_iter().any(is)
                || is_remark
                || text.starts_with("!-");
            return if is_aside { Role::Aside } else { Role::Other };
        };
        if body.trim().is_empty() {
            return Role::Bare(number);
        }
        if body.trim_start().starts_with(NOTHING) {
            return Role::Line(number);
        }
        match judge(body.trim_start()) {
            Verdict::Sound | Verdict::Flawed => Role::Line(number),
            verdict => Role::Numbered(number, verdict),
        }
    }

    pub fn number(self) -> Option<u32> {
        match self {
            Role::Line(number) | Role::Numbered(number, _) | Role::Bare(number) => Some(number),
            _ => None,
        }
    }
}

/// The end of a long line, from the start of a statement if it can be.
pub(super) fn tail(body: &str) -> &str {
    let start = body.ceil_char_boundary(body.len().saturating_sub(JUDGED_BYTES / 2));
    if start == 0 {
        body
    } else {
        body[start..].split_once(':').map_or(&body[start..], |(_, rest)| rest)
    }
}

/// Whether a line stops where no line can.
pub(super) fn is_unfinished(body: &str) -> bool {
    let body = tail(body);
    let text = body.trim_end().to_ascii_uppercase();
    match zone_at_end(body) {
        Zone::Code => {
            text.ends_with(['=', '+', '-', '*', '/', '^', '<', '>', '(', '@'])
                || text.ends_with(',') && !text.contains(['?', '"']) && !text.contains("PRINT")
                || ["THEN", "ELSE", "TO", "GOSUB", "AND", " OR", "STEP", "POKE", "IF", "SOUND"]
                    .iter()
                    .any(|word| text.ends_with(word))
        }
        Zone::Data => text.ends_with(','),
        Zone::Quoted | Zone::Remark => false,
    }
}

/// The width at which these rows were cut without regard to spaces, if they were.
pub(super) fn fixed_width(lengths: &[usize], roles: &[Role]) -> Option<usize> {
    let is_line = |role: &Role| matches!(role, Role::Line(_));
    let (first, last) = (roles.iter().position(is_line)?, roles.iter().rposition(is_line)?);
    let rows = || (first..=last).filter(|&at| roles[at] != Role::Aside);
    let width = rows().map(|at| lengths[at]).max().filter(|width| WIDTHS.contains(width))?;
    let goes_on = |at: &usize| {
        !matches!(roles.get(at + 1), None | Some(Role::Line(_) | Role::Blank | Role::Aside))
    };
    let full = lengths[first..].iter().filter(|&&length| length == width).count();
    let cut_when_full = rows().filter(|&at| lengths[at] == width).filter(goes_on).count();
    // An editor may have trimmed a space from a full row. Rows wrapped at spaces are mostly shorter.
    let is_text = |at: &usize| *at < last && roles[at + 1] == Role::Other && lengths[*at] > 0;
    let cut_when_short = rows().filter(|&at| lengths[at] + 1 < width).filter(is_text).count();
    (full >= 2 && cut_when_full > 2 * cut_when_short).then_some(width)
}
