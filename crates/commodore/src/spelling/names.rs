//! The ways in which listings spell PETSCII: names in braces, Unicode graphics and a private font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::keyboard::{COMMODORE, CONTROL, GRAPHIC_KEYS, usual_code};
use crate::petscii::SHIFTED;
use crate::tokens::PI;

/// Each code's names, as `petcat`, CBM prg Studio and the magazines have them. We write the first.
#[rustfmt::skip]
const NAMES: [(u8, &str); 52] = [
    (3, "stop,run stop"), (5, "wht,white"), (8, "dish"), (9, "ensh"), (13, "return,ret,cr"),
    (14, "swlc,lower case"), (17, "down,dn,cursor down,crsr down"),
    (18, "rvon,reverse on,rvs,rvs on,rev on,rvrs on"), (19, "home,hom"), (20, "del,delete"),
    (27, "esc,escape"), (28, "red"), (29, "rght,right,rt,cursor right,crsr right"),
    (30, "grn,green"), (31, "blu,blue,dblu"), (32, "space,spc"), (92, "pound,lira"),
    (94, "arrow up,up arrow"), (95, "arrow left,left arrow,back arrow"), (129, "orng,orange,org"),
    (130, "flon,flash on"), (131, "run"), (132, "flof,flash off"), (133, "f1"), (134, "f3"),
    (135, "f5"), (136, "f7"), (137, "f2"), (138, "f4"), (139, "f6"), (140, "f8,help"),
    (141, "sret,shift return"), (142, "swuc,upper case"), (144, "blk,black"),
    (145, "up,cursor up,crsr up"), (146, "rvof,reverse off,off,rvs off,rvoff,rev off,rvrs off"),
    (147, "clr,clear,cls,clear screen,clr home"), (148, "inst,insert,ins"), (149, "brn,brown"),
    (150, "lred,pink,light red,lt red,ylgn,yl-grn,yellow green"),
    (151, "gry1,dark gray,dark grey,gray1,grey1"),
    (152, "gry2,gray,grey,medium gray,medium grey,gray2,grey2,blgn,bl-grn,blue green"), (153, "lgrn,light green,lt green"),
    (154, "lblu,light blue,lt blue,dark blue"), (155, "gry3,light gray,light grey,gray3,grey3"),
    (156, "pur,purple"), (157, "left,lft,cursor left,crsr left"), (158, "yel,yellow"),
    (159, "cyn,cyan"), (160, "shift-space"), (222, "shift-^,shift-arrow up"), (PI, "pi"),
];

/// Whose colours a machine has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    /// The C64's, of which a VIC-20 has the first eight.
    Vic,
    /// The Plus/4's.
    Ted,
}

/// The names that `petcat` gives to other codes for BASIC 3.5.
const TED_NAMES: [(&str, u8); 3] = [("pink", 151), ("lblu", 153), ("lgrn", 155)];

/// The colours that the C64's tools and the Plus/4's number differently.
const DISPUTED_COLOURS: std::ops::RangeInclusive<u8> = 150..=155;
const DISPUTED_NAMES: [&str; 8] =
    ["lblu", "lgrn", "pink", "dblu", "lightblue", "ltblue", "lightgreen", "ltgreen"];

/// The keys of the graphics that [`GRAPHIC_KEYS`] lacks.
const OTHER_KEYS: [(u8, &str); 7] = [
    (169, "SHIFT-POUND"),
    (186, "SHIFT-@"),
    (192, "SHIFT-*"),
    (219, "SHIFT-+"),
    (220, "CBM--"),
    (221, "SHIFT--"),
    (223, "CBM-*"),
];

