//! The cases in `tests/conformance`, whose README gives their format.

use std::path::Path;

use serde_json::Value;

use crate::support::{Sandbox, files_in};

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap())
}

pub fn check(path: &Path, machine: &str, ending: &str) -> Result<(), String> {
    let case: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let memory: Vec<(String, String)> = (case["memory"].as_object().into_iter().flatten())
        .map(|(at, rows)| (at.to_lowercase(), texts(rows).collect::<String>().replace(' ', "")))
        .collect();
    let ticks_at = case["ticks"]["address"].as_str();
    assert!(!memory.is_empty() || ticks_at.is_some() || texts(&case["stdout"]).count() > 0);

    let mut options = format!("--machine {machine} --frames {}", case["frames"]);
    options.extend(texts(&case["input"]).map(|event| format!(" --input {event}")));
    options.extend(memory.iter().map(|(at, digits)| format!(" --peek {at}:{}", digits.len() / 2)));
    options.extend(ticks_at.map(|at| format!(" --peek {at}:2")));
    let report = Sandbox::new().report(path.with_extension(ending), &options);
    let peeked = |at: &str| report["memory"][at.to_lowercase()].as_str().unwrap();

    if !case["stdout"].is_null() && case["stdout"] != report["stdout"] {
        return Err(format!("printed {}, not {}", report["stdout"], case["stdout"]));
    }
    for (at, digits) in &memory {
        let differs = |(want, have): (char, char)| want != '.' && !want.eq_ignore_ascii_case(&have);
        if let Some(digit) = digits.chars().zip(peeked(at).chars()).position(differs) {
            return Err(format!("differs {} bytes after {at} ({})", digit / 2, report["error"]));
        }
    }
    if let Some(at) = ticks_at {
        let real = case["ticks"]["expected"].as_f64().unwrap();
        let ticks = f64::from(u16::from_str_radix(peeked(at), 16).unwrap());
        if (ticks - real).abs() > (real * 0.1).max(2.0) {
            return Err(format!("took {ticks} ticks, the real machine {real}"));
        }
    }
    Ok(())
}

fn check_all(machine: &str, ending: &str) {
    let failures: Vec<String> = files_in(&format!("tests/conformance/{machine}"))
        .iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
        .filter_map(|path| {
            Some(format!("{}: {}", path.display(), check(path, machine, ending).err()?))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn pico8() {
    check_all("pico8", "p8");
}

#[test]
fn coco() {
    check_all("coco", "bas");
}

#[test]
fn plus4() {
    check_all("plus4", "bas");
}
