//! Picks a program on a tape or a disk, and gives it the other files.

use typein_catalog::spec;
use typein_language::Listing;
use typein_machine::{Kind, Program, Store, StoreFull};
use typein_media::{
    ATTRIBUTES, Contents, Entry, EntryKind, Image, KnownBy, Order, SECTORS, keep_tape_position,
};

use crate::report::{Report, some_of};
use crate::request::{Code, Request};
use crate::{Choice, LoadError, LoadErrorKind, Options, basic, formats, search, text, text_file};

/// How many of an image's programs are asked which machine they are for.
const MAX_WITNESSES: usize = 8;
/// How many tapes beside a program are looked for.
const MAX_TAPES_BESIDE: usize = 200;

/// Loads the file that is picked, or else the first program. `noun` is "disk" or "tape".
pub(crate) fn load(
    image: &Image,
    noun: &str,
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Program, LoadError> {
    let entries = &image.entries[..];
    let mut programs: Vec<&Entry> =
        entries.iter().filter(|entry| entry.kind == EntryKind::Basic).collect();
    if programs.is_empty() {
        programs.extend(entries.iter().filter(|entry| entry.kind != EntryKind::Data));
    }
    let holds = match entries {
        [] => "It is empty".to_owned(),
        _ => format!("It holds {}", names(entries.iter())),
    };
    let entry = match request.options.pick.as_deref() {
        Some(pick) => picked(pick, entries, &programs).ok_or_else(|| {
            LoadErrorKind::NoSuchPick
                .because(format!("the {noun} has no file called {pick}. {holds}"))
        })?,
        None => programs.first().ok_or_else(|| {
            LoadErrorKind::NoProgram.because(format!(
                "the {noun} has no BASIC program, and only those can be started. {holds}"
            ))
        })?,
    };
    if programs.len() > 1 && request.options.pick.is_none() {
        report.note(format!(
            "the {noun} has {} programs. The first is used: {}. Use FILE:NAME or --pick NAME for another: {}",
            programs.len(),
            entry.shown,
            names(programs[1..].iter().copied())
        ));
    }
    let options = Options { pick: None, ..request.options.clone() };
    let image_machine = usual_machine(image, &programs, request);
    let request =
        Request { options: &options, expects: Some(Code::Basic), image_machine, ..request.clone() };
    let mut program = read(image, entry, &request, report).map_err(|error| {
        let others =
            if programs.len() > 1 { format!(", or use FILE:NAME. {holds}") } else { String::new() };
        error.kind().because(format!("{}: {error}{others}", entry.shown))
    })?;
    report.choices = if programs.len() > 1 { choices(&programs) } else { Vec::new() };
    program.name = stem(&entry.shown).to_owned();
    // The program is among its own files, as the others may chain back to it.
    if entries.len() > 1 || entry.kind != EntryKind::Basic || !image.sectors.is_empty() {
        if let Err(full) = keep_order(&mut program.files, image, entry) {
            report.note(format!("the order of the files is left out: {full}"));
        }
        add_files(&mut program, image, report);
    }
    Ok(program)
}

fn keep_order(files: &mut Store, image: &Image, picked: &Entry) -> Result<(), StoreFull> {
    let names: Vec<&str> = image.entries.iter().map(|entry| &entry.name[..]).collect();
    Order::keep(files, &names)?;
    let Some(at) = image.entries.element_offset(picked).filter(|_| image.is_tape) else {
        return Ok(());
    };
    // Machine code has yet to be loaded, by the line that starts it.
    let back = usize::from(matches!(picked.kind, EntryKind::MachineCode(_)));
    keep_tape_position(files, names[(at + names.len() - back) % names.len()])
}

/// Gives a program the data on the tapes that it names, if they lie beside its own file.
pub(crate) fn add_tapes_beside(program: &mut Program, request: &Request<'_>, report: &mut Report) {
    let spec = spec(program.machine);
    let (Some(read), Some(language)) = (request.neighbours, spec.language) else { return };
    let mut names = (spec.loading.tapes_beside)(&Listing::new(language, &language.lines(program)));
    names.truncate(MAX_TAPES_BESIDE);
    for name in names {
        let Ok(bytes) = read(&name) else { continue };
        let found = formats::recognise(&bytes, &request.among(&[spec.kind]), |sign| {
            sign == KnownBy::Search
        });
        if let Some(Ok(Contents::Image(mut tape))) =
            found.first().map(|format| (format.file.read)(&bytes))
        {
            tape.entries.retain(|entry| {
                entry.kind == EntryKind::Data && program.files.get(&entry.name).is_none()
            });
            report.included.extend((!tape.entries.is_empty()).then_some(name));
            add_files(program, &tape, report);
        }
    }
}

fn add_files(program: &mut Program, image: &Image, report: &mut Report) {
    for (name, bytes, what) in [
        (ATTRIBUTES, &image.attributes, "types of the files"),
        (SECTORS, &image.sectors, "disk's sectors"),
    ] {
        if !bytes.is_empty()
            && let Err(full) = program.files.put(name, bytes)
        {
            report.note(format!("the {what} are left out: {full}"));
        }
    }
    for Entry { name, shown, bytes, .. } in &image.entries {
        let stored = match (bytes, program.files.get(name)) {
            (Err(cause), _) => Err(cause.to_string()),
            (Ok(bytes), Some(earlier)) if earlier[..] == bytes[..] => Ok(()),
            (Ok(_), Some(_)) => Err("an earlier file has that name".to_owned()),
            (Ok(bytes), None) => program.files.put(name, bytes).map_err(|full| full.to_string()),
        };
        if let Err(why) = stored {
            report.note(format!("{shown} is left out of the program's files: {why}"));
        }
    }
}

/// The machine that the first of several programs to show one is for.
fn usual_machine(image: &Image, programs: &[&Entry], request: &Request<'_>) -> Option<Kind> {
    let is_open =
        programs.len() > 1 && request.machines.len() > 1 && request.options.machine.is_none();
    programs.iter().filter(|_| is_open).take(MAX_WITNESSES).find_map(|entry| {
        match (image.programs.read)(entry.bytes.as_ref().ok()?).ok()? {
            Contents::Tokenised { address, memory } => {
                basic::sure_machine(address, &memory, request)
            }
            _ => None,
        }
    })
}

fn read(
    image: &Image,
    entry: &Entry,
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Program, LoadError> {
    let bytes = entry.bytes.as_deref().map_err(Clone::clone)?;
    if let EntryKind::MachineCode(starter) = &entry.kind {
        let name = if entry.shown.is_empty() { "the file" } else { &entry.shown };
        report.note(format!(
            "{name} is machine code, so it is started by a line of BASIC: {starter}"
        ));
        return search::load(starter, request, report);
    }
    if entry.kind == EntryKind::Basic
        && (image.programs.recognises)(bytes, false)
        && let Contents::Tokenised { address, memory } = (image.programs.read)(bytes)?
    {
        return basic::read_tokenised(address, &memory, request, report);
    }
    // Text that an editor saved is marked as data, and may still be a listing.
    if text::decode(bytes).is_none() {
        let why = "this file is not a BASIC program. Pick the one that loads it";
        return Err(LoadErrorKind::NoProgram.because(why));
    }
    text_file::load(bytes, request, report)
}

fn names<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    some_of(entries.map(|entry| entry.shown.clone()))
}

fn stem(name: &str) -> &str {
    name.strip_suffix(".BAS").unwrap_or(name)
}

/// By its whole name, by its name without an extension, or by its number among the programs.
fn picked<'a>(pick: &str, entries: &'a [Entry], programs: &[&'a Entry]) -> Option<&'a Entry> {
    let is_pick = |name: &str| name.trim_end().eq_ignore_ascii_case(pick.trim_end());
    let without_extension = |entry: &&Entry| entry.shown.split('.').next().is_some_and(is_pick);
    let mut all = programs.iter().copied().chain(entries);
    all.find(|entry| is_pick(&entry.shown))
        .or_else(|| programs.iter().copied().chain(entries).find(without_extension))
        .or_else(|| programs.get(pick.parse::<usize>().ok()?.checked_sub(1)?).copied())
}

/// A tape may use a name twice, or none, and then a program goes by its number.
fn choices(programs: &[&Entry]) -> Vec<Choice> {
    let choice = |(index, entry): (usize, &&Entry)| {
        let size = entry
            .bytes
            .as_ref()
            .map_or("damaged".to_owned(), |bytes| format!("{} bytes", bytes.len()));
        let kind = if entry.kind == EntryKind::Basic { "BASIC" } else { "machine code" };
        let is_taken =
            programs[..index].iter().any(|other| other.shown.eq_ignore_ascii_case(&entry.shown));
        if is_taken || entry.shown.trim().is_empty() {
            Choice {
                pick: (index + 1).to_string(),
                summary: format!("\"{}\", {kind}, {size}", entry.shown),
            }
        } else {
            Choice { pick: entry.shown.clone(), summary: format!("{kind}, {size}") }
        }
    };
    programs.iter().enumerate().map(choice).collect()
}
