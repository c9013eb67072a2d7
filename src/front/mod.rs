//! The three ways to play: full screen, lines and JSON. None of them knows any particular game.

mod ending;
pub mod explain;
pub mod lines;
mod options;
mod replay;
mod round;
mod stopwatch;
pub mod tui;
mod visit;

use std::path::PathBuf;

pub use options::{Colouring, Options, Surroundings};
pub use visit::{Plan, Visit};

use crate::net::Invite;

/// What a visit opens with.
pub enum Start {
    Menu,
    /// On the full screen, the setup screen first. Otherwise the same as [`Self::Play`].
    Setup(Plan),
    Play(Plan),
    Host(Plan),
    Join(Invite),
    Resume(PathBuf),
    Replay(PathBuf),
    /// Loads a record and carries out one line.
    Enter {
        record: PathBuf,
        line: &'static str,
    },
}

const FAREWELL: &str = "Thanks for playing at Jack's Arcade. Come back soon!";
