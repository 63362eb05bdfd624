//! Gives the most used variables of each kind a name of one letter, and the rest two.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use typein_language::{Listing, Token};

use crate::basic::scripts::names_in_strings;
use crate::sorting::{gather, sort_by_key};

pub(super) fn shorten_names(listing: &mut Listing) {
    let fixed = fixed_letters(listing);
    let mut kinds: BTreeMap<_, BTreeMap<Vec<u8>, usize>> = BTreeMap::new();
    for token in listing.tokens() {
        if let Token::Name(name) = token {
            let counts = kinds.entry((name.suffix, name.shape)).or_default();
            *counts.entry(name.stem().letters).or_default() += 1;
        }
    }
    let chosen: BTreeMap<_, _> =
        gather(kinds.into_iter().map(|(kind, counts)| (kind, choose(&counts, &fixed))));
    for token in listing.tokens_mut() {
        if let Token::Name(name) = token {
            let stem = name.stem().letters;
            name.letters = chosen[&(name.suffix, name.shape)].get(&stem).cloned().unwrap_or(stem);
        }
    }
}

/// New names for one kind of variable. A name stays, or keeps its initial, where it can.
fn choose(
    counts: &BTreeMap<Vec<u8>, usize>,
    fixed: &BTreeSet<Vec<u8>>,
) -> BTreeMap<Vec<u8>, Vec<u8>> {
    let mut names: Vec<&Vec<u8>> = counts.keys().filter(|name| !fixed.contains(*name)).collect();
    sort_by_key(&mut names, |name| (Reverse(counts[*name]), name.len()));
    let mut letters: BTreeSet<u8> = gather((b'A'..=b'Z').filter(|&c| !fixed.contains(&vec![c])));
    let (favoured, rest) = names.split_at(letters.len().min(names.len()));

    // A letter and a digit are never a keyword.
    let mut spare = (b'A'..=b'Z')
        .flat_map(|letter| (b'0'..=b'9').map(move |digit| vec![letter, digit]))
        .filter(|name| !counts.contains_key(name) && !fixed.contains(name));
    let mut chosen = BTreeMap::new();
    for &name in rest.iter().filter(|name| name.len() == 1) {
        let Some(longer) = spare.next() else { return BTreeMap::new() };
        chosen.insert(name.clone(), longer);
    }
    let mut waiting = favoured.to_vec();
    waiting.retain(|name| !(name.len() == 1 && letters.remove(&name[0])));
    for name in waiting {
        let letter = letters.take(&name[0]).or_else(|| letters.pop_last());
        chosen.extend(letter.map(|letter| (name.clone(), vec![letter])));
    }
    chosen
}

/// The names that are neither changed nor given away.
pub(super) fn fixed_letters(listing: &Listing) -> BTreeSet<Vec<u8>> {
    let in_strings = names_in_strings(listing).into_iter();
    let mut fixed: BTreeSet<_> = gather(in_strings.map(|(_, name)| name.stem().letters));
    for pair in listing.statements().flat_map(|(_, statement)| statement.0.windows(2)) {
        // After a number, a name such as E would be read as part of it.
        if let [Token::Number(_), Token::Name(name)] = pair {
            fixed.insert(name.stem().letters);
        }
    }
    fixed.extend(listing.tokens().filter_map(|token| match token {
        Token::Option(letters) => Some(letters.iter().copied().take(2).collect()),
        _ => None,
    }));
    let reserved = listing.language.behaviour.reserved_names.iter();
    fixed.extend(reserved.map(|(letters, _)| letters.as_bytes().to_vec()));
    fixed
}
