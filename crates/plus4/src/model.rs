//! What makes a Commodore a Plus/4.

use typein_basic::{Error, Name, Result, Stop};
use typein_commodore::basic::{Costs, Value, print_control};
use typein_commodore::cpu::rom::Next;
use typein_commodore::cpu::vectors::Vectors;
use typein_commodore::keyboard::Layout;
use typein_commodore::memory::Map;
use typein_commodore::tokens::{self, Version};
use typein_commodore::{Board, Model};
use typein_machine::{
    BadResumePoint, Boot, Fault, Input, Picture, Program, RamSize, ResumePoint, TextScreen, Tiles,
};

use crate::basic::{self, Task};
use crate::bus::{Basic, Bus, Hardware, LARGE_RAM, SMALL_RAM};
use crate::editor::Editor;
use crate::memory::{self, Memory, PEEK_BANK, PORTS, ROM_START, USING_SYMBOLS, USUAL_START};
use crate::ted::{self, LINES, Synth};
use crate::{costs, entry, frame, kernal, keyboard, monitor, resume_point, rom};

/// Writing to these puts the ROM in the processor's view, or the RAM beneath it.
const SELECT_ROM: u16 = 0xFF3E;
const SELECT_RAM: u16 = 0xFF3F;

impl Model for Hardware {
    const VERSION: Version = Version::V3_5;
    const MAP: Map = memory::MAP;
    const VECTORS: Vectors = entry::VECTORS;
    // On average.
    const SIXTEEN_CYCLES: u32 = 15;
    const KEYBOARD: Layout = keyboard::LAYOUT;
    const ERROR_SUFFIX: &str = " ERROR";
    const RESERVED: &[Name] = &basic::reserved::NAMES;

    type Editor<'a> = Editor<'a>;
    type Task = Task;
    type Synth = Synth;

    fn new(_: &Program, boot: &Boot) -> Self {
        let ram_mask = if boot.ram == Some(RamSize::Total(16)) { SMALL_RAM } else { LARGE_RAM };
        let costs = costs::of(boot.revision);
        Hardware { costs, ram_mask, lines_begun: LINES, sees_rom: true, ..Hardware::default() }
    }

    fn power_on(basic: &mut Basic) -> Result<()> {
        kernal::power_on(basic)
    }

    fn program_start(&self) -> u16 {
        USUAL_START
    }

    fn scatter_timers(&mut self, seed: u64) {
        self.ted.scatter_timers(seed);
    }

    #[inline]
    fn begin_frame(basic: &mut Basic, input: &Input) {
        frame::begin(basic, input);
    }

    #[inline]
    fn begin_slice(basic: &mut Basic) -> bool {
        frame::begin_line(basic)
    }

    fn picture(&self, ram: &Memory) -> Picture {
        ted::picture(&self.ted, ram, self.ram_mask)
    }

    fn tiles(&self, ram: &Memory) -> Vec<Tiles> {
        vec![ted::font_tiles(ram, self.ram_mask)]
    }

    fn text_screen(&self, ram: &Memory) -> TextScreen {
        ted::text_screen(&self.ted, ram, self.ram_mask)
    }

    fn screen_checksum(&self, ram: &Memory) -> u64 {
        ted::screen_checksum(ram, self.ram_mask)
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        synth.render(&self.ted, samples);
    }

    fn save(basic: &Basic, point: &mut ResumePoint) -> Option<()> {
        resume_point::save(basic, point)
    }

    fn restore(basic: &mut Basic, point: &ResumePoint) -> Result<(), BadResumePoint> {
        resume_point::restore(basic, point)
    }

    #[inline]
    fn inspect(basic: &Basic, address: u16) -> u8 {
        basic.load(address, basic.memory()[PEEK_BANK] != kernal::PEEKS_RAM)
    }

    #[inline]
    fn peek(basic: &mut Basic, address: u16) -> u8 {
        Self::inspect(basic, address)
    }

