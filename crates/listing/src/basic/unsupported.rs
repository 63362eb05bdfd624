//! Knows a program for a machine or an add-on BASIC that typein lacks, by the catalog's signs.
//!
//! A program for one of ours may hold a stray word of another BASIC, in a branch that is never
//! taken or a line that is never reached. So it is refused only where the signs are plain, and
//! otherwise gets a note.

use std::collections::BTreeSet;

use typein_basic::Line;
use typein_catalog::{UNSUPPORTED, Unsupported};
use typein_language::{Access, AccessKind, Listing, Vocabulary, unquoted_position};

use super::detect::{Candidate, SURE};
use super::machine::Basic;
use super::pattern::{StatementText, statement_texts};
use crate::report::{Report, excerpt};
use crate::request::Request;
use crate::{LoadError, LoadErrorKind};

/// One foreign statement is plain in a program of so many lines. Different ones count for more.
const LINES_A_SIGN: usize = 25;
/// Below this, machines keep their variables, and an address says little.
const FIRST_TELLING_ADDRESS: u16 = 1024;

/// What a program shows of one unsupported machine.
struct Signs {
    of: &'static Unsupported,
    /// The first sign, and its line.
    example: (u16, String),
    /// How many different signs there are, hints included.
    variety: usize,
    is_plain: bool,
}

/// Looks at a program's statements and addresses. `others` are other machines' readings of its text.
pub(super) fn check_words(
    chosen: &Candidate,
    others: &[Candidate],
    request: &Request<'_>,
    report: &mut Report,
) -> Result<(), LoadError> {
    if request.options.is_quiet {
        return Ok(());
    }
    let Candidate { basic, ref lines, .. } = *chosen;
    // A relative with more keywords may understand more of the abbreviations.
    let relatives = others.iter().filter(|other| other.basic.family() == basic.family());
    let length = |each: &&Candidate| {
        each.lines
            .iter()
            .map(|line| each.basic.language.detokenise(&line.tokens).len())
            .sum::<usize>()
    };
    let fullest = relatives.chain([chosen]).max_by_key(length).unwrap_or(chosen);
    let statements = statement_texts(fullest.basic.language, &fullest.lines);
    let listing = Listing::new(basic.language, lines);
    let signs = UNSUPPORTED.iter().filter_map(|other| {
        statement_signs(other, basic, &statements, lines.len())
            .or_else(|| address_signs(other, &listing))
    });
    let all: Vec<Signs> = signs.collect();
    let is_plain = all.iter().any(|signs| signs.is_plain);
    let Some(Signs { of, example: (line, example), .. }) =
        all.iter().rev().max_by_key(|signs| (signs.variety, signs.is_plain))
    else {
        return Ok(());
    };
    conclude(of, &format!("line {line} has {example}"), is_plain, request, report)
}

/// Looks at where a tokenised program was saved from, and at its tokens. It tells if they showed anything.
pub(super) fn check_tokens(
    start: Option<u16>,
    lines: &[Line],
    request: &Request<'_>,
    report: &mut Report,
) -> Result<bool, LoadError> {
    let Some(start) = start else { return Ok(false) };
    let is_possible = |other: &&Unsupported| {
        other.saved_from.iter().any(|(first, last)| (first..=last).contains(&&start))
            && other.base.is_none_or(|base| request.machines.contains(&base))
    };
    for other in UNSUPPORTED.iter().filter(is_possible) {
        let is_own =
            |byte: &u8| other.tokens.iter().any(|(first, last)| (first..=last).contains(&byte));
        let having: Vec<&Line> =
            lines.iter().filter(|line| first_bytes(&line.tokens).iter().any(is_own)).collect();
        let why = match having.first() {
            _ if other.tokens.is_empty() => format!("it was saved from address {start}"),
            Some(line) if having.len() * 2 * LINES_A_SIGN >= lines.len() => {
                format!("line {} has one of its tokens", line.number)
            }
            _ => continue,
        };
        return conclude(other, &why, true, request, report).map(|()| true);
    }
    Ok(false)
}

fn conclude(
    other: &'static Unsupported,
    why: &str,
    is_plain: bool,
    request: &Request<'_>,
    report: &mut Report,
) -> Result<(), LoadError> {
    let name = other.name;
    if is_plain && request.options.machine.is_none() {
        return Err(LoadErrorKind::UnsupportedMachine(name).because(format!(
            "this is a program for {name}, which typein lacks: {why}. To run it anyway, name a machine with --machine"
        )));
    }
    report.note(format!(
        "{why}, which suggests a program for {name}. typein lacks that, so it may stop or go wrong"
    ));
    Ok(())
}

/// The first byte of each statement of a line, up to any remark's or string's end being in doubt.
fn first_bytes(mut tokens: &[u8]) -> Vec<u8> {
    let mut firsts = Vec::new();
    while let [first, ..] = tokens.trim_ascii_start() {
        // Each of these BASICs has its REM among the first sixteen tokens, and no colon ends one.
        if matches!(first, 0x83 | 0x8f) {
            break;
        }
        firsts.push(*first);
        tokens = unquoted_position(tokens, b':').map_or(&[], |at| &tokens[at + 1..]);
    }
    firsts
}

