//! The game in progress, as the full screen and lines both see it: one table, which may be here or
//! on a server, and the peers at it if there are any.

mod commands;
pub mod help;
mod local;
mod news;
mod peer_commands;
mod peers;
mod remote;
mod script;
mod table;
#[cfg(test)]
mod tests;
mod transcript;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use self::news::giving_up;
pub use self::peer_commands::{CLAIM, SAY};
pub use self::peers::{Invitation, NetworkFields, Peers};
use self::remote::RemoteTable;
use self::script::TypedLines;
pub use self::script::check_script_target;
use self::table::TableAccess;
pub use self::table::{Answer, TableStep};
use self::transcript::Transcript;
use crate::driver::{Action, Agent, Driver};
use crate::engine::{Aid, Choices, Entry, Failure, Progress, Record, Seat, Secrets, Seed};
use crate::net::Client;
use crate::net::ssh::RoundTrip;
use crate::playable::{AnyGame, Audience, Clock, Passage, Presenter, Roster};
use crate::store::{FileLock, Home, Notices, Permissions, Scratch};

/// What a game is given by the arcade that it is played in.
#[derive(Clone)]
pub struct Facilities {
    pub permissions: Permissions,
    pub notices: Notices,
    pub scratch: Scratch,
    pub round_trip: RoundTrip,
    /// The game is to be written as a test, so the lines that are typed must be kept.
    pub keeps_lines: bool,
}

/// A table, and the presenter that shows it to the people at this keyboard.
pub struct ActiveGame {
    pub game: &'static AnyGame,
    pub presenter: Box<dyn Presenter>,
    /// Its file among the unfinished games, once it has one.
    pub save: Option<FileLock>,
    /// False for a game that was already over when it was opened, or whose end has been counted.
    pub counts: bool,
    /// Its deal is to be noted as met as soon as it is shown.
    pub is_second_meeting: bool,
    table: Box<dyn TableAccess>,
    facilities: Facilities,
    typed: TypedLines,
    /// The file that `save` last wrote.
    saved_as: Option<PathBuf>,
    transcript: Option<Transcript>,
    /// The line that a yes would carry out.
    offer: Option<String>,
    /// The line to carry out once the moves before it have been shown.
    rest: Option<String>,
    /// An undo or a redo has changed the table, and the presenter hasn't heard.
    is_ahead: bool,
    is_unsaved: bool,
    /// Playing time that is still short of a whole second.
    uncounted: Duration,
}

impl ActiveGame {
    pub fn local(
        driver: Driver,
        audience: Audience,
        facilities: Facilities,
    ) -> Result<Self, Failure> {
        let Record { players, names, .. } = driver.record();
        let local: Vec<Seat> = driver.record().people().collect();
        let is_to_move = |seat: &&Seat| driver.referee().turn().includes(**seat);
        let first = local.iter().find(is_to_move).or(local.first()).copied().unwrap_or(Seat::FIRST);
        let roster = Roster { players: players.clone(), names: names.clone(), local };
        let update = driver.referee().update(first.into(), 0)?;
        let mut presenter = driver.prepared().presenter(Audience { roster, ..audience }, update)?;
        presenter.recall(&|| local::earlier_views(&driver))?;
        Ok(Self::new(Box::new(driver), presenter, facilities))
    }

    /// `aids` are those that every game at this table will have.
    pub fn remote(
        client: Client,
        home: Home,
        aids: BTreeSet<Aid>,
        audience: Audience,
        facilities: Facilities,
    ) -> Result<Self, Failure> {
        let (table, presenter) = RemoteTable::join(client, home, aids, audience)?;
        Ok(Self::new(Box::new(table), presenter, facilities))
    }

    fn new(
        table: Box<dyn TableAccess>,
        presenter: Box<dyn Presenter>,
        facilities: Facilities,
    ) -> Self {
        let is_new = table.driver().is_some_and(|driver| driver.record().moves().is_empty());
        Self {
            game: table.game(),
            typed: TypedLines::new(is_new && facilities.keeps_lines),
            counts: !presenter.turn().is_over(),
            is_second_meeting: false,
            presenter,
            table,
            facilities,
            save: None,
            saved_as: None,
            transcript: None,
            offer: None,
            rest: None,
            is_ahead: false,
            is_unsaved: true,
            uncounted: Duration::ZERO,
        }
    }

    /// The people at other keyboards. A table here has none.
    pub fn peers(&self) -> Option<&Peers> {
        self.table.peers()
    }

    /// A table on a server has none here.
    pub fn driver(&self) -> Option<&Driver> {
        self.table.driver()
    }

    /// What is said as the game starts or is taken up again.
    pub fn open(&mut self) -> Vec<Passage> {
        let mut said = self.presenter.open();
        self.add_to_transcript(&said);
        if let Some(peers) = self.table.peers() {
            said.extend(peers.opening(&mut *self.presenter));
        }
        said
    }

    pub fn step(&mut self, now: Instant) -> Result<TableStep, Failure> {
        let step = match std::mem::take(&mut self.is_ahead) {
            true => TableStep::Moved(self.show_to(self.presenter.seat())?),
            false => self.table.step(now, &mut self.presenter)?,
        };
        match &step {
            TableStep::Moved(said) => {
                (self.is_unsaved, self.offer) = (true, None);
                self.add_to_transcript(said);
            }
            TableStep::News(said) => self.add_to_transcript(said),
            TableStep::Rematch => {
                self.game = self.table.game();
                (self.is_unsaved, self.counts, self.offer) = (true, true, None);
            }
            TableStep::Over => self.rest = None,
            TableStep::Person => {
                if let Some(line) = self.rest.take() {
                    return Ok(TableStep::Answered(self.carry_out(&line, None)));
                }
            }
            _ => {}
        }
        Ok(step)
    }

