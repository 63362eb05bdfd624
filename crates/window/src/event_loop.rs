//! eframe on an event loop of our own. eframe calls an app only to paint it, and the machine, its
//! sound and the gamepads must go on while there is nothing to paint.

use std::cell::{OnceCell, RefCell};

use anyhow::{Result, bail};
use eframe::egui::{Context, RawInput, Ui};
use eframe::{CreationContext, EframeWinitApplication, NativeOptions, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::window::Window;

/// Runs the window that `open` makes until the user leaves.
pub fn run<'a>(options: NativeOptions, open: impl FnOnce(&Context) -> Window<'a>) -> Result<()> {
    let mut builder = EventLoop::with_user_event();
    // Dropped files do not arrive under Wayland, so its X server is used where there is one.
    #[cfg(target_os = "linux")]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    let (event_loop, window) = (builder.build()?, OnceCell::new());
    let create = |creation: &CreationContext<'_>| {
        let window = window.get_or_init(|| RefCell::new(open(&creation.egui_ctx)));
        Ok(Box::new(Painted(window)) as Box<dyn eframe::App>)
    };
    let eframe = eframe::create_native("typein", options, Box::new(create), &event_loop);
    event_loop.run_app(&mut Handler { eframe, window: &window })?;
    // eframe keeps its own errors to itself, and just ends the loop.
    if !window.get().is_some_and(|window| window.borrow().is_closing()) {
        bail!("OpenGL 2 is missing or has failed");
    }
    Ok(())
}

/// The window as eframe sees it.
struct Painted<'w, 'a>(&'w RefCell<Window<'a>>);

impl eframe::App for Painted<'_, '_> {
    fn raw_input_hook(&mut self, _context: &Context, input: &mut RawInput) {
        self.0.borrow_mut().take_input(input);
    }

    fn logic(&mut self, _context: &Context, _frame: &mut eframe::Frame) {
        self.0.borrow_mut().prepare_to_paint();
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.0.borrow_mut().show(ui);
    }

    /// After Cmd+Q on a Mac the process ends with nothing dropped.
    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.0.borrow_mut().finish_writing();
    }
}

/// Passes every event to eframe, and wakes the window whenever it has work to do.
struct Handler<'w, 'a> {
    eframe: EframeWinitApplication<'w>,
    window: &'w OnceCell<RefCell<Window<'a>>>,
}

impl ApplicationHandler<UserEvent> for Handler<'_, '_> {
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.about_to_wait(event_loop);
        let Some(window) = self.window.get() else { return };
        let due = window.borrow_mut().tick_if_due();
        // eframe sets its own time afresh on each turn of the loop.
        let wake = match event_loop.control_flow() {
            ControlFlow::WaitUntil(repaint) => repaint.min(due),
            _ => due,
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.eframe.new_events(event_loop, cause);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.resumed(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.eframe.window_event(event_loop, id, event);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        self.eframe.device_event(event_loop, id, event);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.eframe.user_event(event_loop, event);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.suspended(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.exiting(event_loop);
    }
}
