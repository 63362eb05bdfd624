//! The clock.

use typein_lua::Stop;
use typein_machine::Pause;

use crate::console::Rig;

/// What `code` adds to the time between two built-ins.
fn cost(setup: &str, code: &str) -> u64 {
    let between = |code: &str| {
        let mut rig = Rig::new(&format!("{setup} clock() {code} clock()"));
        rig.finish();
        rig.console.times[rig.console.times.len() - 1] - rig.console.times[0]
    };
    between(code) - between("")
}

#[test]
fn operations_cost_what_their_lua_instructions_do() {
    for (code, cycles) in [
        ("a=b", 1),
        ("a=b+1", 1),
        ("a=b*b", 2),
        ("a=2*3+1", 1),
        ("x=a", 2),
        ("x+=1", 5),
        ("t.k=t[a]", 4),
        ("if(a<b)a=1\n", 3),
        ("if(a>b)a=1\n", 2),
        ("if a<b then a=1 else a=2 end", 5),
        ("if a>b then a=1 else a=2 end", 3),
        ("for i=1,10 do end", 27),
        ("while a<4 do a+=1 end", 17),
        ("clock(100)", 105),
    ] {
        assert_eq!(cost("local a,b,t=1,2,{} x=0", code), cycles, "{code}");
    }
}

#[test]
fn a_pass_that_plots_a_pixel_takes_nine_cycles() {
    let passes = |count| cost("local y=0", &format!("for x=1,{count} do mid(x,y,2) end"));
    assert_eq!(passes(101) - passes(1), 900);
}

#[test]
fn where_a_local_is_kept_does_not_change_its_cost() {
    let code = "a=a+1 a=b b=a a*=a if(a<b)a=0\n";
    let in_register = cost("local a,b=1,2", code);
    assert_eq!(cost("local a,b=1,2 function f() return a,b end", code), in_register);
    assert_eq!(cost("::x:: local a,b=1,2 function f() return a,b end", code), in_register);
}

#[test]
fn a_long_stretch_without_jumps_is_counted_in_full() {
    assert_eq!(cost("", &"x=1 ".repeat(30_000)), 60_000);
}

#[test]
fn no_loop_outruns_its_budget() {
    for source in [
        "::_::goto _",
        "::_::if(true)goto _",
        "while(1);",
        "repeat until false",
        "for i=1,1,0 do end",
        "for _ in sin do end",
        "function f() return f() end f()",
        "t={1} foreach(t,function(v) t[#t%9+1]=v while(true);\nend)",
        "x=setmetatable({},{__index=function() while(true);\nend}).a",
        "coresume(cocreate(function() while(true);\nend))",
        "say(setmetatable({},{__tostring=function(t) return t end}))",
        "tostr(setmetatable({},{__tostring=tostr}))",
        "pairs(setmetatable({},{__pairs=pairs}))",
    ] {
        let mut rig = Rig::new(source);
        assert_eq!(rig.run_for(10_000, Pause::Never), Stop::OutOfCycles, "{source}");
        assert!((10_000..10_020).contains(&rig.vm.cycles()), "{source}: {}", rig.vm.cycles());
    }
}

#[test]
fn work_of_any_length_is_charged_for() {
    let setup = "s='1' for i=1,14 do s..=s end t=split(s,1) holes=split(s,1) for i=1,#t-1 do holes[i]=nil end";
    for code in [
        "x=s..1",
        "x=s<s",
        "x=s+1",
        "flr(s)",
        "tonum(s,1)",
        "sub(s,2)",
        "ord(s,1,#s)",
        "split(s)",
        "unpack(t)",
        "add(t,1,1)",
        "del(t,2)",
        "deli(t,1)",
        "count(t,1)",
        "next(holes)",
        "for _ in pairs(holes) do end",
        "all(holes)()",
        "clock(s..'x')",
    ] {
        assert!(cost(setup, code) >= 500, "{code}");
    }
}

#[test]
fn a_long_numeral_is_read_once_in_a_call_but_charged_for_each_time() {
    let mut rig = Rig::new(
        "s='0' for i=1,19 do s..=s end t={} for i=1,30000 do t[i]=i%2==0 and s or '66' end
         t[1]=s..65 say(ord(chr(unpack(t)),1,4))",
    );
    assert_eq!(rig.run(), Stop::OutOfCycles);
    assert!(rig.vm.cycles() > 15_000 * (1 << 19) / 4);
    rig.finish();
    assert_eq!(rig.console.said, ["65 0 66 0"]);
}
