//! Lua programs that check themselves: `expect(text, ...)` fails unless the values spell the text.

use crate::console::Rig;

macro_rules! scripts {
    ($($name:ident)*) => {
        pub const ALL: &[&str] = &[$(include_str!(concat!("../scripts/", stringify!($name), ".lua")),)*];

        $(#[test]
        fn $name() {
            check(include_str!(concat!("../scripts/", stringify!($name), ".lua")));
        })*
    };
}

scripts!(collector control coroutines functions metatables numbers strings tables);

fn check(source: &str) {
    let mut rig = Rig::new(source);
    rig.finish();
    assert!(
        rig.console.expectations >= source.matches("expect(\"").count(),
        "an expectation was not reached"
    );
}
