//! Which machine a BASIC program is for. Each machine reads it in its own way, and the reading
//! with the most evidence wins.

use typein_basic::Line;
use typein_catalog::{file_format, specs};
use typein_language::Listing;

use super::machine::Basic;
use crate::report::Fit;
use crate::request::Request;

/// A smaller lead in evidence is a guess.
pub(super) const SURE: i32 = 2;
/// The evidence of a file's ending that only one machine has, and of an image's other programs.
const OWN_ENDING: i32 = 4;
const SAME_IMAGE: i32 = 2;

/// A program as one machine reads it.
pub(super) struct Candidate {
    pub basic: Basic,
    pub lines: Vec<Line>,
    pub fit: Fit,
}

impl Candidate {
    /// `evidence` is what its file showed, and its lines no longer do.
    pub fn new(basic: Basic, lines: Vec<Line>, mut evidence: i32, request: &Request<'_>) -> Self {
        if !request.options.is_quiet {
            evidence += basic.language.evidence(&lines);
        }
        let named = request.named_format().filter(|format| format.is_image());
        let owners = specs()
            .filter(|spec| named.and_then(|format| file_format(spec.kind, format)).is_some());
        if owners.map(|spec| spec.kind).eq([basic.kind]) {
            evidence += OWN_ENDING;
        }
        if request.image_machine == Some(basic.kind) {
            evidence += SAME_IMAGE;
        }
        let fit = Fit {
            evidence,
            is_usual_case: false,
            is_family_default: basic.loading.is_family_default,
        };
        Candidate { basic, lines, fit }
    }

    pub fn lead_over(&self, other: &Candidate) -> i32 {
        self.fit.evidence - other.fit.evidence
    }

    pub fn count_flaws(&self) -> usize {
        self.lines.iter().map(|line| self.basic.language.flaws(&line.tokens).len()).sum()
    }

    /// Whether the lead over `other` is too small, where that machine would run it differently.
    fn is_in_doubt_beside(&self, other: &Candidate) -> bool {
        let (ours, theirs) = (self.basic, other.basic);
        if ours.family() != theirs.family() {
            return self.lead_over(other) < SURE;
        }
        let text = |basic: Basic, line: &Line| basic.language.detokenise(&line.tokens);
        let reads_alike = || {
            self.lines
                .iter()
                .map(|line| text(ours, line))
                .eq(other.lines.iter().map(|line| text(theirs, line)))
        };
        let uses_memory = || !Listing::new(ours.language, &self.lines).accesses().is_empty();
        ours.kind != theirs.kind
            && self.lead_over(other) <= 0
            && (!reads_alike() || theirs.loading.twin != Some(ours.kind) && uses_memory())
    }
}

/// The machines that are to read the program. With one asked for, the rest serve only for a note.
pub(super) fn machines(request: &Request<'_>) -> impl Iterator<Item = Basic> {
    let is_wanted =
        |basic: &Basic| !request.options.is_quiet || request.options.machine == Some(basic.kind);
    request.machines.iter().copied().filter_map(Basic::of).filter(is_wanted)
}

/// The place of the candidate that fits best. Of equals it is the first.
pub(super) fn best(candidates: &[Candidate]) -> usize {
    (0..candidates.len()).rev().max_by_key(|&at| candidates[at].fit).unwrap_or(0)
}

/// The place of the candidate to load, and any doubt about it.
pub(super) fn choose(candidates: &[Candidate], request: &Request<'_>) -> (usize, Option<String>) {
    let index = best(candidates);
    let (likeliest, kind) = (&candidates[index], candidates[index].basic.kind);
    let asked = candidates.iter().position(|each| Some(each.basic.kind) == request.options.machine);
    if let Some(asked) = asked.filter(|_| !request.converts_from(kind)) {
        let doubt = format!(
            "this looks like a program for the {kind}. To run it as one, use --machine {}",
            kind.id()
        );
        return (asked, (likeliest.lead_over(&candidates[asked]) >= 2 * SURE).then_some(doubt));
    }
    let rivals = candidates.iter().filter(|other| likeliest.is_in_doubt_beside(other));
    let ids: Vec<&str> = rivals.map(|other| other.basic.kind.id()).collect();
    let doubt = format!(
        "the program fits several machines. It is taken for the {kind} ({}), the likeliest. \
         For another, use --machine {}",
        kind.id(),
        ids.join(" or ")
    );
    (index, (!ids.is_empty() && request.options.machine.is_none()).then_some(doubt))
}
