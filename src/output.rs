//! Writing a program to a file, and never over what was read.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use typein_desktop::{Opened, Source, format_of, write_atomically};
use typein_listing::{Format, losses, save};
use typein_machine::{Boot, Input, Kind, Machine, Program};
use typein_player::Console;

use crate::terminal_text::tell;

/// How long a cart with no label runs before its screen becomes one.
const LABEL_FRAMES: usize = 120;

/// Refuses to write over any file that was read.
pub fn check_outputs<const N: usize>(
    outputs: [&Option<PathBuf>; N],
    source: &Source,
    opened: &Opened,
    recording: Option<&Path>,
) -> Result<()> {
    let included = opened.included.iter().map(PathBuf::as_path);
    let inputs = source.path().into_iter().chain(recording).chain(included);
    let inputs: Vec<PathBuf> = inputs.flat_map(Path::canonicalize).collect();
    for output in outputs.into_iter().flatten() {
        if output.canonicalize().is_ok_and(|real| inputs.contains(&real)) {
            let output = output.display();
            bail!("{output} is the input, which is never overwritten: give another name");
        }
    }
    Ok(())
}

/// Writes `program` in the format that `output`'s ending names. Where that is text, or there is no
/// file, it writes `text`.
pub fn write_program(output: Option<&Path>, program: &Program, text: String) -> Result<()> {
    let mut program = program.clone();
    let bytes = match output.and_then(|path| format_of(path, program.machine)) {
        None | Some(Format::Text) => text.into_bytes(),
        Some(format) => label_and_save(&mut program, format)?,
    };
    match output {
        Some(path) => write_atomically(path, &bytes)?,
        // A listing spells every control character, so nothing in it can act on a terminal.
        None => std::io::stdout().write_all(&bytes)?,
    }
    tell_losses(&program, &bytes);
    Ok(())
}

/// `program` as a file's bytes. Where that is a picture, a cart with no label is given one.
pub fn label_and_save(program: &mut Program, format: Format) -> Result<Vec<u8>> {
    let is_pictured = matches!(format, Format::P8Png | Format::Clipboard);
    if is_pictured && program.machine == Kind::Pico8 && program.label.is_empty() {
        program.label = screen_after_a_while(program);
    }
    Ok(save(program, format)?)
}

pub fn tell_losses(program: &Program, saved: &[u8]) {
    losses(program, saved).iter().for_each(|loss| tell(&format!("note: {loss}")));
}

fn screen_after_a_while(program: &Program) -> Vec<u8> {
    let mut console = Console::new(program, &Boot::default());
    for _ in 0..LABEL_FRAMES {
        console.run_frame(&Input::default());
    }
    console.picture().pixels
}
