//! One table on the server, and the people at it.
//!
//! Whatever must outlast the server is a [`JournalEntry`], written down and then applied here. The
//! other files decide what to write. They are told the time, so that tests needn't wait for it.

mod deal;
mod guests;
mod play;
mod series;
mod talk;
mod telling;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime};

pub use self::deal::{check_players, check_terms};
use self::deal::{deal, first_record};
use self::guests::Guest;
use self::series::NextGame;
use super::journal::{Journal, JournalEntry};
use super::outbox::Outbox;
use crate::cabinet::{Agent, Driver};
use crate::engine::{Entry, Failure, Level, Player, Record, Refusal, Runner, Seat, files};
use crate::net::Code;
use crate::net::wire::{Lapse, Message, Proposal, Request, Terms};

const HOUR: Duration = Duration::from_secs(3600);
/// How long a game is kept with nobody connected: while it is being played, and otherwise.
const KEPT_IN_PLAY: Duration = HOUR.saturating_mul(48);
const KEPT_IDLE: Duration = HOUR;
/// Moves in all of a table's games, which bounds its file and its memory.
const MOST_MOVES: usize = 20_000;
const STAND_IN: Agent = Agent::Computer(Level::Normal);

/// A table whose seats are filled by peers and computers.
pub struct Room {
    code: Code,
    terms: Terms,
    driver: Driver,
    runner: Runner,
    /// Boxed, because a map sets aside room for eleven.
    guests: BTreeMap<Seat, Box<Guest>>,
    watchers: Vec<Outbox>,
    /// In all games, the computers' too. A proposal counts as one.
    moves: usize,
    /// Somebody who is here has made a move that the others have yet to see.
    is_answered: bool,
    /// No move is made before this.
    rests_until: Option<Instant>,
    round: usize,
    /// By seat, before this game.
    earlier_wins: [usize; Seat::MOST],
    forfeit: Option<Lapse>,
    journal: Journal,
    last_seen: SystemTime,
}

/// What a server gives each of its tables.
pub struct Place {
    pub code: Code,
    pub journal: Journal,
    pub runner: Runner,
}

impl Room {
    pub fn create(
        wanted: &Proposal,
        players: Vec<Player>,
        terms: Terms,
        place: Place,
    ) -> Result<Self, Refusal> {
        let record = first_record(wanted, players)?;
        let mut room = Self::new(record.clone(), place)?;
        check_terms(terms, room.driver.game())?;
        room.note(&JournalEntry::Dealt(Box::new(record)))?;
        if terms != Terms::default() {
            room.commit(JournalEntry::Terms(terms))?;
        }
        Ok(room)
    }

    pub fn reopen(place: Place) -> Result<Self, Failure> {
        let path = place.journal.0.clone();
        let mut entries = place.journal.read()?.into_iter();
        let Some(JournalEntry::Dealt(record)) = entries.next() else {
            return Err(files::unusable(&path, "it doesn't start with a game"));
        };
        let mut room = Self::new(*record, place).map_err(|why| files::unusable(&path, why))?;
        for (entry, line) in entries.zip(2..) {
            room.apply(entry).map_err(|why| files::unusable_line(&path, line, why))?;
        }
        Ok(room)
    }

    fn new(record: Record, Place { code, journal, runner }: Place) -> Result<Self, Failure> {
        Ok(Self {
            code,
            terms: Terms::default(),
            driver: deal(record, &runner)?,
            runner,
            guests: BTreeMap::new(),
            watchers: Vec::new(),
            moves: 0,
            is_answered: false,
            rests_until: None,
            round: 1,
            earlier_wins: Default::default(),
            forfeit: None,
            last_seen: journal.changed(),
            journal,
        })
    }