    #[inline]
    fn poke(basic: &mut Basic, address: u16, value: u8) {
        basic.store(address, value);
    }

    fn saved_byte(basic: &Basic, address: u16) -> u8 {
        basic.load(address, false)
    }

    fn timers(basic: &Basic) -> [u8; 4] {
        [0, 1, 2, 3].map(|offset| basic.load(ted::TIMERS as u16 + offset, false))
    }

    fn wait_is_over(basic: &mut Basic, address: u16, ends: impl Fn(u8) -> bool) -> bool {
        basic.spend(costs::WAIT_POLL);
        ends(Self::inspect(basic, address))
    }

    #[inline]
    fn read(basic: &mut Basic, address: u16) -> u8 {
        basic.load(address, basic.devices.model.sees_rom)
    }

    #[inline]
    fn write(basic: &mut Basic, address: u16, value: u8, _: Option<u8>) {
        match address {
            SELECT_ROM | SELECT_RAM => basic.devices.model.sees_rom = address == SELECT_ROM,
            _ => basic.store(address, value),
        }
    }

    #[inline]
    fn is_rom(basic: &Basic, address: u16) -> bool {
        basic.devices.model.sees_rom
            && usize::from(address) >= ROM_START
            && !PORTS.contains(&address)
    }

    fn serve(basic: &mut Basic, address: u16) -> Result<Next> {
        rom::serve(basic, address)
    }

    fn break_handler(basic: &mut Basic) -> Option<u16> {
        monitor::break_handler(basic)
    }

    fn after_code(&mut self) {
        self.sees_rom = true;
    }

    fn restore_interrupts(basic: &mut Basic) {
        kernal::restore_vectors(basic);
        basic.store(ted::IRQ_MASK as u16, ted::RASTER_IRQ);
    }

    #[inline]
    fn editor<'a>(&'a mut self, ram: &'a mut Memory) -> Editor<'a> {
        Editor::new(ram, &mut self.under_cursor, &self.costs.editor)
    }

    #[inline]
    fn has_key(ram: &Memory) -> bool {
        keyboard::has_key(ram)
    }

    #[inline]
    fn take_key(ram: &mut Memory) -> Option<u8> {
        keyboard::take(ram)
    }

    #[inline]
    fn costs(&self) -> &'static Costs {
        &self.costs.family
    }

    #[inline]
    fn before_statement(basic: &mut Basic) -> Result<()> {
        basic::trapping::trace(basic)
    }

    #[inline]
    fn statement(basic: &mut Basic, token: u8) -> Result<()> {
        basic::statements::run(basic, token)
    }

    #[inline]
    fn function(basic: &mut Basic, token: u8) -> Result<Value> {
        basic::functions::evaluate(basic, token)
    }

    #[inline]
    fn print_control(basic: &mut Basic, next: u8) -> Result<Option<bool>> {
        if next != tokens::USING {
            return print_control(basic, next);
        }
        basic.advance();
        basic::printing::using(basic).map(|()| Some(true))
    }

    fn read_reserved(basic: &mut Basic, name: Name) -> Result<Value> {
        basic::reserved::read(basic, name)
    }

    fn line_stored(basic: &mut Basic, number: u16) {
        basic::prompt::offer_next_number(basic, number);
    }

    fn cleared(basic: &mut Basic) {
        basic.devices.model.handling.forget_errors();
        basic.ram.write(USING_SYMBOLS as u16, b" ,.$");
    }

    fn work(basic: &mut Basic, task: Task) -> Result<()> {
        basic::task::work(basic, task)
    }

    fn stop_key(basic: &mut Basic) -> Error {
        basic::trapping::stop_key(basic)
    }

    fn catch(basic: &mut Basic, error: Error, number: u8) -> bool {
        basic::trapping::catch(basic, error, number)
    }

    fn before_report(basic: &mut Basic, _: &Stop, _: &mut Fault) {
        basic::graphics::show_text(basic);
    }
}
