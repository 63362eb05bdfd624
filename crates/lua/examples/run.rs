//! Runs a Lua file with `printh` as its only link to the world, a frame's cycles at a time.
//!
//! `cargo run --release -p typein-lua --example run -- benches/programs/calls.lua`

use std::error::Error;

use typein_lua::{Builtin, Call, Flow, Host, Stop, Vm};
use typein_machine::Pause;

const CYCLES_A_FRAME: u64 = 139_810;

struct Console;

impl Host for Console {
    fn call(&mut self, _id: u16, call: &mut Call<'_>) -> Result<Flow, String> {
        println!("{}", String::from_utf8_lossy(&call.text(call.arg(0))));
        Ok(Flow::Return)
    }

    fn peek(&self, _address: u16) -> u8 {
        0
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::fs::read(std::env::args().nth(1).ok_or("usage: run FILE.lua")?)?;
    let mut vm = Vm::new(&source, &[Builtin::new("printh", 0).taking_text()])?;
    loop {
        match vm.run(&mut Console, vm.cycles() + CYCLES_A_FRAME, Pause::Never) {
            Stop::Returned(_) => return Ok(()),
            Stop::Failed(fault) => {
                return Err(format!("{}: {}", fault.message, fault.notes.join(", ")).into());
            }
            _ => {}
        }
    }
}
