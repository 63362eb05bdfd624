//! Source bytes to tokens.

use super::{BinaryOp, Keyword, Span, Symbol, SyntaxError, Token, TokenKind};
use crate::{Number, widen};

/// The tokens of a text, comments included. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    source: &'a [u8],
    position: usize,
    line: u32,
}

/// What is wrong with a token, and whether the text ended inside it.
type Flaw = (String, bool);

const LONGEST_SIGN: usize = 3;

impl<'a> Lexer<'a> {
    /// Starts at the beginning of `source`, which is P8SCII.
    pub fn new(source: &'a [u8]) -> Self {
        Lexer { source, position: 0, line: 1 }
    }

    /// Whether `byte` can be part of a name. Glyphs and kana, with their two marks, are letters.
    pub fn is_name_byte(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 30 | 31 | 128..)
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.position..]
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| wanted(byte)).count();
        self.position += length;
        &rest[..length]
    }

    fn take_byte(&mut self) -> Option<u8> {
        let byte = *self.rest().first()?;
        self.position += 1;
        Some(byte)
    }

    fn count_lines_from(&mut self, start: usize) {
        let breaks =
            self.source[start..self.position].iter().filter(|&&byte| byte == b'\n').count();
        self.line = self.line.saturating_add(breaks as u32);
    }

    fn token(&mut self, first: u8) -> Result<TokenKind, Flaw> {
        let rest = self.rest();
        if let (b'0'..=b'9' | b'.', Some((number, length))) = (first, Number::scan(rest)) {
            self.position += length;
            return Ok(TokenKind::Number(number));
        }
        if Self::is_name_byte(first) {
            let word = self.take_while(Self::is_name_byte);
            let reserved = Keyword::from_text(word).map(TokenKind::Keyword);
            return Ok(reserved
                .or(BinaryOp::from_text(word).map(TokenKind::Operator))
                .unwrap_or(TokenKind::Name));
        }
        if let Some(text) = self.long_brackets("string")? {
            return Ok(TokenKind::String(text.strip_prefix(b"\n").unwrap_or(text).to_vec()));
        }
        match rest {
            [b'"' | b'\'', ..] => self.quoted(first).map(TokenKind::String),
            [b'-', b'-', ..] | [b'/', b'/', ..] => {
                self.position += 2;
                if first == b'/' || self.long_brackets("comment")?.is_none() {
                    self.take_while(|byte| byte != b'\n');
                }
                Ok(TokenKind::Comment)
            }
            _ => self
                .sign()
                .ok_or_else(|| (format!("unexpected symbol near '{}'", widen(&[first])), false)),
        }
    }

    fn sign(&mut self) -> Option<TokenKind> {
        let rest = self.rest();
        let (length, kind) = (1..=LONGEST_SIGN.min(rest.len())).rev().find_map(|length| {
            let text = if &rest[..length] == b"!=" { b"~=" } else { &rest[..length] };
            let symbol = Symbol::from_text(text).map(TokenKind::Symbol);
            Some((length, symbol.or(BinaryOp::from_text(text).map(TokenKind::Operator))?))
        })?;
        self.position += length;
        match kind {
            TokenKind::Operator(op) if op.has_compound_form() && self.rest().starts_with(b"=") => {
                self.position += 1;
                Some(TokenKind::Compound(op))
            }
            _ => Some(kind),
        }
    }

    /// Takes `[==[ ... ]==]` if it starts here, and gives what is inside.
    fn long_brackets(&mut self, what: &str) -> Result<Option<&'a [u8]>, Flaw> {
        let level_after = |bracket: u8, text: &[u8]| {
            let level =
                text.strip_prefix(&[bracket])?.iter().take_while(|&&byte| byte == b'=').count();
            (text.get(level + 1) == Some(&bracket)).then_some(level)
        };
        let Some(level) = level_after(b'[', self.rest()) else { return Ok(None) };
        let inside = &self.rest()[level + 2..];
        let length = (0..inside.len())
            .find(|&at| level_after(b']', &inside[at..]) == Some(level))
            .ok_or_else(|| (format!("unfinished long {what}"), true))?;
        self.position += length + 2 * (level + 2);
        Ok(Some(&inside[..length]))
    }

    fn quoted(&mut self, quote: u8) -> Result<Vec<u8>, Flaw> {
        self.position += 1;
        let mut text = Vec::new();
        loop {
            match self.take_byte() {
                None => return Err(("unfinished string".into(), true)),
                Some(b'\n') => return Err(("unfinished string".into(), false)),
                Some(b'\\') => text.extend(self.escape()?),
                Some(byte) if byte == quote => return Ok(text),
                Some(byte) => text.push(byte),
            }
        }
    }

    fn escape(&mut self) -> Result<Option<u8>, Flaw> {
        /// The letters for bytes 1 to 13.
        const CONTROLS: &[u8] = b"*#-|+^abtnvfr";
        let start = self.position;
        let Some(letter) = self.take_byte() else { return Ok(None) };
        let byte = match letter {
            b'\\' | b'"' | b'\'' | b'\n' => Some(letter),
            b'z' => {
                self.take_while(is_space);
                return Ok(None);
            }
            b'x' => self.escaped_digits(16, 2).filter(|_| self.position == start + 3),
            b'0'..=b'9' => {
                self.position = start;
                self.escaped_digits(10, 3)
            }
            _ => {
                CONTROLS.iter().position(|&control| control == letter).map(|index| index as u8 + 1)
            }
        };
        let flaw = || {
            (
                format!(
                    "invalid escape sequence '\\{}'",
                    widen(&self.source[start..self.position])
                ),
                false,
            )
        };
        byte.map(Some).ok_or_else(flaw)
    }

    fn escaped_digits(&mut self, radix: u32, most: usize) -> Option<u8> {
        let mut value = 0;
        for digit in
            self.rest().iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix))
        {
            value = value * radix + digit;
            self.position += 1;
        }
        u8::try_from(value).ok()
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl Iterator for Lexer<'_> {
    type Item = Result<Token, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (space_start, last_line) = (self.position, self.line);
        self.take_while(is_space);
        self.count_lines_from(space_start);
        let (start, line) = (self.position, self.line);
        let kind = self.token(*self.rest().first()?);
        self.count_lines_from(start);
        let span = Span { start, end: self.position, line };
        Some(match kind {
            Ok(kind) => Ok(Token { kind, span, after_break: line != last_line }),
            Err((message, unfinished)) => {
                self.position = self.source.len();
                Err(SyntaxError { unfinished, ..SyntaxError::at(span, message) })
            }
        })
    }
}
