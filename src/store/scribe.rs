//! Does the writing on a thread of its own, in order, so that no key waits for a disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::{Notices, write_toml};
use crate::engine::{Failure, Record};

type Work = Box<dyn FnOnce() -> Result<(), Failure> + Send>;

enum Chore {
    Record(PathBuf, Box<Record>),
    Other(Work),
}

pub struct Scribe {
    notices: Notices,
    /// Started by the first chore.
    queue: Option<Sender<Chore>>,
}

impl Scribe {
    pub fn new(notices: Notices) -> Self {
        Self { notices, queue: None }
    }

    /// Writes a record, unless a later one for the same file is already waiting.
    pub fn write(&mut self, path: PathBuf, record: Record) {
        self.queue(Chore::Record(path, Box::new(record)));
    }

    pub fn run(&mut self, work: impl FnOnce() -> Result<(), Failure> + Send + 'static) {
        self.queue(Chore::Other(Box::new(work)));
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

    fn queue(&mut self, chore: Chore) {
        let start = || {
            let (queue, chores) = mpsc::channel();
            let notices = self.notices.clone();
            thread::spawn(move || work_through(&chores, &notices));
            queue
        };
        self.queue.get_or_insert_with(start).send(chore).ok();
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.flush();
    }
}

fn work_through(chores: &Receiver<Chore>, notices: &Notices) {
    while let Ok(first) = chores.recv() {
        let mut batch =
            std::iter::once(first).chain(chores.try_iter()).collect::<Vec<_>>().into_iter();
        while let Some(chore) = batch.next() {
            let done = match chore {
                Chore::Record(path, _) if is_rewritten(&path, batch.as_slice()) => Ok(()),
                Chore::Record(path, record) => write_toml(&path, &record),
                Chore::Other(work) => work(),
            };
            done.unwrap_or_else(|failure| notices.writing_failed(&failure));
        }
    }
}

/// Looks no further than the next chore of another kind, which may count on the file.
fn is_rewritten(path: &PathBuf, later: &[Chore]) -> bool {
    let mut paths = later.iter().map_while(|chore| match chore {
        Chore::Record(path, _) => Some(path),
        Chore::Other(_) => None,
    });
    paths.any(|later| later == path)
}
