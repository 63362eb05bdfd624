//! Finds the addresses that a program reads and writes.

use std::collections::{BTreeMap, BTreeSet};

use typein_lua::Number;
use typein_lua::syntax::{BinaryOp, UnaryOp};

use super::{Study, memory};
use crate::AddressUse;
use crate::lua::COMMAND;
use crate::lua::tree::{Call, Expr, MAIN, each_statement};

/// A smaller numeral in a sum is taken for an offset, not for the area's address.
const LEAST_BASE: u16 = 0x100;
/// A variable's pokes are listed for every line that prints it, so only its first are.
const MAX_REPEATED_POKES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Address {
    /// With true if something is added to it.
    Known(u16, bool),
    Computed,
}

#[derive(Clone, Copy)]
enum Access {
    Set,
    Read,
}

/// What a constant means as an address, and as printed text.
#[derive(Default)]
struct Constant {
    number: Option<Number>,
    pokes: Vec<u16>,
}

struct Search<'a> {
    study: &'a Study<'a>,
    /// For each variable. It is worked out once, as a long string may be used on every line.
    constants: Vec<Constant>,
}

pub(super) fn find(study: &Study<'_>) -> Vec<AddressUse> {
    let constant = |value: &Option<&Expr>| match value {
        Some(Expr::Number(number)) => Constant { number: Some(*number), pokes: Vec::new() },
        Some(Expr::String(text)) => Constant {
            number: numeral(text),
            pokes: pokes_in(text).take(MAX_REPEATED_POKES).collect(),
        },
        _ => Constant::default(),
    };
    let search = Search { study, constants: study.values.iter().map(constant).collect() };
    let mut found: BTreeMap<Address, [BTreeSet<u32>; 2]> = BTreeMap::new();
    each_statement(&study.tree.body, MAIN, &mut |statement, _| {
        let mut note = |address, access: Access| {
            found.entry(address).or_default()[access as usize].insert(statement.line);
        };
        statement.action.walk(&mut |expr| match expr {
            Expr::Unary(UnaryOp::Peek | UnaryOp::Peek2 | UnaryOp::Peek4, operand) => {
                note(search.address(operand), Access::Read);
            }
            Expr::Call(call) => search.accesses(call, &mut note),
            _ => {}
        });
    });
    let describe = |(address, [set, read]): (Address, [BTreeSet<u32>; 2])| {
        let (address, meaning) = match address {
            Address::Known(at, is_base) => (
                format!("{at} ({at:#06x}){}", if is_base { " + ..." } else { "" }),
                memory::meaning(at),
            ),
            Address::Computed => ("computed".into(), "known only when the program runs".into()),
        };
        AddressUse {
            address,
            meaning,
            set: Vec::from_iter(set),
            read: Vec::from_iter(read),
            called: Vec::new(),
        }
    };
    found.into_iter().map(describe).collect()
}

impl Search<'_> {
    fn accesses(&self, call: &Call, note: &mut dyn FnMut(Address, Access)) {
        let callee = self.study.resolve(&call.callee);
        let name = self.study.facts.builtin(callee).filter(|_| call.method.is_none());
        let accesses: &[Access] = match name {
            Some(b"peek" | b"peek2" | b"peek4") => &[Access::Read],
            Some(b"poke" | b"poke2" | b"poke4" | b"memset" | b"reload") => &[Access::Set],
            Some(b"memcpy") => &[Access::Set, Access::Read],
            Some(b"print") => {
                let mut poke = |at| note(Address::Known(at, false), Access::Set);
                if let Some(text) = call.arguments.first() {
                    text.walk(&mut |part| match part {
                        Expr::String(text) => pokes_in(text).for_each(&mut poke),
                        Expr::Var(var) => {
                            self.constants[*var].pokes.iter().copied().for_each(&mut poke)
                        }
                        _ => {}
                    });
                }
                &[]
            }
            _ => &[],
        };
        for (argument, &access) in call.arguments.iter().zip(accesses) {
            note(self.address(argument), access);
        }
    }

    fn address(&self, expr: &Expr) -> Address {
        let known = self.arithmetic(expr);
        match known.evaluate() {
            Some(number) => Address::Known(number.to_int() as u16, false),
            None => base(&known).map_or(Address::Computed, |at| Address::Known(at, true)),
        }
    }

    /// The operators of `expr`, with a numeral for each constant and `nil` for anything else.
    fn arithmetic(&self, expr: &Expr) -> Expr {
        match expr {
            Expr::Number(number) => Expr::Number(*number),
            Expr::String(text) => numeral(text).map_or(Expr::Nil, Expr::Number),
            Expr::Var(var) => self.constants[*var].number.map_or(Expr::Nil, Expr::Number),
            Expr::Unary(op @ (UnaryOp::Negate | UnaryOp::BitNot), operand) => {
                Expr::unary(*op, self.arithmetic(operand))
            }
            Expr::Binary(op, a, b) => Expr::binary(*op, self.arithmetic(a), self.arithmetic(b)),
            _ => Expr::Nil,
        }
    }
}

/// The largest numeral that is added in a sum.
fn base(expr: &Expr) -> Option<u16> {
    match (expr.evaluate(), expr) {
        (Some(number), _) => Some(number.to_int() as u16).filter(|&at| at >= LEAST_BASE),
        (_, Expr::Binary(BinaryOp::Add | BinaryOp::BitOr, left, right)) => {
            base(left).max(base(right))
        }
        (_, Expr::Binary(BinaryOp::Subtract, left, _)) => base(left),
        _ => None,
    }
}

fn numeral(text: &[u8]) -> Option<Number> {
    #[cfg(test)]
    tests::count_read(text);
    Number::parse(text)
}

/// The addresses of the `\^@` and `\^!` commands in printed text.
fn pokes_in(mut text: &[u8]) -> impl Iterator<Item = u16> {
    fn hex(text: &[u8], at: usize) -> Option<u16> {
        u16::from_str_radix(std::str::from_utf8(text.get(at..at + 4)?).ok()?, 16).ok()
    }
    #[cfg(test)]
    tests::count_read(text);
    std::iter::from_fn(move || {
        let start = text.windows(2).position(|pair| matches!(pair, [COMMAND, b'@' | b'!']))?;
        let (command, rest) = (text[start + 1], &text[start + 2..]);
        // The bytes that are poked are not commands. `\^!` takes all that are left.
        let length = hex(rest, 4).filter(|_| command == b'@');
        text = length.and_then(|length| rest.get(8 + usize::from(length)..)).unwrap_or_default();
        hex(rest, 0)
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use typein_machine::{Kind, Program};

    thread_local! {
        static BYTES_READ: Cell<usize> = const { Cell::new(0) };
    }

    pub fn count_read(text: &[u8]) {
        BYTES_READ.set(BYTES_READ.get() + text.len());
    }

    #[test]
    fn a_long_constant_is_not_read_again_at_each_use() {
        let code = format!("s='{}'\n{}", "1".repeat(1000), "?s\nx=@s\n".repeat(100));
        crate::lua::explain(&Program::new(Kind::Pico8, code.into_bytes())).unwrap();
        assert_eq!(BYTES_READ.get(), 2 * 1000);
    }
}
