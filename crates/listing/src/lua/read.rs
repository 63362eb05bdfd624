//! Mends PICO-8 code, and makes a program of it.

use typein_machine::{Kind, Program};
use typein_media::Mend;
use typein_pico8::cart::include;
use typein_pico8::p8scii;

use super::block::{Block, size};
use super::readings::{self, Outcome, Reader};
use super::row_kind::{self, code_chars};
use crate::limits::MAX_TEXT_BYTES;
use crate::page::Row;
use crate::report::Report;
use crate::typography::{self, ELLIPSIS};
use crate::{Case, Format, LoadError, LoadErrorKind, Options};

/// Mends a block and makes a program of it.
pub(crate) fn read(
    mut block: Block<'_>,
    options: &Options,
    read_beside: &dyn Fn(&str) -> Result<String, String>,
    report: &mut Report,
) -> Result<Program, LoadError> {
    if size(&block.rows) > MAX_TEXT_BYTES {
        return Err(LoadError::too_much_text());
    }
    let is_bare = block.cart.is_none();
    settle_case(&mut block.rows, !block.has_true_case, options, report);
    let mut texts = Vec::new();
    if options.no_repair {
        texts.extend(block.rows.iter().map(|row| row.text.clone()));
    } else {
        let mut reader = Reader::new(&mut block.rows, false);
        let outcome = reader.settle();
        let doubtful = if is_bare { reader.doubtful_dashes() } else { Vec::new() };
        report.note_lines(
            doubtful,
            "a dash was read as a minus, and may have been a comment's --. Check it",
        );
        for (row, number) in block.rows.iter().zip(1..) {
            let mut mends = row.mends;
            texts.push(readings::mended(&row.text, &mut mends));
            report.mended(number, mends);
        }
        if is_bare {
            warn(&block.rows, outcome, report);
        }
    }
    let garbled = block.rows.iter().zip(1..).filter(|(row, _)| typography::is_garbled(&row.text));
    report.note_lines(garbled.map(|(_, number)| number), typography::GARBLED);

    let text = texts.join("\n");
    // Posts add and lose selectors at will, even in two spellings of one name.
    let code = p8scii::from_unicode(&if is_bare && !options.no_repair {
        text.replace(p8scii::SELECTORS, "")
    } else {
        text
    });
    if !is_bare {
        report.format = Format::P8;
    }
    let mut read_file = |path: &str| {
        report.included.push(path.to_owned());
        read_beside(path)
    };
    let mut program = block.cart.unwrap_or_else(|| Program::new(Kind::Pico8, Vec::new()));
    program.code = include::expand(&code, MAX_TEXT_BYTES, &mut read_file)
        .map_err(|cause| LoadErrorKind::Include.because(cause))?;
    // Code that draws no sprite is spared it, so that its .p8 and its address stay short.
    let is_sprite_call = |word: &[u8]| matches!(word, b"spr" | b"sspr" | b"sget");
    program.has_cross =
        is_bare && program.code.split(|byte| !byte.is_ascii_alphabetic()).any(is_sprite_call);
    Ok(program)
}

/// Folds code that was printed in capitals, and notes code that has both cases.
fn settle_case(rows: &mut [Row<'_>], is_in_doubt: bool, options: &Options, report: &mut Report) {
    let has_small = |text: &str| text.contains(|c: char| c.is_ascii_lowercase());
    let code_has_small = |row: &Row<'_>| code_chars(&row.text).any(|(_, c)| c.is_ascii_lowercase());
    // Small letters in its strings do not save code that calls CLS, which no cart defines.
    let in_capitals = rows.iter().all(|row| !has_small(&row.text))
        || !rows.iter().any(code_has_small)
            && rows.iter().any(|row| row_kind::calls_pico8(&row.text));
    let fold = options
        .case
        .map_or(is_in_doubt && in_capitals && !options.no_repair, |case| case == Case::Fold);
    if fold {
        for row in rows.iter_mut().filter(|row| include::target(row.text.as_bytes()).is_none()) {
            let folded = readings::folded(&row.text);
            if folded != row.text {
                row.text = folded.into();
                row.mends.add(Mend::LowerCase);
            }
        }
    } else if is_in_doubt && options.case.is_none() {
        let has_capital = |text: &str| {
            row_kind::before_comment(text)
                .replace("_ENV", "")
                .contains(|c: char| c.is_ascii_uppercase())
        };
        report.note_lines(
            rows.iter()
                .zip(1..)
                .filter(|(row, _)| has_capital(&row.text))
                .map(|(_, number)| number),
            "capitals are kept, as in a .p8 file, where they are PICO-8's small letters. \
             Pasting into PICO-8 would fold them: for that, use --case fold",
        );
    }
}

fn warn(rows: &[Row<'_>], outcome: Outcome, report: &mut Report) {
    let has_dots =
        |text: &str| row_kind::before_comment(text).replace("fillp(…", "").contains(ELLIPSIS);
    report.note_lines(
        rows.iter().zip(1..).filter(|(row, _)| has_dots(&row.text)).map(|(_, number)| number),
        "an ellipsis was read as PICO-8's glyph, and may have been three dots. Check it",
    );
    let line_ends = "Line ends close a short if or while, a ? and a comment, so one that was added \
                     or lost in copying can cause this";
    match outcome {
        Outcome::Code | Outcome::Comments => {}
        Outcome::Unfinished => report.note_lines(
            [rows.len() as u32],
            format!(
                "the code ends unfinished. A part may be missing: look for it in the \
                 post's replies. {line_ends}"
            ),
        ),
        Outcome::Failed(row) => report.note_lines(
            [row as u32 + 1],
            format!(
                "the code does not parse. {line_ends}. So can a web page that ate the \
                 text between < and >"
            ),
        ),
    }
}
