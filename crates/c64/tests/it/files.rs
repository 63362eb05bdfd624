use typein_machine::{Boot, Machine};

use crate::resume_points::resumed;
use crate::rig::{Rig, fault, output};

#[test]
fn a_file_is_there_in_the_next_run() {
    let mut writer = Rig::new("10 open2,8,2,\"hi,s,w\":print#2,\"ada\":print#2,42:close2");
    let mut boot = Boot::default();
    boot.store = writer.finish().0.store().clone();
    let mut reader = Rig::with("10 open2,8,2,\"hi\":input#2,n$,s:print n$;s;st", &boot);
    assert_eq!(reader.finish().screen(), "ADA 42  64");
}

#[test]
fn a_file_that_is_never_closed_is_kept_unless_the_program_fails() {
    for (ending, is_kept) in [("close15:stop", true), ("end", true), ("print 1/0", false)] {
        let listing = format!("10 open15,8,15:open2,8,2,\"hi,s,w\":print#2,\"a\":{ending}");
        let kept = Rig::new(&listing).finish().0.store().get("HI").map(|bytes| bytes.to_vec());
        assert_eq!(kept, is_kept.then(|| b"A\r".to_vec()), "{ending}");
    }
}

#[test]
fn half_a_file_replaces_a_whole_one_only_if_it_is_closed_or_written_on() {
    let start = "10 open2,8,2,\"hi,s,w\":print#2,\"whole\";:close2\n\
        20 open2,8,2,\"@0:hi,s,w\":print#2,\"ha\";";
    for (ending, commands, wanted) in [
        ("print 1/0", "list\nclr\n", "WHOLE"),
        ("stop", "run 30\n", "WHOLE"),
        ("print 1/0", "close2\n", "HA"),
        ("stop:print#2,\"lf\";", "cont\n", "HALF"),
    ] {
        let mut rig = resumed(&format!("{start}:{ending}\n30 end"), 50);
        let kept = rig.type_text(commands).0.store().get("HI").unwrap();
        assert_eq!(&kept[..], wanted.as_bytes(), "{ending}, {commands}");
    }
}

#[test]
fn a_file_that_was_left_open_stays_scratched() {
    for name in ["\"hi,s,w\"", "\"hi,l,\"+chr$(9)"] {
        let mut rig = Rig::new(&format!("10 open2,8,2,{name}:print#2,\"a\""));
        assert!(rig.finish().0.store().get("HI").is_some());
        assert!(rig.type_text("open1,8,15,\"s:hi\"\nclr\n").0.store().is_empty(), "{name}");
    }
}

#[test]
fn appending_by_a_wildcard_adds_to_the_file_that_matches() {
    let listing = "10 open2,8,2,\"hi,s,w\":print#2,\"a\";:close2\n\
        20 open2,8,2,\"h*,a\":print#2,\"b\":close2:open2,8,2,\"hi\":input#2,a$:print a$";
    assert_eq!(output(listing), "AB");
}

#[test]
fn memory_is_saved_and_loaded_through_the_kernal() {
    let listing = "10 poke49152,7:sys57812\"m\",8,1:poke193,0:poke194,192:poke174,1:poke175,192\n\
                   20 sys62957:poke49152,0:sys57812\"m\",8,1:poke780,0:sys65493\n\
                   30 print peek(49152);peek(174)";
    assert_eq!(output(listing), " 7  1");
}

#[test]
fn a_missing_file_is_an_error() {
    assert_eq!(fault("10 load\"none\",8,1").message, "?FILE NOT FOUND  ERROR IN 10");
}

#[test]
fn the_program_counts_as_the_last_file_loaded() {
    assert_eq!(output("10 print peek(174)=peek(45);peek(175)=peek(46)"), "-1 -1");
}
