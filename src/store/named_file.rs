//! Writing to a file that the player has named, without losing what it held.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{FileLock, Notices, unwritable};
use crate::engine::{Failure, Record};

/// Whether an earlier file holds nothing that a later one lacks.
pub type Covers = fn(earlier: &Path, later: &Path) -> bool;

/// The right to write one game to a named file, as often as the game changes.
pub struct NamedFile {
    lock: FileLock,
    earlier: Option<Earlier>,
    covers: Covers,
    notices: Notices,
}

/// What the file held, under a numbered name.
struct Earlier {
    path: PathBuf,
    /// The same may have been kept once before.
    is_new: bool,
}

impl NamedFile {
    /// If another game is being written there, this one gets a numbered name instead.
    pub fn take(path: &Path, covers: Covers, notices: &Notices) -> Result<Self, Failure> {
        let free = || numbered(path).filter(|it| !it.exists()).find_map(|it| FileLock::take(&it));
        let lock = FileLock::take(path).or_else(free);
        let lock = lock.ok_or_else(|| unwritable(path, &io::ErrorKind::ResourceBusy.into()))?;
        if lock.path != path {
            let (path, instead) = (path.display(), lock.path.display());
            notices.inform(format!("A game in progress has {path}, so this goes to {instead}."));
        }
        let earlier = keep_beside(&lock.path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { lock, earlier, covers, notices: notices.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.lock.path
    }

    /// Tells where the earlier contents are, or drops that copy if the file now has all of them.
    /// Left until the game ends, this lets a script be run again without leaving copies behind.
    pub fn account_for_earlier(&mut self) {
        let Some(Earlier { path: copy, is_new }) = self.earlier.take() else { return };
        if !is_same(&copy, self.path()) && !(self.covers)(&copy, self.path()) {
            let (path, copy) = (self.path().display(), copy.display());
            self.notices.inform(format!("What was in {path} is kept as {copy}."));
        } else if is_new {
            fs::remove_file(copy).ok();
        }
    }
}

impl Drop for NamedFile {
    fn drop(&mut self) {
        self.account_for_earlier();
    }
}

/// `game-2.toml`, `game-3.toml` and so on.
fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    (2_u32..u32::MAX).map(move |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        name.extend(path.extension().into_iter().flat_map(|it| [".".as_ref(), it]));
        path.with_file_name(name)
    })
}

/// It is a copy, so that the file itself keeps its mode, and a link stays a link.
fn keep_beside(path: &Path) -> io::Result<Option<Earlier>> {
    if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    for copy in numbered(path).filter(|copy| !FileLock::is_taken(copy)) {
        match File::create_new(&copy) {
            Ok(file) => {
                let copied = fs::copy(path, &copy).and_then(|_| file.sync_data());
                copied.inspect_err(|_| drop(fs::remove_file(&copy)))?;
                return Ok(Some(Earlier { path: copy, is_new: true }));
            }
            Err(_) if is_same(&copy, path) => {
                return Ok(Some(Earlier { path: copy, is_new: false }));
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn is_same(one: &Path, other: &Path) -> bool {
    let length = |path| fs::metadata(path).map(|file| file.len()).ok();
    length(one) == length(other) && fs::read(one).is_ok_and(|it| fs::read(other).ok() == Some(it))
}

/// For records: the later is the same game, played as far or further.
pub fn same_game(earlier: &Path, later: &Path) -> bool {
    matches!((Record::read(earlier), Record::read(later)), (Ok(one), Ok(other)) if one.leads_to(&other))
}

/// For text that a person may have written or added to: only an exact copy can go.
pub fn same_text(_earlier: &Path, _later: &Path) -> bool {
    false
}
