//! Where a program comes from, and opening it.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use typein_listing::{Choice, Format, Loaded, Neighbours, Options, cart_files, is_code_file};
use typein_machine::{Kind, Program};
use typein_player::Recording;

use crate::paths::{folder_of, real_path};
use crate::reading::{read_file, read_limited};
use crate::{Boundary, Game};

/// Where a program comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A built-in game.
    Game(&'static Game),
    /// A file, and which program on it.
    File(PathBuf, Option<String>),
    /// Pasted text or standard input, and which program in it.
    Bytes(Arc<[u8]>, Option<String>),
    /// An empty BASIC prompt.
    Prompt(Kind),
}

/// A loaded program, with what the loader has to say about it.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The program.
    pub program: Arc<Program>,
    /// The run, if the file was a recording.
    pub recording: Option<Recording>,
    /// What was mended.
    pub repairs: Vec<String>,
    /// What the user should know, though nothing was changed.
    pub notes: Vec<String>,
    /// Every program in the file, if there are several.
    pub choices: Vec<Choice>,
    /// Whether the file is a disk, a tape or an archive.
    pub is_from_image: bool,
    /// The format that it was in, unless it was a recording or an empty prompt.
    pub format: Option<Format>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
    /// The files that it includes.
    pub included: Vec<PathBuf>,
    /// The text that describes it in its archive.
    pub readme: Option<String>,
}

impl Source {
    /// Reads a command's PROGRAM argument: a game's name, a file, `IMAGE:NAME` or `-`.
    pub fn from_argument(argument: &OsStr, games: &'static [Game]) -> Result<Source> {
        if argument == "-" {
            let bytes = read_limited(std::io::stdin()).context("cannot read standard input")?;
            return Ok(Source::Bytes(bytes.into(), None));
        }
        if let Some(game) = games.iter().find(|game| argument == game.id) {
            return Ok(Source::Game(game));
        }
        if let Some(source) = Source::in_file(argument) {
            return Ok(source);
        }
        let text = argument.to_string_lossy();
        if text.starts_with("https://") && text.contains("?c=") {
            return Ok(Source::Bytes(text.as_bytes().into(), None));
        }
        let ids: Vec<&str> = games.iter().map(|game| game.id).collect();
        bail!("{text}: no such file. Give a file, or a built-in game: {}", ids.join(", "))
    }

    /// Reads `PATH` or `IMAGE:NAME`, if there is such a path.
    pub(crate) fn in_file(argument: &OsStr) -> Option<Source> {
        if Path::new(argument).exists() {
            return Some(Source::File(argument.into(), None));
        }
        let text = argument.to_string_lossy();
        let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let (image, name) = splits.find(|(image, _)| Path::new(image).is_file())?;
        Some(Source::File(image.into(), Some(name.to_owned())))
    }

