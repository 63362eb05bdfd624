//! A model as a host sees it.

use typein_basic::{Dialect, Error, Float, Original, Ram, Stop, split_lines};
use typein_machine::{
    BadResumePoint, Boot, Input, Output, Pause, Program, Progress, ResumePoint, Store,
};

use crate::basic::files::Files;
use crate::basic::task::{Purpose, Task};
use crate::basic::{Basic, Devices, Model, functions, prompt, screen};
use crate::chips::sound::Synth;
use crate::chips::vdg::{BLANK, Display};
use crate::tokens::BYTE_ORDER;

const SEED: [u8; 4] = [0x4f, 0xc7, 0x52, 0x59];
const PRINTER_WIDTH: u8 = 132;

/// What a line is being typed for, by its number in a resume point.
const PURPOSES: [Purpose; 3] = [Purpose::Command, Purpose::Input, Purpose::LineInput];

/// A model with one program in it. Its methods are those of [`typein_machine::Machine`].
#[derive(Clone)]
pub struct Computer<M: Model> {
    /// The computer itself.
    pub basic: Basic<M>,
    original: Original,
}

#[allow(missing_docs, reason = "`Machine` describes each")]
impl<M: Model> Computer<M> {
    pub fn new(program: &Program, boot: &Boot) -> Self {
        let mut basic = power_on::<M>(boot, &program.files);
        let lines = split_lines(&program.code, BYTE_ORDER);
        let is_too_large = M::load(&mut basic, &lines, &program.data).is_err();
        if is_too_large {
            basic.start();
            Devices::stopped(&mut basic, Stop::Error(Error::OutOfMemory));
        } else if boot.at_prompt {
            screen::print(&mut basic, M::HABITS.greeting);
            prompt::ready(&mut basic);
        } else {
            basic.start();
        }
        Computer { basic, original: Original::new(program, is_too_large) }
    }

    #[inline]
    pub fn begin_frame(&mut self, input: &Input) {
        self.basic.devices.printer.printed.clear();
        M::begin_frame(&mut self.basic, input);
    }

    #[inline]
    pub fn resume(&mut self, pause: Pause<'_>) -> Progress {
        let progress = self.basic.resume(pause);
        if progress == Progress::FrameDone {
            M::end_frame(&mut self.basic);
        }
        progress
    }

    pub fn display(&self) -> Display<'_> {
        let basic = &self.basic;
        let cursor = || (basic.word(M::MAP.cursor), M::cursor(basic));
        let display = M::display(basic);
        // A frame that is paused shows where it has got to.
        let earlier = if basic.time_left() > 0 { &[] } else { display.earlier };
        Display { cursor: basic.devices.shows_cursor.then(cursor), earlier, ..display }
    }

    pub fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(self.basic.devices.model.speaker(), M::KIND.samples_per_frame(), samples);
    }

    pub fn output(&self) -> &[Output] {
        &self.basic.devices.printer.printed
    }

    pub fn peek(&self, address: u16) -> u8 {
        M::peek(&self.basic, address)
    }

    pub fn store(&self) -> &Store {
        &self.basic.devices.files.store
    }

    pub fn program(&self) -> Program {
        if self.basic.devices.model.holds_program() {
            self.original.edited(&self.basic, M::MAP.program_start)
        } else {
            self.original.unedited()
        }
    }

    pub fn at_prompt(&self) -> bool {
        matches!(self.basic.task(), Some(Task::Line(Purpose::Command, _)))
    }

    pub fn is_taking_line(&self) -> bool {
        matches!(self.basic.task(), Some(Task::Line(..)))
    }

    pub fn resume_point(&self) -> Option<ResumePoint> {
        let mut point = self.basic.resume_point()?;
        let mut own_task = None;
        match self.basic.task() {
            None => {}
            Some(Task::Line(purpose, typed)) => {
                let purpose = PURPOSES.iter().position(|other| other == purpose)? as u8;
                point.put("line", [&[purpose], &typed[..]].concat());
            }
            Some(Task::Hold(_)) => point.put("hold", []),
            Some(Task::List(_)) => return None,
            Some(Task::Model(task)) => own_task = Some(task),
        }
        let Devices { files, printer, .. } = &self.basic.devices;
        point.put("printer", &printer.line[..]);
        point.put("tape", files.tape_position.as_bytes());
        point.put("disk", [files.uses_disk.into()]);
        M::save(&self.basic, own_task, &mut point)?;
        Some(point)
    }

    pub fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        self.basic.go_to_resume_point(point)?;
        let Devices { files, printer, shows_cursor, .. } = &mut self.basic.devices;
        printer.line = point.get("printer")?.to_vec();
        files.tape_position = String::from_utf8_lossy(point.get("tape")?).into_owned();
        files.uses_disk = point.array::<1>("disk")? != [0];
        *shows_cursor = false;
        if let Some(task) = M::restore(&mut self.basic, point)? {
            self.basic.wait(Task::Model(task));
        } else if let Ok([purpose, typed @ ..]) = point.get("line") {
            let purpose = *PURPOSES.get(usize::from(*purpose)).ok_or(BadResumePoint("line"))?;
            let typed = typed.iter().copied().take(M::HABITS.longest_line).collect();
            self.basic.wait(Task::Line(purpose, typed));
        } else if point.get("hold").is_ok() {
            self.basic.wait(Task::Hold(None));
        }
        Ok(())
    }
}

