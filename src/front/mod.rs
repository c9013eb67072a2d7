//! The three ways to play: full screen, lines and JSON. None of them knows any particular game.

pub mod daily;
mod ending;
pub mod explain;
pub mod lines;
mod lobby;
mod meeting;
mod object;
mod offered;
mod options;
mod permissions;
pub mod program;
mod replay;
mod round;
mod saving;
mod slot;
mod streams;
pub mod trophies;
pub mod tui;
pub mod typed;
mod visit;
mod visitor;

use std::path::PathBuf;
use std::time::Duration;

pub use options::{Colouring, Options, Surroundings};
pub use permissions::Permissions;
pub use streams::{Capture, Captured, Reply, Streams};
pub use visit::{Plan, Visit};

use crate::net::Destination;

/// What a visit opens with.
pub enum Start {
    Menu,
    /// On the full screen, the setup screen first. Otherwise the same as [`Self::Play`].
    Setup(Plan),
    Play(Plan),
    /// On the full screen, its page first.
    Daily(daily::Daily),
    Connect(Destination),
    /// A server's address, or nothing for the last one.
    Lobby(String),
    /// The first of these records and seats that can be taken up.
    Resume(Vec<PathBuf>),
    Replay(PathBuf),
    /// Loads a record and carries out one line.
    Enter {
        record: PathBuf,
        line: &'static str,
    },
}

/// A key that comes again this soon is being held down or mashed, not pressed.
const HELD_WITHIN: Duration = Duration::from_millis(150);

const FAREWELL: &str = "Thanks for playing at Jack's Arcade. Come back soon!";
