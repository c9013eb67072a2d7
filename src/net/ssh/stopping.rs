//! Stopping an SSH server, so that its visitors get their terminals back however the host leaves.

use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::thread::{self, JoinHandle};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tokio::sync::watch;

/// Signals belong to the whole process, so this list does too.
static SERVERS: Mutex<Vec<Weak<Running>>> = Mutex::new(Vec::new());

/// A server's thread, which ends every visit when the sender is dropped.
pub(super) struct Running(Mutex<Option<(watch::Sender<()>, JoinHandle<()>)>>);

impl Running {
    pub fn new(stop: watch::Sender<()>, thread: JoinHandle<()>) -> Arc<Self> {
        let running = Arc::new(Self(Mutex::new(Some((stop, thread)))));
        SERVERS.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&running));
        running
    }

    /// Returns once the visitors have gone, even if another thread was first to ask.
    pub fn stop(&self) {
        let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((stop, thread)) = running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

/// For a process that catches no signals itself. One still kills it, but after its visits end.
pub fn stop_before_dying() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&it| !is_ignored(it));
        let Ok(mut signals) = Signals::new(fatal) else { return };
        thread::spawn(move || {
            for signal in signals.forever() {
                let servers = SERVERS.lock().unwrap_or_else(PoisonError::into_inner);
                servers.iter().filter_map(Weak::upgrade).for_each(|server| server.stop());
                emulate_default_handler(signal).ok();
            }
        });
    });
}

/// Whether we were started with this signal ignored, as `nohup` does.
pub fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
