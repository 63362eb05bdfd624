//! What a cart keeps, and the carts that it can reach.
//!
//! | Name in the store | Written by | Contents |
//! | --- | --- | --- |
//! | `cartdata/ID` | `dset`, or a poke | 8 lines of 8 numbers in hexadecimal, as PICO-8 has them |
//! | `cstore/NAME` | `cstore` | A cart's data. The first cart's name is `#` and a checksum. |
//! | `printh/NAME` | `printh` | UTF-8 text |

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use typein_lua::{SyntaxError, Vm};
use typein_machine::{Boot, Kind, Program, Store, StoreFull, checksum};

use crate::behaviour::Behaviour;
use crate::cart::{DATA_BYTES, data_or_blank};
use crate::memory::{CARTDATA, Memory};

/// The numbers that `cartdata` keeps.
pub const SAVED_NUMBERS: usize = 64;
const SAVED_BYTES: usize = SAVED_NUMBERS * 4;
/// How many other carts are kept at hand.
const NEIGHBOURS: usize = 64;

pub struct Cart {
    pub program: Program,
    data: [u8; DATA_BYTES],
    /// Where `cstore` keeps its changes.
    key: String,
    /// Its VM before it has run. A cart may restart in every frame, and compiling takes longer.
    pub compiled: Arc<OnceLock<Result<Vm, SyntaxError>>>,
}

impl Cart {
    /// The cart that the machine starts with. Its key follows its data, so that changes saved by
    /// one version never hide the sprites of the next.
    pub fn first(program: &Program) -> Cart {
        let mut without_cross = program.clone();
        without_cross.has_cross = false;
        let key = format!("cstore/#{:016x}", checksum(&data_or_blank(&without_cross)));
        Cart { key, ..Cart::named("", program.clone()) }
    }

    pub fn named(name: &str, program: Program) -> Cart {
        Cart { data: data_or_blank(&program), program, key: key_of(name), compiled: Arc::default() }
    }

    pub fn blank(name: &str) -> Cart {
        Cart::named(name, Program::new(Kind::Pico8, Vec::new()))
    }
}

fn key_of(name: &str) -> String {
    let stem = [".p8.png", ".p8.rom", ".p8"].iter().find_map(|ending| name.strip_suffix(ending));
    format!("cstore/{}", stem.unwrap_or(name))
}

pub enum Neighbour {
    Found(Arc<Cart>),
    Missing,
    /// The host has been asked, and answers in the next frame.
    Wanted,
}

#[derive(Clone)]
pub struct Storage {
    behaviour: &'static Behaviour,
    store: Store,
    /// The cart that the machine started with.
    first: Arc<Cart>,
    /// Every cart's `cartdata`, for one that the store lacks.
    shared: Arc<Store>,
    /// The open `cartdata` blob, and what it holds.
    slot: Option<(String, [u8; SAVED_BYTES])>,
    /// Text files that have changed in this frame. They reach the store at its end, so that a
    /// long one is not copied for every line.
    logs: BTreeMap<String, Log>,
    neighbours: BTreeMap<String, Option<Arc<Cart>>>,
    wanted: Option<String>,
}

#[derive(Clone, Default)]
struct Log {
    replaces: bool,
    text: String,
}

