use std::collections::BTreeSet;
use std::sync::Arc;

use typein_machine::{Boot, Input, Machine, Output, Pad, Pause, Program, Progress, Store};
use typein_pico8::cart::p8;

use crate::{Run, program, values};

fn with_store(code: &str, store: &Store) -> Run {
    let mut boot = Boot::default();
    boot.store = store.clone();
    let mut run = Run::boot(&program(code), &boot);
    run.until_stopped();
    run
}

/// Plays the host's part, with one cart called `next.p8` beside the running one.
fn beside(run: &mut Run, neighbour: &Program, frames: u32) {
    for _ in 0..frames {
        let mut input = Input::default();
        let is_wanted = run.machine.wanted_cart() == Some("next.p8");
        input.cart = is_wanted.then(|| Arc::new(neighbour.clone()));
        run.with(&input, 1);
    }
}

#[test]
fn cartdata_is_in_the_store_by_the_end_of_the_frame() {
    let code =
        "printh(cartdata'a_1') printh(dget(1)..' '..@0x5eff) dset(1,-2.5) poke(0x5eff,9) flip()";
    let mut first = Run::new(code);
    assert_eq!(first.frames(1).lines, ["false", "0 0"]);
    let text = first.machine.store().get("cartdata/a_1").unwrap();
    assert!(text.starts_with(b"00000000fffd8000") && text.ends_with(b"09000000\n"));
    assert_eq!(with_store(code, first.machine.store()).lines, ["true", "-2.5 9"]);
}

#[test]
fn cartdata_survives_run_and_a_damaged_blob_reads_as_zeros() {
    let code = "cartdata'a' dset(0,dget(0)+1) if(dget(0)<3)run()\nprinth(dget(0)..dget(63))";
    assert_eq!(Run::finished(code).lines, ["30"]);
    let mut store = Store::default();
    store.put("cartdata/a", b"0007\xff").unwrap();
    assert_eq!(with_store(code, &store).lines, ["80"]);
    assert!(Run::new("cartdata'../x'").frames(1).fault().message.contains("cartdata id"));
}

#[test]
fn cstore_changes_the_cart_for_this_run_and_the_next() {
    let code = "printh(@5) poke(0x4300,@5+1) cstore(5,0x4300,1) reload() printh(@5)";
    let first = Run::finished(code);
    assert_eq!(first.lines, ["0", "1"]);
    assert_eq!(with_store(code, first.machine.store()).lines, ["1", "2"]);
}

#[test]
fn cstore_can_make_another_cart_and_the_code_is_out_of_reach() {
    let code = "poke(0,1,2) cstore(0x42ff,0,9,'slot.p8')";
    assert_eq!(
        values(code, "reload(0x8000,0x42ff,9,'slot'),%0x8000,reload(0,0,9,'none')"),
        "1 1 0"
    );
}

#[test]
fn the_first_cart_is_the_same_one_by_its_name() {
    let code = "printh(@5) if (@5==0) poke(5,7) cstore(5,5,1,'next.p8')";
    let mut first = Run::new(code);
    beside(&mut first, &program(code), 3);
    assert_eq!(first.lines, ["0"]);
    assert_eq!(with_store(code, first.machine.store()).lines, ["7"]);
}

#[test]
fn reload_reads_a_neighbour() {
    let mut neighbour = program("");
    neighbour.data = vec![1, 2, 3];
    let mut run = Run::new("reload(0x4300,1,2,'next.p8') printh(%0x4300)");
    beside(&mut run, &neighbour, 3);
    assert_eq!(run.lines, ["770"]);
}

#[test]
fn load_hands_over_a_parameter_free_ram_and_a_way_back() {
    let neighbour =
        program("printh(stat(6)..stat(100)..@0x4300 ..@0 ..tostr(x)) function _draw() end");
    let mut run =
        Run::new("x=1 printh(stat(100)) poke(0,5) poke(0x4300,7) load('next.p8','back','hi')");
    beside(&mut run, &neighbour, 6);
    assert_eq!(run.lines, ["[nil]", "hiback70[nil]"]);
    assert_eq!(run.machine.program(), neighbour);
    run.tap(Pad::MENU).tap(Pad::DOWN).tap(Pad::X);
    assert_eq!(run.lines[2], "[nil]");
}

#[test]
fn any_number_of_carts_can_be_reached() {
    let mut neighbour = program("");
    neighbour.data = vec![7];
    let mut input = Input::default();
    input.cart = Some(Arc::new(neighbour));
    let mut run =
        Run::new("n=0 for i=1,150 do poke(0) reload(0,0,1,'cart'..i) n+=@0 end printh(n)");
    assert_eq!(run.with(&input, 160).lines, ["1050"]);
}

#[test]
fn loading_a_cart_that_is_not_there_returns_false() {
    assert_eq!(values("", "load'#elsewhere'"), "false could not load");
}

#[test]
fn printh_goes_to_the_console_a_file_or_the_clipboard() {
    let mut run = Run::new(
        "printh'a\\n♥' printh(1,'f') printh(2,'f',true) flip() printh(3,'f') printh('c','@clip')",
    );
    assert_eq!(run.frames(3).lines, ["a", "♥"]);
    assert_eq!(run.machine.output(), [Output::Clipboard("c".into())]);
    assert_eq!(&run.machine.store().get("printh/f").unwrap()[..], b"2\n3\n");
}

#[test]
fn a_full_store_is_an_error_that_loses_nothing() {
    let mut store = Store::default();
    store.put("old", &vec![0; Store::LIMIT - 200]).unwrap();
    for code in ["cartdata'a'", "cstore()", "for i=1,99 do printh(i,'f') end"] {
        let run = with_store(&format!("{code} function _draw() end"), &store);
        assert!(run.fault().message.contains("4 MiB"), "{code}");
        assert_eq!(run.machine.store(), &store);
    }
}

#[test]
fn a_text_file_reaches_the_store_only_at_the_end_of_the_frame() {
    let mut machine = Run::new("cartdata'a' printh(1,'f') cartdata'b'\nflip()").machine;
    machine.begin_frame(&Input::default());
    assert_eq!(machine.resume(Pause::AtLines(&BTreeSet::from([2]))), Progress::Paused);
    assert_eq!(machine.store().get("printh/f"), None);
    assert_eq!(machine.resume(Pause::Never), Progress::FrameDone);
    assert_eq!(&machine.store().get("printh/f").unwrap()[..], b"1\n");
}

#[test]
fn a_p8_file_spells_a_note_as_pitch_instrument_volume_and_effect() {
    let row = format!("010203042bd563f777{}", "0".repeat(150));
    let cart = p8::read(&format!("__sfx__\n{row}\n"));
    assert_eq!(cart.data[0x3200..0x3204], [0x6b, 0xeb, 0xff, 0x7f]);
    assert_eq!(cart.data[0x3240..0x3244], [1, 2, 3, 4]);
    assert!(p8::write(&cart).ends_with(&format!("__sfx__\n{row}\n")));
}
