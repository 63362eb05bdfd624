//! Doubts about a listing that are the user's to settle. Nothing here changes the program.

use std::collections::{BTreeMap, BTreeSet};

use typein_basic::Line;
use typein_language::{Flaw, Listing, MissingSpace};
use typein_media::{Reading, SourceLine};

use super::machine::Basic;
use crate::report::{MAX_NAMED, Report};
use crate::typography;

/// What the text shows, and the tokens no longer do.
pub(super) fn about_text(
    Basic { language, .. }: Basic,
    sources: &[SourceLine],
    reading: &Reading,
    tokenised: &[Line],
    report: &mut Report,
) {
    for (lines, note) in &reading.notes {
        report.note_lines(lines.iter().copied(), note);
    }
    let lines = || sources.iter().zip(&reading.lines);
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
        report.note_lines(
            numbers,
            format!(
                "the machine has no character {character} (U+{:04X}). It may be a scanning error, \
                 or a wrong character set. Replace it",
                character as u32
            ),
        );
    }

    let longest = language.rules.longest_line;
    report.note_lines(
        lines()
            .filter(|(source, line)| source.number.to_string().len() + line.bytes.len() > longest)
            .map(|(source, _)| source.number),
        format!(
            "longer than the {longest} characters that the machine's editor takes. It is \
             loaded whole"
        ),
    );

    let (mut adjacent, mut faulty) = (Vec::new(), Vec::new());
    let mut names: BTreeMap<(String, &str), Vec<u32>> = BTreeMap::new();
    let mut unspaced: BTreeMap<MissingSpace, Vec<u32>> = BTreeMap::new();
    for ((source, _), line) in
        lines().zip(tokenised).filter(|((_, typed), _)| typed.foreign.is_none())
    {
        let found = language.flaws(&line.tokens);
        if found.is_empty() {
            continue;
        }
        let broken = language.broken_names(&line.tokens);
        if let Some(missing) = language.missing_space(&line.tokens) {
            unspaced.entry(missing).or_default().push(source.number);
        } else if !broken.is_empty() {
            broken.into_iter().for_each(|name| names.entry(name).or_default().push(source.number));
        } else if found.contains(&Flaw::Adjacent) {
            adjacent.push(source.number);
        } else {
            faulty.push(source.number);
        }
    }
    for (missing, numbers) in unspaced.into_iter().take(MAX_NAMED) {
        report.note_lines(numbers, missing);
    }
    for ((name, word), numbers) in names.into_iter().take(MAX_NAMED) {
        report.note_lines(
            numbers,
            format!(
                "{name} contains {word}, which the machine reads as a keyword. Rename it, or leave \
                 out the line numbers: readable BASIC takes any name"
            ),
        );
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

/// Jumps to lines that do not exist.
pub(super) fn about_jumps(basic: Basic, lines: &[Line], report: &mut Report) {
    // A jump with no number goes to line 0, and is noted as a flaw if at all.
    let numbers: BTreeSet<u16> = lines.iter().map(|line| line.number).chain([0]).collect();
    let mut missing: BTreeMap<u16, Vec<u32>> = BTreeMap::new();
    for (line, statement) in Listing::new(basic.language, lines).statements() {
        let is_jump =
            !matches!(statement.word(), "LIST" | "LLIST" | "DEL" | "DELETE" | "RENUM" | "RENUMBER");
        for target in statement.references().filter(|target| is_jump && !numbers.contains(target)) {
            missing.entry(target).or_default().push(line.into());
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
}
