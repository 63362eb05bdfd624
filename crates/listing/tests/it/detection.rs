//! The machine is worked out from a text's words and addresses, or from a file's address and tokens.

use typein_commodore::media::d64;
use typein_commodore::media::file_types::FileType;
use typein_listing::{Format, LoadErrorKind, load, losses, relink, save, start_address, to_text};
use typein_machine::{Kind, Program};

use crate::{assert_says, loaded, on, picking, try_load};

fn program(text: &str, machine: Kind) -> Program {
    try_load(text, &on(machine)).unwrap().program
}

/// A `.prg` of `text` that was saved from `start`.
fn prg(text: &str, start: u16) -> Vec<u8> {
    let mut file = save(&program(text, Kind::Plus4), Format::Prg).unwrap();
    file[..2].copy_from_slice(&start.to_le_bytes());
    file
}

#[test]
fn a_text_shows_its_machine() {
    let sure = [
        ("10 PRINT@5,A", Kind::Coco),
        ("10 SCORE=RND(6)", Kind::Coco),
        ("10 SOUND 100,2", Kind::Coco),
        ("10 if inkey$=\"\" then 10", Kind::Coco),
        ("For my CoCo:\n10 PRINT 1", Kind::Coco),
        ("10 CLS:IF PEEK(341)=223 THEN 10", Kind::Dragon),
        ("For my Dragon 32:\n10 CLS", Kind::Dragon),
        ("10 CLS:POKE16384+X,128", Kind::Mc10),
        ("10 CLS:IFA=BTHEN10", Kind::Mc10),
        ("10 SOUND 1,100,2", Kind::Plus4),
        ("10 POKE 3072,81", Kind::Plus4),
        ("10 GET A$", Kind::C64),
        ("10 PRINT CHR$(147)", Kind::C64),
        ("10 A%=1", Kind::C64),
        ("0fOi=1to9:nE:gO", Kind::C64),
        ("10 v=53248:pokev+21,1", Kind::C64),
        ("10 v=36878:pokev,15", Kind::Vic20),
        ("x=1", Kind::Pico8),
        ("?\"hi\"", Kind::Pico8),
    ];
    for (text, machine) in sure {
        let loaded = loaded(text);
        assert_eq!((loaded.program.machine, loaded.notes), (machine, Vec::new()), "{text}");
    }
}

#[test]
fn a_files_name_outweighs_a_remark_and_memory_outweighs_habits() {
    let machine = |name, text: &str| {
        load(name, text.as_bytes(), &Default::default(), None).unwrap().program.machine
    };
    let port = "10 CLS:REM MC-10 VERSION";
    assert_eq!(machine("maze.txt", port), Kind::Mc10);
    for name in ["cocoMAZE.TXT", "MAZEcoco.txt", "maze-CoCo.bas"] {
        assert_eq!(machine(name, port), Kind::Coco, "{name}");
    }
    assert_eq!(machine("coconut.txt", port), Kind::Mc10);
    let pokes = |lines| (1..=lines).map(|at| format!("{at} CLS:POKE16384,1:REM{:-<200}\n", ""));
    assert_eq!(machine("", &pokes(80).collect::<String>()), Kind::Mc10);
    assert_eq!(machine("", &pokes(100).collect::<String>()), Kind::Coco);
}

#[test]
fn a_faulty_first_line_stays_if_it_is_in_step_with_the_rest() {
    let first_line = |text| to_text(&loaded(text).program).lines().next().unwrap().to_owned();
    assert_eq!(first_line("10 DIM Word:INTEGER\n20 CLS\n30 END"), "10 DIM WORD:INTEGER");
    assert_eq!(first_line("3 Good Games\n20 CLS\n30 END"), "20 CLS");
}

#[test]
fn a_guess_gets_a_note_and_so_does_a_machine_that_seems_wrong() {
    let guesses = [
        ("10 PRINT 1", Kind::Coco, "c64"),
        ("10 print 1", Kind::C64, "coco"),
        ("10 geta$:poke828,0", Kind::C64, "vic20"),
    ];
    for (text, machine, other) in guesses {
        assert_eq!(loaded(text).program.machine, machine);
        assert_says(&loaded(text).notes, &["several", "--machine", other]);
        assert!(try_load(text, &on(machine)).unwrap().notes.is_empty());
    }
    let misplaced = try_load("10 poke53280,0:poke53281,0", &on(Kind::Plus4)).unwrap();
    assert_eq!(misplaced.program.machine, Kind::Plus4);
    assert_says(&misplaced.notes, &["--machine c64"]);
}

#[test]
fn a_prg_shows_its_machine_by_its_address_and_then_by_its_content() {
    let cases = [
        ("10 print", 0x0801, Kind::C64),
        ("10 print", 0x1201, Kind::Vic20),
        ("10 print", 0x0401, Kind::Vic20),
        ("10 print", 0x4001, Kind::Plus4),
        ("10 scnclr", 0x1001, Kind::Plus4),
        ("10 poke36879,8", 0x1001, Kind::Vic20),
    ];
    for (text, start, machine) in cases {
        assert_eq!(loaded(prg(text, start)).program.machine, machine, "{text} at {start:x}");
    }
    let sets_colours = [prg("10 sys4109", 0x1001), b"\xa9\x08\x8d\x0f\x90\x60".to_vec()].concat();
    assert_eq!(loaded(sets_colours).program.machine, Kind::Vic20);
}

#[test]
fn a_plain_program_goes_with_the_others_on_its_disk() {
    let file = |name: &str, text| d64::File {
        name: name.into(),
        file_type: FileType::Prg,
        bytes: Ok(prg(text, 0x1001)),
    };
    let disk =
        d64::write("D", &[file("MENU", "10 print"), file("GAME", "10 poke36879,8")]).unwrap();
    assert_eq!(try_load(disk, &picking("MENU")).unwrap().program.machine, Kind::Vic20);
}

#[test]
fn a_vic20_program_keeps_the_address_that_says_its_memory() {
    let expanded = loaded(prg("10 print", 0x1201)).program;
    assert_eq!((start_address(&expanded), expanded.code[1]), (Some(0x1201), 0x12));
    assert_eq!(save(&expanded, Format::Prg).unwrap()[..4], [0x01, 0x12, 0x07, 0x12]);
    assert_says(&losses(&expanded, to_text(&expanded).as_bytes()), &["how much memory"]);
    let mut edited = program("10 print", Kind::Vic20);
    relink(&mut edited, 0x1201);
    assert_eq!(edited.code, expanded.code);
}

#[test]
fn a_tape_shows_its_machine_by_its_tokens() {
    let text = "10 FOR I=1 TO 3\n20 PRINT LEN(\"LAP\")+I\n30 NEXT:GOTO 10\n";
    for machine in [Kind::Coco, Kind::Dragon, Kind::Mc10] {
        let tape = save(&program(text, machine), Format::Cas).unwrap();
        let back = loaded(&tape);
        assert_eq!(
            (back.program.machine, &*to_text(&back.program), back.notes),
            (machine, text, Vec::new())
        );
        let other = if machine == Kind::Coco { Kind::Dragon } else { Kind::Coco };
        let error = load("", &tape, &on(other), None).unwrap_err();
        assert_eq!(error.kind(), LoadErrorKind::WrongMachine);
        assert_says(&[error.to_string()], &[machine.name(), "convert"]);
    }
}
