//! What the BASIC 10Liner contest asks for.

use typein_catalog::EntrySpec;
use typein_listing::{relink, save};
use typein_machine::{Program, Store};
use typein_player::encode_png;

use super::PackError;
use super::film::film;
use super::listing_picture::listing_picture;
use crate::basic::BasicProgram;
use crate::{Rules, Trials, explain};

/// BASIC may set up for many seconds. Every tenth picture is looked at.
const FILMED: (u64, u64) = (1500, 10);
const SCALE: u8 = 2;
/// The characters of a name that every disk and tape keeps.
const KEPT_NAME: usize = 8;

/// `original` is what `basic` was made from.
pub(super) fn files(
    basic: BasicProgram<'_>,
    original: &Program,
    name: &str,
    rules: Rules,
    trials: &Trials,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, Vec<u8>)>, PackError> {
    let machine = basic.program.machine;
    let no_spec = PackError::WrongMachine(rules, machine);
    let spec = typein_catalog::spec(machine).entry.as_ref().ok_or(no_spec)?;
    let mut program = basic.program.clone();
    program.name = name.replace('-', "").to_ascii_uppercase().chars().take(KEPT_NAME).collect();
    program.files = Store::default();
    let start = basic.start_address();
    relink(&mut program, start);
    let image = format!("{name}.{}", spec.image.ending());
    let typed = basic.typed_lines();
    let screenshot = film(&program, trials, FILMED, notes, |_| Ok(()))?;
    let mut files = vec![
        (image.clone(), save(&program, spec.image)?),
        ("screenshot.png".to_owned(), encode_png(&screenshot, SCALE)?),
        ("listing.txt".to_owned(), basic.shortest_text().into_bytes()),
        ("listing.png".to_owned(), encode_png(&listing_picture(machine, spec, &typed)?, SCALE)?),
        ("how-to-start.txt".to_owned(), how_to_start(&program, spec, &image, start).into_bytes()),
        ("description.txt".to_owned(), description(basic, original, rules)?.into_bytes()),
    ];
    let source = original.source.as_ref();
    files.extend(source.map(|it| (format!("{name}-source.bas"), it.text.clone().into_bytes())));
    Ok(files)
}

fn how_to_start(program: &Program, spec: &EntrySpec, image: &str, start: u16) -> String {
    let EntrySpec { emulator, command, autostart, load, .. } = spec;
    let options = spec.options.iter().filter(|(address, _)| *address == start);
    let options: String = options.map(|(_, option)| format!(" {option}")).collect();
    format!(
        "This is a program for the {machine}. Start {emulator} with:\n\n    \
         {command}{options} {autostart} {image}\n\n\
         That runs it. To load it by hand, type:\n\n    {load}\n    RUN\n\n\
         LIST shows its lines with their keywords in full. listing.png shows them as they are typed.\n\n\
         With no ROMs:\n\n    typein {image} --machine {id}\n",
        machine = program.machine,
        id = program.machine.id(),
    )
}

fn description(
    basic: BasicProgram<'_>,
    original: &Program,
    rules: Rules,
) -> Result<String, PackError> {
    let lengths = basic.lines().into_iter().zip(basic.typed_lines());
    let lengths: String =
        lengths.map(|(line, typed)| format!("  line {}: {}\n", line.number, typed.len())).collect();
    let explained = explain(basic.program).map_err(PackError::Fault)?.to_text();
    Ok(format!(
        "Title:     {title}\nAuthor:    (fill in)\nMachine:   {machine}\nCategory:  {category}\n\n\
         ABOUT\n\n(Fill in: what it is, and what the player is to do.)\n\n\
         CONTROLS\n\n(Fill in: the keys or the joystick.)\n\n\
         CHARACTERS IN EACH LINE, WITH ITS NUMBER AND ABBREVIATIONS\n\n{lengths}\n\
         HOW IT WORKS\n\n(Fill in. Below is the entry with one statement to a line, and its tables.)\n\n\
         {explained}",
        title = original.name,
        machine = original.machine,
        category = rules.id().to_ascii_uppercase(),
    ))
}
