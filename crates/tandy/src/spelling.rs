//! How listings spell the Tandy machines' characters: capitals, and `{CHR$(n)}` for any byte.

use typein_language::{Zone, zones};
use typein_media::{Case, Mend, Reading, ReadingOptions, Repairs, SourceLine, Spelling, Typed};

const ESCAPE: (&str, &str) = ("{CHR$(", ")}");

/// The spelling of every machine of the family.
pub struct TandySpelling;

impl Spelling for TandySpelling {
    fn read(&self, lines: &[SourceLine], options: &ReadingOptions<'_>) -> Reading {
        let in_lower_case = count(lines, Zone::Code, char::is_ascii_lowercase)
            > count(lines, Zone::Code, char::is_ascii_uppercase);
        // In a listing in capitals, small letters in remarks and DATA are as deliberate as in strings.
        let folded: &[Zone] = match options.case {
            Some(Case::Fold) => &[Zone::Code, Zone::Remark, Zone::Data, Zone::Quoted],
            _ if options.repairs == Repairs::None => &[],
            _ if in_lower_case => &[Zone::Code, Zone::Remark, Zone::Data],
            _ => &[Zone::Code],
        };
        Reading {
            lines: lines.iter().map(|line| typed(&line.body, folded, options.repairs)).collect(),
            notes: Vec::from_iter(case_note(lines, in_lower_case, options.case)),
            peculiar_lines: lines.iter().filter(|line| line.body.contains(ESCAPE.0)).count(),
            is_usual_case: !in_lower_case,
            error: None,
        }
    }

    fn guesses(&self, body: &str) -> Vec<Typed> {
        vec![typed(body, &[Zone::Code], Repairs::All)]
    }

    fn spell(&self, byte: u8) -> String {
        match byte {
            b' '..=b'~' => char::from(byte).to_string(),
            _ => self.escape(byte),
        }
    }

    fn escape(&self, byte: u8) -> String {
        format!("{}{byte}{}", ESCAPE.0, ESCAPE.1)
    }
}

/// The byte of the escape that `text` starts with, and the escape's length.
fn escape_at(text: &str) -> Option<(u8, usize)> {
    let rest = text
        .get(ESCAPE.0.len()..)
        .filter(|_| text[..ESCAPE.0.len()].eq_ignore_ascii_case(ESCAPE.0))?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let byte = rest[..rest.len() - after.len()].parse().ok().filter(|&byte| byte != 0)?;
    Some((byte, text.len() - after.strip_prefix(ESCAPE.1)?.len()))
}

/// One line in the machine's bytes, with small letters made capitals in the zones in `folded`.
fn typed(body: &str, folded: &[Zone], repairs: Repairs) -> Typed {
    let (mut typed, mut resume) = (Typed::default(), 0);
    for (at, character, zone) in zones(body) {
        if at < resume {
            continue;
        } else if character == '{'
            && let Some((byte, length)) = escape_at(&body[at..])
        {
            typed.store(byte);
            resume = at + length;
        } else if character.is_ascii_lowercase() && folded.contains(&zone) {
            typed.bytes.push(character.to_ascii_uppercase() as u8);
            typed.mends.add(Mend::UpperCase);
        } else if character.is_ascii()
            && character != '\0'
            && (character != '\t' || zone != Zone::Code)
        {
            typed.bytes.push(character as u8);
        } else if character == '←' {
            typed.bytes.push(b'_');
        } else {
            typed.push_other(character, zone, repairs);
        }
    }
    typed
}

fn letters(line: &SourceLine, wanted: Zone) -> impl Iterator<Item = char> {
    zones(&line.body).filter(move |(.., zone)| *zone == wanted).map(|(_, letter, _)| letter)
}

fn count(lines: &[SourceLine], zone: Zone, is_case: fn(&char) -> bool) -> usize {
    lines.iter().flat_map(|line| letters(line, zone)).filter(is_case).count()
}

fn case_note(
    lines: &[SourceLine],
    in_lower_case: bool,
    case: Option<Case>,
) -> Option<(Vec<u32>, String)> {
    let number = |line: &SourceLine| line.number;
    if !in_lower_case {
        let is_misread = |line: &&SourceLine| {
            let mut small = letters(line, Zone::Code).filter(char::is_ascii_lowercase).peekable();
            small.peek().is_some() && small.all(|letter| letter == 'l' || letter == 'o')
        };
        let note = "a small l or o among capitals was read as a letter, and may be a misread 1 \
             or 0. Check it";
        return Some((lines.iter().filter(is_misread).map(number).collect(), note.to_owned()));
    }
    let has_capitals = count(lines, Zone::Quoted, char::is_ascii_uppercase) > 0;
    let with_strings =
        lines.iter().filter(|line| letters(line, Zone::Quoted).any(|c| c.is_ascii_lowercase()));
    let note = "the listing is all in lower case. Its strings are kept so, which shows as \
         inverse video and matches no key. To make them capitals, use --case fold";
    (case.is_none() && !has_capitals).then(|| (with_strings.map(number).collect(), note.to_owned()))
}
