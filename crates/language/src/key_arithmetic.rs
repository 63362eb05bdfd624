//! Finds the keys that a program picks out by arithmetic, as in `C=ASC(K$)-72:X=X+(C=2)-(C=4)`.
//!
//! Each expression is worked out for every key at once. A test that only a few keys pass, or only a
//! few fail, is looking for those. Strings, scan codes and ranges are left to `input_use`.

use std::collections::{BTreeMap, BTreeSet};

use crate::Token::{self, Sign, Text, Word};
use crate::expression::precedence;
use crate::{Constants, Name, Shape, Statement};

/// A test that singles out more keys than this is about something else.
const MOST_KEYS: usize = 6;
const MOST_BRACKETS: usize = 16;

/// An expression's value for each of the codes, if it can be told.
type Values = Option<Vec<f64>>;

pub(crate) struct KeyArithmetic {
    /// The codes of all the keys, in rising order.
    codes: Vec<u8>,
    constants: Constants,
    /// The variables that are worked out from a key.
    variables: BTreeMap<Name, Vec<f64>>,
    /// The other variables whose last assignment so far was of a plain number.
    numbers: BTreeMap<Name, f64>,
    /// The arrays in which a key is looked up.
    tables: BTreeSet<Name>,
}

struct Reader<'a> {
    known: &'a mut KeyArithmetic,
    tokens: &'a [Token],
    /// For each token, whether it gives a key's character or code.
    gives_key: &'a [bool],
    at: usize,
    brackets: usize,
    found: Vec<u8>,
}

impl KeyArithmetic {
    pub fn new(codes: BTreeSet<u8>, constants: Constants) -> Self {
        let (variables, numbers, tables) = Default::default();
        KeyArithmetic { codes: codes.into_iter().collect(), constants, variables, numbers, tables }
    }

    /// The codes that `statement` singles out.
    pub fn codes_in(&mut self, statement: &Statement, gives_key: &[bool]) -> Vec<u8> {
        let tokens = &statement.0[..];
        if let Some((name, value)) = statement.assigned() {
            match value {
                [only] if let Some(number) = only.value() => {
                    self.numbers.insert(name.stem(), number)
                }
                _ => self.numbers.remove(&name.stem()),
            };
        }
        let is_known = |token: &Token| {
            matches!(token, Token::Name(name)
                if self.variables.contains_key(&name.stem()) || self.tables.contains(&name.stem()))
        };
        if !gives_key.contains(&true) && !tokens.iter().any(is_known) {
            return Vec::new();
        }
        let mut reader =
            Reader { known: self, tokens, gives_key, at: 0, brackets: 0, found: Vec::new() };
        match statement.assigned() {
            Some((name, value)) => reader.assignment(name, tokens.len() - value.len()),
            None => reader.rest(),
        }
        reader.found
    }
}

