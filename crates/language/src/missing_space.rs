//! A keyword that has run into the name before it, on a machine that looks for none inside a name.

use std::fmt;

use crate::lexer::Spaces;
use crate::parser::parse;
use crate::{LONGEST_KEYWORD, LONGEST_TYPED, Language, Vocabulary};

/// How many keywords inside a line's names are tried.
const MOST_TRIES: usize = 16;

/// A name that was meant as a shorter one and a keyword, as `BTHEN` is in `IFA=BTHEN5`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissingSpace {
    /// All that the machine takes for the name.
    pub name: String,
    /// The keyword in it.
    pub word: &'static str,
}

impl Language {
    /// The space that would mend the first flawed statement of a tokenised line, if one would.
    pub fn missing_space(&self, tokens: &[u8]) -> Option<MissingSpace> {
        let first_flawed = |tokens: &[u8]| {
            parse(self, tokens, Spaces::Kept).iter().position(|each| self.flaw(each).is_some())
        };
        let flawed = first_flawed(tokens).filter(|_| tokens.len() <= LONGEST_TYPED)?;
        let is_in_name = |byte: &&u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        let splits = (1..tokens.len()).filter_map(|at| {
            let start = at - tokens[..at].iter().rev().take_while(is_in_name).count();
            let start = start + tokens[start..at].iter().position(u8::is_ascii_uppercase)?;
            let end = at + tokens[at..].iter().take_while(is_in_name).count();
            let head = &tokens[at..end.min(at + LONGEST_KEYWORD)];
            if self.tokenise(head, Vocabulary::BUILT_IN).first() == head.first() {
                return None;
            }
            let rest = self.tokenise(&tokens[at..end], Vocabulary::BUILT_IN);
            let (word, _) = self.words(&rest).next()?;
            let name = tokens[start..end].escape_ascii().to_string();
            Some((MissingSpace { name, word }, [&tokens[..at], &rest, &tokens[end..]].concat()))
        });
        let mut splits = splits.take(MOST_TRIES);
        let mends = |spaced: &[u8]| first_flawed(spaced).is_none_or(|next| next > flawed);
        splits.find_map(|(missing, spaced)| mends(&spaced).then_some(missing))
    }
}

impl fmt::Display for MissingSpace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MissingSpace { name, word } = self;
        write!(
            formatter,
            "the machine reads {name} as one name. Put a space before {word}, and before any \
             other keyword that follows a name"
        )
    }
}
