//! What the window shows that can change with no event from the user. While it stays the same,
//! nothing is painted: without a graphics card, painting takes most of a core.

use typein_desktop::app::{App, Library};
use typein_machine::{Machine, Picture, Status};

#[derive(Default, PartialEq)]
pub struct Scene {
    /// The game's picture.
    pub picture: Option<Picture>,
    /// The frame that an open inspector describes.
    inspected_frame: Option<u64>,
    pub surroundings: Surroundings,
}

/// What may move the window's parts about when it changes.
#[derive(Default, PartialEq)]
pub struct Surroundings {
    revision: u64,
    library_revision: Option<u64>,
    status_line: String,
    status: Option<Status>,
    has_own_pointer: bool,
    /// What an open inspector says of a layout that it is waiting for.
    layout_remark: Option<String>,
}

impl Scene {
    pub fn of(app: &App) -> Scene {
        let session = app.session();
        let console = session.map(|session| session.player.console());
        let inspected = app.playing().filter(|_| app.is_inspecting);
        Scene {
            picture: console.map(Machine::picture),
            inspected_frame: inspected.map(|playing| playing.session.player.timeline().frame()),
            surroundings: Surroundings {
                revision: app.revision(),
                library_revision: app.library().map(Library::revision),
                status_line: app.status(),
                status: console.map(|console| console.status().clone()),
                has_own_pointer: session.is_some_and(|session| session.draws_own_pointer()),
                layout_remark: inspected.and_then(|playing| playing.inspector.listing.remark()),
            },
        }
    }
}
