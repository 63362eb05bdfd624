//! Readable source: writing a listing as that, and putting tables in its terms.

use std::collections::BTreeMap;

use typein_language::{Listing, SymbolKind, Token};
use typein_machine::SourceMap;

use super::layout::indents;
use crate::Explanation;
use crate::basic::restraints::Restraints;
use crate::basic::write::spaced;
use crate::basic::{BasicProgram, spell};
use crate::sorting::gather;

/// A listing with labels in place of its numbers, or why it needs them.
pub(crate) fn source_text(basic: BasicProgram<'_>) -> Result<String, String> {
    let (mut listing, language) = (basic.listing(), basic.language);
    let restraints = Restraints::of(&listing, basic);
    if let Some(reason) = restraints.text.or(restraints.numbers) {
        return Err(reason.to_string());
    }
    let mut labels: BTreeMap<u16, Vec<u8>> = BTreeMap::new();
    for (_, statement) in listing.statements() {
        let kind = if statement.uses(&["GOSUB"]) { "SUB" } else { "LINE" };
        for line in statement.references() {
            labels.entry(line).or_insert_with(|| format!("{kind}{line}").into_bytes());
        }
    }
    spell_names_alike(&mut listing);
    let indents = indents(&listing);
    for token in listing.tokens_mut() {
        if let Token::Line(line) = token {
            *token = Token::Option(labels[line].clone());
        }
    }
    let is_own = |name: &&&str| {
        typein_catalog::languages().filter(|other| other.names.contains(name)).count() == 1
    };
    let machine = language.names.iter().find(is_own).copied().unwrap_or_default();
    let mut text = format!("{} {machine}\n", spell(language, b"REM"));
    for (line, indent) in listing.lines.iter().zip(indents) {
        if let Some(label) = labels.get(&line.number) {
            text += &format!("\n{}:\n", spell(language, label));
        }
        let body = language.detokenise(&spaced(language, &line.statements));
        text += &format!("  {indent}{}\n", spell(language, &body));
    }
    Ok(text)
}

/// In source all of a name counts, so each variable gets one spelling.
fn spell_names_alike(listing: &mut Listing) {
    let reserved = listing.language.behaviour.reserved_names;
    let mut spellings: BTreeMap<Vec<u8>, Vec<u8>> =
        gather(reserved.iter().map(|(it, _)| (it.as_bytes().to_vec(), it.as_bytes().to_vec())));
    for token in listing.tokens_mut() {
        if let Token::Name(name) = token {
            let first = spellings.entry(name.stem().letters).or_insert(name.letters.clone());
            name.letters.clone_from(first);
        }
    }
}

/// The name and the row of each label that is used, by the line that it leads to.
pub(crate) fn labels(basic: BasicProgram<'_>) -> BTreeMap<u16, (String, u32)> {
    let Some(source) = &basic.program.source else { return BTreeMap::new() };
    let made = basic.language.translate(&source.text);
    let used =
        made.symbols.iter().filter(|it| it.kind == SymbolKind::Label && !it.references.is_empty());
    let placed = used.filter_map(|label| {
        let row = label.definitions.first()?.line;
        let line = made.lines.get(made.lines.partition_point(|it| u32::from(it.number) < row))?;
        Some((line.number, (label.name.clone(), row)))
    });
    gather(placed)
}

/// Gives the tables of a program its source's names and labels.
pub(super) fn use_own_names(
    explanation: &mut Explanation,
    basic: BasicProgram<'_>,
    source: &SourceMap,
) {
    let lengthen = |text: &mut String| {
        let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
        *text = words.map(|word| source.long_name(word)).collect();
    };
    explanation.variables.iter_mut().for_each(|variable| lengthen(&mut variable.name));
    explanation.addresses.iter_mut().for_each(|address| lengthen(&mut address.address));
    let labels = labels(basic);
    for target in &mut explanation.targets {
        if let Some(label) = labels.get(&(target.line as u16)) {
            (target.name, target.line) = label.clone();
        }
    }
}
