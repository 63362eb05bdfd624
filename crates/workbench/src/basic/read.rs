//! Splits a tokenised line as the interpreter reads it, skipping spaces even inside names.

use typein_basic::MAX_LINE_NUMBER;

use super::dialect::{Dialect, quoted_length, verbatim_length};
use super::syntax::{Name, Shape, Statement, Token, with_depths};

/// Statements for disks and tapes that take letters as options.
const FILE_COMMANDS: &[&str] = &[
    "BACKUP",
    "CLOAD",
    "COLLECT",
    "COPY",
    "CSAVE",
    "DIRECTORY",
    "DLOAD",
    "DSAVE",
    "HEADER",
    "LOAD",
    "MERGE",
    "RENAME",
    "RUN",
    "SAVE",
    "SCRATCH",
];

struct Reader<'a> {
    dialect: Dialect,
    rest: &'a [u8],
    statements: Vec<Statement>,
    tokens: Vec<Token>,
}

pub(super) fn read_line(dialect: Dialect, tokens: &[u8]) -> Vec<Statement> {
    let mut reader = Reader { dialect, rest: tokens, statements: Vec::new(), tokens: Vec::new() };
    while let Some(byte) = reader.peek() {
        reader.token(byte);
    }
    reader.end_statement();
    reader.statements
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<u8> {
        while let [b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied()
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.peek().filter(|&byte| wanted(byte)).inspect(|_| self.rest = &self.rest[1..])
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> Vec<u8> {
        std::iter::from_fn(|| self.take_if(|byte| wanted(&byte))).collect()
    }

    fn take_word(&mut self, wanted: &[&str]) -> Option<&'static str> {
        self.peek();
        let (word, length) = self.dialect.word_at(self.rest)?;
        wanted.contains(&word).then(|| self.rest = &self.rest[length..]).map(|()| word)
    }

    fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|byte| byte.is_ascii_digit())
    }

    fn first_word(&self) -> &'static str {
        self.tokens.first().map_or("", Token::word)
    }

    fn token(&mut self, byte: u8) {
        if let Some((word, length)) = self.dialect.word_at(self.rest) {
            self.rest = &self.rest[length..];
            return self.word(word);
        }
        let token = match byte {
            b'"' => {
                let (literal, rest) = self.rest.split_at(quoted_length(self.rest));
                self.rest = rest;
                Token::Text(literal[1..].strip_suffix(b"\"").unwrap_or(&literal[1..]).to_vec())
            }
            b'A'..=b'Z' => self.name(),
            b'0'..=b'9' | b'.' => self.decimal(),
            b'&' if self.dialect.is_coco() => self.hexadecimal(),
            _ => {
                self.rest = &self.rest[1..];
                if byte == b':' {
                    return self.end_statement();
                }
                Token::Sign(byte)
            }
        };
        self.tokens.push(token);
    }

    fn word(&mut self, mut word: &'static str) {
        if word == "GO" {
            word = match self.take_word(&["TO", "SUB"]) {
                Some("TO") => "GOTO",
                Some(_) => "GOSUB",
                None => word,
            };
        }
        if word == "GOTO" && self.first_word() == "IF" {
            // To the Color Computer it is just another way to say THEN.
            if self.dialect.is_coco() {
                return self.word("THEN");
            }
            self.tokens.push(Token::Word("THEN"));
            self.end_statement();
        }
        self.tokens.push(Token::Word(word));
        if let Some(length) = verbatim_length(word, self.rest) {
            self.tokens.push(Token::Verbatim(self.rest[..length].to_vec()));
            self.rest = &self.rest[length..];
        }
        match (self.first_word(), word) {
            ("IF", "THEN") | ("ELSE", _) => {
                self.end_statement();
                if self.at_digit() {
                    self.word("GOTO");
                }
            }
            ("ON", "GOTO" | "GOSUB") => {
                self.line_reference();
                while let Some(comma) = self.take_if(|byte| byte == b',') {
                    self.tokens.push(Token::Sign(comma));
                    self.line_reference();
                }
            }
            (_, "GOTO" | "GOSUB") => self.line_reference(),
            (_, "RUN") if self.at_digit() => self.line_reference(),
            _ => {}
        }
    }

    /// Reads a line's number. No digits mean 0.
    fn line_reference(&mut self) {
        let digits = self.take_while(u8::is_ascii_digit);
        self.tokens.push(line_number(&digits).map_or(Token::Number(digits), Token::Line));
    }

    fn name(&mut self) -> Token {
        let letters = self.take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        let has_integers = !self.dialect.is_coco();
        let suffix = self.take_if(|byte| byte == b'$' || byte == b'%' && has_integers);
        let shape = match self.peek() {
            _ if self.tokens.last() == Some(&Token::Word("FN")) => Shape::Function,
            Some(b'(') => Shape::Array,
            _ => Shape::Scalar,
        };
        Token::Name(Name { letters, suffix, shape })
    }

    fn decimal(&mut self) -> Token {
        let mut number = self.take_while(u8::is_ascii_digit);
        if let Some(point) = self.take_if(|byte| byte == b'.') {
            number.push(point);
            number.extend(self.take_while(u8::is_ascii_digit));
        }
        if let Some(exponent) = self.take_if(|byte| byte == b'E') {
            number.push(exponent);
            let sign = self.take_word(&["+", "-"]);
            number.extend(sign.map(|sign| self.dialect.tokens_of(sign)).unwrap_or_default());
            number.extend(self.take_while(u8::is_ascii_digit));
        }
        Token::Number(number)
    }

    /// `&H` and hexadecimal digits, or `&O` or `&` and octal ones.
    fn hexadecimal(&mut self) -> Token {
        let mut number = Vec::from_iter(self.take_if(|byte| byte == b'&'));
        number.extend(self.take_if(|byte| byte == b'H' || byte == b'O'));
        let is_hex = number.ends_with(b"H");
        number.extend(self.take_while(|byte| match byte {
            b'0'..=b'7' => true,
            b'8'..=b'9' | b'A'..=b'F' => is_hex,
            _ => false,
        }));
        Token::Number(number)
    }

    fn end_statement(&mut self) {
        let mut tokens = std::mem::take(&mut self.tokens);
        if let [Token::Word("RESTORE" | "TRAP" | "RESUME"), only] = &mut tokens[..]
            && let Token::Number(digits) = only
            && let Some(number) = line_number(digits)
        {
            *only = Token::Line(number);
        }
        mark_options(self.dialect, &mut tokens);
        self.statements.push(Statement(tokens));
    }
}

