//! Which keys and which joysticks a program reads.
//!
//! A key is followed from where it is read, through the variables that it is put in, to the
//! constants that it is compared with.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_machine::Key;

use crate::Token::{self, Number, Sign, Text, Word};
use crate::input_map::key_in;
use crate::key_arithmetic::KeyArithmetic;
use crate::{Access, AccessKind, Constants, InputMap, InputPort, Listing, Name, Statement};

/// How many tokens are looked at on each side of a comparison.
const LONGEST_OPERAND: usize = 24;

/// What a program seems to want from its player, going by its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputUse {
    /// Whether it reads each of [`Input::pads`](typein_machine::Input::pads).
    pub pads: [bool; 2],
    /// Whether it reads the two joysticks by a keyword, and so may be for two players.
    pub two_joysticks: bool,
    /// Whether it reads single keys.
    pub polls_keys: bool,
    /// The keys that it looks for, in the order of the text. Letters are small.
    pub keys: Vec<Key>,
    /// Whether it asks for text to be typed.
    pub takes_text: bool,
    /// Whether it reads the mouse.
    pub mouse: bool,
    /// Whether it runs machine code or works out addresses, and so may read what is not listed.
    pub may_read_more: bool,
}

/// The form in which an expression holds a key.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Character,
    Code,
    ScanCode(&'static str),
}

struct Search<'a> {
    map: &'a InputMap,
    found: InputUse,
    /// The variables that keys are put in.
    holders: BTreeMap<Name, Held>,
    /// The first constant that each string variable is given.
    constants: BTreeMap<Name, Vec<u8>>,
    /// The last character that was the end of a range, as in `K$>="1"`.
    bound: Option<u8>,
    reads_digits: bool,
    arithmetic: KeyArithmetic,
    /// The arguments that the joysticks' keywords are given; `None` for one that is worked out.
    joystick_arguments: Vec<Option<u8>>,
}

impl Listing {
    /// Which keys and joysticks the program reads.
    pub fn input_use(&self) -> InputUse {
        let (holders, constants, found) = Default::default();
        let map = &self.language.input;
        let codes = map.key_codes.iter().map(|known| known.0).chain(b' '..=b'Z');
        // No key at all comes first, and a code past every key's last.
        let codes = codes.chain([0, b'\r', u8::MAX]).collect();
        let mut search = Search {
            map,
            found,
            holders,
            constants,
            bound: None,
            reads_digits: false,
            arithmetic: KeyArithmetic::new(codes, Constants::of(self)),
            joystick_arguments: Vec::new(),
        };
        let accesses = self.accesses();
        // The first rounds find the variables, wherever they are set.
        for _ in 0..3 {
            (search.found, search.bound) = (InputUse::default(), None);
            let mut rest = &accesses[..];
            for (_, statement) in self.statements() {
                let is_own = |access: &&Access<'_>| std::ptr::eq(access.statement, statement);
                let own;
                (own, rest) = rest.split_at(rest.iter().take_while(is_own).count());
                search.statement(statement, own);
            }
        }
        let is_digit = |key: &Key| matches!(key, Key::Char('0'..='9'));
        if search.reads_digits && search.found.keys.iter().filter(|key| is_digit(key)).count() < 2 {
            (b'0'..=b'9').for_each(|digit| search.add_code(digit));
        }
        search.note_joysticks();
        search.found.may_read_more = accesses.iter().any(|access| {
            access.starts_own_code || access.kind == AccessKind::Read && access.address.is_none()
        });
        search.found
    }
}

