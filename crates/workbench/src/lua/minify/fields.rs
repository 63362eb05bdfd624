//! Short names for the fields of tables, in programs that can never tell.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::print::literal::is_name;
use super::{Pass, names};
use crate::lua::facts::kinds::STRING;
use crate::lua::tree::{Expr, Tree, rewrite_exprs};
use crate::sorting::{gather, sort_by_key};

/// The built-ins through which a program can see a key's text, or use a string as a key.
const REVEALING: [&[u8]; 4] = [b"pairs", b"next", b"rawget", b"rawset"];
/// The field that `pack` sets.
const PACKED_COUNT: &[u8] = b"n";

/// Visits every key, with methods' names as strings.
fn each_key(tree: &mut Tree, visit: &mut dyn FnMut(&mut Expr)) {
    rewrite_exprs(&mut tree.body, &mut |expr| match expr {
        Expr::Index(_, key) => visit(key),
        Expr::Table(fields) => fields.iter_mut().flat_map(|it| &mut it.key).for_each(&mut *visit),
        Expr::Call(call) => {
            if let Some(method) = &mut call.method {
                let mut key = Expr::String(std::mem::take(method));
                visit(&mut key);
                if let Expr::String(name) = key {
                    *method = name;
                }
            }
        }
        _ => {}
    });
}

pub(super) fn rename(tree: &mut Tree, pass: &Pass) {
    let facts = &pass.facts;
    let mut is_hidden =
        !facts.has_metatables && !REVEALING.into_iter().any(|name| facts.is_read(name));
    let mut uses: BTreeMap<Vec<u8>, usize> = BTreeMap::new();
    each_key(tree, &mut |key| match key {
        Expr::String(name) if is_name(name) && name != PACKED_COUNT => {
            *uses.entry(name.clone()).or_default() += 1;
        }
        Expr::String(_) => {}
        _ => is_hidden &= facts.is_only(key, !STRING),
    });
    if !is_hidden {
        return;
    }
    let mut by_use: Vec<(Vec<u8>, usize)> = uses.into_iter().collect();
    sort_by_key(&mut by_use, |(_, uses)| Reverse(*uses));
    let fresh = names::shortest(pass.goal).filter(|name| name != PACKED_COUNT);
    let renamed: BTreeMap<_, _> = gather(by_use.into_iter().map(|(name, _)| name).zip(fresh));
    each_key(tree, &mut |key| {
        if let Expr::String(name) = key
            && let Some(short) = renamed.get(name)
        {
            name.clone_from(short);
        }
    });
}
