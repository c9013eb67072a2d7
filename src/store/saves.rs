//! Unfinished games, and finished ones. Each has a file of its own, so that a new game
//! never displaces an old one.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Local};

use super::{FileLock, Home, Readers, SeatFile, write_toml};
use crate::engine::{Failure, Record};

const SAVES: &str = "saves";
pub(super) const REPLAYS: &str = "replays";

/// One of the two folders of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFolder {
    Unfinished,
    Finished,
}

/// A file in one of them, not yet opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub path: PathBuf,
    pub game: String,
    changed: SystemTime,
}

impl Saved {
    pub fn when(&self) -> String {
        DateTime::<Local>::from(self.changed).format("%Y-%m-%d %H:%M").to_string()
    }
}

impl SaveFolder {
    pub fn folder(self, home: &Home) -> PathBuf {
        home.data.join(match self {
            Self::Unfinished => SAVES,
            Self::Finished => REPLAYS,
        })
    }

    /// Those of its records, which can be had without looking at each file.
    pub fn names(self, home: &Home) -> BTreeSet<String> {
        let entries = fs::read_dir(self.folder(home)).into_iter().flatten().flatten();
        entries
            .filter_map(|it| it.file_name().into_string().ok())
            .filter(|it| it.ends_with(".toml"))
            .collect()
    }

    /// The newest first. No record is opened, so the menu stays quick.
    pub fn list(self, home: &Home) -> Vec<Saved> {
        let saved = |entry: fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            let is_ours =
                name.ends_with(".toml") || SeatFile::is_at(&path) && !FileLock::is_taken(&path);
            let game = is_ours.then(|| split_name(&name).0.to_owned())?;
            Some(Saved { path, game, changed: entry.metadata().ok()?.modified().ok()? })
        };
        let entries = fs::read_dir(self.folder(home)).into_iter().flatten().flatten();
        let mut list: Vec<Saved> = entries.filter_map(saved).collect();
        list.sort_by(|one, other| (other.changed, &other.path).cmp(&(one.changed, &one.path)));
        list
    }

    pub fn new_path(self, home: &Home, game: &str) -> PathBuf {
        let stamp = Local::now().format("%Y%m%d-%H%M%S-%6f");
        self.folder(home).join(format!("{game}-{stamp}.toml"))
    }

    pub fn holds(self, home: &Home, path: &Path) -> bool {
        let folder = |path: &Path| fs::canonicalize(path).ok()?.parent().map(Path::to_owned);
        folder(path).is_some_and(|folder| {
            fs::canonicalize(self.folder(home)).is_ok_and(|ours| ours == folder)
        })
    }
}

/// A file's name as its game, and all that follows. A game's name may have hyphens and digits of
/// its own, as `spider-2` has, so it ends where the eight digits of a date begin.
fn split_name(name: &str) -> (&str, &str) {
    let is_dated = |&at: &usize| name[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 8;
    let date = name.rmatch_indices('-').map(|(at, _)| at).find(is_dated);
    name.split_at(date.or(name.find(['-', '.'])).unwrap_or(name.len()))
}

/// The same file's path, were it of another game.
pub fn renamed(path: &Path, game: &str) -> Option<PathBuf> {
    let (_, rest) = split_name(path.file_name()?.to_str()?);
    Some(path.with_file_name(format!("{game}{rest}")))
}

/// Files a game among the finished ones, and only then removes its save.
pub fn retire(path: &Path, record: &Record, save: Option<FileLock>) -> Result<(), Failure> {
    write_toml(path, record, Readers::Anyone)?;
    if let Some(save) = save {
        save.remove_file();
    }
    Ok(())
}

/// Refuses a file that the player named if it is no place for a record.
pub fn check_target(path: &Path) -> Result<(), Failure> {
    let cause = match fs::metadata(path) {
        _ if FileLock::is_taken(path) && path.with_file_name("").ends_with(SAVES) => {
            "is the save of a game in progress. Choose another name"
        }
        Ok(file) if file.is_file() && (file.len() == 0 || Record::read(path).is_ok()) => {
            return Ok(());
        }
        Ok(_) => "exists and isn't a saved game, so it is left alone. Choose another name",
        Err(_) if path.parent().is_some_and(|up| up.is_dir() || up == Path::new("")) => {
            return Ok(());
        }
        Err(_) => "is in a folder that doesn't exist",
    };
    Err(Failure::Unusable(format!("{} {cause}.", path.display())))
}
