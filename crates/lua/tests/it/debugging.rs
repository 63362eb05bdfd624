//! Pauses, variables and coverage.

use std::collections::BTreeSet;

use typein_lua::Stop;
use typein_machine::Pause;

use crate::console::{PLENTY, Rig};

const PROGRAM: &str = "local total=0
function step(by)
 local next=total+by total=next
end
for i=1,2 do
 foreach({i},step)
end
if total>9 then
 say'big'
end";

fn lines_paused_at(source: &str, pause: Pause<'_>) -> Vec<u32> {
    let mut rig = Rig::new(source);
    std::iter::from_fn(|| {
        (rig.run_for(PLENTY, pause) == Stop::Paused).then(|| rig.vm.current_line().unwrap())
    })
    .collect()
}

#[test]
fn stepping_visits_each_statement() {
    assert_eq!(lines_paused_at(PROGRAM, Pause::NextStatement), [1, 2, 5, 6, 3, 3, 6, 3, 3, 8]);
}

#[test]
fn a_breakpoint_pauses_once_each_time_its_line_is_entered() {
    assert_eq!(lines_paused_at(PROGRAM, Pause::AtLines(&BTreeSet::from([3, 9]))), [3, 3]);
    assert_eq!(
        lines_paused_at("for i=1,3 do\nx=1 y=2\nend", Pause::AtLines(&BTreeSet::from([2]))),
        [2, 2, 2]
    );
}

#[test]
fn variables_come_innermost_first() {
    let mut rig = Rig::new(
        "g={1,'a\\n',k={},[5]=true} x=0 local top=2
         function f(x) local up=3 return function() local y,z=x+up+top do local gone end flip() end end f(1)()",
    );
    assert_eq!(rig.run(), Stop::Suspended);
    let shown: Vec<_> = rig
        .vm
        .variables()
        .iter()
        .map(|variable| format!("{}={}", variable.name, variable.value))
        .collect();
    assert_eq!(
        shown,
        [
            "z=nil",
            "y=6",
            "up=3",
            "x=1",
            "top=2",
            r#"g={1, "a\010", k=[table], [5]=true}"#,
            "f=[function]"
        ]
    );
    assert_eq!(rig.vm.current_line(), Some(2));
}

#[test]
fn coverage_reports_each_statement_once() {
    let mut rig = Rig::new(PROGRAM);
    rig.vm.start_coverage();
    rig.finish();
    assert_eq!((rig.vm.take_reached().len(), rig.vm.statement_count()), (7, 8));
    assert_eq!(rig.vm.take_reached(), []);
}
