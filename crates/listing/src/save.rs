//! Writes a program in any of its machine's formats.

use typein_catalog::{file_format, spec};
use typein_machine::Program;
use typein_media::{Saving, files_in};

use crate::basic::{Basic, start_address};
use crate::report::counted;
use crate::{Format, Options, SaveError, SaveErrorKind, load, lua, to_text};

/// Writes a program as a file's bytes. A tape or a disk also gets [`Program::files`].
pub fn save(program: &Program, format: Format) -> Result<Vec<u8>, SaveError> {
    if format == Format::Text {
        return Ok(to_text(program).into_bytes());
    }
    let spec = spec(program.machine);
    let Some(write) = file_format(spec.kind, format).and_then(|file| file.write) else {
        let endings: Vec<&str> = Format::all_for(program.machine).map(Format::ending).collect();
        let cannot = match format.is_written() {
            true => format!("cannot hold a {} program", program.machine),
            false => "is read, but not written".to_owned(),
        };
        return Err(SaveErrorKind::WrongMachine.because(format!(
            "a .{} file {cannot}. Use one of .{}",
            format.ending(),
            endings.join(", .")
        )));
    };
    let start = start_address(program).unwrap_or_default();
    write(&Saving { program, language: spec.language, start })
        .map_err(|cause| SaveErrorKind::DoesNotFit.because(cause))
}

/// What of `program` is missing from `saved`, which [`save`] made of it, as notes for people.
pub fn losses(program: &Program, saved: &[u8]) -> Vec<String> {
    let back = match load("", saved, &Options::for_sound_listing(program.machine), None) {
        Ok(loaded) => loaded.program,
        Err(error) => return vec![format!("the file will not load back: {error}")],
    };
    let (is_same_code, data) = match Basic::of(program.machine) {
        Some(Basic { language, .. }) => (
            language.lines(&back) == language.lines(program),
            format!("the {} after the program's end", counted(program.data.len(), "byte")),
        ),
        None => (
            back.code == program.code,
            "some of the cart's sprites, map, sounds or music".to_owned(),
        ),
    };
    let lost_files =
        files_in(&program.files).count().saturating_sub(files_in(&back.files).count().max(1));
    let left_out = [
        (back.data != program.data && !program.data.is_empty(), data),
        (back.label != program.label && !program.label.is_empty(), "the cart's label".to_owned()),
        (lost_files > 0, format!("{} of the image", counted(lost_files, "other file"))),
        (
            start_address(&back) != start_address(program),
            "the address that the program was saved from, which says how much memory it needs"
                .to_owned(),
        ),
    ];
    let changed = "this format cannot hold the code exactly: it will load back changed";
    let mut losses = Vec::from_iter((!is_same_code).then(|| changed.to_owned()));
    losses.extend(
        left_out
            .into_iter()
            .filter(|(is_lost, _)| *is_lost)
            .map(|(_, what)| format!("this format leaves out {what}")),
    );
    losses.extend(lua::address_warning(saved));
    losses
}
