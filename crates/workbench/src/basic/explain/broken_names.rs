//! Names that hold a keyword, such as `SCORE`, which the machine takes apart.

use std::collections::BTreeMap;

use typein_language::{Listing, Name, Shape, Token};

use crate::Warning;
use crate::basic::BasicProgram;
use crate::sorting::gather;

/// The most tokens that one name is looked for in.
const MOST_PIECES: usize = 8;

/// Puts together, in a layout of `basic`, the names that its author meant, and warns of each. It
/// also warns of a name that has swallowed the keyword after it.
pub(super) fn mend(layout: &mut Listing, basic: BasicProgram<'_>) -> Vec<Warning> {
    let language = basic.language;
    let lines = basic.lines();
    let broken: BTreeMap<String, &str> =
        gather(lines.iter().flat_map(|line| language.broken_names(&line.tokens)));
    let mut warnings = Vec::from_iter(lines.iter().filter_map(|line| {
        let message = language.missing_space(&line.tokens)?.to_string();
        Some(Warning { line: line.number.into(), message })
    }));
    for line in layout.lines.iter_mut().filter(|_| !broken.is_empty()) {
        for statement in &mut line.statements {
            let mut rest = &std::mem::take(&mut statement.0)[..];
            while let [first, ..] = rest {
                let found = (1..=rest.len().min(MOST_PIECES)).rev().find_map(|count| {
                    let text: Option<String> = rest[..count].iter().map(letters).collect();
                    Some((count, broken.get_key_value(&text?)?))
                });
                let Some((count, (name, word))) = found else {
                    statement.0.push(first.clone());
                    rest = &rest[1..];
                    continue;
                };
                rest = &rest[count..];
                let mut letters = name.clone().into_bytes();
                let suffix = letters.pop_if(|last| !last.is_ascii_alphanumeric());
                let is_array = rest.first() == Some(&Token::Sign(b'('));
                let shape = if is_array { Shape::Array } else { Shape::Scalar };
                statement.0.push(Token::Name(Name { letters, suffix, shape }));
                let message =
                    format!("{name} contains {word}, which the machine reads as a keyword");
                warnings.push(Warning { line: line.number.into(), message });
            }
        }
    }
    warnings
}

fn letters(token: &Token) -> Option<String> {
    match token {
        Token::Word(word) => Some((*word).to_owned()),
        Token::Name(name) => String::from_utf8(name.text()).ok(),
        Token::Number(digits) => String::from_utf8(digits.clone()).ok(),
        Token::Sign(suffix @ (b'$' | b'%')) => Some(char::from(*suffix).into()),
        _ => None,
    }
}
