//! The Color Computer's keywords.

use typein_tandy::tokens::{FUNCTIONS, Keywords, STATEMENTS, Table, function, token};

/// Where a program begins at power-on.
pub const PROGRAM_START: u16 = 0x1e01;

/// The words of Extended Color BASIC, of the disk ROM and of the Color Computer 3.
pub const KEYWORDS: Keywords = Keywords {
    statements: Table { words: STATEMENTS, first_disk: token::DIR, first_coco3: token::WIDTH },
    functions: Table { words: FUNCTIONS, first_disk: function::CVN, first_coco3: function::LPEEK },
};

#[cfg(test)]
mod tests {
    use typein_tandy::tokens::Vocabulary;

    use super::*;

    #[test]
    fn tokens_have_the_roms_codes() {
        let codes = [token::SOUND, token::DEL, token::DIR, token::WIDTH, token::ATTR];
        assert_eq!(codes, [0xa0, 0xb5, 0xce, 0xe2, 0xf8]);
        assert_eq!([function::ATN, function::CVN, function::LPEEK], [0x94, 0xa2, 0xa8]);
    }

    #[test]
    fn keywords_are_not_found_inside_names() {
        assert_eq!(KEYWORDS.tokenise(b"SCORE=ATOB", Vocabulary::EXTENDED), b"SCORE\xb3ATOB");
        assert_eq!(KEYWORDS.tokenise(b"FORI=1TO9", Vocabulary::EXTENDED), b"\x80I\xb31\xa59");
    }

    #[test]
    fn disk_words_are_names_without_the_disk() {
        assert_eq!(KEYWORDS.tokenise(b"AS", Vocabulary::EXTENDED), b"AS");
        assert_eq!(KEYWORDS.tokenise(b"AS", Vocabulary::DISK), b"\xff\xa7");
    }

    #[test]
    fn a_line_lists_as_it_was_typed() {
        let lines: [&[u8]; 3] = [
            b"IF A THEN PRINT\"\x8f:ELSE\"ELSE 10'\x80 PRINT",
            b"DATA PRINT,\x9f,\":\":A=ASC(\"",
            b"A=1:ELSE:REM FOR",
        ];
        for line in lines {
            assert_eq!(KEYWORDS.detokenise(&KEYWORDS.tokenise(line, Vocabulary::ALL)), line);
        }
    }
}
