//! Small programs, each followed by what Color BASIC 1.2 and Extended Color BASIC 1.1 made of it
//! when those ROMs ran it on an emulated 6809. The results are never to be rewritten from this crate.

use typein_machine::Machine;

use crate::bench::{run, shown};

/// Each listing, and its result, whose lines begin with `>`.
fn cases(text: &str) -> impl Iterator<Item = (String, String)> {
    text.split("\n\n").map(|case| {
        let (result, listing): (Vec<&str>, _) = case.lines().partition(|row| row.starts_with('>'));
        let result: Vec<&str> = result.iter().map(|row| row.get(2..).unwrap_or("")).collect();
        (listing.join("\n"), result.join("\n"))
    })
}

#[test]
fn corners_of_the_language_leave_the_same_screen() {
    for (listing, screen) in cases(include_str!("corners.txt")) {
        assert_eq!(shown(&listing), screen.replace('^', "↑"), "{listing}");
    }
}

#[test]
fn random_drawings_leave_the_same_graphics_pages() {
    for (listing, expected) in cases(include_str!("drawings.txt")) {
        let fold = |hash: u32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        let hash = run(&listing).ram()[0x600..0x1e00].iter().fold(0, fold);
        assert_eq!(format!("{hash:08x}"), expected, "{listing}");
    }
}

#[test]
fn formatting_and_compacting_take_as_long_as_they_did() {
    let cases = [
        ("PRINT@0,USING \"###.##\";I;", 190),
        ("PRINT@0,USING \"## ##\";I;I;", 411),
        ("PRINT@0,USING \"!\";\"A\";", 35),
        ("A$(RND(30))=\"ABCDE\"+\"\"", 118),
    ];
    for (statement, ticks) in cases {
        let listing = format!(
            "10 DIM A$(30)\n20 TIMER=0:FOR I=1 TO 100\n30 {statement}\n40 NEXT\n50 T=TIMER"
        );
        let ours: i32 = run(&listing).variables()[1].value.parse().unwrap();
        assert!((ours - ticks).abs() * 10 <= ticks, "{statement}: {ours}");
    }
}
