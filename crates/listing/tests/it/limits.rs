//! The limits, and the time that large inputs take.

use std::time::{Duration, Instant};

use typein_listing::{MAX_FILE_BYTES, Options, load};

use crate::{assert_says, loaded, refusal, try_load};

#[test]
fn files_and_programs_past_their_limits_are_refused() {
    assert_says(&[refusal(vec![b' '; MAX_FILE_BYTES + 1])], &["16 MiB"]);
    let too_long = [
        "10 PRINT 1\n".repeat(100_000),
        format!("10 PRINT \"{}", "X".repeat(1 << 20)),
        format!("10 print\"{}", "{255 down}".repeat(9000)),
        "cls(1)\n".repeat(160_000),
        format!("?\"{}\"", "x".repeat(1 << 20)),
        format!("pico-8 cartridge\n__lua__\n{}", "cls(1)\n".repeat(160_000)),
        "\nx".repeat(600_000),
    ];
    for text in too_long {
        assert_says(&[refusal(text)], &["1 MiB"]);
    }
    let read = |_: &str| Ok(vec![b'x'; 600_000]);
    let twice = load("", b"#include a.lua\n#include a.lua", &Options::default(), Some(&read));
    assert_says(&[twice.unwrap_err().to_string()], &["line 2", "1 MiB"]);
}

#[test]
fn deep_brackets_are_left_to_the_machines_own_error() {
    let (open, close) = ("(".repeat(100_000), ")".repeat(100_000));
    assert_says(&loaded(format!("x={open}1{close}")).notes, &["does not parse"]);
    assert_says(&loaded(format!("10 X={open}1{close}")).notes, &["longer than"]);
    assert_says(&[refusal(open)], &["no listing"]);
}

/// The least of a few times, as other work may share the computer.
fn time_to_load(text: &str) -> Duration {
    let once = |_| {
        let start = Instant::now();
        let _ = try_load(text, &Options::default());
        start.elapsed()
    };
    (0..3).map(once).min().unwrap()
}

#[test]
fn time_grows_in_step_with_the_page() {
    let pages = [
        ("", "Some words, 3 of them.\n\n10 PRINT 1\n\ncls(1)\n\n"),
        ("function f()\n", "x=1\n"),
        ("", "if x then\n"),
        ("", "x=[[\n"),
        ("", "x=1 — y\n"),
        ("", "cls() – y\n"),
        ("10 PRINT \"A\n", "AND MORE\n"),
        ("10 CLS\n", "5\n"),
        ("10 A=1", "+{"),
        ("<html>", "<p a=\"<b>"),
        ("<html>", "<svg><!--"),
        ("", "```\n10 CLS\n"),
        ("", "&amp&#"),
        ("", "https://www.pico-8-edu.com/?c=A[cart]"),
    ];
    for (start, repeated) in pages {
        let time = |count: usize| time_to_load(&(start.to_owned() + &repeated.repeat(count)));
        // Sixteen times the text would take 256 times as long if the time were quadratic.
        let is_linear = || time(8000) < time(500) * 80 + Duration::from_millis(50);
        assert!((0..3).any(|_| is_linear()), "{repeated:?}: {:?} and {:?}", time(500), time(8000));
    }
}
