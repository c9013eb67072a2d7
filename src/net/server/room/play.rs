//! Writing down what the driver says is due, and then letting it happen.

use std::time::{Duration, Instant};

use super::Room;
use crate::driver::Action;
use crate::engine::{Refusal, Seat};
use crate::net::server::journal::JournalEntry;

/// What can't be written now is tried again after this.
const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Room {
    pub(super) fn play(&mut self, seat: Seat, number: usize, text: String) -> Result<(), Refusal> {
        let expected = self.occupant(seat)?.moves;
        let why = if number < expected && self.driver.referee().deadline().is_some() {
            "That came too late, and counted as a pass.".to_owned()
        } else if self.record().has_given_up(seat) {
            "You have left this game.".to_owned()
        } else if self.driver.has_stand_in(seat) {
            "Your time ran out, so a computer is finishing your turn.".to_owned()
        } else if number != expected {
            format!("That was move {number}, and your next is move {expected}.")
        } else {
            self.check_length()?;
            return self.driver.submit(seat, vec![text]);
        };
        Err(Refusal::new(why))
    }

    /// Claims against everybody who is gone.
    pub(super) fn claim(&mut self, now: Instant) -> Result<(), Refusal> {
        self.check_length()?;
        self.commit(JournalEntry::Action(self.driver.claim(now)?))?;
        if !self.is_over() && self.driver.claim(now).is_ok() { self.claim(now) } else { Ok(()) }
    }

    /// Does whatever has come due, and tells everybody how things stand.
    pub fn go_on(&mut self, now: Instant) {
        if self.do_what_is_due(now).is_err() {
            self.driver.postpone(now + RETRY_AFTER);
        }
        self.broadcast(now);
    }

    fn do_what_is_due(&mut self, now: Instant) -> Result<(), Refusal> {
        while let Some(action) = self.driver.due(now)? {
            if let Action::Moved(_) = action {
                self.check_length()?;
            }
            self.commit(JournalEntry::Action(action))?;
        }
        Ok(())
    }

    /// When [`Self::go_on`] next has something to do by itself.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.driver.wake_at()
    }

    /// Each connection at a table asks, so all but the first may find nothing due.
    pub fn meet_deadline(&mut self, now: Instant) {
        if self.next_deadline().is_some_and(|due| due <= now) {
            self.go_on(now);
        }
    }
}
