use typein_machine::{
    Boot, Fault, Input, Kind, Machine, Output, Pause, Picture, Program, Progress, Status, Store,
    TextScreen, Trace, Variable,
};

/// A Color Computer 2 with one program in it.
#[derive(Clone)]
pub struct Coco {
    ram: Vec<u8>,
    program: Program,
    store: Store,
    status: Status,
}

impl Machine for Coco {
    type Synth = ();

    fn new(program: &Program, boot: &Boot) -> Self {
        let status = Status::Error(Fault::new("the Color Computer has no interpreter yet", None));
        Coco { ram: vec![0; 1 << 16], program: program.clone(), store: boot.store.clone(), status }
    }
    fn begin_frame(&mut self, _: &Input) {}
    fn resume(&mut self, _: Pause<'_>) -> Progress {
        Progress::FrameDone
    }
    fn status(&self) -> &Status {
        &self.status
    }
    fn picture(&self) -> Picture {
        let (width, height) = Kind::Coco.picture_size();
        Picture { width, height, pixels: vec![0; width * height], palette: &[[0; 3]] }
    }
    fn text_screen(&self) -> Option<TextScreen> {
        None
    }
    fn synthesise(&self, (): &mut (), samples: &mut Vec<i16>) {
        samples.resize(samples.len() + Kind::Coco.samples_per_frame(), 0);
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
