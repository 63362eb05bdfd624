//! PICO-8 listings: `.p8` files and bare code. Nothing else in the loader knows of carts.

mod block;
mod find;
mod packed;
mod read;
mod readings;
mod row_kind;
pub(crate) mod web_export;
mod whole;
mod write;

pub use typein_pico8::cart::include::is_code_file;
pub(crate) use typein_pico8::cart::p8::is_header;
pub(crate) use typein_pico8::p8scii::to_unicode as spell;

pub(crate) use block::Block;
pub(crate) use find::{find, is_surely_a_cart};
pub(crate) use packed::{Packed, find_packed};
pub(crate) use read::read;
pub(crate) use row_kind::is_unnumbered_basic;
pub(crate) use whole::{as_it_stands, whole_text};
pub(crate) use write::{address_warning, exact_text};

/// What messages call such code.
pub(crate) const NAME: &str = "PICO-8";
/// What a page may call it, in lower case.
pub(crate) const NAMES_ON_A_PAGE: [&str; 5] = ["pico-8", "pico8", "lua", "cart", "tweetcart"];

/// The files that a cart may mean by `load(name)`, the likeliest first. Each has a cart's ending.
pub fn cart_files(name: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [&str; 3] = [".p8", ".p8.png", ".p8.rom"];
    let files = ["", ".png"].into_iter().chain(ENDINGS).map(move |end| format!("{name}{end}"));
    let is_cart = |file: &str| ENDINGS.iter().any(|end| file.to_ascii_lowercase().ends_with(end));
    files.filter(move |file| is_cart(file) && !may_be_on_network(file))
}

/// Windows logs in to the computer in `\\host\share\file` as soon as such a path is looked at.
fn may_be_on_network(path: &str) -> bool {
    matches!(path.as_bytes(), [b'\\', ..] | [b'/', b'/' | b'\\', ..])
}
