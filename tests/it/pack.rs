//! `typein pack`

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use crate::support::{Finished, Sandbox};

fn pack(sandbox: &Sandbox, arguments: &str) -> Finished {
    sandbox.typein(format!("pack {arguments} --frames 200 -o entry.zip").split(' '))
}

fn unpacked(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(sandbox.read("entry.zip"))).unwrap();
    let places = 0..archive.len();
    let file = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    places.map(file).collect()
}

fn picture_size(file: &[u8]) -> (u32, u32) {
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().info().size()
}

#[test]
fn a_ten_liners_image_runs_on_every_machine() {
    let sandbox = Sandbox::new();
    let sums = "if total < 12 then total = total + 1\n".repeat(15);
    sandbox.write("My Sums.bas", format!("{sums}print \"total\"; total\n"));
    let images = ["c64 d64", "vic20 d64", "plus4 d64", "coco cas", "dragon cas", "mc10 c10"];
    for (machine, ending) in images.map(|image| image.split_once(' ').unwrap()) {
        let options = ["--machine", machine, "--rules", "schau", "-o", "entry.zip"];
        let finished = sandbox.typein(["pack", "My Sums.bas"].iter().chain(&options));
        assert_eq!(finished.code, 0, "{}", finished.stderr);
        let (files, image) = (unpacked(&sandbox), format!("my-sums.{ending}"));
        let whole = sandbox.report("entry.zip", &format!("--machine {machine} --frames 1"));
        assert!(!whole["notes"].to_string().contains("programs"), "{whole}");
        sandbox.write(&image, &files[&image]).write("listing.txt", &files["listing.txt"]);
        for program in [&image, "listing.txt"] {
            let report = sandbox.report(program, &format!("--machine {machine} --frames 60"));
            assert!(report["text"].to_string().contains("TOTAL 12"), "{machine}: {report}");
        }
        let text = |name: &str| String::from_utf8(files[name].clone()).unwrap();
        assert!(text("how-to-start.txt").contains(&image));
        assert!(
            text("description.txt").contains("SCHAU")
                && text("description.txt").contains("variables")
        );
        assert_eq!(picture_size(&files["listing.png"]).0, picture_size(&files["screenshot.png"]).0);
    }
}

#[test]
fn the_emulator_is_started_with_the_memory_and_roms_that_the_entry_was_run_with() {
    let sandbox = Sandbox::new();
    for (machine, listing, command) in [
        ("coco", "1 PMODE 4:POKE 1536,1", "xroar -machine cocous -run a.cas"),
        ("coco", "1 DIR", "xroar -machine cocous -cart rsdos -run a.cas"),
        ("dragon", "1 CLS", "xroar -machine dragon32 -run a.cas"),
        ("dragon", "1 BEEP", "xroar -machine dragon32 -cart dragondos -run a.cas"),
        ("vic20", "1 poke 7680,1", "xvic -memory none -autostart a.d64"),
    ] {
        sandbox.write("a.bas", listing);
        assert_eq!(pack(&sandbox, &format!("a.bas --machine {machine} --rules pur-80")).code, 0);
        let text = String::from_utf8(unpacked(&sandbox)["how-to-start.txt"].clone()).unwrap();
        assert!(text.contains(command), "{text}");
    }
}

#[test]
fn a_carts_entry_has_the_text_to_post_and_its_pictures() {
    let sandbox = Sandbox::new();
    let remark = "-- a long remark\n".repeat(20);
    sandbox.write("dot.lua", format!("{remark}function _draw() cls() circ(64,64,t()*9) end"));
    assert_eq!(pack(&sandbox, "dot.lua --rules tweet").code, 0);
    let files = unpacked(&sandbox);
    assert!(files["post.txt"].len() < 50 && files["dot.gif"].starts_with(b"GIF"));
    assert_eq!(picture_size(&files["cover.png"]), (630, 500));
    sandbox.write("dot.p8.png", &files["dot.p8.png"]);
    assert_eq!(
        sandbox.typein(["list", "dot.p8.png"]).stdout.trim_end().as_bytes(),
        files["post.txt"]
    );
}

#[test]
fn what_breaks_the_rules_gives_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("ifs.bas", "if a = 0 then print 1\n".repeat(11)).write("sys.bas", "10 sys 49152");
    sandbox.write("open.p8", "cls() if x then");
    let cases = [
        ("ifs.bas --machine c64 --rules pur-80", "IFs ends a line: line 1, line 2"),
        ("sys.bas --rules pur-80", "machine code"),
        ("open.p8 --machine pico8 --rules tweet", "syntax error"),
    ];
    for (arguments, cause) in cases {
        let finished = pack(&sandbox, arguments);
        assert!(finished.code == 1 && finished.stderr.contains(cause), "{}", finished.stderr);
        assert!(!sandbox.path("entry.zip").exists());
    }
}

#[test]
fn an_entry_that_fits_is_left_as_it_is_and_a_changed_zip_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 CLS : REM MINE\n");
    assert_eq!([(); 2].map(|()| pack(&sandbox, "a.bas --rules pur-80").code), [0, 0]);
    assert_eq!(unpacked(&sandbox)["listing.txt"], b"10CLS : REM MINE\n");
    let mut changed = sandbox.read("entry.zip");
    changed[40] ^= 1;
    sandbox.write("entry.zip", &changed);
    assert_eq!(pack(&sandbox, "a.bas --rules pur-80").code, 2);
    assert_eq!(sandbox.read("entry.zip"), changed);
}

#[test]
fn an_entry_that_stops_with_an_error_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("large.bas", "1 dim a(3000)\n2 goto 2\n");
    let told = |machine| pack(&sandbox, &format!("large.bas --machine {machine} --rules pur-80"));
    assert!(told("vic20").stderr.contains("stops with an error: ?OUT OF MEMORY"));
    assert!(!told("c64").stderr.contains("error"));
}
