//! One game as a front end sees it, the same whether its table is here or on a server.

mod lines;
mod local;
mod remote;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::lines::{Answer, Errand};
use self::local::Local;
use self::remote::Remote;
use super::{Plan, Visit};
use crate::cabinet::{AnyGame, Audience, Passage, PreparedGame, Presenter, Race, Referee, Roster};
use crate::catalog;
use crate::engine::{Entry, Failure, Player, Record, Refusal, Seat, Seed, Task};
use crate::net::Client;

pub struct Round {
    pub game: &'static AnyGame,
    pub kit: Arc<dyn PreparedGame>,
    pub presenter: Box<dyn Presenter>,
    /// Its file among the unfinished games, once it has one.
    pub save: Option<PathBuf>,
    /// False for a game that was already over when it was opened, or whose end has been counted.
    pub counts: bool,
    host: Host,
    /// The line that a yes would carry out.
    offer: Option<String>,
    is_changed: bool,
}

enum Host {
    Local(Local),
    Remote(Box<Remote>),
}

/// What happens next.
pub enum Step {
    /// The position has changed, and this is what to say about it.
    Moved(Vec<Passage>),
    /// Somebody has come or gone.
    News(Vec<Passage>),
    /// The server turned a line down.
    Refused(Refusal),
    /// A rematch has begun in this same round.
    Rematch,
    /// Run this, and give its move to [`Round::play`].
    Bot(Task<Result<Entry, Failure>>),
    /// Another person at this keyboard is to move: see [`Round::show_to`].
    HandOver(Seat),
    Person,
    /// For the server or for somebody at another keyboard.
    Waiting,
    Over,
}

impl Round {
    pub fn local(
        visit: &Visit,
        game: &'static AnyGame,
        kit: Arc<dyn PreparedGame>,
        referee: Box<dyn Referee>,
    ) -> Result<Self, Failure> {
        let Record { players, names, .. } = referee.record();
        let is_person = |seat: &Seat| players[seat.index()] == Player::Human;
        let people: Vec<Seat> = Seat::all(players.len()).filter(is_person).collect();
        let to_move = referee.turn().seats().iter().copied().find(|seat| people.contains(seat));
        let first =
            referee.update(to_move.or(people.first().copied()).unwrap_or(Seat::FIRST), 0)?;
        let roster = roster(&*kit, players.clone(), names, people);
        let presenter = kit.presenter(audience(visit, roster), first)?;
        Ok(Self::new(game, kit, presenter, Host::Local(Local::new(referee))))
    }

    pub fn remote(visit: &Visit, client: Client) -> Result<Self, Failure> {
        let game = catalog::find(&client.welcome.game)?;
        let remote = Remote::new(client, game)?;
        let kit = game.prepare(&mut remote.blank_record(), &visit.home)?;
        let first = remote.client.state.update.clone();
        let presenter = kit.presenter(audience(visit, remote.roster(&*kit)), first)?;
        Ok(Self::new(game, kit, presenter, Host::Remote(Box::new(remote))))
    }

    fn new(
        game: &'static AnyGame,
        kit: Arc<dyn PreparedGame>,
        presenter: Box<dyn Presenter>,
        host: Host,
    ) -> Self {
        let counts = !presenter.turn().is_over();
        Self { game, kit, presenter, host, counts, save: None, offer: None, is_changed: true }
    }

    pub fn step(&mut self) -> Result<Step, Failure> {
        let step = match &mut self.host {
            Host::Local(local) => local.step(&mut *self.presenter)?,
            Host::Remote(remote) => remote.step(&mut self.presenter, &*self.kit)?,
        };
        if matches!(step, Step::Moved(_) | Step::Rematch) {
            (self.is_changed, self.offer) = (true, None);
        }
        self.counts |= matches!(step, Step::Rematch);
        Ok(step)
    }

    /// Makes a computer's move, or a recorded one, at the next step.
    pub fn play(&mut self, entry: Entry) {
        if let Host::Local(local) = &mut self.host {
            local.queue.push_back(entry);
        }
    }

    pub fn has_moves_queued(&self) -> bool {
        matches!(&self.host, Host::Local(local) if !local.queue.is_empty())
    }

    /// Whether an undo or a resignation has yet to be stepped through.
    pub fn has_changed_course(&self) -> bool {
        matches!(&self.host, Host::Local(local) if local.is_ahead)
    }

    pub fn show_to(&mut self, seat: Seat) -> Result<(), Failure> {
        if let Host::Local(local) = &self.host {
            self.presenter.update(local.referee.update(seat, self.presenter.heard())?)?;
        }
        Ok(())
    }

    fn referee(&self) -> Option<&dyn Referee> {
        match &self.host {
            Host::Local(local) => Some(&*local.referee),
            Host::Remote(_) => None,
        }
    }

    pub fn client(&self) -> Option<&Client> {
        match &self.host {
            Host::Local(_) => None,
            Host::Remote(remote) => Some(&remote.client),
        }
    }

    /// A network game has none until it is over.
    pub fn record(&self) -> Option<&Record> {
        match &self.host {
            Host::Local(local) => Some(local.referee.record()),
            Host::Remote(remote) => remote.record.as_ref(),
        }
    }

    /// The record, if it has changed since this was last asked.
    pub fn changed_record(&mut self) -> Option<Record> {
        std::mem::take(&mut self.is_changed).then(|| self.record().cloned())?
    }

    pub fn add_seconds(&mut self, seconds: u64) {
        if let Host::Local(local) = &mut self.host {
            let record = local.referee.record_mut();
            record.seconds = record.seconds.saturating_add(seconds);
        }
    }

    pub fn plan(&self) -> Plan {
        match &self.host {
            Host::Local(local) => Plan::like(self.game, local.referee.record()),
            Host::Remote(remote) => Plan::like(self.game, &remote.blank_record()),
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        self.record().map(|record| record.seed)
    }

    pub fn roster(&self) -> &Roster {
        &self.presenter.audience().roster
    }

    pub fn race(&self) -> Option<Race> {
        self.referee()?.race()
    }

    pub fn warm_up(&self) -> Option<Task<Result<(), Failure>>> {
        self.referee().filter(|_| !self.is_over()).map(Referee::warm_up)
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
        let is_ready =
            self.client().is_none_or(|client| client.has_started() && !client.is_waiting());
        is_ready && self.presenter.turn().includes(seat) && self.roster().local.contains(&seat)
    }

    /// As they can be typed; none when it isn't this person's turn.
    pub fn moves(&self) -> Vec<String> {
        if self.may_move() { self.presenter.moves() } else { Vec::new() }
    }

    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    pub fn ask_rematch(&mut self) {
        if let Host::Remote(remote) = &mut self.host {
            remote.client.ask(crate::net::wire::Request::Rematch);
        }
    }
}

fn roster(
    kit: &dyn PreparedGame,
    players: Vec<Player>,
    names: &[String],
    local: Vec<Seat>,
) -> Roster {
    let name = |seat: Seat| {
        let given = names.get(seat.index()).filter(|name| !name.is_empty()).cloned();
        given.or_else(|| kit.seat_name(seat)).unwrap_or_default()
    };
    Roster { names: Seat::all(players.len()).map(name).collect(), players, local }
}

fn audience(visit: &Visit, roster: Roster) -> Audience {
    let (piped, on_screen) = (visit.surroundings.piped, visit.is_full_screen);
    Audience {
        roster,
        glyphs: visit.theme().glyphs,
        piped,
        on_screen,
        runner: visit.runner.clone(),
    }
}
