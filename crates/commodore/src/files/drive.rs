//! The disk drive: its files, commands and status line. The program's store is the disk.

use std::sync::Arc;

use typein_basic::{Line, Result, link_lines};
use typein_machine::Store;
use typein_media::{Order, delete_file, files_in, is_deleted, tape_position};

use super::Report;
use crate::errors;
use crate::media::d64::{self, MAX_FILES};
use crate::media::file_types::{self, FileType};
use crate::memory::BYTE_ORDER;
use crate::petscii::REVERSE_ON;

/// The most that one file can hold on a real disk.
pub const MAX_FILE_BYTES: usize = DISK_BLOCKS * d64::PAYLOAD;
const DISK_BLOCKS: usize = 664;

/// A file's name as a program writes it: `@0:NAME,S,W`.
pub struct Request<'a> {
    pub replaces: bool,
    pub name: &'a [u8],
    options: &'a [u8],
}

impl<'a> Request<'a> {
    pub fn parse(text: &'a [u8]) -> Request<'a> {
        let (prefix, rest) = split(text, b':').unwrap_or((&[], text));
        let (name, options) = split(rest, b',').unwrap_or((rest, &[]));
        Request {
            replaces: prefix.starts_with(b"@"),
            name: &name[..name.len().min(d64::NAME)],
            options,
        }
    }

    /// Whether a type or mode that starts with `letter` follows the name.
    pub fn has(&self, letter: u8) -> bool {
        self.options.split(|&byte| byte == b',').any(|option| option.first() == Some(&letter))
    }
}

fn split(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let index = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..index], &text[index + 1..]))
}

fn key(name: &[u8]) -> String {
    name.iter().copied().map(char::from).collect()
}

/// What a tape file is saved as.
pub(super) fn tape_name(name: &[u8]) -> &[u8] {
    if name.is_empty() { b"UNNAMED" } else { name }
}

/// The name in the store of a relative file's length of record.
fn length_key(name: &str) -> String {
    format!("\u{2400}records {name}")
}

fn matches(pattern: &[u8], name: &str) -> bool {
    let mut letters = name.chars();
    for &wanted in pattern {
        if wanted == b'*' {
            return true;
        }
        if !letters.next().is_some_and(|letter| wanted == b'?' || letter == char::from(wanted)) {
            return false;
        }
    }
    letters.next().is_none()
}

/// A disk drive.
#[derive(Clone, Debug, Default)]
pub struct Drive {
    pub(crate) store: Store,
    /// The files that came with the program, which those in the store hide.
    pub(crate) supplied: Store,
    /// The last file that the tape has passed, if those came on one.
    pub(super) tape_position: Option<String>,
    /// How its last operation went.
    pub report: Report,
}

impl Drive {
    pub(crate) fn new(store: Store, supplied: Store) -> Drive {
        Drive { tape_position: tape_position(&supplied), store, supplied, ..Drive::default() }
    }

    fn undeleted(&self) -> impl Iterator<Item = (&str, &[u8])> {
        files_in(&self.supplied).filter(|(name, bytes)| !is_deleted(&self.store, name, bytes))
    }

    /// Every file that matches `pattern`: those of a disk in its order, then the store's.
    pub(super) fn matching(&self, pattern: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
        let supplied = self.undeleted().filter(|(name, _)| self.store.get(name).is_none());
        let files = files_in(&self.store).chain(supplied);
        let mut files = Vec::from_iter(files.filter(|(name, _)| matches(pattern, name)));
        let order = Order::of(&self.supplied);
        files.sort_by_key(|(name, _)| order.key(name).0);
        files.into_iter()
    }

