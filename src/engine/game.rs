//! The trait that every game's rules share.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Chance, Refusal, Seat};

/// The rules of a game, and nothing else: no clock, file, socket or screen.
///
/// Only a table holds a value of this type. Screens, bots and peers get views and events, so what
/// isn't in a view can't leak and can't be used to cheat.
pub trait Game: Clone + Send + 'static {
    /// Its text is canonical: it is what a record holds and what crosses the wire.
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err = Refusal> + Send;
    /// What one seat may know. It has no field for a secret.
    type View: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// Something that has happened, for narration, animation, sound and bots.
    type Event: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// Prepared from the settings, with any file already read. The text, screen and bot share it.
    type Setup: Send + Sync;

    const SECRETS: Secrets;
    const UNDO: Undo = Undo::Never;

    fn new(setup: &Self::Setup, seats: usize, chance: &mut Chance) -> Self;

    /// What happened before the first move, such as a deal. The table asks once.
    fn take_opening_events(&mut self) -> Vec<Self::Event> {
        Vec::new()
    }

    fn turn(&self) -> Turn;

    /// By seat, as things stand. A game that is given up half way ends with these.
    fn scores(&self) -> Vec<i64>;

    /// How well a seat stands, the higher the better, or `None` if it is out. This picks the
    /// winners among those who stayed, when somebody has left.
    fn standing(&self, seat: Seat) -> Option<i64> {
        self.scores().get(seat.index()).copied()
    }

    /// Who wins and loses together with a seat.
    fn partner(&self, _seat: Seat) -> Option<Seat> {
        None
    }

    fn view(&self, viewer: Viewer) -> Self::View;

    /// The same number of events, with whatever this viewer didn't see left out of each.
    fn events_for(events: &[Self::Event], _viewer: Viewer) -> Cow<'_, [Self::Event]> {
        Cow::Borrowed(events)
    }

    /// Every legal move of the seat whose view this is, given that it may move.
    fn moves(view: &Self::View) -> Vec<Self::Move>;

    /// The table calls this only for a seat that may move. A refused move must change nothing.
    fn play(
        &mut self,
        seat: Seat,
        mv: Self::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Changes everything that the viewer can't see, for the test that nothing gives it away.
    /// That test fails a game which has face-down or private things and leaves this as it is.
    #[cfg(test)]
    fn redeal_secrets(&mut self, _viewer: Viewer, _chance: &mut Chance) {}

    /// Words that would give a secret away, for the test that this viewer is told none of them.
    #[cfg(test)]
    fn secret_words(&self, _viewer: Viewer, _events: &[Self::Event]) -> Vec<String> {
        Vec::new()
    }
}

/// What a game keeps from its players. Each kind may have those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrets {
    /// Knowing the seed is no help.
    None,
    /// The luck that is still to come, such as throws.
    Luck,
    /// Things that are hidden from everybody alike.
    FaceDown,
    /// Things that only one seat sees, so people who share a screen hand it over.
    Private,
}

/// Whether moves can be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    Never,
    /// It marks the score as aided.
    Aided,
    /// It is part of playing, and is only counted.
    Counted,
}

/// Somebody who is shown a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Seat(Seat),
    /// Sees only what is hidden from no seat.
    Watcher,
}

impl Viewer {
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Watcher => None,
        }
    }
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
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

impl Outcome {
    /// The seats that stand highest, among those that have a standing.
    pub fn leaders(seats: usize, standing: impl Fn(Seat) -> Option<i64>) -> Vec<Seat> {
        let best = Seat::all(seats).filter_map(&standing).max();
        Seat::all(seats).filter(|&seat| best.is_some() && standing(seat) == best).collect()
    }
}
