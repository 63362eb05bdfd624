//! What statements do with variables.

use super::dialect::Dialect;
use super::read::read_line;
use super::syntax::{LONGEST_TYPED, Listing, Name, Statement, Token, with_depths};

impl Name {
    /// The same variable by the two letters that count.
    pub fn stem(&self) -> Name {
        Name { letters: self.letters.iter().copied().take(2).collect(), ..*self }
    }

    /// Whether BASIC 3.5 keeps it for itself.
    pub fn is_reserved(&self) -> bool {
        matches!(&self.stem().letters[..], b"TI" | b"ST" | b"ER" | b"EL" | b"DS")
    }
}

impl Statement {
    /// Its variables and functions, each with whether it sets it.
    pub fn names(&self) -> Vec<(&Name, bool)> {
        let word = self.word();
        let takes_input = matches!(word, "READ" | "INPUT" | "INPUT#" | "GET")
            || word == "LINE" && self.uses(&["INPUT"]);
        let sets_first = matches!(word, "" | "LET" | "FOR" | "MID$" | "SSHAPE" | "LSET" | "RSET");
        let (mut names, mut previous, mut is_left_side) = (Vec::new(), None, true);
        for (depth, token) in with_depths(&self.0) {
            is_left_side &= token.word() != "=";
            if let Token::Name(name) = token {
                let is_file = matches!(previous, Some(&Token::Sign(b'#') | &Token::Word("INPUT#")));
                let is_set = match word {
                    "DEF" => is_left_side,
                    "DIM" | "NEXT" => depth == 0,
                    _ if takes_input => depth == 0 && !is_file,
                    _ => sets_first && names.is_empty(),
                };
                names.push((name, is_set));
            }
            previous = Some(token);
        }
        names
    }
}

/// The variables that the Color Computer's `DRAW` and `PLAY` may find in strings, as in `XA$;` and
/// `=V;`, each with its line.
pub(super) fn names_in_strings(listing: &Listing) -> Vec<(u16, Name)> {
    let mut found = Vec::new();
    if listing.dialect.is_coco() && listing.uses(&["DRAW", "PLAY", "HDRAW"]) {
        for (line, statement) in listing.statements().filter(|(_, each)| !each.is_remark()) {
            for token in &statement.0 {
                let (Token::Text(text) | Token::Verbatim(text)) = token else { continue };
                found.extend(
                    names_in_string(listing.dialect, text).into_iter().map(|name| (line, name)),
                );
            }
        }
    }
    found
}

fn names_in_string(dialect: Dialect, text: &[u8]) -> Vec<Name> {
    let mut names = Vec::new();
    for at in (0..text.len()).filter(|&at| matches!(text[at], b'X' | b'=')) {
        let rest = &text[at + 1..];
        let Some(end) = rest.iter().take(LONGEST_TYPED).position(|&byte| byte == b';') else {
            continue;
        };
        let statements = read_line(dialect, &rest[..end]);
        let found = statements[0].names();
        let is_reference = match &statements[0].0[..] {
            [Token::Name(name)] | [Token::Name(name), Token::Sign(b'('), .., Token::Sign(b')')] => {
                name.suffix.is_some() == (text[at] == b'X')
            }
            _ => false,
        };
        names.extend(found.into_iter().filter(|_| is_reference).map(|(name, _)| name.clone()));
    }
    names
}