    /// Makes a recorded move, and returns what there is to say about it.
    pub fn replay(&mut self, entry: Entry) -> Result<Vec<Passage>, Failure> {
        if let Some(driver) = self.table.driver_mut() {
            driver.apply(&Action::Moved(entry))?;
        }
        self.show_to(self.presenter.seat())
    }

    /// Brings the presenter up to date with a seat's view, and returns what it says of the news.
    pub fn show_to(&mut self, seat: Seat) -> Result<Vec<Passage>, Failure> {
        let Some(driver) = self.table.driver() else { return Ok(Vec::new()) };
        let saw_otherwise = seat != self.presenter.seat() && self.game.secrets == Secrets::Private;
        let heard = if saw_otherwise { 0 } else { self.presenter.heard() };
        self.presenter.update(driver.referee().update(seat.into(), heard)?)
    }

    fn add_to_transcript(&mut self, said: &[Passage]) {
        if let Some(transcript) = &mut self.transcript
            && let Err(failure) = transcript.add(said)
        {
            self.facilities.notices.add_loss(format!("{failure} The transcript ends there."));
            self.transcript = None;
        }
    }

    /// Takes the place of a game that has been restarted, restored or played again.
    pub fn replace(&mut self, mut next: Self) {
        (next.saved_as, next.transcript) = (self.saved_as.take(), self.transcript.take());
        *self = next;
    }

    /// A network game has none until it is over.
    pub fn record(&self) -> Option<&Record> {
        self.table.record()
    }

    /// The settings that it was dealt with.
    pub fn choices(&self) -> Choices {
        let from_server = self.peers().map(|peers| &peers.client.welcome.setup);
        from_server.or(self.record().map(|record| &record.setup)).cloned().unwrap_or_default()
    }

    /// The record, if it has changed since this was last asked.
    pub fn changed_record(&mut self) -> Option<Record> {
        std::mem::take(&mut self.is_unsaved).then(|| self.record().cloned())?
    }

    pub fn note_aid(&mut self, aid: Aid) {
        self.is_unsaved = true;
        self.table.note_aid(aid);
    }

    pub fn count_time(&mut self, spent: Duration) {
        let spent = self.uncounted + spent;
        self.uncounted = Duration::from_nanos(spent.subsec_nanos().into());
        if let Some(record) = self.table.driver_mut().map(Driver::record_mut) {
            record.seconds = record.seconds.saturating_add(spent.as_secs());
        }
    }

    /// The seed would give a game's secrets away, so until the end it is told only to a player who
    /// knows it anyway, and to a pipe, whose games don't rank.
    pub fn seed(&self) -> Option<Seed> {
        let record = self.record()?;
        let is_known = record.aids.contains(&Aid::ChosenSeed) || self.presenter.audience().piped;
        (is_known || self.game.secrets == Secrets::None || self.is_over()).then_some(record.seed)
    }

    pub fn roster(&self) -> &Roster {
        &self.presenter.audience().roster
    }

    pub fn has_moves_queued(&self) -> bool {
        self.driver().is_some_and(Driver::has_moves_queued)
    }

    /// Whether the next move has a deadline, running or not.
    pub fn is_timed(&self) -> bool {
        self.table.is_timed()
    }

    /// A visitor's clock starts later by the time that the picture and a key spend on the line.
    pub fn start_clock(&mut self, now: Instant) {
        if self.is_timed() {
            self.table.start_clock(now + self.facilities.round_trip.allowance());
        }
    }

    /// It runs only while somebody here has yet to move.
    pub fn clock(&self) -> Option<Clock> {
        self.table.clock().filter(|_| self.awaits_a_person())
    }

    /// Whether any of the people here is still to move.
    pub fn awaits_a_person(&self) -> bool {
        self.presenter.turn().seats().iter().any(|&seat| self.table.takes_moves_from(seat))
    }

    /// Whether the person who is looking could move now.
    pub fn may_move(&self) -> bool {
        let seat = self.presenter.seat();
        self.presenter.turn().includes(seat) && self.table.takes_moves_from(seat)
    }

    /// Whether the people here have all resigned, and left the game to the computers.
    pub fn is_deserted(&self) -> bool {
        let (people, Some(driver)) = (&self.roster().local, self.driver()) else { return false };
        !people.is_empty() && people.iter().all(|&seat| driver.agent(seat) != Some(Agent::Person))
    }

    /// What slow work has reported, which makes it worth a bar.
    pub fn progress(&self) -> Option<(String, f64)> {
        let work = [self.presenter.pending_reply(), self.driver().and_then(Driver::progress)];
        work.into_iter().flatten().find_map(Progress::latest)
    }

    pub fn is_over(&self) -> bool {
        self.presenter.turn().is_over()
    }

    /// Whether a person here has made a move.
    pub fn has_begun(&self) -> bool {
        let moves = self.record().map(Record::moves).unwrap_or_default();
        moves.iter().any(|entry| self.roster().local.contains(&entry.seat))
    }

    /// As they can be typed; none when it isn't this person's turn.
    pub fn moves(&self) -> Vec<String> {
        if self.may_move() { self.presenter.moves() } else { Vec::new() }
    }

    pub fn next_game_label(&self) -> &'static str {
        self.presenter.sequel().map_or("Play again", |sequel| sequel.label)
    }

    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    /// The next game, if it can start at once. If others must agree, they are asked, and
    /// [`Step::Rematch`] comes when they have.
    pub fn rematch(&mut self, seed: Seed) -> Option<Record> {
        if let Some(peers) = self.table.peers_mut() {
            peers.agree_to_next_game();
        }
        Some(self.driver()?.rematch(seed))
    }
}
