//! What only some kinds of game need. A game declares those that it has in [`Playable`].

use super::{Deadline, Playable, TextContext};
use crate::engine::{Failure, Level, Progress, Refusal};

/// For a game against a real clock. Its computers must answer at once.
pub struct Race<G: Playable> {
    /// The time allowed for the next moves. `None` if this game has its clock turned off.
    pub deadline: fn(&G) -> Option<Deadline>,
    /// Brings a time that a peer or a bot reports within what a person could do.
    pub clamp_reported_move: fn(G::Move) -> G::Move,
    /// The switch that has the computers keep to the people's pace. A newcomer is offered it, and
    /// asking for a level turns it off.
    pub even_match: &'static str,
}

/// For a game in which a computer of one level must solve the whole game before it plays.
pub struct LongSolve<G: Playable> {
    pub level: Level,
    /// What a person must be told first, if the solve is still to do and is a large one. It is
    /// refused if it can't be done here.
    pub cost: fn(&G::Setup) -> Result<Option<String>, Refusal>,
    pub solve: fn(&G::Setup, &Progress) -> Result<(), Failure>,
}

/// For a story. Its screen has an input line and shows the whole log, so the frame leaves long
/// answers to it, and leaves the mouse to the terminal for copying.
pub struct Adventure<G: Playable> {
    /// Refuses an undo where the last move must stand.
    pub check_undo: fn(&G) -> Result<(), Refusal>,
    /// Whether the game can go on from here, if the rest of its record no longer fits.
    pub is_checkpoint: fn(&G) -> bool,
    /// Whether the story reads this line itself, although it looks like a shared command.
    pub overrides_command: fn(&TextContext<G>, &str) -> bool,
    /// A move as a player would type it, since a record holds only its id.
    pub as_typed: fn(&G::Setup, &G::Move) -> String,
}
