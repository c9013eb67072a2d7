//! Moving a table's game along: the peers' moves, the computers', and the clocks.

use std::time::{Duration, Instant};

use super::Room;
use super::guests::Guest;
use crate::cabinet::Next;
use crate::engine::{Entry, Refusal, Seat};
use crate::net::server::journal::JournalEntry;
use crate::net::wire::Lapse;

/// What a player who is to move gets on top of a race's deadline, for the way there and back.
const FOR_A_SLOW_LINE: Duration = Duration::from_millis(1500);
/// Screens show the computers' moves one at a time, which mustn't eat into the next player's time.
const FOR_SHOWING_A_MOVE: Duration = Duration::from_millis(700);
/// What can't be written now is tried again after this.
const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Room {
    pub(super) fn play(
        &mut self,
        seat: Seat,
        number: usize,
        text: String,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Guest { moves: expected, has_stand_in, .. } = *self.guest(seat)?;
        if number < expected && self.driver.referee().deadline().is_some() {
            return Err(Refusal::new("That came too late, and counted as a pass."));
        }
        if has_stand_in {
            return Err(Refusal::new("Your time ran out, so a computer is finishing your turn."));
        }
        if number != expected {
            return Err(Refusal::new(format!(
                "That was move {number}, and your next is move {expected}."
            )));
        }
        self.check_length()?;
        self.driver.submit(seat, vec![text])?;
        self.rests_until = None;
        self.make_moves_due(now)
    }

    /// Does whatever has come due, and tells everybody how things stand.
    pub fn go_on(&mut self, now: Instant) {
        self.notice_the_gone(now);
        self.rests_until.take_if(|until| *until <= now);
        if self.has_started()
            && self.call_time(now).and_then(|()| self.make_moves_due(now)).is_err()
        {
            self.rests_until = Some(now + RETRY_AFTER);
            self.driver.stop_clock();
            self.guests.values_mut().for_each(|guest| guest.due = None);
        }
        self.run_move_clocks(now);
        self.broadcast(now);
    }

    /// When [`Self::go_on`] next has something to do by itself.
    pub fn next_deadline(&self) -> Option<Instant> {
        let race = self.driver.clock().map(|clock| clock.started + clock.deadline.after);
        let guests = self.guests.values().flat_map(|guest| [guest.due, guest.gone_at()]);
        guests.chain([race, self.rests_until]).flatten().min()
    }

    /// Each connection at a table asks, so all but the first may find nothing due.
    pub fn meet_deadline(&mut self, now: Instant) {
        if self.next_deadline().is_some_and(|due| due <= now) {
            self.go_on(now);
        }
    }

    fn make_moves_due(&mut self, now: Instant) -> Result<(), Refusal> {
        while self.rests_until.is_none() {
            self.send_stand_ins_away()?;
            let Some(entry) = self.move_due(now)? else { break };
            self.check_length()?;
            self.commit(JournalEntry::Moved(entry))?;
            let is_shown_first = self.move_clock().is_some() && !self.is_over();
            if is_shown_first && self.awaited().is_empty() {
                self.rests_until = Some(now + FOR_SHOWING_A_MOVE);
            }
        }
        Ok(())
    }

    fn move_due(&mut self, now: Instant) -> Result<Option<Entry>, Refusal> {
        self.start_race(now);
        // With the people out of a race, the computers play on at a pace that can be watched.
        let is_running = self.driver.clock().is_some_and(|clock| !clock.has_run_out(now));
        if is_running && self.awaited().is_empty() {
            return Ok(None);
        }
        Ok(match self.driver.next(now)? {
            Next::Move(entry) => Some(entry),
            // A race's computers have chosen by now. Any other's pool says when it has.
            Next::Choosing if self.driver.game().has_clock => self.move_due(now)?,
            Next::Waiting => self.pass_for_the_absent(),
            Next::Choosing | Next::Busy | Next::Over => None,
        })
    }

    /// The people who are to move.
    fn awaited(&self) -> Vec<Seat> {
        let (turn, mut seats) =
            (self.driver.referee().turn(), self.seats_where(|guest| !guest.has_stand_in));
        seats.retain(|&seat| turn.includes(seat));
        seats
    }

    /// In a race, those who are here don't wait for those who have dropped.
    fn pass_for_the_absent(&self) -> Option<Entry> {
        let (text, awaited) = (self.driver.referee().deadline()?.default_move, self.awaited());
        let is_here = |seat: &Seat| self.connection(*seat).is_some();
        (self.is_answered && !awaited.iter().any(is_here))
            .then_some(Entry { seat: *awaited.first()?, text })
    }

    /// Each player's own arcade times their answer. This only keeps silence from stalling a race.
    fn start_race(&mut self, now: Instant) {
        if let Some(deadline) = self.driver.referee().deadline() {
            let is_awaited = self.awaited().iter().any(|&seat| self.connection(seat).is_some());
            let slack = if is_awaited { FOR_A_SLOW_LINE } else { Duration::ZERO };
            self.driver.start_clock(now + deadline.lead + slack);
        }
    }

    /// A table with a clock may have changed to a race, which keeps its own time.
    fn move_clock(&self) -> Option<Duration> {
        let seconds = self.terms.clock.filter(|_| !self.driver.game().has_clock)?;
        Some(Duration::from_secs(seconds.into()))
    }

    fn run_move_clocks(&mut self, now: Instant) {
        let Some(allowed) = self.move_clock().filter(|_| self.has_started()) else { return };
        let awaited = self.awaited();
        for (seat, guest) in &mut self.guests {
            guest.due = awaited.contains(seat).then(|| guest.due.unwrap_or(now + allowed));
        }
    }

    /// Of two who run out together, one who isn't even here is the one to lose.
    fn call_time(&mut self, now: Instant) -> Result<(), Refusal> {
        let mut late = self.seats_where(|guest| guest.due.is_some_and(|due| due <= now));
        late.sort_by_key(|&seat| self.connection(seat).is_some());
        for seat in late {
            if !self.is_over() && !self.is_empty() {
                self.unseat(seat, Lapse::Time)?;
            }
        }
        Ok(())
    }

    /// Somebody who is here, and only ran out of time, loses no more than that turn.
    fn send_stand_ins_away(&mut self) -> Result<(), Refusal> {
        let mut back = self.seats_where(|guest| guest.has_stand_in && guest.outbox().is_some());
        back.retain(|&seat| !self.driver.referee().turn().includes(seat));
        back.into_iter().try_for_each(|seat| self.commit(JournalEntry::Returned(seat)))
    }
}