    /// A file on tape: one that was saved under `name`, or else the next that starts so.
    pub(super) fn read_tape(&mut self, name: &[u8], is_program: bool) -> Option<Arc<[u8]>> {
        let suits = |&(other, bytes): &(&str, &[u8])| {
            other.starts_with(&key(name))
                && (file_types::type_of(&self.supplied, other, bytes) == FileType::Prg)
                    == is_program
        };
        let is_saved = self.store.get(&key(tape_name(name))).is_some();
        let next = self.tape_position.as_ref().filter(|_| !is_saved).and_then(|passed| {
            Order::of(&self.supplied).next(passed, self.undeleted().filter(suits).map(|it| it.0))
        });
        let Some(next) = next.map(str::to_owned) else {
            return self.read(tape_name(name)).or_else(|| self.read(&[name, b"*"].concat()));
        };
        self.report = Report::OK;
        let bytes = self.store.get(&next).or(self.supplied.get(&next)).cloned();
        self.tape_position = Some(next);
        bytes
    }

    /// The name of the first file that matches `pattern`, or else the pattern itself.
    pub(super) fn full_name(&self, pattern: &[u8]) -> Vec<u8> {
        let found = self.matching(pattern).next();
        found.map_or(pattern.to_vec(), |(name, _)| name.chars().map(|c| c as u8).collect())
    }

    /// The first file that matches `pattern`.
    pub(super) fn read(&mut self, pattern: &[u8]) -> Option<Arc<[u8]>> {
        let name = self.matching(pattern).next().map(|(name, _)| name);
        let bytes = name.and_then(|name| self.store.get(name).or(self.supplied.get(name))).cloned();
        self.report = if bytes.is_some() { Report::OK } else { Report::NOT_FOUND };
        bytes
    }

    /// Whether a new file may take this name. If not, the report says why.
    pub(super) fn may_create(&mut self, request: &Request) -> bool {
        self.report =
            if request.name.is_empty() || request.name.iter().any(|byte| b"*?".contains(byte)) {
                Report::BAD_NAME
            } else if !request.replaces && self.matching(request.name).next().is_some() {
                Report::EXISTS
            } else {
                Report::OK
            };
        self.report == Report::OK
    }

    pub(super) fn write(&mut self, name: &[u8], bytes: &[u8]) {
        let name = key(name);
        let has_slot = self.store.get(&name).is_some() || files_in(&self.store).count() < MAX_FILES;
        let fits =
            has_slot && bytes.len() <= MAX_FILE_BYTES && self.store.put(&name, bytes).is_ok();
        self.report = if fits { Report::OK } else { Report::FULL };
        if fits {
            self.store.remove(&length_key(&name));
        }
    }

    /// The same for a relative file.
    pub(super) fn write_records(&mut self, name: &[u8], bytes: &[u8], record_length: u8) {
        self.write(name, bytes);
        if self.report == Report::OK
            && self.store.put(&length_key(&key(name)), &[record_length]).is_err()
        {
            self.report = Report::FULL;
        }
    }

    /// The type of the file with this name.
    pub(super) fn type_of(&self, name: &str, bytes: &[u8]) -> FileType {
        match (
            self.store.get(&length_key(name)).and_then(|kept| kept.first()),
            file_types::kept(&self.supplied, name),
        ) {
            (Some(&record_length), _) => FileType::Rel { record_length },
            (None, Some(file_type)) => file_type,
            // The store keeps no other types, so go by whether it loads where a BASIC does.
            (None, None) if matches!(bytes, [1, 4 | 8 | 0x10 | 0x12 | 0x40, ..]) => FileType::Prg,
            (None, None) => FileType::Seq,
        }
    }

    /// The length of the records of the first file that matches `pattern`, if it has any.
    pub(super) fn record_length(&self, pattern: &[u8]) -> Option<u8> {
        match self.matching(pattern).next().map(|(name, bytes)| self.type_of(name, bytes))? {
            FileType::Rel { record_length } => Some(record_length.max(1)),
            _ => None,
        }
    }

    /// It fails only if the store is full.
    fn remove(&mut self, name: &str) -> bool {
        self.store.remove(&length_key(name));
        delete_file(&mut self.store, &self.supplied, name).is_ok()
    }

    fn scratch(&mut self, pattern: &[u8]) -> usize {
        let names: Vec<String> = self.matching(pattern).map(|(name, _)| name.to_owned()).collect();
        names.iter().filter(|name| self.remove(name)).count()
    }

