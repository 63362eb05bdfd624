//! Readable BASIC: source with labels and long names, and the listing that it stands for.
//!
//! `scan` splits a row into pieces and `labels` finds the jumps among them. `row` groups them into
//! statements, which `check` judges. `names` chooses the short names, and `write` makes the lines.

mod check;
mod labels;
mod names;
mod row;
mod scan;
mod symbols;
mod write;

use std::collections::BTreeSet;

use typein_basic::MAX_LINE_NUMBER;
use typein_machine::{SourceMap, Span};

use crate::{Language, Listing, Vocabulary};
use labels::Labels;
use row::{Placed, Row};
use scan::Scanner;
pub use symbols::{Symbol, SymbolKind};
use write::Writer;

/// After so many rows that make no sense either way, no more are tried as crunched ones.
const MOST_HOPELESS_ROWS: usize = 50;

/// Readable source as a listing. Each line has the number of its row in the source, so the machine's
/// own messages name the source's lines. Remarks are left out.
///
/// ```
/// let language = typein_catalog::languages().next().unwrap();
/// let made = language.translate("again:\n  score = score + 1\n  goto again\n");
/// let lines: Vec<_> = made.lines.iter().map(|line| (line.number, &line.text[..])).collect();
/// assert_eq!(lines, [(2, "sc = sc + 1"), (3, "goto 2")]);
/// assert_eq!(made.map.long_name("SC"), "score");
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Translation {
    /// The listing. It is not fit to run if there are errors.
    pub lines: Vec<TranslatedLine>,
    /// The way back to the source.
    pub map: SourceMap,
    /// What is wrong, in order, and at most once for each row.
    pub errors: Vec<SourceError>,
    /// What looks like a mistake.
    pub warnings: Vec<SourceError>,
    /// Its labels, variables and functions.
    pub symbols: Vec<Symbol>,
    /// All of the source but its spaces, in order.
    pub pieces: Vec<Piece>,
    /// Whether most of its keywords are in small letters, as all of the listing's then are.
    pub is_lower_case: bool,
}

/// One line of a [`Translation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranslatedLine {
    /// Its number.
    pub number: u16,
    /// What follows the number, with strings and `DATA` spelt as in the source.
    pub text: String,
}

/// Something wrong or doubtful in the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceError {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub message: String,
}

/// A word, number, string or sign of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub kind: PieceKind,
}

/// What a [`Piece`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A keyword or an operator.
    Keyword(&'static str),
    /// A variable or a function, with its suffix.
    Name,
    /// A label or a line's number, where it is defined or used.
    Label,
    /// A number.
    Number,
    /// A string, with its quotes.
    Text,
    /// What follows `DATA`.
    Data,
    /// A remark, with its `REM` or `'`.
    Remark,
    /// Any other character.
    Sign,
}

impl Language {
    /// Makes a listing of readable source.
    pub fn translate(&'static self, source: &str) -> Translation {
        self.translation(source, self.read_source(source))
    }

    /// The same of a numbered listing's text, with its words split as they are in `loaded`.
    pub fn translate_listing(&'static self, listing: &str, loaded: &Listing) -> Translation {
        let names = loaded.statements().flat_map(|(_, statement)| statement.names());
        let names = names.map(|(name, _)| String::from_utf8_lossy(&name.text()).into_owned());
        let (mut scanner, names) = (Scanner::new(self, listing), BTreeSet::from_iter(names));
        let scan = |(text, line)| (text, scanner.scan(line, text, Some(&names)));
        let scanned = listing.lines().zip(1..).map(scan).collect();
        self.translation(listing, self.read_rows(&scanner, scanned))
    }

