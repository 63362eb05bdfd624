use super::{behaviour, cart, minified};
use crate::compare::Comparer;
use crate::lua::minify::{Level, minify};
use crate::lua::tokens;
use crate::{Goal, MinifyOptions, Trials};

fn assert_all(level: Level, goal: Goal, cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for &(source, expected) in cases {
        let result = minified(source, level, goal);
        assert_eq!(behaviour(&result), behaviour(source), "{source}\nbecame\n{result}");
        if result != expected {
            wrong.push(format!("{source:?} gave {result:?}, not {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn spacing_keeps_only_the_gaps_that_matter() {
    let cases = [
        ("a = 1 -- one\nb = 0\nb = a - -1", "a=1b=0 b=a- -1"),
        ("if (a) b = 1 -- c\nc = 2\n?c\nd = 1 .. c", "if(a)b=1\nc=2?c\nd=1 ..c"),
        ("if (a)\nand (b) then\nc = 0xa\nend", "if(a)and(b)then c=0xa end"),
        ("if (a or\nb) c = 1 do d = 1 end\nprinth(1)", "if(a or b)c=1do d=1end\nprinth(1)"),
        ("if (1+1)%2 == 1 cls(1)\nprinth(2)", "if(1+1)%2==1cls(1)\nprinth(2)"),
        ("t = {}\nt[ [[k]] ] = 1", "t={}t[ [[k]]]=1"),
    ];
    assert_all(Level::Spacing, Goal::Characters, &cases);
}

#[test]
fn short_forms_are_used_where_they_pay() {
    let cases = [
        ("if btn(0) then print('a') end cls()", "if(btn(0))?\"a\"\ncls()"),
        ("for i=1,2 do if btn(i) then cls(i) end end", "for e=1,2do if(btn(e))cls(e)end"),
        (
            "if btn(0) then if btn(1) then cls() end else cls(2) end",
            "if btn(0)do if(btn(1))cls()\nelse cls(2)end",
        ),
        ("while btn(0) do flip() end cls()", "while(btn(0))flip()\ncls()"),
        ("width=print('a') width=width*(2+1)", "e=?\"a\"\ne*=2+1"),
        ("cls();(btn(0) and cls or circ)(1)", "cls();(btn(0)and cls or circ)(1)"),
        ("printh((unpack{1,2}),(-2)^(1*2)-(3-4))", "printh(unpack{1,2},(-2)^(1*2)-(3-4))"),
        ("printh((unpack{1,2}))", "printh((unpack{1,2}))"),
    ];
    assert_all(Level::Names, Goal::Characters, &cases);
}

#[test]
fn literals_take_their_shortest_spelling() {
    let cases = [
        ("?0x5f2d,0.50,0xffff,0b11", "?24365,.5,-1,3"),
        ("?0x0.1999,0x.01,-32768", "?.1,0x.01,32768"),
        (r#"?"\^c\"\x41\0001""#, "?'⁶c\"A\\0001'"),
        (r#"?"a\nb\nc\nd\ne\nf\ng\nh\ni""#, "print[[a\nb\nc\nd\ne\nf\ng\nh\ni]]"),
    ];
    assert_all(Level::Names, Goal::Characters, &cases);
}

#[test]
fn names_change_only_where_nothing_can_tell() {
    let cases = [
        ("line=1 ?line", "e=1?e"),
        ("old=line line=1 ?line", "e=line line=1?line"),
        ("function _draw() local shade=1 cls(shade) end", "function _draw()local e=1cls(e)end"),
        ("score=1 printh(_ENV['score'])", "score=1printh(_ENV.score)"),
        ("for row=1,2 do cls(row) end total=1 cls(total)", "for e=1,2do cls(e)end e=1cls(e)"),
    ];
    assert_all(Level::Names, Goal::Characters, &cases);
}

fn with_own_names(source: &str) -> String {
    let options = MinifyOptions { keep_names: true, unchecked: true, ..MinifyOptions::default() };
    super::to_unicode(&crate::minify(&cart(source), &options).unwrap().program.code)
}

#[test]
fn a_local_that_keeps_its_name_still_calls_the_function_that_it_wraps() {
    let source = "local printh=function(text) printh(text..'!') end x=1 x=x+1 printh(x)";
    assert_eq!(behaviour(&with_own_names(source)), behaviour(source));
}

#[test]
fn keeping_names_never_makes_a_cart_longer() {
    let source = "a={}function a:b()end function a:c()end";
    assert_eq!(with_own_names(source), source);
}

#[test]
fn glyph_names_are_for_characters_and_not_for_posts() {
    let source: String = (0..40).map(|at| format!("name{at}=rnd() ")).collect();
    let count =
        |goal| minified(&source, Level::Names, goal).chars().filter(|it| !it.is_ascii()).count();
    assert_eq!((count(Goal::Characters), count(Goal::TweetWeight)), (13, 1));
}

#[test]
fn expressions_and_statements_get_shorter() {
    let cases = [
        ("cls(0)poke(17152,0)printh(max(0,rnd(1)))", "cls()poke(17152)printh(max(rnd()))"),
        ("printh(flr(time()/3)+2*8-(1+rnd(9)))", "printh(t()\\3-rnd(9)+15)"),
        ("printh(band(rnd(9),3)..peek(9))", "printh((rnd(9)&3)..@9)"),
        ("pset(flr(rnd(9)),2*(rnd(9)/3))", "pset(rnd(9),rnd(9)/3*2)"),
        ("if false then cls(1) elseif btn(❎) then else cls(2) end", "if(not btn(5))cls(2)"),
        ("if btn(0) then x=1 else x=2 end printh(x)", "e=btn(0)and 1or 2printh(e)"),
        ("for i=0,100,7 do printh(i) end", "for e=0,98,7do printh(e)end"),
        ("printh(#{'up','down','left','right'})", "printh(#split\"up,down,left,right\")"),
        ("while true do flip() end cls()", "::e::flip()goto e"),
    ];
    assert_all(Level::Tidy, Goal::Characters, &cases);
}

#[test]
fn variables_and_functions_go_where_they_do_not_pay() {
    let cases = [
        ("debug=false size=4 if(debug)cls(1)\ncirc(9,9,size*2)", "circ(9,9,8)"),
        ("r=rnd unused=r(9) x=r(5) circ(x,9,9)", "rnd(9)circ(rnd(5),9,9)"),
        (
            "function dot(x) if x>5 then return end pset(x,x) end dot(rnd(9))",
            "local e=rnd(9)if(e<=5)pset(e,e)",
        ),
        ("function twice(x) return x*2 end printh(twice(t()))", "printh(t()*2)"),
        ("function _init() cls(1) end", "cls(1)"),
        ("circfill(1,2,3)circfill(4,5,6)circfill(7,8,9)", "e=circfill e(1,2,3)e(4,5,6)e(7,8,9)"),
        ("ship={speed=1}ship.speed+=1printh(ship.speed)", "e={e=1}e.e+=1printh(e.e)"),
    ];
    assert_all(Level::Bold, Goal::Characters, &cases);
}

#[test]
fn shorter_but_dearer_forms_are_there_for_the_asking() {
    let cases = [
        ("while true do flip() end cls()", "while(1)flip()"),
        ("function _draw() local x=rnd(9) pset(x,x) end", "function _draw()e=rnd(9)pset(e,e)end"),
        (
            "function _draw() line(1000,1000,1000,1000) end",
            "e=1000function _draw()line(e,e,e,e)end",
        ),
    ];
    assert_all(Level::Risky, Goal::Characters, &cases);
}

#[test]
fn tokens_are_spared_when_they_are_the_limit() {
    assert_all(
        Level::Bold,
        Goal::Tokens,
        &[("a=rnd(9)b=rnd(8)pset(a,b,a+b)", "e,n=rnd\"9\",rnd\"8\"pset(e,n,e+n)")],
    );
}

#[test]
fn traps_keep_their_behaviour() {
    for source in [
        "a=rnd(9) b=rnd(9) printh(b-a)",
        "a=1 b=2 a,b=b,a printh(a..b)",
        "printh(late) late=5 printh(late)",
        "function f() printh(k) end f() k=3 f()",
        "x=pget(0,0) pset(0,0,7) printh(x)",
        "x=rnd(9) if(btn(0))printh(x)\nprinth(rnd(9))",
        "x=rnd(9) for i=1,2 do printh(x) end",
        "printh(flr(nil)) s='2' printh(type(s+0)..type(s*1))",
        "function two() return 1,2 end x=two() printh(#{x})",
        "function f(n) local k=n if(n>0)f(n-1)\nprinth(k) end f(2) f(1)",
        "l={} for i=1,2 do local k=i*2 l[i]=function() return k end end printh(l[1]()..l[2]())",
        "local n=1 function up() n+=1 return 0 end printh(n+up()) up()",
        "o={size=1} key='si'..sub('ze!',1,2) printh(o[key])",
        "o={size=1} for k in pairs(o) do printh(k) end",
        "o={size=1} function f(_ENV) return size end printh(f(o))",
        "p=printh do local _ENV={} x=1 end p(x)",
        "v=setmetatable({},{__add=function(a,b) printh(type(a)) return 1 end}) x=2+v y=v+3+4",
        "c=cocreate(function() x=1 yield() x=2 y.z=1 x=3 end) for i=1,2 do coresume(c) printh(x) end",
        "done=false printh(done~=nil and 'set' or 'unset') done=btn(0) printh(done)",
        "t=0 t+=time() printh(t)",
        "function _init() flip() flip() printh(t()) end function _update60() end",
        "on=true if(btn(0))on=false\nprinth(not not on) printh(on and true or false)",
        "local n=1 function up() n+=1 return 0 end printh(n+(1+up())) up()",
        "x=sub(nil,1) printh(x)",
        "x=tostr(setmetatable({},{__tostring=function() return 'a','b' end})) printh(#{x})",
        "n=0 repeat n+=1 ::a:: local j=n*2 n+=1 if(n<3)goto a\nuntil (function() return j end)()==4 or n>9 printh(n)",
        "x=nil+1 printh('not reached')",
        "for i=1,2 do if(i==1)goto skip\ndo local a=rnd(9) printh(a+a) end printh(i) ::skip:: printh(0) end",
    ] {
        for &level in Level::ALL {
            let result = minified(source, level, Goal::Characters);
            assert_eq!(behaviour(&result), behaviour(source), "{source}\nbecame\n{result}");
        }
    }
}

#[test]
fn a_full_cart_stays_within_the_token_limit() {
    let source = "circfill(1,2)".repeat(2048);
    assert_eq!(tokens(source.as_bytes()), 8192);
    assert_eq!(minified(&source, Level::Bold, Goal::Characters), source);
}

#[test]
fn defining_a_function_costs_no_extra_token() {
    let source = "box={} function first() end function box.second() end local function third() end";
    let result = minified(source, Level::Names, Goal::Characters);
    assert!(result.len() < 70, "{result}");
    assert_eq!(tokens(result.as_bytes()), tokens(source.as_bytes()));
}

#[test]
fn errors_of_syntax_and_scope_are_refused() {
    for source in ["x=1\nif x then", "x=1\ngoto nowhere"] {
        let fault = minify(source.as_bytes(), Level::Bold, Goal::Characters).unwrap_err();
        assert_eq!(fault.line, Some(2), "{}", fault.message);
    }
}

#[test]
fn deep_and_long_programs_are_survived() {
    let nested = |open: &str, core: &str, close: &str, depth| {
        format!("x=rnd(9) {}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let calls: String =
        (0..300).map(|at| format!("function f{at}() if(x>1)f{}()end ", at + 1)).collect();
    for source in [
        nested("if x>1 then x+=1 ", "printh(x)", " else printh(1) end", 190),
        nested("for i=1,1 do ", "printh(x)", " end", 45),
        nested("f=function() ", "printh(x)", " end f()", 95),
        format!("x=rnd(9) printh({}x{})", "-(".repeat(90), ")".repeat(90)),
        format!("x=rnd(9) printh(x{})", "+x".repeat(200)),
        format!("x=rnd(9) printh(x{})", "+x".repeat(30_000)),
        format!("x=rnd(9) {} printh(x)", "x=sin(x)".repeat(1000)),
        format!("function f() {} cls(1) end f()", "if(btn(0))return\n".repeat(500)),
        format!("x=rnd(9) {calls} function f300() printh(x) end f0()"),
    ] {
        let expected = behaviour(&source);
        assert!(!expected.1, "{source}");
        assert_eq!(behaviour(&minified(&source, Level::Bold, Goal::Characters)), expected);
        assert_eq!(behaviour(&super::laid_out(&source)), expected);
    }
}

#[test]
fn only_the_steps_that_a_cart_allows_are_reported() {
    let options = MinifyOptions { unchecked: true, ..MinifyOptions::default() };
    for (source, level) in [
        ("x=1".to_owned(), Level::Bold),
        ("x=_ENV".to_owned(), Level::Tidy),
        ("cls()".repeat(9000), Level::Names),
        (format!("x=x{}", "+x".repeat(300)), Level::Spacing),
    ] {
        let steps = crate::minify(&cart(&source), &options).unwrap().steps;
        assert_eq!(steps.as_deref(), Some(level.describe()));
    }
}

#[test]
fn a_difference_in_sound_alone_is_found() {
    let playing = |pitch| {
        cart(&format!("poke2(0x3200,0xe00+{pitch})poke(0x3241,9)sfx(0)function _draw()end"))
    };
    let (original, trials) = (playing(24), Trials { frames: Some(20), ..Trials::default() });
    let mut comparer = Comparer::new(&original, &trials);
    assert_eq!(comparer.compare(&original).map(|check| check.frames), Ok(60));
    let difference = comparer.compare(&playing(25)).unwrap_err();
    assert!(difference.starts_with("the sound differs"), "{difference}");
}
