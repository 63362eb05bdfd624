//! The files of a ZIP, each unpacked only when it is wanted.

use std::cell::Cell;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use crate::limits::{MAX_ARCHIVED_FILES, MAX_PACKED_BYTES, MAX_UNPACKED_BYTES};
use crate::{LoadError, LoadErrorKind};

/// Office documents are ZIPs too.
const OFFICE_FILES: [&str; 2] = ["[Content_Types].xml", "META-INF/manifest.xml"];

/// The upper half of the IBM PC's characters, in which Windows writes the names in a ZIP.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(crate) struct Zip<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    /// Without folders, links, hidden files and what a Mac adds.
    members: Vec<Member>,
    /// How many more bytes may be unpacked, from this archive and any within it.
    allowance: &'a Cell<u64>,
}

struct Member {
    path: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    is_encrypted: bool,
}

impl<'a> Zip<'a> {
    pub fn new(bytes: &'a [u8], allowance: &'a Cell<u64>) -> Result<Zip<'a>, LoadError> {
        let damaged = |how: String| {
            LoadErrorKind::Damaged.because(format!("the archive is {how}. Get a fresh copy"))
        };
        let too_large = |what: String| {
            LoadErrorKind::TooLarge
                .because(format!("the archive {what}. Unpack it, and open the folder"))
        };
        let archive = ZipArchive::from_slice(bytes).map_err(|_| {
            damaged(format!("cut short: its {} bytes end with no directory", bytes.len()))
        })?;
        let (mut members, mut size) = (Vec::new(), 0_u64);
        for (entry, number) in archive.entries().zip(1..) {
            let entry = entry
                .map_err(|_| damaged(format!("corrupt at entry {number} of its directory")))?;
            size = size.saturating_add(entry.uncompressed_size_hint());
            if number > MAX_ARCHIVED_FILES {
                return Err(too_large(format!("is over the limit of {MAX_ARCHIVED_FILES} files")));
            }
            if size > MAX_UNPACKED_BYTES {
                let limit = MAX_UNPACKED_BYTES >> 20;
                return Err(too_large(format!("unpacks to over the limit of {limit} MiB")));
            }
            let name = decoded(entry.file_path().as_bytes()).replace('\\', "/");
            let path = resolved("", &name).unwrap_or_default();
            let is_hidden = path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
            if !(path.is_empty() || name.ends_with('/') || is_hidden || entry.mode().is_symlink()) {
                members.push(Member {
                    path,
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    checksum: entry.crc32(),
                    is_encrypted: entry.flags().is_encrypted(),
                });
            }
        }
        if members.iter().any(|member| OFFICE_FILES.contains(&member.path.as_str())) {
            return Err(LoadErrorKind::UnknownFormat
                .because("this is an office document. Save it as plain text"));
        }
        Ok(Zip { archive, members, allowance })
    }

    pub fn paths(&self) -> Vec<&str> {
        self.members.iter().map(|member| member.path.as_str()).collect()
    }

    pub fn size_of(&self, at: usize) -> u64 {
        self.members[at].place.uncompressed_size_hint()
    }

    pub fn unpack(&self, at: usize) -> Result<Vec<u8>, LoadError> {
        let (member, size) = (&self.members[at], self.size_of(at));
        let unread = |why: String| {
            let why = format!("{why}. Unpack the archive with another program");
            Err(LoadErrorKind::UnknownFormat.because(why))
        };
        if member.is_encrypted {
            return unread("the file needs a password".to_owned());
        }
        let left = self.allowance.get().checked_sub(size);
        let Some(left) = left.filter(|_| size <= MAX_PACKED_BYTES as u64) else {
            return Err(LoadErrorKind::TooLarge.because(format!(
                "it unpacks to over the limit of {} MiB for a file, or {} MiB in all",
                MAX_PACKED_BYTES >> 20,
                MAX_UNPACKED_BYTES >> 20
            )));
        };
        self.allowance.set(left);
        let packed = self.archive.get_entry(member.place).ok().map(|entry| entry.data());
        let bytes = match member.method {
            CompressionMethod::STORE => {
                packed.filter(|it| it.len() as u64 == size).map(<[u8]>::to_vec)
            }
            // The size in the directory may be a lie, so nothing past it is unpacked.
            CompressionMethod::DEFLATE => packed
                .and_then(|packed| decompress_to_vec_with_limit(packed, size as usize + 1).ok()),
            other => {
                return unread(format!("the file is packed by method {other}, not by Deflate"));
            }
        };
        bytes.filter(|bytes| rawzip::crc32(bytes) == member.checksum).ok_or_else(|| {
            LoadErrorKind::Damaged
                .because("the file fails the archive's checksum. Get a fresh copy")
        })
    }
}

fn decoded(name: &[u8]) -> String {
    let character = |&byte: &u8| {
        let upper = byte.checked_sub(0x80).and_then(|at| CODE_PAGE_437.chars().nth(at.into()));
        upper.unwrap_or(byte.into())
    };
    str::from_utf8(name).map_or_else(|_| name.iter().map(character).collect(), str::to_owned)
}

/// The path that `relative` leads to from `folder`, unless that is outside the archive.
pub(super) fn resolved(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
