//! Run-time errors: their words, lines and stack traces.

use crate::console::Rig;

#[test]
fn messages_name_the_culprit() {
    for (source, message) in [
        ("x.y=1", "attempt to index global 'x' (a nil value)"),
        ("local t={} say(t.a.b)", "attempt to index field 'a' (a nil value)"),
        (
            "local n=1 function f() return n[1] end f()",
            "attempt to index upvalue 'n' (a number value)",
        ),
        ("local t={} t:go()", "attempt to call method 'go' (a nil value)"),
        ("return nope(1)", "attempt to call global 'nope' (a nil value)"),
        ("for x in 5 do end", "attempt to call a number value"),
        ("a=1 b=a+c", "attempt to perform arithmetic on global 'c' (a nil value)"),
        ("local s='x' s*=2", "attempt to perform arithmetic on local 's' (a string value)"),
        ("x='1'&1", "attempt to perform arithmetic on a string value"),
        ("x=-{}", "attempt to perform arithmetic on a table value"),
        ("x=#y", "attempt to get length of global 'y' (a nil value)"),
        ("y=true x='a'..y..1", "attempt to concatenate global 'y' (a boolean value)"),
        ("if x<1 then end", "attempt to compare nil with number"),
        ("if x>1 then end", "attempt to compare number with nil"),
        ("x=1<='2'", "attempt to compare number with string"),
        ("x={}<{}", "attempt to compare two table values"),
        ("t={} t[nil]=1", "table index is nil"),
        ("s='a' s.x=1", "attempt to index global 's' (a string value)"),
        ("for i=1,{} do end", "'for' limit must be a number"),
        ("assert(false)", "assertion failed!"),
        ("assert(nil,'why')", "why"),
        ("pairs(1)", "bad argument #1 to 'pairs' (table expected, got number)"),
        ("coresume()", "bad argument #1 to 'coresume' (coroutine expected, got no value)"),
        ("select(0)", "bad argument #1 to 'select' (index out of range)"),
        ("next({},'a')", "invalid key to 'next'"),
        (
            "setmetatable(setmetatable({},{__metatable=1}),{})",
            "cannot change a protected metatable",
        ),
        ("t={} setmetatable(t,{__index=t}) x=t.a", "the chain of __index tables is too long"),
        ("t={} setmetatable(t,{__newindex=t}) t.a=1", "the chain of __newindex tables is too long"),
        ("t={} setmetatable(t,{__call=t}) t()", "attempt to call global 't' (a table value)"),
        ("function f() f() end f()", "out of memory (stack overflow)"),
        ("function f(...) f(...) end f(unpack({},1,32000))", "out of memory (stack overflow)"),
        (
            "x=setmetatable({},{__index=function(t,k) return t[k] end}).a",
            "out of memory (stack overflow)",
        ),
        ("::_::t={t}goto _", "out of memory"),
        ("refuse()", "refused"),
    ] {
        let fault = Rig::new(source).fail();
        assert_eq!((fault.message.as_str(), fault.line), (message, Some(1)), "{source}");
    }
}

#[test]
fn a_trace_lists_the_programs_own_calls() {
    let source =
        "o={}\nfunction o:go()\n foreach({1},function()\n  x=1+\n   y.z\n end)\nend\no:go()";
    let mut rig = Rig::new(source);
    let fault = rig.fail();
    assert_eq!(
        fault.notes,
        ["line 5 in a function", "line 3 in function 'o:go'", "line 8 in top level"]
    );
    assert_eq!((fault.line, rig.vm.current_line()), (Some(5), Some(5)));
}

#[test]
fn a_long_trace_is_cut_short() {
    let notes = Rig::new("function f() f() end f()").fail().notes;
    assert_eq!((notes.len(), notes[12].as_str()), (13, "and further calls"));
}

#[test]
fn running_out_of_memory_on_entering_a_function_is_an_error_in_that_function() {
    let mut rig = Rig::new(
        "do local u=1 function before() return u end end
         s='x' for i=1,20 do s..=s end rest=sub(s,30000)
         function f(depth)
          f(depth+1)
         end
         f(1)",
    );
    let fault = rig.fail();
    assert_eq!((fault.message.as_str(), fault.line), ("out of memory", Some(4)));
    assert_eq!(fault.notes[0], "line 4 in function 'f'");
    assert_eq!(rig.vm.variables()[0].name, "depth");
}

#[test]
fn a_coroutine_that_runs_out_of_memory_with_finalisers_due_fails_alone() {
    // Small steps run out while the finalisers are being called, and large ones before that.
    for step in ["{pile}", "{pile,s} s..=1"] {
        let mut rig = Rig::new(&format!(
            "local meta,s={{__gc=function() end}},'x' for i=1,18 do s..=s end
             function hoard() local pile={{}} while(true)pile={step} setmetatable({{}},meta)
             end say(coresume(cocreate(hoard)))"
        ));
        rig.finish();
        assert_eq!(rig.console.said, ["false line 2: out of memory"], "{step}");
    }
}
