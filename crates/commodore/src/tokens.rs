//! The keywords of BASIC V2 and 3.5, and the conversion of one line between PETSCII and tokens.

use crate::petscii::SHIFTED;

macro_rules! keywords {
    ($($name:ident $text:literal)*) => {
        /// Every keyword in token order. The first is [`END`], `$80`.
        const KEYWORDS: &[&str] = &[$($text),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name),* }

        $(
            #[doc = concat!("The token of `", $text, "`.")]
            pub const $name: u8 = 0x80 + Position::$name as u8;
        )*
    };
}

keywords! {
    END "END" FOR "FOR" NEXT "NEXT" DATA "DATA" INPUT_FILE "INPUT#" INPUT "INPUT" DIM "DIM"
    READ "READ" LET "LET" GOTO "GOTO" RUN "RUN" IF "IF" RESTORE "RESTORE" GOSUB "GOSUB"
    RETURN "RETURN" REM "REM"

    STOP "STOP" ON "ON" WAIT "WAIT" LOAD "LOAD" SAVE "SAVE" VERIFY "VERIFY" DEF "DEF" POKE "POKE"
    PRINT_FILE "PRINT#" PRINT "PRINT" CONT "CONT" LIST "LIST" CLR "CLR" CMD "CMD" SYS "SYS"
    OPEN "OPEN"

    CLOSE "CLOSE" GET "GET" NEW "NEW" TAB "TAB(" TO "TO" FN "FN" SPC "SPC(" THEN "THEN" NOT "NOT"
    STEP "STEP" PLUS "+" MINUS "-" TIMES "*" DIVIDE "/" POWER "^" AND "AND"

    OR "OR" GREATER ">" EQUAL "=" LESS "<" SGN "SGN" INT "INT" ABS "ABS" USR "USR" FRE "FRE"
    POS "POS" SQR "SQR" RND "RND" LOG "LOG" EXP "EXP" COS "COS" SIN "SIN"

    TAN "TAN" ATN "ATN" PEEK "PEEK" LEN "LEN" STR "STR$" VAL "VAL" ASC "ASC" CHR "CHR$"
    LEFT "LEFT$" RIGHT "RIGHT$" MID "MID$" GO "GO" RGR "RGR" RCLR "RCLR" RLUM "RLUM" JOY "JOY"

    RDOT "RDOT" DEC "DEC" HEX "HEX$" ERR "ERR$" INSTR "INSTR" ELSE "ELSE" RESUME "RESUME"
    TRAP "TRAP" TRON "TRON" TROFF "TROFF" SOUND "SOUND" VOL "VOL" AUTO "AUTO" PUDEF "PUDEF"
    GRAPHIC "GRAPHIC" PAINT "PAINT"

    CHAR "CHAR" BOX "BOX" CIRCLE "CIRCLE" GSHAPE "GSHAPE" SSHAPE "SSHAPE" DRAW "DRAW"
    LOCATE "LOCATE" COLOR "COLOR" SCNCLR "SCNCLR" SCALE "SCALE" HELP "HELP" DO "DO" LOOP "LOOP"
    EXIT "EXIT" DIRECTORY "DIRECTORY" DSAVE "DSAVE"

    DLOAD "DLOAD" HEADER "HEADER" SCRATCH "SCRATCH" COLLECT "COLLECT" COPY "COPY" RENAME "RENAME"
    BACKUP "BACKUP" DELETE "DELETE" RENUMBER "RENUMBER" KEY "KEY" MONITOR "MONITOR" USING "USING"
    UNTIL "UNTIL" WHILE "WHILE"
}

/// The token of the constant pi, which is also its PETSCII code.
pub const PI: u8 = 0xFF;

/// A version of Commodore BASIC. Each has the keywords of the one before, and adds to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// BASIC V2, of the VIC-20 and the C64. Its last keyword is [`GO`].
    V2,
    /// BASIC 3.5, of the C16 and the Plus/4.
    V3_5,
}

