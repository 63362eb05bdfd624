//! Runs a listing on a machine and prints its screen: `cargo run --example embed`.

use typein_machine::{Boot, Input, Machine};
use typein_player::Console;

fn main() -> Result<(), typein_listing::LoadError> {
    let listing = b"10 CLS\n20 PRINT@42,\"HELLO, WORLD\"";
    let loaded = typein_listing::load("hello", listing, &Default::default(), None)?;
    let mut console = Console::new(&loaded.program, &Boot::default());
    for _ in 0..60 {
        console.run_frame(&Input::default());
    }
    console.text_screen().iter().flat_map(|screen| screen.rows()).for_each(|row| println!("{row}"));
    Ok(())
}
