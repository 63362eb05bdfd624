//! How listings spell PETSCII: letters in two cases, escapes in brackets, and Unicode graphics.

mod case;
mod escapes;
mod line;
mod names;

use typein_language::Zone;
use typein_machine::Program;
use typein_media::{
    Mend, Reading, ReadingOptions, Repairs, SourceLine, Spelling, SpellingError, Typed,
};

use line::{Shifted, Style};
pub use names::Colours;
pub(crate) use names::spell;

/// The spelling of a machine with these colours.
pub struct PetsciiSpelling(pub Colours);

impl Spelling for PetsciiSpelling {
    fn read(&self, lines: &[SourceLine], options: &ReadingOptions<'_>) -> Reading {
        let mut reading = Reading::default();
        let square_brackets =
            options.repairs == Repairs::All && escapes::uses_square_brackets(lines);
        let style = Style { square_brackets, ..Style::new(Shifted::Neither, self.0) };
        if escapes::survey(lines, style, options.page, &mut reading) > 2 * Program::MAX_CODE_BYTES {
            return Reading { error: Some(SpellingError::TooLong), ..reading };
        }
        let style = case::settle(lines, style, options, &mut reading);
        for source in lines {
            let mut typed = style.typed(&source.body, options.repairs);
            let mut code = style.characters(case::without_checksum(&source.body), &[Zone::Code]);
            if style.code == Shifted::Neither && code.any(|c| c.is_ascii_lowercase()) {
                typed.mends.add(Mend::UpperCase);
            }
            reading.lines.push(typed);
        }
        reading
    }

    fn guesses(&self, body: &str) -> Vec<Typed> {
        let has_pair = |first: fn(&u8) -> bool, second: fn(&u8) -> bool| {
            body.as_bytes().windows(2).any(|pair| first(&pair[0]) && second(&pair[1]))
        };
        let (small, capital) = (u8::is_ascii_lowercase, u8::is_ascii_uppercase);
        // Read as abbreviations, a sentence would lose its capitals and a line in capitals everything.
        let possible = [
            (Shifted::Neither, true),
            (Shifted::Capitals, has_pair(small, capital)),
            (Shifted::SmallLetters, has_pair(capital, small) && !has_pair(small, small)),
        ];
        let shifts = possible.into_iter().filter(|(_, is_possible)| *is_possible);
        shifts.map(|(shifted, _)| Style::new(shifted, self.0).typed(body, Repairs::All)).collect()
    }

    fn spell(&self, byte: u8) -> String {
        names::spell(byte)
    }

    fn escape(&self, byte: u8) -> String {
        names::numeric(byte)
    }
}