impl Storage {
    pub fn new(first: Arc<Cart>, boot: &Boot, behaviour: &'static Behaviour) -> Storage {
        let (store, shared) = (boot.store.clone(), boot.shared.clone());
        let (logs, neighbours) = (BTreeMap::new(), BTreeMap::new());
        Storage { behaviour, store, first, shared, slot: None, logs, neighbours, wanted: None }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Puts this frame's changes in the store.
    pub fn flush(&mut self, memory: &Memory) -> Result<(), StoreFull> {
        self.save_slot(memory)?;
        while let Some((key, log)) = self.logs.pop_first() {
            let old = self.store.get(&key).filter(|_| !log.replaces).map_or(&[][..], |old| old);
            let new = [old, log.text.as_bytes()].concat();
            self.store.put(&key, &new)?;
        }
        Ok(())
    }

    fn save_slot(&mut self, memory: &Memory) -> Result<(), StoreFull> {
        if let Some((key, saved)) = &mut self.slot
            && memory[CARTDATA..CARTDATA + SAVED_BYTES] != *saved
        {
            *saved = memory.load(CARTDATA);
            self.store.put(key, encode(saved).as_bytes())?;
        }
        Ok(())
    }

    /// Joins the RAM at [`CARTDATA`] to a blob, and tells whether there was one already.
    pub fn open_slot(&mut self, id: &str, memory: &mut Memory) -> Result<bool, StoreFull> {
        self.close_slot(memory)?;
        let key = format!("cartdata/{id}");
        let old = self.store.get(&key).or(self.shared.get(&key)).map(|text| decode(text));
        let bytes = old.unwrap_or([0; SAVED_BYTES]);
        if self.store.get(&key).is_none() {
            self.store.put(&key, encode(&bytes).as_bytes())?;
        }
        memory.store(CARTDATA, bytes);
        self.slot = Some((key, bytes));
        Ok(old.is_some())
    }

    pub fn close_slot(&mut self, memory: &Memory) -> Result<(), StoreFull> {
        let saved = self.save_slot(memory);
        self.slot = None;
        saved
    }

    pub fn log(&mut self, name: &str, line: &str, overwrite: bool) {
        let log = self.logs.entry(format!("printh/{name}")).or_default();
        if overwrite {
            *log = Log { replaces: true, text: String::new() };
        }
        log.text.extend([line, "\n"]);
    }

    /// A cart's data, with whatever `cstore` has changed.
    pub fn data<'a>(&'a self, cart: &'a Cart) -> &'a [u8] {
        self.saved_data(&cart.key).unwrap_or(&cart.data)
    }

    /// The data that `cstore` has saved under a cart's name.
    pub fn data_named(&self, name: &str) -> Option<&[u8]> {
        self.saved_data(&key_of(name))
    }

    fn saved_data(&self, key: &str) -> Option<&[u8]> {
        self.store.get(key).map(|data| &data[..]).filter(|data| data.len() == DATA_BYTES)
    }

    /// The bytes must lie within the cart's data.
    pub fn change_data(
        &mut self,
        cart: &Cart,
        start: usize,
        bytes: &[u8],
    ) -> Result<(), StoreFull> {
        let mut data = self.data(cart).to_vec();
        data[start..start + bytes.len()].copy_from_slice(bytes);
        self.store.put(&cart.key, &data)
    }

    pub fn neighbour(&mut self, name: &str) -> Neighbour {
        match self.neighbours.get(name) {
            Some(Some(cart)) => Neighbour::Found(cart.clone()),
            None if self.neighbours.len() < NEIGHBOURS || self.behaviour.forgets_carts => {
                self.wanted = Some(name.to_owned());
                Neighbour::Wanted
            }
            _ => Neighbour::Missing,
        }
    }

    /// A cart that is named by its id on the BBS is looked for under that name.
    pub fn wanted(&self) -> Option<&str> {
        self.wanted.as_deref().map(|name| name.strip_prefix('#').unwrap_or(name))
    }

    /// Takes the host's answer, if a cart was wanted.
    pub fn receive(&mut self, program: Option<&Program>, running: &Arc<Cart>) {
        if let Some(name) = self.wanted.take() {
            let program = program.filter(|program| program.machine == Kind::Pico8);
            let cart = program.map(|program| {
                let mut cart = Cart::named(&name, program.clone());
                // The first cart has no name here, so it is known by its contents. What is already
                // saved under the name stays in use.
                let first = &self.first;
                if self.behaviour.knows_first_cart
                    && (&first.program.code, &first.data) == (&program.code, &cart.data)
                    && self.store.get(&cart.key).is_none()
                {
                    cart.key = first.key.clone();
                }
                // One file has many names.
                let mut known = self.neighbours.values().flatten().chain([running]);
                if let Some(twin) = known.find(|other| other.program.code == program.code) {
                    cart.compiled = twin.compiled.clone();
                }
                Arc::new(cart)
            });
            if self.neighbours.len() == NEIGHBOURS {
                self.neighbours.clear();
            }
            self.neighbours.insert(name, cart);
        }
    }
}

fn encode(bytes: &[u8; SAVED_BYTES]) -> String {
    let mut text = String::new();
    for (index, number) in bytes.as_chunks().0.iter().enumerate() {
        let end = if index % 8 == 7 { "\n" } else { "" };
        let _ = write!(text, "{:08x}{end}", u32::from_le_bytes(*number));
    }
    text
}

/// Whatever is missing from a damaged blob reads as zero.
fn decode(text: &[u8]) -> [u8; SAVED_BYTES] {
    let mut digits = text.iter().filter_map(|&byte| char::from(byte).to_digit(16));
    let mut bytes = [0; SAVED_BYTES];
    for number in bytes.as_chunks_mut().0 {
        *number = (0..8).fold(0, |bits, _| bits << 4 | digits.next().unwrap_or(0)).to_le_bytes();
    }
    bytes
}
