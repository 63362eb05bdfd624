//! Starts the right program in a ZIP, with the other files as its neighbours.

mod named_files;
mod zip;

use std::cell::Cell;

use typein_machine::Program;

pub(crate) use zip::is_zip;
use zip::{Zip, resolved};

use crate::editions::{Rank, file_name, is_stray, programs_among, readme_among, readme_text, stem};
use crate::limits::{MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};
use crate::load::read_named;
use crate::report::{Report, some_of};
use crate::request::Request;
use crate::{Choice, Editions, Format, LoadError, LoadErrorKind, Options, lua};

/// A collection may hold entries that are ZIPs themselves, but no deeper than this.
const MAX_DEPTH: usize = 2;
/// How many files may fail to load before the archive is given up.
const MAX_FAILURES: usize = 32;
/// A text that only might be a program is looked at if it is no longer than an export's script.
const MAX_DOUBTFUL_BYTES: u64 = 4 * MAX_TEXT_BYTES as u64;

/// Loads the file that is picked, or else the likeliest program.
pub(crate) fn load(
    bytes: &[u8],
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Program, LoadError> {
    if request.depth == MAX_DEPTH {
        return Err(LoadErrorKind::TooLarge
            .because("this archive is inside two others. Unpack the outer one"));
    }
    let whole = Cell::new(MAX_UNPACKED_BYTES);
    let allowance = request.allowance.unwrap_or(&whole);
    let zip = Zip::new(bytes, allowance)?;
    let request = Request { allowance: Some(allowance), ..request.clone() };
    let archive = Archive { paths: zip.paths(), zip: &zip, request: &request };
    let pick = request.options.pick.as_deref();
    let (at, program, own_report) = match pick.and_then(|pick| archive.picked(pick)) {
        Some((at, inner)) => archive.load_picked(at, inner)?,
        None => archive.load_likeliest(pick, report)?,
    };
    report.readme = own_report.readme.clone().or_else(|| {
        let readme = readme_among(archive.paths[at], &archive.paths)?;
        readme_text(&zip.unpack(archive.small(readme)?).ok()?)
    });
    report.is_from_archive = true;
    // Its neighbours are inside the archive, so none is a file of the host's.
    report.append(own_report);
    report.included.clear();
    Ok(program)
}

struct Archive<'a> {
    zip: &'a Zip<'a>,
    paths: Vec<&'a str>,
    request: &'a Request<'a>,
}

/// A file's place, its program, and the report on it.
type Found = (usize, Program, Report);

