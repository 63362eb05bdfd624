//! Moves a program to a close relative of its machine, and names what will not carry over.

use std::collections::BTreeMap;

use typein_basic::Line;
use typein_language::{AccessKind, Language, Listing, Token, Vocabulary, verbatim_length};
use typein_machine::Program;

use super::machine::Basic;
use crate::report::{MAX_NAMED, Report, counted};
use crate::request::Request;

/// `program`, which is for `from`, converted if that was asked for.
pub(super) fn if_asked(
    from: Basic,
    program: Program,
    request: &Request<'_>,
    report: &mut Report,
) -> Program {
    let Some(to) =
        request.options.machine.and_then(Basic::of).filter(|_| request.converts_from(from.kind))
    else {
        return program;
    };
    let before = from.language.lines(&program);
    let texts: Vec<Vec<u8>> =
        before.iter().map(|line| retyped(&line.tokens, from.language, to.language)).collect();
    let tokens = to.language.tokenise_lines(&texts.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let after: Vec<Line> = before
        .iter()
        .zip(tokens)
        .map(|(line, tokens)| Line { number: line.number, tokens })
        .collect();

    report.note(format!("the program was converted from the {} to the {}", from.kind, to.kind));
    let (old, new) = (Listing::new(from.language, &before), Listing::new(to.language, &after));
    let mut problems = Problems::default();
    problems.add_words(&old, to);
    for (old, new) in before.iter().zip(&after) {
        if !problems.has_line(old.number)
            && to.language.flaws(&new.tokens).len() > from.language.flaws(&old.tokens).len()
        {
            problems
                .add(old.number, format!("the {} does not take this form of statement", to.kind));
        }
    }
    let longest = to.language.rules.longest_line;
    for (line, text) in after.iter().zip(&texts) {
        if line.number.to_string().len() + text.len() > longest {
            problems.add(
                line.number,
                format!(
                    "too long to type or edit on the {}, whose limit is {longest}. It still runs",
                    to.kind
                ),
            );
        }
    }
    problems.add_addresses(&old, &new, to);
    problems.report(report);
    if from.kind.frame_rate() != to.kind.frame_rate() && old.uses(&["TIMER", "SOUND", "PLAY"]) {
        report.note(format!(
            "the {} has another frame rate, so timers and notes run at another speed",
            to.kind
        ));
    }
    if !program.data.is_empty() {
        report.note(format!(
            "the {} after the program's end are copied as they are",
            counted(program.data.len(), "byte")
        ));
    }
    if !program.files.is_empty() {
        report.note("the other files are copied as they are, with any programs among them");
    }
    let converted = to.program(&after);
    let mut program = program;
    (program.machine, program.code) = (converted.machine, converted.code);
    program
}

/// A line's text, spelt so that `to` reads the same words and names as `from` did.
fn retyped(tokens: &[u8], from: &Language, to: &Language) -> Vec<u8> {
    let (mut text, mut rest) = (Vec::new(), tokens);
    // The name that the text ends with, which a keyword must not run into.
    let mut name: &[u8] = b"";
    while let [first, after @ ..] = rest {
        let length_while =
            |belongs: fn(&u8) -> bool| 1 + after.iter().take_while(|byte| belongs(byte)).count();
        let last_name = std::mem::take(&mut name);
        let length = if let Some((word, length)) = from.word_at(rest) {
            let has_own_colon =
                from.rules.stored_with_colon.contains(&word) && text.ends_with(b":");
            let word = if word == "'" && !to.has_word(word) { "REM" } else { word };
            if has_own_colon && to.rules.stored_with_colon.contains(&word) {
                text.pop();
            }
            let joined = to.tokenise(&[last_name, word.as_bytes()].concat(), Vocabulary::ALL);
            let stay_apart = joined.starts_with(last_name) && joined.ends_with(&to.tokens_of(word));
            if !last_name.is_empty() && !stay_apart {
                text.push(b' ');
            }
            let own_text = verbatim_length(word, &rest[length..]).unwrap_or(0);
            text.extend(word.bytes().chain(rest[length..][..own_text].iter().copied()));
            length + own_text
        } else if first.is_ascii_uppercase() {
            let length = length_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
            // Only two letters count, and the others may spell a keyword.
            let is_safe = to.tokenise(&rest[..length], Vocabulary::BUILT_IN) == rest[..length];
            name = &rest[..if is_safe { length } else { length.min(2) }];
            text.extend(name);
            length
        } else if *first == b'&' && !to.rules.has_radixes {
            let length = length_while(|byte| byte.is_ascii_hexdigit() || b"HO".contains(byte));
            let value = Token::Number(rest[..length].to_vec()).value();
            text.extend(
                value.map_or(rest[..length].to_vec(), |value| value.to_string().into_bytes()),
            );
            length
        } else {
            let length = if *first == b'"' {
                rest.len().min(length_while(|&byte| byte != b'"') + 1)
            } else {
                1
            };
            text.extend(&rest[..length]);
            length
        };
        rest = &rest[length..];
    }
    text
}

/// What will not carry over, each with its lines.
#[derive(Default)]
struct Problems(BTreeMap<String, Vec<u32>>);

impl Problems {
    fn add(&mut self, line: u16, what: String) {
        self.0.entry(what).or_default().push(line.into());
    }

    fn has_line(&self, line: u16) -> bool {
        self.0.values().any(|lines| lines.binary_search(&line.into()).is_ok())
    }

    fn add_words(&mut self, old: &Listing, to: Basic) {
        for (line, statement) in old.statements() {
            for token in &statement.0 {
                match token {
                    Token::Word("'" | "GOTO" | "GOSUB") => {}
                    Token::Word("USR") => {
                        self.add(line, "USR runs machine code, which is not converted".to_owned())
                    }
                    Token::Word(word) if !to.language.has_word(word) => {
                        self.add(line, format!("the {} has no {word}", to.kind))
                    }
                    Token::Name(name) => {
                        let stem = name.stem().letters;
                        if to.language.tokenise(&stem, Vocabulary::BUILT_IN) != stem {
                            self.add(
                                line,
                                format!(
                                    "the name {} is a keyword on the {}",
                                    stem.escape_ascii(),
                                    to.kind
                                ),
                            );
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn add_addresses(&mut self, old: &Listing, new: &Listing, to: Basic) {
        let (theirs, ours) = (old.language, new.language);
        let port = |language: &Language, address: u16| {
            let mut ports = language.input.ports.iter();
            ports
                .find(|(first, last, _)| (*first..=*last).contains(&address))
                .map(|(.., port)| *port)
        };
        for access in old.accesses() {
            let meaning = theirs.memory.meaning(&access);
            let what = match access.address {
                _ if access.kind == AccessKind::Call => {
                    "this calls machine code or the ROM, which is not converted".to_owned()
                }
                None => "an address is worked out while the program runs. Check it".to_owned(),
                Some(address)
                    if meaning != ours.memory.meaning(&access)
                        || port(theirs, address) != port(ours, address) =>
                {
                    let meaning =
                        meaning.map(|meaning| format!(" ({meaning})")).unwrap_or_default();
                    format!("address {address}{meaning} is not the same on the {}", to.kind)
                }
                Some(_) => continue,
            };
            self.add(access.line, what);
        }
    }

    fn report(self, report: &mut Report) {
        let unnamed = self.0.len().saturating_sub(4 * MAX_NAMED);
        for (what, lines) in self.0.into_iter().rev().take(4 * MAX_NAMED) {
            report.note_lines(lines, what);
        }
        if unnamed > 0 {
            report.note(format!("{} will not carry over either", counted(unnamed, "more thing")));
        }
    }
}