fn power_on<M: Model>(boot: &Boot, shipped: &Store) -> Basic<M> {
    let costs = M::costs(boot.revision);
    let devices = Devices {
        costs,
        model: M::new(boot),
        files: Files::new(boot.store.clone(), shipped.clone()),
        printer: Default::default(),
        frame_cycles: 0,
        shows_cursor: false,
        failure: None,
        is_past_error_hooks: false,
        has_named_hook: false,
    };
    let mut basic = Basic::new(Ram::default(), devices, &costs.shared, boot.revision);
    M::power_on(&mut basic);
    let map = M::MAP;
    let top = basic.word(map.ram_top);
    for (address, word) in [
        (map.program, map.program_start),
        (map.scalars(), map.program_start + 2),
        (map.strings_floor(), top - M::HABITS.string_space),
        (map.strings_top, top),
        (map.line, u16::MAX),
    ] {
        basic.set_word(address, word);
    }
    basic.ram.write(map.seed, &SEED);
    basic.ram.write(map.rollover, &[0xff; 8]);
    (basic.ram[map.capitals], basic.ram[map.printer_width]) = (0xff, PRINTER_WIDTH);
    basic.clear();
    screen::fill(&mut basic, BLANK);
    M::before_run(&mut basic);
    if let Some(seed) = boot.seed {
        functions::rnd(&mut basic, Float::from_u32(seed.unsigned_abs()).negated()).ok();
        // That was before the first frame.
        basic.begin_frame(basic.time_left().unsigned_abs() as u32);
    }
    basic
}

/// Declares a model's public type. As that is not generic, the model's own crate compiles the
/// interpreter, once.
#[macro_export]
macro_rules! machine {
    ($(#[$doc:meta])* pub struct $name:ident($model:ty);) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name($crate::machine::Computer<$model>);

        const _: () = {
            use typein_machine::*;

            impl Machine for $name {
                type Synth = $crate::chips::sound::Synth;

                fn new(program: &Program, boot: &Boot) -> Self {
                    $name($crate::machine::Computer::new(program, boot))
                }
                fn begin_frame(&mut self, input: &Input) {
                    self.0.begin_frame(input);
                }
                fn resume(&mut self, pause: Pause<'_>) -> Progress {
                    self.0.resume(pause)
                }
                fn status(&self) -> &Status {
                    self.0.basic.status()
                }
                fn picture(&self) -> Picture {
                    self.0.display().picture()
                }
                fn text_screen(&self) -> Option<TextScreen> {
                    Some(self.0.display().text_screen())
                }
                fn synthesise(&self, synth: &mut Self::Synth, samples: &mut Vec<i16>) {
                    self.0.synthesise(synth, samples);
                }
                fn output(&self) -> &[Output] {
                    self.0.output()
                }
                fn peek(&self, address: u16) -> u8 {
                    self.0.peek(address)
                }
                fn ram(&self) -> &[u8] {
                    self.0.basic.ram.as_slice()
                }
                fn store(&self) -> &Store {
                    self.0.store()
                }
                fn program(&self) -> Program {
                    self.0.program()
                }
                fn at_prompt(&self) -> bool {
                    self.0.at_prompt()
                }
                fn is_taking_line(&self) -> bool {
                    self.0.is_taking_line()
                }
                fn resume_point(&self) -> Option<ResumePoint> {
                    self.0.resume_point()
                }
                fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
                    self.0.restore(point)
                }
                fn current_line(&self) -> Option<u32> {
                    self.0.basic.current_line()
                }
                fn variables(&self) -> Vec<Variable> {
                    self.0.basic.variables()
                }
                fn members(&self, path: &[String], most: usize) -> Vec<Member> {
                    self.0.basic.members(path, most)
                }
                fn activities(&self) -> Vec<Activity> {
                    self.0.basic.activities()
                }
                fn usage(&self) -> Usage {
                    self.0.basic.usage()
                }
                fn evaluate(&self, expression: &[u8]) -> Result<String, String> {
                    self.0.basic.evaluate(expression)
                }
                fn change(&mut self, statements: &[u8]) -> Result<String, String> {
                    self.0.basic.change(statements)
                }
                fn start_trace(&mut self) {
                    self.0.basic.start_trace();
                }
                fn trace(&self) -> Option<&Trace> {
                    self.0.basic.trace()
                }
            }
        };
    };
}
