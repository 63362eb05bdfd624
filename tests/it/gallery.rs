//! `typein gallery`

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::Sandbox;

const MARKUP: &str = "<script>alert('&')</script>";

fn index(sandbox: &Sandbox) -> Value {
    serde_json::from_slice(&sandbox.read("site/index.json")).unwrap()
}

fn column(index: &Value, field: &str) -> Vec<String> {
    let entries = index["entries"].as_array().unwrap().iter();
    entries.map(|entry| entry[field].as_str().unwrap_or_default().replace('\\', "/")).collect()
}

#[test]
fn bad_entries_stop_nothing() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("in/deep")).unwrap();
    sandbox
        .write("in/a.p8", "pico-8 cartridge\nversion 42\n__lua__\n::_::cls(t()*9)flip()goto _\n");
    sandbox.write("in/b.d64", [1, 2, 3]).write("in/c.bas", "10 CLS:PRINT “A”:SOUND 0,0\n");
    sandbox.write("in/deep/d.bas", "10 scnclr:vol 8\n").write("in/notes.txt", "Thanks to all.");
    let finished =
        sandbox.typein(["gallery", "in", "-o", "site", "--frames", "60", "--rules", "pur-80"]);
    assert_eq!(finished.code, 0, "{}", finished.stderr);
    assert!(finished.stderr.contains("4 programs, 2 ran, 2 failed"), "{}", finished.stderr);

    let index = index(&sandbox);
    assert_eq!(index["version"], 1);
    assert_eq!(column(&index, "path"), ["in/a.p8", "in/b.d64", "in/c.bas", "in/deep/d.bas"]);
    assert_eq!(column(&index, "status"), ["running", "unusable", "error", "ended"]);
    assert_eq!(index["skipped"].as_array().unwrap().len(), 1);
    let failed = &index["entries"][2];
    assert_eq!(failed["error"]["message"], "?FC ERROR IN 10");
    assert_eq!(failed["repairs"].as_array().unwrap().len(), 1);
    assert_eq!(failed["size"]["rules"][0]["passes"], true);
    for (field, magic) in [("picture", &b"\x89PNG"[..]), ("animation", b"GIF89a")] {
        assert!(sandbox.read(&format!("site/{}", column(&index, field)[0])).starts_with(magic));
    }
}

#[test]
fn every_file_is_accounted_for_and_what_was_not_checked_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("basic.md", "My entry:\n\n```\n10 CLS 3\n20 GOTO 10\n```\n");
    sandbox.write("NOENDING", "10 CLS 4\n").write("cart.lua", "cls()").write("broken.prg", [9]);
    sandbox.write("entry.rar", b"Rar!\x1a\x07\0").write("manual.pdf", b"%PDF-1.4\n");
    sandbox.write("settings.toml", "size = 3\n").write(".hidden", "10 CLS\n");
    let finished =
        sandbox.typein(["gallery", ".", "-o", "site", "--frames", "9", "--rules", "pur-80"]);
    assert!(finished.stderr.contains("2 not checked, 3 skipped"), "{}", finished.stderr);
    let index = index(&sandbox);
    assert_eq!(column(&index, "path"), ["./NOENDING", "./basic.md", "./broken.prg", "./cart.lua"]);
    assert_eq!(index["entries"][3]["not_checked"], serde_json::json!(["pur-80"]));
    let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
    assert_eq!(page.matches(">Not checked against pur-80<").count(), 2);
    for skipped in index["skipped"].as_array().unwrap() {
        let why = &index["why_skipped"][skipped.as_str().unwrap()];
        assert!(why.is_string() && page.contains(&format!("<li>{}: ", skipped.as_str().unwrap())));
    }
}

#[test]
fn every_program_on_an_image_is_run() {
    let sandbox = Sandbox::new();
    for (name, colour) in [("one", 3), ("two", 4)] {
        sandbox.write(&format!("{name}.bas"), format!("10 CLS {colour}\n"));
        assert_eq!(
            sandbox.typein(["convert", &format!("{name}.bas"), &format!("{name}.cas")]).code,
            0
        );
    }
    sandbox.write("both.cas", [sandbox.read("one.cas"), sandbox.read("two.cas")].concat());
    sandbox.typein(["gallery", "both.cas", "-o", "site", "--frames", "30"]);
    assert_eq!(column(&index(&sandbox), "path"), ["both.cas:ONE", "both.cas:TWO"]);

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["both.cas", "one.bas"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&sandbox.read(name)).unwrap();
    }
    sandbox.write("all.zip", archive.finish().unwrap().into_inner());
    sandbox.typein(["gallery", "all.zip", "-o", "site", "--frames", "9"]);
    let paths = ["all.zip:both.cas:ONE", "all.zip:both.cas:TWO", "all.zip:one.bas"];
    assert_eq!(column(&index(&sandbox), "path"), paths);
}

