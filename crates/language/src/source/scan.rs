//! Splits a row of source into pieces. Unlike the machine, it takes a word as a whole.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::Span;

use super::{Piece, PieceKind};
use crate::lexer::quoted_length;
use crate::{LONGEST_KEYWORD, LONGEST_TYPED, Language, Vocabulary, unquoted_position};

/// A row is not scanned past so many pieces, which is more than any statement may have.
const MOST_PIECES: usize = 4 * LONGEST_TYPED;

pub(super) struct Scanner<'a> {
    language: &'a Language,
    /// The words that have been looked up.
    keywords: BTreeMap<String, Option<&'static str>>,
    /// The source's own functions, which `FN` may touch. `fname$(1)` is an array.
    functions: BTreeSet<String>,
}

impl<'a> Scanner<'a> {
    pub fn new(language: &'a Language, source: &str) -> Self {
        let capitals = source.to_ascii_uppercase();
        let defined =
            capitals.split("DEF").skip(1).filter_map(|it| it.trim_start().strip_prefix("FN"));
        let name = |rest: &str| rest[..length_while(rest, is_in_name)].to_owned();
        let functions = defined.map(str::trim_start).map(name).collect();
        Scanner { language, keywords: BTreeMap::new(), functions }
    }

    /// With `known`, the row is crunched: any word but these names is split at its keywords.
    pub fn scan(&mut self, line: u32, row: &str, known: Option<&BTreeSet<String>>) -> Vec<Piece> {
        let (mut pieces, mut end): (Vec<Piece>, usize) = (Vec::new(), 0);
        let is_numbered = row.trim_start().starts_with(|c: char| c.is_ascii_digit());
        loop {
            let rest = row[end..].trim_start();
            let Some(first) = rest.chars().next() else { return pieces };
            let mut start = row.len() - rest.len();
            let previous = pieces.last().map_or("", Piece::word);
            let (mut kind, length) = match first {
                _ if pieces.len() > MOST_PIECES => (PieceKind::Sign, rest.len()),
                _ if previous == "DATA" && first != ':' => {
                    let end = unquoted_position(rest.as_bytes(), b':');
                    (PieceKind::Data, end.unwrap_or(rest.trim_end().len()))
                }
                '"' => (PieceKind::Text, quoted_length(rest.as_bytes())),
                '\'' => (PieceKind::Remark, rest.len()),
                '0'..='9' if pieces.is_empty() => (PieceKind::Number, digits(rest)),
                'a'..='z' | 'A'..='Z' => match self.word(rest, known, is_numbered) {
                    (Some("REM"), _) => (PieceKind::Remark, rest.len()),
                    (word, length) => (word.map_or(PieceKind::Name, PieceKind::Keyword), length),
                },
                _ => self.number_or_sign(rest, first),
            };
            end = start + length;
            let follows_go =
                pieces.last().is_some_and(|it| it.text(row).eq_ignore_ascii_case("go"));
            let joined = match (previous, kind) {
                (_, PieceKind::Keyword("TO")) if follows_go => Some("GOTO"),
                _ if follows_go && row[start..end].eq_ignore_ascii_case("sub") => Some("GOSUB"),
                ("PRINT", _) if first == '#' => self.keyword("PRINT#"),
                ("INPUT", _) if first == '#' => self.keyword("INPUT#"),
                _ => None,
            };
            if let Some(word) = joined {
                kind = PieceKind::Keyword(word);
                start = pieces.pop().map_or(start, |piece| piece.span.start);
            }
            pieces.push(Piece { span: Span { line, start, end }, kind });
        }
    }

    /// Makes names of an add-on's words, such as `dir`, where the source sets them.
    pub fn free_extension_words(&self, rows: &mut [(&str, Vec<Piece>)]) {
        let pairs = rows.iter().flat_map(|(_, pieces)| pieces.windows(2));
        let set = pairs.filter_map(|pair| match [pair[0].word(), pair[1].word()] {
            [word, "="] | ["DIM" | "READ" | "INPUT", word] => Some(word),
            _ => None,
        });
        let mut set: BTreeSet<&str> = set.collect();
        set.retain(|word| self.language.extension_of(word).is_some());
        for piece in rows.iter_mut().flat_map(|(_, pieces)| pieces) {
            if set.contains(piece.word()) {
                piece.kind = PieceKind::Name;
            }
        }
    }

