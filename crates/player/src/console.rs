use typein_coco::Coco;
use typein_machine::{
    Boot, Input, Kind, Machine, Output, Pause, Picture, Program, Progress, Status, Store,
    TextScreen, Trace, Variable,
};
use typein_pico8::Pico8;
use typein_plus4::Plus4;

/// Whichever machine a program is for.
#[derive(Clone)]
pub struct Console(Model);

#[derive(Clone)]
enum Model {
    Pico8(Box<Pico8>),
    Coco(Box<Coco>),
    Plus4(Box<Plus4>),
}

/// What a [`Console`]'s sound synthesis remembers between frames.
#[derive(Default)]
pub struct Synth {
    pico8: <Pico8 as Machine>::Synth,
    coco: <Coco as Machine>::Synth,
    plus4: <Plus4 as Machine>::Synth,
}

macro_rules! on_any {
    ($model:expr, $machine:ident => $call:expr) => {
        match $model {
            Model::Pico8($machine) => $call,
            Model::Coco($machine) => $call,
            Model::Plus4($machine) => $call,
        }
    };
}

impl Console {
    /// Which machine it is.
    pub fn kind(&self) -> Kind {
        match self.0 {
            Model::Pico8(_) => Kind::Pico8,
            Model::Coco(_) => Kind::Coco,
            Model::Plus4(_) => Kind::Plus4,
        }
    }

    /// Whether further frames would change nothing. A stopped cart has no prompt to go on at.
    pub fn is_halted(&self) -> bool {
        self.kind() == Kind::Pico8 && *self.status() != Status::Running
    }

    /// About how many bytes a clone takes.
    pub(crate) fn footprint(&self) -> usize {
        let heap = match &self.0 {
            Model::Pico8(machine) => machine.footprint(),
            _ => 0,
        };
        self.ram().len() + heap + self.store().size()
    }
}

impl Machine for Console {
    type Synth = Synth;

    fn new(program: &Program, boot: &Boot) -> Self {
        Console(match program.machine {
            Kind::Pico8 => Model::Pico8(Box::new(Pico8::new(program, boot))),
            Kind::Coco => Model::Coco(Box::new(Coco::new(program, boot))),
            Kind::Plus4 => Model::Plus4(Box::new(Plus4::new(program, boot))),
        })
    }

    fn begin_frame(&mut self, input: &Input) {
        on_any!(&mut self.0, machine => machine.begin_frame(input));
    }

    fn resume(&mut self, pause: Pause<'_>) -> Progress {
        on_any!(&mut self.0, machine => machine.resume(pause))
    }

    fn status(&self) -> &Status {
        on_any!(&self.0, machine => machine.status())
    }

    fn picture(&self) -> Picture {
        on_any!(&self.0, machine => machine.picture())
    }

    fn text_screen(&self) -> Option<TextScreen> {
        on_any!(&self.0, machine => machine.text_screen())
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        match &self.0 {
            Model::Pico8(machine) => machine.synthesise(&mut synth.pico8, samples),
            Model::Coco(machine) => machine.synthesise(&mut synth.coco, samples),
            Model::Plus4(machine) => machine.synthesise(&mut synth.plus4, samples),
        }
    }

    fn output(&self) -> &[Output] {
        on_any!(&self.0, machine => machine.output())
    }

    fn peek(&self, address: u16) -> u8 {
        on_any!(&self.0, machine => machine.peek(address))
    }

    fn ram(&self) -> &[u8] {
        on_any!(&self.0, machine => machine.ram())
    }

    fn store(&self) -> &Store {
        on_any!(&self.0, machine => machine.store())
    }

    fn program(&self) -> Program {
        on_any!(&self.0, machine => machine.program())
    }

    fn at_prompt(&self) -> bool {
        on_any!(&self.0, machine => machine.at_prompt())
    }

    fn wanted_cart(&self) -> Option<&str> {
        on_any!(&self.0, machine => machine.wanted_cart())
    }

    fn current_line(&self) -> Option<u32> {
        on_any!(&self.0, machine => machine.current_line())
    }

    fn variables(&self) -> Vec<Variable> {
        on_any!(&self.0, machine => machine.variables())
    }

    fn start_trace(&mut self) {
        on_any!(&mut self.0, machine => machine.start_trace());
    }

    fn trace(&self) -> Option<&Trace> {
        on_any!(&self.0, machine => machine.trace())
    }
}
