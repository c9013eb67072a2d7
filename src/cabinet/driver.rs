//! Moves a table along: who is to move, the computer's turn, the deadline and the rematch.
//!
//! The full screen, lines, `match` and the server each ask [`Driver::next`] what is due, and make
//! the move with [`Driver::play`]. Between the two they may show it, time it or write it down.

use std::collections::VecDeque;
use std::time::Instant;

use super::{AnyGame, Clock, Referee, setting};
use crate::engine::{
    Entry, Failure, Job, Level, Player, Progress, Record, Refusal, Runner, Seat, Seed,
};

/// What fills a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Somebody at this keyboard.
    Person,
    /// Somebody across a network.
    Peer,
    Computer(Level),
    /// An outside bot. Its moves are submitted, as a person's are.
    Program,
}

/// What is due at a table.
#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Move(Entry),
    /// A computer has just begun to choose.
    Choosing,
    /// Slow work is under way, and wakes the loop when it is done.
    Busy,
    /// For a person, a peer or an outside bot.
    Waiting,
    Over,
}

/// A table, and the agents in its seats.
pub struct Driver {
    game: &'static AnyGame,
    referee: Box<dyn Referee>,
    agents: Vec<Agent>,
    runner: Runner,
    /// A computer's choice, or the warming up that comes before the first, which has no move.
    work: Option<Job<Result<Option<Entry>, Failure>>>,
    is_warm: bool,
    /// Moves that are known to be legal, to be made one at a time.
    queue: VecDeque<Entry>,
    shown: Option<Instant>,
}

impl Driver {
    /// `humans` fills every seat that the record gives to a human.
    pub fn new(
        game: &'static AnyGame,
        referee: Box<dyn Referee>,
        humans: Agent,
        runner: Runner,
    ) -> Self {
        let agent = |player: &Player| match *player {
            Player::Human => humans,
            Player::Computer(level) => Agent::Computer(level),
            Player::Program => Agent::Program,
        };
        let agents: Vec<Agent> = referee.record().players.iter().map(agent).collect();
        let is_warm = referee.turn().is_over() || agents.iter().all(|agent| *agent == humans);
        let queue = VecDeque::new();
        Self { game, referee, agents, runner, work: None, is_warm, queue, shown: None }
    }

    pub fn game(&self) -> &'static AnyGame {
        self.game
    }

    pub fn referee(&self) -> &dyn Referee {
        &*self.referee
    }

    /// For what a record holds besides the game itself: names, aids and time.
    pub fn record_mut(&mut self) -> &mut Record {
        self.referee.record_mut()
    }

    pub fn seats(&self, of: Agent) -> Vec<Seat> {
        Seat::all(self.agents.len()).filter(|seat| self.agents[seat.index()] == of).collect()
    }

    /// Gives a seat to another agent, and drops whatever its last one was about to do.
    pub fn fill(&mut self, seat: Seat, agent: Agent) {
        self.agents.get_mut(seat.index()).into_iter().for_each(|filled| *filled = agent);
        self.queue.retain(|queued| queued.seat != seat);
        self.work = None;
    }

    /// Computers go first, so that a record doesn't depend on how quickly they think.
    pub fn next(&mut self, now: Instant) -> Result<Next, Failure> {
        if let Some(work) = &mut self.work {
            let Some(done) = work.take() else { return Ok(Next::Busy) };
            self.work = None;
            if let Some(entry) = done? {
                return Ok(Next::Move(entry));
            }
        }
        if !std::mem::replace(&mut self.is_warm, true) {
            let warm_up = self.referee.warm_up();
            self.work = Some(self.runner.start(|progress| warm_up(progress).map(|()| None)));
            return self.next(now);
        }
        let turn = self.referee.turn();
        for &seat in turn.seats() {
            if let Some(&Agent::Computer(level)) = self.agents.get(seat.index()) {
                let bot = self.referee.bot(seat, level);
                self.work = Some(self.runner.start(|progress| bot(progress).map(Some)));
                return Ok(Next::Choosing);
            }
        }
        let Some(&seat) = turn.seats().first() else { return Ok(Next::Over) };
        let late = self.clock().filter(|clock| clock.has_run_out(now));
        let late = late.map(|clock| Entry { seat, text: clock.deadline.default_move });
        Ok(self.queue.pop_front().or(late).map_or(Next::Waiting, Next::Move))
    }

    pub fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let events = self.referee.event_count();
        self.referee.play(entry)?;
        // One seat's unseen answer leaves the clock running for the others.
        self.shown.take_if(|_| self.referee.event_count() != events);
        Ok(())
    }

    /// Takes all of a seat's moves or none, in place of any that it had waiting.
    pub fn submit(&mut self, seat: Seat, moves: Vec<String>) -> Result<(), Refusal> {
        let is_peer = self.agents.get(seat.index()) == Some(&Agent::Peer);
        let entry = |text: String| {
            Ok(Entry { seat, text: if is_peer { self.referee.believe(&text)? } else { text } })
        };
        let entries = moves.into_iter().map(entry).collect::<Result<Vec<_>, Refusal>>()?;
        let entries = self.referee.rehearse(&entries)?;
        self.queue.retain(|queued| queued.seat != seat);
        self.queue.extend(entries);
        Ok(())
    }

    pub fn has_moves_queued(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Undoes, redoes or resigns, and drops whatever was meant for the position that has gone.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut dyn Referee) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        change(&mut *self.referee)?;
        (self.work, self.queue, self.shown) = Default::default();
        Ok(())
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.work.as_ref().map(Job::progress)
    }

    /// The position can be seen from now on. Until this is said no deadline runs, as in a pipe.
    pub fn start_clock(&mut self, now: Instant) {
        self.shown.get_or_insert(now);
    }

    pub fn stop_clock(&mut self) {
        self.shown = None;
    }

    pub fn clock(&self) -> Option<Clock> {
        Some(Clock { started: self.shown?, deadline: self.referee.deadline()? })
    }

    /// The next game for the same players. Its setup leaves out what this record pinned for its
    /// own game.
    pub fn rematch(&self, seed: Seed) -> Record {
        let Record { game, players, names, setup, .. } = self.referee.record();
        let setup = setting::declared(self.game.info.settings, setup);
        let mut record = Record::new(game, seed, players.clone(), setup);
        record.names.clone_from(names);
        record
    }
}