impl Reader<'_> {
    fn assignment(&mut self, name: &Name, value_at: usize) {
        if self.known.tables.contains(&name.stem()) {
            self.at = self.tokens.iter().position(|token| *token == Sign(b'(')).unwrap_or(0);
            let index = self.operand().filter(|index| !varies(index));
            self.found.extend(index.map(|index| index[0] as u8));
        }
        self.at = value_at;
        match self.expression(0) {
            Some(value) if varies(&value) && name.shape == Shape::Scalar => {
                self.known.variables.insert(name.stem(), value);
            }
            // A constant stands for "no key", but anything else puts the variable to another use.
            Some(_) => {}
            None => _ = self.known.variables.remove(&name.stem()),
        }
    }

    /// Reads every expression from here on.
    fn rest(&mut self) {
        while self.at < self.tokens.len() {
            let start = self.at;
            self.expression(0);
            self.at = self.at.max(start + 1);
        }
    }

    /// Reads an expression, up to an operator that binds no tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Values {
        let mut left = self.operand();
        while let Some(operator) =
            self.tokens.get(self.at).filter(|it| precedence(it.word()) > floor)
        {
            let signs = self.tokens[self.at..].iter().take(2).take_while(|it| it.is_relation());
            let words: Vec<&str> = signs.map(Token::word).collect();
            self.at += words.len().max(1);
            let right = self.expression(precedence(operator.word()));
            left = left.zip(right).map(|(left, right)| {
                let pairs = left.into_iter().zip(right);
                pairs.map(|(left, right)| apply(operator.word(), &words, left, right)).collect()
            });
            if let Some(truths) = left.as_ref().filter(|_| operator.is_relation()) {
                self.note_minority(truths);
            }
        }
        left
    }

    fn operand(&mut self) -> Values {
        let (start, is_negated) = (self.at, self.tokens.get(self.at)? == &Word("-"));
        self.at += usize::from(is_negated);
        let (at, token) = (self.at, self.tokens.get(self.at)?);
        self.at += 1;
        let has_brackets = self.tokens.get(self.at) == Some(&Sign(b'('));
        let value = match token {
            Sign(b'(') => self.up_to_bracket(),
            Token::Name(name) if has_brackets => {
                self.at += 1;
                if self.up_to_bracket().is_some_and(|index| varies(&index)) {
                    self.known.tables.insert(name.stem());
                }
                None
            }
            Token::Name(name) if name.suffix == Some(b'$') => None,
            Token::Name(name) if self.known.variables.contains_key(&name.stem()) => {
                self.known.variables.get(&name.stem()).cloned()
            }
            Token::Name(name) if self.known.numbers.contains_key(&name.stem()) => {
                self.constant(self.known.numbers.get(&name.stem()).copied())
            }
            Token::Name(_) | Token::Number(_) => {
                self.constant(self.known.constants.value(std::slice::from_ref(token)))
            }
            Word(word) if has_brackets && FUNCTIONS.contains(word) => {
                self.at += 1;
                self.function(word, at)
            }
            Text(_) => None,
            _ => {
                self.at = start;
                None
            }
        };
        value.map(|all| all.into_iter().map(|each| if is_negated { -each } else { each }).collect())
    }

    fn function(&mut self, word: &str, at: usize) -> Values {
        let argument = self.up_to_bracket();
        let codes = || Some(self.known.codes.iter().map(|&code| code.into()).collect());
        let each: fn(f64) -> f64 = match (word, &self.tokens[at + 2..self.at]) {
            ("ASC", [Text(text), _]) => return self.constant(text.first().map(|&it| it.into())),
            ("ASC", _) if self.gives_key[at..self.at].contains(&true) => return codes(),
            ("PEEK", _) if self.gives_key[at] => return codes(),
            ("ABS", _) => f64::abs,
            ("INT", _) => f64::floor,
            ("SGN", _) => |value| if value == 0.0 { 0.0 } else { value.signum() },
            _ => return None,
        };
        Some(argument?.into_iter().map(each).collect())
    }

    /// Reads on past the closing bracket. It has a value only if one expression comes before that.
    fn up_to_bracket(&mut self) -> Values {
        if self.brackets == MOST_BRACKETS {
            self.at = self.tokens.len();
            return None;
        }
        self.brackets += 1;
        let mut value = self.expression(0);
        while self.tokens.get(self.at).is_some_and(|token| *token != Sign(b')')) {
            let start = self.at;
            self.expression(0);
            (self.at, value) = (self.at.max(start + 1), None);
        }
        self.at = self.tokens.len().min(self.at + 1);
        self.brackets -= 1;
        value
    }

    fn constant(&self, value: Option<f64>) -> Values {
        Some(vec![value?; self.known.codes.len()])
    }

    fn note_minority(&mut self, truths: &[f64]) {
        // If the two ends differ, it only divides the low codes from the high ones.
        let usual = truths[0];
        let unusual = self.known.codes.iter().zip(truths).filter(|(_, truth)| **truth != usual);
        if truths.last() == Some(&usual) && unusual.clone().count() <= MOST_KEYS {
            self.found.extend(unusual.map(|(code, _)| *code));
        }
    }
}

const FUNCTIONS: [&str; 5] = ["ASC", "PEEK", "ABS", "INT", "SGN"];

fn varies(values: &[f64]) -> bool {
    values.iter().any(|value| *value != values[0])
}

/// `signs` are those of a relation, such as `<` and `>`.
fn apply(operator: &str, signs: &[&str], left: f64, right: f64) -> f64 {
    match operator {
        "OR" => (left as i32 | right as i32).into(),
        "AND" => (left as i32 & right as i32).into(),
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "^" => left.powi(right as i32),
        _ => {
            let outcomes = [("<", left < right), ("=", left == right), (">", left > right)];
            if outcomes.iter().any(|(sign, holds)| *holds && signs.contains(sign)) {
                -1.0
            } else {
                0.0
            }
        }
    }
}