impl Search<'_> {
    fn statement(&mut self, statement: &Statement, accesses: &[Access<'_>]) {
        let tokens = &statement.0[..];
        let mut held: Vec<Option<Held>> =
            (0..tokens.len()).map(|at| self.read(tokens, at)).collect();
        for access in accesses.iter().filter(|access| access.kind == AccessKind::Read) {
            held[access.at] = self.read_address(access);
        }
        let is_typed = tokens.get(1) != Some(&Sign(b'#')) && statement.word() == "GET"
            || statement.is_keyboard_input();
        self.found.takes_text |= statement.is_keyboard_input();
        if is_typed && (statement.word() != "GET" || self.map.polling_word == "GET") {
            self.found.polls_keys |= statement.word() == "GET";
            for (name, _) in statement.names().into_iter().filter(|(_, is_set)| *is_set) {
                match name.suffix {
                    Some(b'$') => drop(self.holders.insert(name.stem(), Held::Character)),
                    _ => self.reads_digits |= statement.word() == "GET",
                }
            }
        }
        let value_at = statement.assigned().map_or(0, |(name, value)| {
            let start = tokens.len() - value.len();
            self.assign(name, value, held[start..].iter().flatten().next());
            start
        });
        for at in value_at.max(1)..tokens.len() {
            let near = at..tokens.len().min(at + LONGEST_OPERAND);
            match &tokens[near.clone()] {
                [Word("VAL"), Sign(b'('), _, ..] => {
                    self.reads_digits |= held[at + 2] == Some(Held::Character);
                }
                [Word("INSTR"), arguments @ ..] if held[near].contains(&Some(Held::Character)) => {
                    let list = arguments.iter().find_map(|token| self.constant(token));
                    list.into_iter().flatten().for_each(|code| self.add_code(code));
                }
                [first, ..] if first.is_relation() && !tokens[at - 1].is_relation() => {
                    self.comparison(tokens, &held, at);
                }
                _ => {}
            }
        }
        let is_key = |held: &Option<Held>| matches!(held, Some(Held::Character | Held::Code));
        let gives_key: Vec<bool> = held.iter().map(is_key).collect();
        for code in self.arithmetic.codes_in(statement, &gives_key) {
            self.add_code(code);
        }
    }

    fn note_joysticks(&mut self) {
        let Some(&(_, second)) = self.map.joystick_words.first() else { return };
        let any = |test: &dyn Fn(u8) -> bool| {
            self.joystick_arguments.iter().any(|argument| argument.is_none_or(test))
        };
        let reads_second = any(&|argument| argument >= second);
        // Reading axis 0 is also what makes a Tandy look at the other axes.
        let reads_first = any(&|argument| argument < second && (argument > 0 || !reads_second));
        self.found.pads[0] |= reads_first;
        self.found.pads[1] |= reads_second;
        self.found.two_joysticks = reads_first && reads_second;
    }

    /// Notes a keyword or a variable that gives a key or a joystick.
    fn read(&mut self, tokens: &[Token], at: usize) -> Option<Held> {
        match &tokens[at..] {
            [Token::Name(name), ..] => self.holders.get(&name.stem()).copied(),
            [Word(word), ..] if *word == self.map.polling_word && at > 0 => {
                self.found.polls_keys = true;
                Some(Held::Character)
            }
            [Word(word), rest @ ..] if self.map.joystick_words.iter().any(|it| it.0 == *word) => {
                let argument = rest.get(1).filter(|_| rest.get(2) == Some(&Sign(b')')));
                self.joystick_arguments.push(argument.and_then(Token::value).map(|it| it as u8));
                None
            }
            _ => None,
        }
    }

    fn read_address(&mut self, access: &Access<'_>) -> Option<Held> {
        let mut held = None;
        for &(first, last, port) in self.map.ports {
            let Some(address) = access.address.filter(|_| access.is_in(&[(first, last)])) else {
                continue;
            };
            self.found.polls_keys |= !matches!(port, InputPort::Joystick(_));
            match port {
                InputPort::Joystick(pad) => self.found.pads[pad] = true,
                InputPort::KeyCode => held = Some(Held::Code),
                InputPort::ScanCode(table) => held = Some(Held::ScanCode(table)),
                InputPort::Column(table) if access.is_exact => {
                    let place = |row| 8 * row + usize::from(address - first);
                    self.add(tested_bit(access).and_then(|row| key_in(table, place(row))));
                }
                InputPort::Column(_) | InputPort::Keyboard => {}
            }
        }
        held
    }

    fn assign(&mut self, name: &Name, value: &[Token], held: Option<&Held>) {
        let changes_it = |token: &Token| {
            token.is_relation()
                || is_arithmetic(token)
                || matches!(token.word(), "VAL" | "INSTR" | "LEN")
        };
        let held = match held.filter(|_| !value.iter().any(changes_it)) {
            Some(_) if name.suffix == Some(b'$') => Held::Character,
            Some(Held::Character) => Held::Code,
            Some(held) => *held,
            None => {
                if let Some(text) = self.literal(value).filter(|text| !text.is_empty()) {
                    self.constants.entry(name.stem()).or_insert(text);
                }
                return;
            }
        };
        self.holders.insert(name.stem(), held);
    }

    /// Notes the key that the relation at `at` looks for.
    fn comparison(&mut self, tokens: &[Token], held: &[Option<Held>], at: usize) {
        let signs = tokens[at..].iter().take(2).take_while(|token| token.is_relation()).count();
        let has = |sign| tokens[at..at + signs].contains(&Word(sign));
        let left = at - operand_length(tokens[..at].iter().rev(), -1)..at;
        let right = at + signs..at + signs + operand_length(tokens[at + signs..].iter(), 1);
        let mut compare = |key: Range<usize>, constant: Range<usize>| {
            let has_code = tokens[key.clone()].contains(&Word("ASC"));
            let is_worked_on = tokens[key.clone()].iter().any(is_arithmetic);
            let codes = match (*held[key].iter().flatten().next()?, &tokens[constant]) {
                (Held::ScanCode(table), [number @ Number(_)]) => {
                    self.add(key_in(table, number.value()? as usize));
                    return None;
                }
                // In `K-48=8` the number is no key's code. `KeyArithmetic` finds that key.
                (_, [Number(_)]) if is_worked_on => return None,
                (held, [number @ Number(_)]) if held == Held::Code || has_code => {
                    vec![number.value()? as u8]
                }
                (_, constant) => self.literal(constant)?,
            };
            if let ([code], true) = (&codes[..], has("<") != has(">")) {
                let other = self.bound.replace(*code).filter(|other| other >> 5 == code >> 5)?;
                (other.min(*code)..=other.max(*code)).for_each(|code| self.add_code(code));
            } else if codes.len() == 1 || self.found.takes_text {
                codes.into_iter().for_each(|code| self.add_code(code));
            }
            Some(())
        };
        compare(left.clone(), right.clone());
        compare(right, left);
    }

    fn constant(&self, token: &Token) -> Option<Vec<u8>> {
        match token {
            Text(text) => Some(text.clone()),
            Token::Name(name) if !self.holders.contains_key(&name.stem()) => {
                self.constants.get(&name.stem()).cloned()
            }
            _ => None,
        }
    }

    /// The value of a sum of constant strings.
    fn literal(&self, tokens: &[Token]) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        for term in tokens.split(|token| *token == Word("+")) {
            match term {
                [Word("CHR$"), Sign(b'('), code, Sign(b')')] => text.push(code.value()? as u8),
                [only] => text.extend(self.constant(only)?),
                _ => return None,
            }
            if text.len() > usize::from(u8::MAX) {
                return None;
            }
        }
        Some(text)
    }

    fn add_code(&mut self, code: u8) {
        let special = self.map.key_codes.iter().find(|(known, _)| *known == code);
        self.add(special.map(|(_, key)| *key).or(match code {
            b'\r' => Some(Key::Enter),
            b' '..=b'Z' => Some(Key::Char(char::from(code.to_ascii_lowercase()))),
            _ => None,
        }));
    }

    fn add(&mut self, key: Option<Key>) {
        let keys = &mut self.found.keys;
        keys.extend(key.filter(|key| !keys.contains(key)));
    }
}

