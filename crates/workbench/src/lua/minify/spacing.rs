//! The safest level: the same tokens, without comments and needless space.

use typein_lua::syntax::{Keyword, Lexer, Symbol, Token, TokenKind};

use super::print::Edge;

/// Keeps a line end only where a short form may have started on the line.
pub(super) fn squeeze(code: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut last = None;
    // Each `if` or `while` that has not met its `then` or `do` yet may be a short one.
    let (mut undecided, mut has_print, mut broke) = (0usize, false, false);
    for Token { kind, span, after_break, .. } in Lexer::new(code).map_while(Result::ok) {
        broke |= after_break;
        if kind == TokenKind::Comment {
            continue;
        }
        let text = span.text(code);
        if std::mem::take(&mut broke) && (undecided > 0 || has_print) {
            out.push(b'\n');
            (undecided, has_print) = (0, false);
        } else if last.is_some_and(|last: Edge| last.needs_space(text[0])) {
            out.push(b' ');
        }
        match kind {
            TokenKind::Keyword(Keyword::If | Keyword::Elseif | Keyword::While | Keyword::For) => {
                undecided += 1;
            }
            TokenKind::Keyword(Keyword::Then | Keyword::Do) => {
                undecided = undecided.saturating_sub(1);
            }
            TokenKind::Symbol(Symbol::Question) => has_print = true,
            _ => {}
        }
        out.extend_from_slice(text);
        last = Some(Edge::of(text));
    }
    out
}
