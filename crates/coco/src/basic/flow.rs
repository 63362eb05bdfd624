//! The jumps that Color BASIC spells in its own way.

use typein_basic::{Error, Jump, Result};

use super::{Basic, costs, files, system};
use crate::tokens::{FUNCTION_PREFIX, token};

/// Reads the `TO` or `SUB` after a `GO`.
#[inline]
fn jump(basic: &mut Basic) -> Result<Jump> {
    match basic.take() {
        token::TO => Ok(Jump::Goto),
        token::SUB => Ok(Jump::Gosub),
        _ => Err(Error::Syntax),
    }
}

pub fn go(basic: &mut Basic) -> Result<()> {
    match jump(basic)? {
        Jump::Goto => basic.goto(),
        Jump::Gosub => basic.gosub(),
    }
}

pub fn on(basic: &mut Basic) -> Result<()> {
    basic.on(|basic| basic.expect(token::GO).and_then(|()| jump(basic)))
}

/// `IF`, in which `GOTO` and `GOSUB` need no `THEN`. When false it goes to its own `ELSE`, counting
/// the `IF`s on the way.
pub fn if_(basic: &mut Basic) -> Result<()> {
    let condition = basic.number()?;
    if basic.peek() != token::GO {
        basic.expect(token::THEN)?;
    }
    if !condition.0.is_zero() {
        return basic.branch();
    }
    let mut inner = 0;
    loop {
        basic.spend(costs::STATEMENT_PASSED);
        inner += count_ifs(basic.skip_statement());
        if !basic.accept(b':') {
            return Ok(());
        }
        if basic.accept(token::ELSE) {
            if inner == 0 {
                return basic.branch();
            }
            inner -= 1;
        }
    }
}

fn count_ifs(tokens: &[u8]) -> usize {
    let (mut quoted, mut previous) = (false, 0);
    let is_if = |&&byte: &&u8| {
        quoted ^= byte == b'"';
        std::mem::replace(&mut previous, byte) != FUNCTION_PREFIX && byte == token::IF && !quoted
    };
    tokens.iter().filter(is_if).count()
}

/// `RUN`, of the program, of one of its lines, or of a file.
pub fn run(basic: &mut Basic) -> Result<()> {
    if basic.peek() == b'"' {
        return files::programs::run(basic);
    }
    files::close_all(basic)?;
    system::reset_pen_and_voice(basic);
    basic.run()
}
