//! How an [`ExtendedModel`] becomes a [`Model`].

use std::marker::PhantomData;

use typein_basic::{Entry, Float, Line, Result};
use typein_machine::{BadResumePoint, Boot, Input, Kind, ResumePoint, Revision};

use super::code::hooks;
use super::files::devices;
use super::files::open_file::BUFFERS;
use super::hardware::{Hardware, Speed};
use super::model::{Basic, Extended, ExtendedModel};
use super::task::{self, Task};
use super::{
    address, code, functions, graphics, music, patches, ports, resume_point, statements, system,
};
use crate::basic::costs::Costs;
use crate::basic::print::{self, Device, PRINTER};
use crate::basic::{self, Habits, Map, Model, Value, Words, keyboard, screen};
use crate::chips::sound::Speaker;
use crate::chips::vdg::Display;

/// The high byte of the size of the graphics pages at power-on.
const FOUR_PAGES: u8 = (4 * graphics::PAGE_SIZE / 256) as u8;

impl<E: ExtendedModel> Model for Extended<E> {
    type Task = Task;

    const KIND: Kind = E::KIND;
    const MAP: Map = address::map(E::CAPITALS);
    const WORDS: &Words = &Self::TRANSLATION;
    const HABITS: Habits = E::HABITS;

    fn costs(revision: Revision) -> &'static Costs {
        E::costs(revision, false)
    }

    fn new(boot: &Boot) -> Self {
        let hardware = Hardware::new(E::BOARD, boot.revision);
        Extended {
            hardware,
            open_files: Default::default(),
            note_end: None,
            is_patched: false,
            is_printing: false,
            key_reader: None,
            code_stack: None,
            model: PhantomData,
        }
    }

    fn power_on(basic: &mut Basic<E>) {
        system::power_on(basic);
    }

    fn load(basic: &mut Basic<E>, lines: &[Line], after: &[u8]) -> Result<()> {
        system::load(basic, lines, after)
    }

    #[inline]
    fn begin_frame(basic: &mut Basic<E>, input: &Input) {
        let devices = &mut basic.devices;
        devices.model.hardware.begin_frame(input);
        let speed = devices.model.hardware.sam.speed();
        devices.frame_cycles = E::FRAME_CYCLES[speed as usize];
        devices.costs = E::costs(basic.revision, matches!(speed, Speed::FastRom));
        basic.costs = &devices.costs.shared;
        basic.begin_frame(basic.devices.frame_cycles);
        code::frame_interrupt(basic, |basic| {
            match (&basic.devices.model.key_reader, basic.task()) {
                (Some(call), _) | (_, Some(basic::task::Task::Model(Task::Code(call)))) => {
                    Some(call)
                }
                _ => None,
            }
        });
        if basic.devices.model.is_patched {
            hooks::name_unfollowed(basic);
        }
    }

    fn peek(basic: &Basic<E>, address: u16) -> u8 {
        basic.devices.model.hardware.peek(&basic.ram, address)
    }

    #[inline]
    fn read(basic: &mut Basic<E>, address: u16) -> u8 {
        if address & !1 == address::TEXT_POINTER {
            code::leave_text_pointer(basic);
        }
        ports::read(basic, address)
    }

    #[inline]
    fn write(basic: &mut Basic<E>, address: u16, byte: u8) {
        ports::write(basic, address, byte);
    }

    fn display(basic: &Basic<E>) -> Display<'_> {
        let hardware = &basic.devices.model.hardware;
        Display {
            ram: &basic.ram,
            wiring: &Self::WIRING,
            setting: hardware.setting(),
            earlier: hardware.bands.all(),
            cursor: None,
        }
    }

    fn cursor(basic: &Basic<E>) -> u8 {
        E::cursor(basic.devices.model.hardware.frame)
    }

    fn speaker(&self) -> &Speaker {
        &self.hardware.speaker
    }

    #[inline]
    fn scan(basic: &mut Basic<E>) -> Option<u8> {
        E::scan(basic)
    }

    fn begin_line(basic: &mut Basic<E>) {
        hooks::begin_line(basic);
    }

    fn read_key(basic: &mut Basic<E>) -> Option<u8> {
        hooks::read_key(basic)
    }

    fn tokenise(text: &[u8], uses_disk: bool) -> Vec<u8> {
        let mut vocabulary = E::KEYWORDS.vocabulary_for(text);
        // Without a disk this is an array.
        vocabulary.disk |= uses_disk && text.windows(4).any(|word| word == b"LOC(");
        E::KEYWORDS.tokenise(text, vocabulary)
    }

    fn detokenise(tokens: &[u8]) -> Vec<u8> {
        E::KEYWORDS.detokenise(tokens)
    }

    #[inline]
    fn before_statement(basic: &mut Basic<E>, entry: Entry) -> Result<()> {
        let is_hooked = patches::is_own(basic, address::STATEMENT_HOOK) && entry != Entry::Branch;
        if entry != Entry::Branch && !is_hooked && !E::skips_scan(basic) {
            keyboard::between_statements(basic)?;
        }
        if entry == Entry::Line
            && basic.ram[address::TRACING] != 0
            && let Some(line) = basic.current_line()
        {
            basic.print(format!("[{line}]").as_bytes())?;
        }
        if is_hooked {
            let call = hooks::statement(basic);
            return Err(basic.postpone(basic::task::Task::Model(Task::Code(call))));
        }
        if basic.devices.model.is_patched { hooks::word(basic) } else { Ok(()) }
    }

    #[inline]
    fn statement(basic: &mut Basic<E>, code: u8) -> Result<()> {
        statements::run(basic, code)
    }

    #[inline]
    fn function(basic: &mut Basic<E>, code: u8) -> Result<Value> {
        functions::evaluate(basic, code)
    }

    fn work(basic: &mut Basic<E>, task: Task) -> Result<()> {
        task::work(basic, task)
    }

    #[inline]
    fn other_number(text: &[u8]) -> Option<Result<(Float, usize, u32)>> {
        (text.first() == Some(&b'&')).then(|| functions::radix_number(text))
    }

    fn is_buffer(address: u16) -> bool {
        address >= BUFFERS
    }

    #[inline]
    fn write_to_screen(basic: &mut Basic<E>, character: u8) {
        if hooks::takes_output(basic) {
            return hooks::print(basic, character);
        }
        if E::printing_shows_text(basic) {
            ports::show_text(basic);
        }
        screen::put(basic, character);
    }

    fn write_to_device(basic: &mut Basic<E>, device: Device, character: u8) -> Result<()> {
        if hooks::takes_output(basic) {
            return hooks::print_to_device(basic, character);
        }
        devices::write(basic, device, character)
    }

    fn device_column(basic: &mut Basic<E>, device: Device) -> Result<u8> {
        if device == PRINTER {
            Ok(print::printer_column(basic))
        } else {
            devices::column(basic, device)
        }
    }

    fn close_files(basic: &mut Basic<E>) -> Result<()> {
        devices::close_all(basic)
    }

    fn before_run(basic: &mut Basic<E>) {
        graphics::reset_pen(basic);
        music::reset_voice(basic);
    }

    fn catch(basic: &mut Basic<E>, code: u8) -> bool {
        hooks::error(basic, code).map(|call| task::start(basic, Task::Code(call))).is_some()
    }

    fn stopping(basic: &mut Basic<E>) {
        basic.devices.model.key_reader = None;
        music::silence(basic);
    }

    fn added_keywords(basic: &Basic<E>) -> Option<u16> {
        patches::added_table(basic)
    }

    fn memory_advice(basic: &Basic<E>) -> Option<&'static str> {
        (basic.ram[address::PROGRAM].wrapping_sub(basic.ram[address::FIRST_PAGE]) == FOUR_PAGES)
            .then_some("a program without graphics gains 4.5K from PCLEAR 1")
    }

    fn save(basic: &Basic<E>, task: Option<&Task>, point: &mut ResumePoint) -> Option<()> {
        resume_point::save(basic, task, point)
    }

    fn restore(basic: &mut Basic<E>, point: &ResumePoint) -> Result<Option<Task>, BadResumePoint> {
        resume_point::restore(basic, point)
    }
}