#[rustfmt::skip]
const GRAPHICS: [(char, u8); 44] = [
    ('─', 192), ('│', 221), ('╭', 213), ('╮', 201), ('╰', 202), ('╯', 203), ('┌', 176), ('┐', 174),
    ('└', 173), ('┘', 189), ('●', 209), ('▒', 166), ('♠', 193), ('♥', 211), ('♣', 216), ('♦', 218),
    ('£', 92), ('←', 95), ('π', PI), ('┼', 219), ('├', 171), ('┤', 179), ('┬', 178), ('┴', 177),
    ('╱', 206), ('╲', 205), ('╳', 214), ('○', 215), ('▌', 161), ('▄', 162), ('▔', 163), ('▁', 164),
    ('▏', 165), ('▕', 167), ('◤', 169), ('◥', 223), ('▗', 172), ('▖', 187), ('▝', 188), ('▘', 190),
    ('▚', 191), ('⌂', 19), ('→', 29), ('↓', 17),
];

/// Every name, in the form that [`plain`] gives it.
static CODES: LazyLock<BTreeMap<String, u8>> = LazyLock::new(|| {
    let names = NAMES
        .iter()
        .flat_map(|&(code, names)| names.split(',').map(move |name| (name.to_owned(), code)));
    let keys = (161..=223).filter_map(|code| Some((key_name(code)?, code)));
    let letters = (b'A'..=b'Z').flat_map(|letter| {
        let key = char::from(letter);
        // CBM prg Studio writes a shifted letter as the letter alone.
        let shifted =
            [format!("shift-{key}"), key.to_string()].map(|name| (name, letter | SHIFTED));
        shifted.into_iter().chain([(format!("ctrl-{key}"), letter - b'@')])
    });
    let colour_keys = [("ctrl", CONTROL, b'0'..=b'9'), ("cbm", COMMODORE, b'1'..=b'8')];
    let digits = colour_keys.into_iter().flat_map(|(key, modifier, digits)| {
        digits.filter_map(move |digit| {
            Some((format!("{key}-{}", char::from(digit)), usual_code(digit, modifier)?))
        })
    });
    names
        .chain(keys)
        .chain(letters)
        .chain(digits)
        .map(|(name, code)| (plain(&name), code))
        .collect()
});

fn key_name(code: u8) -> Option<String> {
    if let Some((_, name)) = OTHER_KEYS.iter().find(|(other, _)| *other == code) {
        return Some((*name).to_owned());
    }
    match *GRAPHIC_KEYS.get(usize::from(code.checked_sub(161)?))? {
        b'\\' => Some("CBM-POUND".to_owned()),
        key => Some(format!("CBM-{}", char::from(key))),
    }
}

/// One spelling for a name's many: lower case, no spaces, and `shift-` or `cbm-` before a key.
fn plain(name: &str) -> String {
    let name = name.trim().to_ascii_lowercase();
    let modifier = name.split_once([' ', '-', '+']).and_then(|(modifier, key)| match modifier {
        "sh" | "shift" | "shft" => Some(("shift-", key)),
        "cm" | "cbm" | "c=" | "cmd" => Some(("cbm-", key)),
        "ct" | "ctrl" => Some(("ctrl-", key)),
        _ => None,
    });
    let (modifier, key) = modifier.unwrap_or(("", &name));
    let key = match key.trim() {
        "asterisk" => "*",
        "£" | "\\" => "pound",
        "spaces" => "space",
        // A blog makes one dash of the two in {SHIFT--}.
        "" | "minus" if !modifier.is_empty() => "-",
        "plus" => "+",
        key => key,
    };
    modifier.to_owned() + &key.replace(' ', "")
}

/// What one escape stands for.
pub(super) struct Escape {
    pub byte: u8,
    pub count: usize,
    /// Whether it was given as a number, and so is stored whatever it would mean if typed.
    pub is_numeric: bool,
    /// Whether other tools give its name another code.
    pub is_disputed: bool,
}

/// Reads what is between the braces: a name or a number, with a count before or after.
pub(super) fn escape(inside: &str, colours: Colours) -> Option<Escape> {
    let inside = inside.trim();
    let after_count = inside.trim_start_matches(|c: char| c.is_ascii_digit());
    let before_count = inside.trim_end_matches(|c: char| c.is_ascii_digit());
    let counted =
        |name: &str, count: &str| one(name.trim(), count.parse::<u8>().ok()?.into(), colours);
    one(inside, 1, colours)
        .or_else(|| counted(after_count, &inside[..inside.len() - after_count.len()]))
        .or_else(|| {
            counted(before_count.strip_suffix(['*', ' ', ':'])?, &inside[before_count.len()..])
        })
}

