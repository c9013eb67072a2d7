//! One game on the server, and the people at it.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::mpsc::Sender;

use super::journal::{Journal, JournalEntry};
use super::origin::Origin;
use crate::cabinet::{Agent, Driver, Next, Values};
use crate::catalog;
use crate::engine::{Choices, Failure, Player, Record, Refusal, Runner, Seat, Seed, files};
use crate::net::wire::{self, Message, PROTOCOL, Presence, Request, State, Welcome};
use crate::net::{Code, Secret};
use crate::store::Home;

const HOUR: Duration = Duration::from_secs(3600);
/// How long a game is kept with nobody connected: while it is being played, and otherwise.
const KEPT_IN_PLAY: Duration = HOUR.saturating_mul(48);
const KEPT_IDLE: Duration = HOUR;
/// Moves in all of a game's rounds, which bounds its file and its memory.
const MOST_MOVES: usize = 20_000;

/// A table whose seats are filled by peers.
pub struct Room {
    driver: Driver,
    /// In seat order; the seats after these are free.
    guests: Vec<Guest>,
    round: usize,
    journal: Journal,
    last_seen: SystemTime,
}

struct Guest {
    name: String,
    secret: Secret,
    origin: Option<Origin>,
    moves: usize,
    outbox: Option<Outbox>,
}

/// The way to one connected client.
pub struct Outbox {
    connection: u64,
    /// `None` once the client has fallen too far behind, which closes its connection.
    lines: Option<Sender<String>>,
    /// How many of this round's events it has been sent.
    heard: usize,
}

impl Outbox {
    pub fn new(connection: u64, lines: Sender<String>) -> Self {
        Self { connection, lines: Some(lines), heard: 0 }
    }

    fn send(&mut self, message: &Message) {
        self.lines.take_if(|lines| lines.try_send(wire::line(message)).is_err());
    }
}

impl Room {
    pub fn create(
        game: &str,
        seats: usize,
        wanted: &Choices,
        journal: Journal,
    ) -> Result<Self, Refusal> {
        let game = catalog::find(game)?;
        let info = game.info;
        if !info.seating.plays_online() {
            return Err(Refusal::new(format!("{} isn't played over a network.", info.name)));
        }
        // An open setting could name a file, and an undeclared one could be anything.
        let safe =
            info.settings.iter().filter(|setting| !matches!(setting.values, Values::Open { .. }));
        let setup: Choices = safe.map(|setting| (setting.name, wanted.get(setting.name))).collect();
        let players = vec![Player::Human; seats.min(Seat::MOST + 1)];
        let driver = deal(Record::new(info.id, Seed::secret()?, players, setup))?;
        if game.is_in_test_mode(&driver.referee().record().setup) {
            return Err(Refusal::new("Test mode can't be played over a network."));
        }
        let room = Self::new(driver, journal);
        room.note(&JournalEntry::Dealt(Box::new(room.driver.referee().record().clone())))?;
        Ok(room)
    }

    pub fn reopen(journal: Journal) -> Result<Self, Failure> {
        let path = journal.0.clone();
        let mut entries = journal.read()?.into_iter();
        let Some(JournalEntry::Dealt(record)) = entries.next() else {
            return Err(files::unusable(&path, "it doesn't start with a game"));
        };
        let mut room =
            Self::new(deal(*record).map_err(|why| files::unusable(&path, why))?, journal);
        for (entry, line) in entries.zip(2..) {
            room.apply(entry).map_err(|why| files::unusable_line(&path, line, why))?;
        }
        Ok(room)
    }

    fn new(driver: Driver, journal: Journal) -> Self {
        Self { driver, guests: Vec::new(), round: 1, last_seen: journal.changed(), journal }
    }

    pub fn game(&self) -> &str {
        &self.driver.referee().record().game
    }

    /// The seat that has this secret, or else a free one.
    pub fn seat_for(
        &mut self,
        secret: Secret,
        name: String,
        origin: Option<Origin>,
    ) -> Result<Seat, Refusal> {
        if let Some(index) = self.guests.iter().position(|guest| guest.secret == secret) {
            return Ok(Seat::at(index));
        }
        if self.has_started() {
            return Err(Refusal::new(
                "That invite has been used: every seat is taken. If one is yours, `arcade resume` \
                 takes it back; otherwise ask for a new invite.",
            ));
        }
        self.commit(JournalEntry::Sat { name, secret, origin })?;
        Ok(Seat::at(self.guests.len() - 1))
    }

    pub fn connect(&mut self, seat: Seat, code: &Code, mut outbox: Outbox) {
        let Record { game, setup, .. } = self.driver.referee().record();
        let (game, setup, code) = (game.clone(), setup.clone(), code.clone());
        outbox.send(&Message::Welcome(Welcome { protocol: PROTOCOL, game, setup, code, seat }));
        self.tell(seat, &Message::Error("Your seat has been taken up from elsewhere.".to_owned()));
        self.guests[seat.index()].outbox = Some(outbox);
        self.broadcast();
    }

    pub fn connection(&self, seat: Seat) -> Option<u64> {
        Some(self.guests.get(seat.index())?.outbox.as_ref()?.connection)
    }

    pub fn disconnect(&mut self, seat: Seat) {
        self.guests[seat.index()].outbox = None;
        self.last_seen = SystemTime::now();
        self.broadcast();
    }

