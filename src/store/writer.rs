//! Does the writing on a thread of its own, in order, so that no key waits for a disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Notices, Readers, write_toml};
use crate::engine::{Failure, Record};

type Work = Box<dyn FnOnce() -> Result<(), Failure> + Send>;

enum Queued {
    Record(PathBuf, Box<Record>),
    Other(Work),
}

/// A queue of things to write.
pub struct BackgroundWriter {
    notices: Notices,
    /// The records whose latest writing failed.
    unwritten: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// Started by the first write.
    queue: Option<Sender<Queued>>,
}

impl BackgroundWriter {
    pub fn new(notices: Notices) -> Self {
        Self { notices, unwritten: Arc::default(), queue: None }
    }

    /// Writes a record, unless a later one for the same file is already waiting.
    pub fn write(&mut self, path: PathBuf, record: Record) {
        self.queue(Queued::Record(path, Box::new(record)));
    }

    pub fn run(&mut self, work: impl FnOnce() -> Result<(), Failure> + Send + 'static) {
        self.queue(Queued::Other(Box::new(work)));
    }

    /// Whether the latest record for this file has reached it.
    pub fn has_written(&mut self, path: &Path) -> bool {
        self.flush();
        self.unwritten.lock().is_ok_and(|unwritten| !unwritten.contains(path))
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
            let (notices, unwritten) = (self.notices.clone(), Arc::clone(&self.unwritten));
            thread::spawn(move || work_through(&writes, &notices, &unwritten));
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

fn work_through(
    writes: &Receiver<Queued>,
    notices: &Notices,
    unwritten: &Mutex<BTreeSet<PathBuf>>,
) {
    while let Ok(first) = writes.recv() {
        let mut batch =
            std::iter::once(first).chain(writes.try_iter()).collect::<Vec<_>>().into_iter();
        while let Some(write) = batch.next() {
            let done = match write {
                Queued::Record(path, _) if is_rewritten(&path, batch.as_slice()) => Ok(()),
                Queued::Record(path, record) => {
                    let written = write_toml(&path, &record, Readers::Anyone);
                    if let Ok(mut unwritten) = unwritten.lock() {
                        unwritten.remove(&path);
                        unwritten.extend(written.is_err().then_some(path));
                    }
                    written
                }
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
