//! A file that several arcades may change at once, and that is never overwritten if it is damaged.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Home, Notices, Readers, wait_for_turn, write_toml};
use crate::engine::{Failure, files};

const FORMAT: u32 = 1;

/// How many files of one name may be found unreadable before we stop looking for a free one.
const SPARES: usize = 20;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    #[serde(flatten)]
    body: T,
    /// Shows that the file wasn't cut off between two entries.
    end: End,
}

#[derive(Serialize, Deserialize)]
struct End {}

/// A value that is kept in a file of its own, and changed under a lock.
pub trait SharedFile: Default + Serialize + DeserializeOwned {
    /// The file's name in the data folder, without `.toml`.
    const NAME: &str;

    fn load(home: &Home, notices: &Notices) -> Self {
        open(home, notices).map(|(_, shared_file)| shared_file).unwrap_or_default()
    }

    /// Reads, changes and writes the file while holding its lock.
    fn change(
        home: &Home,
        notices: &Notices,
        change: impl FnOnce(&mut Self),
    ) -> Result<(), Failure> {
        let _turn = wait_for_turn(&home.data.join(format!("{}.toml", Self::NAME)))?;
        let Some((path, mut body)) = open(home, notices) else { return Ok(()) };
        change(&mut body);
        write_toml(&path, &Stored { format: FORMAT, body, end: End {} }, Readers::Anyone)
    }
}

/// The first of `NAME.toml`, `NAME-2.toml` and so on that can be read, or else the first that is
/// free. One that can't be read stays where it is, for its owner or a newer arcade.
fn open<T: SharedFile>(home: &Home, notices: &Notices) -> Option<(PathBuf, T)> {
    let paths = (1..=SPARES).map(|number| match number {
        1 => home.data.join(format!("{}.toml", T::NAME)),
        _ => home.data.join(format!("{}-{number}.toml", T::NAME)),
    });
    let mut troubles = Vec::new();
    let mut read = |path: PathBuf| match files::read_versioned::<Stored<T>>(&path, FORMAT) {
        Ok(stored) => Some((path, stored.body)),
        Err(trouble) => {
            troubles.push(trouble);
            None
        }
    };
    let (path, shared_file) = (paths.clone().filter(|path| path.exists()).find_map(&mut read))
        .or_else(|| Some((paths.clone().find(|path| !path.exists())?, T::default())))?;
    for trouble in troubles {
        let instead = path.file_name().unwrap_or_default().display();
        notices.add(format!("{trouble}. It is kept as it is, and {instead} is used instead."));
    }
    Some((path, shared_file))
}
