//! The trait that every game's rules share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Chance, Refusal, Seat};

/// The rules of a game, and nothing else: no clock, file, socket or screen.
///
/// Only a table holds a value of this type. Screens, bots and peers get views and events, which
/// reach them as JSON, so what isn't in a view can't leak and can't be used to cheat.
pub trait Game: Clone + Send + 'static {
    /// Its text is canonical: it is what a record holds and what crosses the wire.
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err = Refusal> + Send;
    /// What one seat may know. It has no field for a secret.
    type View: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// A public fact, for narration, animation, sound and bots.
    type Event: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// Prepared from the settings, with any file already read. The text, screen and bot share it.
    type Setup: Send + Sync;

    /// Whether moves can be taken back. In a game with secrets or throws that would reveal them.
    const UNDO: bool = false;

    fn new(setup: &Self::Setup, seats: usize, chance: &mut Chance) -> Self;

    fn turn(&self) -> Turn;

    fn view(&self, seat: Seat) -> Self::View;

    /// Every legal move of the seat whose view this is, given that it may move.
    fn moves(view: &Self::View) -> Vec<Self::Move>;

    /// The table calls this only for a seat that may move. A refused move must change nothing.
    fn play(
        &mut self,
        seat: Seat,
        mv: Self::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Changes everything that `seat` can't see, for the test that no view gives it away. That
    /// test asks for this of any game whose views don't tell all that happens next.
    #[cfg(test)]
    fn redeal_secrets(&mut self, _seat: Seat, _chance: &mut Chance) {}
}

/// Who may move, or else how the game came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// The seats that may move, in any order among themselves.
    Seats(Vec<Seat>),
    Over(Outcome),
}

impl Turn {
    pub fn of(seat: Seat) -> Self {
        Self::Seats(vec![seat])
    }

    pub fn seats(&self) -> &[Seat] {
        match self {
            Self::Seats(seats) => seats,
            Self::Over(_) => &[],
        }
    }

    pub fn includes(&self, seat: Seat) -> bool {
        self.seats().contains(&seat)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Seats(_) => None,
            Self::Over(outcome) => Some(outcome),
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }
}

/// The result of a finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Several for a shared win; none when a lone player has lost.
    pub winners: Vec<Seat>,
    /// By seat.
    pub scores: Vec<i64>,
}
