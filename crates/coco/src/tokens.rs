//! The keywords, and how the ROM turns a typed line into tokens and back.

use typein_basic::ByteOrder;

/// How the machine stores words, a program's links and line numbers among them.
pub const BYTE_ORDER: ByteOrder = ByteOrder::Big;

/// Where a program begins at power-on.
pub const PROGRAM_START: u16 = 0x1e01;

/// The token of the first statement, and of the first function.
pub const FIRST_TOKEN: u8 = 0x80;

/// The byte before a function's token.
pub const FUNCTION_PREFIX: u8 = 0xff;

/// Declares a keyword table, and a module with a constant for each of its tokens.
macro_rules! keywords {
    ($(#[$doc:meta])* $table:ident, $module:ident: $($name:ident $text:literal)*) => {
        $(#[$doc])*
        pub const $table: &[&str] = &[$($text),*];

        #[allow(dead_code, reason = "some keywords are only ever refused, by their range")]
        pub(crate) mod $module {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Place { $($name),* }
            $(pub const $name: u8 = super::FIRST_TOKEN + Place::$name as u8;)*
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

/// Which words are keywords, besides those of Extended Color BASIC. The others are plain names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    /// The disk ROM's words, such as `WRITE` and `AS`.
    pub disk: bool,
    /// The Color Computer 3's words, such as `WIDTH` and `RGB`.
    pub coco3: bool,
}

impl Vocabulary {
    /// Extended Color BASIC alone.
    pub const EXTENDED: Vocabulary = Vocabulary { disk: false, coco3: false };
    /// With the disk ROM.
    pub const DISK: Vocabulary = Vocabulary { disk: true, coco3: false };
    /// A Color Computer 3 with the disk ROM: every word.
    pub const ALL: Vocabulary = Vocabulary { disk: true, coco3: true };

    /// The words that one line needs when nothing else is known of its program: the disk's or a
    /// Color Computer 3's if it uses one of theirs in a way that a name could not be used.
    pub fn for_line(text: &[u8]) -> Vocabulary {
        let tokens = tokenise(text, Vocabulary::ALL);
        let mut needed = Vocabulary::EXTENDED;
        let (mut rest, mut begins_statement) = (&tokens[..], true);
        while let [first, after @ ..] = rest {
            if begins_statement && (token::DIR..=token::ATTR).contains(first) {
                let name = after.iter().take_while(|&&c| c.is_ascii_alphanumeric() || c == b'$');
                let next = after[name.count()..].trim_ascii_start().first();
                if !matches!(next, Some(&(token::EQUAL | b'('))) {
                    *if *first < token::WIDTH { &mut needed.disk } else { &mut needed.coco3 } =
                        true;
                }
            }
            needed.disk |= matches!(
                rest,
                [
                    FUNCTION_PREFIX,
                    function::FREE | function::LOF | function::CVN | function::MKN,
                    b'(',
                    ..
                ]
            );
            begins_statement = matches!(*first, b':' | token::THEN | token::ELSE)
                || begins_statement && *first == b' ';
            rest = &rest[if *first == b'"' { quoted_length(rest) } else { 1 }..];
        }
        needed
    }

    /// Whether it has the statement or operator with this token.
    pub fn has_statement(self, code: u8) -> bool {
        self.has(code, token::DIR, token::WIDTH)
    }

    /// Whether it has the function with this token.
    pub fn has_function(self, code: u8) -> bool {
        self.has(code, function::CVN, function::LPEEK)
    }

    fn has(self, code: u8, first_disk: u8, first_coco3: u8) -> bool {
        code < first_disk || if code < first_coco3 { self.disk } else { self.coco3 }
    }
}

/// The keyword of a token in [`STATEMENTS`] or [`FUNCTIONS`].
pub fn keyword(table: &[&'static str], code: u8) -> Option<&'static str> {
    table.get(usize::from(code.checked_sub(FIRST_TOKEN)?)).copied()
}

/// Tokenises a line's body, which is what follows its number and the spaces after that.
pub fn tokenise(text: &[u8], vocabulary: Vocabulary) -> Vec<u8> {
    let mut tokens = Vec::with_capacity(text.len());
    let mut rest = text;
    let mut in_data = false;
    while let Some(&first) = rest.first() {
        let mut plain = 1;
        if first == b'"' {
            plain = quoted_length(rest);
        } else if in_data || first == b':' {
            in_data &= first != b':';
        } else if let Some((is_function, code, length)) = keyword_at(rest, vocabulary) {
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
pub fn detokenise(tokens: &[u8]) -> Vec<u8> {
    let spelt = |table, code| keyword(table, code).unwrap_or("!").as_bytes();
    let mut text = Vec::with_capacity(tokens.len() * 2);
    let mut rest = tokens;
    let mut in_data = false;
    while !rest.is_empty() {
        let (shown, length) = match *rest {
            [b'"', ..] => (&rest[..quoted_length(rest)], quoted_length(rest)),
            [b':', token::ELSE | token::APOSTROPHE, ..] => (&[][..], 1),
            [byte, ..] if in_data || byte < FIRST_TOKEN => (&rest[..1], 1),
            [FUNCTION_PREFIX, code, ..] => (spelt(FUNCTIONS, code), 2),
            [code @ (token::REM | token::APOSTROPHE), ..] => {
                text.extend(spelt(STATEMENTS, code));
                (&rest[1..], rest.len())
            }
            _ => (spelt(STATEMENTS, rest[0]), 1),
        };
        in_data = (in_data || rest[0] == token::DATA) && rest[0] != b':';
        text.extend(shown);
        rest = &rest[length..];
    }
    text
}

/// The length of the string literal that `text` begins with, whose closing quote is optional.
fn quoted_length(text: &[u8]) -> usize {
    text[1..].iter().position(|&byte| byte == b'"').map_or(text.len(), |inside| inside + 2)
}

/// The keyword that `text` begins with: whether it is a function, its token and its length.
fn keyword_at(text: &[u8], vocabulary: Vocabulary) -> Option<(bool, u8, usize)> {
    if text[0] == b'?' {
        return Some((false, token::PRINT, 1));
    }
    let find = |table: &[&str], known: fn(Vocabulary, u8) -> bool| {
        let mut words = table.iter().map(|word| word.as_bytes()).zip(FIRST_TOKEN..=u8::MAX);
        words
            .find(|&(word, code)| {
                word[0] == text[0] && text.starts_with(word) && known(vocabulary, code)
            })
            .map(|(word, code)| (code, word.len()))
    };
    match find(STATEMENTS, Vocabulary::has_statement) {
        Some((code, length)) => Some((false, code, length)),
        None => {
            find(FUNCTIONS, Vocabulary::has_function).map(|(code, length)| (true, code, length))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_have_the_roms_codes() {
        let codes = [token::SOUND, token::DEL, token::DIR, token::WIDTH, token::ATTR];
        assert_eq!(codes, [0xa0, 0xb5, 0xce, 0xe2, 0xf8]);
        assert_eq!([function::ATN, function::CVN, function::LPEEK], [0x94, 0xa2, 0xa8]);
    }

    #[test]
    fn keywords_are_not_found_inside_names() {
        assert_eq!(tokenise(b"SCORE=ATOB", Vocabulary::EXTENDED), b"SCORE\xb3ATOB");
        assert_eq!(tokenise(b"FORI=1TO9", Vocabulary::EXTENDED), b"\x80I\xb31\xa59");
    }

    #[test]
    fn disk_words_are_names_without_the_disk() {
        assert_eq!(tokenise(b"AS", Vocabulary::EXTENDED), b"AS");
        assert_eq!(tokenise(b"AS", Vocabulary::DISK), b"\xff\xa7");
    }

    #[test]
    fn a_line_lists_as_it_was_typed() {
        let lines: [&[u8]; 3] = [
            b"IF A THEN PRINT\"\x8f:ELSE\"ELSE 10'\x80 PRINT",
            b"DATA PRINT,\x9f,\":\":A=ASC(\"",
            b"A=1:ELSE:REM FOR",
        ];
        for line in lines {
            assert_eq!(detokenise(&tokenise(line, Vocabulary::ALL)), line);
        }
    }
}
