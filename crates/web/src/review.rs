//! What the editor shows beside a draft: its size, its repairs, and errors at their line.

use serde::Serialize;
use serde_json::{Value, json};
use typein_listing::{describe_fault, lines};
use typein_machine::{Boot, Fault, Kind, Machine, Program, Status};
use typein_player::Console;
use typein_workbench::{Rules, measure};

use crate::Result;
use crate::draft::Draft;

/// Bounds the search for where a cart starts among prose.
const MOST_ROWS_BEFORE: usize = 500;

#[derive(Debug, Serialize)]
pub struct Problem {
    message: String,
    /// The line of the editor's text, counted from 0.
    row: Option<usize>,
    /// The message with its line shown, for a page that has no editor in sight.
    description: String,
}

impl Problem {
    pub fn new(program: &Program, fault: &Fault, source: &str) -> Problem {
        let message = [std::slice::from_ref(&fault.message), &fault.notes].concat().join("\n");
        let row = fault.line.and_then(|line| row_of(program, line, source));
        Problem { message, row, description: describe_fault(program, fault).trim_end().into() }
    }
}

/// All that can be said without running it.
pub fn review(draft: &Draft) -> Result<Value> {
    let loaded = draft.load()?;
    let program = &loaded.program;
    let size = measure(program);
    let contests = Rules::ALL.iter().filter(|rules| rules.apply_to(program.machine));
    let verdicts = contests.map(|&rules| {
        let (fits, reason) = (size.breaches(rules).is_empty(), size.summary(Some(rules)));
        json!({ "name": rules.id(), "fits": fits, "reason": reason })
    });
    let problem = match Console::new(program, &Boot::default()).status() {
        Status::Error(fault) => Some(Problem::new(program, fault, &draft.text)),
        _ => None,
    };
    Ok(json!({
        "machineName": program.machine.name(),
        "counts": size.summary(None),
        "verdicts": verdicts.collect::<Value>(),
        "repairs": loaded.repairs,
        "notes": loaded.notes,
        "problem": problem,
    }))
}

/// Finds a program's line in the text that it was loaded from, which may have more around it.
fn row_of(program: &Program, line: u32, source: &str) -> Option<usize> {
    let rows = source.split('\n');
    if program.machine != Kind::Pico8 {
        let number =
            |row: &str| row.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        // As at the prompt, a later line replaces an earlier one.
        return rows.collect::<Vec<_>>().iter().rposition(|row| number(row) == Some(line));
    }
    // Repairs change punctuation and case, and seldom letters or digits.
    let gist = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
    let gists: Vec<String> = lines(program).iter().map(|line| gist(&line.text)).collect();
    let rows: Vec<String> = rows.map(gist).collect();
    let matches_at = |start: &usize| {
        let pairs = rows[*start..].iter().zip(&gists);
        pairs.filter(|(row, line)| !line.is_empty() && row == line).count()
    };
    let extra_rows = rows.len().saturating_sub(gists.len());
    // Of equally good starts the first wins.
    let start = (0..=extra_rows.min(MOST_ROWS_BEFORE)).rev().max_by_key(matches_at)?;
    // An error at the end of the code may be put on a line past it.
    Some((start + (line as usize).saturating_sub(1)).min(rows.len() - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(machine: &str, text: &str) -> Draft {
        Draft { machine: machine.into(), text: text.into(), ..Draft::default() }
    }

    #[test]
    fn a_syntax_error_is_at_its_row_whatever_comes_before_the_code() {
        for before in ["", "\n\n", "pico-8 cartridge\nversion 42\n__lua__\n"] {
            let review = review(&draft("pico8", &format!("{before}cls()\n\nx=)\nflip()\n")));
            assert_eq!(review.unwrap()["problem"]["row"], before.lines().count() + 2, "{before:?}");
        }
    }

    #[test]
    fn a_basic_line_is_found_by_its_number() {
        let draft = draft("coco", "200 END\n20 CLS\n\n 20 PRINT\n2 CLS");
        let program = draft.load().unwrap().program;
        let rows = [200, 20, 2, 7].map(|line| row_of(&program, line, &draft.text));
        assert_eq!(rows, [Some(0), Some(3), Some(4), None]);
    }

    #[test]
    fn only_the_machines_own_contests_are_judged() {
        let review = review(&draft("pico8", &"x=1 ".repeat(100))).unwrap();
        assert!(review["counts"].as_str().unwrap().contains("300 tokens"), "{review}");
        let verdicts = review["verdicts"].as_array().unwrap();
        let fits: Vec<_> = verdicts.iter().map(|verdict| verdict["fits"] == true).collect();
        assert_eq!(fits, [false, true, true, true]);
    }
}
