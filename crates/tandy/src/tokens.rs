//! Keywords, and how Extended BASIC turns a typed line into tokens and back.
//!
//! The family knows each keyword by the token that the Color Computer gives it, as that has nearly
//! all of them. Another model's [`Keywords`] say how it numbers them.

use typein_basic::ByteOrder;

/// How the machines store words, a program's links and line numbers among them.
pub const BYTE_ORDER: ByteOrder = ByteOrder::Big;

/// The token of the first statement, and of the first function.
pub const FIRST_TOKEN: u8 = 0x80;

/// The byte before a function's token, in Extended BASIC.
pub const FUNCTION_PREFIX: u8 = 0xff;

/// Declares a keyword table, and a module with a constant for each of its tokens.
macro_rules! keywords {
    ($(#[$doc:meta])* $table:ident, $module:ident: $($name:ident $text:literal)*) => {
        $(#[$doc])*
        pub const $table: &[&str] = &[$($text),*];

        /// A constant for each token of the table beside it.
        #[allow(missing_docs, reason = "each is named for its keyword")]
        pub mod $module {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Index { $($name),* }
            $(pub const $name: u8 = super::FIRST_TOKEN + Index::$name as u8;)*
        }
    };
}

keywords! {
    /// Statements and operators, in token order from [`FIRST_TOKEN`].
    STATEMENTS, token:
    FOR "FOR" GO "GO" REM "REM" APOSTROPHE "'" ELSE "ELSE" IF "IF" DATA "DATA" PRINT "PRINT"
    ON "ON" INPUT "INPUT" END "END" NEXT "NEXT" DIM "DIM" READ "READ" RUN "RUN" RESTORE "RESTORE"
    RETURN "RETURN" STOP "STOP" POKE "POKE" CONT "CONT" LIST "LIST" CLEAR "CLEAR" NEW "NEW"
    CLOAD "CLOAD" CSAVE "CSAVE" OPEN "OPEN" CLOSE "CLOSE" LLIST "LLIST" SET "SET" RESET "RESET"
    CLS "CLS" MOTOR "MOTOR" SOUND "SOUND" AUDIO "AUDIO" EXEC "EXEC" SKIPF "SKIPF" TAB "TAB("
    TO "TO" SUB "SUB" THEN "THEN" NOT "NOT" STEP "STEP" OFF "OFF" PLUS "+" MINUS "-" TIMES "*"
    DIVIDE "/" POWER "^" AND "AND" OR "OR" GREATER ">" EQUAL "=" LESS "<"
    DEL "DEL" EDIT "EDIT" TRON "TRON" TROFF "TROFF" DEF "DEF" LET "LET" LINE "LINE" PCLS "PCLS"
    PSET "PSET" PRESET "PRESET" SCREEN "SCREEN" PCLEAR "PCLEAR" COLOR "COLOR" CIRCLE "CIRCLE"
    PAINT "PAINT" GET "GET" PUT "PUT" DRAW "DRAW" PCOPY "PCOPY" PMODE "PMODE" PLAY "PLAY"
    DLOAD "DLOAD" RENUM "RENUM" FN "FN" USING "USING"
    DIR "DIR" DRIVE "DRIVE" FIELD "FIELD" FILES "FILES" KILL "KILL" LOAD "LOAD" LSET "LSET"
    MERGE "MERGE" RENAME "RENAME" RSET "RSET" SAVE "SAVE" WRITE "WRITE" VERIFY "VERIFY"
    UNLOAD "UNLOAD" DSKINI "DSKINI" BACKUP "BACKUP" COPY "COPY" DSKI "DSKI$" DSKO "DSKO$" DOS "DOS"
    WIDTH "WIDTH" PALETTE "PALETTE" HSCREEN "HSCREEN" LPOKE "LPOKE" HCLS "HCLS" HCOLOR "HCOLOR"
    HPAINT "HPAINT" HCIRCLE "HCIRCLE" HLINE "HLINE" HGET "HGET" HPUT "HPUT" HBUFF "HBUFF"
    HPRINT "HPRINT" ERR "ERR" BRK "BRK" LOCATE "LOCATE" HSTAT "HSTAT" HSET "HSET" HRESET "HRESET"
    HDRAW "HDRAW" CMP "CMP" RGB "RGB" ATTR "ATTR"
}

keywords! {
    /// Functions, in token order from [`FIRST_TOKEN`]. Each follows a [`FUNCTION_PREFIX`].
    FUNCTIONS, function:
    SGN "SGN" INT "INT" ABS "ABS" USR "USR" RND "RND" SIN "SIN" PEEK "PEEK" LEN "LEN" STR "STR$"
    VAL "VAL" ASC "ASC" CHR "CHR$" EOF "EOF" JOYSTK "JOYSTK" LEFT "LEFT$" RIGHT "RIGHT$"
    MID "MID$" POINT "POINT" INKEY "INKEY$" MEM "MEM"
    ATN "ATN" COS "COS" TAN "TAN" EXP "EXP" FIX "FIX" LOG "LOG" POS "POS" SQR "SQR" HEX "HEX$"
    VARPTR "VARPTR" INSTR "INSTR" TIMER "TIMER" PPOINT "PPOINT" STRING "STRING$"
    CVN "CVN" FREE "FREE" LOC "LOC" LOF "LOF" MKN "MKN$" AS "AS"
    LPEEK "LPEEK" BUTTON "BUTTON" HPOINT "HPOINT" ERNO "ERNO" ERLIN "ERLIN"
}

/// Which words are keywords, besides those of Extended BASIC. The others are plain names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    /// The disk ROM's words, such as `KILL` and `LOF`.
    pub disk: bool,
    /// The Color Computer 3's words, such as `WIDTH` and `RGB`.
    pub coco3: bool,
}

impl Vocabulary {
    /// Extended BASIC alone.
    pub const EXTENDED: Vocabulary = Vocabulary { disk: false, coco3: false };
    /// With the disk ROM.
    pub const DISK: Vocabulary = Vocabulary { disk: true, coco3: false };
    /// Every word.
    pub const ALL: Vocabulary = Vocabulary { disk: true, coco3: true };

    /// Whether it has the word with this token.
    pub fn has(self, table: &Table, code: u8) -> bool {
        code < table.first_disk || if code < table.first_coco3 { self.disk } else { self.coco3 }
    }
}

/// A model's statements and operators, or its functions.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// The words, in token order from [`FIRST_TOKEN`].
    pub words: &'static [&'static str],
    /// The token of the disk ROM's first word.
    pub first_disk: u8,
    /// The token after its last.
    pub first_coco3: u8,
}

