//! `typein list`

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;

use crate::Outcome;
use crate::program::{ProgramArgs, tell_remarks};
use crate::terminal_text::{print_line, tell};

/// Print a program as text, or the names of the programs on a disk or tape
#[derive(Args)]
pub struct ListArgs {
    #[command(flatten)]
    program: ProgramArgs,
    /// Only these lines: 20, 10-50, 100- or -30
    #[arg(value_name = "FROM-TO", value_parser = parse_range, allow_hyphen_values = true)]
    range: Option<RangeInclusive<u32>>,
}

impl ListArgs {
    pub fn execute(self) -> Result<Outcome> {
        let (source, options) = (self.program.source()?, self.program.loading.options());
        let opened = source.open(&options)?;
        if opened.is_from_image && self.range.is_none() && source.needs_pick(&opened, &options) {
            opened.choices.iter().try_for_each(|choice| print_line(&choice.pick))?;
            tell(&format!("note: to list one, give {}:NAME", self.program.program.display()));
            return Ok(Outcome::Success);
        }
        tell_remarks(&opened);
        let Some(range) = self.range else {
            // Unlike the lines for display, this spelling loads back to the same program.
            typein_listing::to_text(&opened.program).lines().try_for_each(print_line)?;
            return Ok(Outcome::Success);
        };
        let lines = typein_listing::lines(&opened.program);
        let mut wanted = lines.iter().filter(|line| range.contains(&line.number));
        wanted.try_for_each(|line| print_line(&line.text))?;
        Ok(Outcome::Success)
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let number = |digits: &str, open_end: u32| match digits {
        "" => Ok(open_end),
        _ => digits.parse().map_err(|_| "write a line, or FROM-TO with either end left out"),
    };
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let range = number(from, 0)?..=number(to, u32::MAX)?;
    if range.is_empty() { Err("the range ends before it starts".into()) } else { Ok(range) }
}
