//! Text that is built by joining, with only the spaces and line ends that it needs.

use std::ops::Range;

use typein_lua::syntax::Lexer;

/// How a token ends, which decides what may touch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Word,
    /// The numeral `0`, which `x` or `b` would continue.
    Zero,
    Decimal,
    Hex,
    Sign(u8),
}

impl Edge {
    pub fn of(token: &[u8]) -> Self {
        match token.strip_prefix(b"-").unwrap_or(token) {
            [b'0'] => Edge::Zero,
            [b'0', b'x' | b'X', ..] => Edge::Hex,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Edge::Decimal,
            [first, ..] if Lexer::is_name_byte(*first) => Edge::Word,
            _ => Edge::Sign(token.last().copied().unwrap_or(b' ')),
        }
    }

    /// Whether a token that starts with `next` would run into this one.
    pub fn needs_space(self, next: u8) -> bool {
        let continues_numeral = next.is_ascii_digit() || next == b'.';
        match self {
            Edge::Word => Lexer::is_name_byte(next),
            Edge::Zero => continues_numeral || b"xXbB".contains(&next),
            Edge::Decimal => continues_numeral,
            Edge::Hex => continues_numeral || next.is_ascii_hexdigit(),
            Edge::Sign(last) => last == next && b"-.[".contains(&last),
        }
    }
}

/// A short form at the end of a text, which the end of the line must close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Open {
    No,
    /// A short `if` or `while`. An enclosing `end` or `until` closes it too.
    Statement,
    Print,
}

/// One way to write something. It is never empty, and its bytes are in the [`Pieces`].
#[derive(Clone, Copy, Debug)]
pub struct Text {
    piece: usize,
    pub cost: usize,
    pub first: u8,
    pub last: Edge,
    pub open: Open,
    pub is_multiline: bool,
    /// Whether it starts with `end` or `until`.
    closes: bool,
}

/// The best ways to write something: those that no other beats in every surrounding. Having
/// none stands for the empty text.
#[derive(Clone, Debug, Default)]
pub struct Choices(Vec<Text>);

impl Choices {
    pub fn iter(&self) -> impl Iterator<Item = Text> {
        self.0.iter().copied()
    }

    pub fn offer(&mut self, text: Text) {
        let rank = |text: &Text| (text.cost, text.last == Edge::Word);
        let beats = |a: &Text, b: &Text| {
            a.open == b.open && rank(a) <= rank(b) && (b.is_multiline || !a.is_multiline)
        };
        if !self.0.iter().any(|kept| beats(kept, &text)) {
            self.0.retain(|kept| !beats(&text, kept));
            self.0.push(text);
        }
    }

    /// The choices that are `wanted`, if there are any.
    pub fn only(&self, wanted: impl Fn(&Text) -> bool) -> Option<Choices> {
        Some(Choices(self.iter().filter(wanted).collect())).filter(|kept| !kept.0.is_empty())
    }

    /// Takes in the one-line choices of `short`, as a form that the line's end closes.
    pub fn offer_short(&mut self, short: &Choices, form: Open) {
        for text in short.iter().filter(|text| !text.is_multiline) {
            self.offer(Text {
                open: if text.open == Open::Print { text.open } else { form },
                ..text
            });
        }
    }
}

enum Piece {
    Bytes(Range<usize>),
    Join(usize, Option<u8>, usize),
}

/// Every token and join so far. Texts share them, so keeping several choices copies nothing.
#[derive(Default)]
pub struct Pieces {
    bytes: Vec<u8>,
    pieces: Vec<Piece>,
}

impl Pieces {
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    fn add(&mut self, piece: Piece) -> usize {
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    pub fn token(&mut self, token: &[u8], cost: usize) -> Text {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(token);
        Text {
            piece: self.add(Piece::Bytes(start..self.bytes.len())),
            cost,
            first: token[0],
            last: Edge::of(token),
            open: Open::No,
            is_multiline: token.contains(&b'\n'),
            closes: matches!(token, b"end" | b"until"),
        }
    }

    fn join(&mut self, left: Text, right: Text) -> Text {
        let breaks = left.open == Open::Print || (left.open == Open::Statement && !right.closes);
        let space = left.last.needs_space(right.first).then_some(b' ');
        let gap = if breaks { Some(b'\n') } else { space };
        Text {
            piece: self.add(Piece::Join(left.piece, gap, right.piece)),
            cost: left.cost + usize::from(gap.is_some()) + right.cost,
            last: right.last,
            open: right.open,
            is_multiline: left.is_multiline || breaks || right.is_multiline,
            ..left
        }
    }

    pub fn push(&mut self, out: &mut Choices, text: Text) {
        match &mut out.0[..] {
            [only] => *only = self.join(*only, text),
            _ => self.append(out, &Choices(vec![text])),
        }
    }

    pub fn append(&mut self, out: &mut Choices, more: &Choices) {
        if out.0.is_empty() {
            out.clone_from(more);
        } else if !more.0.is_empty() {
            for left in std::mem::take(out).iter() {
                more.iter().for_each(|right| out.offer(self.join(left, right)));
            }
        }
    }

    pub fn spell(&self, text: Text) -> Vec<u8> {
        let (mut bytes, mut pending) = (Vec::new(), vec![(None, text.piece)]);
        while let Some((gap, piece)) = pending.pop() {
            bytes.extend(gap);
            match &self.pieces[piece] {
                Piece::Bytes(range) => bytes.extend_from_slice(&self.bytes[range.clone()]),
                &Piece::Join(left, gap, right) => pending.extend([(gap, right), (None, left)]),
            }
        }
        bytes
    }
}
