//! Guesses from a listing which controls a touch screen should offer. A wrong guess costs little:
//! the page can always show the pad or the whole keyboard.

use serde::Serialize;
use typein_machine::{Kind, Program};

/// More keys than this do not fit beside the pad, and get the whole keyboard.
const MOST_KEYS: usize = 10;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Needs {
    /// Taps on the picture are clicks.
    mouse: bool,
    /// Directions and a few buttons.
    pad: bool,
    /// The pad is a joystick, with diagonals and a fire button, and not four cursor keys.
    joystick: bool,
    /// Characters that the program looks for.
    keys: Vec<char>,
    /// It takes text.
    keyboard: bool,
}

pub fn of(program: &Program) -> Needs {
    let text = typein_listing::to_text(program).to_ascii_lowercase();
    match program.machine {
        Kind::Pico8 => of_cart(&text),
        machine => of_basic(machine, &text),
    }
}

fn of_cart(text: &str) -> Needs {
    let stats: Vec<Option<u32>> = arguments(text, "stat").collect();
    let asks = |numbers: &[u32]| stats.iter().flatten().any(|stat| numbers.contains(stat));
    let keyboard = asks(&[28, 30, 31]);
    // A size-coder may give `stat` a shorter name, but must still switch the devkit on.
    let has_devkit = ["5f2d", "24365"].iter().any(|address| text.contains(address));
    let pad = text.contains("btn") || text.contains("menuitem");
    let mouse = asks(&[32, 33, 34, 38, 39]) || has_devkit && !keyboard;
    Needs { mouse, pad, joystick: true, keys: Vec::new(), keyboard }
}

fn of_basic(machine: Kind, text: &str) -> Needs {
    let (code, compared) = split_strings(text);
    let peeks = |wanted: fn(u32) -> bool| arguments(&code, "peek").flatten().any(wanted);
    let (joystick, polls_keys) = match machine {
        Kind::Coco => (
            code.contains("joystk") || peeks(|address| address == 0xff00),
            code.contains("inkey$") || peeks(|address| matches!(address, 135 | 338..=345)),
        ),
        _ => (
            code.contains("joy("),
            code.replace("get#", "").contains("get")
                || peeks(|address| matches!(address, 198 | 239 | 1319 | 2038 | 0xff08)),
        ),
    };
    let mut keys = Vec::new();
    for key in compared.iter().flat_map(|string| string.chars()).filter(|_| polls_keys) {
        if key.is_ascii_graphic() && !keys.contains(&key) {
            keys.push(key);
        }
    }
    let keyboard = code.replace("input#", "").contains("input") || keys.len() > MOST_KEYS;
    keys.truncate(MOST_KEYS);
    Needs { mouse: false, pad: joystick || polls_keys, joystick, keys, keyboard }
}

/// A BASIC listing without its blanks, remarks and strings; and the strings that a key may be
/// compared with: single characters, ranges of digits, and the lists given to `INSTR`.
fn split_strings(text: &str) -> (String, Vec<String>) {
    let (mut code, mut compared) = (String::new(), Vec::new());
    for line in text.lines() {
        for (index, part) in line.split('"').enumerate() {
            if index % 2 == 1 {
                let string = without_escapes(part);
                let is_comparison = code.ends_with(['=', '<', '>']) && is_in_condition(&code);
                if is_comparison && string.len() == 1 || opens_instr(&code) {
                    compared.push(string);
                }
                continue;
            }
            let remark = ["rem", "'"].iter().filter_map(|word| part.find(word)).min();
            code.extend(part[..remark.unwrap_or(part.len())].split(' '));
            if remark.is_some() {
                break;
            }
        }
        code.push(':');
    }
    let has = |digit: &str| compared.iter().any(|string| string == digit);
    if code.contains("val(") && has("9") {
        compared.push("0123456789".into());
    }
    (code, compared)
}

/// Whether the `=` that ends `code` compares, and does not assign.
fn is_in_condition(code: &str) -> bool {
    let starts = [":", "then", "else"].iter().filter_map(|word| code.rfind(word));
    let statement = &code[starts.max().unwrap_or(0)..];
    ["if", "while", "until"].iter().any(|word| statement.contains(word))
        || statement.matches('(').count() > statement.matches(')').count()
}

fn opens_instr(code: &str) -> bool {
    code.trim_end_matches(|c: char| c == ',' || c.is_ascii_digit()).ends_with("instr(")
}

/// Drops the likes of `{left}`, which the pad has.
fn without_escapes(string: &str) -> String {
    string.split('{').map(|part| part.split_once('}').map_or(part, |parts| parts.1)).collect()
}

/// The first argument of each call of `function`, where it is a plain number.
fn arguments<'a>(code: &'a str, function: &'a str) -> impl Iterator<Item = Option<u32>> + 'a {
    code.split(function).skip(1).map(|rest| {
        let rest = rest.trim_start_matches(['(', '"', '\'', ' ']);
        let hex = rest.strip_prefix("&h").or(rest.strip_prefix("0x"));
        let (digits, radix) = hex.map_or((rest, 10), |digits| (digits, 16));
        let end = digits.find(|c: char| !c.is_digit(radix)).unwrap_or(digits.len());
        u32::from_str_radix(&digits[..end], radix).ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cart_gets_what_it_reads() {
        let offered = |text| {
            let needs = of_cart(text);
            (needs.mouse, needs.pad, needs.keyboard)
        };
        assert_eq!(offered("?stat(1)"), (false, false, false));
        assert_eq!(offered("b=btnp"), (false, true, false));
        assert_eq!(offered("x=stat\"32\""), (true, false, false));
        assert_eq!(offered("poke(24365,1)s=stat"), (true, false, false));
        assert_eq!(offered("poke(0x5f2d,1)?stat(31)"), (false, false, true));
    }

    #[test]
    fn basic_gets_the_keys_that_it_compares_with() {
        let text = "10 b$=\"#\":a$=inkey$:if a$=\"q\" then c$=\"*\"\n20 x=x+(a$=\"p\")' input";
        let expected = Needs { pad: true, keys: vec!['q', 'p'], ..Needs::default() };
        assert_eq!(of_basic(Kind::Coco, text), expected);
        let text = "1 geta$:p=instr(\"{left}ad{rght}\",a$):print\"input\"";
        assert_eq!(of_basic(Kind::Plus4, text), Needs { keys: vec!['a', 'd'], ..expected });
    }

    #[test]
    fn basic_gets_a_joystick_or_the_whole_keyboard() {
        assert!(of_basic(Kind::Coco, "1 f=peek(&hff00)").joystick);
        assert!(of_basic(Kind::Plus4, "1 j=joy (1)").joystick);
        assert!(of_basic(Kind::Coco, "1 line input a$").keyboard);
        assert_eq!(of_basic(Kind::Plus4, "1 input#1,a$:get#1,b$"), Needs::default());
    }
}
