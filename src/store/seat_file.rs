//! The way back to a seat in a network game.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::write_toml;
use crate::engine::{Failure, files};

/// What is needed to take a seat back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatFile {
    pub format: u32,
    /// Where this player reaches the server.
    pub address: String,
    pub invite: String,
    pub secret: String,
    /// Where to listen, if the server was this player's own.
    pub hosting: Option<String>,
}

impl SeatFile {
    pub const FORMAT: u32 = 1;
    pub const EXTENSION: &str = "seat";

    pub fn is_at(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == Self::EXTENSION)
    }

    /// Whether this is a ticket that no running arcade is using.
    pub fn is_free(path: &Path) -> bool {
        Self::is_at(path) && File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok())
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        files::read_versioned(path, Self::FORMAT)
    }

    pub fn write(&self, path: &Path) -> Result<HeldSeatFile, Failure> {
        write_toml(path, self)?;
        Ok(HeldSeatFile::at(path))
    }
}

/// A ticket's file, locked for as long as its seat is in use.
pub struct HeldSeatFile {
    path: PathBuf,
    _lock: Option<File>,
}

impl HeldSeatFile {
    pub fn at(path: &Path) -> Self {
        let lock = File::open(path).ok().filter(|file| file.try_lock().is_ok());
        Self { path: path.to_owned(), _lock: lock }
    }

    pub fn remove(self) {
        fs::remove_file(self.path).ok();
    }
}
