//! Work spread over threads, with a progress bar.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};

/// As much as a main thread has, so that a program runs here if it runs alone.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on each item and its index. A panic spoils only its own item, and gives its message.
/// The bar shows only when standard error is a terminal.
pub fn map<T: Sync, R: Send>(
    doing: &'static str,
    items: &[T],
    jobs: usize,
    work: impl Fn(usize, &T) -> R + Sync,
) -> Vec<Result<R, String>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(items.len() as u64).with_message(doing);
    bar.set_style(style.expect("the template is valid"));
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = catch_unwind(AssertUnwindSafe(|| work(index, item))).map_err(|panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
                format!("a fault in typein itself: {text}")
            });
            done.lock().expect("no panic holds the lock").push((index, result));
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(items.len()) {
            // If the system has no more threads to give, fewer will do.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        }
        worker();
    });
    bar.finish_and_clear();
    let mut done = done.into_inner().expect("no panic holds the lock");
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_spoils_only_its_own_item() {
        let results = super::map("dividing", &[4, 0, 2, 1], 2, |_, &divisor| 8 / divisor);
        assert!(results[1].as_ref().unwrap_err().contains("divide by zero"));
        assert_eq!(results.into_iter().flatten().collect::<Vec<_>>(), [2, 4, 8]);
    }
}
