//! What running two versions of a program side by side needs to know of their text.

use std::collections::BTreeSet;

use typein_machine::{Key, Program};

use super::dialect::Dialect;
use super::syntax::{LONGEST_TYPED, Listing, Token};

/// Tells the statements that every version of a program has from those that come and go.
pub(crate) struct Actions<'a> {
    dialect: Dialect,
    code: &'a [u8],
}

/// What a program seems to want from its player.
pub(crate) struct Wants {
    pub keys: Vec<Key>,
    /// Whether it asks for whole lines.
    pub lines: bool,
    pub joysticks: bool,
}

impl<'a> Actions<'a> {
    pub fn of(program: &'a Program) -> Self {
        Actions { dialect: Dialect::of(program).0, code: &program.code }
    }

    /// Whether the statement at `offset` does something other than jump.
    pub fn is_at(&self, offset: u32) -> bool {
        let word_at = |tokens: &'a [u8]| {
            let tokens = tokens.trim_ascii_start();
            let (word, length) = self.dialect.word_at(tokens).unwrap_or(("", 0));
            (word, &tokens[length..])
        };
        match word_at(self.code.get(offset as usize..).unwrap_or_default()) {
            ("REM" | "'" | "DATA" | "ELSE" | "GOTO", _) | ("", [] | [0 | b':', ..]) => false,
            ("GO", rest) => word_at(rest).0 != "TO",
            _ => true,
        }
    }
}

/// A Commodore program with nothing that depends on the exact cycle: `RND(0)` becomes `RND(1)`,
/// and a `PEEK` of the timers or the beam one of the clock. No byte moves.
pub(crate) fn steadied(program: &Program) -> Program {
    let (dialect, mut lines) = Dialect::of(program);
    if dialect.is_coco() {
        return program.clone();
    }
    for line in &mut lines {
        for at in 0..line.tokens.len() {
            let Some((word @ ("RND" | "PEEK"), _)) = dialect.word_at(&line.tokens[at..]) else {
                continue;
            };
            let rest = &mut line.tokens[at + 1..];
            let Some(close) = rest.iter().take(LONGEST_TYPED).position(|&byte| byte == b')') else {
                continue;
            };
            let written: Vec<u8> = rest[..close].iter().copied().filter(|&c| c != b' ').collect();
            let value =
                written.strip_prefix(b"(").and_then(|text| Token::Number(text.to_vec()).value());
            let steady = match (word, value.map(|value| value as u32)) {
                ("RND", _) if value == Some(0.0) => "(1",
                ("PEEK", Some(65280..=65285 | 65308..=65310)) => "(165",
                _ => continue,
            };
            rest[..close].copy_from_slice(format!("{steady:close$}").as_bytes());
        }
    }
    dialect.program(program, &lines)
}

pub(crate) fn wants(program: &Program) -> Wants {
    /// No string of keys to choose from is longer.
    const MOST_KEYS: usize = 12;
    let listing = Listing::read(program);
    let mut codes = BTreeSet::new();
    for (_, statement) in listing.statements() {
        let compares = statement.uses(&["IF", "ON", "INSTR", "WHILE", "UNTIL"])
            || statement.0.iter().filter(|token| token.word() == "=").count() > 1;
        let mut previous = "";
        for token in statement.0.iter().filter(|token| compares && token.nesting() == 0) {
            match token {
                Token::Text(text) if text.len() <= MOST_KEYS => codes.extend(text),
                Token::Number(_) if matches!(previous, "CHR$" | "=") => {
                    codes.extend(token.value().filter(|&code| code < 256.0).map(|code| code as u8));
                }
                _ => {}
            }
            previous = token.word();
        }
    }
    Wants {
        keys: codes.into_iter().filter_map(|code| key(listing.dialect, code)).collect(),
        lines: listing.uses(&["INPUT"]),
        joysticks: listing.uses(&["JOY", "JOYSTK", "BUTTON", "PEEK"]),
    }
}

/// The key that gives a character's code.
fn key(dialect: Dialect, code: u8) -> Option<Key> {
    Some(match (dialect.is_coco(), code) {
        (_, 13) => Key::Enter,
        (true, 94) | (false, 145) => Key::Up,
        (true, 10) | (false, 17) => Key::Down,
        (true, 8) | (false, 157) => Key::Left,
        (true, 9) | (false, 29) => Key::Right,
        (true, 12) | (false, 19) => Key::Home,
        (false, 20) => Key::Backspace,
        (_, b' '..=b'Z') => Key::Char(char::from(code.to_ascii_lowercase())),
        _ => return None,
    })
}
