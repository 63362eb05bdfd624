//! The parser's place in the text: lookahead, line ends, depth and errors.

use super::{Block, Keyword, Lexer, Name, Span, Symbol, SyntaxError, Token, TokenKind};
use crate::widen;

/// How deeply blocks and expressions may nest.
pub const MAX_DEPTH: usize = 200;

/// Parses a whole program, in time proportional to the text before its first error.
///
/// Errors of scope, such as a `goto` with no label, are left to [`Vm::new`](crate::Vm::new).
pub fn parse(source: &[u8]) -> Result<Block, SyntaxError> {
    let mut parser = Parser {
        source,
        lexer: Lexer::new(source),
        token: None,
        last: Span { start: 0, end: 0, line: 1 },
        row: 0,
        last_row: 0,
        short_form: None,
        depth: 0,
    };
    let block = parser.advance().and_then(|_| parser.block()).map_err(|error| *error)?;
    if parser.token.is_some() { Err(*parser.error("unexpected symbol")) } else { Ok(block) }
}

/// The error is boxed to keep the frames of deep recursion small.
pub(super) type Parsed<T> = Result<T, Box<SyntaxError>>;

/// A form that ends with the row on which it starts.
#[derive(Clone, Copy)]
pub(super) enum ShortForm {
    Statement { row: usize },
    Print { row: usize },
}

pub(super) struct Parser<'a> {
    pub source: &'a [u8],
    lexer: Lexer<'a>,
    /// The next token, or none at the end of the text.
    token: Option<Token>,
    /// The token before it.
    pub last: Span,
    /// The next token's row: like a line, but not ended by breaks in strings and long comments.
    row: usize,
    pub last_row: usize,
    /// The innermost short form, unless a bracket or a block has been opened since.
    short_form: Option<ShortForm>,
    depth: usize,
}

impl From<Keyword> for TokenKind {
    fn from(keyword: Keyword) -> Self {
        TokenKind::Keyword(keyword)
    }
}

impl From<Symbol> for TokenKind {
    fn from(symbol: Symbol) -> Self {
        TokenKind::Symbol(symbol)
    }
}

impl Parser<'_> {
    pub fn peek(&self) -> Option<&TokenKind> {
        self.token.as_ref().map(|token| &token.kind)
    }

    /// Whether the token after the next one is `symbol`.
    pub fn second_is(&self, symbol: Symbol) -> bool {
        let mut kinds = self.lexer.clone().map_while(Result::ok).map(|token| token.kind);
        kinds.find(|kind| *kind != TokenKind::Comment) == Some(symbol.into())
    }

    /// Where the next token is.
    pub fn here(&self) -> Span {
        let end = self.source.len();
        self.token
            .as_ref()
            .map_or(Span { start: end, end, line: self.last.line }, |token| token.span)
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        Span { end: self.last.end, ..start }
    }

    /// Takes the next token.
    pub fn advance(&mut self) -> Parsed<Option<TokenKind>> {
        let taken = self.token.take();
        if let Some(token) = &taken {
            (self.last, self.last_row) = (token.span, self.row);
        }
        for token in self.lexer.by_ref() {
            let token = token?;
            self.row += usize::from(token.after_break);
            if token.kind != TokenKind::Comment {
                self.token = Some(token);
                break;
            }
        }
        Ok(taken.map(|token| token.kind))
    }

    pub fn at(&self, kind: impl Into<TokenKind>) -> bool {
        self.peek() == Some(&kind.into())
    }

    pub fn accept(&mut self, kind: impl Into<TokenKind>) -> Parsed<bool> {
        Ok(self.at(kind) && self.advance()?.is_some())
    }

    pub fn expect_symbol(&mut self, symbol: Symbol) -> Parsed<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.expected(symbol.text())) }
    }

    pub fn expect_keyword(&mut self, keyword: Keyword) -> Parsed<()> {
        if self.accept(keyword)? { Ok(()) } else { Err(self.expected(keyword.text())) }
    }

    /// Takes the token, written `text`, that closes what `opener` began.
    pub fn close(&mut self, kind: impl Into<TokenKind>, text: &str, opener: Span) -> Parsed<()> {
        if self.accept(kind)? {
            return Ok(());
        }
        if opener.line == self.here().line {
            return Err(self.expected(text));
        }
        let opening = widen(opener.text(self.source));
        Err(self
            .error(&format!("'{text}' expected (to close '{opening}' in line {})", opener.line)))
    }

    pub fn name(&mut self) -> Parsed<Name> {
        if !self.accept(TokenKind::Name)? {
            return Err(self.error("name expected"));
        }
        Ok(Name { text: self.last.text(self.source).to_vec(), span: self.last })
    }

    /// Whether the next token starts a new row.
    pub fn after_break(&self) -> bool {
        self.row != self.last_row
    }

    /// Whether the next token lies past the end of the innermost short form.
    pub fn past_short_form(&self) -> bool {
        matches!(self.short_form, Some(ShortForm::Statement { row } | ShortForm::Print { row }) if self.row != row)
    }

    /// Whether the next token lies past the end of the `?` whose arguments are being read.
    pub fn past_print(&self) -> bool {
        matches!(self.short_form, Some(ShortForm::Print { row }) if self.row != row)
    }

    /// Parses inside a short form or, given none, inside brackets that hide the current one.
    pub fn within<T>(
        &mut self,
        form: Option<ShortForm>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.short_form, form);
        let parsed = parse(self);
        self.short_form = outer;
        parsed
    }

    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let message = format!("blocks or expressions are nested more than {MAX_DEPTH} deep");
            return Err(Box::new(SyntaxError::at(self.here(), message)));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub fn expected(&self, text: &str) -> Box<SyntaxError> {
        self.error(&format!("'{text}' expected"))
    }

    /// An error at the next token.
    pub fn error(&self, problem: &str) -> Box<SyntaxError> {
        const LONGEST_QUOTE: usize = 24;
        let text = self.here().text(self.source);
        let message = match self.token {
            Some(_) => {
                format!("{problem} near '{}'", widen(&text[..text.len().min(LONGEST_QUOTE)]))
            }
            None => format!("{problem} at the end of the program"),
        };
        Box::new(SyntaxError {
            unfinished: self.token.is_none(),
            ..SyntaxError::at(self.here(), message)
        })
    }
}
