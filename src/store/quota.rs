//! A limit on all that a process keeps in the folder that it runs in. The kernel has one only for
//! a single file.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use walkdir::WalkDir;

/// The least that a file takes of a disk.
const BLOCK: u64 = 4096;

static LIMIT: OnceLock<u64> = OnceLock::new();

pub fn limit_disk(bytes: u64) {
    LIMIT.set(bytes).ok();
}

pub(super) fn is_limited() -> bool {
    LIMIT.get().is_some()
}

/// Whether a file may be replaced by the temporary one that has been written beside it.
pub(super) fn check(replaced: &Path) -> io::Result<()> {
    let Some(&limit) = LIMIT.get().filter(|_| !replaced.starts_with("..")) else { return Ok(()) };
    let size = |file: std::fs::Metadata| file.len().next_multiple_of(BLOCK);
    let files = WalkDir::new(".").into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    if files.map(size).sum::<u64>() <= limit + replaced.metadata().map_or(0, size) {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "your {} megabytes here are used up, until you discard some saved games",
        limit >> 20
    )))
}
