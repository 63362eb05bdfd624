//! The text of an HTML page.
//!
//! A browser would eat `<Y THEN A=1 ELSE IF X>` as a tag. Authors who forget to escape a listing
//! are common, so only what looks like a real element is taken for one, and line ends are kept.

use super::Row;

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

fn is_one_of(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

struct Tag<'a> {
    name: &'a str,
    closes: bool,
    text: &'a str,
}

/// The tag that `text` starts with. The search for its end stops at the next `<` outside quotes,
/// and at a bound inside them, which keeps the time linear.
fn tag_at(text: &str) -> Option<Tag<'_>> {
    const MAX_QUOTED_BRACKETS: usize = 32;
    let inner = text.strip_prefix('<')?;
    let (closes, inner) = inner.strip_prefix('/').map_or((false, inner), |name| (true, name));
    let after = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-:!?".contains(c));
    let name = &inner[..inner.len() - after.len()];
    let is_custom =
        name.contains('-') && name.len() > 5 && name.starts_with(|c: char| c.is_ascii_lowercase());
    let known = [ROWS, GAPS, HIDDEN, PREFORMATTED, INLINE, "!doctype ?xml"]
        .iter()
        .any(|names| is_one_of(names, name));
    if !(known || is_custom) || !after.starts_with(|c: char| c.is_whitespace() || "/>".contains(c))
    {
        return None;
    }
    let (mut quote, mut brackets, mut previous) = (None, 0, b' ');
    for (at, byte) in after.bytes().enumerate() {
        match (byte, quote) {
            (b'<', None) => return None,
            (b'<', _) if brackets == MAX_QUOTED_BRACKETS => return None,
            (b'<', _) => brackets += 1,
            (b'>', None) => {
                let length = text.len() - after.len() + at + 1;
                let tag = Tag { name, closes, text: &text[..length] };
                return (!is_comparison(name, &after[..at])).then_some(tag);
            }
            (b'"' | b'\'', None) if previous == b'=' => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        previous = byte;
    }
    None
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
    let first = tag_at(start).map(|tag| tag.name);
    if first.is_some_and(|name| is_one_of("!doctype ?xml html head body meta", name)) {
        return true;
    }
    if text.lines().any(|line| line.trim_start().starts_with("```")) {
        return false;
    }
    let breaks_row = |line: &str, at: usize| {
        tag_at(&line[at..]).is_some_and(|tag| is_one_of("br p pre div", tag.name))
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
    let mut writer = Writer { source: 1, ..Writer::default() };
    let mut rest = page;
    while !rest.is_empty() && writer.rows.len() < limit {
        let length = if let Some(comment) = rest.strip_prefix("<!--") {
            comment.find("-->").map_or(rest.len(), |end| "<!---->".len() + end)
        } else if let Some(tag) = tag_at(rest) {
            writer.tag(&tag);
            let hides = is_one_of(HIDDEN, tag.name) && !tag.closes && !tag.text.ends_with("/>");
            if hides { closing_tag(rest, tag.name) } else { tag.text.len() }
        } else if rest.starts_with('\n') {
            writer.line_end();
            1
        } else {
            let length = rest.bytes().skip(1).position(|byte| b"<\n".contains(&byte));
            let length = length.map_or(rest.len(), |length| length + 1);
            writer.text(&rest[..length]);
            length
        };
        writer.source += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    writer.end_row_with_text();
    (writer.rows, writer.ends)
}

fn closing_tag(text: &str, name: &str) -> usize {
    let closes = |at: usize| {
        text.get(at + 2..at + 2 + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name))
    };
    text.match_indices("</").map(|(at, _)| at).find(|&at| closes(at)).unwrap_or(text.len())
}

#[derive(Default)]
struct Writer {
    rows: Vec<Row<'static>>,
    ends: Vec<usize>,
    row: String,
    source: u32,
    preformatted: bool,
    /// Whether a tag has just ended the row, so that a line end in the source adds nothing.
    after_break: bool,
}

impl Writer {
    fn text(&mut self, text: &str) {
        self.after_break &= text.trim().is_empty();
        self.row.push_str(text);
    }

    fn line_end(&mut self) {
        if self.preformatted && !std::mem::take(&mut self.after_break) {
            self.end_row();
        } else {
            self.end_row_with_text();
        }
    }

    fn tag(&mut self, tag: &Tag<'_>) {
        let is = |names| is_one_of(names, tag.name);
        if is("br") && (self.preformatted || self.after_break) {
            self.end_row();
        } else if is(ROWS) {
            self.end_row_with_text();
        } else if is(PREFORMATTED) {
            self.end_row_with_text();
            self.ends.push(self.rows.len());
            self.preformatted = !tag.closes;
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