/// A plus is not counted, as it mostly joins strings: `ASC(K$+" ")`.
fn is_arithmetic(token: &Token) -> bool {
    matches!(token.word(), "-" | "*" | "/")
}

/// How many tokens belong to one side of a comparison. `direction` is -1 for the left side.
fn operand_length<'a>(tokens: impl Iterator<Item = &'a Token>, direction: i32) -> usize {
    const BOUNDS: [&str; 9] = ["AND", "OR", "NOT", "IF", "THEN", "ON", "GOTO", "GOSUB", "UNTIL"];
    let mut depth = 0;
    let belongs = |token: &&Token| {
        depth += direction * token.nesting();
        let is_bound = token.is_relation()
            || matches!(token, Sign(b',' | b';') | Word("WHILE"))
            || BOUNDS.contains(&token.word());
        depth > 0 || depth == 0 && !is_bound
    };
    tokens.take(LONGEST_OPERAND).take_while(belongs).count()
}

/// The one bit that is tested in what a `PEEK` gives, as by `=247`, `AND 8` or `8 AND NOT`.
fn tested_bit(access: &Access<'_>) -> Option<usize> {
    let tokens = &access.statement.0;
    let mask = match &tokens[..access.at] {
        [.., mask @ Number(_), Word("AND")] | [.., mask @ Number(_), Word("AND"), Word("NOT")] => {
            mask
        }
        _ => {
            let after = tokens.get(access.at + access.expression.len() + 3..)?;
            after.iter().take(3).find(|token| matches!(token, Number(_)))?
        }
    };
    let mask = mask.value()? as u8;
    [mask, !mask].into_iter().find(|bits| bits.is_power_of_two()).map(|bit| bit.ilog2() as usize)
}
