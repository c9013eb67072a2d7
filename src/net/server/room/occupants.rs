//! The people in a table's seats, and their connections.

use std::time::{Duration, Instant, SystemTime};

use super::Room;
use super::deal::deal;
use crate::engine::{Level, Player, Refusal, Seat};
use crate::net::server::ServerKind;
use crate::net::server::allowance::Allowance;
use crate::net::server::journal::JournalEntry;
use crate::net::server::origin::Origin;
use crate::net::server::outbox::Outbox;
use crate::net::wire::{Message, Opponent, Proposal};
use crate::net::{Secret, SecretHash, VisitorKey};

/// Somebody who asks for a seat.
#[derive(Default)]
pub struct Applicant {
    pub name: String,
    pub origin: Option<Origin>,
    pub key: Option<VisitorKey>,
}

/// Somebody who has taken a seat.
pub struct Occupant {
    pub name: String,
    pub secret_hash: SecretHash,
    origin: Option<Origin>,
    pub key: Option<VisitorKey>,
    /// Their rating after this game, and what the game added to it.
    pub rated: Option<(i32, i32)>,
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

impl Occupant {
    pub fn new(Applicant { name, origin, key }: Applicant, secret_hash: SecretHash) -> Self {
        Self {
            key,
            rated: None,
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
    /// The seat that is this applicant's already, or else a free one.
    pub fn seat_for(&mut self, secret: &Secret, applicant: Applicant) -> Result<Seat, Refusal> {
        let (secret_hash, Applicant { name, origin, key }) = (secret.hash(), applicant);
        let by_secret = self.occupants.iter().find(|(_, it)| it.secret_hash == secret_hash);
        if let Some(seat) = by_secret.map(|it| *it.0).or_else(|| self.seat_of(key.as_ref()?)) {
            return Ok(seat);
        }
        let Some(seat) = self.driver.vacant_seat() else {
            return Err(Refusal::new(
                "That invite has been used: every seat is taken. If one is yours, join or `arcade \
                 resume` from where you played; otherwise ask for a new invite.",
            ));
        };
        self.check_key(key.as_ref())?;
        let entry = JournalEntry::Seated { name, secret_hash, origin, key };
        self.note_seated(seat, secret, &entry)?;
        self.apply(entry)?;
        if self.is_by_correspondence() {
            self.note_the_date();
        }
        Ok(seat)
    }

    fn check_key(&self, key: Option<&VisitorKey>) -> Result<(), Refusal> {
        match &self.opponent {
            Some(opponent) if !self.occupants.is_empty() && Some(&opponent.key) != key => {
                Err(Refusal::new(format!("That seat is kept for {}.", opponent.name)))
            }
            _ if key.is_none() && self.is_by_correspondence() => {
                Err(Refusal::new("A game by correspondence is for visitors with an SSH key."))
            }
            _ => Ok(()),
        }
    }

    pub fn challenge(&mut self, opponent: Opponent) -> Result<(), Refusal> {
        self.commit(JournalEntry::Challenged(opponent))
    }

    /// A player's own arcade stores no seed until a guest has come, so its game couldn't be resumed.
    pub(super) fn start_with_computers(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.may_cancel(seat) || self.kind == ServerKind::Embedded || self.opponent.is_some() {
            return Err(Refusal::new(
                "Only its creator can give a server's table to computers, before it starts, and \
                 not at a challenge.",
            ));
        }
        self.commit(JournalEntry::Filled {})
    }

    /// The game is dealt again, as its setup may depend on who plays.
    pub(super) fn seat_computers(&mut self) -> Result<(), Refusal> {
        let mut record = self.driver.rematch(self.record().seed);
        for empty in self.record().people().filter(|seat| !self.occupants.contains_key(seat)) {
            record.players[empty.index()] = Player::Computer(Level::default());
        }
        let last = std::mem::replace(&mut self.driver, deal(record, &self.runner)?);
        self.driver.take_peers_from(&last);
        self.outboxes().for_each(|outbox| outbox.heard = 0);
        Ok(())
    }

    pub fn connect(&mut self, seat: Seat, mut outbox: Outbox, now: Instant) {
        outbox.send(&Message::Welcome(self.welcome(Some(seat))));
        self.tell(seat, &Message::Error("Your seat has been taken up from elsewhere.".to_owned()));
        let Ok(occupant) = self.occupant(seat) else { return };
        occupant.outbox = Some(outbox);
        self.driver.arrive(seat, now);
        self.go_on(now);
    }

    pub fn connection(&self, seat: Seat) -> Option<u64> {
        Some(self.occupants.get(&seat)?.outbox.as_ref()?.connection)
    }

    pub fn disconnect(&mut self, seat: Seat, now: Instant) {
        self.occupants.entry(seat).and_modify(|occupant| occupant.outbox = None);
        self.driver.disconnect(seat, now);
        self.last_seen = SystemTime::now();
        self.broadcast(now);
    }

    pub fn may_cancel(&self, seat: Seat) -> bool {
        self.occupants.keys().next() == Some(&seat) && !self.driver.has_started()
    }

    /// Where its creator was.
    pub fn origin(&self) -> Option<Origin> {
        self.occupants.values().next()?.origin
    }

    /// Watchers don't count.
    pub(super) fn is_empty(&self) -> bool {
        self.occupants.values().all(|occupant| occupant.outbox.is_none())
    }
}
