//! ZIPs as people publish them.

use std::io::Write;

use rawzip::ZipArchiveWriter;
use typein_listing::{
    Format, Loaded, Options, load, load_cart_within, programs_among, readme_among, to_text,
};

use crate::{assert_says, listed, loaded, picking, refusal, saved, try_load};

const GAME: &str = "10 poke53280,0\n";
const OTHER: &str = "10 poke53280,1\n";
const JPEG: &[u8] = b"\xff\xd8\xff\xe0\0\0";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (path, contents) in files {
        let (mut entry, config) = archive.new_file(*path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn picks(loaded: &Loaded) -> Vec<&str> {
    loaded.choices.iter().map(|choice| choice.pick.as_str()).collect()
}

/// The same archive with another size in the directory's last entry.
fn claiming(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = archive.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    archive[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn an_entry_in_all_its_editions_is_one_program() {
    let archive = zip(&[
        ("__MACOSX/Maze/._Maze.D64", b"\0\x05\x16\x07"),
        ("Maze/.DS_Store", b"\0\0\0\x01"),
        ("Maze/README_Maze.txt", b"Steer with IJKL.\r\n\x1b\r\n10 poke53280,2\r\n"),
        ("Maze/Maze.bas", OTHER.as_bytes()),
        ("Maze/Maze.D64", &saved(GAME, Format::D64)),
        ("Maze/Maze.jpg", JPEG),
        ("Maze/Maze.prg", &saved(OTHER, Format::Prg)),
        ("Maze/screenshot.png", b"\x89PNG\r\n\x1a\n"),
        ("Maze/src/listing.bas", OTHER.as_bytes()),
        ("Maze/Maze_expanded_commented.txt", OTHER.as_bytes()),
    ]);
    let entry = loaded(&archive);
    assert_eq!((&*to_text(&entry.program), picks(&entry)), (GAME, vec![]));
    assert!(entry.readme.unwrap().starts_with("Steer with IJKL.\n␛\n"));
    assert_eq!(to_text(&try_load(&archive, &picking("maze.bas")).unwrap().program), OTHER);
}

#[test]
fn a_damaged_edition_gives_way_to_the_next_and_is_named() {
    let disk = saved(GAME, Format::D64);
    let entry = loaded(zip(&[("a.d64", &disk[..100_000]), ("a.bas", GAME.as_bytes())]));
    assert_says(&entry.notes, &["passed over a.d64", "cut short"]);
    assert_eq!(to_text(&entry.program), GAME);
}

#[test]
fn a_collection_offers_each_program_and_starts_its_namesake() {
    let inner = zip(&[("c.bas", b"10 CLS3"), ("readme", b"About C.")]);
    let archive = zip(&[
        ("a/main.bas", OTHER.as_bytes()),
        ("b/main.bas", b"10 CLS2"),
        ("c.zip", &inner),
        ("d/test.txt", GAME.as_bytes()),
        ("d/story.txt", b"Once upon a time."),
    ]);
    let first = loaded(&archive);
    assert_eq!(picks(&first), ["a/main.bas", "b/main.bas", "c.zip", "d/test.txt"]);
    assert_eq!(to_text(&first.program), GAME);
    assert_says(&first.notes, &["4 programs", "FILE:NAME", "b/main.bas"]);
    for pick in ["c.zip", "C", "3", "c.zip:c.bas"] {
        let picked = try_load(&archive, &picking(pick)).unwrap();
        assert_eq!(
            (&*to_text(&picked.program), picked.readme),
            ("10 CLS3\n", Some("About C.".into()))
        );
    }
    assert_says(&[try_load(&archive, &picking("e")).unwrap_err()], &["no file called e", "c.zip"]);
}

#[test]
fn the_only_program_may_have_any_name() {
    assert_eq!(listed(zip(&[("README.md", format!("Type this:\n\n{GAME}").as_bytes())])), GAME);
    assert_eq!(
        listed(zip(&[("settings.ini", b"x=1\ny=2"), ("GAME", &saved(GAME, Format::Prg))])),
        GAME
    );
    assert_says(&[refusal(zip(&[("a.jpg", JPEG)]))], &["no program", "a.jpg"]);
    assert_says(&[refusal(zip(&[]))], &["empty"]);
    assert_says(&[refusal(zip(&[("[Content_Types].xml", b"<a/>")]))], &["office"]);
}

#[test]
fn the_other_files_are_the_programs_neighbours() {
    let cart = |code: &str| format!("pico-8 cartridge\n__lua__\n{code}\n").into_bytes();
    let archive = zip(&[
        ("game/test.p8", &cart("#include lib/Draw.lua")),
        ("game/lib/draw.lua", b"cls(1)"),
        ("game/level.p8", &cart("cls(2)")),
        ("game/secret.txt", b"cls(3)"),
    ]);
    let first = loaded(&archive);
    assert_eq!((&first.program.code[..], first.included.len()), (&b"cls(1)"[..], 0));
    let within = |name| load_cart_within("test", &archive, &Options::default(), None, name);
    assert_eq!(within("level").unwrap().program.code, b"cls(2)");
    assert!(within("secret.txt").is_none() && within("../../game/level").is_none());

    let outside = |_: &str| Ok(b"cls(4)".to_vec());
    let escaping = zip(&[("a.p8", &cart("#include ../b.lua"))]);
    let error = load("a.zip", &escaping, &Options::default(), Some(&outside)).unwrap_err();
    assert_says(&[error.to_string()], &["a.p8", "no such file"]);

    let files_of = |listing: &str| {
        let archive = zip(&[
            ("a.bas", listing.as_bytes()),
            ("font.bin", b"1"),
            ("a.jpg", JPEG),
            ("map.dat", b"2"),
        ]);
        Vec::from_iter(loaded(archive).program.files.iter().map(|(name, _)| name.to_owned()))
    };
    assert_eq!(files_of("10 print\"a\":poke53280,0:load\"0:font\",8,1"), ["FONT"]);
    assert_eq!(
        files_of("10 LOADM\"FONT\":OPEN\"I\",#1,\"MAP/DAT\":PMODE4"),
        ["FONT.BIN", "MAP.DAT"]
    );
}

#[test]
fn damage_names_its_place() {
    let mut archive = zip(&[("a/game.bas", GAME.as_bytes())]);
    assert_says(&[refusal(&archive[..60])], &["cut short", "60 bytes"]);
    let at = archive.windows(4).position(|word| word == b"poke").unwrap();
    archive[at] = b'j';
    assert_says(&[refusal(archive)], &["a/game.bas", "checksum"]);
}

#[test]
fn an_archive_past_a_limit_is_refused_before_it_is_unpacked() {
    let small = zip(&[("a.bas", GAME.as_bytes())]);
    assert_says(&[refusal(claiming(small.clone(), 300 << 20))], &["256 MiB"]);
    assert_says(&[refusal(claiming(small.clone(), 65 << 20))], &["a.bas", "64 MiB"]);
    assert_says(&[refusal(zip(&vec![("a", &b""[..]); 20_001]))], &["20000 files"]);
    let twice = zip(&[("a.zip", &small)]);
    assert_eq!(listed(&twice), GAME);
    assert_says(&[refusal(zip(&[("b.zip", &twice)]))], &["inside two others"]);

    let published = include_bytes!("../../../../tests/forms/published/coco/tape-with-readme.zip");
    assert_says(&[refusal(claiming(published.to_vec(), 20))], &["steps.cas", "checksum"]);
}

#[test]
fn names_tell_programs_from_their_editions_and_papers() {
    let played = |paths: &'static str| {
        let paths: Vec<&str> = paths.split(' ').collect();
        Vec::from_iter(programs_among(&paths).iter().map(|program| paths[program.files[0]]))
            .join(" ")
    };
    assert_eq!(played("a.p8 a.p8.png a.html a.js index.html lib/b.lua"), "a.p8.png");
    assert_eq!(played("index.html game.js"), "game.js");
    assert_eq!(played("a.txt a.c10 a.wav b.txt README.txt LICENSE.txt"), "a.c10 b.txt");
    assert_eq!(played("a.prg a.dsk a.bas"), "a.dsk a.prg");
    assert_eq!(
        played("a.bas b.bas code.bas secret_code.txt"),
        "a.bas b.bas code.bas secret_code.txt"
    );

    let readme = |paths: &[&'static str]| readme_among("x/a.bas", paths).map(|at| paths[at]);
    assert_eq!(
        readme(&["x/README.md", "x/README_a.txt", "x/README_b.txt"]),
        Some("x/README_a.txt")
    );
    assert_eq!(
        readme(&["x/a.txt", "x/README_b.txt", "x/docs/Read Me.txt"]),
        Some("x/docs/Read Me.txt")
    );
    assert_eq!(readme(&["y/README.md", "x/LICENSE", "x/a_commented.txt"]), None);
}

#[test]
fn names_are_read_and_picked_as_windows_writes_them() {
    let mut archive = zip(&[("jeux/caf~.bas", GAME.as_bytes()), ("z.bas", OTHER.as_bytes())]);
    while let Some(at) = archive.windows(4).position(|name| name == b"caf~") {
        archive[at + 3] = 0x82;
    }
    assert_eq!(picks(&loaded(&archive)), ["jeux/café.bas", "z.bas"]);
    let program = try_load(&archive, &picking(r"jeux\café.bas")).unwrap().program;
    assert_eq!((&*program.name, &*to_text(&program)), ("café", GAME));
}
