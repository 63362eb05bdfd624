//! Splits a tokenised line into words, names, numbers and strings.

use crate::{Language, Name, Shape, Token};

/// What a space between two letters or digits is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spaces {
    /// Nothing, as by the interpreter, to which `A B` is one name.
    Skipped,
    /// A [`GAP`], since it is a sign of damage or of prose.
    Kept,
}

/// Stands between two names or numbers that only spaces part.
pub(crate) const GAP: Token = Token::Sign(b' ');

pub(crate) struct Lexer<'a> {
    language: &'a Language,
    spaces: Spaces,
    rest: &'a [u8],
    /// Whether the last token was one that a letter or a digit would have gone on.
    is_open: bool,
    /// What follows the last token, if that was `REM` or `DATA`.
    verbatim: Option<&'a [u8]>,
}

impl<'a> Lexer<'a> {
    pub fn new(language: &'a Language, tokens: &'a [u8], spaces: Spaces) -> Self {
        Lexer { language, spaces, rest: tokens, is_open: false, verbatim: None }
    }

    /// The next byte that is no space.
    pub fn peek(&self) -> Option<u8> {
        without_spaces(self.rest).first().copied()
    }

    /// Reads what a jump takes for a line's number, which is digits alone.
    pub fn digits(&mut self) -> Vec<u8> {
        self.rest = without_spaces(self.rest);
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        self.is_open = !digits.is_empty();
        digits
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        if self.spaces == Spaces::Skipped {
            self.rest = without_spaces(self.rest);
        }
        let (&byte, rest) = self.rest.split_first().filter(|(byte, _)| wanted(**byte))?;
        self.rest = rest;
        Some(byte)
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Vec<u8> {
        std::iter::from_fn(|| self.take_if(&wanted)).collect()
    }

    fn take_word(&mut self, wanted: &[&str]) -> Option<&'static str> {
        let rest = without_spaces(self.rest);
        let (word, length) =
            self.language.word_at(rest).filter(|(word, _)| wanted.contains(word))?;
        self.rest = &rest[length..];
        Some(word)
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn word(&mut self, word: &'static str) -> Token {
        self.verbatim = verbatim_length(word, self.rest).map(|length| self.take(length));
        Token::Word(match (word == "GO").then(|| self.take_word(&["TO", "SUB"])).flatten() {
            Some("TO") => "GOTO",
            Some(_) => "GOSUB",
            None => word,
        })
    }

    fn name(&mut self) -> Token {
        let letters = self.take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        let has_integers = self.language.rules.has_integers;
        let suffix = self.take_if(|byte| byte == b'$' || byte == b'%' && has_integers);
        let shape = if self.peek() == Some(b'(') { Shape::Array } else { Shape::Scalar };
        Token::Name(Name { letters, suffix, shape })
    }

    fn decimal(&mut self) -> Token {
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let mut number = self.take_while(is_digit);
        if let Some(point) = self.take_if(|byte| byte == b'.') {
            number.push(point);
            number.extend(self.take_while(is_digit));
        }
        if let Some(exponent) = self.take_if(|byte| byte == b'E') {
            number.push(exponent);
            let sign = self.take_word(&["+", "-"]);
            number.extend(sign.map(|sign| self.language.tokens_of(sign)).unwrap_or_default());
            number.extend(self.take_while(is_digit));
        }
        Token::Number(number)
    }

    /// `&H` and hexadecimal digits, or `&O` or `&` and octal ones.
    fn with_radix(&mut self) -> Token {
        let mut number = self.take(1).to_vec();
        number.extend(self.take_if(|byte| byte == b'H' || byte == b'O'));
        let is_hex = number.ends_with(b"H");
        number.extend(self.take_while(|byte| match byte {
            b'0'..=b'7' => true,
            b'8'..=b'9' | b'A'..=b'F' => is_hex,
            _ => false,
        }));
        if number.len() == 1 { Token::Sign(b'&') } else { Token::Number(number) }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if let Some(text) = self.verbatim.take() {
            return Some(Token::Verbatim(text.to_vec()));
        }
        let may_be_gap = std::mem::take(&mut self.is_open) && self.rest.starts_with(b" ");
        self.rest = without_spaces(self.rest);
        if let Some((word, length)) = self.language.word_at(self.rest) {
            self.take(length);
            return Some(self.word(word));
        }
        let rules = &self.language.rules;
        let token = match *self.rest.first()? {
            b'A'..=b'Z' | b'0'..=b'9' | b'.' if may_be_gap && self.spaces == Spaces::Kept => GAP,
            b'"' => {
                let text = &self.take(quoted_length(self.rest))[1..];
                Token::Text(text.strip_suffix(b"\"").unwrap_or(text).to_vec())
            }
            b'A'..=b'Z' => self.name(),
            b'0'..=b'9' | b'.' => self.decimal(),
            b'&' if rules.has_radixes => self.with_radix(),
            byte if Some(byte) == rules.pi => Token::Number(self.take(1).to_vec()),
            _ => Token::Sign(self.take(1)[0]),
        };
        self.is_open = matches!(token, Token::Number(_) | Token::Name(Name { suffix: None, .. }));
        Some(token)
    }
}

impl Language {
    /// The keywords of a tokenised line, each with the offset of what follows it.
    pub fn words<'a>(
        &'a self,
        tokens: &'a [u8],
    ) -> impl Iterator<Item = (&'static str, usize)> + 'a {
        let mut lexer = Lexer::new(self, tokens, Spaces::Skipped);
        let all = std::iter::from_fn(move || {
            Some((lexer.next()?.word(), tokens.len() - lexer.rest.len()))
        });
        all.filter(|(word, _)| !word.is_empty())
    }
}

fn without_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// The length of the string that `text` begins with, whose closing quote is optional.
pub(crate) fn quoted_length(text: &[u8]) -> usize {
    text[1..].iter().position(|&byte| byte == b'"').map_or(text.len(), |inside| inside + 2)
}

/// How much of what follows `word` is not tokenised, if it is a word that has such a part.
pub fn verbatim_length(word: &str, rest: &[u8]) -> Option<usize> {
    match word {
        "REM" | "'" => Some(rest.len()),
        "DATA" => Some(unquoted_position(rest, b':').unwrap_or(rest.len())),
        _ => None,
    }
}

/// Where `wanted` first stands outside quotes.
pub fn unquoted_position(text: &[u8], wanted: u8) -> Option<usize> {
    let mut quoted = false;
    text.iter().position(|&byte| {
        quoted ^= byte == b'"';
        byte == wanted && !quoted
    })
}
