use crate::{Run, assert_draws, assert_same_picture, values};

#[test]
fn every_printable_code_but_space_has_a_shape_within_its_cell() {
    let run = Run::finished("for c=16,255 do print(chr(c),c%16*8,c\\16*8,7) end");
    let screen = run.corner(128, 128);
    for code in 16..256 {
        let is_set =
            |x: usize, y: usize| screen[code / 16 * 8 + y].as_bytes()[code % 16 * 8 + x] != b'.';
        let set: Vec<_> = (0..64).map(|i| (i % 8, i / 8)).filter(|&(x, y)| is_set(x, y)).collect();
        assert_eq!(set.is_empty(), code == 32, "code {code}");
        assert!(
            set.iter().all(|&(x, y)| y < 5 && x < if code < 128 { 3 } else { 7 }),
            "code {code}"
        );
    }
    assert_draws(
        "?'fF♥',0,0,7",
        &[
            "777......77.77.",
            "7...777..77777.",
            "77..77...77777.",
            "7...7.....777..",
            "7...7......7...",
        ],
    );
}

#[test]
fn codes_move_the_cursor() {
    for (codes, same) in [
        (r"\*3a\*0bc", "?'aaac',8,8"),
        (r"a\-hb\|ic\+ffd", "?'a',8,8\n?'b',13,8\n?'c',17,10\n?'d',20,9"),
        (r"a\tb\^s5\tc", "?'a',8,8\n?'b',16,8\n?'c',25,8"),
        (r"ab\b_\rc\nd", "?'ab',8,8\n?'c_\\nd',8,8"),
        (r"a\^h\^j56b\^gc\nd", "?'ac',8,8\n?'b',20,24\n?'d',12,14"),
        (r"\^r4abc", "?'ab\\nc',8,8"),
        (r"\^x6\^y9ab\nc", "?'a',8,8\n?'b',14,8\n?'c',8,17"),
        (r"e\vb,!", "?'e!',8,8\n?',',9,2"),
        (r"a\0b", "?'a',8,8"),
        (r"a\^c1\f8b", "cls(1)\n?'b',0,0,8"),
        (r"\^ta\^-tb\nc", "?'\\^ta',8,8\n?'b',12,8\n?'c',8,20"),
    ] {
        assert_same_picture(&format!("print('{codes}',8,8)"), same);
    }
}

#[test]
fn modes_change_how_a_character_looks() {
    let draws = |codes: &str, rows: &[&str]| assert_draws(&format!("print('{codes}',1,1,7)"), rows);
    draws(r"\^w\^t!", &["......", "...77.", "...77.", "...77."]);
    draws(r"\^p!", &["......", "...7..", "......", "...7.."]);
    draws(
        r"\#1!",
        &["11111.", "11711.", "11711.", "11711.", "11111.", "11711.", "11111.", "......"],
    );
    draws(r"\#1\^:0100000000000000", &["..........", ".71111111."]);
    draws(r"\^-b\#1!", &["......", ".1711."]);
    draws(
        r"\^i!",
        &["77777.", "77.77.", "77.77.", "77.77.", "77777.", "77.77.", "77777.", "......"],
    );
    draws(r"\^o85a-", &["......", "......", ".888..", "87778.", ".888..", "......"]);
    draws(
        r"\^u ",
        &["......", "......", "......", "......", "......", "......", "......", "77777."],
    );
}

#[test]
fn defaults_come_from_memory_and_modes_do_not_outlast_a_call() {
    assert_same_picture("poke(0x5f58,0x0d) print('a',0,0)", r"print('\^w\^ta',0,0)");
    assert_same_picture("poke(0x5f59,6,0,0x21) print('ab',0,0)", r"print('\^x6ab',1,2)");
    assert_same_picture(r"print('\^w\f8',0,0) print('a',0,0)", "print('a',0,0,8)");
}

#[test]
fn text_follows_the_palette_camera_and_clip_but_not_the_pattern() {
    assert_draws(
        "fillp(-1) pal(7,8) camera(1,1) clip(0,0,2,3) print('0',1,1,7)",
        &["88.", "8..", "8..", "..."],
    );
}

#[test]
fn a_custom_font_can_narrow_and_raise_single_characters() {
    let font =
        "poke(0x5600,4,8,2,0,0,1) poke(0x5600+97*8,1) poke(0x5600+98*8,1) poke(0x5600+97\\2,0xe0)";
    assert_draws(&format!("{font} print('\\014abb',0,1,7)"), &["7.......", "..7...7."]);
}

#[test]
fn the_console_scrolls_unless_told_not_to() {
    let fill = "pset(0,12,8) cursor(9,116) print'a' print'b'";
    assert_eq!(values(fill, "pget(0,6),@0x5f27"), "8 122");
    assert_eq!(values(&format!("poke(0x5f36,0x40) {fill}"), "pget(0,12),@0x5f27"), "8 128");
    assert_eq!(values("pset(0,12,8) print('a',0,126)", "pget(0,12)"), "8");
}

#[test]
fn print_returns_how_far_it_reached() {
    assert_eq!(values("", r"print('abc\nd',-20,10)"), "-8 22");
    assert_eq!(values("", r"print('\t',0,0)"), "16 6");
}

#[test]
fn a_string_can_wait_for_frames() {
    assert_eq!(
        values(r"a=t() print'\^3x' b=t() print'\^d2xy'", "(b-a)*30\\.99,(t()-b)*30\\.99"),
        "4 4"
    );
    let mut run = Run::new(r"print('\^c8\^2\^c9\^9')");
    assert_eq!(run.frames(4).corner(1, 1), ["8"]);
    assert_eq!(run.frames(1).corner(1, 1), ["9"]);
}

#[test]
fn print_asks_a_table_for_its_text() {
    assert_same_picture(
        "print(setmetatable({},{__tostring=function() return 'hi' end}))",
        "print'hi'",
    );
}
