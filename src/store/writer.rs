//! Does the writing on a thread of its own, in order, so that no key waits for a disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::Notices;
use crate::engine::Failure;

type Work = Box<dyn FnOnce() -> Result<(), Failure> + Send>;

/// By file, why its latest writing failed.
type Failures = Mutex<BTreeMap<PathBuf, Failure>>;

enum Queued {
    /// This replaces the whole file.
    File(PathBuf, Work),
    Other(Work),
}

/// A queue of things to write.
pub struct BackgroundWriter {
    notices: Notices,
    unwritten: Arc<Failures>,
    /// Started by the first write.
    queue: Option<Sender<Queued>>,
}

impl BackgroundWriter {
    pub fn new(notices: Notices) -> Self {
        Self { notices, unwritten: Arc::default(), queue: None }
    }

    /// Writes a whole file, unless a later writing of it is already waiting.
    pub fn write(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> Result<(), Failure> + Send + 'static,
    ) {
        self.queue(Queued::File(path.clone(), Box::new(move || write(&path))));
    }

    pub fn run(&mut self, work: impl FnOnce() -> Result<(), Failure> + Send + 'static) {
        self.queue(Queued::Other(Box::new(work)));
    }

    /// Why the latest writing of this file didn't reach it, if it didn't.
    pub fn failure(&mut self, path: &Path) -> Option<Failure> {
        self.flush();
        self.unwritten.lock().ok()?.get(path).cloned()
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

fn work_through(writes: &Receiver<Queued>, notices: &Notices, unwritten: &Failures) {
    while let Ok(first) = writes.recv() {
        let mut batch =
            std::iter::once(first).chain(writes.try_iter()).collect::<Vec<_>>().into_iter();
        while let Some(write) = batch.next() {
            let done = match write {
                Queued::File(path, _) if is_rewritten(&path, batch.as_slice()) => Ok(()),
                Queued::File(path, work) => {
                    let written = work();
                    if let Ok(mut unwritten) = unwritten.lock() {
                        unwritten.remove(&path);
                        unwritten.extend(written.clone().err().map(|why| (path, why)));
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
        Queued::File(path, _) => Some(path),
        Queued::Other(_) => None,
    });
    paths.any(|later| later == path)
}
