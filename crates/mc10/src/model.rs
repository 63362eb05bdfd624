//! What sets the MC-10 apart in its family.

use typein_basic::{Entry, Result, link_lines, split_lines};
use typein_machine::{BadResumePoint, Boot, Input, Kind, ResumePoint, Revision};
use typein_tandy::basic::costs::Costs;
use typein_tandy::basic::keyboard::between_statements;
use typein_tandy::basic::print::{self, Device};
use typein_tandy::basic::task::Task as AnyTask;
use typein_tandy::basic::{Habits, Map, Model, Value, Words, screen};
use typein_tandy::chips::sound::Speaker;
use typein_tandy::chips::vdg::{BLOCK, Display};
use typein_tandy::tokens::BYTE_ORDER;

use crate::address::{self as at, OUTPUT_HOOK};
use crate::code::{self, Call};
use crate::cpu::RTS;
use crate::hardware::{Basic, FRAME, Hardware, WIRING, clock};
use crate::statements::{self, Task};
use crate::timer::Timer;
use crate::{bus, costs, keyboard, tokens};

/// The cursor is lit for so many frames of so many.
const CURSOR_FRAMES: (u64, u64) = (44, 54);

/// The parts of a resume point. The manual has their layouts.
const CHIPS: &str = "chips";
const CPU: &str = "6803";
const AWAITED: &str = "awaited";
const OVERWRITTEN: &str = "overwritten";

impl Model for Hardware {
    type Task = Task;

    const KIND: Kind = Kind::Mc10;
    const MAP: Map = at::MAP;
    const WORDS: &Words = &statements::WORDS;
    const HABITS: Habits = Habits {
        greeting: "MICRO COLOR BASIC, BY TYPEIN\r\r",
        credit: "MICROSOFT\r",
        error_letters: "NFSNRGODFCOVOMULBSDD/0IDTMOSLSSTCNIOFM",
        not_found: "IO",
        longest_line: tokens::LONGEST_LINE,
        string_space: 100,
        pending_strings: 3,
        mixed_relations_fail: true,
        power_divides_by_zero: true,
    };

