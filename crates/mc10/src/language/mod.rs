//! Micro Color BASIC, described for the tools.

mod addresses;

use typein_language::InputPort::{Column, KeyCode, Keyboard};
use typein_language::{
    Behaviour, Clue, Form, InputMap, Keywords, Language, MemoryMap, Options, TextRules,
};
use typein_machine::Kind;
use typein_tandy::language as family;
use typein_tandy::tokens::keyword;

use crate::tokens::{KEYWORDS, LONGEST_LINE, PROGRAM_START, detokenise, tokenise};

/// The MC-10's BASIC.
pub static LANGUAGE: Language = Language {
    machine: Kind::Mc10,
    names: &["mc-10", "mc10", "microcolor", "micro color"],
    rules: TextRules {
        program_start: PROGRAM_START,
        longest_line: LONGEST_LINE,
        has_radixes: false,
        signs: b"(),;@",
        assignable: &[],
        stored_with_colon: &[],
        ..family::RULES
    },
    keywords: Keywords {
        tokenise: |text, _| tokenise(text),
        detokenise,
        word_at: |tokens| Some((keyword(KEYWORDS, *tokens.first()?)?, 1)),
        extensions: &[],
    },
    forms: &[FORMS, family::FORMS],
    behaviour: Behaviour { goto_is_then: false, script_words: &[], ..family::BEHAVIOUR },
    memory: MemoryMap {
        ranges: &[addresses::RANGES],
        routines: &[addresses::ROUTINES],
        rom: &[(0xc000, 0xffff)],
        columns: 32,
        program_pointer: 147,
        text_pointers: &[(147, 150), (173, 174), (244, 245)],
        array_pointers: (151, 154),
        line_numbers: &[(171, 172), (226, 227)],
        keyboard_buffer: &[],
        vectors: &[16900, 16903, 16912, 17030, 17033, 17036],
        sound: &[(36864, 49151)],
        timers: &[(9, 10)],
        steady: 0,
    },
    input: InputMap {
        joystick_words: &[],
        ports: &[
            (2, 2, Keyboard),
            (16945, 16952, Column("@abcdefghijklmnopqrstuvwxyz···\n 0123456789:;,-./")),
            (17023, 17023, KeyCode),
            (49151, 49151, Keyboard),
        ],
        ..family::INPUT
    },
    clues: &[family::CLUES, CLUES],
};

const FORMS: &[Form] = &[
    Form::printing(&["LPRINT"]),
    Form::statement(&["CLOAD", "CSAVE"]).with_options(Options::ArrayAfterStar),
];

const CLUES: &[Clue] = &[
    Clue::Addresses(2, &[(2, 2), (16384, 17034), (49151, 49151)]),
    // Ports to the Color Computer often keep this way of seeding `RND`, which does no harm there.
    Clue::Addresses(1, &[(9, 10)]),
    // A Color Computer's keys, screen and chips, where it has nothing.
    Clue::Addresses(-4, &[(338, 345), (1024, 1535), (65280, 65533)]),
    // What does not fit cannot be its own, however many of its habits it has.
    Clue::MoreBytes(-1000, 19_526),
    // That is its screen, and a Color Computer's usual place for machine code.
    Clue::Calls(-8, &[(256, 16895)]),
];
