//! A table in this process.

use std::time::Instant;

use super::news;
use super::table::{TableAccess, TableStep};
use crate::driver::{Action, Agent, Driver, Next};
use crate::engine::{Aid, Failure, Record, Refusal, Seat};
use crate::playable::{AnyGame, Clock, Presenter, Update};

/// Enough to reach back over a whole hand of cards.
const RECALLED_MOVES: usize = 400;

/// What the people saw before each of their latest moves.
pub fn earlier_views(driver: &Driver) -> Result<Vec<Update>, Failure> {
    let record = driver.record();
    let skipped = record.moves().len().saturating_sub(RECALLED_MOVES);
    let (mut referee, mut views) = (driver.prepared().referee(record.cut_to(skipped))?, Vec::new());
    for entry in &record.moves()[skipped..] {
        if record.people().any(|seat| seat == entry.seat) {
            views.push(referee.update(entry.seat.into(), usize::MAX)?);
        }
        referee.play(entry)?;
    }
    Ok(views)
}

impl TableAccess for Driver {
    fn game(&self) -> &'static AnyGame {
        self.game()
    }

    fn step(
        &mut self,
        now: Instant,
        presenter: &mut Box<dyn Presenter>,
    ) -> Result<TableStep, Failure> {
        let action = match (self.next(now)?, presenter.turn().seats()) {
            (Next::Do(action), _) => action,
            (Next::Choosing, _) => return Ok(TableStep::Choosing),
            (Next::Busy, _) => return Ok(TableStep::Busy),
            (Next::Waiting, &[next, ..]) if next != presenter.seat() => {
                return Ok(TableStep::HandOver(next));
            }
            (Next::Waiting, _) => return Ok(TableStep::Person),
            (Next::Over, _) => return Ok(TableStep::Over),
        };
        self.apply(&action)?;
        let update = self.referee().update(presenter.seat().into(), presenter.heard())?;
        let mut said = presenter.update(update)?;
        if let Action::Left(seat, forfeit) = action {
            let left = presenter.audience().roster.who(seat).does(news::giving_up(forfeit));
            said.push(format!("{left} A computer takes the seat, and the game goes on.").into());
        }
        Ok(TableStep::Moved(said))
    }

    fn record(&self) -> Option<&Record> {
        Some(self.record())
    }

    fn note_aid(&mut self, aid: Aid) {
        self.record_mut().aids.insert(aid);
    }

    fn takes_moves_from(&self, seat: Seat) -> bool {
        self.agent(seat) == Some(Agent::Person)
    }

    fn submit(&mut self, seat: Seat, moves: Vec<String>) -> Result<(), Refusal> {
        self.submit(seat, moves)
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.resign(seat)
    }

    fn is_timed(&self) -> bool {
        self.referee().deadline().is_some()
    }

    fn start_clock(&mut self, now: Instant) {
        self.start_clock(now);
    }

    fn clock(&self) -> Option<Clock> {
        self.clock()
    }

    fn driver(&self) -> Option<&Driver> {
        Some(self)
    }

    fn driver_mut(&mut self) -> Option<&mut Driver> {
        Some(self)
    }
}
