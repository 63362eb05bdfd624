//! `#include`, which PICO-8 replaces with another file's code as it loads a cart.

use std::collections::{BTreeMap, BTreeSet};

use typein_lua::syntax::{Lexer, Span};

use super::{CartError, p8};
use crate::p8scii;

const TAB_SEPARATOR: &[u8] = b"-->8";
/// More than any real cart has. It bounds the files that one cart makes us read.
const MAX_INCLUDES: usize = 256;

/// What `line` includes, if it is an `#include`.
pub fn target(line: &[u8]) -> Option<&[u8]> {
    let rest = line.trim_ascii().strip_prefix(b"#include")?;
    rest.first()?.is_ascii_whitespace().then(|| rest.trim_ascii_start())
}

/// Whether a file's name says that it holds code. No other file above a cart's folder is included.
pub fn is_code_file(path: &str) -> bool {
    matches!(ending(path).as_str(), "lua" | "p8" | "p8l")
}

fn ending(path: &str) -> String {
    path.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase()).unwrap_or_default()
}

fn leaves_folder(path: &str) -> bool {
    let step = |depth: usize, part| match part {
        ".." => depth.checked_sub(1),
        "" | "." => Some(depth),
        _ => Some(depth + 1),
    };
    path.split('/').try_fold(0, step).is_none()
}

/// Replaces each `#include` line with the code that it names. `read` gives a file's text by its
/// path from the cart. Only relative paths are asked for, and above the cart's folder only those of
/// code files, so that a cart cannot read anything else. It stops as soon as the code is longer
/// than `limit`.
pub fn expand(
    code: &[u8],
    limit: usize,
    read: &mut dyn FnMut(&str) -> Result<String, String>,
) -> Result<Vec<u8>, CartError> {
    let mut files = BTreeMap::new();
    let (mut expanded, mut count) = (Vec::with_capacity(code.len()), 0);
    let quoted = quoted_lines(code);
    for (index, line) in code.split(|&byte| byte == b'\n').enumerate() {
        if index > 0 {
            expanded.push(b'\n');
        }
        let Some(target) = target(line).filter(|_| !quoted.contains(&index)) else {
            expanded.extend(line);
            continue;
        };
        let target =
            String::from_utf8(target.to_vec()).unwrap_or_else(|_| p8scii::to_unicode(target));
        let refuse = |reason| CartError::Include { line: index + 1, path: target.clone(), reason };
        count += 1;
        if count > MAX_INCLUDES {
            return Err(refuse(format!("a cart may include {MAX_INCLUDES} files. Merge some")));
        }
        let (path, tab) = split_tab(&target);
        if !files.contains_key(&path) {
            files.insert(path.clone(), code_of(&path, limit, read).map_err(refuse)?);
        }
        let whole = &files[&path];
        match tab {
            None => expanded.extend(whole),
            Some(tab) => expanded.extend(
                tab_of(whole, tab).ok_or_else(|| refuse(format!("that cart has no tab {tab}")))?,
            ),
        }
        if expanded.len() > limit {
            return Err(refuse(too_long(limit)));
        }
    }
    Ok(expanded)
}

/// The lines, from 0, that start inside a long comment or string. They include nothing.
fn quoted_lines(code: &[u8]) -> BTreeSet<usize> {
    if !code.split(|&byte| byte == b'\n').any(|line| target(line).is_some()) {
        return BTreeSet::new();
    }
    let spans = Lexer::new(code).map_while(Result::ok).map(|token| token.span);
    let later_lines = |span: Span| {
        let count = span.text(code).iter().filter(|&&byte| byte == b'\n').count();
        span.line as usize..span.line as usize + count
    };
    spans.flat_map(later_lines).collect()
}

fn too_long(limit: usize) -> String {
    format!("the code would pass the limit of {} MiB. Include less", limit >> 20)
}

/// `cart.p8:1` names one of the editor's tabs, as a hexadecimal digit.
fn split_tab(target: &str) -> (String, Option<usize>) {
    let comment = [" --", "\t--"].iter().filter_map(|start| target.find(start)).min();
    let target = target[..comment.unwrap_or(target.len())].trim_end().replace('\\', "/");
    match target.rsplit_once(':').map(|(path, tab)| (path, usize::from_str_radix(tab, 16))) {
        Some((path, Ok(tab))) => (path.to_owned(), Some(tab)),
        _ => (target, None),
    }
}

fn code_of(
    path: &str,
    limit: usize,
    read: &mut dyn FnMut(&str) -> Result<String, String>,
) -> Result<Vec<u8>, String> {
    if path.starts_with('/') || path.contains(':') {
        return Err("the path must be relative to the cart".to_owned());
    }
    if leaves_folder(path) && !is_code_file(path) {
        let why = "above the cart's folder, only .lua, .p8 and .p8l files can be included";
        return Err(format!("{why}. Move it, or rename it"));
    }
    if [".png", ".p8.rom"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending)) {
        return Err("only text can be included. Save that cart as a .p8".to_owned());
    }
    let text = read(path)?;
    let code = match ending(path).as_str() {
        "p8" => p8::read(&text).code,
        _ => p8scii::from_unicode(text.strip_suffix('\n').unwrap_or(&text)),
    };
    if code.len() > limit { Err(too_long(limit)) } else { Ok(code) }
}

fn tab_of(code: &[u8], tab: usize) -> Option<Vec<u8>> {
    let lines: Vec<&[u8]> = code.split(|&byte| byte == b'\n').collect();
    Some(lines.split(|line| line.trim_ascii_end() == TAB_SEPARATOR).nth(tab)?.join(&b'\n'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn included(line: &str) -> Result<Vec<u8>, CartError> {
        expand(line.as_bytes(), 99, &mut |path| Ok(format!("__lua__\n\n-->8\n{path}\n")))
    }

    #[test]
    fn a_comment_is_no_part_of_the_name() {
        for comment in ["", " -- why", "\t-- why", "\t-- why -- not"] {
            assert_eq!(included(&format!("#include a--b.p8:1{comment}")).unwrap(), b"a--b.p8");
        }
    }

    #[test]
    fn a_cart_that_is_not_text_is_refused() {
        for name in ["a.p8.png", "A.PNG:1", "a.p8.rom"] {
            let message = included(&format!("#include {name}")).unwrap_err().to_string();
            assert!(message.contains("only text"), "{message}");
        }
    }
}
