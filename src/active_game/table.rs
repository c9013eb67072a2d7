//! How the people here reach their table, whether it is in this process or on a server.

use std::path::PathBuf;
use std::time::Instant;

use super::peers::Peers;
use crate::driver::Driver;
use crate::engine::{Aid, Failure, Record, Refusal, Seat, Seed};
use crate::playable::{AnyGame, Clock, Passage, Presenter};

pub trait TableAccess {
    fn game(&self) -> &'static AnyGame;
    /// Lets one thing happen, and tells the presenter. A table's next game gets a new presenter.
    fn step(
        &mut self,
        now: Instant,
        presenter: &mut Box<dyn Presenter>,
    ) -> Result<TableStep, Failure>;
    fn record(&self) -> Option<&Record>;
    fn note_aid(&mut self, aid: Aid);
    /// Whether a person here plays this seat, and would be heard if it were their turn.
    fn takes_moves_from(&self, seat: Seat) -> bool;
    fn submit(&mut self, seat: Seat, moves: Vec<String>) -> Result<(), Refusal>;
    fn resign(&mut self, seat: Seat) -> Result<(), Refusal>;
    fn is_timed(&self) -> bool;
    fn start_clock(&mut self, now: Instant);
    fn clock(&self) -> Option<Clock>;

    fn driver(&self) -> Option<&Driver> {
        None
    }

    fn driver_mut(&mut self) -> Option<&mut Driver> {
        None
    }

    fn peers(&self) -> Option<&Peers> {
        None
    }

    fn peers_mut(&mut self) -> Option<&mut Peers> {
        None
    }
}

/// What happens next.
pub enum TableStep {
    /// The position has changed, and this is what to say about it.
    Moved(Vec<Passage>),
    /// Somebody has come, gone or spoken.
    News(Vec<Passage>),
    /// The person here is wanted, after a wait.
    Bell,
    /// What came of a line some time after it was entered.
    Answered(Answer),
    /// The table's next game has begun.
    Rematch,
    /// A computer has just begun to choose.
    Choosing,
    /// Slow work or a server owes us an answer, and will wake the loop with it.
    Busy,
    /// Another person at this keyboard is to move, and must be shown their own view.
    HandOver(Seat),
    Person,
    /// For somebody at another keyboard.
    Waiting,
    Over,
}

/// What a line asks of the front end.
pub enum Answer {
    Say(Vec<Passage>),
    Refuse(Refusal),
    Restart,
    RestartWith(Seed),
    /// Leave this game for a saved one.
    Restore(PathBuf),
    Menu,
    /// Go to the menu, and leave the table to fill meanwhile.
    Wait,
    Quit,
}
