//! Scanning the keyboard and the joysticks. There is no queue and no repeat: a key is new when it
//! is down and the rollover table says that it was not.

use typein_basic::{Result, Stop};

use super::{Basic, Task, costs};
use crate::address::{CAPITALS, JOYSTICKS, LAST_KEY, ROLLOVER};
use crate::hardware::keys;

const NOTHING_DOWN: [u8; 8] = [0xff; 8];

/// Brings the rollover table up to date, as far as the first new key.
pub fn scan(basic: &mut Basic) -> Option<u8> {
    basic.spend(costs::KEY_SCAN);
    let hardware = &mut basic.devices.hardware;
    hardware.columns.data = 0xff;
    let (matrix, buttons) = (hardware.keys, hardware.buttons_among_keys());
    let (row, column) = (0..8).find_map(|column| {
        let down = matrix.column(column) | buttons;
        let was_up = std::mem::replace(&mut basic.ram[ROLLOVER + column as u16], !down);
        (down & was_up != 0).then(|| ((down & was_up).trailing_zeros() as usize, column))
    })?;
    basic.spend(costs::KEY_DEBOUNCE);
    // A fire button looks like a whole row of keys, so the ROM believes none while one is down.
    match matrix.code(row, column).filter(|_| buttons == 0)? {
        keys::SHIFT_ZERO => {
            basic.ram[CAPITALS] ^= 0xff;
            None
        }
        code if basic.ram[CAPITALS] != 0 => Some(code.to_ascii_uppercase()),
        code => Some(code),
    }
}

/// Looks for BREAK and SHIFT-@, and keeps any other new key for `INKEY$`.
#[inline]
pub fn between_statements(basic: &mut Basic) -> Result<()> {
    if let Some(reason) = basic.devices.interrupt_failure.take() {
        return Err(basic.refuse(reason));
    }
    let hardware = &basic.devices.hardware;
    if hardware.keys.is_empty() && hardware.buttons_among_keys() == 0 {
        basic.ram.write(ROLLOVER, &NOTHING_DOWN);
        return Ok(());
    }
    if is_held(basic)? {
        return Err(basic.postpone(Task::Hold(None)));
    }
    Ok(())
}

/// Scans as BASIC does while it runs or lists, and tells whether SHIFT-@ asks it to wait.
pub fn is_held(basic: &mut Basic) -> Result<bool> {
    match scan(basic) {
        Some(keys::SHIFT_AT) => Ok(true),
        Some(key) => keep(basic, key).map(|()| false),
        None => Ok(false),
    }
}

/// Keeps a key for `INKEY$`, unless it is BREAK.
pub fn keep(basic: &mut Basic, key: u8) -> Result<()> {
    if key == keys::BREAK {
        return Err(basic.interrupt(Stop::Break));
    }
    basic.ram[LAST_KEY] = key;
    Ok(())
}

/// Waits for a key after SHIFT-@, and then goes on with `next`.
pub fn hold(basic: &mut Basic, next: Option<Box<Task>>) -> Result<()> {
    match wait_for_key(basic) {
        None | Some(keys::SHIFT_AT) => basic.wait(Task::Hold(next)),
        Some(key) => {
            keep(basic, key)?;
            if let Some(next) = next {
                basic.wait(*next);
            }
        }
    }
    Ok(())
}

/// A new key; without one, the rest of the frame passes.
pub fn wait_for_key(basic: &mut Basic) -> Option<u8> {
    let key = scan(basic);
    if key.is_none() {
        basic.idle();
    }
    key
}

/// The same, with the cursor showing until there is one.
pub fn wait_with_cursor(basic: &mut Basic) -> Option<u8> {
    super::screen::blank_cursor_cell(basic);
    let key = wait_for_key(basic);
    basic.devices.shows_cursor = key.is_none();
    key
}

pub fn inkey(basic: &mut Basic) -> Option<u8> {
    match std::mem::take(&mut basic.ram[LAST_KEY]) {
        0 => scan(basic),
        key => Some(key),
    }
}

pub fn sample_joysticks(basic: &mut Basic) {
    basic.spend(costs::JOYSTICK_SAMPLE);
    let axes = [0, 1, 2, 3].map(|axis| basic.devices.hardware.joystick(axis));
    basic.ram.write(JOYSTICKS, &axes);
}

/// `JOYSTK(axis)`. Only axis 0 takes a fresh look.
pub fn joystk(basic: &mut Basic) -> Result<u8> {
    let axis = basic.bracketed(|basic| basic.byte_in(0..=3))?;
    if axis == 0 {
        sample_joysticks(basic);
    }
    Ok(basic.ram[JOYSTICKS + u16::from(axis)])
}
