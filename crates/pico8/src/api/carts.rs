//! The built-ins that save, and that reach this cart's ROM or another cart.

use std::sync::Arc;

use typein_lua::{Call, Flow, Number};

use super::{Outcome, address, length, optional_text};
use crate::cart::DATA_BYTES;
use crate::console::{Console, Request};
use crate::memory::CARTDATA;
use crate::storage::{Cart, Neighbour, SAVED_NUMBERS};
use crate::{cost, p8scii};

const LONGEST_ID: usize = 64;
const LONGEST_NAME: usize = 255;

/// A file's name for the host or the store.
pub fn file_name(call: &Call<'_>, index: usize) -> Result<Option<String>, String> {
    match optional_text(call, index).filter(|name| !name.is_empty()) {
        Some(name) if name.len() > LONGEST_NAME => Err("file name too long".to_owned()),
        name => Ok(name.map(|name| p8scii::to_unicode(&name))),
    }
}

pub fn cartdata(console: &mut Console, call: &mut Call<'_>) -> Outcome {
    let id = optional_text(call, 0).unwrap_or_default();
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    if !(1..=LONGEST_ID).contains(&id.len()) || !id.iter().all(is_allowed) {
        return Err("a cartdata id is 1 to 64 letters, digits and underscores".to_owned());
    }
    let opened = console.storage.open_slot(&p8scii::to_unicode(&id), &mut console.memory);
    call.push(opened.map_err(|full| full.to_string())?);
    console.charge(call, cost::FILE);
    Ok(Flow::Return)
}

fn saved_number(call: &Call<'_>) -> Option<usize> {
    Some(call.int(0) as usize).filter(|&index| index < SAVED_NUMBERS).map(|i| CARTDATA + i * 4)
}

pub fn dget(console: &mut Console, call: &mut Call<'_>) -> u32 {
    let bits = saved_number(call).map_or(0, |at| i32::from_le_bytes(console.memory.load(at)));
    call.push(Number::from_bits(bits));
    0
}

pub fn dset(console: &mut Console, call: &mut Call<'_>) -> u32 {
    if let Some(address) = saved_number(call) {
        console.memory.store(address, call.number(1).to_bits().to_le_bytes());
    }
    0
}

/// The part of a cart's data that a call names. The code beyond it is out of reach.
fn rom_range(call: &Call<'_>, start: usize) -> std::ops::Range<usize> {
    let start = usize::from(address(call, start)).min(DATA_BYTES);
    start..(start + length(call, 2, DATA_BYTES as i32)).min(DATA_BYTES)
}

pub fn reload(console: &mut Console, call: &mut Call<'_>) -> Outcome {
    let name = file_name(call, 3)?;
    let cart = match name.as_deref().map(|name| console.storage.neighbour(name)) {
        None => Some(console.cart.clone()),
        Some(Neighbour::Found(cart)) => Some(cart),
        Some(Neighbour::Missing) => None,
        Some(Neighbour::Wanted) => return console.retry(Some(Request::Wait)),
    };
    let data = match &cart {
        Some(cart) => Some(console.storage.data(cart)),
        None => name.and_then(|name| console.storage.data_named(&name)),
    };
    let bytes = data.map_or(&[][..], |data| &data[rom_range(call, 1)]);
    console.memory.write(address(call, 0), bytes);
    let length = bytes.len() as u32;
    call.push(length as i32);
    console.charge(call, cost::RELOAD + length * cost::COPIED_BYTE);
    Ok(Flow::Return)
}

pub fn cstore(console: &mut Console, call: &mut Call<'_>) -> Outcome {
    let cart = match file_name(call, 3)? {
        None => console.cart.clone(),
        Some(name) => match console.storage.neighbour(&name) {
            Neighbour::Found(cart) => cart,
            Neighbour::Missing => Arc::new(Cart::blank(&name)),
            Neighbour::Wanted => return console.retry(Some(Request::Wait)),
        },
    };
    let range = rom_range(call, 0);
    let bytes = console.memory.read(address(call, 1), range.len());
    console.storage.change_data(&cart, range.start, &bytes).map_err(|full| full.to_string())?;
    call.push(bytes.len() as i32);
    console.charge(call, cost::FILE + bytes.len() as u32 * cost::COPIED_BYTE);
    Ok(Flow::Return)
}

pub fn load(console: &mut Console, call: &mut Call<'_>) -> Outcome {
    console.charge(call, cost::HOST);
    match file_name(call, 0)?.map(|name| console.storage.neighbour(&name)) {
        Some(Neighbour::Found(cart)) => {
            let breadcrumb =
                optional_text(call, 1).filter(|label| !label.is_empty()).map(Arc::from);
            console.parameter = optional_text(call, 2).unwrap_or_default().into();
            console.suspend(Request::Load(cart, breadcrumb))
        }
        Some(Neighbour::Wanted) => console.retry(Some(Request::Wait)),
        Some(Neighbour::Missing) | None => {
            let reason = call.new_string(b"could not load");
            call.push(false);
            call.push(reason);
            Ok(Flow::Return)
        }
    }
}

pub fn run(console: &mut Console, call: &mut Call<'_>) -> Outcome {
    if let Some(parameter) = optional_text(call, 0) {
        console.parameter = parameter.into();
    }
    console.suspend(Request::Run)
}