    /// The file, if it is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::File(path, _) => Some(path),
            _ => None,
        }
    }

    /// The same file or text, with another of its programs chosen.
    pub fn picking(&self, pick: &str) -> Source {
        match self {
            Source::File(path, _) => Source::File(path.clone(), Some(pick.to_owned())),
            Source::Bytes(bytes, _) => Source::Bytes(bytes.clone(), Some(pick.to_owned())),
            other => other.clone(),
        }
    }

    /// Which of the programs in it has been chosen, if one has.
    pub fn pick(&self) -> Option<&str> {
        match self {
            Source::File(_, pick) | Source::Bytes(_, pick) => pick.as_deref(),
            _ => None,
        }
    }

    /// Whether the user has yet to choose among the programs that were found in it.
    pub fn needs_pick(&self, opened: &Opened, options: &Options) -> bool {
        !opened.choices.is_empty() && self.pick().is_none() && options.pick.is_none()
    }

    /// Whether both are the same file or text, whichever program is chosen.
    pub fn is_same_file(&self, other: &Source) -> bool {
        self.picking("") == other.picking("")
    }

    /// Loads the program.
    pub fn open(&self, options: &Options) -> Result<Opened> {
        self.open_within(options, &Boundary::NONE)
    }

    /// Loads the program, which may include nothing from outside `boundary`.
    pub fn open_within(&self, options: &Options, boundary: &Boundary) -> Result<Opened> {
        let mut options = options.clone();
        match self {
            Source::Game(game) => {
                options = Options::for_sound_listing(game.machine);
                open_bytes(game.id, game.listing.as_bytes(), &options, None)
            }
            Source::File(path, pick) => {
                options.pick = pick.clone().or(options.pick);
                open_file(path, &options, boundary).with_context(|| path.display().to_string())
            }
            Source::Bytes(bytes, pick) => {
                options.pick = pick.clone().or(options.pick);
                open_bytes("listing", bytes, &options, None)
            }
            Source::Prompt(machine) => {
                let mut program = Program::new(*machine, vec![0, 0]);
                program.name = "program".into();
                Ok(Opened::plain(Arc::new(program)))
            }
        }
    }

    /// The cart called `name` in this archive or export, or else in this file's folder or below it.
    /// Nothing but a cart is ever handed over.
    pub fn cart_beside(&self, name: &str, machine: Kind) -> Option<Program> {
        let opened = self.open_cart_beside(name, machine, &Boundary::NONE)?;
        Some(Arc::unwrap_or_clone(opened.program))
    }

    /// Opens [`Source::cart_beside`]'s cart, if it is inside `boundary`.
    pub fn open_cart_beside(
        &self,
        name: &str,
        machine: Kind,
        boundary: &Boundary,
    ) -> Option<Opened> {
        if let Some(within) = self.cart_within(name, boundary) {
            return Some(within.into());
        }
        let folder = folder_of(self.path()?);
        let is_allowed = |path: &PathBuf| {
            let real_name = real_path(path).to_string_lossy().to_ascii_lowercase();
            [".p8", ".p8.png", ".p8.rom"].iter().any(|ending| real_name.ends_with(ending))
                && Boundary::around([folder]).holds(path)
                && boundary.holds(path)
                && path.is_file()
        };
        let path = cart_files(name).map(|file| folder.join(file)).find(is_allowed)?;
        open_file(&path, &Options::for_machine(machine), boundary).ok()
    }

    fn cart_within(&self, cart: &str, boundary: &Boundary) -> Option<Loaded> {
        let mut options = Options::default();
        match self {
            Source::File(path, pick) => {
                options.pick = pick.clone();
                let (name, folder) = (path.file_name()?.to_string_lossy(), folder_of(path));
                let read = |relative: &str| {
                    read_included(&folder.join(relative), folder, boundary)
                        .map_err(|_| String::new())
                };
                // A pipe has given its bytes already.
                let bytes = read_file(Some(path).filter(|path| path.is_file())?).ok()?;
                typein_listing::load_cart_within(&name, &bytes, &options, Some(&read), cart)
            }
            Source::Bytes(bytes, pick) => {
                options.pick = pick.clone();
                typein_listing::load_cart_within("listing", bytes, &options, None, cart)
            }
            _ => None,
        }
    }
}

impl Opened {
    fn plain(program: Arc<Program>) -> Opened {
        let (recording, repairs, notes, choices, is_from_image, format, path, included, readme) =
            Default::default();
        Opened {
            program,
            recording,
            repairs,
            notes,
            choices,
            is_from_image,
            format,
            path,
            included,
            readme,
        }
    }
}

impl From<Loaded> for Opened {
    fn from(loaded: Loaded) -> Opened {
        Opened {
            repairs: loaded.repairs,
            notes: loaded.notes,
            choices: loaded.choices,
            is_from_image: loaded.is_from_image,
            format: Some(loaded.format),
            readme: loaded.readme,
            ..Opened::plain(Arc::new(loaded.program))
        }
    }
}

fn open_file(path: &Path, options: &Options, boundary: &Boundary) -> Result<Opened> {
    if path.is_dir() {
        bail!(
            "it is a folder: name a file in it, browse it with `typein play`, or run them all with `typein gallery`"
        );
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (folder, included) = (folder_of(path), RefCell::new(Vec::new()));
    let read_neighbour = |relative: &str| {
        let path = folder.join(relative);
        included.borrow_mut().push(path.clone());
        read_included(&path, folder, boundary).map_err(|cause| cause.to_string())
    };
    let opened = open_bytes(&name, &read_file(path)?, options, Some(&read_neighbour))?;
    Ok(Opened { path: Some(path.to_owned()), included: included.into_inner(), ..opened })
}

/// Reads what a cart in `folder` includes: anything in or below it, but only code from elsewhere.
fn read_included(path: &Path, folder: &Path, boundary: &Boundary) -> Result<Vec<u8>> {
    if !boundary.holds(path) {
        bail!("it is outside the paths that were given: give a folder that holds both files");
    }
    if !path.is_file() {
        bail!("no such file");
    }
    if !Boundary::around([folder]).holds(path) && !is_code_file(&real_path(path).to_string_lossy())
    {
        bail!("it leads out of the cart's folder, where only .lua, .p8 and .p8l files are read");
    }
    read_file(path)
}

fn open_bytes(
    name: &str,
    bytes: &[u8],
    options: &Options,
    neighbours: Option<Neighbours<'_>>,
) -> Result<Opened> {
    if Recording::is_recording(bytes) {
        let recording = Recording::from_bytes(bytes)?;
        let program = recording.program().clone();
        return Ok(Opened { recording: Some(recording), ..Opened::plain(program) });
    }
    Ok(typein_listing::load(name, bytes, options, neighbours)?.into())
}
