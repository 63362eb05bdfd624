//! Keeps a program's store in a file between runs.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use typein_machine::{Program, Store, checksum};
use typein_player::{decode_store, encode_store};

use crate::paths::{data_folder, file_stem, folder_of};
use crate::{Source, write_atomically};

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
