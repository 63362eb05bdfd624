use typein_coco::Coco;
use typein_machine::{Boot, Machine, Output};
use typein_tandy::media::segment;

use crate::bench::{Bench, failure, program, run, shown};

#[test]
fn a_disk_file_holds_what_was_printed_and_reads_back() {
    let coco =
        run("10 OPEN\"O\",#1,\"hi/sc:0\":WRITE#1,\"A,B\",-2:PRINT#1,3;4:PRINT#1,\"C, D\":CLOSE#1
20 OPEN\"I\",2,\"HI.SC\":INPUT#2,A$,B,C,D:PRINT EOF(2);:LINE INPUT#2,E$:PRINT A$;B;C;D;E$;EOF(2)");
    assert_eq!(&coco.store().get("HI.SC").unwrap()[..], b"\"A,B\",-2\r 3  4 \rC, D\r");
    assert_eq!(coco.text(), " 0 A,B-2  3  4 C, D-1\nOK");
}

#[test]
fn a_tape_file_has_a_line_for_each_item() {
    let coco = run("10 OPEN\"O\",#-1,\"SCORES\":PRINT#-1,\"A,B\",1;2:CLOSE
20 OPEN\"I\",#-1,\"\":INPUT#-1,A$,B,C:PRINT A$;B;C;EOF(-1)");
    assert_eq!(&coco.store().get("SCORES").unwrap()[..], b"A,B\r 1\r 2\r");
    assert_eq!(coco.text(), "A,B 1  2 -1\nOK");
}

#[test]
fn a_file_left_open_is_kept_even_after_an_error() {
    let coco = run("10 OPEN\"O\",1,\"LOG\":PRINT#1,\"X\":A=1/0");
    assert_eq!(&coco.store().get("LOG.DAT").unwrap()[..], b"X\r");
}

#[test]
fn the_store_comes_before_the_files_that_came_with_the_program() {
    let mut program = program("10 FOR I=1 TO 2:OPEN\"I\",I,CHR$(64+I):INPUT#I,N:PRINT N;:NEXT");
    let mut boot = Boot::default();
    program.files.put("A.DAT", b"1").unwrap();
    program.files.put("B.DAT", b"2").unwrap();
    boot.store.put("B.DAT", b"3\r\n").unwrap();
    let mut coco = Coco::new(&program, &boot);
    coco.finish();
    assert_eq!(coco.text(), " 1  3\nOK");
}

#[test]
fn each_misuse_has_its_error() {
    let made = "OPEN\"O\",1,\"F\":PRINT#1,\"X\":CLOSE:OPEN\"I\",1,\"F\":";
    let cases = [
        ("OPEN\"I\",1,\"F\"", "AO"),
        ("PRINT#1,1", "FM"),
        ("PRINT#2,1", "NO"),
        ("PRINT#16,1", "DN"),
        ("INPUT#1,A", "FD"),
        ("INPUT#1,A$,B$", "IE"),
        ("OPEN\"I\",2,\"G\"", "NE"),
        ("KILL\"F.DAT\":OPEN\"I\",2,\"F\"", "NE"),
        ("OPEN\"O\",2,\"MUCHTOOLONG\"", "FN"),
        ("COPY\"F.DAT\"TO\"F.DAT\"", "AE"),
        ("LOAD\"F.DAT\"", "DS"),
        ("GET#1", "FM"),
        ("LSET A$=\"\"", "SE"),
        ("OPEN\"D\",2,\"G\",4:GET#2", "IE"),
        ("OPEN\"D\",2,\"G\",4:PUT#2,0", "BR"),
        ("OPEN\"D\",2,\"G\",4:PRINT#2,1000", "ER"),
        ("OPEN\"D\",2,\"G\",4:FIELD#2,5 AS A$", "FO"),
        ("OPEN\"D\",2,\"G\",200:PUT#2,30000", "IO"),
    ];
    for (statement, code) in cases {
        assert_eq!(failure(&format!("10 {made}{statement}")), format!("?{code} ERROR IN 10"));
    }
    assert_eq!(failure("10 DSKINI 0"), "line 10: DSKINI needs a real disk");
}

