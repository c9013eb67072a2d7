//! What a table tells its players, its watchers and the lobby.

use std::time::Instant;

use super::Room;
use super::occupants::{NextGame, Occupant};
use crate::engine::{Failure, Player, Record, Refusal, Seat, Viewer};
use crate::net::server::journal::JournalEntry;
use crate::net::server::outbox::{EncodedMessage, Outbox};
use crate::net::wire::{
    self, Listing, Message, PROTOCOL, Presence, REVISION, State, TimeLimit, Welcome,
};
use crate::playable::Update;

const MOST_WATCHERS: usize = 32;

impl Room {
    /// For a seat, or else for a watcher.
    pub(super) fn welcome(&self, seat: Option<Seat>) -> Welcome {
        let Record { game, setup, .. } = self.record();
        Welcome {
            protocol: PROTOCOL,
            game: game.clone(),
            setup: setup.clone(),
            code: self.code.clone(),
            seat: seat.unwrap_or(Seat::FIRST),
            revision: REVISION,
            terms: self.terms,
            watching: seat.is_none(),
            challenged: self.opponent.as_ref().map(|opponent| opponent.name.clone()),
        }
    }

    pub(super) fn welcome_all_again(&mut self) {
        for seat in Seat::all(self.record().players.len()) {
            self.tell(seat, &Message::Welcome(self.welcome(Some(seat))));
        }
        let welcome = Message::Welcome(self.welcome(None));
        self.watchers.iter_mut().for_each(|watcher| watcher.send(&welcome));
    }

    pub(super) fn broadcast(&mut self, now: Instant) {
        let (players, events) = (self.players(now), self.driver.referee().event_count());
        // If this fails, a host who resumes is shown an earlier position until a guest is back.
        if self.journal.is_sealed() && self.viewed.replace(self.mark()) != Some(self.mark()) {
            self.keep_hosts_view(now).ok();
        }
        let is_over = self.is_over();
        for seat in Seat::all(self.record().players.len()) {
            let Some(occupant) = self.occupants.get_mut(&seat) else { continue };
            let Some(heard) = occupant.outbox.as_ref().map(|it| it.heard) else { continue };
            let has_seen_end = std::mem::replace(&mut occupant.has_seen_end, is_over);
            if is_over && !has_seen_end && self.is_by_correspondence() {
                // If this fails, a restart only has the result shown again.
                self.journal.append(&JournalEntry::SawEnd(seat)).ok();
            }
            if let Ok(state) = self.state_for(seat, players.clone(), heard) {
                self.tell(seat, &Message::State(state));
            }
        }
        // Every watcher has heard as much as any other, so one line does for them all.
        let heard = self.watchers.first().map(|watcher| watcher.heard);
        if let Some(line) = heard.and_then(|heard| self.state_for_watchers(players, heard)) {
            self.watchers.iter_mut().for_each(|watcher| watcher.send_line(line.clone()));
        }
        self.outboxes().for_each(|outbox| outbox.heard = events);
    }

    pub(super) fn state_for(
        &self,
        seat: Seat,
        players: Vec<Option<Presence>>,
        heard: usize,
    ) -> Result<Box<State>, Failure> {
        let mut state = self.state(players, self.driver.referee().update(seat.into(), heard)?);
        state.number = self.occupants.get(&seat).map_or(0, |occupant| occupant.moves);
        state.if_stranded = self.result_if_stranded(seat);
        Ok(state)
    }

    /// As a watcher is told it.
    fn state(&self, players: Vec<Option<Presence>>, update: Update) -> Box<State> {
        let time_limit = self.driver.referee().deadline().map(|deadline| TimeLimit {
            millis: deadline.usual.as_millis() as u32,
            default_move: deadline.default_move,
        });
        Box::new(State {
            round: self.round,
            players,
            number: 0,
            record: update.turn.is_over().then(|| self.record().clone()),
            update,
            time_limit,
            forfeit: self.record().forfeit,
            watchers: self.watchers.len(),
            rated: self.is_rated(),
            sealed: false,
            if_stranded: None,
        })
    }

