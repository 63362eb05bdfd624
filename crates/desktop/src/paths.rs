//! Where files go, and what their names say.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use typein_catalog::spec;
use typein_listing::Format;
use typein_machine::Kind;

/// The folder for what typein keeps between runs.
pub fn data_folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("TYPEIN_DATA") {
        return Ok(folder.into());
    }
    let home = etcetera::choose_base_strategy().context("no home folder: set TYPEIN_DATA")?;
    Ok(home.data_dir().join("typein"))
}

/// A name that is safe as part of a file's name on every system.
pub fn file_stem(name: &str) -> String {
    let safe = |character: char| if character.is_alphanumeric() { character } else { '-' };
    let stem: String = name.chars().take(40).map(safe).collect();
    if stem.is_empty() { "program".into() } else { stem }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The format that a file's ending asks for, if it asks for any.
pub fn format_of(path: &Path, machine: Kind) -> Option<Format> {
    match Format::from_file_name(&path.to_string_lossy())? {
        // Where a BASIC has no tokenised .BAS, that is just .bas in capitals.
        Format::Tokenised
            if spec(machine).play.has_prompt
                && Format::all_for(machine).all(|format| format != Format::Tokenised) =>
        {
            Some(Format::Text)
        }
        format => Some(format),
    }
}

/// The path with every link and `..` resolved, as people write it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    Ok(real.to_str().and_then(without_verbatim_prefix).map_or(real, PathBuf::from))
}

/// Windows gives `\\?\C:\games` for `C:\games`, and `\\?\UNC\host` for `\\host`.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..2) == Some(":")).then(|| rest.to_owned()),
    }
}

/// The [`canonical`] path. For a file that does not exist, that of its folder and then its name.
pub fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(canonical(folder_of(path)).ok()?.join(path.file_name()?));
    canonical(path).ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

/// `stem.ending`, `stem-2.ending`, `stem-3.ending` and so on.
pub fn numbered_paths(folder: &Path, stem: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(move |number| match number {
        1 => folder.join(format!("{stem}.{ending}")),
        _ => folder.join(format!("{stem}-{number}.{ending}")),
    })
}

/// The first of [`numbered_paths`] that is free.
#[cfg(feature = "devices")]
pub fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    numbered_paths(folder, stem, ending).find(|path| !path.exists()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_are_written_as_people_write_them() {
        let plain = without_verbatim_prefix;
        assert_eq!(plain(r"\\?\C:\mes jeux\é.bas").unwrap(), r"C:\mes jeux\é.bas");
        assert_eq!(plain(r"\\?\UNC\host\games").unwrap(), r"\\host\games");
        assert_eq!([plain(r"\\?\Volume{1}\a"), plain("/home/a")], [None, None]);
    }
}
