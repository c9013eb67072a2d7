//! A saved game is open in one arcade at a time.
//!
//! A save is replaced at every move, so the lock is on an empty file beside it.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::write::{behind_links, make_folder, unwritable};
use crate::engine::Failure;

/// The right to write a file, for as long as this lives.
pub struct FileLock {
    pub path: PathBuf,
    /// `None` where no lock can be had, which mustn't stop a game.
    lock: Option<File>,
}

impl FileLock {
    /// `None` if another arcade has it.
    pub fn take(path: &Path) -> Option<Self> {
        let (beside, mut lock) = (lock_of(path), Self { path: path.to_owned(), lock: None });
        beside.parent().map(make_folder);
        // Opened for writing, which an exclusive lock needs on NFS.
        while let Ok(file) = File::create(&beside) {
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return None;
            }
            // Its last holder may have removed it since it was opened.
            let inode =
                |metadata: std::io::Result<fs::Metadata>| metadata.ok().map(|file| file.ino());
            if inode(file.metadata()) == inode(fs::metadata(&beside)) {
                lock.lock = Some(file);
                break;
            }
        }
        Some(lock)
    }

    pub fn is_taken(path: &Path) -> bool {
        let is_locked =
            |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        File::open(lock_of(path)).is_ok_and(is_locked)
    }

    pub fn remove_file(self) {
        fs::remove_file(&self.path).ok();
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if self.lock.is_some() {
            fs::remove_file(lock_of(&self.path)).ok();
        }
    }
}

/// Waits until no other arcade is changing this file, and keeps them waiting until it is dropped.
pub fn wait_for_turn(path: &Path) -> Result<File, Failure> {
    let (folder, name) = (path.with_file_name(""), path.file_stem().unwrap_or_default());
    make_folder(&folder)
        .and_then(|()| File::create(folder.join(format!(".{}.lock", name.display()))))
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|error| unwritable(path, &error))
}

fn lock_of(path: &Path) -> PathBuf {
    let path = behind_links(path).unwrap_or_else(|_| path.to_owned());
    path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()))
}
