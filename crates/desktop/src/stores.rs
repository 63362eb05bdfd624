//! Programs' stores as files, which several processes may write at once.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use typein_machine::{Program, checksum};
use typein_player::{Saves, Storage};

use crate::Source;
use crate::paths::{canonical, data_folder, file_stem, folder_of, real_path};
use crate::writing::write_atomically;

const ENDING: &str = ".json";
const LOCK_PAUSE: Duration = Duration::from_millis(2);
/// Five seconds' worth: a player that was stopped while it held the lock must not stop the others.
const LOCK_TRIES: u32 = 2500;

/// What a program's saved data is kept under. A file's key follows its path, so that editing the
/// program keeps its data; pasted text's follows its content.
pub fn store_key(source: &Source, program: &Program) -> String {
    let stem = file_stem(&program.name);
    match source {
        Source::Game(game) => game.id.to_owned(),
        Source::Prompt(machine) => format!("{}-prompt", machine.id()),
        Source::Bytes(..) => format!("{stem}-{:016x}", checksum(&program.code)),
        Source::File(path, _) => {
            let path = canonical(path).unwrap_or_else(|_| path.clone());
            format!("{stem}-{:016x}", checksum(path.to_string_lossy().as_bytes()))
        }
    }
}

/// A program's saved data in its usual place, in the data folder.
pub fn usual_saves(source: &Source, program: &Program) -> Result<Saves> {
    let files = StoreFiles::Folder(data_folder()?.join("stores"));
    Ok(Saves::new(Box::new(files), &store_key(source, program)))
}

/// Saved data that is all in the one file at `path`, which need not exist yet.
pub fn saves_in_file(path: &Path) -> Saves {
    Saves::in_one_file(Box::new(StoreFiles::One(path.to_owned())), "")
}

enum StoreFiles {
    Folder(PathBuf),
    One(PathBuf),
}

impl StoreFiles {
    fn path(&self, key: &str) -> PathBuf {
        match self {
            StoreFiles::Folder(folder) => folder.join(format!("{key}{ENDING}")),
            StoreFiles::One(path) => path.clone(),
        }
    }
}

impl Storage for StoreFiles {
    fn keys(&self) -> io::Result<Vec<String>> {
        let StoreFiles::Folder(folder) = self else { return Ok(Vec::new()) };
        let entries = unless_missing(fs::read_dir(folder), folder)?.into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter_map(|name| Some(name.strip_suffix(ENDING)?.to_owned())).collect())
    }

    fn read(&self, key: &str) -> io::Result<Option<String>> {
        let path = self.path(key);
        Ok(unless_missing(fs::read_to_string(&path), &path)?.filter(|text| !text.is_empty()))
    }

    fn write(&self, key: &str, text: &str) -> io::Result<()> {
        write_atomically(&self.path(key), text.as_bytes()).map_err(with_causes)
    }

    fn lock(&self, key: &str) -> io::Result<Box<dyn Any>> {
        let lock = lock_folder(folder_of(&real_path(&self.path(key)))).map_err(with_causes)?;
        Ok(Box::new(lock))
    }

    fn location(&self, key: &str) -> String {
        self.path(key).display().to_string()
    }
}

/// Each write replaces a store's file, so a lock on that would be a lock on the past. The system
/// lets go of the lock if the process dies.
fn lock_folder(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let locked = match File::open(folder).and_then(wait_for_lock) {
        // Windows and NFS lock only a file that is open for writing.
        Err(cause) if cause.kind() != ErrorKind::TimedOut => {
            let mut options = File::options();
            options.create(true).write(true).truncate(false);
            options.open(folder.join(".typein-lock")).and_then(wait_for_lock)
        }
        locked => locked,
    };
    locked.with_context(|| format!("cannot lock {}", folder.display()))
}

fn wait_for_lock(file: File) -> io::Result<File> {
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(cause)) => return Err(cause),
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "another program holds it"))
}

fn unless_missing<T>(outcome: io::Result<T>, path: &Path) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(|cause| {
            io::Error::other(format!("cannot read the saved data in {}: {cause}", path.display()))
        }),
    }
}

fn with_causes(error: anyhow::Error) -> io::Error {
    io::Error::other(format!("{error:#}"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use typein_machine::{Boot, Input, Kind};
    use typein_player::{Timeline, decode_store};

    use super::*;

    #[test]
    fn writers_that_race_on_one_file_lose_no_line() {
        const WRITERS: usize = 4;
        const FRAMES: usize = 25;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/store.json");
        let cart =
            Arc::new(Program::new(Kind::Pico8, b"function _update60() printh(1,'n') end".into()));
        let write = || {
            let (mut saves, mut boot) = (saves_in_file(&path), Boot::default());
            saves.load(cart.machine, &mut boot).unwrap();
            let mut timeline = Timeline::start(cart.clone(), boot);
            for _ in 0..FRAMES {
                timeline.run_frame(|_| Input::default());
                saves.save(&timeline).unwrap();
            }
        };
        std::thread::scope(|scope| (0..WRITERS).for_each(|_| _ = scope.spawn(write)));
        let store = decode_store(&fs::read_to_string(&path).unwrap()).unwrap();
        assert_eq!(store.get("printh/n").unwrap().len(), WRITERS * FRAMES * "1\n".len());
    }
}
