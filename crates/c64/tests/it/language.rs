use typein_machine::{Key, Machine};

use crate::rig::{Rig, fault, output};

#[test]
fn a_statement_of_an_add_on_basic_names_it() {
    for (listing, add_on) in [
        ("10 hires 0,1", "Simons'"),
        ("10 if 1 then colour 6,7", "Simons'"),
        ("10 sprite 1,1", "C128"),
        ("10 graphic 1,1", "needs BASIC 3.5 or the C128's BASIC 7.0 or the Super Expander,"),
        ("10 circle 1,2,3,4,1", "needs Simons' BASIC or BASIC 3.5"),
        ("10 do", "needs BASIC 3.5 or the C128's BASIC 7.0,"),
        ("10 region 2", "needs the Super Expander,"),
        ("10 poke 129,171:poke 130,192:print@", "wedge"),
    ] {
        assert!(fault(listing).notes[0].contains(add_on), "{listing}");
    }
    for listing in ["10 line=1+", "10 dog", "10 faster"] {
        assert!(fault(listing).notes[0].starts_with("syntax error"), "{listing}");
    }
}

#[test]
fn no_tick_of_the_clock_is_skipped() {
    assert_eq!(output("10 ti$=\"000000\":fori=1to60:wait162,1:wait162,1,1:next:print ti"), " 120");
}

#[test]
fn data_can_be_restored_to_the_current_statement() {
    let listing = "10 data 1\n20 a$=\":\":poke65,peek(61):poke66,peek(62):read a:print a:data 2";
    assert_eq!(output(listing), " 2");
}

#[test]
fn the_last_variable_used_can_be_found() {
    let listing = "10 a$=\"four\":a$=a$:poke251,peek(71):poke252,peek(72)\n\
                   20 print peek(peek(251)+256*peek(252))";
    assert_eq!(output(listing), " 4");
}

#[test]
fn expressions_share_the_stack_with_subroutines() {
    let deep = format!("print {}1{}", "(".repeat(20), ")".repeat(20));
    assert_eq!(output(&format!("10 {deep}")), " 1");
    let nested = format!("10 n=n+1:if n<18 then gosub 10\n20 {deep}");
    assert_eq!(fault(&nested).message, "?OUT OF MEMORY  ERROR IN 20");
}

#[test]
fn a_line_on_the_screen_can_be_changed_and_entered_again() {
    let mut rig = Rig::new("");
    rig.finish().type_text("10 print 12\n").hold(&[Key::Up], 2).wait(2).type_text("20\nlist 10-\n");
    assert!(rig.screen().ends_with("10 PRINT 12|20 PRINT 12"), "{}", rig.screen());
    assert!(rig.0.program().code.ends_with(b"\x14\0\x99 12\0\0\0"));
}

#[test]
fn time_follows_the_operands() {
    let ticks = |factor: &str| -> u32 {
        let listing = format!("10 a=3:b={factor}:t=ti:fori=1to200:x=a*b:next:print ti-t");
        output(&listing).trim().parse().unwrap()
    };
    assert!(ticks("0") < ticks("2") && ticks("2") < ticks("1/3"));
}

#[test]
fn input_leaves_the_cell_after_its_question_marks() {
    let mut rig = Rig::new("10 poke1025,1:poke1066,2:input a,b");
    assert_eq!(rig.wait(5).type_text("1\n").screen(), "?A1|??B");
}
