//! Opening the pause menu, and running its items' callbacks in the middle of other work.

use typein_lua::Value;

use super::Task;
use crate::console::Console;
use crate::machine::Pico8;
use crate::memory::SUPPRESS_MENU;
use crate::menu::{Choice, Menu};
use crate::text::Printer;

/// What a menu item's callback has set aside.
#[derive(Clone)]
pub(super) struct Interrupted {
    task: Task,
    sleep: u32,
    printer: Option<Printer>,
    reopens_menu: bool,
}

impl Pico8 {
    /// The cart has had a tick to see the menu button, and to refuse it.
    pub(super) fn takes_menu_request(&mut self) -> bool {
        let mut is_wanted = std::mem::take(&mut self.console.wants_menu);
        if std::mem::take(&mut self.console.menu_pressed) {
            is_wanted |= std::mem::take(&mut self.console.memory[SUPPRESS_MENU]) != 1;
        }
        is_wanted && self.console.menu.running.is_none()
    }

    pub(super) fn run_menu(&mut self) {
        let console = &mut self.console;
        self.schedule.is_idle = true;
        console.controls.read(&mut console.memory, 1);
        let Some(choice) = console.menu.press(console.controls.pressed_by_anyone()) else { return };
        console.menu.is_open = false;
        match choice {
            Choice::Continue => console.controls.ignore_held(),
            Choice::Item(number, buttons) => self.start_menu_item(number, buttons),
            Choice::GoBack => self.restart(Console::go_back),
            Choice::Reset => self.restart(|_| {}),
        }
    }

    fn start_menu_item(&mut self, number: usize, buttons: u8) {
        let (console, schedule) = (&mut self.console, &mut self.schedule);
        let reopens_menu = Menu::stays_open_after(buttons);
        let Some(vm) = self.vm.as_mut().filter(|vm| vm.root(number).is_function()) else {
            return self.leave_menu_item(reopens_menu);
        };
        vm.start_call(vm.root(number), &[buttons.into()]);
        console.menu.running = Some(number);
        let interrupted = Interrupted {
            task: std::mem::take(&mut schedule.task),
            sleep: std::mem::take(&mut schedule.sleep),
            printer: console.printer.take(),
            reopens_menu,
        };
        schedule.task = Task::MenuItem(Box::new(interrupted));
        (schedule.frames_left, schedule.is_idle) = (console.clock.period, false);
    }

    pub(super) fn finish_menu_item(&mut self, interrupted: Interrupted, result: Value) {
        let schedule = &mut self.schedule;
        (schedule.task, schedule.sleep) = (interrupted.task, interrupted.sleep);
        (schedule.frames_left, schedule.is_idle) = (0, true);
        (self.console.printer, self.console.menu.running) = (interrupted.printer, None);
        self.leave_menu_item(interrupted.reopens_menu || result.is_truthy());
    }

    fn leave_menu_item(&mut self, reopens_menu: bool) {
        self.console.menu.is_open = reopens_menu;
        if !reopens_menu {
            self.console.controls.ignore_held();
        }
    }
}
