//! One game as a front end sees it. Only this folder knows whether its table is here or on a server.

mod commands;
mod company;
mod news;
mod remote;
mod script;
mod table_commands;
mod transcript;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::commands::Answer;
pub use self::company::{Invitation, Network};
use self::remote::{Dealt, Remote};
use self::script::TypedLines;
pub use self::script::check_script_target;
pub use self::table_commands::{CLAIM, SAY};
use self::transcript::Transcript;
use super::program::{Forfeit, ProgramSeats};
use super::{Permissions, Visit};
use crate::cabinet::{
    Agent, AnyGame, Clock, Driver, Next, Passage, PreparedGame, Presenter, Referee, Roster,
};
use crate::engine::{Entry, Failure, Progress, Record, Seat, Seed};
use crate::net::Client;
use crate::net::ssh::RoundTrip;
use crate::store::{Claim, Notices};

/// A table, and the presenter that shows it to the people at this keyboard.
pub struct Round {
    pub game: &'static AnyGame,
    pub prepared: Arc<dyn PreparedGame>,
    pub presenter: Box<dyn Presenter>,
    /// Its file among the unfinished games, once it has one.
    pub save: Option<Claim>,
    /// False for a game that was already over when it was opened, or whose end has been counted.
    pub counts: bool,
    table: Table,
    programs: ProgramSeats,
    typed: TypedLines,
    permissions: Permissions,
    round_trip: RoundTrip,
    notices: Notices,
    /// The file that `save` last wrote.
    saved_as: Option<PathBuf>,
    transcript: Option<Transcript>,
    /// The line that a yes would carry out.
    offer: Option<String>,
    /// The line to carry out once the moves before it have been shown.
    rest: Option<String>,
    /// The table has changed other than by a move, and the presenter hasn't heard.
    is_ahead: bool,
    is_unsaved: bool,
    /// Playing time that is still short of a whole second.
    uncounted: Duration,
}

enum Table {
    Local(Driver),
    Remote(Box<Remote>),
}

/// What happens next.
pub enum Step {
    /// The position has changed, and this is what to say about it.
    Moved(Vec<Passage>),
    /// Somebody has come, gone or spoken.
    News(Vec<Passage>),
    /// The person here is wanted, after a wait.
    Bell,
    /// What came of a line some time after it was entered.
    Answered(Answer),
    /// The table's next game has begun in this same round.
    Rematch,
    /// A computer has just begun to choose.
    Choosing,
    /// Slow work or a server owes us an answer, and will wake the loop with it.
    Busy,
    /// Another person at this keyboard is to move: see [`Round::show_to`].
    HandOver(Seat),
    Person,
    /// For somebody at another keyboard.
    Waiting,
    Over,
}

impl Round {
    pub fn local(
        visit: &Visit,
        game: &'static AnyGame,
        prepared: Arc<dyn PreparedGame>,
        referee: Box<dyn Referee>,
    ) -> Result<Self, Failure> {
        let driver = Driver::new(game, referee, Agent::Person, visit.runner.clone());
        let (referee, people) = (driver.referee(), driver.seats(Agent::Person));
        let to_move = referee.turn().seats().iter().copied().find(|seat| people.contains(seat));
        let first =
            referee.update(to_move.or(people.first().copied()).unwrap_or(Seat::FIRST), 0)?;
        let Record { players, names, .. } = referee.record();
        let roster = Roster { players: players.clone(), names: names.clone(), local: people };
        let mut audience = visit.audience();
        audience.set_roster(roster, &*prepared);
        let presenter = prepared.presenter(audience, first)?;
        Ok(Self::new(visit, game, prepared, presenter, Table::Local(driver)))
    }

    pub fn remote(visit: &Visit, client: Client) -> Result<Self, Failure> {
        let mut remote = Remote::new(client, visit.home.clone())?;
        let Dealt { game, prepared, presenter } = remote.deal(visit.audience())?;
        remote.tell_what_was_missed(presenter.audience());
        Ok(Self::new(visit, game, prepared, presenter, Table::Remote(Box::new(remote))))
    }

