//! Makes a program of a listing's text.

use std::collections::BTreeMap;

use typein_basic::{Line, MAX_LINE_NUMBER};
use typein_machine::Program;
use typein_media::{Reading, ReadingOptions, SourceLine, SpellingError};

use super::block::{Block, NOTHING};
use super::detect::{self, Candidate};
use super::machine::Basic;
use super::{convert, unsupported, warnings};
use crate::limits::MAX_TEXT_BYTES;
use crate::report::{Report, excerpt};
use crate::request::Request;
use crate::text::has_word;
use crate::{LoadError, LoadErrorKind};

/// The evidence of a line in a spelling of the family's own.
const PECULIAR_LINE: i32 = 4;
/// A port often keeps the remarks of the version that it came from, and gets a new file name.
const NAMED_BY_FILE: i32 = 3;
const NAMED_BY_PAGE: i32 = 2;

/// Makes a program of a block. `page` is the text that it came from, which may name its machine.
pub(crate) fn read(
    block: Block,
    page: &str,
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Program, LoadError> {
    let options = request.options;
    if block.size() > MAX_TEXT_BYTES {
        return Err(LoadError::too_much_text());
    }
    for (source, text) in &block.dropped {
        report.file_repair(*source, format!("a line with no number dropped ({})", excerpt(text)));
    }
    // The machine itself sorts what is typed, so that goes on with repairs off, as no repair.
    let mut unreported = Report::default();
    let sources =
        as_if_typed(block.lines, if options.no_repair { &mut unreported } else { report })?;

    let (mut candidates, mut readings): (Vec<_>, Vec<_>) =
        detect::machines(request).map(|basic| candidate(basic, &sources, page, request)).unzip();
    let (index, doubt) = detect::choose(&candidates, request);
    let (chosen, reading) = (candidates.swap_remove(index), readings.swap_remove(index));
    report.fit = Some(chosen.fit);
    unsupported::check_words(&chosen, &candidates, request, report)?;
    let Candidate { basic, lines, .. } = chosen;
    check_spelling(&sources, &reading, options.no_repair)?;
    doubt.iter().for_each(|doubt| report.note(doubt));
    for (source, typed) in sources.iter().zip(&reading.lines).filter(|_| !options.no_repair) {
        let mut mends = source.mends;
        mends.add_all(typed.mends);
        report.mended(source.number, mends);
    }
    if !options.is_quiet {
        warnings::about_text(basic, &sources, &reading, &lines, report);
        warnings::about_jumps(basic, &lines, report);
    }
    Ok(convert::if_asked(basic, basic.program(&lines), request, report))
}

/// The lines as one machine reads them.
pub(super) fn candidate(
    basic: Basic,
    sources: &[SourceLine],
    page: &str,
    request: &Request<'_>,
) -> (Candidate, Reading) {
    let (Basic { language, spelling, .. }, options) = (basic, request.options);
    let reading = ReadingOptions { language, page, case: options.case, repairs: options.repairs() };
    let reading = spelling.read(sources, &reading);
    let is_named_in = |text: &str| {
        let words = text.to_ascii_lowercase();
        language.names.iter().any(|name| has_word(&words, name))
    };
    let named = if is_named_in(request.name) || is_named_in(&parted_by_case(request.name)) {
        NAMED_BY_FILE
    } else if is_named_in(page) {
        NAMED_BY_PAGE
    } else {
        0
    };
    let evidence = PECULIAR_LINE * reading.peculiar_lines as i32 + named;
    let mut candidate =
        Candidate::new(basic, tokenise(basic, sources, &reading), evidence, request);
    candidate.fit.is_usual_case = reading.is_usual_case;
    (candidate, reading)
}

/// A file's name with a space wherever small letters meet capitals.
fn parted_by_case(name: &str) -> String {
    let words = name.as_bytes().chunk_by(|a, b| a.is_ascii_uppercase() == b.is_ascii_uppercase());
    String::from_utf8_lossy(&words.collect::<Vec<_>>().join(&b' ')).into_owned()
}

fn tokenise(basic: Basic, sources: &[SourceLine], reading: &Reading) -> Vec<Line> {
    let texts: Vec<&[u8]> = reading.lines.iter().map(|typed| &typed.bytes[..]).collect();
    let lines = sources.iter().zip(&reading.lines).zip(basic.language.tokenise_lines(&texts));
    lines
        .map(|((source, typed), tokens)| Line {
            number: source.number as u16,
            tokens: typed.fill_gaps(tokens),
        })
        .collect()
}

/// Refuses what cannot be spelt. With repairs off, that includes a character that the machine lacks.
pub(super) fn check_spelling(
    sources: &[SourceLine],
    reading: &Reading,
    is_strict: bool,
) -> Result<(), LoadError> {
    let foreign = sources
        .iter()
        .zip(&reading.lines)
        .find_map(|(source, typed)| Some((source, typed.foreign?)));
    match (&reading.error, foreign.filter(|_| is_strict)) {
        (Some(SpellingError::TooLong), _) => Err(LoadError::too_much_text()),
        (Some(SpellingError::At(file_line, why)), _) => {
            Err(LoadErrorKind::BadLine.because(why).at(*file_line))
        }
        (None, Some((source, character))) => {
            let (number, code) = (source.number, character as u32);
            let why = format!(
                "line {number}: the machine has no character {character} (U+{code:04X}). Replace it"
            );
            Err(LoadErrorKind::BadLine.because(why).at(source.file_line))
        }
        (None, None) => Ok(()),
    }
}

/// Sorts the lines. A later one replaces an earlier one of its number, and a bare number deletes.
fn as_if_typed(lines: Vec<SourceLine>, report: &mut Report) -> Result<Vec<SourceLine>, LoadError> {
    let mut sorted = BTreeMap::new();
    let (mut previous, mut twice) = (0, Vec::new());
    for mut line in lines {
        let number = line.number;
        if number > u32::from(MAX_LINE_NUMBER) {
            return Err(LoadErrorKind::BadLine
                .because(format!(
                    "line {} of the file: line numbers end at {MAX_LINE_NUMBER}, and this is \
                 {number}. Renumber it",
                    line.file_line
                ))
                .at(line.file_line));
        }
        let is_bare = line.body.trim().is_empty();
        if let Some(rest) = line.body.strip_prefix(NOTHING) {
            line.body = rest.to_owned();
        }
        if is_bare {
            let deleted = sorted.remove(&number).is_some();
            report.repair(
                number,
                if deleted {
                    "deleted by a later line with its number alone"
                } else {
                    "a number alone dropped"
                },
            );
        } else if sorted.insert(number, line).is_some() {
            report.repair(number, "replaced by a later line with the same number");
            twice.push(number);
        } else if number < previous {
            report.repair(number, "put in numerical order");
        }
        previous = number;
    }
    report.note_lines(
        twice,
        "the number is used twice (a duplicate). As if typed, the later line wins",
    );
    Ok(sorted.into_values().collect())
}
