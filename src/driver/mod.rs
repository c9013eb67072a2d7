//! Moves a table along, wherever it is and whoever fills its seats.
//!
//! The driver alone decides what happens next: a computer's move, a bot's, the move for a missed
//! deadline, or a departure. Its caller asks what is due and then applies that. Between the two it
//! may show the action, time it or write it down.

mod object;
mod peers;
mod playout;
mod program;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};

pub use self::object::Object;
pub use self::peers::GONE_AFTER;
use self::peers::PeerSeats;
use self::program::ProgramSeat;
pub use self::program::{Entrant, Fault, Program};
use crate::engine::{
    Departure, Entry, Failure, ForfeitReason, Job, Level, Misfit, Player, Progress, Record,
    Refusal, Runner, Seat, Seed,
};
use crate::playable::{AnyGame, Clock, PreparedGame, Referee};

/// What fills a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Somebody at this keyboard.
    Person,
    /// Somebody across a network.
    Peer,
    Computer(Level),
    /// An outside bot.
    Program,
    /// A computer in a seat that is another's. Like a person, it moves after the computers.
    StandIn(Level),
}

impl Agent {
    const STAND_IN: Self = Self::StandIn(Level::Normal);
}

/// Something that happens at a table. A server's journal stores these under their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Moved(Entry),
    /// This ends the game.
    Resigned(Seat),
    /// So does this.
    Forfeited(Seat, ForfeitReason),
    /// The player resigns or forfeits, and a computer takes the seat so that the others play on.
    Left(Seat, Option<ForfeitReason>),
    /// A computer finishes the turn of a peer who is here, but has run out of time.
    Replaced(Seat),
    /// A peer takes over from the computer again.
    Returned(Seat),
}

/// What is due at a table.
#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Do(Action),
    /// A computer or a bot has just begun to choose.
    Choosing,
    /// Slow work is under way, and wakes the loop when it is done.
    Busy,
    /// For a person or a peer, or until [`Driver::wake_at`].
    Waiting,
    Over,
}

/// What slow work comes back with.
enum Finished {
    WarmUp,
    Choice(Entry),
    Answer(Seat, Result<String, Fault>),
}

/// A table, and the agents in its seats.
pub struct Driver {
    prepared: Arc<dyn PreparedGame>,
    referee: Box<dyn Referee>,
    agents: Vec<Agent>,
    programs: Vec<ProgramSeat>,
    peers: PeerSeats,
    runner: Runner,
    work: Option<Job<Result<Finished, Failure>>>,
    is_warm: bool,
    /// Moves that are known to be legal, to be made one at a time.
    queue: VecDeque<Entry>,
    /// A player's leaving or coming back, which happens before any move.
    seat_change: Option<Action>,
    /// When the position was first seen, which is what a deadline counts from.
    shown: Option<Instant>,
}

impl Driver {
    /// Plays the record's moves. Its humans are people at this keyboard.
    pub fn load(
        prepared: Arc<dyn PreparedGame>,
        record: Record,
        runner: Runner,
    ) -> Result<Self, Misfit> {
        let agent = |(player, seat): (&Player, Seat)| match *player {
            _ if record.has_given_up(seat) => Agent::STAND_IN,
            Player::Human => Agent::Person,
            Player::Computer(level) => Agent::Computer(level),
            Player::Program => Agent::Program,
        };
        let agents = record.players.iter().zip(Seat::all(Seat::MOST)).map(agent).collect();
        Ok(Self {
            referee: prepared.referee(record)?,
            prepared,
            agents,
            programs: Vec::new(),
            peers: PeerSeats::default(),
            runner,
            work: None,
            is_warm: false,
            queue: VecDeque::new(),
            seat_change: None,
            shown: None,
        })
    }

