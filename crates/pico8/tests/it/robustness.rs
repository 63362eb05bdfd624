use typein_machine::{Boot, Machine, Status};
use typein_pico8::Synth;
use typein_pico8::cart::DATA_BYTES;

use crate::{Run, program};

const FUNCTIONS: &str =
    "cls pset pget line rect rectfill circ circfill oval ovalfill rrect rrectfill spr
    sspr map tline print camera clip color cursor pal palt fillp peek peek2 peek4 poke poke2 poke4
    memcpy memset sget sset mget mset fget fset rnd srand sfx music dget dset reload cstore btn btnp
    stat menuitem printh extcmd trace _set_fps serial";
const ARGUMENTS: &str =
    "0 1 -1 2 3 7 8 63 64 127 128 -128 255 256 .5 -.01 0x7fff.ffff 0x8000 0x1808
    0x808 0x5f20 nil true 'x' {1,2} rnd(-1) rnd(140) rnd(140) rnd(140) noise()";

/// No argument and no content of RAM may panic the host, whose arithmetic is checked here.
#[test]
fn any_call_in_any_state_is_survived() {
    let functions: Vec<&str> = FUNCTIONS.split_whitespace().collect();
    let arguments: Vec<&str> = ARGUMENTS.split_whitespace().collect();
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut code = format!(
            "srand({seed}) function noise() local s='' for i=1,24 do
             s..=chr(rnd{{rnd(16),6,rnd(256),ord(rnd(split'w,t,i,x,y,o,u,#,.,:,@,r,s,j,c'))}}) end return s end
             function try(...) coresume(cocreate(...),select(2,...)) end\n"
        );
        for _ in 0..250 {
            let count = random.usize(0..11);
            let list: Vec<&str> =
                (0..count).map(|_| arguments[random.usize(..arguments.len())]).collect();
            let function = functions[random.usize(..functions.len())];
            code += &format!("try({})\n", [&[function], &list[..]].concat().join(","));
            code += ["poke(0x5f00+rnd(128),rnd(256))\n", "try(print,noise())\n", "", "", ""]
                [random.usize(..5)];
            code += if random.u8(..) < 8 { "reset() flip()\n" } else { "" };
        }
        let mut cart = program(&code);
        cart.data = (0..DATA_BYTES).map(|_| random.u8(..)).collect();
        let (mut run, mut synth) = (Run::boot(&cart, &Boot::default()), Synth::default());
        for frame in 0..3000 {
            if run.frames(1).machine.status() != &Status::Running {
                break;
            }
            if frame < 40 {
                run.machine.synthesise(&mut synth, &mut Vec::new());
                run.machine.picture();
            }
        }
        assert!(!matches!(run.machine.status(), Status::Error(_)), "{:?}", run.machine.status());
    }
}

#[test]
fn one_huge_print_is_spread_over_frames() {
    let mut run = Run::new(r"s='\*zw' for i=1,13 do s..=s end print(s,0,0) printh'done'");
    assert!(run.frames(30).lines.is_empty());
    assert_eq!(run.until_stopped().lines, ["done"]);
}

#[test]
fn thousands_of_long_numerals_in_one_call_do_not_hold_up_the_frame() {
    let setup = "s='0' for i=1,19 do s..=s end s..=9 t={} for i=1,30000 do t[i]=s end";
    for (call, address) in [("poke(0,unpack(t))", 99), ("pal(t,1)", 0x5f13)] {
        let mut run = Run::new(&format!("{setup} {call}"));
        assert_eq!(run.frames(9).machine.peek(address), 9, "{call}");
    }
}
