//! Keeps a program's store in a file between runs.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use typein_machine::{Program, Store, checksum};
use typein_player::{decode_store, encode_store};

use crate::files::folder_of;
use crate::{Source, write_atomically};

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

/// One program's store, and the file that it lives in.
pub struct Saves {
    path: PathBuf,
    on_disk: Store,
}

impl Saves {
    /// Where a program's store is kept. A file's follows its path, so that editing the program
    /// keeps its high scores; pasted text's follows its content.
    pub fn usual_path(source: &Source, program: &Program) -> Result<PathBuf> {
        let stem = file_stem(&program.name);
        let name = match source {
            Source::Game(game) => game.id.to_owned(),
            Source::Prompt(machine) => format!("{}-prompt", machine.id()),
            Source::Bytes(..) => format!("{stem}-{:016x}", checksum(&program.code)),
            Source::File(path, _) => {
                let path = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
                format!("{stem}-{:016x}", checksum(path.to_string_lossy().as_bytes()))
            }
        };
        Ok(data_folder()?.join("stores").join(name + ".json"))
    }

    /// Reads the store at `path`; a missing file is an empty store.
    pub fn open(path: PathBuf) -> Result<Saves> {
        let on_disk = match fs::read_to_string(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Store::default()),
            Err(cause) => Err(cause.into()),
            Ok(text) => decode_store(&text).map_err(anyhow::Error::msg),
        };
        let context = || format!("cannot read the saved data in {}", path.display());
        Ok(Saves { on_disk: on_disk.with_context(context)?, path })
    }

    /// What the file holds.
    pub fn store(&self) -> &Store {
        &self.on_disk
    }

    /// Writes `store`, if it differs from what the file holds.
    pub fn keep(&mut self, store: &Store) -> Result<()> {
        if *store != self.on_disk {
            let folder = folder_of(&self.path);
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            write_atomically(&self.path, encode_store(store).as_bytes())?;
            self.on_disk = store.clone();
        }
        Ok(())
    }
}
