//! One table on the server, and the people at it.
//!
//! Whatever must outlast the server is a [`JournalEntry`], written down and then applied here. The
//! other files decide what to write. Whatever acts on a deadline is told the time, so that tests
//! needn't wait for it.

mod correspondence;
mod deal;
mod hosted;
mod messages;
mod occupants;
mod play;
mod results;
mod series;
mod talk;
#[cfg(test)]
mod tests;
mod visitors;

use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime};

pub use self::deal::{check_players, check_terms};
use self::deal::{deal, first_record};
pub use self::occupants::Applicant;
use self::occupants::{NextGame, Occupant};
use super::ServerKind;
use super::disk::WriteNumber;
use super::journal::{Contents, Journal, JournalEntry};
use super::outbox::Outbox;
use super::standings::Standings;
use crate::driver::{Action, Driver};
use crate::engine::{Failure, Player, Record, Refusal, Runner, Seat, Seed, files};
use crate::net::Code;
use crate::net::wire::{self, Message, Opponent, Proposal, Request, Terms};

const HOUR: Duration = Duration::from_secs(3600);
/// How long a game is kept with nobody connected: while it is being played or a player has yet to
/// see its result, and otherwise.
const KEPT_IN_PLAY: Duration = HOUR.saturating_mul(48);
const KEPT_IDLE: Duration = HOUR;
/// Moves in all of a table's games, which bounds its file and its memory.
const MOST_MOVES: usize = 20_000;

/// A table whose seats are filled by peers and computers.
pub struct Room {
    code: Code,
    kind: ServerKind,
    is_seeded: bool,
    terms: Terms,
    driver: Driver,
    runner: Runner,
    /// Boxed, because a map sets aside room for eleven.
    occupants: BTreeMap<Seat, Box<Occupant>>,
    watchers: Vec<Outbox>,
    /// In all games, the computers' too. A proposal counts as one.
    moves: usize,
    round: usize,
    /// By seat, before this game.
    earlier_wins: [usize; Seat::MOST],
    journal: Journal,
    /// The journal's mark when the host's view was last written down.
    viewed: Option<WriteNumber>,
    last_seen: SystemTime,
    standings: Standings,
    /// Whom the empty seat is kept for, at a challenge.
    opponent: Option<Opponent>,
    /// By correspondence, when the next move's time began, in seconds since 1970.
    moved_at: u64,
}

/// What a server gives each of its tables.
pub struct RoomParts {
    pub code: Code,
    pub journal: Journal,
    pub runner: Runner,
    pub kind: ServerKind,
    /// A test's. Any other table's seeds are secret.
    pub seed: Option<Seed>,
    pub standings: Standings,
}

impl Room {
    pub fn create(
        wanted: &Proposal,
        players: Vec<Player>,
        terms: Terms,
        parts: RoomParts,
    ) -> Result<Self, Refusal> {
        let mut record = first_record(wanted, players, parts.seed.map_or_else(Seed::secret, Ok)?)?;
        let mut room = Self::new(record.clone(), parts)?;
        check_terms(terms, room.driver.game())?;
        if hosted::has_guests(room.kind, &record) {
            record.seed = Seed(0);
        }
        room.journal.append(&JournalEntry::Dealt(Box::new(record)))?;
        if terms != Terms::default() {
            room.commit(JournalEntry::Terms(terms))?;
        }
        Ok(room)
    }

    pub fn reopen(mut parts: RoomParts, contents: Contents) -> Result<Self, Failure> {
        let (path, Contents { entries, secrets }) = (parts.journal.path.clone(), contents);
        let Some(JournalEntry::Dealt(mut record)) = entries.first().cloned() else {
            return Err(files::unusable(&path, "it doesn't start with a game"));
        };
        let has_guests = hosted::has_guests(parts.kind, &record);
        let guests = secrets.get(1..).filter(|_| has_guests).unwrap_or_default();
        if !secrets.is_empty() {
            parts.journal.rewrite(&entries, guests)?;
        }
        if has_guests && !parts.journal.is_sealed() {
            record.seed = Seed::secret()?;
        }
        let mut room = Self::new(*record, parts).map_err(|why| files::unusable(&path, why))?;
        for (entry, line) in entries.into_iter().zip(1..).skip(1) {
            room.apply(entry).map_err(|why| files::unusable_line(&path, line, why))?;
        }
        room.allow_for_downtime(SystemTime::now());
        Ok(room)
    }

    fn new(
        record: Record,
        RoomParts { code, journal, runner, kind, seed, standings }: RoomParts,
    ) -> Result<Self, Failure> {
        let mut driver = deal(record, &runner)?;
        driver.open_to_peers();
        Ok(Self {
            code,
            kind,
            is_seeded: seed.is_some(),
            viewed: None,
            terms: Terms::default(),
            driver,
            runner,
            occupants: BTreeMap::new(),
            watchers: Vec::new(),
            moves: 0,
            round: 1,
            earlier_wins: [0; Seat::MOST],
            last_seen: journal.changed(),
            journal,
            standings,
            opponent: None,
            moved_at: 0,
        })
    }