#[test]
fn a_direct_file_is_records_of_fields_or_of_printed_items() {
    let coco = run("10 OPEN\"D\",#1,\"R\",8:FIELD#1,3 AS N$,5 AS V$
20 RSET N$=\"AB\":LSET V$=MKN$(2.5):PUT#1:WRITE#1,\"C\",7:PUT#1
30 GET#1,1:K$=N$:V=CVN(V$):GET#1:INPUT#1,A$,A:PRINT K$;V;A$;A;LOC(1);LOF(1)");
    assert_eq!(coco.text(), " AB 2.5 C 7  3  2\nOK");
    assert_eq!(&coco.store().get("R.DAT").unwrap()[..], b" AB\x82\x20\0\0\0\"C\", 7\r\0");
}

#[test]
fn programs_are_saved_and_loaded_in_every_form() {
    let listing = "10 PRINT\"HI\"\n20 IF A THEN 10 ELSE END";
    for (save, load) in
        [("CSAVE\"P\"", "CLOAD"), ("CSAVE\"P\",A", "CLOAD\"P\""), ("SAVE\"P\"", "LOAD\"P\"")]
    {
        let mut coco = run(listing);
        coco.enter(save);
        coco.enter("DEL 10");
        assert_eq!(coco.reply("LOAD\"NONE\""), "?NE ERROR");
        assert_ne!(coco.program(), program(listing));
        coco.enter(load);
        assert_eq!(coco.program(), program(listing));
    }
}

#[test]
fn one_program_runs_or_merges_another() {
    let write = "10 OPEN\"O\",1,\"N.BAS\":PRINT#1,\"30 PRINT 3\":PRINT#1,\"1 GOTO 25\":CLOSE";
    assert_eq!(shown(&format!("{write}\n20 MERGE\"N\",R\n25 PRINT 2")), " 2\n 3");
    assert_eq!(failure(&format!("{write}\n20 RUN\"N\"\n25 PRINT 2")), "?UL ERROR IN 1");
}

#[test]
fn a_disks_listing_keeps_the_words_that_look_like_names() {
    let mut program = program("10 RUN\"P\"");
    let listing =
        b"10 OPEN\"D\",1,\"F\",2:FIELD 1,2 AS A$\r20 RSETA$=\"X\":PUT#1\r30 PRINT A$;LOC(1)";
    program.files.put("P.BAS", listing).unwrap();
    let mut coco = Coco::new(&program, &Boot::default());
    coco.finish();
    assert_eq!(coco.text(), " X 2\nOK");
}

#[test]
fn machine_code_is_saved_and_loaded_with_an_offset() {
    let listing = "10 POKE 20000,57:CSAVEM\"M\",20000,20000,20000:CLOADM\"M\",5:EXEC
20 PRINT PEEK(20005);PEEK(157)*256+PEEK(158)";
    assert_eq!(shown(listing), " 57  20005");
}

#[test]
fn the_printer_prints_to_the_host() {
    let mut coco = crate::bench::start("10 PRINT#-2,\"A\",\"b\":LLIST");
    let mut printed = Vec::new();
    while !coco.at_prompt() {
        coco.wait(1);
        printed.extend_from_slice(coco.output());
    }
    let lines = ["A               b", "10 PRINT#-2,\"A\",\"b\":LLIST"];
    assert_eq!(printed, lines.map(|line| Output::Line(line.to_owned())));
}

#[test]
fn files_of_one_name_on_a_tape_are_loaded_in_turn() {
    // LDB #number, JMP $B4F3.
    let code = |number| segment([125, 0], &[0xc6, number, 0x7e, 0xb4, 0xf3], [125, 0]);
    for name in ["V1.0", ""] {
        let listing = format!("10 DEF USR=32000:FOR I=1 TO 2:CLOADM\"{name}\":PRINT USR(0);:NEXT");
        let mut program = program(&listing);
        program.files.put("V1_0", b"10 END\r").unwrap();
        program.files.put("V1_0    0001", &code(1)).unwrap();
        program.files.put("V1_0    0002", &code(2)).unwrap();
        let mut coco = Coco::new(&program, &Boot::default());
        coco.finish();
        assert_eq!(coco.text(), " 1  2\nOK", "{name}");
    }
}
