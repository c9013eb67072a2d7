//! Stepping through a record, forward and back.

use super::Arcade;
use crate::active_game::ActiveGame;
use crate::engine::{Failure, Record, Seed};
use crate::playable::Passage;

/// A record, played as far as one of its moves.
pub struct Replay {
    record: Record,
    /// If the whole game would tell it.
    pub seed: Option<Seed>,
    pub active: ActiveGame,
    /// How many of the record's moves have been made.
    pub made: usize,
}

/// One move: what a person typed, if it was a person's, and what was said of it.
pub struct ReplayedMove {
    pub typed: Option<String>,
    pub said: Vec<Passage>,
}

impl Replay {
    pub fn of(whole: &ActiveGame, arcade: &Arcade) -> Result<Self, Failure> {
        let none = || Failure::Failed("This game has no record yet.".to_owned());
        Self::new(whole.record().cloned().ok_or_else(none)?, whole.seed(), arcade)
    }

    fn new(record: Record, seed: Option<Seed>, arcade: &Arcade) -> Result<Self, Failure> {
        let active = arcade.load(record.cut_to(0))?.whole()?;
        Ok(Self { record, seed, active, made: 0 })
    }

    pub fn rewound(&self, arcade: &Arcade) -> Result<Self, Failure> {
        Self::new(self.record.clone(), self.seed, arcade)
    }

    pub fn length(&self) -> usize {
        self.record.moves().len()
    }

    /// Turns the table to the person who makes the next move, and says whether one does.
    pub fn face_next(&mut self) -> Result<bool, Failure> {
        let next = self.record.moves().get(self.made).map(|entry| entry.seat);
        let person = next.filter(|seat| self.active.roster().local.contains(seat));
        if let Some(seat) = person.filter(|&seat| seat != self.active.presenter.seat()) {
            self.active.show_to(seat)?;
        }
        Ok(person.is_some())
    }

    /// `None` at the end.
    pub fn forward(&mut self) -> Result<Option<ReplayedMove>, Failure> {
        let Some(entry) = self.record.moves().get(self.made).cloned() else { return Ok(None) };
        let typed = self.face_next()?.then(|| self.active.presenter.typed(&entry.text));
        self.made += 1;
        Ok(Some(ReplayedMove { typed, said: self.active.replay(entry)? }))
    }
}