    /// That of the journal's latest line.
    pub const fn mark(&self) -> WriteNumber {
        self.journal.mark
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
            Request::Start => self.start_with_computers(seat),
            _ if !self.driver.has_started() => Err(Refusal::new(wire::NOT_STARTED)),
            Request::Move { number, text } => self.play(seat, number, text),
            Request::Hint => return self.own_up_to_hint(seat, now),
            Request::Resign => self.driver.resign(seat),
            Request::Claim if self.is_over() => Err(Refusal::new("The game is over.")),
            Request::Claim if self.is_by_correspondence() => Err(Refusal::new(
                "There is nothing to claim. Whoever runs out of days loses by themselves.",
            )),
            Request::Claim => self.claim(now),
            Request::Rematch => self.ask_for(seat, NextGame::Rematch),
            Request::Change(proposal) => self.ask_for(seat, NextGame::Change(proposal)),
        }?;
        // A move or a resignation that can't be written down is refused.
        if let Some(action) = self.driver.due(now)? {
            self.commit(JournalEntry::Action(action))?;
        }
        self.go_on(now);
        Ok(())
    }

    fn check_length(&self) -> Result<(), Refusal> {
        if self.moves + self.round >= MOST_MOVES {
            let why = format!("This table has reached its limit of {MOST_MOVES} moves.");
            return Err(Refusal::new(why));
        }
        Ok(())
    }

    fn commit(&mut self, entry: JournalEntry) -> Result<(), Refusal> {
        use JournalEntry::{Action, Dealt, Filled};
        let was_over = self.is_over();
        let starts_a_turn = matches!(entry, Action(_) | Dealt(_) | Filled {});
        self.journal.append(&entry)?;
        self.apply(entry)?;
        if starts_a_turn && self.is_by_correspondence() {
            self.note_the_date();
        }
        if !was_over && self.is_over() {
            self.note_result();
        }
        Ok(())
    }

    fn apply(&mut self, entry: JournalEntry) -> Result<(), Refusal> {
        match entry {
            JournalEntry::Dealt(record) => self.begin_next(*record)?,
            JournalEntry::Terms(terms) => {
                self.terms = terms;
                self.driver.limit_move_time(terms.clock.map(|it| Duration::from_secs(it.into())));
            }
            JournalEntry::Seated { name, secret_hash, origin, key } => {
                let seat = self.driver.vacant_seat().ok_or_else(no_such_seat)?;
                self.driver.expect(seat, Instant::now());
                let names = &mut self.driver.record_mut().names;
                names.get_mut(seat.index()).ok_or_else(no_such_seat)?.clone_from(&name);
                let occupant = Occupant::new(Applicant { name, origin, key }, secret_hash);
                self.occupants.insert(seat, Box::new(occupant));
            }
            JournalEntry::Challenged(opponent) => self.opponent = Some(opponent),
            JournalEntry::Filled {} => self.seat_computers()?,
            JournalEntry::Dated(seconds) => self.moved_at = seconds,
            JournalEntry::Action(action) => {
                self.driver.apply(&action)?;
                if let Action::Moved(entry) = action {
                    self.occupants.entry(entry.seat).and_modify(|occupant| occupant.moves += 1);
                    self.moves += 1;
                }
            }
            JournalEntry::Rated(seat, rating) => self.occupant(seat)?.rated = Some(rating),
            JournalEntry::SawEnd(seat) => self.occupant(seat)?.has_seen_end = true,
            JournalEntry::Hinted(seat) => {
                let position = self.moves;
                self.occupant(seat)?.hinted_at.push(position);
            }
            JournalEntry::AskedRematch(seat) => self.note_wanted(seat, NextGame::Rematch)?,
            JournalEntry::AskedChange(seat, to) => self.note_wanted(seat, NextGame::Change(to))?,
        }
        Ok(())
    }

    fn occupant(&mut self, seat: Seat) -> Result<&mut Occupant, Refusal> {
        Ok(self.occupants.get_mut(&seat).ok_or_else(no_such_seat)?)
    }

    fn record(&self) -> &Record {
        self.driver.record()
    }

    fn is_over(&self) -> bool {
        self.driver.referee().turn().is_over()
    }

    /// Whether the game goes on without any person's move.
    pub fn awaits_nobody(&self) -> bool {
        self.is_in_play() && !self.occupants.keys().any(|&seat| self.awaits(seat))
    }

    /// Whether the person in this seat is to move.
    fn awaits(&self, seat: Seat) -> bool {
        self.driver.referee().turn().includes(seat) && !self.driver.has_stand_in(seat)
    }

    fn is_result_owed(&self) -> bool {
        self.is_over() && self.occupants.values().any(|occupant| !occupant.has_seen_end)
    }

    fn is_in_play(&self) -> bool {
        self.driver.has_started() && !self.is_over()
    }

    /// When the last player left, if nobody is here and no game is half played.
    pub fn idle_since(&self) -> Option<SystemTime> {
        let is_half_played = !self.is_over() && !self.record().moves().is_empty();
        let is_wanted = is_half_played || self.is_kept_for_days(SystemTime::now());
        (self.is_empty() && !is_wanted).then_some(self.last_seen)
    }

    pub fn is_abandoned(&self, now: SystemTime) -> bool {
        let is_wanted = self.is_in_play() || self.is_result_owed();
        let kept = if is_wanted { KEPT_IN_PLAY } else { KEPT_IDLE };
        self.is_empty() && now > self.last_seen + kept && !self.is_kept_for_days(now)
    }

    pub fn close(mut self, why: &str) {
        self.outboxes().for_each(|outbox| outbox.send(&Message::Error(why.to_owned())));
        self.journal.remove();
    }
}

fn no_such_seat() -> Refusal {
    Refusal::new("There is no such seat.")
}
