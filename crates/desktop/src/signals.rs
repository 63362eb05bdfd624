//! Signals that ask the program to end. Catching them lets it save and restore the terminal first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

pub struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let has_come = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        flag::register(consts::SIGHUP, has_come.clone())?;
        for &signal in consts::TERM_SIGNALS {
            flag::register(signal, has_come.clone())?;
        }
        Ok(Signals(has_come))
    }

    pub fn ask_to_stop(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
