//! The line numbers that a syntax highlighter puts beside a listing.

use typein_media::Mend;

use super::row::Row;
use crate::text::is_one_of;

/// The classes that Pygments, Rouge, Chroma, CodeRay, GitHub and their like give such numbers.
const CLASSES: &str = "linenos lineno linenum linenumber line-number line-numbers line-num ln lnt \
    lnr linenr gutter rouge-gutter blob-num hljs-ln-numbers crayon-nums codemirror-linenumber \
    react-line-numbers react-syntax-highlighter-line-number urvanov-syntax-highlighter-nums";

/// Follows a page's elements, and remembers the numbers in those that may be a gutter.
#[derive(Default)]
pub(super) struct Gutter {
    /// The latest such element that is open, and how many of its name are.
    open: Option<(String, usize)>,
    numbers: Vec<Number>,
}

struct Number {
    value: u32,
    row: usize,
    /// Where it ends in the row.
    end: usize,
}

impl Gutter {
    pub fn start_tag(&mut self, name: &str, classes: &str) {
        if classes.split_whitespace().any(|class| is_one_of(CLASSES, class)) {
            self.open = Some((name.to_owned(), 1));
        } else if let Some((_, depth)) = self.open.as_mut().filter(|(open, _)| open == name) {
            *depth += 1;
        }
    }

    pub fn end_tag(&mut self, name: &str) {
        if let Some((_, depth)) = self.open.as_mut().filter(|(open, _)| open == name) {
            *depth -= 1;
        }
        self.open.take_if(|(_, depth)| *depth == 0);
    }

    /// Takes note of `text`, which is about to follow `before` in row number `row`.
    pub fn text(&mut self, text: &str, before: &str, row: usize) {
        if self.open.is_none() || text.trim().is_empty() {
            return;
        }
        match text.trim().trim_end_matches(['.', ':']).parse() {
            Ok(value) if before.trim().is_empty() => {
                self.numbers.push(Number { value, row, end: before.len() + text.len() });
            }
            // The same classes mark a whole listing as one to be numbered.
            _ => {
                self.numbers.pop_if(|number| number.row == row);
                self.open = None;
            }
        }
    }

    /// Takes out the numbers that count rows. A program's own go up in larger steps.
    pub fn strip(&self, rows: &mut [Row<'_>]) {
        for run in self.numbers.chunk_by(|a, b| a.value.checked_add(1) == Some(b.value)) {
            for number in run.iter().filter(|_| run.len() > 1 || run[0].value == 1) {
                if let Some(row) = rows.get_mut(number.row)
                    && let Some(rest) = row.text.get(number.end..)
                {
                    row.text = rest.to_owned().into();
                    row.mends.add(Mend::Gutter);
                }
            }
        }
    }
}
