//! The computer as a host sees it.

use typein_basic::{Arithmetic, Original, Ram, Result, Stop, split_lines};
use typein_machine::{
    Activity, BadResumePoint, Boot, Input, Machine, Member, Output, Pause, Picture, Program,
    Progress, ResumePoint, Status, Store, TextScreen, Tiles, Trace, Usage, Variable, checksum,
};

use crate::basic::{self, Purpose, Task};
use crate::cpu::Processor;
use crate::files::{Drive, Files};
use crate::memory::{BYTE_ORDER, SCALARS, word};
use crate::number::Number;
use crate::{Basic, Board, Model, System, clock, resume_point};

/// A Commodore of one model, with a program in it.
#[derive(Clone)]
pub struct Computer<M: Model> {
    basic: Basic<M>,
    original: Original,
}

impl<M: Model> Computer<M> {
    /// Switches on and loads the program, which fails only if that is too large.
    fn start(basic: &mut Basic<M>, program: &Program, boot: &Boot) -> Result<()> {
        M::power_on(basic)?;
        if let Some(seed) = boot.seed {
            // Listings also seed themselves from the timers and the clock.
            let scattered = checksum(&seed.to_le_bytes());
            basic.devices.model.scatter_timers(scattered);
            clock::set::<M>(&mut basic.ram, u32::from((scattered >> 56) as u8));
            basic::random(basic, Number::whole(seed).negate())?;
        }
        let lines = split_lines(&program.code, BYTE_ORDER);
        if let Err(error) = basic.set_program(&lines, &program.data) {
            // So that this counts as the program's failure, and not a command's.
            basic.start();
            return Err(error);
        }
        if let Some(pointer) = M::MAP.load_end {
            basic.set_word(pointer as u16, word(&basic.ram, SCALARS));
        }
        if boot.at_prompt {
            basic::stopped(basic, Stop::End);
        } else {
            basic.print(b"\rREADY.\rRUN\r")?;
            basic.start();
        }
        Ok(())
    }
}

impl<M: Model> Machine for Computer<M> {
    type Synth = M::Synth;

    fn new(program: &Program, boot: &Boot) -> Self {
        let mut files = Files::default();
        files.drive = Drive::new(boot.store.clone(), program.files.clone());
        let (model, processor) = (M::new(program, boot), Processor::new::<M>());
        let costs = &model.costs().shared;
        let system = System { model, processor, files, output: None, patches: Default::default() };
        let mut basic = Basic::new(Ram::default(), system, costs, boot.revision);
        let started = Self::start(&mut basic, program, boot);
        if let Err(error) = started {
            basic::stopped(&mut basic, Stop::Error(error));
        }
        // Starting up was before the first frame.
        basic.begin_frame(basic.time_left().unsigned_abs() as u32);
        Computer { basic, original: Original::new(program, started.is_err()) }
    }

    fn begin_frame(&mut self, input: &Input) {
        self.basic.devices.files.printed.clear();
        M::begin_frame(&mut self.basic, input);
    }

    fn resume(&mut self, pause: Pause<'_>) -> Progress {
        loop {
            if self.basic.time_left() > 0 && self.basic.resume(pause) == Progress::Paused {
                return Progress::Paused;
            }
            if !M::begin_slice(&mut self.basic) {
                return Progress::FrameDone;
            }
        }
    }

    fn status(&self) -> &Status {
        self.basic.status()
    }

    fn picture(&self) -> Picture {
        self.basic.devices.model.picture(&self.basic.ram)
    }

    fn text_screen(&self) -> Option<TextScreen> {
        Some(self.basic.devices.model.text_screen(&self.basic.ram))
    }

    fn synthesise(&self, synth: &mut M::Synth, samples: &mut Vec<i16>) {
        self.basic.devices.model.synthesise(synth, samples);
    }

    fn output(&self) -> &[Output] {
        &self.basic.devices.files.printed
    }

    fn peek(&self, address: u16) -> u8 {
        M::inspect(&self.basic, address)
    }

    fn ram(&self) -> &[u8] {
        self.basic.memory()
    }

    fn store(&self) -> &Store {
        &self.basic.devices.files.drive.store
    }

    fn program(&self) -> Program {
        self.original.edited(&self.basic, self.basic.devices.model.program_start())
    }

    fn at_prompt(&self) -> bool {
        matches!(self.basic.task(), Some(Task::Line(Purpose::Command)))
    }

    fn is_taking_line(&self) -> bool {
        matches!(self.basic.task(), Some(Task::Line(_)))
    }

    fn resume_point(&self) -> Option<ResumePoint> {
        resume_point::save(&self.basic)
    }

    fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        resume_point::restore(&mut self.basic, point)
    }

    fn current_line(&self) -> Option<u32> {
        self.basic.current_line()
    }

    fn variables(&self) -> Vec<Variable> {
        self.basic.variables()
    }

    fn members(&self, path: &[String], most: usize) -> Vec<Member> {
        self.basic.members(path, most)
    }

    fn activities(&self) -> Vec<Activity> {
        self.basic.activities()
    }

    fn usage(&self) -> Usage {
        self.basic.usage()
    }

    fn tiles(&self) -> Vec<Tiles> {
        self.basic.devices.model.tiles(&self.basic.ram)
    }

    fn evaluate(&self, expression: &[u8]) -> Result<String, String> {
        self.basic.evaluate(expression)
    }

    fn change(&mut self, statements: &[u8]) -> Result<String, String> {
        self.basic.change(statements)
    }

    fn start_trace(&mut self) {
        self.basic.start_trace();
    }

    fn trace(&self) -> Option<&Trace> {
        self.basic.trace()
    }
}