fn line_number(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0_u16, |number, &digit| {
        let value = char::from(digit).to_digit(10)? as u16;
        number.checked_mul(10)?.checked_add(value).filter(|&number| number <= MAX_LINE_NUMBER)
    })
}

/// Corrects the names that are not what they seem: options, and arrays with no brackets.
fn mark_options(dialect: Dialect, tokens: &mut [Token]) {
    let word = tokens.first().map_or("", Token::word);
    let moves_block = dialect.is_coco()
        && matches!(word, "GET" | "PUT")
        && matches!(tokens.get(1), Some(Token::Sign(b'(' | b'@') | Token::Word("-")));
    let outer_names: Vec<usize> = with_depths(tokens)
        .enumerate()
        .filter(|(_, (depth, token))| *depth == 0 && matches!(token, Token::Name(_)))
        .map(|(at, _)| at)
        .collect();
    for (count, at) in outer_names.into_iter().enumerate() {
        let follows_mode = at >= 2 && matches!(tokens[at - 2].word(), "PSET" | "PRESET");
        let Token::Name(name) = &mut tokens[at] else { continue };
        let is_option = match word {
            _ if moves_block && count == 0 => {
                name.shape = Shape::Array;
                false
            }
            _ if name.suffix.is_some() => false,
            "LINE" | "HLINE" => follows_mode,
            "LOAD" | "SAVE" | "RUN" if !dialect.is_coco() => false,
            _ if FILE_COMMANDS.contains(&word) => {
                !dialect.is_coco() || matches!(name.letters[..], [b'A' | b'M' | b'R'])
            }
            _ => moves_block,
        };
        if is_option {
            tokens[at] = Token::Option(std::mem::take(&mut name.letters));
        }
    }
}
