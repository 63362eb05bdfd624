//! Finds the code that no run from the first line can reach.

use std::collections::BTreeMap;

use typein_language::{LONGEST_TYPED, Listing, Statement};

use crate::Warning;
use crate::sorting::gather;

pub(super) fn unreached(listing: &Listing) -> Vec<Warning> {
    let Some(reached) = reached(listing) else { return Vec::new() };
    let mut warnings: Vec<Warning> = Vec::new();
    // Whether the last line with any code was wholly out of reach.
    let mut is_in_run = false;
    for (line, reached) in listing.lines.iter().zip(reached) {
        let code = line.statements.iter().zip(reached).filter(|(each, _)| does_something(each));
        let code: Vec<bool> = code.map(|(_, is_reached)| is_reached).collect();
        if code.is_empty() {
            continue;
        }
        let is_dead = !code.contains(&true);
        match warnings.last_mut() {
            Some(last) if is_dead && is_in_run => {
                last.message = format!("the lines from here to {} are never reached", line.number);
            }
            _ if code.contains(&false) => {
                let what = if is_dead { "this line" } else { "part of this line" };
                let message = format!("{what} is never reached");
                warnings.push(Warning { line: line.number.into(), message });
            }
            _ => {}
        }
        is_in_run = is_dead;
    }
    warnings
}

/// `END` and `LOOP` are left out: one is often written just to be sure, and `EXIT` needs the other.
fn does_something(statement: &Statement) -> bool {
    !statement.0.is_empty()
        && !matches!(statement.word(), "REM" | "'" | "DATA" | "ELSE" | "END" | "LOOP")
}

/// For each statement of each line, whether it may run. Unknown if a jump is computed, or a line
/// has more statements than could be typed.
fn reached(listing: &Listing) -> Option<Vec<Vec<bool>>> {
    let lines = &listing.lines;
    if lines.iter().any(|line| line.statements.len() > LONGEST_TYPED) {
        return None;
    }
    let indices: BTreeMap<u16, usize> =
        gather(lines.iter().enumerate().map(|(index, line)| (line.number, index)).rev());
    let mut reached: Vec<Vec<bool>> =
        lines.iter().map(|line| vec![false; line.statements.len()]).collect();
    let mut due = vec![(0, 0)];
    // EXIT and a failed DO go on after some LOOP.
    for (index, line) in lines.iter().enumerate() {
        let loops = line.statements.iter().enumerate().filter(|(_, each)| each.word() == "LOOP");
        due.extend(loops.map(|(at, _)| (index, at + 1)));
    }
    while let Some((index, at)) = due.pop() {
        let Some(line) = lines.get(index) else { continue };
        let Some(statement) = line.statements.get(at) else {
            due.push((index + 1, 0));
            continue;
        };
        if std::mem::replace(&mut reached[index][at], true) {
            continue;
        }
        if statement.word() == "IF" {
            let later = line.statements.iter().enumerate().skip(at);
            let elses = later.filter(|(_, each)| each.word() == "ELSE");
            let before = due.len();
            due.extend(elses.map(|(at, _)| (index, at + 1)));
            let ifs = line.statements[at..].iter().filter(|each| each.word() == "IF").count();
            if due.len() - before < ifs {
                due.push((index + 1, 0));
            }
        }
        if statement.word() != "RESTORE" {
            if statement.computes_line() {
                return None;
            }
            let targets = statement.references().filter_map(|number| indices.get(&number));
            due.extend(targets.map(|&index| (index, 0)));
        }
        if statement.word() == "ELSE" {
            due.push((index + 1, 0));
        } else if !statement.leaves() {
            due.push((index, at + 1));
        }
    }
    Some(reached)
}
