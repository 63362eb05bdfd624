//! The `.p8.png` format: a picture of a cart, with a byte in the low bits of each pixel.

use std::io::Cursor;

use ::png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use typein_machine::Program;

use super::picture::{self, HEIGHT, WIDTH};
use super::{CartError, VERSION, rom};

/// For red, green, blue and alpha, where its two bits go in the byte.
const SHIFTS: [u8; 4] = [4, 2, 0, 6];

/// After the version: the release (0.2.6), its platform and its letter. A zero SHA-1 is not checked.
const RELEASE: [u8; 5] = [0, 2, 6, b'l', 0];

/// Whether `bytes` is a PNG picture, cart or not.
pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// Reads a cart and its label.
pub fn read(bytes: &[u8]) -> Result<Program, CartError> {
    let unreadable =
        |error| CartError::damaged(format!("its picture is cut short or corrupt ({error})"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
    if (width, height) != (WIDTH as u32, HEIGHT as u32) {
        return Err(CartError::NotACart(width, height));
    }
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut pixels = vec![[0; 4]; WIDTH * HEIGHT];
    let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(unreadable)?;
    if frame.color_type != ColorType::Rgba || pixels.iter().all(|pixel| pixel[3] == 0xff) {
        return Err(CartError::damaged(
            "the picture was re-saved without the bits that hold the code",
        ));
    }
    let hidden =
        |pixel: &[u8; 4]| pixel.iter().zip(SHIFTS).map(|(part, at)| (part & 3) << at).sum();
    let cart: Vec<u8> = pixels[..rom::BYTES].iter().map(hidden).collect();
    let mut program = rom::read(&cart)?;
    program.label = picture::label_in(&pixels);
    Ok(program)
}

/// Writes a cart, pictured with its label and its title.
pub fn write(program: &Program) -> Result<Vec<u8>, CartError> {
    let hidden = rom::write(program)?.into_iter().chain([VERSION]).chain(RELEASE);
    let mut pixels = picture::draw(program);
    for (pixel, byte) in pixels.iter_mut().zip(hidden.chain(std::iter::repeat(0))) {
        for (part, at) in pixel.iter_mut().zip(SHIFTS) {
            *part = *part & !3 | byte >> at & 3;
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()))
        .expect("a picture of a fixed size is written to memory");
    Ok(bytes)
}
