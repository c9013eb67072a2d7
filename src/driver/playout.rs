//! A table that plays itself to the end, with nobody watching: for a match, or to set a day's par.

use std::time::Instant;

use super::{Action, Driver};
use crate::engine::{Aid, Chance, Failure, Record, Seat};
use crate::playable::command::SOLVE;
use crate::playable::{Audience, Presenter, Roster, Then};

/// Random play needn't ever end a story or a solitaire.
const MOST_MOVES: usize = 1500;

impl Driver {
    /// The game as the first seat knows it now.
    pub fn first_seats_presenter(&self) -> Result<Box<dyn Presenter>, Failure> {
        let Record { players, names, .. } = self.record().clone();
        let roster = Roster { players, names, local: vec![Seat::FIRST] };
        let audience = Audience { roster, piped: true, ..Audience::default() };
        self.prepared.presenter(audience, self.referee.update(Seat::FIRST.into(), 0)?)
    }

    /// Queues the moves of a win, if the solver finds one.
    pub fn queue_solution(&mut self) -> Result<(), Failure> {
        let mut presenter = self.first_seats_presenter()?;
        let asked = presenter.read(SOLVE.typed, None);
        if let Then::Demonstrate(moves) = presenter.conclude().unwrap_or(asked)?.then {
            self.submit(Seat::FIRST, moves)?;
            self.record_mut().aids.insert(Aid::Solver);
        }
        Ok(())
    }

    /// Does all that is due without a person.
    pub fn play_on(&mut self) -> Result<(), Failure> {
        while let Some(action) = self.due(Instant::now())? {
            self.apply(&action)?;
        }
        Ok(())
    }

    /// The first seat makes any legal move, until the game ends or has gone on too long.
    pub fn play_at_random(&mut self, chance: &mut Chance) -> Result<(), Failure> {
        self.play_on()?;
        while self.referee.turn().includes(Seat::FIRST)
            && self.record().moves().len() < MOST_MOVES
            && let Some(entry) = self.referee.any_move(Seat::FIRST, chance)
        {
            self.apply(&Action::Moved(entry))?;
            self.play_on()?;
        }
        Ok(())
    }
}