    pub fn handle(&mut self, seat: Seat, request: Request) {
        let done = match request {
            Request::Ping => return self.tell(seat, &Message::Pong),
            Request::Cancel => Err(Refusal::new(
                "Only its creator can call a game off, and only before it starts.",
            )),
            _ if !self.has_started() => {
                Err(Refusal::new("The game starts when everyone has joined."))
            }
            Request::Move { number, text } => self.play(seat, number, text),
            Request::Resign if self.is_over() => Err(Refusal::new("The game is over.")),
            Request::Resign => self.commit(JournalEntry::Resigned(seat)),
            Request::Rematch => self.ask_rematch(seat),
        };
        match done {
            Ok(()) => self.broadcast(),
            Err(why) => self.tell(seat, &Message::Refused(why.to_string())),
        }
    }

    fn play(&mut self, seat: Seat, number: usize, text: String) -> Result<(), Refusal> {
        let expected = self.guests[seat.index()].moves;
        if number != expected {
            return Err(Refusal::new(format!(
                "That was move {number}, and your next is move {expected}."
            )));
        }
        self.check_length()?;
        self.driver.submit(seat, vec![text])?;
        while let Next::Move(entry) = self.driver.next(Instant::now())? {
            self.commit(JournalEntry::Moved(entry))?;
        }
        Ok(())
    }

    fn ask_rematch(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.is_over() {
            return Err(Refusal::new("The game isn't over yet."));
        }
        self.check_length()?;
        if !self.driver.wants_rematch(seat) {
            self.commit(JournalEntry::AskedRematch(seat))?;
        }
        if let Some(record) = self.driver.rematch(Seed::secret()?) {
            self.commit(JournalEntry::Dealt(Box::new(record)))?;
        }
        Ok(())
    }

    fn check_length(&self) -> Result<(), Refusal> {
        let moves: usize = self.guests.iter().map(|guest| guest.moves).sum();
        let long =
            || Refusal::new(format!("This table has reached its limit of {MOST_MOVES} moves."));
        (moves + self.round < MOST_MOVES).then_some(()).ok_or_else(long)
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
            JournalEntry::Dealt(record) => {
                self.driver = deal(*record)?;
                self.round += 1;
                self.guests
                    .iter_mut()
                    .flat_map(|guest| &mut guest.outbox)
                    .for_each(|outbox| outbox.heard = 0);
            }
            JournalEntry::Sat { name, secret, origin } => {
                let names = &mut self.driver.record_mut().names;
                names.get_mut(self.guests.len()).ok_or_else(no_such_seat)?.clone_from(&name);
                self.guests.push(Guest { name, secret, origin, moves: 0, outbox: None });
            }
            JournalEntry::Moved(entry) => {
                self.driver.play(&entry)?;
                self.guests.get_mut(entry.seat.index()).ok_or_else(no_such_seat)?.moves += 1;
            }
            JournalEntry::Resigned(seat) => self.driver.change(|referee| referee.resign(seat))?,
            JournalEntry::AskedRematch(seat) => self.driver.ask_rematch(seat),
        }
        Ok(())
    }

    fn broadcast(&mut self) {
        let record = self.driver.referee().record();
        let presence = |seat: Seat| {
            let Guest { name, outbox, .. } = self.guests.get(seat.index())?;
            let (connected, rematch) = (outbox.is_some(), self.driver.wants_rematch(seat));
            Some(Presence { name: name.clone(), connected, rematch })
        };
        let players: Vec<_> = Seat::all(record.players.len()).map(presence).collect();
        let record = self.is_over().then_some(record);
        for (index, guest) in self.guests.iter_mut().enumerate() {
            let Some(outbox) = &mut guest.outbox else { continue };
            let Ok(update) = self.driver.referee().update(Seat::at(index), outbox.heard) else {
                continue;
            };
            outbox.heard = self.driver.referee().event_count();
            let (players, record) = (players.clone(), record.cloned());
            let state = State { round: self.round, players, number: guest.moves, update, record };
            outbox.send(&Message::State(Box::new(state)));
        }
    }

    fn tell(&mut self, seat: Seat, message: &Message) {
        if let Some(outbox) = &mut self.guests[seat.index()].outbox {
            outbox.send(message);
        }
    }

    fn has_started(&self) -> bool {
        self.guests.len() >= self.driver.referee().record().players.len()
    }

    fn is_over(&self) -> bool {
        self.driver.referee().turn().is_over()
    }

    pub fn may_cancel(&self, seat: Seat) -> bool {
        seat == Seat::FIRST && !self.has_started()
    }

    /// Where its creator was.
    pub fn origin(&self) -> Option<Origin> {
        self.guests.first()?.origin
    }

    /// When the last player left, if nobody is here and no game is half played.
    pub fn idle_since(&self) -> Option<SystemTime> {
        let is_half_played = !self.is_over() && !self.driver.referee().record().moves().is_empty();
        (self.is_empty() && !is_half_played).then_some(self.last_seen)
    }

    pub fn is_abandoned(&self, now: SystemTime) -> bool {
        let kept = if self.has_started() && !self.is_over() { KEPT_IN_PLAY } else { KEPT_IDLE };
        self.is_empty() && now > self.last_seen + kept
    }

    fn is_empty(&self) -> bool {
        self.guests.iter().all(|guest| guest.outbox.is_none())
    }

    pub fn close(mut self, why: &str) {
        Seat::all(self.guests.len())
            .for_each(|seat| self.tell(seat, &Message::Error(why.to_owned())));
        self.journal.remove();
    }
}

/// A game here has no computer and reads no file, so it is given no real folders.
fn deal(mut record: Record) -> Result<Driver, Failure> {
    let game = catalog::find(&record.game)?;
    let prepared = game.prepare(&mut record, &Home::under(Path::new("/dev/null")))?;
    Ok(Driver::new(game, prepared.referee(record)?, Agent::Peer, Runner::default()))
}

fn no_such_seat() -> Refusal {
    Refusal::new("There is no such seat.")
}
