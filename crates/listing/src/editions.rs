//! Which of a folder's files are programs, going by their names alone.
//!
//! People publish one game as a disk, a tokenised file, a listing, a commented listing, a README
//! and some screenshots. Those are one program in several editions.

use std::collections::{BTreeMap, BTreeSet};

use typein_catalog::{file_format, specs};

use crate::text::{self, is_one_of};
use crate::{Format, printable};

/// Words in a name that make a file a document about a program.
const README_WORDS: &str = "readme liesmich description instructions manual about info doc docs";
const OTHER_DOCUMENT_WORDS: &str = "index license licence copying changelog notes credits";
/// Words that make it another spelling of a program.
const EDITION_WORDS: &str = "commented comments annotated explained explanation documented \
    expanded indented readable listing source src code petscii ascii";
/// Folders that sort one program's files by their kind.
const SORTING_FOLDERS: &str = "src source sources code listing listings doc docs bin build disk \
    tape export dist release web html";
/// It bounds the work on an archive of thousands of names that read alike.
const MAX_NAMESAKES: usize = 8;
const MAX_README_BYTES: usize = 64 << 10;

/// One program among some files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Editions {
    /// The places of its files among those given, the one to play first. It is never empty.
    pub files: Vec<usize>,
    /// Whether that file's name promises a program. If not, only loading it can tell.
    pub is_sure: bool,
}

/// What an ending says of a file. The earlier is the better to play: it has the program's other
/// files with it, or is exactly what the machine held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Image,
    Exact,
    Listing,
    Archive,
    // The rest are often something else.
    Recording,
    Script,
    Text,
    Picture,
    Page,
}

impl Rank {
    pub fn of(path: &str) -> Option<Rank> {
        let name = file_name(path).to_ascii_lowercase();
        Some(match name.rsplit_once('.')?.1 {
            "png" | "rom" if name.contains(".p8.") => Rank::Exact,
            "png" => Rank::Picture,
            "p8" | "bas" | "asc" => Rank::Listing,
            "p00" => Rank::Exact,
            "js" => Rank::Script,
            "txt" | "text" | "lua" | "url" | "clip" => Rank::Text,
            "html" | "htm" | "md" | "markdown" => Rank::Page,
            _ => match Format::from_file_name(&name)? {
                Format::Zip => Rank::Archive,
                Format::Wav => Rank::Recording,
                Format::Prg => Rank::Exact,
                format => Some(Rank::Image).filter(|_| format.is_image())?,
            },
        })
    }
}

/// A path, as far as it tells programs apart.
struct Name {
    /// In lower case, without any [`SORTING_FOLDERS`] at its end.
    folder: String,
    /// The words of the file's name that are the program's own, in lower case.
    title: String,
    is_readme: bool,
    is_document: bool,
    is_plain: bool,
}

