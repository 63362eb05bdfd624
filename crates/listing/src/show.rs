//! Programs and faults as text for people.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use typein_machine::{Fault, Kind, Program};

use crate::basic::{self, Basic};
use crate::{Options, TextLine, load, lua, printable};

/// The program's lines.
pub fn lines(program: &Program) -> Vec<TextLine> {
    if let Some(basic) = Basic::of(program.machine) {
        return basic::plain_lines(basic, program);
    }
    let text = lua::spell(&program.code);
    text.split('\n').zip(1..).map(|(text, number)| TextLine { number, text: text.into() }).collect()
}

/// Bytes of a machine's own character set, as [`load`](fn@load) reads them in a listing. That may be
/// lower case, with capitals for shifted letters and escapes in braces.
pub fn spell(machine: Kind, bytes: &[u8]) -> String {
    match Basic::of(machine) {
        Some(basic) => bytes.iter().map(|&byte| basic.spelling.spell(byte)).collect(),
        None => lua::spell(bytes),
    }
}

/// The program as text that loads back to the same code.
///
/// That is its [`lines`], unless the loader would read those differently. Then BASIC gets numeric
/// escapes where it needs them, and a cart gets a `.p8` header.
pub fn to_text(program: &Program) -> String {
    let options = Options::for_sound_listing(program.machine);
    let reload =
        |text: &str| load("", text.as_bytes(), &options, None).ok().map(|loaded| loaded.program);
    match Basic::of(program.machine) {
        Some(basic) => basic::exact_text(basic, program, reload),
        None => lua::exact_text(program, reload),
    }
}

/// A fault in plain text, with its line shown and its notes.
pub fn describe_fault(program: &Program, fault: &Fault) -> String {
    let line = lines(program).into_iter().find(|line| Some(line.number) == fault.line);
    let shown = line.map(|line| {
        if let Some(row) = program.source.as_ref().and_then(|source| source.line(line.number)) {
            return (line.number, printable(row));
        }
        // The excerpt's margin shows a BASIC line's number.
        let body = line.text.split_once(' ').filter(|_| Basic::of(program.machine).is_some());
        (line.number, printable(body.map_or(&line.text, |(_, body)| body)))
    });
    let snippet = shown.as_ref().map(|(number, text)| {
        let code = text.len() - text.trim_start().len()..text.len();
        let snippet = Snippet::source(text).line_start(*number as usize);
        snippet.annotation(AnnotationKind::Primary.span(code))
    });
    let notes = fault.notes.iter().map(|note| Level::NOTE.message(printable(note)));
    let group =
        Level::ERROR.primary_title(printable(&fault.message)).elements(snippet).elements(notes);
    // Wide enough that the longest line of a real machine is shown whole.
    printable(&Renderer::plain().term_width(300).render(&[group]))
}
