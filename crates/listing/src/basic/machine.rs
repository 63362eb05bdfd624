//! A machine that has BASIC, as the catalog describes it.

use typein_basic::{Line, link_lines};
use typein_catalog::{Family, LoadSpec, spec};
use typein_language::Language;
use typein_machine::{Kind, Program};
use typein_media::{Spelling, start_of};

#[derive(Clone, Copy)]
pub(crate) struct Basic {
    pub kind: Kind,
    pub language: &'static Language,
    pub spelling: &'static dyn Spelling,
    pub loading: &'static LoadSpec,
}

impl Basic {
    pub fn of(kind: Kind) -> Option<Basic> {
        // A caller may name a machine that this build's catalog lacks.
        let spec = Kind::ALL.contains(&kind).then(|| spec(kind))?;
        let loading = &spec.loading;
        Some(Basic { kind, language: spec.language?, spelling: loading.spelling?, loading })
    }

    pub fn all() -> impl Iterator<Item = Basic> {
        Kind::ALL.iter().copied().filter_map(Basic::of)
    }

    /// Machines of one family read the same text as the same characters.
    pub fn family(self) -> Family {
        Family::of(self.kind)
    }

    pub fn program(self, lines: &[Line]) -> Program {
        Program::new(self.kind, self.language.link(lines))
    }

    /// `start` if the machine goes by it, and else its usual one.
    fn kept_start(self, start: Option<u16>) -> u16 {
        let is_kept = |start: &u16| self.loading.keeps_start && self.loading.starts.contains(start);
        start.filter(is_kept).unwrap_or(self.language.rules.program_start)
    }
}

/// The address that a BASIC program is saved from. Where that depends on the memory fitted, the
/// machine goes by it, and a listing's text does not hold it.
pub fn start_address(program: &Program) -> Option<u16> {
    let basic = Basic::of(program.machine)?;
    Some(basic.kept_start(start_of(&program.code, basic.language.rules.byte_order)))
}

/// Gives a BASIC program the [`start_address`] that it had, if its machine goes by that.
pub fn relink(program: &mut Program, start: u16) {
    if let Some(basic @ Basic { language, .. }) = Basic::of(program.machine) {
        let start = basic.kept_start(Some(start));
        program.code = link_lines(&language.lines(program), start, language.rules.byte_order);
    }
}