impl Name {
    fn of(path: &str) -> Name {
        let path = path.to_lowercase().replace('\\', "/").replace("read me", "readme");
        let mut folders: Vec<&str> = path.split('/').collect();
        let stem = stem(folders.pop().unwrap_or_default());
        while folders.pop_if(|folder| is_one_of(SORTING_FOLDERS, folder)).is_some() {}
        let words = || stem.split([' ', '_', '-', '.', '(', ')']).filter(|word| !word.is_empty());
        let has = |known: &str| words().any(|word| is_one_of(known, word));
        let is_own = |word: &&str| {
            ![README_WORDS, OTHER_DOCUMENT_WORDS, EDITION_WORDS]
                .iter()
                .any(|known| is_one_of(known, word))
        };
        Name {
            folder: folders.join("/"),
            title: words().filter(is_own).collect::<Vec<_>>().join(" "),
            is_readme: has(README_WORDS),
            is_document: has(README_WORDS) || has(OTHER_DOCUMENT_WORDS),
            is_plain: words().all(|word| is_own(&word)),
        }
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's name without its folder or its ending.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".p8").or(stem.strip_suffix(".P8")).unwrap_or(stem)
}

/// The programs among the files at `paths`, in the order of their paths.
///
/// ```
/// let paths = ["maze.bas", "maze.d64", "maze.jpg", "README.txt", "maze_commented.txt", "snake.prg"];
/// let programs = typein_listing::programs_among(&paths);
/// let played: Vec<&str> = programs.iter().map(|program| paths[program.files[0]]).collect();
/// assert_eq!(played, ["maze.d64", "snake.prg"]);
/// ```
pub fn programs_among(paths: &[&str]) -> Vec<Editions> {
    let ranked = paths.iter().enumerate().filter_map(|(at, path)| Some((Rank::of(path)?, at)));
    let mut files: Vec<(Name, Rank, usize)> =
        ranked.map(|(rank, at)| (Name::of(paths[at]), rank, at)).collect();
    files
        .sort_by_key(|(name, rank, at)| (*rank > Rank::Archive, !name.is_plain, *rank, paths[*at]));
    let folders_with = |test: &dyn Fn(&Name, Rank, usize) -> bool| -> BTreeSet<&str> {
        let passed = files.iter().filter(|(name, rank, at)| test(name, *rank, *at));
        passed.map(|(name, ..)| name.folder.as_str()).collect()
    };
    let with_programs = folders_with(&|name, rank, _| {
        rank <= Rank::Archive || name.is_plain && matches!(rank, Rank::Script | Rank::Text)
    });
    let mut titles: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (name, ..) in files.iter().filter(|(name, rank, _)| *rank <= Rank::Archive && name.is_plain)
    {
        titles.entry(&name.folder).or_default().insert(&name.title);
    }
    let with_carts = folders_with(&|_, _, at| paths[at].to_ascii_lowercase().contains(".p8"));

    let mut programs: Vec<Editions> = Vec::new();
    let mut by_title: BTreeMap<(&str, &str), Vec<usize>> = BTreeMap::new();
    for (name, rank, at) in &files {
        let (folder, is_sure) = (name.folder.as_str(), *rank <= Rank::Archive);
        let is_included = paths[*at].to_ascii_lowercase().ends_with(".lua")
            && (folder.match_indices('/').map(|(end, _)| &folder[..end]).chain([folder, ""]))
                .any(|above| with_carts.contains(above));
        let namesakes = by_title.entry((folder, &name.title)).or_default();
        let is_edition = |&&program: &&usize| {
            let first = paths[programs[program].files[0]];
            // Two listings are one program only if the name of one says so.
            !(is_sure && name.is_plain && is_rival(first, paths[*at]))
        };
        if let Some(&program) = namesakes.iter().take(MAX_NAMESAKES).find(is_edition) {
            if is_sure || !name.is_document && *rank != Rank::Picture {
                programs[program].files.push(*at);
            }
            continue;
        }
        // In one program's own folder, `listing.bas` is that program.
        let is_of_only = !name.is_plain && titles.get(folder).is_some_and(|all| all.len() == 1);
        let is_aside = match is_sure {
            true => is_of_only && name.title.is_empty() && *rank == Rank::Listing,
            false => {
                is_of_only || is_included || name.is_document && with_programs.contains(folder)
            }
        };
        if !is_aside {
            namesakes.push(programs.len());
            programs.push(Editions { files: vec![*at], is_sure });
        }
    }
    programs.sort_by_key(|program| paths[program.files[0]]);
    programs
}

/// Whether a file that has loaded as `format` is no program after all. A script is one only if it is
/// a web export, though much JavaScript would pass for Lua.
pub fn is_stray(path: &str, format: Format) -> bool {
    Rank::of(path) == Some(Rank::Script) && format == Format::Text
}

/// Whether two files of one title are different programs: of one kind, or for different machines.
fn is_rival(first: &str, second: &str) -> bool {
    let [a, b] = [first, second].map(|path| Format::from_file_name(&path.to_ascii_lowercase()));
    let machines = |format: Option<Format>| -> Vec<_> {
        let has = specs().filter(|spec| format.and_then(|it| file_format(spec.kind, it)).is_some());
        has.map(|spec| spec.kind).collect()
    };
    let (ours, theirs) = (machines(a), machines(b));
    a == b && Rank::of(first) == Rank::of(second)
        || !ours.is_empty() && !theirs.is_empty() && ours.iter().all(|kind| !theirs.contains(kind))
}

/// The place among `paths` of the text that describes the program at `program`.
pub fn readme_among(program: &str, paths: &[&str]) -> Option<usize> {
    let own = Name::of(program);
    let fit = |path: &str| {
        let ending = file_name(path).rsplit_once('.').map_or("txt", |(_, ending)| ending);
        let ending = ending.to_ascii_lowercase();
        if path == program || !is_one_of("txt md markdown nfo text 1st", &ending) {
            return None;
        }
        let name = Name::of(path);
        let (is_namesake, is_general) = (name.title == own.title, name.title.is_empty());
        let is_named_readme = path.to_ascii_lowercase().contains("readme");
        let fit = match name.is_readme {
            true if is_namesake => 3,
            true if is_general => 1,
            // A text of the same name is as often the listing.
            false if is_namesake && name.is_plain => {
                if ending == "txt" {
                    0
                } else {
                    2
                }
            }
            _ => return None,
        };
        (name.folder == own.folder).then_some((fit, is_named_readme))
    };
    let fits = paths.iter().enumerate().rev().filter_map(|(at, path)| Some((fit(path)?, at)));
    fits.max_by_key(|(fit, _)| *fit).map(|(_, at)| at)
}

/// The start of a README as [`printable`](fn@printable) text, unless it is empty or binary.
pub fn readme_text(bytes: &[u8]) -> Option<String> {
    let text = text::decode(bytes)?;
    let start = text[..text.floor_char_boundary(MAX_README_BYTES)].trim_end();
    Some(printable(start.trim_start_matches('\n'))).filter(|text| !text.is_empty())
}
