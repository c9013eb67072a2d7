//! A table in this process.

use std::collections::VecDeque;

use super::Step;
use crate::cabinet::{Presenter, Referee};
use crate::engine::{Entry, Failure, Refusal, Seat};

pub struct Local {
    pub referee: Box<dyn Referee>,
    /// Moves that are known to be legal, to be made and shown one at a time.
    pub queue: VecDeque<Entry>,
    /// The table has changed other than by a move, and the presenter hasn't heard.
    pub is_ahead: bool,
}

impl Local {
    pub fn new(referee: Box<dyn Referee>) -> Self {
        Self { referee, queue: VecDeque::new(), is_ahead: false }
    }

    pub fn step(&mut self, presenter: &mut dyn Presenter) -> Result<Step, Failure> {
        if let Some(entry) = self.queue.pop_front() {
            self.referee.play(&entry)?;
            self.is_ahead = true;
        }
        if std::mem::take(&mut self.is_ahead) {
            let update = self.referee.update(presenter.seat(), presenter.heard())?;
            return Ok(Step::Moved(presenter.update(update)?));
        }
        let turn = presenter.turn();
        Ok(match (self.referee.bot(), turn.seats().first()) {
            (Some(bot), _) => Step::Bot(bot),
            (None, None) => Step::Over,
            _ if turn.includes(presenter.seat()) => Step::Person,
            (None, Some(&seat)) => Step::HandOver(seat),
        })
    }

    pub fn play(&mut self, seat: Seat, moves: Vec<String>) -> Result<(), Refusal> {
        let entries: Vec<Entry> = moves.into_iter().map(|text| Entry { seat, text }).collect();
        self.referee.rehearse(&entries)?;
        self.queue = entries.into();
        Ok(())
    }

    /// Undoes, redoes or resigns.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut dyn Referee) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        change(&mut *self.referee)?;
        self.queue.clear();
        self.is_ahead = true;
        Ok(())
    }
}
