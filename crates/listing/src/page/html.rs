//! The text of an HTML page.
//!
//! A browser would eat `<Y THEN A=1 ELSE IF X>` as a tag. Authors who forget to escape a listing
//! are common, so only what looks like a real element is taken for one, and line ends are kept.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::gutter::Gutter;
use super::row::Row;
use crate::limits::count_work;
use crate::text::is_one_of;

/// Elements that start a row, that leave a gap, that hold no text, and that hold a listing.
const ROWS: &str = "br div li tr dd dt";
const GAPS: &str = "p h1 h2 h3 h4 h5 h6 blockquote ul ol dl table hr section article header footer \
    nav aside main figure figcaption form details summary center";
const HIDDEN: &str = "script style title svg noscript template select";
const PREFORMATTED: &str = "pre textarea xmp";
const INLINE: &str = "html head body meta link a b i u s em strong span code tt kbd samp var font \
    small big sub sup img td th tbody thead tfoot caption col colgroup button input label iframe \
    time abbr cite q mark ins del wbr nobr picture source video audio canvas o:p";
/// The words that may follow a comparison, in BASIC or Lua.
const CONNECTIVES: &str = "and or then else do end goto gosub";

/// The name of the element whose tag `text` starts with, if it is a real one.
fn element_at(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('<')?;
    let inner = inner.strip_prefix('/').unwrap_or(inner);
    let after = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-:!?".contains(c));
    let name = &inner[..inner.len() - after.len()];
    let is_custom =
        name.contains('-') && name.len() > 5 && name.starts_with(|c: char| c.is_ascii_lowercase());
    let is_known = [ROWS, GAPS, HIDDEN, PREFORMATTED, INLINE, "!doctype ?xml"]
        .iter()
        .any(|names| is_one_of(names, name));
    let attributes = &after[..after.find(['<', '>'])?];
    count_work(attributes.len() + 1);
    // Only inside an attribute's quotes can another `<` come before the tag's end.
    let ends = after[attributes.len()..].starts_with('>')
        || attributes.contains("=\"") && attributes.matches('"').count() % 2 == 1
        || attributes.contains("='") && attributes.matches('\'').count() % 2 == 1;
    let is_whole_name = after.starts_with(|c: char| c.is_whitespace() || "/>".contains(c));
    ((is_known || is_custom) && is_whole_name && ends && !is_comparison(name, attributes))
        .then_some(name)
}

/// Whether a tag's attributes are such only in a browser's eyes, as in `<B THEN X=1 ELSE IF A>`
/// and `<time and y>`.
fn is_comparison(name: &str, attributes: &str) -> bool {
    let attributes = attributes.trim_matches(|c: char| c.is_whitespace() || c == '/');
    let first = attributes.split([' ', '\n']).next().unwrap_or_default();
    let goes_on = is_one_of(CONNECTIVES, first.trim_end_matches(|c: char| c.is_ascii_digit()))
        || first.starts_with(|c: char| c.is_ascii_digit() || "+-*%^&\\)".contains(c));
    !first.is_empty() && !first.contains('=') && (name.len() == 1 || goes_on)
}

/// Whether `text` is HTML, rather than plain text or Markdown that mentions some.
pub(super) fn is_html(text: &str) -> bool {
    let start = text.trim_start();
    let first = element_at(start);
    if first.is_some_and(|name| is_one_of("!doctype ?xml html head body meta", name)) {
        return true;
    }
    if text.lines().any(|line| line.trim_start().starts_with("```")) {
        return false;
    }
    let breaks_row = |line: &str, at: usize| {
        element_at(&line[at..]).is_some_and(|name| is_one_of("br p pre div", name))
    };
    let count_outside_strings = |line: &str| {
        let mut quoted = false;
        let marks = line.match_indices(['"', '<']).filter(|&(at, mark)| {
            quoted ^= mark == "\"";
            !quoted && mark == "<" && breaks_row(line, at)
        });
        marks.take(2).count()
    };
    let lines = text.lines().filter(|line| line.contains('<'));
    first.is_some()
        || start.starts_with("<!--")
        || lines.map(count_outside_strings).sum::<usize>() >= 2
}

