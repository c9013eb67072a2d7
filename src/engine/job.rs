//! Slow work: it runs off the main thread, reports its progress and can be cancelled.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;

/// Work that can be run here and now, or handed to a [`Job`].
pub type Task<T> = Box<dyn FnOnce(&Progress) -> T + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

type Watcher = Box<dyn Fn(&str, f64) + Send + Sync>;

/// The line between slow work and whoever waits for it.
#[derive(Default)]
pub struct Progress {
    cancelled: AtomicBool,
    latest: Mutex<Option<(String, f64)>>,
    watcher: Option<Watcher>,
}

impl Progress {
    /// Calls `watcher` with every report, for work that runs on the waiting thread.
    pub fn watched(watcher: impl Fn(&str, f64) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..Self::default() }
    }

    /// Says what is being done and how much of it is, from 0 to 1. Work that reports gets a bar.
    pub fn report(&self, doing: &str, done: f64) {
        let done = done.clamp(0.0, 1.0);
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some((doing.to_owned(), done));
        }
        if let Some(watcher) = &self.watcher {
            watcher(doing, done);
        }
    }

    /// Cheap enough for an inner loop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Work on a thread of its own. Dropping the job cancels the work and discards its answer.
pub struct Job<T> {
    progress: Arc<Progress>,
    answer: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, answer) = mpsc::channel();
        let shared = Arc::clone(&progress);
        thread::spawn(move || sender.send(work(&shared)).ok());
        Self { progress, answer }
    }

    /// The answer, once, as soon as there is one.
    pub fn take(&mut self) -> Option<T> {
        self.answer.try_recv().ok()
    }

    /// The latest [`Progress::report`].
    pub fn progress(&self) -> Option<(String, f64)> {
        self.progress.latest.lock().ok()?.clone()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_cancels_its_work() {
        let (stopped, heard) = mpsc::channel();
        let job = Job::spawn(move |progress| {
            while progress.check().is_ok() {
                thread::yield_now();
            }
            stopped.send("stopped").unwrap();
        });
        drop(job);
        assert_eq!(heard.recv(), Ok("stopped"));
    }
}