    fn state_for_watchers(
        &self,
        players: Vec<Option<Presence>>,
        heard: usize,
    ) -> Option<EncodedMessage> {
        let update = self.driver.referee().update(Viewer::Watcher, heard).ok()?;
        Some(wire::line(&Message::State(self.state(players, update))).into())
    }

    pub fn players(&self, now: Instant) -> Vec<Option<Presence>> {
        let presence = |(seat, player): (Seat, &Player)| {
            let presence = match player {
                Player::Human => self.presence(seat, self.occupants.get(&seat)?, now),
                _ => Presence { connected: true, computer: Some(*player), ..Presence::default() },
            };
            Some(Presence { wins: self.wins(seat), ..presence })
        };
        Seat::all(Seat::MOST).zip(&self.record().players).map(presence).collect()
    }

    fn presence(&self, seat: Seat, occupant: &Occupant, now: Instant) -> Presence {
        let time_left = self.driver.move_due_at(seat).map(|due| due.saturating_duration_since(now));
        let time_left = time_left.or_else(|| self.time_left(seat));
        Presence {
            name: occupant.name.clone(),
            rating: occupant.rated,
            connected: occupant.outbox.is_some(),
            rematch: occupant.wants == Some(NextGame::Rematch),
            change: match &occupant.wants {
                Some(NextGame::Change(proposal)) => Some(proposal.clone()),
                _ => None,
            },
            hints: occupant.hinted_at.len(),
            millis_left: time_left.map(|left| left.as_millis() as u32),
            gone: self.driver.is_claimable(seat)
                && self.is_in_play()
                && !self.is_by_correspondence(),
            stand_in: self.driver.has_stand_in(seat),
            resigned: self.driver.has_resigned(seat),
            ..Presence::default()
        }
    }

    pub fn tell(&mut self, seat: Seat, message: &Message) {
        if let Some(outbox) =
            self.occupants.get_mut(&seat).and_then(|occupant| occupant.outbox.as_mut())
        {
            outbox.send(message);
        }
    }

    pub(super) fn outboxes(&mut self) -> impl Iterator<Item = &mut Outbox> {
        self.occupants
            .values_mut()
            .filter_map(|occupant| occupant.outbox.as_mut())
            .chain(&mut self.watchers)
    }

    /// The players aren't told until their next state, so coming and going can't disturb them.
    pub fn add_watcher(&mut self, mut outbox: Outbox, now: Instant) -> Result<(), Refusal> {
        if !self.terms.open {
            return Err(Refusal::new("That table is private, so it can't be watched."));
        }
        if !self.driver.has_started() {
            return Err(Refusal::new("That game hasn't started yet."));
        }
        if self.watchers.len() >= MOST_WATCHERS {
            let why = format!("That table has its limit of {MOST_WATCHERS} watchers.");
            return Err(Refusal::new(why));
        }
        outbox.send(&Message::Welcome(self.welcome(None)));
        if let Some(line) = self.state_for_watchers(self.players(now), 0) {
            outbox.send_line(line);
        }
        outbox.heard = self.driver.referee().event_count();
        self.watchers.push(outbox);
        Ok(())
    }

    pub fn tell_watcher(&mut self, connection: u64, message: &Message) {
        if let Some(watcher) = self.watchers.iter_mut().find(|it| it.connection == connection) {
            watcher.send(message);
        }
    }

    pub fn remove_watcher(&mut self, connection: u64) {
        self.watchers.retain(|watcher| watcher.connection != connection);
    }

    /// Tables that want players come first in the lobby. `None` for one that isn't listed.
    pub fn rank_in_lobby(&self) -> Option<(bool, usize)> {
        let fewer_watchers = MOST_WATCHERS - self.watchers.len();
        let can_be_watched = self.terms.open && self.driver.has_started() && !self.is_empty();
        (can_be_watched || self.wants_anybody())
            .then(|| (self.driver.has_started(), fewer_watchers))
    }

    pub fn listing(&self, now: Instant) -> Listing {
        Listing {
            code: self.code.clone(),
            game: self.game().to_owned(),
            setup: self.record().setup.clone(),
            terms: self.terms,
            players: self.players(now),
            watchers: self.watchers.len(),
            over: self.is_over(),
            rated: self.is_rated(),
        }
    }
}
