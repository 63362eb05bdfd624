//! `typein size`

use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use typein_listing::describe_fault;
use typein_machine::Program;
use typein_workbench::{BasicSize, CartSize, Cost, Rules, Size, costs, minify};

use crate::Outcome;
use crate::minify::ShrinkArgs;
use crate::program::ProgramArgs;
use crate::rules::{RulesParser, SizeReport, Verdict, check_rules};
use crate::terminal_text::{print_json, print_line, tell};

/// Count a program as its contests do
#[derive(Args)]
#[command(after_help = "\
Examples:
  typein size cart.p8
  typein size cheap-lcd --rules pur-80
  typein size game.bas --minified --rules pur-80

Exit status 1 means that the program breaks the rules, or is too near a limit to call.")]
#[command(mut_group("ShrinkArgs", |group| group.requires("minified")))]
pub struct SizeArgs {
    #[command(flatten)]
    program: ProgramArgs,
    /// Check it against these limits
    #[arg(long, value_name = "NAME", value_parser = RulesParser)]
    rules: Option<Rules>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    /// Count what `minify` would give, and show what each line or function costs
    #[arg(long)]
    minified: bool,
    #[command(flatten, next_help_heading = "With --minified")]
    shrink: ShrinkArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    size: &'a SizeReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<Cost>>,
}

impl SizeArgs {
    pub fn execute(self) -> Result<Outcome> {
        let mut opened = self.program.open()?;
        check_rules(self.rules, opened.program.machine)?;
        let options = self.shrink.options(self.rules, &mut opened)?;
        let program = &opened.program;
        let minified = match self.minified.then(|| minify(program, &options)).transpose() {
            Ok(minified) => minified,
            Err(fault) => {
                tell(&describe_fault(program, &fault));
                return Ok(Outcome::Failure);
            }
        };
        minified.iter().flat_map(|it| &it.notes).for_each(|note| tell(&format!("note: {note}")));
        if self.minified && self.rules.is_none() && Rules::Pur80.apply_to(program.machine) {
            tell("note: lines are packed only with --rules");
        }
        let counted = minified.as_ref().map_or(&**program, |minified| &minified.program);
        let report = SizeReport::new(counted, self.rules.as_slice());
        let costs = self.minified.then(|| costs(program));
        if self.json {
            print_json(&Report { size: &report, costs })?;
        } else {
            let costs = costs.map(|costs| cost_rows(program, &costs)).unwrap_or_default();
            costs.iter().chain(&self.rows(&report)).try_for_each(|row| print_line(row))?;
        }
        let fails = self.rules.is_some() && report.rules.iter().any(|verdict| !verdict.passes);
        Ok(if fails { Outcome::Failure } else { Outcome::Success })
    }

    fn rows(&self, report: &SizeReport) -> Vec<String> {
        let mut rows = match &report.size {
            Size::Cart(size) => cart_rows(size),
            Size::Basic(size) => basic_rows(size, self.rules.and_then(Rules::line_limit)),
            _ => Vec::new(),
        };
        rows.push(String::new());
        for Verdict { name, passes, breaches, .. } in &report.rules {
            if *passes || self.rules.is_none() {
                rows.push(report.size.summary(Some(*name)));
            } else {
                rows.extend(breaches.iter().map(|breach| format!("{name}: {}", breach.message)));
            }
        }
        rows
    }
}

/// Each cost, with the function's name or the start of the line.
fn cost_rows(program: &Program, costs: &[Cost]) -> Vec<String> {
    const SHOWN: usize = 60;
    let texts: BTreeMap<u32, String> = match &program.source {
        Some(source) => (1..).zip(source.text.lines().map(str::to_owned)).collect(),
        None => typein_listing::lines(program).into_iter().map(|it| (it.number, it.text)).collect(),
    };
    let has_tokens = costs.iter().any(|cost| cost.tokens.is_some());
    let mut rows = vec![format!(" line  characters{}", if has_tokens { "  tokens" } else { "" })];
    rows.extend(costs.iter().map(|Cost { line, name, characters, tokens, .. }| {
        let text = match texts.get(line) {
            Some(text) if name.is_empty() => text.trim().chars().take(SHOWN).collect(),
            _ => format!("function {name}"),
        };
        let tokens = tokens.map(|tokens| format!("  {tokens:>6}")).unwrap_or_default();
        format!("{line:>5}  {characters:>10}{tokens}  {text}")
    }));
    rows.extend([String::new(), "minified:".to_owned()]);
    rows
}

fn cart_rows(size: &CartSize) -> Vec<String> {
    vec![
        format!("characters    {:>6}", size.characters),
        format!("tweet weight  {:>6}", size.tweet_weight),
        format!("tokens        {:>6}", size.tokens),
        match size.compressed_estimate {
            Some(bytes) => format!("compressed    {bytes:>6} bytes (an estimate)"),
            None => "compressed    no estimate: the code is too long for a cart".to_owned(),
        },
    ]
}

fn basic_rows(size: &BasicSize, limit: Option<usize>) -> Vec<String> {
    let mut rows = vec![" line  shortest typed length".to_owned()];
    rows.extend(size.lines.iter().map(|line| {
        let room = match limit {
            Some(limit) if line.length > limit => format!("  {} over", line.length - limit),
            Some(limit) => format!("  {} to spare", limit - line.length),
            None => String::new(),
        };
        format!("{:>5}  {:>4}{room}", line.number, line.length)
    }));
    rows.push(String::new());
    rows.push(format!("lines       {:>6}", size.lines.len()));
    rows.push(format!("characters  {:>6}", size.characters));
    rows.push(format!("bytes       {:>6}", size.bytes));
    rows
}
