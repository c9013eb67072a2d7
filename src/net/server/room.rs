//! One game on the server, and the people at it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::mpsc::Sender;

use super::journal::{Journal, JournalEntry};
use super::origin::Origin;
use crate::cabinet::{Agent, Driver, Next, Values};
use crate::catalog;
use crate::engine::{Choices, Entry, Failure, Player, Record, Refusal, Runner, Seat, Seed, files};
use crate::net::wire::{self, Message, PROTOCOL, Presence, Request, State, TimeLimit, Welcome};
use crate::net::{Code, Secret};
use crate::store::Home;

const HOUR: Duration = Duration::from_secs(3600);
/// How long a game is kept with nobody connected: while it is being played, and otherwise.
const KEPT_IN_PLAY: Duration = HOUR.saturating_mul(48);
const KEPT_IDLE: Duration = HOUR;
/// What a player who is to move gets on top of a deadline, for the way there and back.
const FOR_A_SLOW_LINE: Duration = Duration::from_millis(1500);
/// Moves in all of a game's rounds, which bounds its file and its memory.
const MOST_MOVES: usize = 20_000;

/// A table whose seats are filled by peers.
pub struct Room {
    driver: Driver,
    guests: BTreeMap<Seat, Guest>,
    /// In all rounds, the computers' too.
    moves: usize,
    /// Somebody who is here has made a move that the others have yet to see.
    is_answered: bool,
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
        players: Vec<Player>,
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
        if !players.contains(&Player::Human)
            || players.contains(&Player::Program)
            || !game.has_clock && players.iter().any(|player| *player != Player::Human)
        {
            return Err(Refusal::new(format!(
                "These players can't sit at a server's table of {}.",
                info.name
            )));
        }
        let driver = deal(Record::new(info.id, Seed::secret()?, players, setup))?;
        if game.is_in_test_mode(&driver.referee().record().setup) {
            return Err(Refusal::new("Test mode can't be played over a network."));
        }
        if game.has_clock && driver.referee().deadline().is_none() {
            return Err(Refusal::new("Over a network, this game needs its clock."));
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
        Self {
            driver,
            guests: BTreeMap::new(),
            moves: 0,
            is_answered: false,
            round: 1,
            last_seen: journal.changed(),
            journal,
        }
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
        if let Some((&seat, _)) = self.guests.iter().find(|(_, guest)| guest.secret == secret) {
            return Ok(seat);
        }
        let Some(seat) = self.free_seat() else {
            return Err(Refusal::new(
                "That invite has been used: every seat is taken. If one is yours, `arcade resume` \
                 takes it back; otherwise ask for a new invite.",
            ));
        };
        self.commit(JournalEntry::Sat { name, secret, origin }).map(|()| seat)
    }

    fn free_seat(&self) -> Option<Seat> {
        self.driver.seats(Agent::Peer).into_iter().find(|seat| !self.guests.contains_key(seat))
    }

    pub fn connect(&mut self, seat: Seat, code: &Code, mut outbox: Outbox) {
        let Record { game, setup, .. } = self.driver.referee().record();
        let (game, setup, code) = (game.clone(), setup.clone(), code.clone());
        outbox.send(&Message::Welcome(Welcome { protocol: PROTOCOL, game, setup, code, seat }));
        self.tell(seat, &Message::Error("Your seat has been taken up from elsewhere.".to_owned()));
        // The game has been standing still, and goes on as if it had just begun.
        if self.is_empty() {
            self.driver.stop_clock();
        }
        self.guests
            .get_mut(&seat)
            .into_iter()
            .zip([outbox])
            .for_each(|(guest, outbox)| guest.outbox = Some(outbox));
        self.go_on();
    }

    pub fn connection(&self, seat: Seat) -> Option<u64> {
        Some(self.guests.get(&seat)?.outbox.as_ref()?.connection)
    }

