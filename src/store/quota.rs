//! A limit on all that a process keeps in the folder that it runs in. The kernel has one only for
//! a single file.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::saves::REPLAYS;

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
    make_room(Path::new("."), limit, replaced.metadata().map_or(0, |it| size(&it)))
}

/// Whether a file may be added to.
pub(super) fn check_growth() -> io::Result<()> {
    LIMIT.get().map_or(Ok(()), |&limit| make_room(Path::new("."), limit, 0))
}

fn size(file: &fs::Metadata) -> u64 {
    file.len().next_multiple_of(BLOCK)
}

/// Drops the moves of the oldest finished games until all fits. Their results stay in the history.
fn make_room(folder: &Path, limit: u64, to_be_freed: u64) -> io::Result<()> {
    let with_facts = |entry: DirEntry| Some((entry.metadata().ok()?, entry.into_path()));
    let mut files: Vec<_> =
        WalkDir::new(folder).into_iter().flatten().filter_map(with_facts).collect();
    let used: u64 = files.iter().map(|(file, _)| size(file)).sum();
    let mut excess = used.saturating_sub(limit + to_be_freed);
    files.retain(|(_, path)| {
        path.with_file_name("").ends_with(REPLAYS)
            && path.extension().is_some_and(|it| it == "toml")
    });
    files.sort_by_key(|(file, _)| std::cmp::Reverse(file.modified().ok()));
    while excess > 0 {
        let full = || {
            format!(
                "your {} megabytes here are used up, until you discard some saved games",
                limit >> 20
            )
        };
        let (oldest, path) = files.pop().ok_or_else(|| io::Error::other(full()))?;
        fs::remove_file(path)?;
        excess = excess.saturating_sub(size(&oldest));
    }
    Ok(())
}

#[test]
fn the_oldest_moves_go_first_and_results_and_saves_never() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["history.jsonl", "saves/a.toml", "replays/old.toml", "replays/new.toml"];
    for (age, name) in (0..4).rev().zip(names) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, vec![0; 100_000]).unwrap();
        let then = std::time::SystemTime::now() - std::time::Duration::from_secs(age);
        fs::File::open(path).unwrap().set_modified(then).unwrap();
    }
    let kept = |limit| {
        (
            make_room(folder.path(), limit, 0).is_ok(),
            names.map(|it| folder.path().join(it).exists()),
        )
    };
    assert_eq!(kept(350_000), (true, [true, true, false, true]));
    assert_eq!(kept(100_000), (false, [true, true, false, false]));
}