    pub fn game(&self) -> &'static AnyGame {
        self.prepared.game()
    }

    pub fn prepared(&self) -> &Arc<dyn PreparedGame> {
        &self.prepared
    }

    pub fn referee(&self) -> &dyn Referee {
        &*self.referee
    }

    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    /// For what a record holds besides the game itself: names, aids and time.
    pub fn record_mut(&mut self) -> &mut Record {
        self.referee.record_mut()
    }

    pub fn agent(&self, seat: Seat) -> Option<Agent> {
        self.agents.get(seat.index()).copied()
    }

    /// Gives a seat to another agent, and drops whatever its last one was about to do.
    pub fn fill(&mut self, seat: Seat, agent: Agent) {
        if let Some(filled) = self.agents.get_mut(seat.index()) {
            *filled = agent;
        }
        self.queue.retain(|queued| queued.seat != seat);
        self.work = None;
    }

    pub fn next(&mut self, now: Instant) -> Result<Next, Failure> {
        self.notice_the_time(now);
        if !self.has_started() {
            return Ok(Next::Waiting);
        }
        self.update_programs()?;
        let next = match self.seat_change.take().or_else(|| self.peer_change_due(now)) {
            Some(action) => Next::Do(action),
            None if self.referee.turn().is_over() => self.end_programs().map(|()| Next::Over)?,
            None if self.is_pausing_for_peers(now) => Next::Waiting,
            None => self.next_move(now)?,
        };
        self.run_move_clocks(now);
        Ok(next)
    }

    /// The next action, if one can be had without waiting. This is for a caller with no screen.
    pub fn due(&mut self, now: Instant) -> Result<Option<Action>, Failure> {
        match self.next(now)? {
            Next::Do(action) => Ok(Some(action)),
            Next::Choosing => self.due(now),
            Next::Busy | Next::Waiting | Next::Over => Ok(None),
        }
    }

    /// Computers go first, so that a record doesn't depend on how quickly they think. Bots go
    /// before people are waited for, so that no clock runs while one thinks.
    fn next_move(&mut self, now: Instant) -> Result<Next, Failure> {
        if let Some(work) = &mut self.work {
            let Some(finished) = work.take() else { return Ok(Next::Busy) };
            self.work = None;
            match finished? {
                Finished::WarmUp => {}
                Finished::Choice(entry) => return Ok(Next::Do(Action::Moved(entry))),
                Finished::Answer(seat, answer) => self.take_answer(seat, answer),
            }
            return self.next(now);
        }
        if !std::mem::replace(&mut self.is_warm, true)
            && self.game().needs_solving(&self.record().players)
            && let Some(warm_up) = self.prepared.long_solve()
        {
            self.start(|progress| warm_up(progress).map(|()| Finished::WarmUp));
            return self.next_move(now);
        }
        let turn = self.referee.turn();
        let to_move = turn.seats().iter().filter_map(|&seat| Some((seat, self.agent(seat)?)));
        let first = to_move.min_by_key(|(_, agent)| match agent {
            Agent::Computer(_) => 0,
            Agent::StandIn(_) => 1,
            Agent::Program => 2,
            Agent::Person | Agent::Peer => 3,
        });
        match first {
            Some((seat, Agent::Computer(level) | Agent::StandIn(level))) => {
                let bot = self.referee.bot(seat, level);
                self.start(|progress| bot(progress).map(Finished::Choice));
                Ok(Next::Choosing)
            }
            Some((seat, Agent::Program)) if self.queue.is_empty() => {
                self.ask_program(seat).map(|()| Next::Choosing)
            }
            _ => {
                let entry = self.queue.pop_front().or_else(|| self.default_move(first?.0, now));
                Ok(entry.map_or(Next::Waiting, |entry| Next::Do(Action::Moved(entry))))
            }
        }
    }

    fn start(
        &mut self,
        work: impl FnOnce(&Progress) -> Result<Finished, Failure> + Send + 'static,
    ) {
        self.work = Some(self.runner.start(work));
    }

    /// The move for a seat that has missed a race's deadline, or whose peer isn't waited for.
    fn default_move(&self, seat: Seat, now: Instant) -> Option<Entry> {
        let clock = self.clock()?;
        let is_due = clock.has_run_out(now) || self.only_the_absent_are_awaited();
        is_due.then_some(Entry { seat, text: clock.deadline.default_move.into() })
    }

    pub fn apply(&mut self, action: &Action) -> Result<(), Refusal> {
        match *action {
            Action::Moved(ref entry) => return self.play(entry),
            Action::Resigned(seat) => self.end_by_departure(seat, None),
            Action::Forfeited(seat, why) => self.end_by_departure(seat, Some(why)),
            Action::Left(seat, forfeit) => self.seat_stand_in(seat, forfeit),
            Action::Replaced(seat) => self.fill(seat, Agent::STAND_IN),
            Action::Returned(seat) => {
                // Coming back undoes an absence, unless the result has been given.
                if !self.referee.turn().is_over() {
                    self.referee.record_mut().left.retain(|departure| departure.seat != seat);
                }
                self.fill(seat, Agent::Peer);
            }
        }
        Ok(())
    }

    fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let events = self.referee.event_count();
        self.referee.play(entry)?;
        let is_seen = self.referee.event_count() != events;
        // One seat's unseen answer leaves the clock running for the others.
        if is_seen {
            self.shown = None;
        }
        if let Some(Agent::StandIn(_)) = self.agent(entry.seat) {
            self.referee.record_mut().stand_ins.insert(entry.seat);
        }
        self.peers.note_move(entry.seat, is_seen);
        Ok(())
    }

    fn seat_stand_in(&mut self, seat: Seat, forfeit: Option<ForfeitReason>) {
        let record = self.referee.record_mut();
        record.left.push(Departure { seat, after: record.moves().len(), forfeit });
        self.fill(seat, Agent::STAND_IN);
    }

    fn end_by_departure(&mut self, seat: Seat, forfeit: Option<ForfeitReason>) {
        let record = self.referee.record_mut();
        (record.resigned, record.forfeit) = (Some(seat), forfeit);
        self.forget_position();
    }

    /// What comes of a player's giving up. The game goes on for as long as two are left in it.
    pub fn departure(&self, seat: Seat, forfeit: Option<ForfeitReason>) -> Action {
        let others = Seat::all(self.agents.len()).filter(|&other| other != seat);
        let staying = others.filter(|&other| !self.record().has_given_up(other)).count();
        match forfeit {
            _ if staying > 1 => Action::Left(seat, forfeit),
            Some(why) => Action::Forfeited(seat, why),
            None => Action::Resigned(seat),
        }
    }

    /// It is the next action that is due.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.referee.turn().is_over() {
            return Err(Refusal::new("The game is over."));
        }
        if self.record().has_given_up(seat) {
            return Err(Refusal::new("You have left this game already."));
        }
        self.seat_change = Some(self.departure(seat, None));
        Ok(())
    }

    /// Takes all of a seat's moves or none, in place of any that it had waiting.
    pub fn submit(&mut self, seat: Seat, moves: Vec<String>) -> Result<(), Refusal> {
        let mut entries = Vec::new();
        for mut text in moves {
            if self.agent(seat) != Some(Agent::Person) {
                text = self.referee.clamp_reported_move(text)?;
            }
            entries.push(Entry { seat, text: text.into() });
        }
        let entries = self.referee.rehearse(&entries)?;
        self.queue.retain(|queued| queued.seat != seat);
        self.queue.extend(entries);
        self.peers.end_pause();
        Ok(())
    }

    pub fn has_moves_queued(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Undoes or redoes.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut dyn Referee) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        change(&mut *self.referee)?;
        self.forget_position();
        Ok(())
    }

    /// Drops whatever was meant for a position that has gone.
    fn forget_position(&mut self) {
        self.work = None;
        self.queue.clear();
        self.shown = None;
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.work.as_ref().map(Job::progress)
    }

    /// The position can be seen from now on. Until this is said no deadline runs, as in a pipe.
    pub fn start_clock(&mut self, now: Instant) {
        self.shown.get_or_insert(now);
    }

    pub fn clock(&self) -> Option<Clock> {
        Some(Clock { started: self.shown?, deadline: self.referee.deadline()? })
    }

    /// The next game for the same players. Its setup leaves out what this record pinned for its
    /// own game.
    pub fn rematch(&self, seed: Seed) -> Record {
        let Record { game, players, names, setup, .. } = self.record();
        let setup = self.game().lasting(setup);
        let mut record = Record::new(game, seed, players.clone(), setup);
        record.names.clone_from(names);
        record
    }
}
