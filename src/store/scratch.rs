//! Where the files that a test names really go, so that it changes nothing and leaves nothing.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::engine::{Failure, files};

use super::write::behind_links;

/// A folder that stands over the whole file system. The default has none, and changes no path.
#[derive(Clone, Debug, Default)]
pub struct Scratch(pub Option<PathBuf>);

impl Scratch {
    /// A file that exists already is copied there first.
    pub fn for_writing(&self, path: &Path) -> PathBuf {
        let Some(copy) = self.copy_of(path) else { return path.to_owned() };
        // Where either fails, so will the writing, with a message of its own.
        if !copy.exists() {
            fs::create_dir_all(copy.with_file_name("")).ok();
            fs::copy(path, &copy).ok();
        }
        copy
    }

    /// Writes a file that the player has named, unless there is one already.
    pub fn create_new(&self, path: &Path, text: &str) -> Result<(), Failure> {
        let written = self.for_writing(path);
        let create = || {
            fs::create_dir_all(written.with_file_name(""))?;
            File::create_new(&written)?.write_all(text.as_bytes())
        };
        create().map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                files::unusable(path, "it exists already, and is left as it is")
            }
            _ => files::unusable(path, files::cause(&error)),
        })
    }

    /// The copy, if one has been written.
    pub fn for_reading(&self, path: &Path) -> PathBuf {
        self.copy_of(path).filter(|copy| copy.exists()).unwrap_or_else(|| path.to_owned())
    }

    /// What the player knows a written file by. It may have been given a numbered name.
    pub fn shown(named: &Path, written: &Path) -> PathBuf {
        written.file_name().map_or(named.to_owned(), |name| named.with_file_name(name))
    }

    fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let mut copy = self.0.clone()?;
        let root_depth = copy.components().count();
        for part in behind_links(path).unwrap_or_else(|_| path.to_owned()).components() {
            match part {
                std::path::Component::Normal(name) => copy.push(name),
                std::path::Component::ParentDir if copy.components().count() > root_depth => {
                    copy.pop();
                }
                _ => {}
            }
        }
        Some(copy)
    }
}
