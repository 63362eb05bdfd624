//! Expressions as trees, grouped as the interpreter groups them.

use crate::{LONGEST_TYPED, Language, Name, Shape, Token};

/// No expression is looked for in more tokens than this, which bounds the depth of a tree.
const MOST_TOKENS: usize = 2 * LONGEST_TYPED;
/// The comparisons, by the bits of `>`, `=` and `<`.
const RELATIONS: [&str; 7] = [">", "=", ">=", "<", "<>", "<=", "<=>"];
const NOT: u8 = 3;
const RELATION: u8 = 4;
const NEGATION: u8 = 7;

/// An expression, without its brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    /// A number as it is stored.
    Number(Vec<u8>),
    /// A string, without its quotes.
    Text(Vec<u8>),
    /// A variable, an array's element or a call of the program's own function.
    Name(Name, Vec<Expression>),
    /// A built-in function and its arguments. The digit of `USR1` is not kept.
    Call(&'static str, Vec<Expression>),
    /// `-`, `+` or `NOT`, and its operand.
    Unary(&'static str, Box<Expression>),
    /// An operator and its operands. A comparison of two signs is `<>`, `<=` or `>=`.
    Binary(&'static str, Box<Expression>, Box<Expression>),
}

/// Where some tokens stop making sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misread {
    /// The token, or the count of them all if they stop short.
    pub at: usize,
    /// What should be there.
    pub wanted: &'static str,
}

/// Reads tokens from left to right.
pub(crate) struct Reader<'a> {
    pub language: &'a Language,
    pub tokens: &'a [Token],
    pub at: usize,
}

impl Language {
    /// The expression that is all of `tokens`.
    pub fn expression(&self, tokens: &[Token]) -> Result<Expression, Misread> {
        let mut reader = Reader { language: self, tokens, at: 0 };
        let expression = reader.expression()?;
        reader.end().map(|()| expression)
    }
}

impl Reader<'_> {
    pub fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at)
    }

    pub fn misread(&self, wanted: &'static str) -> Misread {
        Misread { at: self.at, wanted }
    }

    pub fn take(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == Some(token);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    pub fn expect(&mut self, token: &Token, wanted: &'static str) -> Result<(), Misread> {
        if self.take(token) { Ok(()) } else { Err(self.misread(wanted)) }
    }

    pub fn end(&self) -> Result<(), Misread> {
        self.peek().map_or(Ok(()), |_| Err(self.misread("an operator or the statement's end")))
    }

    pub fn expression(&mut self) -> Result<Expression, Misread> {
        if self.tokens.len() > MOST_TOKENS {
            return Err(Misread { at: MOST_TOKENS, wanted: "the end of so long a statement" });
        }
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, level: u8) -> Result<Expression, Misread> {
        let mut left = self.operand()?;
        loop {
            let mut operator = self.peek().map_or("", Token::word);
            let own_level = precedence(operator);
            if own_level <= level {
                return Ok(left);
            }
            if own_level == RELATION {
                operator = self.relation()?;
            } else {
                self.at += 1;
            }
            left = Expression::binary(left, operator, self.tighter_than(own_level)?);
        }
    }

    fn relation(&mut self) -> Result<&'static str, Misread> {
        let mut bits = 0;
        while let Some(sign) = self.peek().filter(|token| token.is_relation()) {
            let bit = RELATIONS.iter().position(|it| *it == sign.word()).map_or(0, |at| at + 1);
            if bits & bit != 0 {
                return Err(self.misread("a value"));
            }
            (bits, self.at) = (bits | bit, self.at + 1);
        }
        Ok(RELATIONS[bits - 1])
    }

    pub fn operand(&mut self) -> Result<Expression, Misread> {
        let no_value = self.misread("a value");
        let token = self.peek().ok_or(no_value)?.clone();
        self.at += 1;
        let opening = Token::Sign(b'(');
        Ok(match token {
            Token::Number(digits) => Expression::Number(digits),
            Token::Text(text) => Expression::Text(text),
            Token::Name(name) if self.take(&opening) => Expression::Name(name, self.arguments()?),
            Token::Name(name) => Expression::Name(name, Vec::new()),
            Token::Word("FN") if matches!(self.peek(), Some(Token::Name(_))) => self.operand()?,
            Token::Word("NOT") => Expression::Unary("NOT", Box::new(self.tighter_than(NOT)?)),
            Token::Word(sign @ ("-" | "+")) => {
                Expression::Unary(sign, Box::new(self.tighter_than(NEGATION)?))
            }
            Token::Sign(b'(') => {
                let inner = self.tighter_than(0)?;
                self.expect(&Token::Sign(b')'), "a closing bracket")?;
                inner
            }
            Token::Word(word) if self.language.is_function(word) => {
                if word == "USR" && matches!(self.peek(), Some(Token::Number(_))) {
                    self.at += 1;
                }
                if word.ends_with('(') || self.take(&opening) {
                    Expression::Call(word, self.arguments()?)
                } else if self.language.is_bare_function(word) {
                    Expression::Call(word, Vec::new())
                } else {
                    return Err(self.misread("an opening bracket"));
                }
            }
            _ => return Err(no_value),
        })
    }

    fn arguments(&mut self) -> Result<Vec<Expression>, Misread> {
        let mut arguments = vec![self.tighter_than(0)?];
        while self.take(&Token::Sign(b',')) {
            arguments.push(self.tighter_than(0)?);
        }
        self.expect(&Token::Sign(b')'), "a closing bracket").map(|()| arguments)
    }
}

