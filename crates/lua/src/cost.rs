//! What things cost, in cycles of the console's clock.
//!
//! An operation of the source costs what the Lua 5.2 instruction for it costs on the console,
//! whatever it is compiled to here. The rates for work of any length are our own: low enough to
//! leave real carts their pace, and high enough that a frame takes the host a few milliseconds
//! at most.

use crate::syntax::{BinaryOp, UnaryOp};

/// A load of a constant, a move, or the simplest arithmetic.
pub const LIGHT: i32 = 1;
/// Any other instruction.
pub const NORMAL: i32 = 2;

pub const METAMETHOD: i64 = 2;
pub const SQUARE_ROOT: i64 = 48;
/// A built-in that works on a table, or makes text or an object.
pub const LIBRARY_CALL: i64 = 4;
pub const NEW_COROUTINE: i64 = 32;
/// Text in any form but plain decimal.
pub const FORMATTING: i64 = 8;
/// An error that `coresume` catches, beyond a cycle for each byte of its message.
pub const ERROR: i64 = 64;
/// The fixed part of a collection that is charged for.
pub const COLLECTION: i64 = 2048;
/// An object that a collection must set aside until it knows the fate of its weak key.
pub const WEAK_KEY: i64 = 8;

/// Bytes copied, hashed or compared.
pub const BYTES_A_CYCLE: usize = 32;
/// Characters read as a numeral.
pub const DIGITS_A_CYCLE: usize = 4;
/// Values copied, moved, searched or skipped.
pub const VALUES_A_CYCLE: usize = 8;
/// Items fetched by `unpack`.
pub const UNPACKED_A_CYCLE: usize = 2;
/// Live bytes traced by a collection that is charged for.
pub const COLLECTED_A_CYCLE: i64 = 64;

pub fn of_binary(op: BinaryOp) -> i32 {
    use BinaryOp::*;
    if matches!(op, Multiply | Divide | FloorDivide | Modulo | Power) { NORMAL } else { LIGHT }
}

pub fn of_unary(op: UnaryOp) -> i32 {
    if matches!(op, UnaryOp::Not | UnaryOp::Length) { NORMAL } else { LIGHT }
}