/// At most about `limit` rows of a page, with entities still in them, and the rows that end sections.
pub(super) fn rows(page: &str, limit: usize) -> (Vec<Row<'static>>, Vec<usize>) {
    // The tokeniser is shown a space for each `<` that starts no markup, and text is taken from `page`.
    let mut masked = page.as_bytes().to_vec();
    for (at, _) in page.match_indices('<') {
        if !page[at..].starts_with("<!--") && element_at(&page[at..]).is_none() {
            masked[at] = b' ';
        }
    }
    let (mut writer, mut name, mut read) =
        (Writer { source: 1, ..Writer::default() }, String::new(), 0);
    let (mut classes, mut is_class) = (String::new(), false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let passed = page.as_bytes().get(read..span.start).unwrap_or_default();
        writer.source += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        read += passed.len();
        match event {
            CallbackEvent::OpenStartTag { name: bytes } => name = bytes.escape_ascii().to_string(),
            CallbackEvent::AttributeName { name } => is_class = name == b"class",
            CallbackEvent::AttributeValue { value } if is_class => {
                classes = value.escape_ascii().to_string();
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                writer.gutter.start_tag(&name, &std::mem::take(&mut classes));
                writer.tag(&name, self_closing);
            }
            CallbackEvent::EndTag { name } => {
                let name = name.escape_ascii().to_string();
                writer.gutter.end_tag(&name);
                writer.tag(&name, true);
            }
            CallbackEvent::String { .. } if writer.hidden_by.is_none() => {
                writer.text(page.get(span.start..span.end).unwrap_or_default(), limit);
                read = span.end;
            }
            _ => {}
        }
        (writer.rows.len() >= limit).then_some(())
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(&masked[..], emitter).next();
    writer.end_row_with_text();
    writer.gutter.strip(&mut writer.rows);
    (writer.rows, writer.ends)
}

#[derive(Default)]
struct Writer {
    rows: Vec<Row<'static>>,
    ends: Vec<usize>,
    row: String,
    source: u32,
    preformatted: bool,
    /// The element that is open, and whose text is not shown.
    hidden_by: Option<String>,
    /// Whether a tag has just ended the row, so that a line end in the source adds nothing.
    after_break: bool,
    gutter: Gutter,
}

impl Writer {
    fn text(&mut self, text: &str, limit: usize) {
        for line in text.split_inclusive('\n') {
            self.after_break &= line.trim().is_empty();
            self.gutter.text(line.trim_end_matches('\n'), &self.row, self.rows.len());
            self.row.push_str(line.trim_end_matches('\n'));
            if line.ends_with('\n') && self.rows.len() < limit {
                self.line_end();
                self.source += 1;
            }
        }
    }

    fn line_end(&mut self) {
        if self.preformatted && !std::mem::take(&mut self.after_break) {
            self.end_row();
        } else {
            self.end_row_with_text();
        }
    }

    fn tag(&mut self, name: &str, closes: bool) {
        let is = |names| is_one_of(names, name);
        if self.hidden_by.is_some() || is(HIDDEN) {
            self.hidden_by.take_if(|hider| closes && hider == name);
            if !closes && self.hidden_by.is_none() {
                self.hidden_by = Some(name.to_owned());
            }
            return;
        }
        if is("br") && (self.preformatted || self.after_break) {
            self.end_row();
        } else if is(ROWS) {
            self.end_row_with_text();
        } else if is(PREFORMATTED) {
            self.end_row_with_text();
            self.ends.push(self.rows.len());
            self.preformatted = !closes;
        } else if is(GAPS) {
            self.end_row_with_text();
            if self.rows.last().is_some_and(|row| !row.is_paragraph_gap) {
                self.rows.push(Row { is_paragraph_gap: true, ..Row::new("", self.source) });
            }
        } else {
            return;
        }
        self.after_break = is("br") || !is(ROWS) || self.preformatted;
    }

    fn end_row(&mut self) {
        self.rows.push(Row::new(std::mem::take(&mut self.row), self.source));
    }

    fn end_row_with_text(&mut self) {
        if self.row.trim().is_empty() {
            self.row.clear();
        } else {
            self.end_row();
        }
    }
}
