//! Doubts about a listing that are the user's to settle. Nothing here changes the program.

use std::collections::{BTreeMap, BTreeSet};

use typein_basic::Line;
use typein_machine::Kind;

use super::check::{Flaw, flaws};
use super::line::{Encoded, SourceLine};
use super::others;
use super::pieces::{Piece, pieces};
use crate::report::{MAX_NAMED, Report};
use crate::{decode, typography};

/// What the text shows, and the tokens no longer do.
pub(super) fn about_text(
    machine: Kind,
    sources: &[SourceLine],
    encoded: &Encoded,
    report: &mut Report,
) {
    for (lines, note) in &encoded.notes {
        report.note_lines(lines.iter().copied(), note);
    }
    let lines = || sources.iter().zip(&encoded.lines);
    let garbled = |source: &SourceLine| typography::is_garbled(&source.body);
    report.note_lines(
        sources.iter().filter(|source| garbled(source)).map(|source| source.number),
        typography::GARBLED,
    );

    let mut foreign: BTreeMap<char, Vec<u32>> = BTreeMap::new();
    for (source, line) in lines().filter(|(source, _)| !garbled(source)) {
        if let Some(character) = line.foreign {
            foreign.entry(character).or_default().push(source.number);
        }
    }
    for (character, numbers) in foreign.into_iter().take(MAX_NAMED) {
        let what = match decode::raw_byte(character) {
            Some(byte) => format!("byte {byte} is in no string"),
            None => {
                format!("the machine has no character {character} (U+{:04X})", character as u32)
            }
        };
        report.note_lines(
            numbers,
            format!("{what}. It may be a scanning error, or a wrong character set. Replace it"),
        );
    }

    let longest = if machine == Kind::Coco { 249 } else { 88 };
    report.note_lines(
        lines().filter(|(_, line)| line.length > longest).map(|(source, _)| source.number),
        format!(
            "longer than the {longest} characters that the machine's editor takes. It is \
             loaded whole"
        ),
    );

    let (mut adjacent, mut faulty) = (Vec::new(), Vec::new());
    for (source, line) in lines().filter(|(_, line)| line.foreign.is_none()) {
        let found: Vec<Flaw> =
            flaws(machine, &pieces(machine, &line.line.tokens)).flatten().collect();
        if found.contains(&Flaw::Adjacent) {
            adjacent.push(source.number);
        } else if !found.is_empty() {
            faulty.push(source.number);
        }
    }
    report.note_lines(
        adjacent,
        "an operand comes straight after an operand. A web page may have eaten the text \
         between < and > as a tag, or a scanner misread a character (O for 0, l for 1). \
         Check it against the original",
    );
    report.note_lines(
        faulty,
        "this does not look like BASIC. Check it for a typing or scanning error (O for \
         0, l for 1, S for $)",
    );
}

/// What any program may show, however it came.
pub(super) fn about_tokens(machine: Kind, lines: &[Line], report: &mut Report) {
    let numbers: BTreeSet<u32> = lines.iter().map(|line| line.number.into()).collect();
    let mut missing: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for line in lines {
        for target in
            jumps(&pieces(machine, &line.tokens)).filter(|target| !numbers.contains(target))
        {
            missing.entry(target).or_default().push(line.number.into());
        }
    }
    let unnamed = missing.len().saturating_sub(MAX_NAMED);
    for (target, from) in missing.into_iter().take(MAX_NAMED) {
        report.note_lines(
            from,
            format!(
                "a jump to line {target}, which does not exist. The line may be missing from \
             this copy"
            ),
        );
    }
    if unnamed > 0 {
        report.note(format!("jumps go to {unnamed} more lines that do not exist"));
    }
    others::note(machine, lines, report);
}

/// The line numbers that a line jumps to.
fn jumps<'p>(pieces: &'p [Piece<'_>]) -> impl Iterator<Item = u32> + 'p {
    let mut in_jump = false;
    pieces.iter().filter_map(move |piece| {
        match *piece {
            Piece::Number(target) if in_jump => return Some(target),
            Piece::Word("GOTO" | "GOSUB" | "THEN" | "ELSE" | "RUN" | "TRAP" | "RESUME") => {
                in_jump = true
            }
            Piece::Sign(b',') => {}
            _ => in_jump = false,
        }
        None
    })
}
