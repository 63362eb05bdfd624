//! What listings do to the system, where the conformance cases do not reach.

use typein_coco::Coco;
use typein_machine::{Boot, Input, Key, Machine, Output, Pad, Revision, Stick};

use crate::bench::{Bench, failure, program, shown, start};
use crate::code::with_code;
use crate::resume::resumed;

/// Points a hook at 32000.
fn hook(address: u16) -> String {
    format!("POKE {address},57:POKE {address}+1,125:POKE {address}+2,0:POKE {address},126")
}

#[test]
fn an_input_hook_waits_across_frames_and_a_resume_point() {
    // LEAS 2,S; JSR [$A000] until a key; X becomes Y.
    let code = "32 62 AD 9F A0 00 27 FA 81 58 26 01 4C 39";
    let listing = with_code(code, &format!("{}:TIMER=0:INPUT A$:PRINT A$;TIMER>40", hook(362)));
    let mut old = start(&listing);
    old.wait(80);
    old.type_text("a");
    let mut new = resumed(&listing, &old);
    new.type_text("x");
    new.press(Key::Enter);
    new.wait(10);
    assert_eq!(new.text(), "? AY\nAY-1\nOK");
}

#[test]
fn a_hook_is_told_of_each_line_to_be_typed() {
    // INC 32100, RTS.
    let mut coco =
        start(&with_code("7C 7D 64 39", &format!("{}:INPUT A:PRINT PEEK(32100)", hook(386))));
    coco.wait(40);
    coco.enter("5");
    assert_eq!(coco.text(), "? 5\n 1\nOK");
}

#[test]
fn an_operand_hook_adds_a_function() {
    // JSR $9F; if it is "!": LEAS 2,S, LDB #7, JSR $B4F3, JMP $9F.
    let code = "9D 9F 81 21 26 09 32 62 C6 07 BD B4 F3 0E 9F 39";
    assert_eq!(
        shown(&with_code(code, &format!("{}:PRINT 2*!+1:A=%", hook(395)))),
        " 15\n?SN ERROR IN 10"
    );
}

#[test]
fn a_hook_that_fails_or_is_not_followed_is_named() {
    let looping = failure(&with_code("20 FE", &format!("{}:PRINT 1:END", hook(359))));
    assert_eq!(looping, "line 10: the output hook at 32000 ($7D00) fails or does not return");
    let mut coco = start(&with_code("39", &hook(419)));
    let lines: Vec<Output> = (0..60)
        .flat_map(|_| {
            coco.wait(1);
            coco.output().to_vec()
        })
        .collect();
    assert_eq!(
        lines,
        [Output::Line("typein does not follow the program's patch at 419 ($01A3)".into())]
    );
}

#[test]
fn keywords_that_a_program_adds_are_named() {
    let adding = "10 POKE 309,125:POKE 311,126:POKE 308,1";
    // The first word added has DIR's token, and the first function CVN's.
    for word in ["ZAP", "DIR", "A=CVN(\"ABCDE\")"] {
        assert_eq!(
            failure(&format!("{adding}\n20 {word}")),
            "line 20: syntax error, or a keyword added at 308 ($0134): those do not run"
        );
    }
    assert_eq!(failure(&format!("{adding}:POKE 308,0\n20 ZAP")), "?SN ERROR IN 20");

    let mut changing = start("10 POKE 291,125:PRINT FREE(0)");
    changing.wait(1);
    let note = "typein does not follow the program's patch at 288 ($0120)";
    assert_eq!(changing.output(), [Output::Line(note.into())]);
    changing.finish();
    assert_eq!(changing.text(), " 68\nOK");
}

#[test]
fn a_copy_of_the_rom_in_ram_works_as_the_rom_does() {
    // ORCC #$50; copies $8000 to $FEFF, switching maps for each word; RTS.
    let code = "1A 50 8E 80 00 B7 FF DE EC 84 B7 FF DF ED 81 8C FF 00 26 F1 39";
    assert_eq!(shown(&with_code(code, "EXEC 32000:PRINT\"A\":EXEC 43304:PRINT\"B\"")), "B");
}