impl Version {
    /// Its keywords in token order, from [`END`].
    pub fn keywords(self) -> &'static [&'static str] {
        match self {
            Version::V2 => &KEYWORDS[..=usize::from(GO - END)],
            Version::V3_5 => KEYWORDS,
        }
    }

    /// The keyword that `token` stands for.
    pub fn keyword(self, token: u8) -> Option<&'static str> {
        self.keywords().get(usize::from(token.checked_sub(END)?)).copied()
    }

    /// The token that the ROM finds at the start of `text`, and how many bytes spell it.
    ///
    /// The first keyword in token order wins. It is spelt in full, or cut short at a shifted letter.
    pub fn keyword_at(self, text: &[u8]) -> Option<(u8, usize)> {
        if text.first() == Some(&b'?') {
            return Some((PRINT, 1));
        }
        self.keywords().iter().zip(END..=u8::MAX).find_map(|(word, token)| {
            let word = word.as_bytes();
            let same = word.iter().zip(text).take_while(|(a, b)| a == b).count();
            if same == word.len() {
                return Some((token, same));
            }
            let cut = same > 0
                && same + 1 < word.len()
                && text.get(same) == Some(&(word[same] | SHIFTED));
            cut.then_some((token, same + 1))
        })
    }

    /// Tokenises the PETSCII text that follows a line's number.
    ///
    /// As in the ROM, leading spaces are dropped, and so are shifted characters that are neither part
    /// of an abbreviation nor in a string, a remark or DATA.
    pub fn tokenise(self, text: &[u8]) -> Vec<u8> {
        let mut rest = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let mut tokens = Vec::with_capacity(rest.len());
        let mut verbatim = Verbatim::default();
        while let Some(&first) = rest.first() {
            let (byte, length) = if verbatim.applies() || first == PI {
                (first, 1)
            } else if first >= SHIFTED {
                rest = &rest[1..];
                continue;
            } else {
                self.keyword_at(rest).unwrap_or((first, 1))
            };
            verbatim.pass(byte);
            tokens.push(byte);
            rest = &rest[length..];
        }
        tokens
    }

    /// Spells out the keywords of one line's body, giving PETSCII.
    ///
    /// Shifted characters in remarks and DATA stay as they are, though LIST shows them as keywords.
    pub fn detokenise(self, tokens: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(tokens.len() * 2);
        let mut verbatim = Verbatim::default();
        for &byte in tokens {
            match self.keyword(byte).filter(|_| !verbatim.applies()) {
                Some(word) => text.extend_from_slice(word.as_bytes()),
                None => text.push(byte),
            }
            verbatim.pass(byte);
        }
        text
    }
}

/// Tracks the parts of a line where bytes stand for themselves.
#[derive(Default)]
struct Verbatim {
    quoted: bool,
    data: bool,
    remark: bool,
}

impl Verbatim {
    fn applies(&self) -> bool {
        self.quoted || self.data || self.remark
    }

    fn pass(&mut self, byte: u8) {
        match byte {
            b'"' => self.quoted = !self.quoted,
            b':' if !self.quoted => self.data = false,
            DATA if !self.applies() => self.data = true,
            REM if !self.applies() => self.remark = true,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Version::{V2, V3_5};
    use super::*;

    /// Small letters are unshifted and capitals shifted, as in published listings.
    fn petscii(text: &str) -> Vec<u8> {
        let code = |byte: u8| match byte {
            b'A'..=b'Z' => byte | SHIFTED,
            _ => byte.to_ascii_uppercase(),
        };
        text.bytes().map(code).collect()
    }

    #[test]
    fn tokens_have_their_places() {
        assert_eq!((STOP, CLOSE, OR, TAN, RDOT), (0x90, 0xA0, 0xB0, 0xC0, 0xD0));
        assert_eq!((CHAR, DLOAD, WHILE), (0xE0, 0xF0, 0xFD));
    }

    #[test]
    fn the_first_keyword_in_token_order_wins() {
        assert_eq!(
            V3_5.tokenise(&petscii("pOgOpRiNtA?")),
            [POKE, GOTO, PRINT_FILE, INPUT_FILE, TAB, PRINT]
        );
        assert_eq!(V3_5.tokenise(&petscii("score")), [b'S', b'C', OR, b'E']);
        assert_eq!(V3_5.tokenise(&petscii("  dO")), [b'D']);
    }

    #[test]
    fn the_later_words_are_names_in_v2() {
        assert_eq!(
            V2.tokenise(&petscii("do=joy:go")),
            [b'D', b'O', EQUAL, b'J', b'O', b'Y', b':', GO]
        );
        assert_eq!((V2.keyword(GO), V2.keyword(RGR)), (Some("GO"), None));
    }

    #[test]
    fn strings_data_and_remarks_are_left_alone() {
        let text = petscii("data to,\"a:b\"Z:print\"orZ\":rem to:Z");
        let tokens = V3_5.tokenise(&text);
        assert_eq!(tokens.len(), text.len() - 3 - 4 - 2);
        assert_eq!(V3_5.detokenise(&tokens), text);
    }
}
