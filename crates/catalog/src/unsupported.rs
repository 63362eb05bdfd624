//! The machines and add-on BASICs that typein lacks, and what gives their programs away.

use typein_commodore::v2::add_ons::{BASIC_7, SIMONS, SUPER_EXPANDER};
use typein_machine::Kind;

/// A machine or an add-on BASIC that typein lacks.
///
/// Its patterns are parted by spaces, and are matched against a statement that has no spaces and
/// only empty strings. In a pattern `*` is an argument, `~` a digit, `_` a letter
/// and `|` the statement's end.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unsupported {
    /// Its name, to follow "for".
    pub name: &'static str,
    /// The machine of ours that it adds words to.
    pub base: Option<Kind>,
    /// How its statements start. One counts where no machine of ours can run it.
    pub statements: &'static str,
    /// The same for those that another of ours has. They count where the rest of the listing is
    /// surely for the base machine.
    pub borrowed: &'static str,
    /// Statements that have the shape of one of ours, and could still not run.
    pub forms: &'static str,
    /// What may stand anywhere in a statement. It only tells one such machine from another.
    pub hints: &'static str,
    /// The first and last of the addresses of its chips, where none of ours has any.
    pub chips: &'static [(u16, u16)],
    /// The same for its screen or its variables, where ours have plain memory.
    pub screen: &'static [(u16, u16)],
    /// The addresses that its tokenised programs are saved from.
    pub saved_from: &'static [(u16, u16)],
    /// The bytes that start its own statements in such a program. Without any, the address is enough.
    pub tokens: &'static [(u8, u8)],
    /// Whether a file that typein could not read is one of its tapes, disks or tokenised programs.
    pub owns_file: fn(&[u8]) -> bool,
}

const NONE: Unsupported = Unsupported {
    name: "",
    base: None,
    statements: "",
    borrowed: "",
    forms: "",
    hints: "",
    chips: &[],
    screen: &[],
    saved_from: &[],
    tokens: &[],
    owns_file: |_| false,
};

