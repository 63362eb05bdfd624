//! Counts tokens as PICO-8's editor does.

use typein_lua::syntax::{BinaryOp, Keyword, Lexer, Symbol, Token, TokenKind};

/// The number of tokens in `code`, or in the part of it before a malformed one.
pub(crate) fn tokens(code: &[u8]) -> usize {
    let all: Vec<Token> = Lexer::new(code)
        .map_while(Result::ok)
        .filter(|token| token.kind != TokenKind::Comment)
        .collect();
    (0..all.len()).filter(|&at| !is_free(&all[at].kind) && !is_sign_of_numeral(&all, at)).count()
}

fn is_free(kind: &TokenKind) -> bool {
    use Symbol::{Colon, Comma, Dot, DoubleColon, Semicolon};
    is_closer(kind)
        || matches!(
            kind,
            TokenKind::Keyword(Keyword::Local)
                | TokenKind::Symbol(Comma | Dot | Colon | Semicolon | DoubleColon)
        )
}

fn is_closer(kind: &TokenKind) -> bool {
    use Symbol::{CloseBrace, CloseBracket, CloseParen};
    matches!(
        kind,
        TokenKind::Keyword(Keyword::End)
            | TokenKind::Symbol(CloseParen | CloseBracket | CloseBrace)
    )
}

/// Whether the token is a `-` or `~` that touches a numeral and follows no operand.
fn is_sign_of_numeral(all: &[Token], at: usize) -> bool {
    let sign = &all[at];
    let is_operand = |kind: &TokenKind| {
        is_closer(kind)
            || matches!(kind, TokenKind::Name | TokenKind::Number(_) | TokenKind::String(_))
    };
    matches!(sign.kind, TokenKind::Operator(BinaryOp::Subtract) | TokenKind::Symbol(Symbol::Tilde))
        && all.get(at + 1).is_some_and(|next| {
            matches!(next.kind, TokenKind::Number(_)) && next.span.start == sign.span.end
        })
        && !all[..at].last().is_some_and(|last| is_operand(&last.kind))
}
