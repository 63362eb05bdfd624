use typein_machine::{Machine, Picture, Rgb};

use crate::bench::{Bench, failure, shown, start};

const BLACK: Rgb = [0, 0, 0];
const GREEN: Rgb = [0x07, 0xff, 0x00];
const DARK_GREEN: Rgb = [0x00, 0x44, 0x00];
const BLUE: Rgb = [0x3b, 0x08, 0xff];
const RED: Rgb = [0xcc, 0x00, 0x3b];
const BUFF: Rgb = [0xff, 0xff, 0xff];

fn picture(statements: &str) -> Picture {
    let mut coco = start(&format!("10 {statements}\n20 GOTO 20"));
    coco.wait(120);
    coco.picture()
}

/// A pixel's colour, counted from inside the border.
fn at(picture: &Picture, x: usize, y: usize) -> Rgb {
    picture.colour_at(x + 32, y + 24)
}

#[test]
fn each_mode_shows_a_pixel_at_its_own_size() {
    let sizes =
        [(0, GREEN, 2, 2), (1, RED, 2, 2), (2, GREEN, 2, 1), (3, RED, 2, 1), (4, GREEN, 1, 1)];
    for (mode, colour, width, height) in sizes {
        let picture = picture(&format!("PMODE {mode}:PCLS:SCREEN 1,0:PSET(100,50)"));
        let inside = (0..256 * 192).map(|index| (index % 256, index / 256));
        let lit: Vec<_> = inside.filter(|&(x, y)| at(&picture, x, y) == colour).collect();
        assert_eq!((lit[0], lit.len()), ((100, 50), width * height), "PMODE {mode}");
        assert_eq!(picture.colour_at(0, 0), GREEN);
    }
}

#[test]
fn fine_pixels_on_buff_have_artifact_colours() {
    let picture = picture("PMODE 4:PCLS:SCREEN 1,1:POKE 1536,&H1B");
    let colours = [0, 2, 4, 6].map(|x| at(&picture, x, 0));
    assert_eq!(colours, [BLACK, [0, 0x80, 0xff], [0xff, 0x80, 0], BUFF]);
}

#[test]
fn text_is_dark_on_green_and_lower_case_the_reverse() {
    let picture = picture("PRINT \"Tt\"");
    assert_eq!(
        [at(&picture, 2, 3), at(&picture, 1, 3), at(&picture, 2, 2)],
        [DARK_GREEN, GREEN, GREEN]
    );
    assert_eq!([at(&picture, 10, 3), at(&picture, 9, 3)], [GREEN, DARK_GREEN]);
}

#[test]
fn semigraphics_24_takes_a_row_of_bytes_for_each_scan_line() {
    let picture = picture("POKE 65475,0:POKE 65477,0:POKE 1024,175:POKE 1056,191");
    assert_eq!([at(&picture, 0, 0), at(&picture, 0, 1)], [BLUE, RED]);
}

#[test]
fn printing_shows_the_text_screen_unless_the_hook_is_off() {
    let is_text = |statements: &str| picture(statements).colour_at(0, 0) == BLACK;
    assert!(is_text("PMODE 4:SCREEN 1,1:PRINT"));
    assert!(!is_text("PMODE 4:SCREEN 1,1:CLS"));
    assert!(!is_text("POKE 359,57:PMODE 4:SCREEN 1,1:PRINT"));
}

#[test]
fn paint_is_seen_to_spread() {
    let mut coco = start("10 PMODE 4:PCLS:SCREEN 1,1:PAINT(0,0)");
    coco.wait(500);
    assert_eq!([at(&coco.picture(), 9, 9), at(&coco.picture(), 9, 180)], [BUFF, BLACK]);
}

#[test]
fn pclear_moves_a_running_program() {
    let listing = "10 PCLEAR 8:PMODE 4,5:PCLS 1:PMODE 0,1:GOSUB 30:PCLEAR 1
20 GOSUB 30:END\n30 READ A:PRINT A;PEEK(25):RETURN:DATA 7";
    assert_eq!(shown(listing), " 7  54\n 7  12");
}

#[test]
fn a_coco_3s_harmless_lines_work_and_the_rest_are_refused() {
    assert_eq!(shown("10 PRINT 1:WIDTH 32:PALETTE RGB:CMP:POKE 65497,0:PRINT 2"), " 2");
    assert_eq!(failure("40 HSCREEN 2"), "line 40: HSCREEN needs a CoCo 3");
    assert_eq!(failure("40 WIDTH 80"), "line 40: WIDTH 80 needs a CoCo 3");
    assert_eq!(failure("40 PALETTE 1,2"), "line 40: PALETTE needs a CoCo 3");
    assert_eq!(failure("40 RGB:ON BRK GOTO 40"), "line 40: BRK needs a CoCo 3");
}
