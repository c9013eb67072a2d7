//! Writing a file so that a crash leaves the old one or the new one, never half of each.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::engine::{Failure, files};

/// Fills a temporary file beside `path` and then renames it. Missing folders are made.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let write = || -> io::Result<()> {
        // Following a link keeps it a link, as people who track their settings expect.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let temporary = tempfile::Builder::new().prefix(".writing-").tempfile_in(folder)?;
        let mut writer = BufWriter::new(temporary.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        temporary.as_file().sync_data()?;
        temporary.persist(&target)?;
        Ok(())
    };
    write().map_err(|error| unwritable(path, &error))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Failed(format!("{} can't be written: {}.", path.display(), files::cause(error)))
}

pub fn write_toml(path: &Path, value: &impl serde::Serialize) -> Result<(), Failure> {
    write_atomically(path, |file| {
        file.write_all(toml::to_string_pretty(value).map_err(io::Error::other)?.as_bytes())
    })
}
