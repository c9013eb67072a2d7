//! What a visit may do. It is decided once, where the command line is read.

use std::path::PathBuf;

use crate::engine::Refusal;

/// The ways in which a visit may reach beyond its own games.
#[derive(Clone, Copy, Debug)]
pub struct Permissions {
    /// Without being asked to: saves, scores, and the settings and setups of earlier visits.
    pub keep_files: bool,
    pub name_paths: bool,
    /// To host or to join.
    pub use_network: bool,
    /// The outside bots that the command line names. Nothing else can name one.
    pub start_programs: bool,
}

impl Permissions {
    pub const PLAYER: Self =
        Self { keep_files: true, name_paths: true, use_network: true, start_programs: true };
    /// The same script must give the same bytes, whatever was played before it.
    pub const SCRIPT: Self = Self { keep_files: false, ..Self::PLAYER };
    /// A test may be anybody's, and its `#run` is not the player's command line.
    pub const TEST: Self = Self { use_network: false, start_programs: false, ..Self::SCRIPT };

    /// A file that was named in a line. No shell has read that, so quotes and `~` are ours.
    pub fn path(self, typed: &str, example: &str) -> Result<PathBuf, Refusal> {
        let typed = typed.trim_matches(['"', '\'']);
        let at_home = || Some(std::env::home_dir()?.join(typed.strip_prefix("~/")?));
        match typed {
            _ if !self.name_paths => Err(Refusal::new("Files can't be named here.")),
            "" => Err(Refusal::new(format!("Name the file, as in: {example}"))),
            _ => Ok(at_home().unwrap_or_else(|| typed.into())),
        }
    }
}
