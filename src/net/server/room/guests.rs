//! The people in a table's seats, and their connections.

use std::time::{Duration, Instant, SystemTime};

use super::Room;
use crate::engine::{Refusal, Seat};
use crate::net::server::allowance::Allowance;
use crate::net::server::journal::JournalEntry;
use crate::net::server::origin::Origin;
use crate::net::server::outbox::Outbox;
use crate::net::wire::{Message, Proposal};
use crate::net::{Secret, SecretHash};

/// Somebody who has taken a seat.
pub struct Guest {
    pub name: String,
    pub secret_hash: SecretHash,
    origin: Option<Origin>,
    pub has_seen_end: bool,
    /// While they are connected.
    pub outbox: Option<Outbox>,
    pub moves: usize,
    /// How many moves the table had seen at each of this game's hints.
    pub hinted_at: Vec<usize>,
    pub wants: Option<NextGame>,
    /// It belongs to the seat, so connecting again doesn't refill it.
    pub chat: Allowance,
}

/// What a player would like to play next. It is dealt when all want the same.
#[derive(Clone, PartialEq, Eq)]
pub enum NextGame {
    Rematch,
    Change(Proposal),
}

impl Guest {
    pub fn new(name: String, secret_hash: SecretHash, origin: Option<Origin>) -> Self {
        Self {
            name,
            secret_hash,
            has_seen_end: false,
            origin,
            outbox: None,
            moves: 0,
            hinted_at: Vec::new(),
            wants: None,
            chat: Allowance::new(5, Duration::from_secs(2)),
        }
    }
}

impl Room {
    /// The seat that has this secret, or else a free one.
    pub fn seat_for(
        &mut self,
        secret: &Secret,
        name: String,
        origin: Option<Origin>,
    ) -> Result<Seat, Refusal> {
        let secret_hash = secret.hash();
        if let Some((&seat, _)) = self.guests.iter().find(|(_, it)| it.secret_hash == secret_hash) {
            return Ok(seat);
        }
        let Some(seat) = self.driver.vacant_seat() else {
            return Err(Refusal::new(
                "That invite has been used: every seat is taken. If one is yours, join or `arcade \
                 resume` from where you played; otherwise ask for a new invite.",
            ));
        };
        let entry = JournalEntry::Seated { name, secret_hash, origin };
        self.note_seated(seat, secret, &entry)?;
        self.apply(entry).map(|()| seat)
    }

    pub fn connect(&mut self, seat: Seat, mut outbox: Outbox, now: Instant) {
        outbox.send(&Message::Welcome(self.welcome(Some(seat))));
        self.tell(seat, &Message::Error("Your seat has been taken up from elsewhere.".to_owned()));
        let Ok(guest) = self.guest(seat) else { return };
        guest.outbox = Some(outbox);
        self.driver.arrive(seat, now);
        self.go_on(now);
    }

    pub fn connection(&self, seat: Seat) -> Option<u64> {
        Some(self.guests.get(&seat)?.outbox.as_ref()?.connection)
    }

    pub fn disconnect(&mut self, seat: Seat, now: Instant) {
        self.guests.entry(seat).and_modify(|guest| guest.outbox = None);
        self.driver.disconnect(seat, now);
        self.last_seen = SystemTime::now();
        self.broadcast(now);
    }

    pub fn may_cancel(&self, seat: Seat) -> bool {
        self.guests.keys().next() == Some(&seat) && !self.driver.has_started()
    }

    /// Where its creator was.
    pub fn origin(&self) -> Option<Origin> {
        self.guests.values().next()?.origin
    }

    /// Watchers don't count.
    pub(super) fn is_empty(&self) -> bool {
        self.guests.values().all(|guest| guest.outbox.is_none())
    }
}
