//! The people in a table's seats: their coming and going, and what follows if they stay away.

use std::time::{Instant, SystemTime};

use super::Room;
use super::series::NextGame;
use super::talk::CHAT_ALLOWANCE;
use crate::cabinet::Agent;
use crate::engine::grammar::count;
use crate::engine::{Refusal, Seat};
use crate::net::Secret;
use crate::net::server::allowance::Allowance;
use crate::net::server::journal::JournalEntry;
use crate::net::server::origin::Origin;
use crate::net::server::outbox::Outbox;
use crate::net::wire::{GONE_AFTER, Lapse, Message};

/// Somebody who has taken a seat.
pub struct Guest {
    pub name: String,
    secret: Secret,
    origin: Option<Origin>,
    pub attendance: Attendance,
    pub moves: usize,
    /// When their move must have been made, while their clock runs.
    pub due: Option<Instant>,
    pub has_stand_in: bool,
    /// How many moves the table had seen at each of this game's hints.
    pub hinted_at: Vec<usize>,
    pub wants: Option<NextGame>,
    pub chat: Allowance,
}

/// Whether a guest is connected.
pub enum Attendance {
    Here(Outbox),
    /// Since this server started, they haven't been.
    Expected(Instant),
    Away(Instant),
    /// For long enough to be claimed against.
    Gone,
}

impl Guest {
    pub fn new(name: String, secret: Secret, origin: Option<Origin>) -> Self {
        Self {
            name,
            secret,
            origin,
            attendance: Attendance::Expected(Instant::now()),
            moves: 0,
            due: None,
            has_stand_in: false,
            hinted_at: Vec::new(),
            wants: None,
            chat: CHAT_ALLOWANCE,
        }
    }

    pub fn outbox(&self) -> Option<&Outbox> {
        if let Attendance::Here(outbox) = &self.attendance { Some(outbox) } else { None }
    }

    pub fn outbox_mut(&mut self) -> Option<&mut Outbox> {
        if let Attendance::Here(outbox) = &mut self.attendance { Some(outbox) } else { None }
    }

    pub fn is_older(&self) -> bool {
        self.outbox().is_some_and(|outbox| outbox.revision == 0)
    }

    pub fn is_claimable(&self) -> bool {
        matches!(self.attendance, Attendance::Gone) && !self.has_stand_in
    }

    /// When they will count as gone, if they are away and don't yet.
    pub fn gone_at(&self) -> Option<Instant> {
        match self.attendance {
            Attendance::Expected(since) | Attendance::Away(since) => Some(since + GONE_AFTER),
            Attendance::Here(_) | Attendance::Gone => None,
        }
    }
}

impl Room {
    /// The seat that has this secret, or else a free one.
    pub fn seat_for(
        &mut self,
        secret: Secret,
        name: String,
        origin: Option<Origin>,
    ) -> Result<Seat, Refusal> {
        if let Some((&seat, _)) = self.guests.iter().find(|(_, guest)| guest.secret == secret) {
            return Ok(seat);
        }
        let Some(seat) = self.free_seat() else {
            return Err(Refusal::new(
                "That invite has been used: every seat is taken. If one is yours, join or `arcade \
                 resume` from where you played; otherwise ask for a new invite.",
            ));
        };
        self.commit(JournalEntry::Sat { name, secret, origin }).map(|()| seat)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        self.driver.seats(Agent::Peer).into_iter().find(|seat| !self.guests.contains_key(seat))
    }

    pub(super) fn has_started(&self) -> bool {
        self.free_seat().is_none()
    }

    pub fn connect(&mut self, seat: Seat, mut outbox: Outbox, now: Instant) {
        outbox.send(&self.welcome(Some(seat)));
        self.tell(seat, &Message::Error("Your seat has been taken up from elsewhere.".to_owned()));
        if self.is_empty() {
            self.start_time_afresh(now);
        }
        let Ok(guest) = self.guest(seat) else { return };
        // The server's restart cost them no time, though another was quicker to come back.
        guest.due.take_if(|_| matches!(guest.attendance, Attendance::Expected(_)));
        guest.attendance = Attendance::Here(outbox);
        if guest.has_stand_in {
            // If this can't be written now, it is when the stand-in's turn ends.
            self.commit(JournalEntry::Returned(seat)).ok();
        }
        self.go_on(now);
    }

    /// Time passes at a table only while a player is there. The fault may have been the server's.
    fn start_time_afresh(&mut self, now: Instant) {
        self.driver.stop_clock();
        for guest in self.guests.values_mut() {
            (guest.attendance, guest.due) = (Attendance::Expected(now), None);
        }
    }

    pub fn connection(&self, seat: Seat) -> Option<u64> {
        Some(self.guests.get(&seat)?.outbox()?.connection)
    }

    pub fn disconnect(&mut self, seat: Seat, now: Instant) {
        self.guests.entry(seat).and_modify(|guest| guest.attendance = Attendance::Away(now));
        self.last_seen = SystemTime::now();
        self.broadcast(now);
    }

    pub(super) fn notice_the_gone(&mut self, now: Instant) {
        let gone = self.guests.values_mut().filter(|it| it.gone_at().is_some_and(|at| at <= now));
        gone.for_each(|guest| guest.attendance = Attendance::Gone);
    }

    pub(super) fn claim(&mut self, now: Instant) -> Result<(), Refusal> {
        self.check_length()?;
        let gone = self.seats_where(Guest::is_claimable);
        if !gone.is_empty() {
            return gone.into_iter().try_for_each(|seat| self.unseat(seat, Lapse::Absence));
        }
        let away = self.guests.values().filter(|guest| !guest.has_stand_in);
        Err(Refusal::new(match away.filter_map(|guest| guest.gone_at()).min() {
            Some(at) => {
                let seconds = (at - now).as_secs_f32().ceil() as usize;
                format!(
                    "They have a minute to come back. You can claim in {}.",
                    count(seconds, "second")
                )
            }
            None => "Nobody has left, so there is nothing to claim.".to_owned(),
        }))
    }

    /// Between two that ends the game. With more, it shouldn't spoil the game for the rest.
    pub(super) fn unseat(&mut self, seat: Seat, why: Lapse) -> Result<(), Refusal> {
        self.commit(match self.record().players.len() {
            ..=2 => JournalEntry::Forfeited(seat, why),
            _ => JournalEntry::Replaced(seat),
        })
    }

    pub(super) fn seats_where(&self, is_wanted: impl Fn(&Guest) -> bool) -> Vec<Seat> {
        self.guests.iter().filter(|(_, guest)| is_wanted(guest)).map(|(&seat, _)| seat).collect()
    }

    pub fn may_cancel(&self, seat: Seat) -> bool {
        self.guests.keys().next() == Some(&seat) && !self.has_started()
    }

    /// Where its creator was.
    pub fn origin(&self) -> Option<Origin> {
        self.guests.values().next()?.origin
    }

    /// Watchers don't count.
    pub(super) fn is_empty(&self) -> bool {
        self.guests.values().all(|guest| guest.outbox().is_none())
    }
}