    fn new(
        visit: &Visit,
        game: &'static AnyGame,
        prepared: Arc<dyn PreparedGame>,
        presenter: Box<dyn Presenter>,
        table: Table,
    ) -> Self {
        let is_new = matches!(&table, Table::Local(it) if it.referee().record().moves().is_empty());
        let (programs, runner) = (visit.programs.clone(), visit.runner.clone());
        Self {
            programs: ProgramSeats::new(programs, Arc::clone(&prepared), runner),
            typed: TypedLines::new(is_new && visit.options.script.is_some()),
            counts: !presenter.turn().is_over(),
            game,
            prepared,
            presenter,
            table,
            permissions: visit.permissions,
            round_trip: visit.round_trip(),
            notices: visit.notices.clone(),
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

    pub fn step(&mut self, now: Instant) -> Result<Step, Failure> {
        let seat = self.presenter.seat();
        let step = match &mut self.table {
            Table::Remote(remote) => {
                let step = remote.step(now, &mut *self.presenter, &*self.prepared)?;
                if let Step::Rematch = step {
                    Dealt { game: self.game, prepared: self.prepared, presenter: self.presenter } =
                        remote.deal(self.presenter.audience().clone())?;
                }
                step
            }
            Table::Local(_) if std::mem::take(&mut self.is_ahead) => {
                Step::Moved(self.show_to(seat)?)
            }
            Table::Local(_)
                if self.programs.forfeited.is_some() && !self.presenter.turn().is_over() =>
            {
                Step::Moved(self.show_to(seat)?)
            }
            Table::Local(driver) => {
                match (self.programs.next(driver, now)?, self.presenter.turn().seats()) {
                    (Next::Move(entry), _) => Step::Moved(self.play(&entry)?),
                    (Next::Choosing, _) => Step::Choosing,
                    (Next::Busy, _) => Step::Busy,
                    (Next::Waiting, [next, ..]) if *next != seat => Step::HandOver(*next),
                    (Next::Waiting, _) => Step::Person,
                    (Next::Over, _) => Step::Over,
                }
            }
        };
        match step {
            Step::Moved(_) | Step::Rematch => (self.is_unsaved, self.offer) = (true, None),
            Step::Over => self.rest = None,
            _ => {}
        }
        if let Step::Moved(said) | Step::News(said) = &step {
            self.add_to_transcript(said);
        }
        self.counts |= matches!(step, Step::Rematch);
        let rest = self.rest.take_if(|_| matches!(step, Step::Person));
        Ok(rest.map_or(step, |line| Step::Answered(self.carry_out(&line, None))))
    }

    /// Makes a move that is due, or a recorded one, and returns what there is to say about it.
    pub fn play(&mut self, entry: &Entry) -> Result<Vec<Passage>, Failure> {
        self.driver_mut().map_or(Ok(()), |driver| driver.play(entry))?;
        self.show_to(self.presenter.seat())
    }

    /// Brings the presenter up to date with a seat's view, and returns what it says of the news.
    pub fn show_to(&mut self, seat: Seat) -> Result<Vec<Passage>, Failure> {
        let Table::Local(driver) = &self.table else { return Ok(Vec::new()) };
        self.presenter.update(driver.referee().update(seat, self.presenter.heard())?)
    }

    /// Why the seat that has resigned was made to, if it was a bot's.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.programs.forfeited.as_ref().map(|(_, why)| why)
    }

    fn add_to_transcript(&mut self, said: &[Passage]) {
        if let Some(Err(failure)) = self.transcript.as_mut().map(|transcript| transcript.add(said))
        {
            self.notices.add(format!("{failure} The transcript ends there."));
            self.transcript = None;
        }
    }

    /// Takes the place of a game that has been restarted, restored or played again.
    pub fn replace(&mut self, mut next: Self) {
        (next.saved_as, next.transcript) = (self.saved_as.take(), self.transcript.take());
        *self = next;
    }

    fn driver(&self) -> Option<&Driver> {
        if let Table::Local(driver) = &self.table { Some(driver) } else { None }
    }

    fn driver_mut(&mut self) -> Option<&mut Driver> {
        if let Table::Local(driver) = &mut self.table { Some(driver) } else { None }
    }

    fn client(&self) -> Option<&Client> {
        if let Table::Remote(remote) = &self.table { Some(&remote.client) } else { None }
    }

    /// A network game has none until it is over.
    pub fn record(&self) -> Option<&Record> {
        match &self.table {
            Table::Local(driver) => Some(driver.referee().record()),
            Table::Remote(remote) => remote.record.as_ref(),
        }
    }

    /// The record, if it has changed since this was last asked.
    pub fn changed_record(&mut self) -> Option<Record> {
        std::mem::take(&mut self.is_unsaved).then(|| self.record().cloned())?
    }

    pub fn count_time(&mut self, spent: Duration) {
        let spent = self.uncounted + spent;
        self.uncounted = Duration::from_nanos(spent.subsec_nanos().into());
        if let Some(record) = self.driver_mut().map(Driver::record_mut) {
            record.seconds = record.seconds.saturating_add(spent.as_secs());
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        self.record().map(|record| record.seed)
    }

    pub fn roster(&self) -> &Roster {
        &self.presenter.audience().roster
    }

    pub fn has_moves_queued(&self) -> bool {
        self.driver().is_some_and(Driver::has_moves_queued)
    }

    /// Whether the next move has a deadline, running or not.
    pub fn is_timed(&self) -> bool {
        match &self.table {
            Table::Local(driver) => driver.referee().deadline().is_some(),
            Table::Remote(remote) => remote.client.state.time_limit.is_some(),
        }
    }

    /// A visitor's clock starts later by the time that the picture and a key spend on the line.
    pub fn start_clock(&mut self, now: Instant) {
        let now = if self.is_timed() { now + self.round_trip.allowance() } else { now };
        match &mut self.table {
            Table::Local(driver) => driver.start_clock(now),
            Table::Remote(remote) => _ = remote.shown.get_or_insert(now),
        }
    }

    /// It runs only while somebody here has yet to move.
    pub fn clock(&self) -> Option<Clock> {
        match &self.table {
            _ if !self.awaits_a_person() => None,
            Table::Local(driver) => driver.clock(),
            Table::Remote(remote) => remote.clock(),
        }
    }

    /// Whether any of the people here is still to move.
    pub fn awaits_a_person(&self) -> bool {
        let is_ready = !matches!(&self.table, Table::Remote(remote) if !remote.is_ready());
        is_ready && self.roster().local.iter().any(|&seat| self.presenter.turn().includes(seat))
    }

    /// What slow work has reported, which makes it worth a bar.
    pub fn progress(&self) -> Option<(String, f64)> {
        let work = [self.presenter.thought(), self.driver().and_then(Driver::progress)];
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

    /// Whether the person who is looking could move now.
    pub fn may_move(&self) -> bool {
        let seat = self.presenter.seat();
        self.awaits_a_person()
            && self.presenter.turn().includes(seat)
            && self.roster().local.contains(&seat)
    }

    /// As they can be typed; none when it isn't this person's turn.
    pub fn moves(&self) -> Vec<String> {
        if self.may_move() { self.presenter.moves() } else { Vec::new() }
    }

    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    /// The next game, if it can start at once. If others must agree, they are asked, and
    /// [`Step::Rematch`] comes when they have.
    pub fn rematch(&mut self, seed: Seed) -> Option<Record> {
        self.agree_to_another();
        Some(self.driver()?.rematch(seed))
    }
}
