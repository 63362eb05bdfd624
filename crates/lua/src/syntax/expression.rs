//! Parses expressions.

use super::parser::{Parsed, Parser, ShortForm};
use super::{
    Arguments, BinaryOp, Expr, ExprKind, Field, Keyword, Operation, Suffix, SuffixKind, Symbol,
    TokenKind, UnaryOp,
};

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        self.operand(0)
    }

    pub fn expression_list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        while !self.past_print() && self.accept(Symbol::Comma)? {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    /// An expression whose operators all hold more tightly than `binding`.
    fn operand(&mut self, binding: u8) -> Parsed<Expr> {
        self.descend()?;
        let start = self.here();
        let first = match self.unary_operator() {
            Some(op) => {
                self.advance()?;
                let kind = ExprKind::Unary(op, Box::new(self.operand(UnaryOp::BINDING)?));
                Expr { kind, span: self.since(start) }
            }
            None => self.simple()?,
        };
        let mut operations = Vec::new();
        while let Some(op) = self.binary_operator().filter(|op| op.binding().0 > binding) {
            self.advance()?;
            operations.push(Operation {
                op,
                span: self.last,
                operand: self.operand(op.binding().1)?,
            });
        }
        self.ascend();
        if operations.is_empty() {
            return Ok(first);
        }
        Ok(Expr { kind: ExprKind::Binary(Box::new(first), operations), span: self.since(start) })
    }

    fn unary_operator(&self) -> Option<UnaryOp> {
        match self.peek()? {
            TokenKind::Keyword(Keyword::Not) => Some(UnaryOp::Not),
            TokenKind::Operator(BinaryOp::Subtract) => Some(UnaryOp::Negate),
            TokenKind::Operator(BinaryOp::Modulo) => Some(UnaryOp::Peek2),
            TokenKind::Symbol(symbol) => UnaryOp::from_text(symbol.text().as_bytes()),
            _ => None,
        }
    }

    fn binary_operator(&self) -> Option<BinaryOp> {
        match self.peek()? {
            _ if self.past_print() => None,
            TokenKind::Operator(op) => Some(*op),
            TokenKind::Symbol(Symbol::Tilde) => Some(BinaryOp::BitXor),
            _ => None,
        }
    }

    fn simple(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = match self.peek() {
            Some(TokenKind::Number(number)) => ExprKind::Number(*number),
            Some(TokenKind::String(text)) => ExprKind::String(text.clone()),
            Some(TokenKind::Keyword(Keyword::Nil)) => ExprKind::Nil,
            Some(TokenKind::Keyword(Keyword::True)) => ExprKind::Bool(true),
            Some(TokenKind::Keyword(Keyword::False)) => ExprKind::Bool(false),
            Some(TokenKind::Symbol(Symbol::Ellipsis)) => ExprKind::Vararg,
            Some(TokenKind::Symbol(Symbol::Question)) => return self.print(),
            Some(TokenKind::Symbol(Symbol::OpenBrace)) => return self.within(None, Self::table),
            Some(TokenKind::Keyword(Keyword::Function)) => {
                self.advance()?;
                return Ok(Expr {
                    kind: ExprKind::Function(self.function(start)?),
                    span: self.since(start),
                });
            }
            _ => return self.chain(),
        };
        self.advance()?;
        Ok(Expr { kind, span: start })
    }

    /// `?` and the arguments on its row.
    pub fn print(&mut self) -> Parsed<Expr> {
        self.advance()?;
        let start = self.last;
        let arguments = if self.peek().is_none() || self.after_break() {
            Vec::new()
        } else {
            self.within(Some(ShortForm::Print { row: self.last_row }), Self::expression_list)?
        };
        Ok(Expr { kind: ExprKind::Print(arguments), span: self.since(start) })
    }

    /// A name or a bracketed expression, with any fields, indices and calls after it.
    pub fn chain(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = match self.peek() {
            Some(TokenKind::Name) => ExprKind::Name(self.name()?),
            Some(TokenKind::Symbol(Symbol::OpenParen)) => {
                ExprKind::Paren(Box::new(self.enclosed(Symbol::CloseParen)?))
            }
            _ => return Err(self.error("unexpected symbol")),
        };
        let first = Expr { kind, span: self.since(start) };
        let mut suffixes = Vec::new();
        loop {
            let start = self.here();
            let Some(kind) = self.suffix()? else { break };
            suffixes.push(Suffix { kind, span: self.since(start) });
        }
        if suffixes.is_empty() {
            return Ok(first);
        }
        Ok(Expr { kind: ExprKind::Chain(Box::new(first), suffixes), span: self.since(start) })
    }

    fn suffix(&mut self) -> Parsed<Option<SuffixKind>> {
        // A bracket on the row after a short form starts a new statement.
        if self.past_print()
            || (self.past_short_form() && self.after_break() && self.at(Symbol::OpenParen))
        {
            return Ok(None);
        }
        Ok(if self.accept(Symbol::Dot)? {
            Some(SuffixKind::Field(self.name()?))
        } else if self.at(Symbol::OpenBracket) {
            Some(SuffixKind::Index(self.enclosed(Symbol::CloseBracket)?))
        } else if self.accept(Symbol::Colon)? {
            let name = self.name()?;
            Some(SuffixKind::Method(
                name,
                self.arguments()?.ok_or_else(|| self.error("arguments expected"))?,
            ))
        } else {
            self.arguments()?.map(SuffixKind::Call)
        })
    }

    /// The next token, which is an opening bracket, an expression and `closer`.
    fn enclosed(&mut self, closer: Symbol) -> Parsed<Expr> {
        self.advance()?;
        let opener = self.last;
        let inner = self.within(None, Self::expression)?;
        self.close(closer, closer.text(), opener)?;
        Ok(inner)
    }

    fn arguments(&mut self) -> Parsed<Option<Arguments>> {
        if let Some(TokenKind::String(_) | TokenKind::Symbol(Symbol::OpenBrace)) = self.peek() {
            return Ok(Some(Arguments { values: vec![self.simple()?], bare: true }));
        }
        if !self.accept(Symbol::OpenParen)? {
            return Ok(None);
        }
        let opener = self.last;
        let values = if self.at(Symbol::CloseParen) {
            Vec::new()
        } else {
            self.within(None, Self::expression_list)?
        };
        self.close(Symbol::CloseParen, ")", opener)?;
        Ok(Some(Arguments { values, bare: false }))
    }

    fn table(&mut self) -> Parsed<Expr> {
        self.advance()?;
        let opener = self.last;
        let mut fields = Vec::new();
        while !self.at(Symbol::CloseBrace) {
            fields.push(self.field()?);
            if !self.accept(Symbol::Comma)? && !self.accept(Symbol::Semicolon)? {
                break;
            }
        }
        self.close(Symbol::CloseBrace, "}", opener)?;
        Ok(Expr { kind: ExprKind::Table(fields), span: self.since(opener) })
    }

    fn field(&mut self) -> Parsed<Field> {
        if self.at(Symbol::OpenBracket) {
            let key = self.enclosed(Symbol::CloseBracket)?;
            self.expect_symbol(Symbol::Assign)?;
            Ok(Field::Keyed(key, self.expression()?))
        } else if self.at(TokenKind::Name) && self.second_is(Symbol::Assign) {
            let name = self.name()?;
            self.advance()?;
            Ok(Field::Named(name, self.expression()?))
        } else {
            self.expression().map(Field::Positional)
        }
    }
}
