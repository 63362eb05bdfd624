//! Programs that go on to the other files of their tape or disk.

use typein_catalog::Console;
use typein_commodore::media::d64;
use typein_commodore::media::file_types::FileType;
use typein_listing::{Format, save};
use typein_machine::{Boot, Input, Kind, Machine, Program};
use typein_tandy::media::{File, cas, dsk, segment};

use crate::tapes::t64;
use crate::{loaded, on, picking, try_load};

fn file(machine: Kind, text: &str) -> Vec<u8> {
    let format = if machine == Kind::C64 { Format::Prg } else { Format::Tokenised };
    save(&try_load(text, &on(machine)).unwrap().program, format).unwrap()
}

fn run(program: &Program, boot: &Boot) -> Console {
    let mut console = Console::new(program, boot);
    (0..120).for_each(|_| console.run_frame(&Input::default()));
    console
}

fn screen(console: &Console) -> String {
    console.text_screen().unwrap().rows().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_shows(program: &Program, wanted: &str) {
    let screen = screen(&run(program, &Boot::default()));
    assert!(screen.contains(wanted), "{screen}");
}

fn commodore_disk(files: &[(&str, &str)]) -> Vec<u8> {
    let file = |&(name, text): &(&str, &str)| d64::File {
        name: name.to_owned(),
        file_type: FileType::Prg,
        bytes: Ok(file(Kind::C64, text)),
    };
    d64::write("DISK", &Vec::from_iter(files.iter().map(file))).unwrap()
}

#[test]
fn a_tandy_tape_goes_on_from_the_program_that_was_picked() {
    let reads = "10 CLS:FOR I=1 TO 2:OPEN\"I\",-1,\"\":INPUT#-1,N:CLOSE:PRINT N:NEXT";
    let tape = cas::write(&[
        File::new("B", file(Kind::Coco, "10 CLS")),
        File::new("C", b"3\r".to_vec()),
        File::new("M", file(Kind::Coco, reads)),
        File::new("Z", b"1\r".to_vec()),
        File::new("A", b"2\r".to_vec()),
    ]);
    let program = try_load(tape.unwrap(), &picking("M")).unwrap().program;
    assert_shows(&program, "1 2 OK");
    assert_shows(&loaded(save(&program, Format::Cas).unwrap()).program, "1 2 OK");
}

#[test]
fn machine_code_is_started_whatever_its_name() {
    // LDA #letter, STA $05FF, RTS.
    let code = |letter| segment([125, 0], &[0x86, letter, 0xb7, 5, 255, 0x39], [125, 0]);
    let tape = cas::write(&[File::new("A", code(b'X')), File::new("\"B\"", code(b'Y'))]);
    let program = try_load(tape.unwrap(), &picking("2")).unwrap().program;
    assert_eq!(run(&program, &Boot::default()).peek(0x5ff), b'Y');
}

#[test]
fn a_commodore_tapes_parts_load_in_turn_with_any_names() {
    let parts = ["10 poke53280,0:print1:load", "10 print2:load", "10 print3"];
    let parts = parts.map(|text| file(Kind::C64, text));
    for names in [["Z", "B", "A"], ["GAME"; 3], [""; 3]] {
        let files = Vec::from_iter(names.into_iter().zip(parts.iter().map(Vec::as_slice)));
        let loaded = loaded(t64(&files, None));
        assert!(!loaded.notes.concat().contains("left out"), "{:?}", loaded.notes);
        assert_shows(&loaded.program, "1 2 3 READY.");
    }
}

#[test]
fn a_disk_keeps_the_order_of_its_directory() {
    let disk = commodore_disk(&[("Z", "10 load\"p*\",8"), ("P2", "1 ?2"), ("P1", "1 ?1")]);
    assert_shows(&loaded(disk).program, "RUN 2 READY.");
    let files = [File::new("Z.BAS", b"10 CLS:DIR\r".to_vec()), File::new("A.DAT", b"1".to_vec())];
    assert_shows(&loaded(dsk::write(&files).unwrap()).program, "Z BAS 0 A 1 A DAT");
}

#[test]
fn a_scratched_file_is_gone_in_the_next_run() {
    let scratches = "10 open1,8,15,\"s:old\":input#1,e,e$,n:print\"gone\"n";
    let program = loaded(commodore_disk(&[("GAME", scratches), ("OLD", "1 end")])).program;
    let mut boot = Boot::default();
    let first = run(&program, &boot);
    assert!(screen(&first).contains("GONE 1"));
    boot.store = first.store().clone();
    assert!(screen(&run(&program, &boot)).contains("GONE 0"));
}
