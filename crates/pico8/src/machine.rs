//! The console as a host sees it.

use typein_machine::{
    Boot, Input, Kind, Machine, Output, Pause, Picture, Program, Progress, Rgb, Status, Store,
    TextScreen, Trace, Variable,
};

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// The 16 standard colours, then those that carts number from 128.
#[rustfmt::skip]
pub const PALETTE: [Rgb; 32] = [
    rgb(0x000000), rgb(0x1d2b53), rgb(0x7e2553), rgb(0x008751),
    rgb(0xab5236), rgb(0x5f574f), rgb(0xc2c3c7), rgb(0xfff1e8),
    rgb(0xff004d), rgb(0xffa300), rgb(0xffec27), rgb(0x00e436),
    rgb(0x29adff), rgb(0x83769c), rgb(0xff77a8), rgb(0xffccaa),
    rgb(0x291814), rgb(0x111d35), rgb(0x422136), rgb(0x125359),
    rgb(0x742f29), rgb(0x49333b), rgb(0xa28879), rgb(0xf3ef7d),
    rgb(0xbe1250), rgb(0xff6c24), rgb(0xa8e72e), rgb(0x00b543),
    rgb(0x065ab5), rgb(0x754665), rgb(0xff6e59), rgb(0xff9d81),
];

/// A PICO-8 with one cart in it.
#[derive(Clone)]
pub struct Pico8 {
    program: Program,
    ram: Vec<u8>,
    store: Store,
    status: Status,
}

impl Pico8 {
    /// The size of the Lua heap, which a snapshot holds besides the RAM.
    pub fn heap_bytes(&self) -> usize {
        0
    }
}

impl Machine for Pico8 {
    type Synth = ();

    fn new(program: &Program, boot: &Boot) -> Self {
        let mut ram = program.data.clone();
        ram.resize(0x10000, 0);
        Pico8 { program: program.clone(), ram, store: boot.store.clone(), status: Status::Running }
    }

    fn begin_frame(&mut self, _: &Input) {}

    fn resume(&mut self, _: Pause<'_>) -> Progress {
        Progress::FrameDone
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn picture(&self) -> Picture {
        let pixels = self.ram[0x6000..0x8000].iter().flat_map(|pair| [pair & 15, pair >> 4]);
        Picture { width: 128, height: 128, pixels: pixels.collect(), palette: &PALETTE }
    }

    fn text_screen(&self) -> Option<TextScreen> {
        None
    }

    fn synthesise(&self, (): &mut (), samples: &mut Vec<i16>) {
        samples.resize(samples.len() + Kind::Pico8.samples_per_frame(), 0);
    }

    fn output(&self) -> &[Output] {
        &[]
    }

    fn peek(&self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }

    fn ram(&self) -> &[u8] {
        &self.ram
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn program(&self) -> Program {
        self.program.clone()
    }

    fn current_line(&self) -> Option<u32> {
        None
    }

    fn variables(&self) -> Vec<Variable> {
        Vec::new()
    }

    fn start_trace(&mut self) {}

    fn trace(&self) -> Option<&Trace> {
        None
    }
}
