//! A table with days for each move. Its clock is the calendar, and runs with nobody connected.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::Room;
use crate::engine::{ForfeitReason, Seat};
use crate::net::server::journal::JournalEntry;
use crate::net::wire;

pub const DAY: Duration = Duration::from_secs(86_400);
const KEPT: Duration = DAY.saturating_mul(wire::DAYS_KEPT);

pub fn seconds_since_1970(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

impl Room {
    pub const fn is_by_correspondence(&self) -> bool {
        self.terms.days.is_some()
    }

    /// Starts the next move's time. If that can't be written down, a restart finds less of it left.
    pub(super) fn note_the_date(&mut self) {
        self.moved_at = seconds_since_1970(SystemTime::now());
        self.journal.append(&JournalEntry::Dated(self.moved_at)).ok();
    }

    fn seconds_a_move(&self) -> Option<u64> {
        Some(u64::from(self.terms.days?) * DAY.as_secs())
    }

    /// When the next move must have been made, in seconds since 1970.
    pub(super) fn move_due_at(&self) -> Option<u64> {
        let allowed = self.seconds_a_move().filter(|_| self.is_in_play())?;
        Some(self.moved_at.saturating_add(allowed))
    }

    pub(super) fn time_left(&self, seat: Seat) -> Option<Duration> {
        let due = self.move_due_at().filter(|_| self.awaits(seat))?;
        Some(Duration::from_secs(due.saturating_sub(seconds_since_1970(SystemTime::now()))))
    }

    /// A move that came due while the server was down, or that would within a day, gets a whole day.
    pub(super) fn allow_for_downtime(&mut self, now: SystemTime) {
        let soonest = seconds_since_1970(now) + DAY.as_secs();
        self.moved_at += self.move_due_at().map_or(0, |due| soonest.saturating_sub(due));
    }

    /// Forfeits whoever has run out of days, and lets computers move at a table that nobody is at.
    pub fn follow_the_calendar(&mut self, now: SystemTime) {
        let Some(due) = self.move_due_at() else { return };
        let late = self.occupants.keys().copied().find(|&seat| self.awaits(seat));
        match late {
            Some(_) if seconds_since_1970(now) < due => return,
            Some(seat) => {
                let departure = self.driver.departure(seat, Some(ForfeitReason::Time));
                self.commit(JournalEntry::Action(departure)).ok();
            }
            None => {}
        }
        self.go_on(Instant::now());
    }

    /// Whether a table by correspondence is still wanted, although nobody is connected.
    pub(super) fn is_kept_for_days(&self, now: SystemTime) -> bool {
        let is_awaited = !self.driver.has_started() || self.is_result_owed();
        let is_recent = seconds_since_1970(now) < self.moved_at.saturating_add(KEPT.as_secs());
        self.is_by_correspondence() && (self.is_in_play() || is_awaited && is_recent)
    }
}
