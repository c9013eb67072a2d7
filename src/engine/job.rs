//! Slow work: it reports its progress, can be cancelled, and wakes whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

/// Work for a [`Runner`] to do.
pub type Task<T> = Box<dyn FnOnce(&Progress) -> T + Send>;

/// A search's budget. The tests beside the code ask for thousands of answers and judge none for
/// strength, so theirs are small. Those of the binary get the real ones.
pub const fn budget(full: usize) -> usize {
    if cfg!(test) { full / 40 } else { full }
}

/// Nobody wants the answer any more.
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
    /// Calls `watcher` with every report.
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

    pub fn latest(&self) -> Option<(String, f64)> {
        self.latest.lock().ok()?.clone()
    }

    /// Cheap enough for an inner loop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Tells a sleeping loop that there is something to collect.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Takes work, and does it when its turn comes.
pub type Queue = Arc<dyn Fn(Box<dyn FnOnce() + Send>) + Send + Sync>;

/// Where slow work is done.
#[derive(Clone)]
pub enum Runner {
    /// At once, for a loop that has nothing else to do. It reports to a progress made by this.
    Inline(fn() -> Progress),
    /// On a thread of its own, which wakes the loop at each hundredth of the work and at its end.
    Background(Waker),
    /// The same at the lowest priority, where many share a machine and their keys must come first.
    LowPriority(Waker),
    /// On threads that others share. Waking the loop is left to the queue.
    Queued(Queue),
}

impl Default for Runner {
    fn default() -> Self {
        Self::Inline(Progress::default)
    }
}

impl Runner {
    /// For work that only waits for a server, and may leave threads behind that must be prompt.
    pub fn for_network(&self) -> Self {
        match self {
            Self::LowPriority(wake) => Self::Background(Arc::clone(wake)),
            other => other.clone(),
        }
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let answer = Arc::new(Mutex::new(None));
        let awaited = Arc::downgrade(&answer);
        let progress = self.run(Box::new(move |progress| {
            let result = work(progress);
            let answer = awaited.upgrade().ok_or(Cancelled)?;
            *answer.lock().map_err(|_| Cancelled)? = Some(result);
            Ok(())
        }));
        Job { progress, answer }
    }

    fn run(&self, task: Task<Result<(), Cancelled>>) -> Arc<Progress> {
        let wake = match self {
            Self::Background(wake) | Self::LowPriority(wake) => Arc::clone(wake),
            Self::Inline(progress) => {
                task(&progress()).ok();
                return Arc::default();
            }
            Self::Queued(queue) => {
                let progress = Arc::<Progress>::default();
                let shared = Arc::clone(&progress);
                queue(Box::new(move || _ = task(&shared)));
                return progress;
            }
        };
        let (on_report, shown) = (Arc::clone(&wake), AtomicU8::new(u8::MAX));
        let progress = Arc::new(Progress::watched(move |_, done| {
            let percent = (done * 100.0) as u8;
            if shown.swap(percent, Ordering::Relaxed) != percent {
                on_report();
            }
        }));
        let shared = Arc::clone(&progress);
        let is_low_priority = matches!(self, Self::LowPriority(_));
        thread::spawn(move || {
            if is_low_priority {
                lower_priority();
            }
            task(&shared).map(|()| wake())
        });
        progress
    }
}

/// On Linux this holds for the calling thread, and for those that it starts.
pub fn lower_priority() {
    rustix::process::nice(19).ok();
}

/// Work that has been started. Dropping the job cancels the work and discards its answer.
pub struct Job<T> {
    progress: Arc<Progress>,
    answer: Arc<Mutex<Option<T>>>,
}

impl<T> Job<T> {
    /// The answer, once, as soon as there is one.
    pub fn take(&mut self) -> Option<T> {
        self.answer.lock().ok()?.take()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_finished_job_wakes_the_loop_with_its_answer_ready() {
        let (wake, woken) = mpsc::channel();
        let mut job = Runner::Background(Arc::new(move || wake.send(()).unwrap())).start(|_| 7);
        woken.recv().unwrap();
        assert_eq!(job.take(), Some(7));
    }

    #[test]
    fn dropping_a_job_cancels_its_work() {
        let (stopped, heard) = mpsc::channel();
        let job = Runner::Background(Arc::new(|| ())).start(move |progress| {
            while progress.check().is_ok() {
                thread::yield_now();
            }
            stopped.send("stopped").unwrap();
        });
        drop(job);
        assert_eq!(heard.recv(), Ok("stopped"));
    }
}
