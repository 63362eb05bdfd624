//! Recordings of format version 1, which every later release must open whole.

use crate::support::{Sandbox, project_path};

#[test]
fn version_1_replays_on_every_machine() {
    for (machine, frames) in [("pico8", 300), ("coco", 450), ("plus4", 450)] {
        let report =
            Sandbox::new().report(project_path(&format!("tests/recordings/{machine}-v1.rec")), "");
        assert_eq!(report["machine"], machine);
        assert_eq!((report["frames"].as_u64(), report["drift"].as_u64()), (Some(frames), None));
    }
}
