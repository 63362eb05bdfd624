//! Text, tokens and every container give back what went in.

use fastrand::Rng;
use typein_basic::{ByteOrder, Line, link_lines};
use typein_listing::{Format, Options, load, losses, save, to_text};
use typein_machine::{Kind, Program};
use typein_media::files_in;
use typein_pico8::cart::DATA_BYTES;

use crate::{assert_says, loaded, on, programs, try_load};

fn bytes(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..)).collect()
}

fn program(rng: &mut Rng, machine: Kind) -> Program {
    let mut program = loaded(programs::listing(rng, machine)).program;
    program.name = "GAME".to_owned();
    program
}

fn reloaded(program: &Program, format: Format) -> Program {
    let saved = save(program, format).unwrap();
    let back = load("GAME.x", &saved, &Options::default(), None).unwrap();
    assert_eq!(back.repairs, Vec::<String>::new(), "{format:?}");
    assert_eq!(losses(program, &saved), Vec::<String>::new(), "{format:?}");
    back.program
}

#[test]
fn every_format_gives_the_program_back() {
    for seed in 0..12 {
        for &machine in Kind::ALL {
            let program = program(&mut Rng::with_seed(seed), machine);
            for format in Format::all_for(machine) {
                assert_eq!(reloaded(&program, format), program, "seed {seed}, {format:?}");
                assert_eq!(Format::from_file_name(&format!("a.{}", format.ending())), Some(format));
            }
        }
    }
}

#[test]
fn carts_keep_any_code_data_and_label() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut program = program(&mut rng, Kind::Pico8);
        program.code.extend(bytes(&mut rng, 600));
        program.data = bytes(&mut rng, DATA_BYTES);
        assert_eq!(reloaded(&program, Format::P8Rom), program);
        program.label = (0..128 * 128).map(|_| rng.u8(..32)).collect();
        for format in [Format::P8, Format::P8Png, Format::Clipboard] {
            assert!(reloaded(&program, format) == program, "seed {seed}, {format:?}");
        }
    }
}

#[test]
fn an_address_keeps_the_sprites() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut program = program(&mut rng, Kind::Pico8);
        program.data = typein_pico8::cart::blank_data().to_vec();
        for _ in 0..20 {
            let (start, colours) = (rng.usize(..0x1f00), rng.u8(1..));
            program.data[start..start + rng.usize(1..200)].fill(colours);
        }
        assert!(loaded(save(&program, Format::Url).unwrap()).program.data == program.data);
    }
}

#[test]
fn images_keep_other_files_and_the_bytes_after_the_program() {
    let images = [
        (Kind::Coco, Format::Cas, ""),
        (Kind::Coco, Format::Dsk, ".DAT"),
        (Kind::Plus4, Format::D64, ""),
        (Kind::Mc10, Format::C10, ""),
        (Kind::Dragon, Format::Vdk, ".DAT"),
        (Kind::C64, Format::D64, ""),
    ];
    // Sizes on both sides of a block, a sector and a granule.
    let sizes = [0, 1, 253, 254, 255, 256, 257, 508, 2303, 2304, 2305, 4608, 30_000];
    for (seed, (machine, format, extension)) in (0..18).zip(images.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let mut program = program(&mut rng, *machine);
        program.data = bytes(&mut rng, seed as usize * 300);
        for size in sizes {
            let contents =
                [&b"x"[..size.min(1)], &bytes(&mut rng, size.saturating_sub(1))].concat();
            program.files.put(&format!("F{size}{extension}"), &contents).unwrap();
        }
        let mut back = reloaded(&program, *format);
        assert!(back.files.remove(if extension.is_empty() { "GAME" } else { "GAME.BAS" }));
        assert!(files_in(&back.files).eq(files_in(&program.files)), "seed {seed}, {format:?}");
        assert!(back.files.remove("␀order"));
        assert_eq!(back.files.remove("␀tape"), matches!(format, Format::Cas | Format::C10));
        assert!(back == program, "seed {seed}, {format:?}");
    }
}

#[test]
fn any_tokens_come_back_from_their_text() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let (machine, start, order) = [
            (Kind::Coco, 0x1e01, ByteOrder::Big),
            (Kind::Plus4, 0x1001, ByteOrder::Little),
            (Kind::C64, 0x0801, ByteOrder::Little),
            (Kind::Mc10, 0x4346, ByteOrder::Big),
            (Kind::Dragon, 0x1e01, ByteOrder::Big),
        ][seed as usize % 5];
        let pieces: [&[u8]; 12] = [
            b"\"",
            b":",
            b" ",
            b"&lt;",
            b"[CLR]",
            b"{CHR$(9)}",
            b"<br>",
            b"```",
            b"TO",
            b"AS",
            b"\x83",
            b"\x8f",
        ];
        let line = |number| {
            let piece = |_| {
                if rng.bool() {
                    vec![rng.u8(1..)]
                } else {
                    pieces[rng.usize(..pieces.len())].to_vec()
                }
            };
            Line {
                number: number * 7,
                tokens: (0..(number + seed as u16) % 14).flat_map(piece).collect(),
            }
        };
        let lines: Vec<Line> = (0..8).map(line).collect();
        let program = Program::new(machine, link_lines(&lines, start, order));
        let text = to_text(&program);
        let back = try_load(&text, &on(machine)).map(|back| back.program.code);
        assert!(back == Ok(program.code), "seed {seed}:\n{text}\n{back:?}\n{lines:?}");
    }
}

#[test]
fn code_that_looks_damaged_comes_back_from_its_text() {
    for code in [
        "?\"a &amp; b\"",
        "CLS()",
        "Source:\ncls()",
        "x=1 #pico8",
        "",
        "-- only this",
        "\n\ncls()\n\n",
    ] {
        let program = Program::new(Kind::Pico8, code.into());
        assert_eq!(
            try_load(to_text(&program), &on(Kind::Pico8)).unwrap().program.code,
            program.code
        );
    }
}

#[test]
fn what_a_format_leaves_out_is_named() {
    let mut cart = loaded("cls()").program;
    cart.data = vec![7; DATA_BYTES];
    assert_says(&losses(&cart, &save(&cart, Format::Text).unwrap()), &["sprites"]);
    let mut basic = loaded("10 scnclr").program;
    basic.data = vec![0x60; 3];
    assert_says(&losses(&basic, &save(&basic, Format::Text).unwrap()), &["3 bytes"]);
}

#[test]
fn a_format_of_another_machine_or_too_small_is_refused() {
    let refusal = |program: &Program, format| vec![save(program, format).unwrap_err().to_string()];
    assert_says(&refusal(&loaded("cls()").program, Format::D64), &[".d64", ".p8.png"]);
    let noise = Program::new(Kind::Pico8, bytes(&mut Rng::with_seed(1), 16_000));
    assert_says(&refusal(&noise, Format::P8Png), &["15616"]);
    let long: String =
        (1..400).map(|number| format!("{number} PRINT@0,\"{}\"\n", "X".repeat(200))).collect();
    assert_says(&refusal(&loaded(long).program, Format::Cas), &["64K"]);
}
