//! One file that holds what a busy server has just added to many journals. Syncing it is one write
//! to the disk, where syncing the journals would be one for each. After a power cut it makes them whole.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::disk::sync;
use crate::net::wire;

const EXTENSION: &str = "added";
/// How long one log is written to. Its journals are then synced before the kernel would write them all at once.
const IN_USE_FOR: Duration = Duration::from_secs(15);
/// Between those syncs. It spreads a full server's over the life of the next log, so that they never crowd out its own.
const REST: Duration = Duration::from_millis(3);

/// Some lines at the end of a journal.
#[derive(Serialize, Deserialize)]
pub struct Addition {
    /// Its name within the server's folder.
    pub journal: PathBuf,
    /// The journal's length before them.
    pub at: u64,
    pub text: String,
}

pub struct SharedLog {
    path: PathBuf,
    file: File,
    started: Instant,
    /// The names of those that it holds lines of.
    journals: BTreeSet<PathBuf>,
}

impl SharedLog {
    /// A later log has a higher number.
    pub fn start(folder: &Path, number: u64) -> io::Result<Self> {
        let path = folder.join(format!("{number:020}.{EXTENSION}"));
        let file =
            OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&path)?;
        sync(folder, File::sync_all)?;
        Ok(Self { path, file, started: Instant::now(), journals: BTreeSet::new() })
    }

    /// Returns once they are on the disk.
    pub fn add(&mut self, additions: &[Addition]) -> io::Result<()> {
        self.journals.extend(additions.iter().map(|addition| addition.journal.clone()));
        self.file.write_all(additions.iter().map(wire::line).collect::<String>().as_bytes())?;
        self.file.sync_data()
    }

    pub fn is_old(&self) -> bool {
        self.started.elapsed() > IN_USE_FOR
    }

    /// Syncs the journals themselves, after which it isn't needed.
    pub fn finish(self) -> io::Result<()> {
        for journal in &self.journals {
            sync(&self.path.with_file_name(journal), File::sync_data)?;
            std::thread::sleep(REST);
        }
        fs::remove_file(self.path)
    }
}

/// Puts back into the journals whatever an earlier server's logs hold, and removes the logs.
pub fn recover(folder: &Path) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut logs: Vec<_> = paths.filter(|it| it.extension() == Some(EXTENSION.as_ref())).collect();
    logs.sort();
    for path in logs {
        // A line that was cut off was never acknowledged.
        let text = fs::read(&path)?;
        let lines = text.split(|&byte| byte == b'\n');
        let mut additions = lines.filter_map(|line| serde_json::from_slice(line).ok());
        additions.try_for_each(|addition| restore(folder, &addition))?;
        rustix::fs::syncfs(File::open(folder)?)?;
        fs::remove_file(path)?;
    }
    Ok(())
}

/// A game that has been removed stays so. A backup's log may be newer than its journal, and then
/// what would leave a gap is passed over.
fn restore(folder: &Path, Addition { journal, at, text }: &Addition) -> io::Result<()> {
    let path = folder.join(journal.file_name().unwrap_or_default());
    match fs::metadata(&path) {
        Ok(found) if found.is_file() && found.len() >= *at => {
            OpenOptions::new().write(true).open(path)?.write_all_at(text.as_bytes(), *at)
        }
        _ => Ok(()),
    }
}

#[test]
fn a_stored_log_makes_journals_whole_and_brings_no_game_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let log = include_str!("../../../tests/fixtures/network/1.added");
    for (name, text) in
        [("1.added", log), ("cut", "one\ntw"), ("ahead", "one\ntwo\nthree\n"), ("behind", "")]
    {
        fs::write(path(name), text).unwrap();
    }
    recover(folder.path()).unwrap();
    let read = |name| fs::read_to_string(path(name)).ok();
    assert_eq!([read("cut"), read("ahead")], [0; 2].map(|_| Some("one\ntwo\nthree\n".to_owned())));
    assert_eq!(
        [read("behind"), read("removed"), read("1.added")],
        [Some(String::new()), None, None]
    );
}