fn one(name: &str, count: usize, colours: Colours) -> Option<Escape> {
    let number = match name.strip_prefix('$') {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => name.parse().ok().filter(|_| !name.starts_with('+')),
    };
    if let Some(byte) = number {
        return (byte != 0).then_some(Escape { byte, count, is_numeric: true, is_disputed: false });
    }
    let name = plain(name);
    let is_ted = colours == Colours::Ted;
    let renumbered = TED_NAMES.iter().find(|(other, _)| is_ted && *other == name);
    let byte = *renumbered.map(|(_, code)| code).or(CODES.get(&name))?;
    Some(Escape {
        byte,
        count,
        is_numeric: false,
        is_disputed: is_ted && DISPUTED_NAMES.contains(&name.as_str()),
    })
}

/// The known name that is most like `unknown`.
pub(super) fn nearest_name(unknown: &str) -> String {
    let unknown = plain(unknown.trim_matches(|c: char| c.is_ascii_digit() || c == '*'));
    let names = NAMES.iter().flat_map(|(_, names)| names.split(',').map(str::to_owned));
    let distance = |name: &String| strsim::damerau_levenshtein(&unknown, &plain(name));
    names.chain((161..=223).filter_map(key_name)).min_by_key(distance).unwrap_or_default()
}

/// The code of a graphic in Unicode, or in the private-use pages of the C64 Pro fonts. Those hold
/// PETSCII at U+E000 and screen codes at U+EE00, each followed by a page in lower case.
pub(super) fn graphic(character: char) -> Option<u8> {
    match (character as u32 >> 8, character as u8) {
        (0, ..0x80) | (0xe0 | 0xe1, 0) => None,
        (0xe0 | 0xe1, code) => Some(code),
        (0xee | 0xef, code) => match code {
            0x00..=0x1f | 0x60..=0x7f => Some(code + 0x40),
            0x20..=0x3f => Some(code),
            0x5e => Some(PI),
            0x40..=0x5f => Some(code + 0x80),
            // In a string, a reversed character is a control code.
            0x81..=0x9f => Some(code - 0x80),
            0xc0..=0xdf => Some(code - 0x40),
            _ => None,
        },
        _ => GRAPHICS.iter().find(|(other, _)| *other == character).map(|(_, code)| *code),
    }
}

/// A byte as `petcat` spells it, in a listing in lower case.
pub(crate) fn spell(byte: u8) -> String {
    let name = || {
        let names = NAMES
            .iter()
            .find(|(code, _)| *code == byte)
            .map(|(_, names)| names.split(',').next().unwrap_or(names));
        // petcat's own names for keys are in capitals.
        names
            .map(
                |name| if name.contains('-') { name.to_ascii_uppercase() } else { name.to_owned() },
            )
            .or_else(|| key_name(byte))
    };
    match byte {
        b' '..=b'_' => char::from(byte.to_ascii_lowercase()).to_string(),
        0xc1..=0xda => char::from(byte - SHIFTED).to_string(),
        PI => "~".to_owned(),
        _ if DISPUTED_COLOURS.contains(&byte) => numeric(byte),
        _ => name().map_or_else(|| numeric(byte), |name| format!("{{{name}}}")),
    }
}

pub(super) fn numeric(byte: u8) -> String {
    format!("{{${byte:02x}}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_with_a_modifier_names_the_code_that_it_types() {
        let names = ["ctrl-1", "ctrl-9", "ctrl-0", "cbm-1", "cbm-8", "cbm-k", "shift-@", "cbm-9"];
        let codes = names.map(|name| escape(name, Colours::Vic).map_or(0, |escape| escape.byte));
        assert_eq!(codes, [144, 18, 146, 129, 155, 161, 186, 0]);
    }
}