/// How tightly an operator binds, or 0 if it is none.
pub(crate) fn precedence(operator: &str) -> u8 {
    match operator {
        "OR" => 1,
        "AND" => 2,
        _ if RELATIONS.contains(&operator) => RELATION,
        "+" | "-" => 5,
        "*" | "/" => 6,
        "^" => 8,
        _ => 0,
    }
}

impl Expression {
    /// Two operands and what joins them.
    pub fn binary(left: Expression, operator: &'static str, right: Expression) -> Expression {
        Expression::Binary(operator, Box::new(left), Box::new(right))
    }

    /// The operator of a comparison that holds just when this one does not.
    pub fn opposite(relation: &str) -> Option<&'static str> {
        let bits = RELATIONS.iter().position(|it| *it == relation)? + 1;
        RELATIONS.get((7 - bits).checked_sub(1)?).copied()
    }

    /// It and every expression in it.
    pub fn parts(&self) -> Vec<&Expression> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Expression::Number(_) | Expression::Text(_) => {}
                Expression::Name(_, inner) | Expression::Call(_, inner) => parts.extend(inner),
                Expression::Unary(_, inner) => parts.push(inner),
                Expression::Binary(_, left, right) => parts.extend([&**left, right]),
            }
            next += 1;
        }
        parts
    }

    /// Its tokens, with the brackets that it needs.
    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        self.write(0, &mut tokens);
        tokens
    }

    /// It gets brackets unless it binds more tightly than `level`.
    fn write(&self, level: u8, tokens: &mut Vec<Token>) {
        let own_level = match self {
            Expression::Unary("NOT", _) => NOT,
            Expression::Unary(..) => NEGATION,
            Expression::Binary(operator, ..) => precedence(operator),
            _ => u8::MAX,
        };
        tokens.extend((own_level <= level).then_some(Token::Sign(b'(')));
        match self {
            Expression::Number(digits) => tokens.push(Token::Number(digits.clone())),
            Expression::Text(text) => tokens.push(Token::Text(text.clone())),
            Expression::Name(name, arguments) => {
                tokens.extend((name.shape == Shape::Function).then_some(Token::Word("FN")));
                tokens.push(Token::Name(name.clone()));
                write_arguments(arguments, tokens);
            }
            Expression::Call(word, arguments) => {
                tokens.push(Token::Word(word));
                write_arguments(arguments, tokens);
            }
            Expression::Unary(operator, operand) => {
                tokens.push(Token::Word(operator));
                operand.write(own_level, tokens);
            }
            Expression::Binary(operator, left, right) => {
                left.write(own_level - 1, tokens);
                if own_level == RELATION {
                    tokens.extend((0..operator.len()).map(|at| Token::Word(&operator[at..=at])));
                } else {
                    tokens.push(Token::Word(operator));
                }
                right.write(own_level, tokens);
            }
        }
        tokens.extend((own_level <= level).then_some(Token::Sign(b')')));
    }
}

fn write_arguments(arguments: &[Expression], tokens: &mut Vec<Token>) {
    for (index, argument) in arguments.iter().enumerate() {
        if index > 0 {
            tokens.push(Token::Sign(b','));
        } else if tokens.last().is_none_or(|word| word.nesting() == 0) {
            tokens.push(Token::Sign(b'('));
        }
        argument.write(0, tokens);
    }
    tokens.extend((!arguments.is_empty()).then_some(Token::Sign(b')')));
}