#[test]
fn titles_listings_and_errors_are_escaped() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a&'b.p8",
        format!("pico-8 cartridge\nversion 42\n__lua__\nassert(false,\"{MARKUP}\")\n"),
    );
    sandbox.typein(["gallery", ".", "-o", "site", "--frames", "9", "--title", MARKUP]);
    let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
    assert!(!page.contains("<script>alert") && !page.contains("a&'b"));
    assert_eq!(page.matches("&lt;script&gt;alert(&#x27;&amp;&#x27;)").count(), 4);
}

#[test]
fn only_a_gallery_is_replaced_and_it_is_no_entry_of_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 CLS 3\n");
    for _ in 0..2 {
        sandbox.typein(["gallery", ".", "-o", "site", "--frames", "9"]);
        assert_eq!(column(&index(&sandbox), "path"), ["./a.bas"]);
    }
    for name in ["site/index.html", "site/index.json"] {
        sandbox.write(name, "{}");
        assert_eq!(sandbox.typein(["gallery", "a.bas", "-o", "site"]).code, 2);
        assert_eq!(sandbox.read(name), b"{}");
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
fn a_waiting_program_gets_a_key_unless_told_not_to() {
    let sandbox = Sandbox::new();
    sandbox.write("title.bas", "10 scnclr:print\"press a key\":getkey a$\n");
    for (options, status) in [(&[][..], "ended"), (&["--no-keys"], "running")] {
        sandbox.typein(
            ["gallery", "title.bas", "-o", "site", "--frames", "200"].iter().chain(options),
        );
        assert_eq!(column(&index(&sandbox), "status"), [status]);
    }
}

#[test]
fn a_card_has_the_listing_that_was_counted_and_a_way_to_play() {
    let sandbox = Sandbox::new();
    sandbox.write("my game.bas", "10 poke53280,0:print\"{down}\"\n");
    sandbox.typein(["gallery", "my game.bas", "-o", "site", "--frames", "9"]);
    let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
    assert!(page.contains("data-length=\"16\">10pO53280,0:?&quot;{down}&quot;"), "{page}");
    let way = match index(&sandbox)["entries"][0]["play"].as_str() {
        Some(address) => format!("href=\"{address}\""),
        None => "<code>typein play &#x27;my game.bas&#x27;</code>".into(),
    };
    assert!(page.contains(&way), "{page}");
}

#[test]
fn a_rerun_removes_its_old_pictures_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("gone.bas", "10 CLS 3\n").write("stays.bas", "10 CLS 4\n");
    sandbox.typein(["gallery", "gone.bas", "stays.bas", "-o", "site", "--frames", "9"]);
    let mut old = index(&sandbox);
    let pictures = column(&old, "picture");
    old["entries"][0]["animation"] = "pictures/../../gone.bas".into();
    sandbox.write("site/index.json", old.to_string()).write("site/pictures/logo.png", "mine");
    sandbox.typein(["gallery", "./stays.bas", "-o", "site", "--frames", "9"]);
    assert!(pictures.iter().all(|name| !sandbox.path(&format!("site/{name}")).exists()));
    assert!(sandbox.path("gone.bas").exists() && sandbox.path("site/pictures/logo.png").exists());
    assert_eq!(column(&index(&sandbox), "id"), column(&old, "id")[1..]);
}

#[test]
fn a_card_has_its_readme_unless_that_is_outside_the_paths() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.bas", "10 CLS 3\n").write("README.txt", "Find the <exit>.\n");
    for (path, expected) in [(".", "Find the <exit>."), ("maze.bas", "")] {
        sandbox.typein(["gallery", path, "-o", "site", "--frames", "9"]);
        assert_eq!(column(&index(&sandbox), "description"), [expected]);
        let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
        assert_eq!(page.contains("Find the &lt;exit&gt;."), !expected.is_empty());
    }
}

#[test]
fn a_commentary_on_an_entry_gets_no_card_for_each_piece() {
    let sandbox = Sandbox::new();
    let prose = "\nThese lines paint the whole of the screen, and then they wait.\n\n";
    let pieces = ["10 CLS 3\n20 GOTO 20\n", "10 CLS 4\n20 GOTO 10\n"].join(prose);
    sandbox.write("maze.bas", "10 CLS 3\n").write("maze_explained.txt", pieces);
    for (path, cards) in [(".", 1), ("maze_explained.txt", 2)] {
        sandbox.typein(["gallery", path, "-o", "site", "--frames", "9"]);
        assert_eq!(column(&index(&sandbox), "path").len(), cards, "{path}");
    }
}
