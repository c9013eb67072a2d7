//! Writing a file so that a crash leaves the old one or the new one, never half of each.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

use crate::engine::files::FILE_LIMIT;
use crate::engine::{Failure, files};

/// A temporary file's name starts with this, and then the number of the process that writes it.
const TEMPORARY: &str = ".writing-";
/// As many as the kernel would follow.
const MOST_LINKS: usize = 40;

/// Who may read a new file. One that exists keeps its mode.
#[derive(Clone, Copy)]
pub enum Readers {
    /// Whoever the umask allows.
    Anyone = 0o666,
    Owner = 0o600,
}

/// Makes a folder and any above it, for their owner alone, as the XDG rules ask.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Fills a temporary file beside `path` and then renames it. Missing folders are made.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    replace(path, Readers::Anyone, fill).map_err(|error| unwritable(path, &error))
}

/// The same for a secret.
pub fn write_privately(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    replace(path, Readers::Owner, fill).map_err(|error| unwritable(path, &error))
}

pub fn write_toml(
    path: &Path,
    value: &impl serde::Serialize,
    readers: Readers,
) -> Result<(), Failure> {
    let text =
        toml::to_string_pretty(value).map_err(|it| unwritable(path, &io::Error::other(it)))?;
    if text.len() <= FILE_LIMIT {
        files::check_toml_size(path, &text)?;
    }
    write_readably(path, &text, readers)
}

/// Text that would be too long to read again doesn't replace what can be.
pub fn write_readably(path: &Path, text: &str, readers: Readers) -> Result<(), Failure> {
    if text.len() > FILE_LIMIT {
        let why = "can't be written: it would be over the limit of 8 MiB";
        return Err(Failure::Failed(format!("{} {why}.", path.display())));
    }
    replace(path, readers, |file| file.write_all(text.as_bytes()))
        .map_err(|it| unwritable(path, &it))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Failed(format!("{} can't be written: {}.", path.display(), files::cause(error)))
}

fn replace(
    path: &Path,
    readers: Readers,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let target = behind_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    make_folder(folder)?;
    remove_abandoned(folder);
    let temporary = tempfile::Builder::new()
        .prefix(&format!("{TEMPORARY}{}-", std::process::id()))
        .permissions(Permissions::from_mode(readers as u32))
        .tempfile_in(folder)?;
    if let Ok(old) = fs::metadata(&target) {
        // Some file systems have no modes, and refuse.
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    let mut writer = BufWriter::new(temporary.as_file());
    fill(&mut writer)?;
    writer.into_inner()?.sync_data()?;
    super::quota::check(path)?;
    temporary.persist(&target)?;
    // The new name outlives a power cut only once its folder is synced, which not all can be.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Where a path leads, even if nothing is there yet. Writing there keeps a link a link.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(Errno::LOOP.into())
}

/// Clears up after arcades that were killed as they wrote.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(TEMPORARY)) else {
            continue;
        };
        let writer = rest.split_once('-').and_then(|(number, _)| number.parse().ok());
        if writer
            .and_then(Pid::from_raw)
            .is_none_or(|writer| test_kill_process(writer) == Err(Errno::SRCH))
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