impl Archive<'_> {
    fn small(&self, at: usize) -> Option<usize> {
        Some(at).filter(|&at| self.zip.size_of(at) <= MAX_DOUBTFUL_BYTES)
    }

    /// Archives are made where letter case may not count.
    fn find(&self, path: &str) -> Option<usize> {
        let exact = self.paths.iter().position(|other| *other == path);
        exact.or_else(|| self.paths.iter().position(|other| other.eq_ignore_ascii_case(path)))
    }

    /// The file that `pick` names, by its path or its name, and what follows a colon after it.
    fn picked<'p>(&self, pick: &'p str) -> Option<(usize, Option<&'p str>)> {
        let named = |name: &str| {
            let is_named = |path: &&str| file_name(path).eq_ignore_ascii_case(name);
            self.find(&name.replace('\\', "/")).or_else(|| self.paths.iter().position(is_named))
        };
        let splits = pick.match_indices(':').map(|(at, _)| (&pick[..at], Some(&pick[at + 1..])));
        let mut splits = [(pick, None)].into_iter().chain(splits);
        splits.find_map(|(name, inner)| Some((named(name)?, inner)))
    }

    fn load_picked(&self, at: usize, inner: Option<&str>) -> Result<Found, LoadError> {
        let mut found = self.load_file(at, inner)?;
        for choice in &mut found.2.choices {
            choice.pick = format!("{}:{}", self.paths[at], choice.pick);
        }
        Ok(found)
    }

    fn load_file(&self, at: usize, pick: Option<&str>) -> Result<Found, LoadError> {
        let path = self.paths[at];
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let beside = |relative: &str| resolved(folder, relative).and_then(|path| self.find(&path));
        let read_beside = |relative: &str| {
            let at = beside(relative).ok_or("the archive has no such file")?;
            self.zip.unpack(at).map_err(|cause| cause.to_string())
        };
        let options = Options { pick: pick.map(str::to_owned), ..self.request.options.clone() };
        let request = Request {
            name: file_name(path),
            options: &options,
            neighbours: Some(&read_beside),
            depth: self.request.depth + 1,
            ..self.request.clone()
        };
        let mut report = Report::default();
        let load = |bytes: Vec<u8>| read_named(&bytes, &request, &mut report);
        let mut program = (self.zip.unpack(at).and_then(load))
            .map_err(|error| error.kind().because(format!("{path}: {error}")))?;
        let in_folder = self.paths.iter().filter_map(|other| {
            let name = if folder.is_empty() {
                other
            } else {
                other.strip_prefix(folder)?.strip_prefix('/')?
            };
            (*other != path && !name.contains('/')).then_some(name)
        });
        named_files::add(&mut program, &in_folder.collect::<Vec<_>>(), &request, &mut report);
        if let Some(name) = request.wanted_cart.filter(|_| !report.has_wanted_cart) {
            let at = lua::cart_files(name).find_map(|file| beside(&file));
            let (options, wanted_cart) = (&Options::for_machine(program.machine), None);
            let request = &Request { options, wanted_cart, ..self.request.clone() };
            let archive = Archive { request, paths: self.paths.clone(), zip: self.zip };
            if let Some(Ok((_, cart, _))) = at.map(|at| archive.load_file(at, None)) {
                (program, report.has_wanted_cart) = (cart, true);
            }
        }
        Ok((at, program, report))
    }

    /// Whether a file whose name leaves it in doubt holds a program, even one that typein lacks.
    fn holds_program(&self, at: usize) -> bool {
        let is_sound = Rank::of(self.paths[at]) == Some(Rank::Recording);
        (is_sound || self.small(at).is_some())
            && match self.load_file(at, None) {
                Ok((_, _, report)) => !is_stray(self.paths[at], report.format),
                Err(error) => error.is_of_a_program(),
            }
    }

    /// The programs, in the order of their paths.
    fn programs(&self) -> Vec<Editions> {
        let mut programs = programs_among(&self.paths);
        // With a machine named, nearly any text would pass for a program.
        let options = &Options { machine: None, ..self.request.options.clone() };
        let request = &Request { options, expects: None, ..self.request.clone() };
        let unbiased = Archive { request, paths: self.paths.clone(), zip: self.zip };
        for doubtful in programs.iter_mut().filter(|program| !program.is_sure) {
            doubtful.files.retain(|&at| unbiased.holds_program(at));
        }
        programs.retain(|program| !program.files.is_empty());
        if programs.is_empty() {
            // The listing may be in the README, and a tokenised file may have any name.
            let is_likely = |&at: &usize| {
                let is_text = matches!(Rank::of(self.paths[at]), Some(Rank::Text | Rank::Page));
                let found = self.small(at).and_then(|at| self.load_file(at, None).ok());
                found.is_some_and(|(_, _, report)| is_text || report.format != Format::Text)
            };
            let likely = (0..self.paths.len()).take(MAX_FAILURES).filter(is_likely);
            programs.extend(likely.map(|at| Editions { files: vec![at], is_sure: false }));
        }
        programs
    }

    /// `pick` is no file's name. It may be a program's, or its number, or one on the only disk.
    fn load_likeliest(&self, pick: Option<&str>, report: &mut Report) -> Result<Found, LoadError> {
        let mut programs = self.programs();
        let path = |program: &Editions| self.paths[program.files[0]];
        let holds = match &self.paths[..] {
            [] => "It is empty".to_owned(),
            paths => format!("It holds {}", some_of(paths.iter().map(|&path| path.to_owned()))),
        };
        let mut inner = pick;
        if programs.len() > 1 {
            let choice = |program: &Editions| Choice {
                pick: path(program).to_owned(),
                summary: format!("{} bytes", self.zip.size_of(program.files[0])),
            };
            report.choices = programs.iter().map(choice).collect();
            if let Some(pick) = inner.take() {
                let is_named = |program: &Editions| stem(path(program)).eq_ignore_ascii_case(pick);
                let numbered = || pick.parse::<usize>().ok()?.checked_sub(1);
                let at = programs.iter().position(is_named).or_else(numbered);
                programs = vec![at.and_then(|at| programs.get(at)).cloned().ok_or_else(|| {
                    LoadErrorKind::NoSuchPick
                        .because(format!("the archive has no file called {pick}. {holds}"))
                })?];
            }
        }
        programs.sort_by_key(|program| {
            let path = path(program);
            let is_namesake = stem(path).eq_ignore_ascii_case(stem(self.request.name));
            // The parts of a game are named after it, and so are longer.
            (!is_namesake, !program.is_sure, path.matches('/').count(), Rank::of(path), path.len())
        });
        let mut failures = Vec::new();
        for &at in programs.iter().flat_map(|program| &program.files).take(MAX_FAILURES) {
            match self.load_file(at, inner) {
                Ok(found) => {
                    failures
                        .iter()
                        .for_each(|failure| report.note(format!("passed over {failure}")));
                    self.note_choice(at, pick.is_none(), report);
                    return Ok(found);
                }
                Err(error) => failures.push(error),
            }
        }
        Err(failures.into_iter().next().unwrap_or_else(|| {
            LoadErrorKind::NoProgram.because(format!("the archive has no program. {holds}"))
        }))
    }

    fn note_choice(&self, at: usize, is_open: bool, report: &mut Report) {
        let (path, count) = (self.paths[at], report.choices.len());
        let others = report.choices.iter().map(|choice| choice.pick.clone());
        let others = some_of(others.filter(|other| other != path));
        if count > 1 && is_open {
            report.note(format!(
                "the archive has {count} programs. This one is used: {path}. \
                 Use FILE:NAME or --pick NAME for another: {others}"
            ));
        } else if count == 0 && self.paths.len() > 1 {
            report.note(format!("{path} is used, of the archive's {} files", self.paths.len()));
        }
    }
}
