//! Reading with a limit, and writing so that a kill never leaves half a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use typein_listing::MAX_FILE_BYTES;
use typein_player::Recording;

use crate::paths::folder_of;

const SNIFFED_BYTES: u64 = 64;

/// Replaces the file at `path` with `bytes`, wholly or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A pipe or a device such as /dev/stdout cannot be replaced, only written to.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&path);
    // Said here, the fault does not mention the temporary file.
    fs::metadata(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_data()?;
    file.persist(&path)?;
    Ok(())
}

/// Refuses to record over a file that is not itself a recording, such as the program.
pub fn check_recording_target(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    }
    if !start.is_empty() && !Recording::is_recording(&start) {
        bail!("{} exists and is not a recording: give --record another name", path.display());
    }
    Ok(())
}

/// Reads a program or a recording, and stops as soon as it is past the limit for its kind.
pub fn read_limited(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(SNIFFED_BYTES).read_to_end(&mut bytes)?;
    let limit =
        if Recording::is_recording(&bytes) { Recording::MAX_FILE_BYTES } else { MAX_FILE_BYTES };
    reader.take(limit as u64).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        bail!("it is over the limit of {} MiB for an input file", limit >> 20);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_refused_at_the_limit() {
        assert!(read_limited(io::repeat(b'1')).unwrap_err().to_string().contains("16 MiB"));
    }

    #[test]
    fn a_write_replaces_the_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.bas");
        write_atomically(&path, b"a longer first text").unwrap();
        write_atomically(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(check_recording_target(&path).is_err());
    }
}
