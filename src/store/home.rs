//! Where the arcade keeps its files.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

use super::Scratch;

/// Folders, none of which need exist until something is written there.
#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
    /// Within `data`. A test has data of its own, but still finds the player's stories.
    pub stories: PathBuf,
    /// The same for decks of cards, each a folder.
    pub decks: PathBuf,
    /// The same for rule files.
    pub rules: PathBuf,
    /// Whether a game that isn't in the cache may be solved, which takes every core for a while.
    pub may_solve: bool,
    /// Where the files that are named really go.
    pub scratch: Scratch,
}

impl Home {
    const NAME: &str = "jacks-arcade";

    /// Under `ARCADE_HOME` if that is set, and otherwise in the XDG folders.
    pub fn locate() -> Self {
        if let Some(root) = env::var_os("ARCADE_HOME").filter(|root| !root.is_empty()) {
            return Self::under(Path::new(&root));
        }
        match Xdg::new() {
            Ok(xdg) => Self::of(
                [xdg.config_dir(), xdg.data_dir(), xdg.cache_dir()].map(|it| it.join(Self::NAME)),
            ),
            Err(_) => Self::under(Path::new(".jacks-arcade")),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self::of(["config", "data", "cache"].map(|name| root.join(name)))
    }

    /// For what has only data.
    pub fn with_data(data: PathBuf) -> Self {
        Self::of([data.clone(), data.clone(), data])
    }

    fn of([config, data, cache]: [PathBuf; 3]) -> Self {
        let [stories, decks, rules] = ["stories", "decks", "rules"].map(|name| data.join(name));
        Self {
            stories,
            decks,
            rules,
            config,
            data,
            cache,
            may_solve: true,
            scratch: Scratch::default(),
        }
    }

    /// With the stories, decks and rule files of another.
    pub fn offering(self, other: Self) -> Self {
        Self { stories: other.stories, decks: other.decks, rules: other.rules, ..self }
    }
}
