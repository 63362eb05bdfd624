//! Tokens, the syntax tree and the parser.
//!
//! Source is P8SCII bytes. The short forms (`if(c) x`, `while(c) x`, `?x`, `x+=1`) are parsed as
//! themselves, so the tree can be printed back as it was written.
//!
//! ```
//! use typein_lua::syntax::{StatementKind, parse};
//!
//! let block = parse(b"if(x) y+=1").unwrap();
//! assert!(matches!(block.statements[0].kind, StatementKind::If { short: true, .. }));
//! assert!(parse(b"for i=1,3 do").unwrap_err().unfinished);
//! ```

mod expression;
mod lexer;
mod parser;
mod statement;
mod token;
mod tree;

pub use lexer::Lexer;
pub use parser::{MAX_DEPTH, parse};
pub use token::{BinaryOp, Keyword, Span, Symbol, Token, TokenKind, UnaryOp};
pub use tree::{
    Arguments, Block, Branch, Expr, ExprKind, Field, Function, Name, Operation, Statement,
    StatementKind, Suffix, SuffixKind,
};

use typein_machine::Fault;

/// Why a text is not a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("syntax error in line {line}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// What is wrong, such as `'end' expected near 'until'`.
    pub message: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The offending token's place in the source, in bytes.
    pub offset: usize,
    /// Whether the text ended too soon, so that more of it might mend the error.
    pub unfinished: bool,
}

impl SyntaxError {
    pub(crate) fn at(span: Span, message: impl Into<String>) -> Self {
        SyntaxError {
            message: message.into(),
            line: span.line,
            offset: span.start,
            unfinished: false,
        }
    }
}

impl From<SyntaxError> for Fault {
    fn from(error: SyntaxError) -> Fault {
        Fault::new(format!("syntax error: {}", error.message), Some(error.line))
    }
}