#[test]
fn sectors_are_kept_in_the_store_and_are_no_files() {
    let mut first = start("10 DSKO$ 0,3,1,\"ONE\",\"TWO\"");
    first.finish();
    let mut boot = Boot::default();
    boot.store = first.store().clone();
    let listing = "10 CLEAR 999:DSKI$ 0,3,1,A$,B$:PRINT LEFT$(A$,3);LEFT$(B$,3);LEN(B$);FREE(0)
20 POKE 234,2:POKE 236,3:POKE 237,1:POKE 238,100:POKE 239,0:EXEC PEEK(&HC004)*256+PEEK(&HC005)
30 PRINT CHR$(PEEK(25728));PEEK(240):DSKI$ 0,35,1,A$,B$";
    let mut second = Coco::new(&program(listing), &boot);
    second.finish();
    assert_eq!(second.text(), "ONETWO 128  68\nT 0\n?FC ERROR IN 30\nOK");
}

#[test]
fn a_third_file_or_a_second_record_needs_files() {
    let (third, records) = ("OPEN\"O\",#3,\"A\"", "OPEN\"D\",#1,\"B\":OPEN\"D\",#2,\"C\",9");
    assert_eq!(failure(&format!("10 {third}")), "?DN ERROR IN 10");
    assert_eq!(failure(&format!("10 {records}")), "?OB ERROR IN 10");
    assert_eq!(shown(&format!("10 FILES 3,265:{third}:{records}:PRINT PEEK(188)")), " 16");
    assert_eq!(shown("10 PRINT PEEK(188);\"OPEN\":REM KILL\n20 OPEN\"O\",#-1,\"A\""), " 6 OPEN");
}

#[test]
fn a_change_of_colour_set_in_mid_frame_gives_two_bands() {
    // Each frame: the first set, 10,000 cycles, and then the second.
    let code = "3C EF 86 E0 B7 FF 22 8E 04 E2 30 1F 26 FC 86 E8 B7 FF 22 20 EB";
    let mut coco = start(&with_code(code, "PMODE 3,1:PCLS:SCREEN 1,0:EXEC 32000"));
    coco.wait(90);
    let picture = coco.picture();
    let column: Vec<u8> = picture.pixels.iter().step_by(picture.width).copied().collect();
    let bands: Vec<(u8, usize)> =
        column.chunk_by(u8::eq).map(|band| (band[0], band.len())).collect();
    // 10,000 cycles are 175 scan lines, of which 46 come before the picture.
    assert!(matches!(bands[..], [(1, 128..=134), (5, _)]), "{bands:?}");
    assert_eq!([100, 200].map(|y| picture.pixels[y * picture.width + 160]), [1, 5]);
}

#[test]
fn a_stick_outranks_its_pads_directions() {
    let mut input = Input::default();
    (input.pads, input.sticks[0]) = ([Pad::LEFT; 2], Some(Stick { x: 12, y: 50 }));
    let mut coco = start("10 FOR I=0 TO 3:PRINT JOYSTK(I);:NEXT");
    coco.hold(&input, 20);
    assert_eq!(coco.text(), " 12  50  0  31\nOK");
}

#[test]
fn the_first_revision_has_no_hooks_no_filler_and_no_disk_memory() {
    let listing =
        "10 POKE 410,126:OPEN\"O\",#9,\"A\":PMODE 4:DRAW\"U;\":CIRCLE(9,9),5,1,,.5:PRINT@0,
20 PRINT PEEK(41000);PEEK(350);PEEK(166);PEEK(188)";
    let mut boot = Boot::default();
    boot.revision = Revision::First;
    let mut coco = Coco::new(&program(listing), &boot);
    coco.finish();
    assert_eq!(coco.text(), " 0  0  0  6\nOK");
}
