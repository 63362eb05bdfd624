//! Signs that a program is for a machine that we lack.

use std::collections::BTreeMap;

use typein_basic::Line;
use typein_machine::Kind;

use super::coco::needs_coco3;
use super::detect::{address, hides_keyword};
use super::pieces::Piece::{self, Function, Number, Operator, Sign, Word};
use super::pieces::pieces;
use crate::report::Report;

pub(super) const C64: &str = "Commodore 64 (C64)";
pub(super) const VIC_20: &str = "VIC-20";
pub(super) const MC_10: &str = "TRS-80 MC-10";
const COCO_3: &str = "CoCo 3";

const MC_10_SCREEN: u32 = 16384;

enum Clue {
    Address(u32),
    Word(&'static str),
    HiddenKeyword,
}

/// Notes each other machine that the program has signs of.
pub(super) fn note(machine: Kind, lines: &[Line], report: &mut Report) {
    let mut found: BTreeMap<&str, (Clue, Vec<u32>)> = BTreeMap::new();
    let mut has_machine_code = false;
    for line in lines {
        let pieces = pieces(machine, &line.tokens);
        has_machine_code |= pieces.contains(&Function("USR"))
            || pieces.windows(2).any(|pair| pair == [Word("EXEC"), Number(MC_10_SCREEN)]);
        for (other, clue) in (0..pieces.len()).filter_map(|at| clue(machine, &pieces[at..])) {
            found.entry(other).or_insert((clue, Vec::new())).1.push(line.number.into());
        }
    }
    for (other, (clue, numbers)) in found {
        let (what, outcome) = match clue {
            // A Color Computer may well keep machine code where an MC-10 has its screen.
            Clue::Address(_) if other == MC_10 && has_machine_code => continue,
            Clue::Address(address) => {
                (format!("address {address}"), "runs, but uses the wrong addresses")
            }
            Clue::Word(word) => (word.to_owned(), "stops if it gets there"),
            Clue::HiddenKeyword => {
                ("a keyword run into a name".to_owned(), "stops if it gets there")
            }
        };
        let note =
            format!("{what} suggests a listing for the {other}, which typein lacks. It {outcome}");
        report.note_lines(numbers, note);
    }
}

/// The other machine that the start of `pieces` points to, and what it is that does.
fn clue(machine: Kind, pieces: &[Piece<'_>]) -> Option<(&'static str, Clue)> {
    let is_coco = machine == Kind::Coco;
    let address = match *pieces {
        [Word(word) | Function(word), ..] if is_coco && needs_coco3(word) => {
            return Some((COCO_3, Clue::Word(word)));
        }
        [name, ..] if is_coco && hides_keyword(&name) => return Some((MC_10, Clue::HiddenKeyword)),
        // Listings keep a chip's address in a variable: S=54272.
        [Operator("="), Number(base @ (53280 | 54272 | 55296 | MC_10_SCREEN)), ref rest @ ..]
            if matches!(rest, [] | [Sign(b':'), ..]) =>
        {
            base
        }
        _ => address(pieces)?,
    };
    // A Plus/4 reads its font from the addresses of the C64's chips.
    let writes = pieces[0] != Function("PEEK");
    let other = match address {
        53248..=53294 | 54272..=54300 | 55296..=56295 if writes => C64,
        56320 | 56321 | 56334 | 56576 => C64,
        36874..=36879 if !is_coco && writes => VIC_20,
        MC_10_SCREEN..=17023 | 49151 if is_coco => MC_10,
        _ => return None,
    };
    Some((other, Clue::Address(address)))
}
