//! The terminal's events and the system's signals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};
use signal_hook::consts::TERM_SIGNALS;

pub struct Events {
    queue: Receiver<io::Result<(Event, Instant)>>,
    stop: Arc<AtomicBool>,
}

impl Events {
    pub fn start() -> io::Result<Events> {
        let stop = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.clone())?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        // A thread of its own stamps each key with its true time, however long a frame takes.
        let (sender, queue) = channel();
        std::thread::spawn(move || {
            loop {
                let event = event::read().map(|event| (event, Instant::now()));
                let has_failed = event.is_err();
                if sender.send(event).is_err() || has_failed {
                    break;
                }
            }
        });
        Ok(Events { queue, stop })
    }

    /// Whether a signal has asked the program to end.
    pub fn is_told_to_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The events that have come, waiting up to `timeout` for the first.
    pub fn wait(&self, timeout: Duration) -> io::Result<Vec<(Event, Instant)>> {
        match self.queue.recv_timeout(timeout) {
            Ok(first) => [first].into_iter().chain(self.queue.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}
