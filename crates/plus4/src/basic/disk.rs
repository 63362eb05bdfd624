//! The disk commands, from `DIRECTORY` to `BACKUP`.

use typein_basic::{Error, Result, Text};
use typein_commodore::Board;
use typein_commodore::basic::{Costs, load, save};
use typein_commodore::editor::Editor;
use typein_commodore::files::DISK;
use typein_commodore::media::d64;

use super::Task;
use crate::bus::{Basic, Bus};
use crate::petscii::RETURN;
use crate::{errors, tokens};

/// Reads the names before and after any `TO`, and the drive, unit and disk ID among them.
fn arguments(basic: &mut Basic) -> Result<[Option<Text>; 2]> {
    let (mut names, mut side) = ([None, None], 0);
    while !basic.at_end() {
        if matches!(basic.peek(), b'"' | b'(') {
            let name = basic.string()?;
            if name.len() > d64::NAME + "@0:".len() {
                return Err(Error::StringTooLong);
            }
            names[side] = Some(name);
            continue;
        }
        match basic.take() {
            b',' | tokens::ON => {}
            tokens::TO => side = 1,
            b'D' if basic.byte_in(0..=1)? == 1 => return Err(errors::NO_SECOND_DRIVE),
            b'U' if basic.byte()? != DISK => return Err(errors::DEVICE_NOT_PRESENT),
            b'D' | b'U' => {}
            b'I' => _ = [basic.take(), basic.take()],
            _ => return Err(Error::Syntax),
        }
    }
    Ok(names)
}

pub fn statement(basic: &mut Basic, token: u8) -> Result<()> {
    let [first, second] = arguments(basic)?;
    match (token, first.as_deref(), second.as_deref()) {
        (_, Some([]), _) | (_, _, Some([])) => Err(errors::MISSING_FILE_NAME),
        (tokens::DIRECTORY, pattern, None) => directory(basic, pattern.unwrap_or(b"*")),
        (tokens::DLOAD, Some(name), None) => load(basic, DISK, &on_drive(name), false, false),
        (tokens::DSAVE, Some(name), None) => save(basic, DISK, &on_drive(name)),
        (tokens::HEADER, Some(name), None) => send_if_sure(basic, [b"N0:", name].concat()),
        (tokens::SCRATCH, Some(name), None) => send_if_sure(basic, [b"S0:", name].concat()),
        (tokens::COLLECT, None, None) => send(basic, b"V0"),
        (tokens::COPY, Some(old), Some(new)) => send(basic, &[b"C0:", new, b"=", old].concat()),
        (tokens::RENAME, Some(old), Some(new)) => send(basic, &[b"R0:", new, b"=", old].concat()),
        (tokens::BACKUP | tokens::COPY, None, None) => Err(errors::NO_SECOND_DRIVE),
        _ => Err(Error::Syntax),
    }
}

/// Puts the drive's number into a name, after any `@`.
fn on_drive(name: &[u8]) -> Vec<u8> {
    let (at, rest) = name.split_at(usize::from(name.starts_with(b"@")));
    if name.contains(&b':') { name.to_vec() } else { [at, b"0:", rest].concat() }
}

fn send_if_sure(basic: &mut Basic, command: Vec<u8>) -> Result<()> {
    if basic.current_line().is_some() {
        return send(basic, &command);
    }
    basic.print(b"ARE YOU SURE?")?;
    basic.edit(|editor| editor.start_line());
    basic.wait_for(Task::Confirmation(command));
    Ok(())
}

pub fn send(basic: &mut Basic, command: &[u8]) -> Result<()> {
    basic.spend(Costs::DISK_OPERATION);
    let drive = &mut basic.devices.files.drive;
    drive.command(command)?;
    let report = drive.report;
    if basic.current_line().is_none() && report.number() != 0 {
        basic.print(&[&[RETURN][..], &report.text(), &[RETURN]].concat())?;
    }
    Ok(())
}

fn directory(basic: &mut Basic, pattern: &[u8]) -> Result<()> {
    basic.spend(Costs::DISK_OPERATION);
    for line in basic.devices.files.drive.directory(pattern) {
        basic.print(&[format!("{} ", line.number).as_bytes(), &line.tokens].concat())?;
        basic.put(RETURN)?;
    }
    Ok(())
}
