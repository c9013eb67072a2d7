//! Does the writing on a thread of its own, in order, so that no key waits for a disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::{Notices, write_toml};
use crate::engine::{Failure, Record};

type Work = Box<dyn FnOnce() -> Result<(), Failure> + Send>;

enum Queued {
    Record(PathBuf, Box<Record>),
    Other(Work),
}

/// A queue of things to write.
pub struct BackgroundWriter {
    notices: Notices,
    /// Started by the first write.
    queue: Option<Sender<Queued>>,
}

impl BackgroundWriter {
    pub fn new(notices: Notices) -> Self {
        Self { notices, queue: None }
    }

    /// Writes a record, unless a later one for the same file is already waiting.
    pub fn write(&mut self, path: PathBuf, record: Record) {
        self.queue(Queued::Record(path, Box::new(record)));
    }

    pub fn run(&mut self, work: impl FnOnce() -> Result<(), Failure> + Send + 'static) {
        self.queue(Queued::Other(Box::new(work)));
    }

    /// Waits until everything asked for so far has been done.
    pub fn flush(&mut self) {
        if self.queue.is_some() {
            let (alive, gone) = mpsc::channel::<()>();
            self.run(move || {
                drop(alive);
                Ok(())
            });
            gone.recv().ok();
        }
    }

    fn queue(&mut self, write: Queued) {
        let start = || {
            let (queue, writes) = mpsc::channel();
            let notices = self.notices.clone();
            thread::spawn(move || work_through(&writes, &notices));
            queue
        };
        self.queue.get_or_insert_with(start).send(write).ok();
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.flush();
    }
}

fn work_through(writes: &Receiver<Queued>, notices: &Notices) {
    while let Ok(first) = writes.recv() {
        let mut batch =
            std::iter::once(first).chain(writes.try_iter()).collect::<Vec<_>>().into_iter();
        while let Some(write) = batch.next() {
            let done = match write {
                Queued::Record(path, _) if is_rewritten(&path, batch.as_slice()) => Ok(()),
                Queued::Record(path, record) => write_toml(&path, &record),
                Queued::Other(work) => work(),
            };
            done.unwrap_or_else(|failure| notices.writing_failed(&failure));
        }
    }
}

/// Looks no further than the next write of another kind, which may count on the file.
fn is_rewritten(path: &PathBuf, later: &[Queued]) -> bool {
    let mut paths = later.iter().map_while(|write| match write {
        Queued::Record(path, _) => Some(path),
        Queued::Other(_) => None,
    });
    paths.any(|later| later == path)
}
