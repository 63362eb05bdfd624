use typein_machine::{Machine, Status};

use crate::rig::{Rig, output, poking};

#[test]
fn code_calls_the_kernal() {
    // PLOT to row 2, column 3; print the text after the call; print 300; read a byte after SYS.
    let code =
        "18 a2 02 a0 03 20 f0 ff 20 4f ff 48 49 00 a9 01 a2 2c 20 5f a4 20 d8 9d 8a 4c d2 ff";
    assert_eq!(output(&format!("{}10 sys 819,30+3", poking(code))), "   HI300!");
}

#[test]
fn code_writes_a_file() {
    // SETLFS 2,8,1; SETNAM with the byte at 16000; OPEN; CHKOUT 2; CHROUT "A"; CLALL.
    let code = "a9 02 a2 08 a0 01 20 ba ff a9 01 a2 80 a0 3e 20 bd ff 20 c0 ff \
                a2 02 20 c9 ff a9 41 20 d2 ff 4c e7 ff";
    let mut rig = Rig::new(&format!("{}10 poke 16000,70:sys 819", poking(code)));
    assert_eq!(&rig.finish().0.store().get("F").unwrap()[..], b"A");
}

#[test]
fn code_reads_a_typed_line() {
    // Copies what CHRIN gives to 16000 on, up to RETURN.
    let mut rig =
        Rig::new(&format!("{}10 sys 819", poking("a0 00 20 cf ff 99 80 3e c8 c9 0d d0 f5 60")));
    rig.wait(30).type_text("ok\n").finish();
    assert_eq!(&rig.0.ram()[16000..16003], b"OK\r");
}

#[test]
fn usr_takes_and_gives_a_number() {
    let listing =
        format!("{}10 poke 1281,51:poke 1282,3:print 1;usr(3)+usr(-4)", poking("e6 61 60"));
    assert_eq!(output(&listing), " 1 -2");
    assert_eq!(output("10 print usr(0)"), "?ILLEGAL QUANTITY ERROR IN 10");
}

#[test]
fn code_sees_the_font_until_it_switches_the_rom_out() {
    let code = "ae 08 d0 78 8d 3f ff ac 08 d0 8d 3e ff 58 60";
    let listing = "10 poke 53256,7:sys 819:print peek(2036);peek(53256);:poke 1177,62
20 print peek(2035)=peek(53256);peek(2035)>7";
    assert_eq!(output(&format!("{}{listing}", poking(code))), " 7  7 -1 -1");
}

#[test]
fn interrupt_hooks_run_beside_basic() {
    for (vector, onward, each_frame) in [(788, "0e ce", 2), (786, "42 ce", 1)] {
        let hook = format!("10 poke 65290,0:poke {vector},51:poke {vector}+1,3:poke 65290,2");
        let code = poking(&format!("ee 80 3e 4c {onward}"));
        let mut rig = Rig::new(&format!("{code}{hook}\n20 a=sin(1)^2:goto 20"));
        let [calls, ticks] = [16000, 165].map(|address| rig.wait(30).0.peek(address));
        let calls = rig.wait(20).0.peek(16000).wrapping_sub(calls);
        assert_eq!((calls, rig.0.peek(165) - ticks), (50 * each_frame, 24));
    }
}

#[test]
fn a_timer_can_interrupt() {
    // Counts timer 1's interrupts and acknowledges them, then lets the kernal see to the raster's.
    let code = poking("ad 09 ff 29 08 f0 06 8d 09 ff ee 80 3e 4c 0e ce");
    let hook = "10 poke 65290,0:poke 788,51:poke 789,3:poke 65280,94:poke 65281,17:poke 65290,10";
    let mut rig = Rig::new(&format!("{code}{hook}\n20 goto 20"));
    let before = rig.wait(40).0.peek(16000);
    // 4,446 cycles are a quarter of a frame.
    assert_eq!(rig.wait(10).0.peek(16000).wrapping_sub(before), 40);
}

#[test]
fn endless_code_keeps_the_clock_going_unless_it_stops_interrupts() {
    for (code, ticks) in [("ea 4c 33 03", 60), ("78 4c 33 03", 0)] {
        let mut rig = Rig::new(&format!("{}10 sys 819", poking(code)));
        let before = rig.wait(20).0.peek(165);
        assert_eq!(rig.wait(50).0.peek(165) - before, ticks);
        assert_eq!(rig.0.status(), &Status::Running);
    }
}

#[test]
fn what_cannot_run_is_refused_by_its_address() {
    for (statements, message) in [
        ("trap 10:sys 58090", "?ROM CALL TO $E2EA (58090) IS NOT SUPPORTED IN 10"),
        ("sys 16000", "?MACHINE CODE MET A BRK AT $3E80 (16000) IN 10"),
        ("poke 16000,2:sys 16000", "?MACHINE CODE JAMMED AT $3E80 (16000) IN 10"),
        ("poke 789,224:do:loop", "?ROM CALL TO $E00E (57358) IS NOT SUPPORTED IN 10"),
    ] {
        let mut rig = Rig::new(&format!("10 {statements}"));
        assert_eq!(rig.finish().fault(), message);
        assert_eq!(rig.ask("?1"), " 1");
    }
}

#[test]
fn a_reset_ends_the_program_and_starts_afresh() {
    let mut rig = Rig::new("10 sys 65529");
    assert_eq!(rig.finish().screen(), " COMMODORE BASIC V3.5 60671 BYTES FREE");
    assert_eq!(rig.0.status(), &Status::Ended);
    assert_eq!(rig.ask("list"), "");
}