/// All that the loader knows. Of two with as many signs, the earlier is the likelier.
pub static UNSUPPORTED: &[Unsupported] = &[
    Unsupported {
        name: "the CoCo 3",
        statements: "WIDTH32 WIDTH40 WIDTH80 PALETTE HSCREEN LPOKE HCLS HCOLOR HPAINT HCIRCLE HLINE \
            HGET HPUT HBUFF HPRINT HSTAT HSET HRESET HDRAW ATTR ONBRK ONERRGOTO RGB| CMP|",
        hints: "LOCATE LPEEK( HPOINT( BUTTON( 65497 &HFF PRINT@ JOYSTK( HSCREEN",
        ..NONE
    },
    Unsupported {
        name: "the C64 with Simons' BASIC",
        base: Some(Kind::C64),
        statements: SIMONS.statements,
        hints: "HIRES PRINTAT( FRAC( EXOR( TEST( MOD( DUP(",
        saved_from: &[(0x0801, 0x0801)],
        tokens: &[(0x64, 0x64)],
        ..NONE
    },
    Unsupported {
        name: "the Commodore 128",
        base: Some(Kind::C64),
        statements: BASIC_7.statements,
        borrowed: BASIC_7.borrowed,
        forms: "COLOR5,* COLOR6,* GRAPHIC5",
        hints: "BUMP( RSPPOS( RSPRITE( RWINDOW( POINTER( JOY( 5328~ 54296 2594",
        chips: &[(54784, 54785)],
        saved_from: &[(0x1c01, 0x1c01)],
        ..NONE
    },
    Unsupported {
        name: "the VIC-20 with the Super Expander",
        base: Some(Kind::Vic20),
        statements: SUPER_EXPANDER.statements,
        borrowed: SUPER_EXPANDER.borrowed,
        forms: "COLOR*,*,*,*| SOUND*,*,*,*,*|",
        hints: "RJOY( RPOT( RPEN( RSND( RCOLR( 3687~ GRAPHIC~|",
        saved_from: &[(0x0401, 0x0401), (0x1001, 0x1001), (0x1201, 0x1201)],
        // On a Plus/4 these are functions, which start no statement.
        tokens: &[(0xcc, 0xd4)],
        ..NONE
    },
    Unsupported {
        name: "the MC-10 with MCX BASIC",
        base: Some(Kind::Mc10),
        borrowed: "ELSE| PMODE PCLS SCREEN~ COLOR PSET( PRESET( LINE( LINE-( CIRCLE( PAINT( DRAW PLAY \
            PCOPY PCLEAR GET( PUT( LOCATE*, SWAP*,",
        hints: "PEEK(9) PEEK(2) 1702~ 1694~ 1692~ 49151",
        saved_from: &[(0x4346, 0x7fff)],
        tokens: &[(0xc9, 0xef)],
        ..NONE
    },
    Unsupported {
        name: "the C64 with an add-on BASIC",
        saved_from: &[(0x0801, 0x0801)],
        tokens: &[(0xcc, 0xfe)],
        ..NONE
    },
    Unsupported {
        name: "the Commodore PET",
        chips: &[(59408, 59427), (59456, 59471)],
        screen: &[(32768, 34767)],
        ..NONE
    },
    Unsupported {
        name: "GW-BASIC on a PC",
        statements: "KEYOFF KEYON DEFSEG DEFINT DEFSTR DEFSNG DEFDBL RANDOMIZE BEEP| WHILE WEND| WIDTH \
            OPTIONBASE SYSTEM| VIEW WINDOW( SWAP*, ERASE ONERRORGOTO ONKEY( ONTIMER( CHAIN\"\" COMMON \
            OUT*, BLOAD\"\"",
        hints: "LOCATE SPACE$( DATE$ TIME$ INPUT$( CSRLIN RANDOMIZETIMER COLOR~~, COLOR7 SCREEN0 WIDTH80 \
            DEFSEG WEND| INKEY$",
        owns_file: |file| first_link(file).is_some_and(|link| link >> 8 != 0x80),
        ..NONE
    },
    Unsupported {
        name: "the MSX",
        statements: "VPOKE PUTSPRITE ONSPRITE SPRITEON SPRITEOFF ONINTERVAL INTERVALO ONSTRIG STRIG( \
            KEYOFF DEFINT BEEP| WIDTH SWAP*, ERASE ONKEYGOSUB OUT*,",
        forms: "SPRITE$(*)= VDP(~)= SCREEN~,~,~| COLOR=(",
        hints: "STICK( STRIG( VPEEK( BASE( \"\"AS#1 \"\"FOROUTPUTAS#1 (-TIME) COLOR*,*,* LOCATE VPOKE SPRITE$(",
        owns_file: |file| {
            let is_dos_disk =
                matches!(file, [0xeb | 0xe9, ..]) && matches!(file.len(), 368_640 | 737_280);
            is_dos_disk
                || file.starts_with(b"\x1f\xa6\xde\xba\xcc\x13")
                || first_link(file).is_some()
        },
        ..NONE
    },
    Unsupported {
        name: "the TRS-80 Model I or III",
        statements: "DEFINT DEFSTR DEFSNG DEFDBL RANDOM| OUT255, ONERRORGOTO",
        forms: "PRINT@6~~, PRINT@7~~, PRINT@8~~, PRINT@9~~, PRINT@10~~,",
        hints: "PRINT@ 15360 14400 SET(*,*) CLEAR~ STRING$(",
        chips: &[(14400, 14400)],
        screen: &[(15360, 16383)],
        ..NONE
    },
    Unsupported {
        name: "the Atari 8-bit computers",
        statements: "GRAPHICS GR.~ SETCOLOR SE. DRAWTO DR. POSITION POS. PLOT*, PL. SO. POK. F. N. G. \
            GOS. RET. XIO DPOKE MOVE*,*, PAUSE POP| ENDPROC| WEND| REPEAT| UNTIL",
        forms: "SOUND*,*,*,*|",
        hints: "STICK( STRIG( PTRIG( PADDLE( ADR( DPEEK( PRINT#6 POKE752, POKE71~, POKE756, (764) 53279 \
            GRAPHICS SETCOLOR POSITION",
        owns_file: |file| match *file {
            [0x96, 0x02, ..] | [b'F', b'U', b'J', b'I', ..] => true,
            // A saved program's pointers: its variables' values start just after their names.
            [0, 0, 0, 1, names_end, 1..=8, values, 1..=8, ..] => {
                values == names_end.wrapping_add(1)
            }
            _ => false,
        },
        ..NONE
    },
    Unsupported {
        name: "the ZX Spectrum",
        statements: "BORDER PAPER INK BEEP*, BRIGHT FLASH~| INVERSE~ OVER~ RANDOMIZE PAUSE PLOT*, PRINTAT \
            PRINTINK PRINTPAPER PRINTOVER PRINTBRIGHT PRINTFLASH POKEUSR",
        hints: "SCREEN$( ATTR( USR\"\" BIN~ CODE RND* 236~~ LET BEEP*, INKEY$",
        screen: &[(23552, 23733)],
        owns_file: |file| file.starts_with(b"ZXTape!") || matches!(file, [0x13, 0, 0, 0..=3, ..]),
        ..NONE
    },
    Unsupported {
        name: "the ZX81",
        statements: "UNPLOT SCROLL| FAST| SLOW| RAND| RAND~ RANDUSR PAUSE PLOT*, PRINTAT",
        hints: "CODE RND* 163~~ 164~~ LET ** INKEY$ UNPLOT SCROLL|",
        ..NONE
    },
    Unsupported {
        name: "the Amstrad CPC",
        statements: "MODE~ INK*, PEN PAPER BORDER SYMBOL ORIGIN PLOT*, DRAWR MOVER MOVE*, ENV*, ENT*, \
            EVERY AFTER CALL& WHILE WEND| DEFINT RANDOMIZE LOCATE# WINDOW TAG| TAGOFF FRAME| CLG MEMORY",
        hints: "INKEY( JOY(0) TEST( COPYCHR$( LOCATE UPPER$( LOWER$( RND* INK*, &BD19",
        owns_file: |file| file.starts_with(b"MV - CPC") || file.starts_with(b"EXTENDED CPC"),
        ..NONE
    },
    Unsupported {
        name: "the BBC Micro",
        statements: "MODE~ MO.~ VDU V.~ GCOL COLOUR PROC DEFPROC ENDPROC| REPEAT UNTIL *FX ENVELOPE*, \
            MOVE*, PLOT*,*, CLG| OSCLI LOCAL P.",
        forms: "SOUND*,-*,*,*|",
        hints: "INKEY(- INKEY- GET$ =GET| TAB(*,*) TIME DIV MOD ADVAL( VDU",
        owns_file: |file| file.starts_with(b"UEF File!") || matches!(file, [0x0d, .., 0x0d, 0xff]),
        ..NONE
    },
    Unsupported {
        name: "the Apple II",
        statements: "HOME| HGR HCOLOR= HPLOT VTAB HTAB TEXT| GR| HLIN VLIN INVERSE| NORMAL| FLASH| XDRAW \
            PR#~ CALL- ONERRGOTO HIMEM LOMEM PLOT*,",
        forms: "HCOLOR= POKE-16~~~,",
        hints: "PDL( SCRN( (-16~~~) CHR$(4) COLOR=",
        ..NONE
    },
    Unsupported {
        name: "the TI-99/4A",
        statements: "CALLCLEAR CALLHCHAR CALLVCHAR CALLGCHAR CALLCHAR CALLSOUND CALLKEY CALLCOLOR \
            CALLSCREEN CALLSPRITE CALLJOYST DISPLAYAT ACCEPTAT RANDOMIZE",
        hints: "SEG$( RPT$( \"\"& CALL",
        ..NONE
    },
    Unsupported {
        name: "the Oric",
        statements: "HIRES| TEXT| LORES CURSET CURMOV DOKE PING| ZAP| SHOOT| EXPLODE| PAPER INK MUSIC*, \
            PLOT*,*, REPEAT| UNTIL",
        hints: "KEY$ DEEK( SCRN( 48~~~ POKE618,",
        owns_file: |file| file.starts_with(b"\x16\x16\x16"),
        ..NONE
    },
];

/// The first link of a program that GW-BASIC or an MSX saved: `$FF`, then lines that are linked low
/// byte first. The second line must be as long as the two links say.
fn first_link(file: &[u8]) -> Option<u16> {
    let word = |at: usize| Some(u16::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let (link, number) = (word(1)?, word(3)?);
    let is_second_line = |at: &usize| {
        let length = word(*at)
            .and_then(|next| next.checked_sub(link))
            .filter(|length| (6..262).contains(length));
        file.get(at - 1) == Some(&0)
            && word(at + 2) > Some(number)
            && length.is_some_and(|length| file.get(at + usize::from(length) - 1) == Some(&0))
    };
    (file[0] == 0xff && (6..262).any(|at| is_second_line(&at))).then_some(link)
}
