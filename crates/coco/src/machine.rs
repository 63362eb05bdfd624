//! The computer as a host sees it.

use typein_basic::{Error, Original, Stop, split_lines};
use typein_machine::{
    Boot, Input, Machine, Output, Pause, Picture, Program, Progress, Status, Store, TextScreen,
    Trace, Variable,
};

use crate::Synth;
use crate::basic::{self, Basic, system};
use crate::hardware::vdg::Display;
use crate::tokens::{BYTE_ORDER, PROGRAM_START};

/// A Color Computer 2 with one program in it.
#[derive(Clone)]
pub struct Coco {
    basic: Basic,
    original: Original,
}

impl Coco {
    fn display(&self) -> Display<'_> {
        Display::new(&self.basic.ram, &self.basic.devices.hardware, basic::cursor(&self.basic))
    }
}

impl Machine for Coco {
    type Synth = Synth;

    fn new(program: &Program, boot: &Boot) -> Self {
        let mut basic = system::power_on(boot, &program.files);
        let lines = split_lines(&program.code, BYTE_ORDER);
        let is_too_large = system::load(&mut basic, &lines, &program.data).is_err();
        if is_too_large {
            basic.start();
            basic::stopped(&mut basic, Stop::Error(Error::OutOfMemory));
        } else if boot.at_prompt {
            system::greet(&mut basic);
        } else {
            basic.start();
        }
        Coco { basic, original: Original::new(program, is_too_large) }
    }

    fn begin_frame(&mut self, input: &Input) {
        basic::begin_frame(&mut self.basic, input);
    }

    fn resume(&mut self, pause: Pause<'_>) -> Progress {
        self.basic.resume(pause)
    }

    fn status(&self) -> &Status {
        self.basic.status()
    }

    fn picture(&self) -> Picture {
        self.display().picture()
    }

    fn text_screen(&self) -> Option<TextScreen> {
        Some(self.display().text_screen())
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(&self.basic.devices.hardware.speaker, samples);
    }

    fn output(&self) -> &[Output] {
        &self.basic.devices.printer.printed
    }

    fn peek(&self, address: u16) -> u8 {
        self.basic.devices.hardware.peek(&self.basic.ram, address)
    }

    fn ram(&self) -> &[u8] {
        self.basic.ram.as_slice()
    }

    fn store(&self) -> &Store {
        &self.basic.devices.files.store
    }

    fn program(&self) -> Program {
        self.original.edited(&self.basic, PROGRAM_START)
    }

    fn at_prompt(&self) -> bool {
        basic::at_prompt(&self.basic)
    }

    fn current_line(&self) -> Option<u32> {
        self.basic.current_line()
    }

    fn variables(&self) -> Vec<Variable> {
        self.basic.variables()
    }

    fn start_trace(&mut self) {
        self.basic.start_trace();
    }

    fn trace(&self) -> Option<&Trace> {
        self.basic.trace()
    }
}
