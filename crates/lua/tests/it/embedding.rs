//! What a host can do with a VM.

use typein_lua::{Stop, Value, Vm};
use typein_machine::Pause;

use crate::console::Rig;

#[test]
fn a_vm_is_plain_data() {
    fn plain<T: Clone + Send + Sync>() {}
    plain::<Vm>();
    assert_eq!(size_of::<Value>(), 8);
}

#[test]
fn a_builtin_can_suspend_or_ask_to_be_called_again() {
    let mut rig = Rig::new("say(coresume(cocreate(function() return flip(),spell'ab' end)))");
    assert_eq!(
        [rig.run(), rig.run(), rig.run()],
        [Stop::Suspended, Stop::Suspended, Stop::Suspended]
    );
    rig.finish();
    assert_eq!(rig.console.said, ["a", "b", "true true 2"]);
}

#[test]
fn a_call_can_be_made_while_the_main_code_waits() {
    let mut rig = Rig::new(
        "local n=1 keep(2,function(k) n+=k collect() return n end) collect()
         coresume(cocreate(function() local t={'held'} flip() say(t[1],n) end)) return 7",
    );
    assert_eq!(rig.run(), Stop::Suspended);
    rig.vm.start_call(rig.vm.root(2), &[10.into()]);
    assert_eq!(rig.finish(), 11.into());
    assert_eq!(rig.finish(), 7.into());
    assert_eq!(rig.console.said, ["held 11"]);
    assert_eq!((rig.finish(), rig.vm.root(9)), (Value::NIL, Value::NIL));
}

#[test]
fn callbacks_may_be_globals_or_top_level_locals() {
    for source in [
        "function _draw() return 5 end",
        "function _draw() end local function _draw() return 5 end",
        "local _draw function set() _draw=function() return 5 end end set()",
        "::a:: local _draw function set() _draw=function() return 5 end end set()",
        "local _ENV={} function _draw() return 5 end",
    ] {
        let mut rig = Rig::new(source);
        rig.finish();
        assert_eq!(rig.vm.top_level(b"_update"), Value::NIL);
        rig.vm.start_call(rig.vm.top_level(b"_draw"), &[]);
        assert_eq!(rig.finish(), 5.into(), "{source}");
    }
}

#[test]
fn a_builtin_can_read_and_make_tables() {
    let mut rig = Rig::new(
        "local keys,length,item,number=survey({7,x=8},'x','0x10') say(length,item,number,unpack(keys))
         keys,length,item,number=survey(5) say(length,item,number,#keys)",
    );
    rig.finish();
    assert_eq!(rig.console.said, ["1 8 16 1 x", "0 [nil] [nil] 0"]);
}

#[test]
fn the_host_can_set_globals() {
    let mut rig = Rig::new("return x+_ENV['un'..'named']");
    rig.vm.set_global(b"x", 1.into());
    rig.vm.set_global(b"unnamed", 2.into());
    assert_eq!(rig.finish(), 3.into());
}

#[test]
fn a_yield_outside_any_coroutine_gives_up_the_frame() {
    let mut rig = Rig::new("yield() say(1)");
    assert_eq!((rig.run_for(1000, Pause::Never), rig.vm.cycles()), (Stop::OutOfCycles, 1000));
    rig.finish();
    assert_eq!(rig.console.said, ["1"]);
}
