//! A BASIC program as lines of statements of tokens, with no spaces.
//!
//! There is no tree: BASIC has no blocks, and a statement that makes no sense must survive.
//! `IF ... THEN` and `ELSE` are statements of their own, and `THEN 10` is `THEN GOTO 10`.

use std::collections::BTreeSet;

use typein_machine::Program;

use super::dialect::Dialect;
use super::read::read_line;

/// No editor or contest takes a longer line. The loader does, so searches within a line stop here.
pub(super) const LONGEST_TYPED: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Listing {
    pub dialect: Dialect,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub number: u16,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Statement(pub Vec<Token>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A keyword or an operator.
    Word(&'static str),
    Name(Name),
    /// Letters that choose an option, as `BF` does in `LINE`.
    Option(Vec<u8>),
    /// A number as it is stored.
    Number(Vec<u8>),
    /// A reference to a line.
    Line(u16),
    /// A string, without its quotes.
    Text(Vec<u8>),
    /// What follows `REM` or `DATA`.
    Verbatim(Vec<u8>),
    /// Any other byte.
    Sign(u8),
}

/// A variable or a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    pub letters: Vec<u8>,
    /// `$` or `%`.
    pub suffix: Option<u8>,
    pub shape: Shape,
}

/// Names of different shapes never mean the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Scalar,
    Array,
    Function,
}

impl Listing {
    pub fn read(program: &Program) -> Listing {
        let (dialect, lines) = Dialect::of(program);
        let lines = lines
            .iter()
            .map(|line| Line { number: line.number, statements: read_line(dialect, &line.tokens) });
        Listing { dialect, lines: lines.collect() }
    }

    /// Every statement, with its line's number.
    pub fn statements(&self) -> impl Iterator<Item = (u16, &Statement)> {
        self.lines.iter().flat_map(|line| line.statements.iter().map(|each| (line.number, each)))
    }

    pub fn statements_mut(&mut self) -> impl Iterator<Item = &mut Statement> {
        self.lines.iter_mut().flat_map(|line| &mut line.statements)
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.statements().flat_map(|(_, statement)| &statement.0)
    }

    pub fn tokens_mut(&mut self) -> impl Iterator<Item = &mut Token> {
        self.statements_mut().flat_map(|statement| &mut statement.0)
    }

    /// Whether any of these keywords occurs.
    pub fn uses(&self, words: &[&str]) -> bool {
        self.statements().any(|(_, statement)| statement.uses(words))
    }

    /// The numbers of the lines that are referred to.
    pub fn references(&self) -> BTreeSet<u16> {
        self.statements().flat_map(|(_, statement)| statement.references()).collect()
    }

    /// Changes every reference to a line.
    pub fn retarget(&mut self, renumbered: impl Fn(u16) -> u16) {
        self.statements_mut().for_each(|statement| statement.retarget(&renumbered));
    }

    /// The numbers of the lines with a statement that passes `test`.
    pub fn lines_where(&self, test: impl Fn(&Statement) -> bool) -> Vec<u32> {
        let found = self.lines.iter().filter(|line| line.statements.iter().any(&test));
        found.map(|line| u32::from(line.number)).collect()
    }
}

impl Line {
    /// The runs of statements that could each have a line of their own: single ones, and last
    /// everything from the first `IF` on.
    pub fn parts(&self) -> impl Iterator<Item = &[Statement]> {
        let first_if = self.statements.iter().position(Statement::governs_line);
        let (free, bound) = self.statements.split_at(first_if.unwrap_or(self.statements.len()));
        free.chunks(1).filter(|one| !one[0].0.is_empty()).chain(first_if.map(|_| bound))
    }
}

impl Statement {
    /// Its first keyword, or nothing if it is empty or an assignment.
    pub fn word(&self) -> &'static str {
        self.0.first().map_or("", Token::word)
    }

    pub fn uses(&self, words: &[&str]) -> bool {
        self.0.iter().any(|token| words.contains(&token.word()))
    }

    /// Whether the next statement follows it with no colon.
    pub fn opens_branch(&self) -> bool {
        matches!(self.0[..], [Token::Word("IF"), .., Token::Word("THEN")] | [Token::Word("ELSE")])
    }

    /// Whether it decides if the rest of its line runs.
    pub fn governs_line(&self) -> bool {
        matches!(self.word(), "IF" | "ELSE")
    }

    /// Whether the statement after it is never the next to run.
    pub fn leaves(&self) -> bool {
        matches!(self.word(), "GOTO" | "RETURN" | "END" | "RUN" | "RESUME" | "NEW")
    }

    /// Whether it means something else straight after `THEN` or `ELSE`. `READ`, `EXIT` and a false
    /// `IF` search only the statements that follow a colon.
    pub fn needs_colon_after_branch(&self) -> bool {
        matches!(self.word(), "DATA" | "DO" | "LOOP" | "ELSE")
            || matches!(self.0.first(), Some(Token::Number(_)))
    }

    /// Whether a closing quote is missing from its `DATA`, so that nothing can follow it.
    pub fn swallows_line(&self) -> bool {
        let is_open = |data: &[u8]| data.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        matches!(self.0.last(), Some(Token::Verbatim(data)) if is_open(data))
    }

    /// Whether it works out the number of a line while the program runs.
    pub fn computes_line(&self) -> bool {
        matches!(self.word(), "TRAP" | "RESUME" | "RESTORE")
            && !matches!(self.0[..], [_] | [_, Token::Line(_) | Token::Word("NEXT")])
    }

    pub fn references(&self) -> impl Iterator<Item = u16> {
        self.0
            .iter()
            .filter_map(|token| if let Token::Line(number) = token { Some(*number) } else { None })
    }

    pub fn retarget(&mut self, renumbered: impl Fn(u16) -> u16) {
        for token in &mut self.0 {
            if let Token::Line(number) = token {
                *number = renumbered(*number);
            }
        }
    }

    pub fn is_remark(&self) -> bool {
        matches!(self.word(), "REM" | "'")
    }
}

impl Token {
    /// Its keyword, or nothing.
    pub fn word(&self) -> &'static str {
        if let Token::Word(word) = self { word } else { "" }
    }

    /// A number's value, if it is written without a signed exponent.
    pub fn value(&self) -> Option<f64> {
        let Token::Number(bytes) = self else { return None };
        let whole = |digits: &str, radix| u16::from_str_radix(digits, radix).ok().map(f64::from);
        match std::str::from_utf8(bytes).ok()? {
            "." => Some(0.0),
            text => match (text.strip_prefix("&H"), text.strip_prefix('&')) {
                (Some(digits), _) => whole(digits, 16),
                (_, Some(digits)) => whole(digits.trim_start_matches('O'), 8),
                _ => text.parse().ok(),
            },
        }
    }

    /// What it does to the depth of brackets.
    pub fn nesting(&self) -> i32 {
        match self {
            Token::Sign(b'(') => 1,
            Token::Word(word) if word.ends_with('(') => 1,
            Token::Sign(b')') => -1,
            _ => 0,
        }
    }
}

/// Each token with the number of brackets around it. A bracket is outside itself.
pub(super) fn with_depths(tokens: &[Token]) -> impl Iterator<Item = (i32, &Token)> {
    tokens.iter().scan(0, |depth, token| {
        let before = *depth;
        *depth += token.nesting();
        Some((before.min(*depth), token))
    })
}