    /// Obeys a line sent to the command channel, unless it needs the drive's own processor.
    pub fn command(&mut self, line: &[u8]) -> Result<()> {
        let names = split(line, b':').map(|(_, names)| names);
        self.report = Report::OK;
        match (line, names) {
            ([] | [b'I' | b'V', ..] | [b'U', b'I' | b'J' | b'9' | b':', ..], _) => {}
            ([b'B' | b'M' | b'U' | b'&', ..], _) => return Err(errors::NO_DRIVE_CODE),
            ([b'D', ..], _) => return Err(errors::NO_SECOND_DRIVE),
            ([b'N', ..], Some(_)) => _ = self.scratch(b"*"),
            ([b'S', ..], Some(names)) => {
                let patterns = names.split(|&byte| byte == b',').map(Request::parse);
                let count: usize = patterns.map(|pattern| self.scratch(pattern.name)).sum();
                self.report = Report::SCRATCHED.with([count.min(99) as u8, 0]);
            }
            ([verb @ (b'C' | b'R'), ..], Some(names)) => self.copy(names, *verb == b'R'),
            _ => self.report = Report::BAD_COMMAND,
        }
        Ok(())
    }

    /// Copies or renames, given `NEW=OLD`. A copy may join several files.
    fn copy(&mut self, names: &[u8], renames: bool) {
        let Some((new, old)) = split(names, b'=') else {
            self.report = Report::BAD_COMMAND;
            return;
        };
        let new = Request::parse(new);
        let sources = old.split(|&byte| byte == b',').take(if renames { 1 } else { 4 });
        let parts: Option<Vec<_>> =
            sources.map(|name| self.read(Request::parse(name).name)).collect();
        if let Some(parts) = parts.filter(|_| self.may_create(&new)) {
            match self.record_length(Request::parse(old).name) {
                Some(length) => self.write_records(new.name, &parts.concat(), length),
                None => self.write(new.name, &parts.concat()),
            }
            let old = self.matching(Request::parse(old).name).map(|(name, _)| name.to_owned());
            let old = old.into_iter().find(|name| *name != key(new.name));
            if let Some(old) = old.filter(|_| renames && self.report == Report::OK) {
                self.remove(&old);
            }
        }
    }

    /// The directory's lines, each numbered with a count of blocks.
    pub fn directory(&self, pattern: &[u8]) -> Vec<Line> {
        let blocks = |bytes: &[u8]| bytes.len().div_ceil(d64::PAYLOAD).clamp(1, 9999);
        let title = [&[REVERSE_ON][..], b"\"TYPEIN          \" 00 2A"].concat();
        let mut lines = vec![Line { number: 0, tokens: title }];
        for (name, bytes) in self.matching(pattern).take(MAX_FILES) {
            let (size, quoted) = (blocks(bytes), format!("\"{name}\""));
            let kind = self.type_of(name, bytes).letters();
            let indent = 3 - size.ilog10() as usize;
            let text = format!("{:indent$}{quoted:<18} {kind}", "");
            lines.push(Line {
                number: size as u16,
                tokens: text.chars().map(|c| c as u8).collect(),
            });
        }
        let used: usize = self.matching(b"*").map(|(_, bytes)| blocks(bytes)).sum();
        let free = DISK_BLOCKS.saturating_sub(used) as u16;
        lines.push(Line { number: free, tokens: b"BLOCKS FREE.".to_vec() });
        lines
    }

    /// The file that `request` names for reading. `$` is the directory, as a BASIC program.
    pub(super) fn fetch(&mut self, request: &[u8]) -> Option<Arc<[u8]>> {
        const LOAD_ADDRESS: u16 = 0x0401;
        if !request.starts_with(b"$") {
            return self.read(Request::parse(request).name);
        }
        self.report = Report::OK;
        let lines = self.directory(split(request, b':').map_or(b"*", |(_, pattern)| pattern));
        let code = link_lines(&lines, LOAD_ADDRESS, BYTE_ORDER);
        Some([&LOAD_ADDRESS.to_le_bytes()[..], &code].concat().into())
    }
}
