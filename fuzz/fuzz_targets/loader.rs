//! Any bytes, through the loader and out again.

#![no_main]

use typein_listing::{Case, Format, Options, load, printable, save, to_text};
use typein_machine::Kind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that any file will do as a seed.
    let mut options = Options::default();
    match bytes.len() % 16 {
        0 => options.no_repair = true,
        1 => options.case = Some(Case::Fold),
        2 => options.pick = Some("2".to_owned()),
        3 => options.pick = Some("all".to_owned()),
        choice @ 4..7 => options.machine = Some(Kind::ALL[choice - 4]),
        _ => {}
    }
    let neighbour = |_: &str| Ok(bytes.to_vec());
    let loaded = match load("a.rom", bytes, &options, Some(&neighbour)) {
        Ok(loaded) => loaded,
        Err(error) => return assert_eq!(printable(&error.to_string()), error.to_string()),
    };
    for message in loaded.repairs.iter().chain(&loaded.notes) {
        assert_eq!(&printable(message), message);
    }
    let program = loaded.program;
    to_text(&program);
    let format = match program.machine {
        Kind::Pico8 if program.code.len() > 1000 => return,
        Kind::Pico8 => Format::P8Rom,
        Kind::Coco => Format::Tokenised,
        Kind::Plus4 => Format::Prg,
    };
    if let Ok(saved) = save(&program, format) {
        let back = load("", &saved, &Options::default(), None).expect("what is saved loads");
        assert_eq!((back.program.code, back.program.data), (program.code, program.data));
    }
});