fn statement_signs(
    other: &'static Unsupported,
    basic: Basic,
    statements: &[StatementText],
    lines: usize,
) -> Option<Signs> {
    let matching = |patterns: &'static str| -> Vec<(&str, &StatementText)> {
        let patterns: Vec<&str> = patterns.split_whitespace().collect();
        statements
            .iter()
            .filter_map(|each| {
                Some((*patterns.iter().find(|pattern| each.starts_with(pattern))?, each))
            })
            .collect()
    };
    let count_hints = || {
        other
            .hints
            .split_whitespace()
            .filter(|hint| statements.iter().any(|each| each.contains(hint)))
            .count()
    };
    let (mut signs, mut borrowed) = (matching(other.statements), matching(other.borrowed));
    signs.retain(|(_, each)| Basic::all().all(|basic| is_flawed(basic, each)));
    if let Some(base) = other.base.and_then(Basic::of) {
        // The base machine may take `GETKEYA$` for a `GET`, but a name may start with any word.
        borrowed.retain(|(_, each)| !each.packed.contains(&b'=') || is_flawed(base, each));
        // One such word among nothing else of the machine's may be from any BASIC.
        let is_varied = borrowed.iter().any(|(pattern, _)| *pattern != borrowed[0].0);
        if !borrowed.is_empty()
            && (is_varied || count_hints() > 0)
            && is_rest_for(base, basic, statements, &borrowed)
        {
            signs.extend(borrowed);
        }
    }
    signs.extend(matching(other.forms));
    signs.sort_by_key(|(_, each)| (each.is_conditional, each.line));
    let (_, first) = signs.first()?;
    let kinds = signs.iter().map(|(pattern, _)| pattern).collect::<BTreeSet<_>>().len();
    let certain = signs.iter().filter(|(_, each)| !each.is_conditional).count();
    let jumps = ["IF", "GOTO", "ON", "RUN", "END", "STOP"];
    let mut before = statements.iter().take_while(|each| !std::ptr::eq(*each, *first));
    let is_reached = before.all(|each| !jumps.iter().any(|word| each.starts_with(word)));
    Some(Signs {
        of: other,
        example: (first.line, excerpt(&first.text)),
        variety: 2 * kinds + count_hints(),
        is_plain: is_reached || certain * kinds * kinds * LINES_A_SIGN >= lines,
    })
}

fn is_flawed(basic: Basic, statement: &StatementText) -> bool {
    let mut vocabularies = basic.language.vocabularies().filter(|words| {
        let mut extensions = basic.language.keywords.extensions.iter().enumerate();
        extensions.all(|(at, extension)| extension.is_emulated || !words.has(at))
    });
    vocabularies.all(|words| {
        !basic.language.flaws(&basic.language.tokenise(statement.text.as_bytes(), words)).is_empty()
    })
}

/// Whether the statements other than `words` are surely for `base`, and not for the machine chosen.
fn is_rest_for(
    base: Basic,
    chosen: Basic,
    statements: &[StatementText],
    words: &[(&str, &StatementText)],
) -> bool {
    let texts: BTreeSet<&str> = words.iter().map(|(_, each)| &*each.text).collect();
    let evidence = |Basic { language, .. }| {
        let rest = statements.iter().filter(|each| !texts.contains(&*each.text));
        let line = |each: &StatementText| Line {
            number: each.line,
            tokens: language.tokenise(each.text.as_bytes(), Vocabulary::ALL),
        };
        language.evidence(&rest.map(line).collect::<Vec<_>>())
    };
    base.kind == chosen.kind
        || base.family() == chosen.family() && evidence(base) - evidence(chosen) >= 2 * SURE
}

/// Plain if most of the addresses are its own. Its screen alone must be drawn on, by BASIC alone.
fn address_signs(other: &'static Unsupported, listing: &Listing) -> Option<Signs> {
    if other.chips.is_empty() && other.screen.is_empty() {
        return None;
    }
    let accesses = listing.accesses();
    let has_machine_code =
        listing.uses(&["USR", "READ"]) || accesses.iter().any(|each| each.kind == AccessKind::Call);
    let telling = accesses.iter().filter(|each| each.address >= Some(FIRST_TELLING_ADDRESS));
    let (own, others): (Vec<&Access<'_>>, Vec<_>) =
        telling.partition(|each| each.is_in(other.chips) || each.is_in(other.screen));
    let draws = |each: &&&Access<'_>| {
        others.is_empty() && !has_machine_code && each.kind == AccessKind::Write
    };
    let first =
        own.iter().find(|each| each.is_in(other.chips)).or_else(|| own.iter().find(draws))?;
    let example = (first.line, format!("address {}", first.address?));
    Some(Signs { of: other, example, variety: 2, is_plain: own.len() > others.len() })
}