    fn translation(&self, source: &str, (rows, labels): (Vec<Row<'_>>, Labels)) -> Translation {
        let symbols = symbols::collect(&rows);
        let names = names::shorten(self, &rows, &symbols);
        let mut errors: Vec<SourceError> =
            rows.iter().filter_map(|row| row.error.clone()).collect();
        errors.extend(labels.errors(self, &rows));
        let beyond = rows.iter().skip(usize::from(MAX_LINE_NUMBER)).flat_map(|row| &row.pieces);
        errors.extend(beyond.take(1).map(|piece| {
            SourceError::new(piece.span, format!("a source has at most {MAX_LINE_NUMBER} lines"))
        }));
        let names = names.unwrap_or_else(|error| {
            errors.push(error);
            Default::default()
        });
        errors.sort();
        errors.dedup_by_key(|error| error.span.line);
        let writer = Writer::new(self, &rows, &labels, &names);
        let (lines, is_lower_case) = (writer.lines(&rows), writer.is_lower_case);
        let statements = rows.iter().flat_map(|row| &row.statements).map(|each| each.span());
        Translation {
            lines,
            errors,
            warnings: symbols::warnings(self, &rows, &symbols, &names),
            symbols,
            pieces: rows.iter().flat_map(|row| row.pieces.iter().copied()).collect(),
            is_lower_case,
            map: SourceMap { text: source.to_owned(), statements: statements.collect(), names },
        }
    }

    /// An expression or a statement that is typed in a source's names, in those of its program.
    pub fn translate_with(&self, text: &str, map: &SourceMap) -> Result<String, SourceError> {
        let (mut translated, mut copied) = (String::new(), 0);
        for Piece { span, kind } in Scanner::new(self, &map.text).scan(1, text, None) {
            let name = &text[span.start..span.end];
            let short = match (kind, map.short_name(name)) {
                (PieceKind::Name | PieceKind::Keyword(_), Some(short)) => short,
                (PieceKind::Name, None) if names::is_spare(self, name, &map.names) => continue,
                (PieceKind::Name, None) => {
                    return Err(SourceError::new(span, format!("the program has no {name}")));
                }
                _ => continue,
            };
            translated += &text[copied..span.start];
            let has_small_letters = text.contains(|c: char| c.is_ascii_lowercase());
            translated += &if has_small_letters { short.to_ascii_lowercase() } else { short };
            copied = span.end;
        }
        Ok(translated + &text[copied..])
    }

    /// The variables that a flawed line's tokens mean to set, and that the machine has taken apart.
    /// Each comes in capitals, with the keyword in it.
    pub fn broken_names(&'static self, tokens: &[u8]) -> Vec<(String, &'static str)> {
        if self.flaws(tokens).is_empty() {
            return Vec::new();
        }
        let body = &*String::from_utf8_lossy(&self.detokenise(tokens)).into_owned();
        let pieces = Scanner::new(self, body).scan(1, body, None);
        let row = Row::new(self, 1, body, pieces, &Labels::default());
        // By whole words, `FORI=ATOB` sets `FORI`.
        let is_crunched = |each: &Placed| {
            let Span { start, end, .. } = each.span();
            let tokens = self.tokenise(&body.as_bytes()[start..end], Vocabulary::BUILT_IN);
            each.statement.word().is_empty()
                && (self.flaws(&tokens).is_empty() || self.missing_space(&tokens).is_some())
        };
        let is_sound = |each: &&Placed| check::check(self, body, each).is_none();
        let sound = row.statements.iter().filter(is_sound).filter(|each| !is_crunched(each));
        let set = sound.flat_map(|each| each.statement.names()).filter(|(_, is_set)| *is_set);
        let broken = set.filter_map(|(name, _)| {
            let tokens = self.tokenise(&name.text(), Vocabulary::BUILT_IN);
            let (word, _) = self.words(&tokens).next()?;
            Some((String::from_utf8_lossy(&name.text()).into_owned(), word))
        });
        broken.collect()
    }

    fn read_rows<'a>(
        &self,
        scanner: &Scanner<'_>,
        mut scanned: Vec<(&'a str, Vec<Piece>)>,
    ) -> (Vec<Row<'a>>, Labels) {
        scanner.free_extension_words(&mut scanned);
        let labels = Labels::find(scanner, &scanned);
        let read = |((text, pieces), line)| Row::new(self, line, text, pieces, &labels);
        (scanned.into_iter().zip(1..).map(read).collect(), labels)
    }

    /// Reads each row by whole words, or if that makes no sense, as the machine would.
    fn read_source<'a>(&'static self, source: &'a str) -> (Vec<Row<'a>>, Labels) {
        let mut scanner = Scanner::new(self, source);
        let texts = || source.lines().zip(1..);
        let scanned: Vec<(&str, Vec<Piece>)> =
            texts().map(|(text, line)| (text, scanner.scan(line, text, None))).collect();
        let (mut rows, labels) = self.read_rows(&scanner, scanned);

        let mut known: BTreeSet<String> = labels.names().collect();
        let mut hopeless = 0;
        // First the rows with errors, and then those with a name that nothing sets, as `aandb`.
        for has_error in [true, false] {
            let sound = rows.iter().filter(|row| row.error.is_none());
            known.extend(sound.flat_map(|row| row.names(true)));
            let is_known = |row: &Row<'_>| row.names(false).all(|name| known.contains(&name));
            for row in rows.iter_mut().filter(|row| row.error.is_some() == has_error) {
                if hopeless < MOST_HOPELESS_ROWS && (has_error || !is_known(row)) {
                    let pieces = scanner.scan(row.line, row.text, Some(&known));
                    let crunched = Row::new(self, row.line, row.text, pieces, &labels);
                    if crunched.error.is_none() && (has_error || is_known(&crunched)) {
                        *row = crunched;
                    } else if has_error {
                        hopeless += 1;
                    }
                }
            }
        }
        (rows, labels)
    }
}

impl SourceError {
    fn new(span: Span, message: impl Into<String>) -> Self {
        SourceError { span, message: message.into() }
    }
}

impl Piece {
    /// Its characters, given its row.
    pub fn text<'a>(&self, row: &'a str) -> &'a str {
        &row[self.span.start..self.span.end]
    }

    /// Its keyword, or nothing.
    pub fn word(&self) -> &'static str {
        if let PieceKind::Keyword(word) = self.kind { word } else { "" }
    }
}
