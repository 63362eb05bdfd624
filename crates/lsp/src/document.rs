//! A file that an editor has open.

use std::cell::OnceCell;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use typein_desktop::Meter;
use typein_machine::{Kind, Program};
use typein_workbench::Rules;

use crate::analysis::{Analysis, Severity, whole_row};
use crate::positions::Rows;
use crate::{Settings, basic, lua};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    pub uri: String,
    pub text: String,
    name: String,
    is_cart: bool,
    settings: Settings,
    analysis: OnceCell<Analysis>,
    /// The machine that it was last taken to be for, which stands while it has errors.
    last_machine: Option<Kind>,
    meter: Meter,
    /// The meter's reading in the diagnostics that were last sent, if they are of this text.
    published: Option<String>,
}

impl Document {
    pub fn new(uri: String, language: &str, text: &str, settings: Settings) -> Self {
        let name = percent_decode_str(uri.rsplit('/').next().unwrap_or_default());
        let name = name.decode_utf8_lossy().to_lowercase();
        let is_cart = !name.ends_with(".bas") && lua::is_cart(&name, language);
        let (analysis, last_machine, meter, published) = Default::default();
        let text = with_plain_line_ends(text);
        Document { uri, text, name, is_cart, settings, analysis, last_machine, meter, published }
    }

    pub fn replace(&mut self, text: &str) {
        let known = self.analysis.take().filter(|analysis| analysis.program.is_some());
        self.last_machine = known.map(|analysis| analysis.machine).or(self.last_machine);
        (self.text, self.published) = (with_plain_line_ends(text), None);
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let is_basic = |machine: &Kind| typein_catalog::spec(*machine).language.is_some();
            self.analyse(&self.text, self.settings.machine.filter(is_basic))
        })
    }

    /// Whether `text` is the same program under other names or in another layout.
    pub fn is_like(&self, text: &str) -> bool {
        self.analysis().is_like(&self.analyse(text, Some(self.analysis().machine)))
    }

    /// Its text in the usual layout, unless it has errors.
    pub fn formatted(&self) -> Option<String> {
        let analysis = self.analysis();
        let program = analysis.program.as_ref()?;
        let (mark, text) = split_mark(&self.text);
        let formatted = if self.is_cart {
            lua::formatted(text)
        } else {
            Some(basic::formatted(text, program)).filter(|text| self.is_like(text))
        };
        Some(format!("{mark}{}", formatted?))
    }

    pub fn rules(&self) -> Option<Rules> {
        self.settings.rules_for(self.analysis().machine)
    }

    /// Its diagnostics, if they differ from the last that this gave.
    pub fn new_diagnostics(&mut self) -> Option<Vec<Value>> {
        let is_new = self.published.is_none();
        let counted = self.analysis().program.as_ref().zip(self.rules());
        let is_counted = counted.is_some();
        if let Some((program, rules)) = counted.filter(|_| is_new) {
            self.meter.measure(&Arc::new(program.clone()), Some(rules), false);
        }
        self.meter.poll();
        let reading = if is_counted { self.meter.reading() } else { String::new() };
        if self.published.replace(reading.clone()).as_ref() == Some(&reading) {
            return None;
        }
        let rows = Rows::of(&self.text);
        let diagnostic = |span, severity: Severity, message: &str| {
            let (range, severity) = (rows.range(span), severity as u8);
            json!({ "range": range, "severity": severity, "source": "typein", "message": message })
        };
        let problems = self.analysis().problems.iter();
        let problems = problems.map(|it| diagnostic(it.span, it.severity, &it.message));
        let size = (!reading.is_empty())
            .then(|| diagnostic(whole_row(&rows.0, 1), Severity::Information, &reading));
        Some(problems.chain(size).collect())
    }

    fn analyse(&self, text: &str, machine: Option<Kind>) -> Analysis {
        let is_too_long = text.len() > Program::MAX_CODE_BYTES;
        let (mark, rest) = split_mark(if is_too_long { "" } else { text });
        // Spaces in the mark's place leave every span where it is.
        let read = &(" ".repeat(mark.len()) + rest);
        let mut analysis = if self.is_cart {
            lua::analyse(read)
        } else {
            let language = basic::language_of(&self.name, read, machine, self.last_machine);
            let limit = self.settings.rules_for(language.machine).and_then(Rules::line_limit);
            basic::analyse(read, language, limit)
        };
        if is_too_long {
            analysis = Analysis::new(analysis.machine);
            analysis.report(
                Severity::Error,
                whole_row(&[], 1),
                "the text is over the limit of 1 MiB",
            );
        }
        analysis
    }
}

/// The byte order mark that a text may start with, and the rest.
fn split_mark(text: &str) -> (&str, &str) {
    text.strip_prefix(BYTE_ORDER_MARK).map_or(("", text), |rest| (BYTE_ORDER_MARK, rest))
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_no_part_of_the_program() {
        for (name, text, formatted) in [
            ("a.lua", "x=1cls(x)", "x = 1\ncls(x)\n"),
            ("a.bas", "10 A=1\n20 GOTO10\n", "10 A = 1\n20 GOTO 10\n"),
        ] {
            let text = format!("\u{feff}{text}");
            let mut document = Document::new(name.into(), "", &text, Settings::default());
            assert_eq!(document.new_diagnostics(), Some(Vec::new()), "{name}");
            assert_eq!(document.formatted(), Some(format!("\u{feff}{formatted}")));
        }
    }
}