    pub fn game(&self) -> &'static str {
        self.driver.game().info.id
    }

    pub fn handle(&mut self, seat: Seat, request: Request, now: Instant) -> Result<(), Refusal> {
        // A move that comes after its time mustn't get in ahead of the timer.
        self.meet_deadline(now);
        match request {
            Request::Ping => {
                self.tell(seat, &Message::Pong);
                return Ok(());
            }
            Request::Say(text) => return self.say(seat, &text, now),
            Request::Cancel => Err(Refusal::new(
                "Only its creator can call a game off, and only before it starts.",
            )),
            _ if !self.has_started() => {
                Err(Refusal::new("The game starts when everyone has joined."))
            }
            Request::Move { number, text } => self.play(seat, number, text, now),
            Request::Hint => return self.own_up_to_hint(seat, now),
            Request::Resign | Request::Claim if self.is_over() => {
                Err(Refusal::new("The game is over."))
            }
            Request::Resign => self.commit(JournalEntry::Resigned(seat)),
            Request::Claim => self.claim(now),
            Request::Rematch => self.ask_for(seat, NextGame::Rematch),
            Request::Change(proposal) => self.ask_for(seat, NextGame::Change(proposal)),
        }?;
        self.go_on(now);
        Ok(())
    }

    fn check_length(&self) -> Result<(), Refusal> {
        let long =
            || Refusal::new(format!("This table has reached its limit of {MOST_MOVES} moves."));
        (self.moves + self.round < MOST_MOVES).then_some(()).ok_or_else(long)
    }

    fn commit(&mut self, entry: JournalEntry) -> Result<(), Refusal> {
        self.note(&entry)?;
        self.apply(entry)
    }

    fn note(&self, entry: &JournalEntry) -> Result<(), Refusal> {
        self.journal.append(entry).map_err(|error| {
            Refusal::new(format!("The server can't save the game: {}.", files::cause(&error)))
        })
    }

    fn apply(&mut self, entry: JournalEntry) -> Result<(), Refusal> {
        match entry {
            JournalEntry::Dealt(record) => self.begin_next(*record)?,
            JournalEntry::Terms(terms) => self.terms = terms,
            JournalEntry::Sat { name, secret, origin } => {
                let seat = self.free_seat().ok_or_else(no_such_seat)?;
                let names = &mut self.driver.record_mut().names;
                names.get_mut(seat.index()).ok_or_else(no_such_seat)?.clone_from(&name);
                self.guests.insert(seat, Box::new(Guest::new(name, secret, origin)));
            }
            JournalEntry::Moved(entry) => self.apply_move(&entry)?,
            JournalEntry::Resigned(seat) => self.driver.change(|referee| referee.resign(seat))?,
            JournalEntry::Forfeited(seat, why) => {
                self.apply(JournalEntry::Resigned(seat))?;
                self.forfeit = Some(why);
            }
            JournalEntry::Replaced(seat) => {
                self.guest(seat)?.has_stand_in = true;
                self.driver.fill(seat, STAND_IN);
            }
            JournalEntry::Returned(seat) => {
                self.guest(seat)?.has_stand_in = false;
                self.driver.fill(seat, Agent::Peer);
            }
            JournalEntry::Hinted(seat) => {
                let position = self.moves;
                self.guest(seat)?.hinted_at.push(position);
            }
            JournalEntry::AskedRematch(seat) => self.apply_wish(seat, NextGame::Rematch)?,
            JournalEntry::AskedChange(seat, to) => self.apply_wish(seat, NextGame::Change(to))?,
        }
        Ok(())
    }

    fn apply_move(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let events = self.driver.referee().event_count();
        self.driver.play(entry)?;
        let is_unseen = self.driver.referee().event_count() == events;
        self.is_answered = is_unseen && (self.is_answered || self.connection(entry.seat).is_some());
        if let Some(guest) = self.guests.get_mut(&entry.seat) {
            (guest.moves, guest.due) = (guest.moves + 1, None);
        }
        self.moves += 1;
        Ok(())
    }

    fn guest(&mut self, seat: Seat) -> Result<&mut Guest, Refusal> {
        Ok(self.guests.get_mut(&seat).ok_or_else(no_such_seat)?)
    }

    fn record(&self) -> &Record {
        self.driver.referee().record()
    }

    fn is_over(&self) -> bool {
        self.driver.referee().turn().is_over()
    }

    fn is_in_play(&self) -> bool {
        self.has_started() && !self.is_over()
    }

    /// When the last player left, if nobody is here and no game is half played.
    pub fn idle_since(&self) -> Option<SystemTime> {
        let is_half_played = !self.is_over() && !self.record().moves().is_empty();
        (self.is_empty() && !is_half_played).then_some(self.last_seen)
    }

    pub fn is_abandoned(&self, now: SystemTime) -> bool {
        let kept = if self.is_in_play() { KEPT_IN_PLAY } else { KEPT_IDLE };
        self.is_empty() && now > self.last_seen + kept
    }

    pub fn close(mut self, why: &str) {
        self.outboxes().for_each(|outbox| outbox.send(&Message::Error(why.to_owned())));
        self.journal.remove();
    }
}

fn no_such_seat() -> Refusal {
    Refusal::new("There is no such seat.")
}
