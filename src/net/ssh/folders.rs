//! What the SSH server keeps, in `ssh/` in the data folder:
//!
//! - `host-key`
//! - `visitors/KEY/`: the home of each key
//! - `shared/`: the score tables, the names that are taken, and who is here
//! - `visits/NUMBER/`: what lasts for one visit, which for a guest is everything

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::limits::MOST_KEYS_KEPT;
use crate::engine::Failure;
use crate::store::scores::Scores;
use crate::store::settings::{Preference, Settings};
use crate::store::{Home, Names, Notices, SharedFile, make_folder, unwritable};

pub const SHARED: &str = "shared";
pub const NAMES: &str = "shared/names";
pub const HERE: &str = "shared/here";
pub const VISITS: &str = "visits";
pub const ROUND_TRIP: &str = "round-trip";
const VISITORS: &str = "visitors";

pub struct Folders {
    root: PathBuf,
    pub cache: PathBuf,
    /// Keeps a second server from clearing away this one's visits.
    _lock: File,
}

/// One visit's folders. What isn't to be kept goes when this is dropped.
pub struct VisitFolders {
    pub name: String,
    pub home: PathBuf,
    /// Whose home that is. A guest's is nobody's.
    pub owner: Option<String>,
    root: PathBuf,
}

impl Folders {
    pub fn open(home: &Home) -> Result<Self, Failure> {
        let root = std::path::absolute(home.data.join("ssh"))?;
        let failure = |error| unwritable(&root, &error);
        let lock = make_folder(&root).and_then(|()| File::create(root.join(".lock")));
        let lock = lock.map_err(failure)?;
        lock.try_lock().map_err(|_| {
            Failure::Failed(format!(
                "Another SSH server is using {}. Stop it, or give this one its own ARCADE_HOME.",
                root.display()
            ))
        })?;
        // A server that was killed has left its visits behind.
        for passing in [VISITS, HERE] {
            fs::remove_dir_all(root.join(passing)).ok();
        }
        let mut folders = [VISITS, HERE, NAMES, VISITORS].into_iter();
        folders.try_for_each(|folder| make_folder(&root.join(folder))).map_err(failure)?;
        Names(root.join(NAMES)).upgrade(|| names_in_use(&root));
        // A visitor can read a game that is solved later only if its folder is there already.
        make_folder(&home.cache).ok();
        Ok(Self { cache: std::path::absolute(&home.cache)?, root, _lock: lock })
    }

    /// Once the arcade keeps as many homes as it may, a new key's owner is a guest.
    pub fn for_visit(&self, key: Option<String>) -> io::Result<VisitFolders> {
        let visitors = self.root.join(VISITORS);
        let has_room = || fs::read_dir(&visitors).is_ok_and(|all| all.count() < MOST_KEYS_KEPT);
        let owner = key.filter(|key| visitors.join(key).exists() || has_room());
        let visit = tempfile::Builder::new().prefix("").tempdir_in(self.root.join(VISITS))?.keep();
        let name = visit.file_name().unwrap_or_default().display().to_string();
        let home = owner.as_ref().map_or(visit, |key| visitors.join(key));
        let folders = VisitFolders { name, home, owner, root: self.root.clone() };
        // A visitor's arcade may write only into folders that exist as it starts.
        make_folder(&folders.home)?;
        Ok(folders)
    }
}

/// Those that visitors go by, and those on the score tables.
fn names_in_use(root: &Path) -> Vec<String> {
    let notices = Notices::default();
    let scores = Scores::load(&Home::with_data(root.join(SHARED)), &notices);
    let name = |home: fs::DirEntry| {
        Settings::load(&Home::under(&home.path()), &notices).get(Preference::Name).to_owned()
    };
    let own = fs::read_dir(root.join(VISITORS)).into_iter().flatten().flatten().map(name);
    scores.names().map(str::to_owned).chain(own).filter(|name| !name.is_empty()).collect()
}

impl VisitFolders {
    fn passing(&self) -> PathBuf {
        self.root.join(VISITS).join(&self.name)
    }

    pub fn round_trip(&self) -> PathBuf {
        self.passing().join(ROUND_TRIP)
    }
}

impl Drop for VisitFolders {
    fn drop(&mut self) {
        fs::remove_file(self.root.join(HERE).join(&self.name)).ok();
        fs::remove_dir_all(self.passing()).ok();
    }
}

/// A place in `ssh/`, as it is reached from a visitor's home. A visitor's arcade knows its files
/// by such paths alone, so no message can show where the host keeps them.
pub fn from_a_home(place: &str) -> PathBuf {
    Path::new("../..").join(place)
}