    /// The keyword that `text` is, in any case. Those of add-ons that never run do not count.
    fn keyword(&mut self, text: &str) -> Option<&'static str> {
        if text.len() > LONGEST_KEYWORD {
            return None;
        }
        let language = self.language;
        *self.keywords.entry(text.to_ascii_uppercase()).or_insert_with_key(|word| {
            let jump = ["GOTO", "GOSUB"].into_iter().find(|jump| jump == word);
            let found = || language.word_at(&language.tokens_of(word)).map(|(found, _)| found);
            let runs = |found: &str| language.extension_of(found).is_none_or(|it| it.is_emulated);
            jump.or_else(|| found().filter(|found| found == word && runs(found)))
        })
    }

    /// The keyword that the machine would find at the start of `text`, and its length.
    pub fn keyword_at(&self, text: &str) -> Option<(&'static str, usize)> {
        let language = self.language;
        let text = &text.as_bytes()[..text.len().min(LONGEST_KEYWORD)];
        let first_word = |typed: &[u8]| {
            let tokens = language.tokenise(typed, Vocabulary::BUILT_IN);
            language.words(&tokens).next().map(|(word, _)| (word, tokens.len()))
        };
        let capitals = text.to_ascii_uppercase();
        let small = text.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let abbreviation = || {
            let shifted = text.get(small).filter(|byte| byte.is_ascii_uppercase())?;
            let (word, length) = first_word(&[&capitals[..small], &[shifted | 0x80]].concat())?;
            (language.rules.has_abbreviations && length == 1).then_some((word, small + 1))
        };
        let whole = first_word(&capitals).filter(|(word, _)| capitals.starts_with(word.as_bytes()));
        whole.map(|(word, _)| (word, word.len())).or_else(abbreviation)
    }

    /// The keyword or the name that `rest` starts with, and its length.
    fn word(
        &mut self,
        rest: &str,
        known: Option<&BTreeSet<String>>,
        is_numbered: bool,
    ) -> (Option<&'static str>, usize) {
        let letters = length_while(rest, is_in_name);
        let is_suffix = |c: char| c == '$' || c == '%' && self.language.rules.has_integers;
        let length = if rest[letters..].starts_with(is_suffix) { letters + 1 } else { letters };
        let (word, after) = (rest[..length].to_ascii_uppercase(), rest[length..].trim_start());
        if let Some(keyword) = self.keyword(&word) {
            return (Some(keyword), length);
        }
        let has_bracket = after.starts_with('(');
        if has_bracket && let Some(keyword) = self.keyword(&format!("{word}(")) {
            return (Some(keyword), rest.len() - after.len() + 1);
        }
        let prefix_of = |word: &str| match (word.strip_prefix("FN"), word.strip_prefix("USR")) {
            (Some(name), _) if has_bracket && self.functions.contains(name) => Some("FN"),
            (_, Some(number)) if digits(number) == number.len() => Some("USR"),
            _ => None,
        };
        let prefix =
            word.strip_prefix("DEF").and_then(prefix_of).map(|_| "DEF").or(prefix_of(&word));
        if let Some(keyword) = prefix.and_then(|prefix| self.keyword(prefix)) {
            return (Some(keyword), keyword.len());
        }
        if length > LONGEST_TYPED || known.is_none_or(|known| known.contains(&word)) {
            return (None, length);
        }
        // Any row at all makes sense as a remark or as data.
        let hides_errors = |keyword: &str, after: &str| {
            !is_numbered && (keyword == "REM" || keyword == "DATA" && digits(after) == 0)
        };
        let found = (0..letters).find_map(|at| {
            let (keyword, length) = self.keyword_at(&rest[at..])?;
            (!hides_errors(keyword, &rest[at + length..])).then_some((at, keyword, length))
        });
        match found {
            Some((0, keyword, length)) => (Some(keyword), length),
            Some((at, ..)) => (None, at),
            None => (None, length),
        }
    }

    fn number_or_sign(&mut self, rest: &str, first: char) -> (PieceKind, usize) {
        let (rules, sign) = (&self.language.rules, &rest[..first.len_utf8()]);
        let is_pi = rest.get(..4).is_some_and(|escape| escape.eq_ignore_ascii_case("{pi}"));
        match first {
            '0'..='9' | '.' => (PieceKind::Number, decimal_length(rest)),
            '&' if rules.has_radixes => {
                let start = if rest[1..].starts_with(['h', 'H', 'o', 'O']) { 2 } else { 1 };
                (PieceKind::Number, start + length_while(&rest[start..], |c| c.is_ascii_hexdigit()))
            }
            'π' | '~' if rules.pi.is_some() => (PieceKind::Number, sign.len()),
            '{' if rules.pi.is_some() && is_pi => (PieceKind::Number, 4),
            '?' => (PieceKind::Keyword("PRINT"), 1),
            '↑' => (PieceKind::Keyword("^"), sign.len()),
            _ => (self.keyword(sign).map_or(PieceKind::Sign, PieceKind::Keyword), sign.len()),
        }
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn length_while(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

fn digits(text: &str) -> usize {
    length_while(text, |c| c.is_ascii_digit())
}

fn decimal_length(text: &str) -> usize {
    let mut length = digits(text);
    if text[length..].starts_with('.') {
        length += 1 + digits(&text[length + 1..]);
    }
    let exponent = text[length..].strip_prefix(['e', 'E']);
    match exponent.map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest)) {
        Some(rest) if digits(rest) > 0 => text.len() - rest.len() + digits(rest),
        _ => length,
    }
}
