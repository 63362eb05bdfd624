//! The variables that `DRAW` and `PLAY` find in the strings that they run, as in `XA$;` and `=V;`.

use std::collections::{BTreeMap, BTreeSet};

use typein_language::{LONGEST_TYPED, Language, Listing, Name, Statement, Token};

/// The variables that are named in full in a string or in `DATA`, each with its line.
pub(super) fn names_in_strings(listing: &Listing) -> Vec<(u16, Name)> {
    let mut found = Vec::new();
    if listing.uses(listing.language.behaviour.script_words) {
        for (line, statement) in listing.statements().filter(|(_, each)| !each.is_remark()) {
            for token in &statement.0 {
                let (Token::Text(text) | Token::Verbatim(text)) = token else { continue };
                let names = references(listing.language, text).flatten().flatten();
                found.extend(names.map(|name| (line, name)));
            }
        }
    }
    found
}

/// The first line that may give a script a name that is not written in full.
///
/// Strings are followed back from each script through the variables that they pass. No name can be
/// built if every `X` and `=` on the way starts a whole reference, and nothing cuts one.
pub(super) fn built_name_line(listing: &Listing) -> Option<u16> {
    let script_words = listing.language.behaviour.script_words;
    let mut due: Vec<(u16, &Statement)> =
        listing.statements().filter(|(_, each)| script_words.contains(&each.word())).collect();
    if due.is_empty() {
        return None;
    }
    // Each statement that puts something in a string variable. `DATA` is filed under no name.
    let mut sources: BTreeMap<Option<Name>, Vec<(u16, &Statement)>> = BTreeMap::new();
    for (line, statement) in listing.statements() {
        let sets_all = matches!(statement.word(), "FIELD" | "SWAP" | "FREAD" | "FLREAD" | "DSKI$");
        let set = statement.names().into_iter().filter(|(_, is_set)| *is_set || sets_all);
        let names = set.map(|(name, _)| Some(name.stem()));
        for name in names.chain((statement.word() == "DATA").then_some(None)) {
            sources.entry(name).or_default().push((line, statement));
        }
    }
    let (mut cutting_line, mut has_reference, mut seen) = (None, false, BTreeSet::new());
    while let Some((line, statement)) = due.pop() {
        if !seen.insert(std::ptr::from_ref(statement)) {
            continue;
        }
        let mut wanted = Vec::new();
        for (at, token) in statement.0.iter().enumerate() {
            match token {
                Token::Text(text) | Token::Verbatim(text) => {
                    for reference in references(listing.language, text) {
                        let Some(names) = reference else { return Some(line) };
                        wanted.extend(names.iter().map(|name| Some(name.stem())));
                        has_reference = true;
                    }
                }
                Token::Name(name) => wanted.push(Some(name.stem())),
                Token::Word("READ") => wanted.push(None),
                Token::Word("MID$" | "LEFT$" | "RIGHT$") => cutting_line = Some(line),
                Token::Word("CHR$") if is_harmless_code(&statement.0[at + 1..]) => {}
                Token::Word("STRING$") if repeats_text(&statement.0[at + 1..]) => {}
                Token::Word("STR$" | "HEX$") => {}
                Token::Word(word) if word.ends_with('$') => return Some(line),
                Token::Word("INPUT" | "FIELD" | "FREAD" | "FLREAD" | "USR") => return Some(line),
                _ => {}
            }
        }
        let is_string =
            |name: &Option<Name>| name.as_ref().is_none_or(|it| it.suffix == Some(b'$'));
        due.extend(
            wanted.into_iter().filter(is_string).filter_map(|name| sources.remove(&name)).flatten(),
        );
    }
    cutting_line.filter(|_| has_reference)
}

/// Whether the argument of `CHR$` is a number that starts no reference.
fn is_harmless_code(argument: &[Token]) -> bool {
    let [_, code, Token::Sign(b')'), ..] = argument else { return false };
    code.value().is_some_and(|code| !starts_reference(code as u8))
}

/// Whether the last argument of `STRING$` is a string in quotes, and so will be looked at.
fn repeats_text(arguments: &[Token]) -> bool {
    matches!(arguments, [_, _, Token::Sign(b','), Token::Text(_), Token::Sign(b')'), ..])
}

fn starts_reference(byte: u8) -> bool {
    matches!(byte, b'X' | b'=')
}

/// For each `X` and `=` in `text`, the variables of the reference that it starts, if that is whole.
fn references<'a>(
    language: &'a Language,
    text: &'a [u8],
) -> impl Iterator<Item = Option<Vec<Name>>> + 'a {
    // An `X` may be a letter of the name in another reference.
    let mut end_of_last = 0;
    (0..text.len()).filter(|&at| starts_reference(text[at])).map(move |at| {
        let names = reference(language, &text[at..]);
        if let Some((_, length)) = names {
            end_of_last = end_of_last.max(at + length);
        }
        names.map(|(names, _)| names).or((at < end_of_last).then(Vec::new))
    })
}

/// The variables of the reference that `text` starts with, and its length.
fn reference(language: &Language, text: &[u8]) -> Option<(Vec<Name>, usize)> {
    let end = text.iter().take(LONGEST_TYPED).position(|&byte| byte == b';')?;
    let statement = language.read_line(&text[1..end]).swap_remove(0);
    let ([Token::Name(name)] | [Token::Name(name), Token::Sign(b'('), .., Token::Sign(b')')]) =
        &statement.0[..]
    else {
        return None;
    };
    let names = statement.names().into_iter().map(|(name, _)| name.clone());
    (name.suffix.is_some() == (text[0] == b'X')).then(|| (names.collect(), end))
}
