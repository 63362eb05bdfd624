//! Looks over a whole listing's escapes: which brackets they use, and which are unknown or disputed.

use std::collections::BTreeMap;

use typein_language::Zone;
use typein_media::{Reading, SourceLine, SpellingError};

use super::line::{Part, Shifted, Style};
use super::names::{self, Colours, Escape};

/// Square brackets are escapes only where braces are not, and where one of them is no key's name.
pub(super) fn uses_square_brackets(lines: &[SourceLine]) -> bool {
    let style = Style { square_brackets: true, ..Style::new(Shifted::Neither, Colours::Vic) };
    let escapes = || {
        let bracketed = lines.iter().filter(|line| line.body.contains(['{', '[']));
        bracketed.flat_map(|line| style.parts(&line.body))
    };
    let names_no_key = |escape: &Escape| {
        escape.count > 1 || !matches!(escape.byte, 3 | 13 | 20 | 27 | 32 | 131 | 133..=140)
    };
    !escapes().any(|(part, _)| matches!(part, Part::Escape(text, _) if text.starts_with('{')))
        && escapes().any(|(part, zone)| {
            zone != Zone::Remark && matches!(part, Part::Escape(_, escape) if names_no_key(&escape))
        })
}

/// Tells `reading` of the escapes and graphics. It gives the listing's length with the escapes'
/// counts written out.
pub(super) fn survey(
    lines: &[SourceLine],
    style: Style,
    page: &str,
    reading: &mut Reading,
) -> usize {
    // For BASIC 3.5 petcat lists two colours as {blu}. Its listings start with their address.
    let is_petcats = style.colours == Colours::Ted && page.contains("==1001==");
    let mut disputed: BTreeMap<(String, u8), Vec<u32>> = BTreeMap::new();
    let mut length = 0;
    for line in lines {
        let mut is_peculiar = false;
        for (part, zone) in style.parts(&line.body) {
            length += 1;
            let is_refused = reading.error.is_some();
            let mut refuse = |why: String| {
                let message = format!("line {}: {why}", line.number);
                reading.error.get_or_insert(SpellingError::At(line.file_line, message));
            };
            match part {
                Part::Escape(text, escape) => {
                    length += escape.count;
                    is_peculiar |= zone != Zone::Remark;
                    if escape.is_disputed || is_petcats && text == "{blu}" {
                        let key = (text.to_ascii_lowercase(), escape.byte);
                        disputed.entry(key).or_default().push(line.number);
                    }
                }
                Part::Character(c) => {
                    is_peculiar |= zone != Zone::Remark && c != '←' && names::graphic(c).is_some();
                }
                // Only the first is reported, and finding the nearest name is slow.
                Part::Unknown(_) if is_refused => {}
                Part::Unknown(text) => refuse(unknown_escape(text)),
                Part::Unclosed(text) => {
                    refuse(format!("the escape {text:.20} has no closing brace. Add it"));
                }
            }
        }
        if is_peculiar {
            reading.peculiar_lines += 1;
        }
    }
    for ((name, byte), lines) in disputed {
        let note = format!(
            "{name} was read as code {byte}, as petcat does for BASIC 3.5. Other tools mean another \
             colour by it. To be sure, write the code as a number: {{{byte}}}"
        );
        reading.notes.push((lines, note));
    }
    length
}

fn unknown_escape(text: &str) -> String {
    let inside = &text[1..text.len() - 1];
    if inside.trim_start_matches('$').chars().all(|c| c.is_ascii_digit()) {
        return format!("the escape {text} is no byte that a line can hold. Use 1 to 255, or CHR$");
    }
    format!(
        "unknown escape {text}. The nearest known name is {{{}}}; any code can be written as a \
         number, like {{147}}",
        names::nearest_name(inside)
    )
}
