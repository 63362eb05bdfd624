//! Drops the assignments that nothing needs, and writes constants where that is shorter.

use std::collections::BTreeSet;

use typein_language::{Expression, Name, Statement, Token};

use super::conditions::condition;
use super::values::{Values, assignment, whole};
use super::{Part, Parts};
use crate::basic::scripts::names_in_strings;
use crate::sorting::gather;

pub(super) fn simplify(parts: &mut Parts) {
    let in_strings = names_in_strings(&parts.listing());
    let in_strings: BTreeSet<Name> = gather(in_strings.into_iter().map(|(_, name)| name.stem()));
    drop_unread(parts, &in_strings);
    while (0..set_up_length(parts)).any(|at| drop_first_value(parts, at, &in_strings).is_some()) {}
}

fn drop_unread(parts: &mut Parts, in_strings: &BTreeSet<Name>) {
    let (language, values) = (parts.language, Values::of(parts));
    let harmless = |statement: &Statement| {
        let found = assignment(language, statement).filter(|(it, to)| values.is_harmless(it, to));
        found.map(|(name, _)| name.stem())
    };
    let mut read = in_strings.clone();
    for statement in parts.statements() {
        let own = harmless(statement);
        let names = statement.names().into_iter().map(|(name, _)| name.stem());
        read.extend(names.filter(|name| Some(name) != own.as_ref()));
    }
    let is_unread =
        |statement: &Statement| harmless(statement).is_some_and(|it| !read.contains(&it));
    for at in (0..parts.all.len()).rev() {
        let part = &mut parts.all[at];
        if !part.statements.iter().any(is_unread) || !part.is_rewritable() || part.uses(&["ELSE"]) {
            continue;
        }
        part.statements.retain(|statement| !is_unread(statement));
        let is_idle =
            |last: &mut Statement| condition(language, last).is_some_and(|it| values.is_safe(&it));
        while part.statements.pop_if(is_idle).is_some() {}
        if part.statements.is_empty() {
            parts.remove(at);
        }
        parts.steps.insert("no unread variables");
    }
}

/// How many parts at the start run just once, in order, and before all others.
fn set_up_length(parts: &Parts) -> usize {
    let referenced = parts.references();
    let is_straight = |part: &&Part| {
        !referenced.contains_key(&part.label)
            && !part.is_conditional()
            && !part.leaves()
            && !part.uses(&["GOTO", "GOSUB", "FOR", "DO"])
    };
    parts.all.iter().take_while(is_straight).count()
}

/// Drops an assignment of the set-up that gives 0, or a constant that is as short where it is used.
fn drop_first_value(parts: &mut Parts, at: usize, in_strings: &BTreeSet<Name>) -> Option<()> {
    let statement = parts.all[at].statements[0].clone();
    let (name, value) = assignment(parts.language, &statement)?;
    let is_it = |token: &Token| matches!(token, Token::Name(it) if it.stem() == name.stem());
    let mut earlier = parts.all[..at].iter().flat_map(|part| &part.statements[0].0);
    let is_text = matches!(value, Expression::Text(_));
    if earlier.any(is_it) || is_text != (name.suffix == Some(b'$')) {
        return None;
    }
    if whole(&value) == Some(0.0) || value == Expression::Text(Vec::new()) {
        parts.remove(at);
        parts.steps.insert("no setting to 0");
        return Some(());
    }
    let literal = statement.0.get(2).filter(|_| statement.0.len() == 3)?;
    let later = || parts.all[at + 1..].iter().flat_map(|part| &part.statements);
    let uses = later().flat_map(Statement::names).filter(|(it, _)| it.stem() == name.stem());
    let sets: Vec<bool> = uses.map(|(_, is_set)| is_set).collect();
    // After a number, as in `PRINT 1 A`, more digits would be part of it.
    let would_join = |pair: &[Token]| matches!(pair[0], Token::Number(_)) && is_it(&pair[1]);
    let is_constant = (is_text || whole(&value).is_some() && name.suffix.is_none())
        && !sets.is_empty()
        && !sets.contains(&true)
        && !in_strings.contains(&name.stem())
        && !later().any(|it| forgets_variables(it) || it.0.windows(2).any(would_join));
    let (whole_length, name_length) = (parts.length(&parts.all[at].statements), name.text().len());
    let growth = (whole_length - name_length - 1).saturating_sub(name_length);
    (is_constant && growth * sets.len() < whole_length).then_some(())?;
    parts.remove(at);
    let tokens = parts.statements_mut().flat_map(|statement| &mut statement.0);
    tokens.filter(|token| is_it(token)).for_each(|token| token.clone_from(literal));
    parts.steps.insert("inlined constants");
    Some(())
}

/// Where the set-up is only constants, jumps to what follows it go to the start, and so share its line.
pub(super) fn repeat_constants(parts: &mut Parts) -> Option<()> {
    let length = set_up_length(parts);
    let (set_up, rest) = parts.all.split_at(length);
    let names = rest.iter().flat_map(|part| &part.statements).flat_map(Statement::names);
    let mut set: BTreeSet<Name> =
        gather(names.filter(|(_, is_set)| *is_set).map(|(it, _)| it.stem()));
    for part in set_up {
        let (name, value) = assignment(parts.language, &part.statements[0])?;
        let is_literal = matches!(value, Expression::Number(_) | Expression::Text(_));
        (is_literal && set.insert(name.stem())).then_some(())?;
    }
    let (start, label) = (set_up.first()?.label, rest.first()?.label);
    parts.references().get(&label).filter(|_| !parts.statements().any(forgets_variables))?;
    parts.retarget(|it| if it == label { start } else { it });
    parts.steps.insert("constants set again");
    Some(())
}

fn forgets_variables(statement: &Statement) -> bool {
    statement.uses(&["CLR", "CLEAR", "PCLEAR"])
        || statement.word() == "RUN" && statement.0.len() > 1
}
