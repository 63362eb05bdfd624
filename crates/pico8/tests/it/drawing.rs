use crate::{assert_draws, assert_same_picture, values};

/// A draw state chosen at random, over a screen and a sheet of noise.
fn random_state(random: &mut fastrand::Rng) -> String {
    let mut code = format!(
        "srand({}) for a=0,0x7ffc,4 do if a<0x3100 or a>=0x6000 then poke4(a,rnd(-1)) end end\n",
        random.u8(..)
    );
    let mut number = |range| random.i32(range);
    let settings = [
        format!("camera({},{})", number(-9..9), number(-9..9)),
        format!(
            "clip({},{},{},{})",
            number(-5..30),
            number(-5..30),
            number(9..140),
            number(9..140)
        ),
        format!("pal({},{}) palt({},true)", number(0..16), number(0..16), number(0..16)),
        format!("poke(0x5f5e,{})", number(0..256)),
        format!("fillp({}.{})", number(0..32767), number(0..2) * 5),
    ];
    code.extend(settings.iter().filter(|_| random.bool()).map(|setting| format!("{setting}\n")));
    code
}

#[test]
fn a_filled_rectangle_is_its_pixels() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..80 {
        let state = random_state(&mut random);
        let [x0, y0, x1, y1] = [(); 4].map(|()| random.i32(-10..140));
        let x1 = if round % 2 == 0 { x0 } else { x1 };
        let colour = random.u8(..);
        assert_same_picture(
            &format!("{state} rectfill({x0},{y0},{x1},{y1},{colour})"),
            &format!(
                "{state} for y=min({y0},{y1}),max({y0},{y1}) do for x=min({x0},{x1}),max({x0},{x1}) do
                 pset(x,y,{colour}) end end"
            ),
        );
    }
}

/// Draws one pixel of the sheet as a sprite does.
const TEXEL: &str = "fillp() function texel(u,v,x,y) local c=sget(u,v)
    if u>=0 and u<128 and v>=0 and v<128 and @(0x5f00+c)<16 then pset(x,y,c) end end\n";

#[test]
fn a_stretched_or_flipped_sprite_is_its_pixels() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..60 {
        let state = random_state(&mut random);
        let [u, v, x, y] = [(); 4].map(|()| random.i32(-8..125));
        let [w, h] = [(); 2].map(|()| random.i32(1..30));
        let [across, down] = [(); 2].map(|()| if round % 2 == 0 { 1 } else { random.i32(1..4) });
        let [flip_x, flip_y] = [(); 2].map(|()| random.bool());
        assert_same_picture(
            &format!(
                "{state} sspr({u},{v},{w},{h},{x},{y},{w}*{across},{h}*{down},{flip_x},{flip_y})"
            ),
            &format!(
                "{state}{TEXEL} for j=0,{h}*{down}-1 do for i=0,{w}*{across}-1 do
                 local a,b=i\\{across},j\\{down}
                 texel({u}+({flip_x} and {w}-1-a or a),{v}+({flip_y} and {h}-1-b or b),{x}+i,{y}+j)
                 end end"
            ),
        );
    }
}

#[test]
fn the_map_is_its_sprites_and_a_textured_line_one_row_of_it() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..15 {
        let state = random_state(&mut random);
        let [column, row, x, y] = [(); 4].map(|()| random.i32(0..30));
        let layers = random.u8(0..3);
        let map = format!("{state} map({column},{row},{x}-20,{y}-20,14,15,{layers})");
        assert_same_picture(
            &map,
            &format!(
                "{state} for j=0,14 do for i=0,13 do local n=mget({column}+i,{row}+j)
                 if n>0 and ({layers}==0 or fget(n)&{layers}>0) then spr(n,{x}-20+i*8,{y}-20+j*8) end
                 end end"
            ),
        );
        assert_same_picture(
            &map,
            &format!(
                "{state} for j=0,119 do
                 tline({x}-20,{y}-20+j,{x}+91,{y}-20+j,{column},{row}+j/8,1/8,0,{layers}) end"
            ),
        );
    }
}

#[test]
fn circles_follow_the_rounding_rule_at_every_radius() {
    for radius in 0..90 {
        let octant = format!(
            "for y=0,{radius} do local x=flr(sqrt({radius}*{radius}-y*y)+.5) if y<=x then
             for s in all{{-1,1}} do part(x,y*s) part(y,x*s) end end end"
        );
        assert_same_picture(
            &format!("circ(60,70,{radius},7)"),
            &format!("function part(x,y) pset(60-x,70+y,7) pset(60+x,70+y,7) end {octant}"),
        );
        assert_same_picture(
            &format!("circfill(60,70,{radius},7)"),
            &format!("function part(x,y) rectfill(60-x,70+y,60+x,70+y,7) end {octant}"),
        );
    }
}

#[test]
fn ovals_touch_all_four_sides_of_their_box() {
    assert_draws(
        "oval(0,0,8,4,7)",
        &["..77777...", ".7.....7..", "7.......7.", ".7.....7..", "..77777..."],
    );
    assert_draws("ovalfill(5,3,0,0,7)", &[".7777..", "777777.", "777777.", ".7777..", "......."]);
    assert_draws("oval(0,0,3,0,7) oval(5,0,5,1,8)", &["7777.8.", ".....8."]);
    assert_same_picture("oval(10,20,50,60,7)", "circ(30,40,20,7)");
}