/// The keywords of a model with Extended BASIC.
#[derive(Clone, Copy, Debug)]
pub struct Keywords {
    /// Statements and operators.
    pub statements: Table,
    /// Functions, each of which follows a [`FUNCTION_PREFIX`].
    pub functions: Table,
}

/// The keyword of a token, in a list that starts at [`FIRST_TOKEN`].
pub fn keyword(words: &[&'static str], code: u8) -> Option<&'static str> {
    words.get(usize::from(code.checked_sub(FIRST_TOKEN)?)).copied()
}

/// The token of a keyword, in a list that starts at [`FIRST_TOKEN`].
pub const fn token_of(words: &[&str], wanted: &str) -> Option<u8> {
    let mut index = 0;
    while index < words.len() {
        if words[index].as_bytes().eq_ignore_ascii_case(wanted.as_bytes()) {
            return Some(FIRST_TOKEN + index as u8);
        }
        index += 1;
    }
    None
}

// Every model with Extended BASIC numbers REM, the apostrophe, ELSE, DATA and PRINT alike.
impl Keywords {
    /// The keyword that `tokens` begins with, and how many bytes it takes.
    pub fn keyword(&self, tokens: &[u8]) -> Option<(&'static str, usize)> {
        match *tokens {
            [FUNCTION_PREFIX, code, ..] => Some((keyword(self.functions.words, code)?, 2)),
            [code, ..] => Some((keyword(self.statements.words, code)?, 1)),
            [] => None,
        }
    }

    /// The words that one line needs when nothing else is known of its program: the disk's or a
    /// Color Computer 3's if it uses one of theirs in a way that a name could not be used.
    pub fn vocabulary_for(&self, text: &[u8]) -> Vocabulary {
        let tokens = self.tokenise(text, Vocabulary::ALL);
        let mut needed = Vocabulary::EXTENDED;
        let (mut rest, mut begins_statement) = (&tokens[..], true);
        while let [first, after @ ..] = rest {
            let (word, length) = self.keyword(rest).unwrap_or_default();
            if begins_statement && length == 1 && *first >= self.statements.first_disk {
                let name = after.iter().take_while(|&&c| c.is_ascii_alphanumeric() || c == b'$');
                let (name, next) = after.split_at(name.count());
                let next = next.trim_ascii_start();
                let is_name = next.starts_with(b"(") || self.keyword(next) == Some(("=", 1));
                if !is_name || matches!((word, name), ("LSET" | "RSET", [_, .., b'$'])) {
                    let is_disk = *first < self.statements.first_coco3;
                    *if is_disk { &mut needed.disk } else { &mut needed.coco3 } = true;
                }
            }
            needed.disk |=
                matches!(word, "FREE" | "LOF" | "CVN" | "MKN$") && rest.get(2) == Some(&b'(');
            begins_statement = *first == b':'
                || matches!(word, "THEN" | "ELSE")
                || begins_statement && *first == b' ';
            rest = &rest[if *first == b'"' { quoted_length(rest) } else { 1 }..];
        }
        needed
    }

    /// Tokenises a line's body, which is what follows its number and the spaces after that.
    pub fn tokenise(&self, text: &[u8], vocabulary: Vocabulary) -> Vec<u8> {
        let mut tokens = Vec::with_capacity(text.len());
        let mut rest = text;
        let mut in_data = false;
        while let Some(&first) = rest.first() {
            let mut plain = 1;
            if first == b'"' {
                plain = quoted_length(rest);
            } else if in_data || first == b':' {
                in_data &= first != b':';
            } else if let Some((is_function, code, length)) = self.keyword_at(rest, vocabulary) {
                rest = &rest[length..];
                plain = 0;
                if is_function {
                    tokens.push(FUNCTION_PREFIX);
                } else {
                    if matches!(code, token::ELSE | token::APOSTROPHE) {
                        tokens.push(b':');
                    }
                    if matches!(code, token::REM | token::APOSTROPHE) {
                        plain = rest.len();
                    }
                    in_data = code == token::DATA;
                }
                tokens.push(code);
            } else if first.is_ascii_uppercase() {
                // No keyword is looked for inside a name, which is why SCORE is a legal one.
                let in_name = |byte: &&u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
                plain = rest.iter().take_while(in_name).count();
            }
            tokens.extend(&rest[..plain]);
            rest = &rest[plain..];
        }
        tokens
    }

    /// A line's body as `LIST` shows it, except that the ROM would also spell out graphics characters
    /// in strings, remarks and `DATA` as if they were tokens. A token with no keyword becomes `!`.
    pub fn detokenise(&self, tokens: &[u8]) -> Vec<u8> {
        let spelt = |table, code| keyword(table, code).unwrap_or("!").as_bytes();
        let mut text = Vec::with_capacity(tokens.len() * 2);
        let mut rest = tokens;
        let mut in_data = false;
        while !rest.is_empty() {
            let (shown, length) = match *rest {
                [b'"', ..] => (&rest[..quoted_length(rest)], quoted_length(rest)),
                [b':', token::ELSE | token::APOSTROPHE, ..] => (&[][..], 1),
                [byte, ..] if in_data || byte < FIRST_TOKEN => (&rest[..1], 1),
                [FUNCTION_PREFIX, code, ..] => (spelt(self.functions.words, code), 2),
                [code @ (token::REM | token::APOSTROPHE), ..] => {
                    text.extend(spelt(self.statements.words, code));
                    (&rest[1..], rest.len())
                }
                _ => (spelt(self.statements.words, rest[0]), 1),
            };
            in_data = (in_data || rest[0] == token::DATA) && rest[0] != b':';
            text.extend(shown);
            rest = &rest[length..];
        }
        text
    }

    /// The keyword that `text` begins with: whether it is a function, its token and its length.
    fn keyword_at(&self, text: &[u8], vocabulary: Vocabulary) -> Option<(bool, u8, usize)> {
        if text[0] == b'?' {
            return Some((false, token::PRINT, 1));
        }
        let find = |table: &Table, is_function: bool| {
            let words = table.words.iter().map(|word| word.as_bytes());
            words
                .zip(FIRST_TOKEN..=u8::MAX)
                .find(|&(word, code)| {
                    word[0] == text[0] && text.starts_with(word) && vocabulary.has(table, code)
                })
                .map(|(word, code)| (is_function, code, word.len()))
        };
        find(&self.statements, false).or_else(|| find(&self.functions, true))
    }
}

/// The length of the string literal that `text` begins with, whose closing quote is optional.
pub fn quoted_length(text: &[u8]) -> usize {
    text[1..].iter().position(|&byte| byte == b'"').map_or(text.len(), |inside| inside + 2)
}
