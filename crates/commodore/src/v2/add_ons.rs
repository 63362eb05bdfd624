//! The BASICs that add statements to V2, and naming the one that a syntax error needs.

use super::Hardware;
use super::bus::Basic;
use crate::cpu::vectors;
use crate::tokens::{self, Version};

/// A BASIC's statements, in the patterns by which the loader knows a program for it.
pub struct AddOn {
    name: &'static str,
    /// Those that none of typein's machines has.
    pub statements: &'static str,
    /// Those that another of them has.
    pub borrowed: &'static str,
    /// Those that tell too little until one has failed.
    others: &'static str,
}

/// Simons' BASIC, for the C64.
pub const SIMONS: AddOn = AddOn {
    name: "Simons' BASIC",
    statements: "HIRES MULTI COLOUR NRM| LOWCOL HICOL| BLOCK REC*,*,*,*, ARC*,*,*, ANGL CSET MOBSET \
        MMOB RLOCMOB CMOB DESIGN ENDPROC ENDLOOP CGOTO CENTRE BCKGNDS TEXT*,*, PLOT*,*,* \
        LINE*,*,*,*, CIRCLE*,*,*,*, PAINT*,*,* PROC REPEAT| UNTIL PAUSE FLASH*,",
    borrowed: "",
    others: "ROT BFLASH FILL FCHR FCOL MOB DETECT EXEC CALL WAVE ENVELOPE MUSIC FETCH",
};

/// The C128's BASIC.
pub const BASIC_7: AddOn = AddOn {
    name: "the C128's BASIC 7.0",
    statements: "FAST| SLOW| BANK SLEEP SPRITE*, MOVSPR SPRSAV SPRCOLOR SPRDEF COLLISION ENVELOPE*, \
        TEMPO FILTER BEGIN| BEND| WINDOW*, BLOAD\"\" BSAVE\"\" DOPEN DCLOSE STASH FETCH",
    borrowed: "GETKEY_$ SCNCLR GRAPHIC~ CHAR*, VOL~ SOUND*,*, COLOR*, DO| DOWHILE DOUNTIL \
        LOOP| LOOPUNTIL LOOPWHILE TRAP PLAY\"\" ELSE|",
    others: "",
};

/// The Super Expander, for the VIC-20.
pub const SUPER_EXPANDER: AddOn = AddOn {
    name: "the Super Expander",
    statements: "REGION POINT*,*,",
    borrowed: "GRAPHIC~ SCNCLR| DRAW*,*, CIRCLE*,*, PAINT*,*, CHAR*,*,",
    others: "COLOR SOUND",
};

/// The byte that begins each of Simons' BASIC's tokens.
const SIMONS_PREFIX: u8 = 0x64;
const BASIC_3_5: &str = "BASIC 3.5";

impl AddOn {
    /// Whether `text` starts with one of its words. Their arguments' shapes are not looked at.
    fn has(&self, text: &[u8]) -> bool {
        let lists = [self.statements, self.borrowed, self.others];
        lists.into_iter().flat_map(str::split_whitespace).any(|pattern| {
            let shape = pattern.trim_start_matches(|c: char| c.is_ascii_uppercase());
            let rest = text.strip_prefix(&pattern.as_bytes()[..pattern.len() - shape.len()]);
            rest.is_some_and(|rest| shape != "|" || rest.is_empty())
        })
    }
}

/// The names of the BASICs that may have a statement.
fn owners(statement: &[u8]) -> Vec<&'static str> {
    if statement.contains(&SIMONS_PREFIX) {
        return vec![SIMONS.name];
    }
    if statement.iter().any(|&byte| (tokens::GO + 1..tokens::PI).contains(&byte)) {
        return vec![BASIC_3_5, BASIC_7.name, SUPER_EXPANDER.name];
    }
    // An assignment's name may start with any word.
    if statement.contains(&tokens::EQUAL) {
        return Vec::new();
    }
    let mut text = Version::V2.detokenise(statement);
    text.retain(|&byte| byte != b' ');
    let is_in_3_5 = match Version::V3_5.tokenise(&text)[..] {
        [tokens::DO, ref rest @ ..] => matches!(rest, [] | [tokens::WHILE | tokens::UNTIL, ..]),
        [first, ..] => (tokens::ELSE..=tokens::MONITOR).contains(&first),
        [] => false,
    };
    let all = [
        (SIMONS.name, SIMONS.has(&text)),
        (BASIC_3_5, is_in_3_5),
        (BASIC_7.name, is_in_3_5 || BASIC_7.has(&text)),
        (SUPER_EXPANDER.name, SUPER_EXPANDER.has(&text)),
    ];
    all.into_iter().filter_map(|(name, has_it)| has_it.then_some(name)).collect()
}

/// A note on the statement that has just been a syntax error, if it is an add-on's.
pub(super) fn note<H: Hardware>(basic: &Basic<H>) -> Option<String> {
    let rest = basic.ram.span(basic.statement_place().address(), u8::MAX.into());
    let statement = rest.split(|&byte| matches!(byte, 0 | b':' | b'"')).next()?;
    let names = owners(statement).join(" or ");
    if names.is_empty() {
        let note =
            "the program's wedge at 115 sees only the first character of each statement here";
        return vectors::has_wedge(basic).then(|| note.into());
    }
    Some(format!("this statement needs {names}, and typein has only BASIC V2 on this machine"))
}