#[test]
fn rounded_rectangles_lose_three_pixels_a_corner_at_radius_two() {
    assert_draws(
        "rrectfill(0,0,7,5,2,8)",
        &["..888...", ".88888..", "8888888.", ".88888..", "..888..."],
    );
    assert_draws("rrect(0,0,5,4,1,8)", &[".888..", "8...8.", "8...8.", ".888..", "......"]);
    assert_same_picture("rrect(3,4,20,10,0,8) rrectfill(50,50,0,9,2)", "rect(3,4,22,13,8)");
}

#[test]
fn an_inverted_fill_is_exactly_what_the_shape_leaves() {
    for shape in
        ["circfill(40,90,50", "ovalfill(-9,5,70,40", "rectfill(9,9,20,200", "circfill(9,9,-1"]
    {
        assert_same_picture(
            &format!("cls(8) poke(0x5f34,2) {shape},0x1801)"),
            &format!("cls(1) {shape},8)"),
        );
    }
}

#[test]
fn clipping_does_not_move_a_line() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let [x0, y0, x1, y1] = [(); 4].map(|()| random.i32(0..128));
        assert_same_picture(
            &format!("clip(30,30,60,60) line({x0},{y0},{x1},{y1},7)"),
            &format!("line({x1},{y1},{x0},{y0},7) poke(0x5f34,2) rectfill(30,30,89,89,0x1800)"),
        );
    }
    assert_draws("line(-32000,-32000,32000,32000,7)", &["7..", ".7.", "..7"]);
}

#[test]
fn a_line_between_two_pixels_is_rounded_from_its_upper_end() {
    assert_draws("line(0,0,2,1,7) line(6,0,4,1,8)", &["7.....8", ".77.88."]);
    assert_draws("line(0,0,6,1,7) line(8,1,14,0,8)", &["7777.......8888", "....777.888...."]);
    assert_draws("line(2,2,1,0,7) line(0,2,1,0,8)", &[".8.", ".87", "8.7"]);
}

#[test]
fn a_stretched_sprite_is_sampled_at_the_middle_of_each_pixel() {
    let sheet = "for i=0,7 do sset(i,0,i+1) end";
    assert_draws(&format!("{sheet} sspr(0,0,8,1,0,0,4,1) sspr(0,0,3,1,5,0,5,1)"), &["2468.11233."]);
    assert_draws(&format!("{sheet} sspr(0,0,2,1,4,0,-4,1)"), &["2211."]);
}

#[test]
fn a_short_line_call_goes_on_from_the_last() {
    assert_draws(
        "line(8) line(1,0) line(3,0) line(3,2,9) line() line(0,2)",
        &[".889", "...9", "...9"],
    );
}

#[test]
fn a_nil_colour_is_black_and_a_missing_one_the_current() {
    assert_draws("cls(1) pset(0,0,8) pset(1,0) pset(2,0,nil) pset(3,0,'9')", &["88.91"]);
}

#[test]
fn textured_lines_wrap_and_take_a_precision() {
    let setup = "for i=0,7 do sset(8+i,0,i+1) sset(16+i,0,9) end mset(0,0,1) mset(1,0,2)\n";
    assert_draws(&format!("{setup} poke(0x5f38,1) tline(0,0,9,0,.5,0)"), &["5678123456."]);
    assert_draws(&format!("{setup} poke(0x5f38,1,0,1) tline(0,0,9,0,0,0)"), &["9999999999."]);
    assert_draws(&format!("{setup} tline(16) tline(5,0,0,0,0,0,2,0)"), &["997531."]);
}

#[test]
fn the_secondary_palette_can_colour_shapes() {
    assert_draws("pal(3,12) pal(12,0x87,2) fillp(0x3333.2) rectfill(0,0,5,0,3)", &["778877."]);
}

#[test]
fn setters_return_what_they_replace() {
    assert_eq!(values("camera(-3,4)", "camera()"), "-3 4");
    assert_eq!(values("clip(1,2,3,4)", "clip()"), "1 2 3 4");
    assert_eq!(values("cursor(5,6,7)", "cursor()"), "5 6 7");
    assert_eq!(
        values("color(9) pal(0,2) fillp(5.75)", "color(),pal(0,3),fillp(),palt(0,false)"),
        "9 2 5.75 true"
    );
    assert_eq!(values("palt(0x1234)", "tostr(palt(),1),palt(0)"), "0x1234.0000 -32768");
}

#[test]
fn the_display_has_palettes_and_modes_of_its_own() {
    assert_draws("pset(0,0,1) pset(1,0,2) pal(1,-15,1) pal(2,8,1)", &["h8."]);
    assert_draws("pset(1,0,7) poke(0x5f2c,3)", &["..77.", "..77.", "....."]);
    assert_draws("pset(127,126,7) poke(0x5f2c,131)", &["..", "7."]);
    assert_draws("pset(0,126,7) poke(0x5f2c,133)", &[".7", ".."]);
    assert_draws("cls(1) pal(1,9,2) poke(0x5f5f,0x10) poke(0x5f70,2)", &["1", "9", "1"]);
    let gradient = ["8", "8", "8", "8", "8", "8", "8", "9", "9"];
    assert_draws("poke(0x5f5f,0x30,8,9) poke(0x5f70,0x80)", &gradient);
}
