//! Gets the journals onto the disk, on a thread of its own. Whatever is written during one sync
//! goes together in the next, so a busy server syncs no more often than the disk can.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use tokio::sync::watch;

/// Beyond this, one sync of the whole file system is quicker than one for each file. It isn't
/// used for fewer, because it waits for other programs' files too.
const MOST_SYNCED_SINGLY: usize = 4;
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// A place in the order of all writings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u64);

/// Only the server's thread asks for syncs, so they are queued in the order of their marks.
#[derive(Clone)]
pub struct Disk {
    asked: Arc<AtomicU64>,
    queue: Sender<(Mark, PathBuf)>,
    synced: watch::Receiver<Mark>,
}

/// The other end, for a thread to run.
pub struct Syncer {
    folder: PathBuf,
    queue: Receiver<(Mark, PathBuf)>,
    synced: watch::Sender<Mark>,
}

impl Disk {
    pub fn new(folder: &Path) -> (Self, Syncer) {
        let ((queue, queued), (done, synced)) = (mpsc::channel(), watch::channel(Mark(0)));
        let syncer = Syncer { folder: folder.to_owned(), queue: queued, synced: done };
        (Self { asked: Arc::default(), queue, synced }, syncer)
    }

    /// Has a file or a folder synced, as it is now.
    pub fn sync(&self, path: &Path) -> Mark {
        let mark = Mark(self.asked.fetch_add(1, Ordering::Relaxed) + 1);
        self.queue.send((mark, path.to_owned())).ok();
        mark
    }

    pub fn latest(&self) -> Mark {
        Mark(self.asked.load(Ordering::Relaxed))
    }

    /// Waits until everything up to a mark would outlast a power cut.
    pub async fn reach(mut self, mark: Mark) {
        self.synced.wait_for(|synced| *synced >= mark).await.ok();
    }
}

impl Syncer {
    /// Returns when the server has gone. While a sync fails, its players hear nothing.
    pub fn run(self, complain: impl Fn(&io::Error)) {
        while let Ok(first) = self.queue.recv() {
            let batch = [first].into_iter().chain(self.queue.try_iter());
            let (marks, mut paths): (Vec<Mark>, Vec<PathBuf>) = batch.unzip();
            paths.dedup();
            while let Err(error) = self.sync_all(&paths) {
                complain(&error);
                std::thread::sleep(RETRY_AFTER);
            }
            self.synced.send_replace(marks.last().copied().unwrap_or_default());
        }
    }

    fn sync_all(&self, paths: &[PathBuf]) -> io::Result<()> {
        if paths.len() > MOST_SYNCED_SINGLY {
            return sync(&self.folder, |folder| Ok(rustix::fs::syncfs(folder)?));
        }
        paths.iter().try_for_each(|path| sync(path, File::sync_data))
    }
}

/// A game may have been removed since, and some file systems can't sync a folder.
fn sync(path: &Path, how: fn(&File) -> io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, NotFound};
    match File::open(path).and_then(|file| how(&file)) {
        Err(error) if matches!(error.kind(), NotFound | InvalidInput) => Ok(()),
        synced => synced,
    }
}
