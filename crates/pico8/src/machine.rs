//! The console as a host sees it.

use std::sync::Arc;

use typein_lua::Vm;
use typein_machine::{
    Activity, Boot, Input, Machine, Member, Output, Pause, Picture, Program, Progress, Status,
    Store, TextScreen, Tiles, Trace, Usage, Variable,
};

use crate::console::Console;
use crate::cost::CYCLES_PER_FRAME;
use crate::display::Display;
use crate::inspect;
use crate::memory::RAM_SIZE;
use crate::p8scii::{self, with_glyphs};
use crate::schedule::Schedule;
use crate::sound::Synth;
use crate::storage::Cart;

/// The most of a pasted text that a cart can read.
const CLIPBOARD_LIMIT: usize = 0x7fff;

/// A PICO-8 with one cart in it.
#[derive(Clone)]
pub struct Pico8 {
    pub(crate) console: Console,
    /// There is none if the cart does not compile.
    pub(crate) vm: Option<Vm>,
    pub(crate) schedule: Schedule,
    pub(crate) status: Status,
    display: Display,
    /// The trace, and the cart whose statements it counts.
    trace: Option<(Trace, Arc<Cart>)>,
    is_frame_open: bool,
}

impl Pico8 {
    /// The cycles that the cart has spent since it last started. Waiting for a frame costs none.
    pub fn cycles(&self) -> u64 {
        self.vm.as_ref().map_or(0, Vm::cycles)
    }

    /// Puts the screen on the display.
    pub(crate) fn show(&mut self) {
        self.display.show(&self.console.memory);
        if let Some((trace, _)) = &mut self.trace {
            trace.note_screen(self.display.checksum());
        }
    }

    /// The trace and the VM, while the cart that is being traced is the one that runs.
    fn traced(&mut self) -> Option<(&mut Trace, &mut Vm)> {
        let (trace, cart) = self.trace.as_mut()?;
        Some((trace, self.vm.as_mut()?)).filter(|_| Arc::ptr_eq(cart, &self.console.cart))
    }

    pub(crate) fn cover_cart(&mut self) {
        if let Some((trace, vm)) = self.traced() {
            vm.start_coverage();
            trace.statements = vm.statement_count();
        }
    }

    pub(crate) fn note_coverage(&mut self) {
        if let Some((trace, vm)) = self.traced() {
            trace.reached.extend(vm.take_reached());
        }
    }
}

impl Machine for Pico8 {
    type Synth = Synth;

    fn new(program: &Program, boot: &Boot) -> Self {
        let mut machine = Pico8 {
            console: Console::new(program, boot),
            vm: None,
            schedule: Schedule::default(),
            status: Status::Running,
            display: Display::default(),
            trace: None,
            is_frame_open: false,
        };
        machine.start_cart();
        machine
    }

    fn begin_frame(&mut self, input: &Input) {
        let console = &mut self.console;
        console.output.clear();
        console.sound.hold_frame();
        console.controls.report(input, &console.memory);
        console.storage.receive(input.cart.as_deref(), &console.cart);
        if let Some(text) = &input.pasted {
            let bytes = p8scii::from_unicode(text);
            console.clipboard = bytes[..bytes.len().min(CLIPBOARD_LIMIT)].into();
        }
        self.is_frame_open = true;
        self.open_frame();
    }

    fn resume(&mut self, pause: Pause<'_>) -> Progress {
        if !self.is_frame_open {
            return Progress::FrameDone;
        }
        let progress = self.run_cart(pause);
        self.note_coverage();
        if progress == Progress::FrameDone {
            self.close_frame();
            self.console.frames += 1;
            self.is_frame_open = false;
        }
        progress
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn picture(&self) -> Picture {
        let mut picture = self.display.picture();
        if self.console.menu.is_open {
            self.console.menu.draw(&mut picture);
        }
        picture
    }

    fn text_screen(&self) -> Option<TextScreen> {
        None
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(self.console.sound.score(), samples);
    }

    fn output(&self) -> &[Output] {
        &self.console.output
    }

    fn peek(&self, address: u16) -> u8 {
        self.console.memory.peek(address)
    }

    fn ram(&self) -> &[u8] {
        &self.console.memory[..RAM_SIZE]
    }

    fn store(&self) -> &Store {
        self.console.storage.store()
    }

    fn program(&self) -> Program {
        self.console.cart.program.clone()
    }

    fn wanted_cart(&self) -> Option<&str> {
        self.console.storage.wanted()
    }

    fn is_halted(&self) -> bool {
        *self.status() != Status::Running
    }

    fn footprint(&self) -> usize {
        self.ram().len() + self.vm.as_ref().map_or(0, Vm::footprint)
    }

    fn current_line(&self) -> Option<u32> {
        match &self.status {
            Status::Running => self.vm.as_ref()?.current_line(),
            Status::Ended => None,
            Status::Error(fault) => fault.line,
        }
    }

    fn variables(&self) -> Vec<Variable> {
        let members = self.members(&[], usize::MAX).into_iter();
        members.map(|member| Variable { name: member.name, value: member.value }).collect()
    }

    fn members(&self, path: &[String], most: usize) -> Vec<Member> {
        self.vm.as_ref().map_or_else(Vec::new, |vm| inspect::members(vm, path, most))
    }

    fn activities(&self) -> Vec<Activity> {
        let vm = self.vm.iter().filter(|_| self.status != Status::Ended);
        let spelt = |each: Activity| Activity { title: with_glyphs(&each.title), ..each };
        vm.flat_map(Vm::activities).map(spelt).collect()
    }

    fn usage(&self) -> Usage {
        let allowed = CYCLES_PER_FRAME * u64::from(self.console.clock.period);
        let time = self.frame_cycles() as f32 / allowed as f32;
        let bytes = self.vm.as_ref().map_or(0, Vm::heap_bytes);
        Usage { time, busy_with: None, bytes, most_bytes: Vm::MAX_HEAP_BYTES }
    }

    fn tiles(&self) -> Vec<Tiles> {
        vec![inspect::sprites(&self.console.memory)]
    }

    fn evaluate(&self, expression: &[u8]) -> Result<String, String> {
        self.aside(|vm, console| vm.evaluate(expression, console)).map(|(_, value)| value)
    }

    fn change(&mut self, statements: &[u8]) -> Result<String, String> {
        if self.is_halted() {
            return Err("the cart has stopped: rewind it, or restart it".into());
        }
        let result;
        (*self, result) = self.aside(|vm, console| vm.change(statements, console))?;
        Ok(result)
    }

    fn start_trace(&mut self) {
        if self.trace.is_none() {
            self.trace = Some((Trace::default(), self.console.cart.clone()));
            self.cover_cart();
        }
    }

    fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref().map(|(trace, _)| trace)
    }
}