    pub fn disconnect(&mut self, seat: Seat) {
        self.guests.entry(seat).and_modify(|guest| guest.outbox = None);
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
            Ok(()) => self.go_on(),
            Err(why) => self.tell(seat, &Message::Refused(why.to_string())),
        }
    }

    fn play(&mut self, seat: Seat, number: usize, text: String) -> Result<(), Refusal> {
        let expected = self.guests.get(&seat).ok_or_else(no_such_seat)?.moves;
        if number < expected && self.driver.referee().deadline().is_some() {
            return Err(Refusal::new("That came too late, and counted as a pass."));
        }
        if number != expected {
            return Err(Refusal::new(format!(
                "That was move {number}, and your next is move {expected}."
            )));
        }
        self.check_length()?;
        self.driver.submit(seat, vec![text])?;
        self.make_moves_due()
    }

    /// Makes any moves that have come due, and tells everybody how things stand.
    pub fn go_on(&mut self) {
        if self.has_started() && self.make_moves_due().is_err() {
            // What can't be written now is tried again after another wait.
            self.driver.stop_clock();
            self.start_clock();
        }
        self.broadcast();
    }

    fn make_moves_due(&mut self) -> Result<(), Refusal> {
        loop {
            self.start_clock();
            let (now, turn) = (Instant::now(), self.driver.referee().turn());
            let is_awaited = self.guests.keys().any(|&seat| turn.includes(seat));
            let is_running = self.driver.clock().is_some_and(|clock| !clock.has_run_out(now));
            // With the people out of the game, the computers play on at a pace that can be watched.
            if !is_awaited && is_running {
                return Ok(());
            }
            let next = match self.driver.next(now)? {
                Next::Move(entry) => entry,
                Next::Choosing => continue,
                Next::Waiting => match self.move_for_the_absent(turn.seats()) {
                    Some(entry) => entry,
                    None => return Ok(()),
                },
                _ => return Ok(()),
            };
            self.check_length()?;
            self.commit(JournalEntry::Moved(next))?;
        }
    }

    /// Against a clock, those who are here don't wait for those who have dropped.
    fn move_for_the_absent(&self, to_move: &[Seat]) -> Option<Entry> {
        let text = self.driver.referee().deadline()?.default_move;
        let is_here = |seat: &Seat| self.connection(*seat).is_some();
        (self.is_answered && !to_move.iter().any(is_here))
            .then_some(Entry { seat: *to_move.first()?, text })
    }

    /// Each player's own arcade times their move. This clock only keeps silence from stalling it.
    fn start_clock(&mut self) {
        let turn = self.driver.referee().turn();
        let is_awaited =
            self.guests.iter().any(|(seat, guest)| turn.includes(*seat) && guest.outbox.is_some());
        if let Some(deadline) = self.driver.referee().deadline() {
            let slack = if is_awaited { FOR_A_SLOW_LINE } else { Duration::ZERO };
            self.driver.start_clock(Instant::now() + deadline.lead + slack);
        }
    }

    /// When [`Self::go_on`] next has something to do by itself.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.driver.clock().map(|clock| clock.started + clock.deadline.after)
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
            JournalEntry::Dealt(record) => {
                self.driver = deal(*record)?;
                self.round += 1;
                self.guests
                    .values_mut()
                    .flat_map(|guest| &mut guest.outbox)
                    .for_each(|outbox| outbox.heard = 0);
            }
            JournalEntry::Sat { name, secret, origin } => {
                let seat = self.free_seat().ok_or_else(no_such_seat)?;
                let names = &mut self.driver.record_mut().names;
                names.get_mut(seat.index()).ok_or_else(no_such_seat)?.clone_from(&name);
                self.guests.insert(seat, Guest { name, secret, origin, moves: 0, outbox: None });
            }
            JournalEntry::Moved(entry) => {
                let events = self.driver.referee().event_count();
                self.driver.play(&entry)?;
                let is_unseen = self.driver.referee().event_count() == events;
                self.is_answered =
                    is_unseen && (self.is_answered || self.connection(entry.seat).is_some());
                self.guests.entry(entry.seat).and_modify(|guest| guest.moves += 1);
                self.moves += 1;
            }
            JournalEntry::Resigned(seat) => self.driver.change(|referee| referee.resign(seat))?,
            JournalEntry::AskedRematch(seat) => self.driver.ask_rematch(seat),
        }
        Ok(())
    }

    fn broadcast(&mut self) {
        let record = self.driver.referee().record();
        let presence = |seat: Seat| {
            if let computer @ Player::Computer(_) = record.players[seat.index()] {
                return Some(Presence {
                    name: String::new(),
                    connected: true,
                    rematch: false,
                    computer: Some(computer),
                });
            }
            let Guest { name, outbox, .. } = self.guests.get(&seat)?;
            let (connected, rematch) = (outbox.is_some(), self.driver.wants_rematch(seat));
            Some(Presence { name: name.clone(), connected, rematch, computer: None })
        };
        let players: Vec<_> = Seat::all(record.players.len()).map(presence).collect();
        let record = self.is_over().then_some(record);
        let time_limit = self.driver.referee().deadline().map(|deadline| TimeLimit {
            millis: deadline.usual.as_millis() as u32,
            default_move: deadline.default_move,
        });
        for (&seat, guest) in &mut self.guests {
            let Some(outbox) = &mut guest.outbox else { continue };
            let Ok(update) = self.driver.referee().update(seat, outbox.heard) else {
                continue;
            };
            outbox.heard = self.driver.referee().event_count();
            let (players, record) = (players.clone(), record.cloned());
            let state = State {
                round: self.round,
                players,
                number: guest.moves,
                update,
                record,
                time_limit: time_limit.clone(),
            };
            outbox.send(&Message::State(Box::new(state)));
        }
    }

    fn tell(&mut self, seat: Seat, message: &Message) {
        if let Some(outbox) = self.guests.get_mut(&seat).and_then(|guest| guest.outbox.as_mut()) {
            outbox.send(message);
        }
    }

    fn has_started(&self) -> bool {
        self.free_seat().is_none()
    }

    fn is_over(&self) -> bool {
        self.driver.referee().turn().is_over()
    }

    pub fn may_cancel(&self, seat: Seat) -> bool {
        self.guests.keys().next() == Some(&seat) && !self.has_started()
    }

    /// Where its creator was.
    pub fn origin(&self) -> Option<Origin> {
        self.guests.values().next()?.origin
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
        self.guests.values().all(|guest| guest.outbox.is_none())
    }

    pub fn close(mut self, why: &str) {
        Seat::all(Seat::MOST).for_each(|seat| self.tell(seat, &Message::Error(why.to_owned())));
        self.journal.remove();
    }
}

/// A game here has no slow computer and reads no file, so it is given no real folders.
fn deal(mut record: Record) -> Result<Driver, Failure> {
    let game = catalog::find(&record.game)?;
    let prepared = game.prepare(&mut record, &Home::under(Path::new("/dev/null")))?;
    Ok(Driver::new(game, prepared.referee(record)?, Agent::Peer, Runner::default()))
}

fn no_such_seat() -> Refusal {
    Refusal::new("There is no such seat.")
}
