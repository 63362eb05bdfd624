//! One line of a listing, as characters and escapes, and in PETSCII.

use typein_language::{Zone, zones};
use typein_media::{Mend, Repairs, Typed};

use super::names::{self, Colours, Escape};
use crate::petscii::SHIFTED;
use crate::tokens::PI;

/// The longest escape, with its brackets.
const MAX_ESCAPE: usize = 40;

/// Which letters stand for shifted ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shifted {
    /// As `petcat` has it.
    Capitals,
    /// As some listings in capitals have it.
    SmallLetters,
    Neither,
}

impl Shifted {
    pub fn applies_to(self, letter: char) -> bool {
        self == if letter.is_ascii_uppercase() { Shifted::Capitals } else { Shifted::SmallLetters }
    }
}

/// How one listing is spelt.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub code: Shifted,
    /// In strings and `DATA`.
    pub text: Shifted,
    pub square_brackets: bool,
    pub colours: Colours,
}

/// A part of a line: a character, or what was between brackets.
pub(super) enum Part<'a> {
    Character(char),
    Escape(&'a str, Escape),
    Unknown(&'a str),
    /// The rest of a line, from a brace that is not closed.
    Unclosed(&'a str),
}

impl Style {
    pub fn new(shifted: Shifted, colours: Colours) -> Style {
        Style { code: shifted, text: shifted, square_brackets: false, colours }
    }

    pub fn parts(self, body: &str) -> impl Iterator<Item = (Part<'_>, Zone)> {
        let mut resume = 0;
        zones(body).filter_map(move |(at, character, zone)| {
            if at < resume {
                return None;
            }
            let close = match character {
                '{' => b'}',
                '[' if self.square_brackets => b']',
                _ => return Some((Part::Character(character), zone)),
            };
            let length =
                body.as_bytes()[at..].iter().take(MAX_ESCAPE).position(|&byte| byte == close);
            let whole = length.map(|length| &body[at..=at + length]);
            let escape =
                whole.and_then(|whole| names::escape(&whole[1..whole.len() - 1], self.colours));
            let part = match (whole, escape) {
                // In square brackets a number is a footnote, and a letter is a key to press.
                (Some(whole), Some(escape))
                    if character == '{'
                        || !escape.is_numeric && whole.matches(char::is_alphabetic).count() > 1 =>
                {
                    Part::Escape(whole, escape)
                }
                _ if character == '[' || zone == Zone::Remark => Part::Character(character),
                (Some(whole), _) => Part::Unknown(whole),
                (None, _) => Part::Unclosed(&body[at..]),
            };
            if let Part::Escape(text, _) | Part::Unknown(text) | Part::Unclosed(text) = part {
                resume = at + text.len();
            }
            Some((part, zone))
        })
    }

    /// The characters of a line in some zones, leaving out escapes.
    pub fn characters(self, body: &str, wanted: &[Zone]) -> impl Iterator<Item = char> {
        self.parts(body).filter_map(|(part, zone)| match part {
            Part::Character(c) if wanted.contains(&zone) => Some(c),
            _ => None,
        })
    }

    /// One line in PETSCII. An unknown escape is left out.
    pub fn typed(self, body: &str, repairs: Repairs) -> Typed {
        let mut typed = Typed::default();
        for (part, zone) in self.parts(body) {
            match part {
                Part::Escape(text, Escape { byte, count, is_numeric, .. }) => {
                    for _ in 0..count {
                        if is_numeric { typed.store(byte) } else { typed.bytes.push(byte) }
                    }
                    if text.starts_with('[') {
                        typed.mends.add(Mend::Brackets);
                    }
                }
                Part::Character(letter) if letter.is_ascii_alphabetic() => {
                    let shifted = match zone {
                        Zone::Code => self.code,
                        // A checksum such as `:rem 103` is in neither case.
                        Zone::Remark if self.code != Shifted::Capitals => Shifted::Neither,
                        _ => self.text,
                    };
                    let shift = if shifted.applies_to(letter) { SHIFTED } else { 0 };
                    typed.bytes.push(letter.to_ascii_uppercase() as u8 | shift);
                }
                Part::Character(character) => match code_of(character, zone) {
                    Some(byte) => typed.bytes.push(byte),
                    None => typed.push_other(character, zone, repairs),
                },
                Part::Unknown(_) | Part::Unclosed(_) => {}
            }
        }
        typed
    }
}

fn code_of(character: char, zone: Zone) -> Option<u8> {
    match character {
        '~' => Some(PI),
        '\0' => None,
        '\t' if zone == Zone::Code => None,
        '\x01'..='\x7f' => Some(character as u8),
        _ => names::graphic(character),
    }
}
