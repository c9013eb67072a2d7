//! Where the arcade keeps its files.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

/// Three folders, none of which need exist until something is written there.
#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

impl Home {
    const NAME: &str = "jacks-arcade";

    /// Under `ARCADE_HOME` if that is set, and otherwise in the XDG folders.
    pub fn locate() -> Self {
        if let Some(root) = env::var_os("ARCADE_HOME").filter(|root| !root.is_empty()) {
            return Self::under(Path::new(&root));
        }
        match Xdg::new() {
            Ok(xdg) => Self {
                config: xdg.config_dir().join(Self::NAME),
                data: xdg.data_dir().join(Self::NAME),
                cache: xdg.cache_dir().join(Self::NAME),
            },
            Err(_) => Self::under(Path::new(".jacks-arcade")),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data"), cache: root.join("cache") }
    }
}
