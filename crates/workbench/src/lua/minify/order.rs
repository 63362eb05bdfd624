//! Moves assignments that end in a word to where no space has to follow them: before a label or
//! a `?`, or to the end of a line.

use super::Pass;
use crate::lua::facts::Effects;
use crate::lua::tree::{Action, Block, Expr, Statement, Tree, rewrite_statements};

/// How many statements an assignment may move past.
const MAX_DISTANCE: usize = 12;

pub(super) fn rearrange(tree: &mut Tree, pass: &Pass) {
    rewrite_statements(&mut tree.body, &mut |Statement { action, .. }| {
        let may_be_short = matches!(action, Action::If(..) | Action::While(..));
        for block in action.blocks_mut() {
            fill_spots(block, may_be_short, pass);
        }
    });
    fill_spots(&mut tree.body, true, pass);
}

fn fill_spots(block: &mut Block, ends_line: bool, pass: &Pass) {
    let starts_with_sign = |statement: &Statement| match &statement.action {
        Action::Call(Expr::Call(call)) => matches!(pass.facts.builtin_called(call), Some(b"print")),
        action => matches!(action, Action::Label(_)),
    };
    let is_spot = |block: &Block, at: usize| block.get(at).map_or(ends_line, starts_with_sign);
    for spot in 0..=block.len() {
        if pass.meter.is_spent() {
            return;
        }
        if !is_spot(block, spot)
            || block[..spot].last().is_some_and(|it| pass.meter.ends_in_word(it))
        {
            continue;
        }
        let wants_spot = |block: &Block, at: usize| {
            matches!(block[at].action, Action::Assign(..))
                && !is_spot(block, at + 1)
                && pass.meter.ends_in_word(&block[at])
        };
        // The nearest that can be reached, looking back first.
        let find = |block: &Block, order: &mut dyn Iterator<Item = usize>| {
            let mut passed: Vec<Effects> = Vec::new();
            for at in order.take(MAX_DISTANCE) {
                let effects = pass.facts.statement_effects(&block[at]);
                pass.meter.charge(effects.size());
                if effects.jumps {
                    return None;
                }
                if passed.iter().all(|other| effects.commutes_with(other)) && wants_spot(block, at)
                {
                    return Some(at);
                }
                passed.push(effects);
            }
            None
        };
        if let Some(at) = find(block, &mut (0..spot).rev()) {
            block[at..spot].rotate_left(1);
        } else if let Some(at) = find(block, &mut (spot..block.len())) {
            block[spot..=at].rotate_right(1);
        }
    }
}