    fn costs(_: Revision) -> &'static Costs {
        &costs::COSTS
    }

    fn new(boot: &Boot) -> Self {
        Hardware::new(boot.ram)
    }

    fn power_on(basic: &mut Basic) {
        basic.set_word(at::MAP.ram_top, basic.devices.model.ram_end - 2);
        code::reset_vectors(basic);
    }

    fn holds_program(&self) -> bool {
        self.overwritten.is_none()
    }

    #[inline]
    fn begin_frame(basic: &mut Basic, input: &Input) {
        let devices = &mut basic.devices;
        devices.model.frame += 1;
        devices.model.keys = keyboard::held(&input.keys, devices.shows_cursor);
        devices.model.speaker.begin_frame();
        devices.model.bands.begin_frame();
        devices.frame_cycles = FRAME;
        basic.begin_frame(FRAME);
    }

    #[inline]
    fn end_frame(basic: &mut Basic) {
        // Machine code takes its own interrupts.
        if !matches!(basic.task(), Some(AnyTask::Model(Task::Code(_)))) {
            code::take_interrupts(basic, None);
            code::name_unfollowed_hook(basic);
        }
    }

    fn peek(basic: &Basic, address: u16) -> u8 {
        bus::peek(basic, address)
    }

    #[inline]
    fn read(basic: &mut Basic, address: u16) -> u8 {
        bus::read(basic, address)
    }

    #[inline]
    fn write(basic: &mut Basic, address: u16, byte: u8) {
        bus::write(basic, address, byte);
    }

    fn display(basic: &Basic) -> Display<'_> {
        let hardware = &basic.devices.model;
        Display {
            ram: &basic.ram,
            wiring: &WIRING,
            setting: hardware.setting(),
            earlier: hardware.bands.all(),
            cursor: None,
        }
    }

    fn cursor(basic: &Basic) -> u8 {
        let is_lit = basic.devices.model.frame % CURSOR_FRAMES.1 < CURSOR_FRAMES.0;
        if is_lit { screen::solid_block(basic.ram[at::CURSOR_COLOUR] >> 4 & 7) } else { BLOCK }
    }

    fn speaker(&self) -> &Speaker {
        &self.speaker
    }

    fn scan(basic: &mut Basic) -> Option<u8> {
        keyboard::scan(basic)
    }

    fn typed(basic: &Basic, key: u8) -> Vec<u8> {
        keyboard::typed(basic, key)
    }

    fn tokenise(text: &[u8], _: bool) -> Vec<u8> {
        tokens::tokenise(text)
    }

    fn detokenise(tokens: &[u8]) -> Vec<u8> {
        tokens::detokenise(tokens)
    }

    #[inline]
    fn before_statement(basic: &mut Basic, entry: Entry) -> Result<()> {
        code::take_interrupts(basic, None);
        if entry != Entry::Branch {
            basic.spend(costs::KEY_CHECK);
            if keyboard::any_is_down(basic) {
                between_statements(basic)?;
            }
        }
        if basic.ram[at::STATEMENT_HOOK] == RTS { Ok(()) } else { code::offer_statement(basic) }
    }

    #[inline]
    fn statement(basic: &mut Basic, code: u8) -> Result<()> {
        statements::run(basic, code)
    }

    #[inline]
    fn function(basic: &mut Basic, code: u8) -> Result<Value> {
        statements::evaluate(basic, code)
    }

    fn work(basic: &mut Basic, task: Task) -> Result<()> {
        task.work(basic)
    }

    #[inline]
    fn write_to_screen(basic: &mut Basic, character: u8) {
        if basic.ram[OUTPUT_HOOK] == RTS || basic.devices.model.is_in_handler {
            screen::put(basic, character);
        } else {
            code::print_through_hook(basic, character);
        }
    }

    /// Any device but the screen is the printer.
    fn write_to_device(basic: &mut Basic, _: Device, character: u8) -> Result<()> {
        print::write_to_printer(basic, character);
        Ok(())
    }

    fn device_column(basic: &mut Basic, _: Device) -> Result<u8> {
        Ok(print::printer_column(basic))
    }

    fn catch(basic: &mut Basic, error: u8) -> bool {
        code::error_hooks(basic, error).map(|call| Task::Code(call).start(basic)).is_some()
    }

    fn stopping(basic: &mut Basic) {
        if let Some(lines) = basic.devices.model.overwritten.take() {
            // They fitted before.
            basic.set_program(&lines, &[]).ok();
        }
    }

    fn memory_advice(basic: &Basic) -> Option<&'static str> {
        (basic.devices.model.ram_end < at::PORT).then_some("the 16K pack gives it 20K in all")
    }

    fn save(basic: &Basic, task: Option<&Task>, point: &mut ResumePoint) -> Option<()> {
        match task {
            None => {}
            Some(Task::Code(call)) => point.put(CPU, call.to_bytes()?),
            Some(Task::Tape(name)) => point.put(AWAITED, name.as_bytes()),
            Some(Task::Sound(_)) => return None,
        }
        let hardware = &basic.devices.model;
        let ports = [hardware.columns, hardware.port, hardware.is_masked.into()];
        point.put(CHIPS, [&ports[..], &hardware.timer.registers(clock(basic))].concat());
        if let Some(lines) = &hardware.overwritten {
            point.put(OVERWRITTEN, link_lines(lines, tokens::PROGRAM_START, BYTE_ORDER));
        }
        Some(())
    }

    fn restore(basic: &mut Basic, point: &ResumePoint) -> Result<Option<Task>, BadResumePoint> {
        let [columns, port, is_masked, timer @ ..] = point.array::<10>(CHIPS)?;
        bus::write(basic, at::PORT, port);
        let now = clock(basic);
        let hardware = &mut basic.devices.model;
        (hardware.columns, hardware.is_masked) = (columns, is_masked != 0);
        hardware.timer = Timer::new(timer, now);
        hardware.overwritten =
            point.get(OVERWRITTEN).ok().map(|code| split_lines(code, BYTE_ORDER).into());
        let call =
            point.get(CPU).ok().map(|bytes| Call::from_bytes(bytes).ok_or(BadResumePoint(CPU)));
        let name = point.get(AWAITED).ok().map(|name| String::from_utf8_lossy(name).into_owned());
        Ok(call.transpose()?.map(Task::Code).or(name.map(Task::Tape)))
    }
}
