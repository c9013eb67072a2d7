//! Gets the journals onto the disk, on a thread of its own. Whatever is written during one sync
//! goes together in the next, so a busy server syncs no more often than the disk can.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use tokio::sync::watch;

use super::shared_log::{Addition, SharedLog};

/// More journals than this are synced by way of a shared log, or if they are new, with the whole
/// file system. That isn't done for fewer, because it waits for other programs' files too.
const MOST_SYNCED_SINGLY: usize = 4;
/// A busy server waits this long between syncs, as each costs the processor as much as several moves.
const GATHERING: Duration = Duration::from_millis(1);
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// A place in the order of all writings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WriteNumber(u64);

/// Only the server's thread asks for syncs, so they are queued in the order of their marks.
#[derive(Clone)]
pub struct Disk {
    asked: Arc<AtomicU64>,
    queue: Sender<(WriteNumber, Addition)>,
    synced: watch::Receiver<WriteNumber>,
}

/// The other end, for a thread to run.
pub struct Syncer {
    folder: PathBuf,
    queue: Receiver<(WriteNumber, Addition)>,
    /// While the server is busy.
    log: Option<SharedLog>,
    synced: watch::Sender<WriteNumber>,
}

impl Disk {
    pub fn new(folder: &Path) -> (Self, Syncer) {
        let ((queue, queued), (done, synced)) = (mpsc::channel(), watch::channel(WriteNumber(0)));
        let syncer = Syncer { folder: folder.to_owned(), queue: queued, log: None, synced: done };
        (Self { asked: Arc::default(), queue, synced }, syncer)
    }

    /// Has what was just written to a journal synced.
    pub fn sync(&self, addition: Addition) -> WriteNumber {
        let mark = WriteNumber(self.asked.fetch_add(1, Ordering::Relaxed) + 1);
        self.queue.send((mark, addition)).ok();
        mark
    }

    pub fn latest(&self) -> WriteNumber {
        WriteNumber(self.asked.load(Ordering::Relaxed))
    }

    /// Waits until everything up to a mark would outlast a power cut.
    pub async fn reach(mut self, mark: WriteNumber) {
        self.synced.wait_for(|synced| *synced >= mark).await.ok();
    }
}

impl Syncer {
    /// Returns when the server has gone. While a sync fails, its players hear nothing.
    pub fn run(mut self, complain: impl Fn(&io::Error)) {
        while let Ok(first) = self.queue.recv() {
            let batch = [first].into_iter().chain(self.queue.try_iter());
            let (marks, additions): (Vec<WriteNumber>, Vec<Addition>) = batch.unzip();
            let last = marks.last().copied().unwrap_or_default();
            while let Err(error) = self.sync_all(&additions, last) {
                complain(&error);
                std::thread::sleep(RETRY_AFTER);
            }
            self.synced.send_replace(last);
            if let Some(log) = self.log.take_if(|log| log.is_old()) {
                // If this fails, the log stays for the next server to take up.
                std::thread::spawn(|| log.finish());
            } else if self.log.is_some() {
                std::thread::sleep(GATHERING);
            }
        }
    }

    fn sync_all(&mut self, additions: &[Addition], last: WriteNumber) -> io::Result<()> {
        let journals = |additions| journals_of(&self.folder, additions);
        let all = journals(additions.iter().collect());
        let new = journals(additions.iter().filter(|it| it.at == 0).collect());
        let is_busy = self.log.is_some() || all.len() > MOST_SYNCED_SINGLY;
        if new.len() > MOST_SYNCED_SINGLY {
            return sync(&self.folder, |folder| Ok(rustix::fs::syncfs(folder)?));
        }
        // A log only adds to a journal, so a new one must be on the disk itself.
        let folder = (!new.is_empty()).then_some(&self.folder);
        let mut singly = if is_busy { &new } else { &all }.iter().chain(folder);
        singly.try_for_each(|path| sync(path, File::sync_data))?;
        if is_busy {
            // After a failure its last line may be cut off, so the next try starts another.
            let mut log =
                self.log.take().map_or_else(|| SharedLog::start(&self.folder, last.0), Ok)?;
            log.add(additions)?;
            self.log = Some(log);
        }
        Ok(())
    }
}

fn journals_of(folder: &Path, additions: Vec<&Addition>) -> BTreeSet<PathBuf> {
    additions.into_iter().map(|addition| folder.join(&addition.journal)).collect()
}

/// A game may have been removed since, and some file systems can't sync a folder.
pub fn sync(path: &Path, how: fn(&File) -> io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, NotFound};
    match File::open(path).and_then(|file| how(&file)) {
        Err(error) if matches!(error.kind(), NotFound | InvalidInput) => Ok(()),
        synced => synced,
    }
}
