//! The terminal's events.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};

use crate::paste;

/// An event, and when it came.
pub type Stamped = (Event, Instant);

pub struct Events {
    queue: Receiver<io::Result<Stamped>>,
}

impl Events {
    pub fn start() -> Events {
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
        Events { queue }
    }

    /// The events that have come, waiting up to `timeout` for the first.
    pub fn wait(&self, timeout: Duration) -> io::Result<Vec<Stamped>> {
        match self.queue.recv_timeout(timeout) {
            Ok(first) if cfg!(windows) => {
                // After a failure the thread has ended, which the next call finds.
                let next = |wait| self.queue.recv_timeout(wait).ok()?.ok();
                let firsts = [first].into_iter().chain(self.queue.try_iter());
                let bursts = firsts.map(|first| Ok(paste::gather(first?, next)));
                Ok(bursts.collect::<io::Result<Vec<_>>>()?.concat())
            }
            Ok(first) => [first].into_iter().chain(self.queue.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}
