//! Naming, reading and writing whole files.

use std::sync::Arc;

use typein_basic::Result;
use typein_media::Order;

use super::store::Medium;
use crate::basic::costs;
use crate::basic::errors::FileError;
use crate::basic::model::{Basic, Model};
use crate::media::tape_name;

const NAME_LENGTH: usize = 8;
const EXTENSION_LENGTH: usize = 3;

/// What a tape file without a name is kept as.
const UNNAMED: &str = "NONAME";

/// Reads a file's name, and gives it as the store has it. A tape file's may be left out.
pub fn file_name(basic: &mut Basic<impl Model>, medium: Medium, extension: &str) -> Result<String> {
    let text = match medium {
        Medium::Tape => basic.optional(Basic::string)?.unwrap_or_default(),
        Medium::Disk => basic.string()?,
    };
    let text: String = text.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect();
    if medium == Medium::Tape {
        return Ok(tape_name(&text));
    }
    basic.devices.files.uses_disk = true;
    let is_drive = |part: &str| matches!(part.trim(), "0" | "1" | "2" | "3");
    let path = match text.split_once(':') {
        Some((drive, path) | (path, drive)) if is_drive(drive) => path,
        Some(_) => return Err(FileError::Name.into()),
        None => &text,
    };
    let (name, extension) = path.split_once(['.', '/']).unwrap_or((path, extension));
    let fits = |part: &str, most| part.chars().count() <= most && !part.contains(['.', '/', ':']);
    if name.trim_end().is_empty() || !fits(name, NAME_LENGTH) || !fits(extension, EXTENSION_LENGTH)
    {
        return Err(FileError::Name.into());
    }
    Ok(format!("{}.{}", name.trim_end(), extension.trim_end()))
}

/// A file's bytes. On tape it is the next of that name that `suits`, and an empty name matches any.
pub fn fetch(
    basic: &mut Basic<impl Model>,
    name: &str,
    suits: fn(&[u8]) -> bool,
) -> Result<Arc<[u8]>> {
    basic.spend(costs::FILE_OPERATION);
    let files = &mut basic.devices.files;
    let mut name = name.to_owned();
    if name.is_empty() || !name.contains('.') && files.store.get(&name).is_none() {
        let mut tape = files.all(Medium::Tape);
        tape.retain(|(other, bytes)| suits(bytes) && (name.is_empty() || tape_name(other) == name));
        let names = tape.into_iter().map(|(name, _)| name);
        match Order::of(&files.shipped).next(&files.tape_position, names) {
            Some(next) => name = next.to_string(),
            None if name.is_empty() => return Err(FileError::NotFound.into()),
            None => {}
        }
    }
    let bytes = files.get(&name).ok_or(FileError::NotFound)?.clone();
    if !name.contains('.') {
        files.tape_position = name;
    }
    Ok(bytes)
}

/// Stores a file.
pub fn keep(basic: &mut Basic<impl Model>, name: &str, bytes: &[u8]) -> Result<()> {
    basic.spend(costs::FILE_OPERATION);
    basic.spend_each(costs::FILE_BYTE, bytes.len());
    let name = if name.is_empty() { UNNAMED } else { name };
    Ok(basic.devices.files.store.put(name, bytes).map_err(|_| FileError::InputOutput)?)
}

pub(crate) fn skipf(basic: &mut Basic<impl Model>) -> Result<()> {
    let name = file_name(basic, Medium::Tape, "")?;
    fetch(basic, &name, |_| true).map(drop)
}
