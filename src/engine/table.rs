//! A game in progress: the rules' state, its record and its events, always in step.

use std::sync::Arc;

use thiserror::Error;

use super::{
    Aid, Chance, Entry, Failure, Game, Outcome, Record, Refusal, Seat, Stream, Turn, Undo,
};

/// The only holder of a game's state.
pub struct Table<G: Game> {
    game: G,
    record: Record,
    /// Shared, so that a bot on another thread can read them without a copy.
    events: Arc<Vec<G::Event>>,
    /// In a game with undo, the position and the count of events before each move.
    earlier: Vec<(G, usize)>,
    undone: Vec<Entry>,
}

/// A recorded move that the rules refuse, as happens when a story has been rewritten.
#[derive(Clone, Debug, Error)]
#[error("move {}, \"{}\", doesn't fit: {refusal}", .fitting + 1, .entry.text)]
pub struct Misfit {
    /// How many moves before it do fit.
    pub fitting: usize,
    pub entry: Entry,
    pub refusal: Refusal,
}

impl From<Misfit> for Failure {
    fn from(misfit: Misfit) -> Self {
        Self::Failed(misfit.to_string())
    }
}

impl<G: Game> Table<G> {
    /// Deals the game and plays the record's moves, asking no bot.
    pub fn load(setup: &G::Setup, mut record: Record) -> Result<Self, Misfit> {
        let moves = std::mem::take(&mut record.play.moves);
        let resigned = record.resigned.take();
        let mut deal = Chance::new(record.seed, Stream::Deal);
        let mut game = G::new(setup, record.players.len(), &mut deal);
        let events = Arc::new(game.take_opening_events());
        let mut table = Self { game, record, events, earlier: Vec::new(), undone: Vec::new() };
        for (fitting, entry) in moves.into_iter().enumerate() {
            table.apply(&entry).map_err(|refusal| Misfit { fitting, entry, refusal })?;
        }
        table.record.resigned = resigned;
        Ok(table)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    #[cfg(test)]
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// For what a record holds besides the moves: names, aids, time, and who has given up.
    pub fn record_mut(&mut self) -> &mut Record {
        &mut self.record
    }

    pub fn events(&self) -> &Arc<Vec<G::Event>> {
        &self.events
    }

    /// Whoever has given up loses, however their seat fares.
    pub fn turn(&self) -> Turn {
        match self.game.turn() {
            turn if self.record.departures().next().is_none() => turn,
            Turn::Seats(seats) if self.record.resigned.is_none() => Turn::Seats(seats),
            _ => Turn::Over(self.outcome_without(&[])),
        }
    }

    /// The result if the game ended now, with these seats given up too.
    pub fn outcome_without(&self, absent: &[Seat]) -> Outcome {
        let has_stayed = |seat: &Seat| !self.record.has_given_up(*seat) && !absent.contains(seat);
        let mut winners = self.game.turn().outcome().map_or(Vec::new(), |it| it.winners.clone());
        winners.retain(has_stayed);
        if winners.is_empty() {
            let standing = |seat| self.game.standing(seat).filter(|_| has_stayed(&seat));
            winners = Outcome::leaders(self.record.players.len(), standing);
        }
        Outcome { winners, scores: self.game.scores() }
    }

    pub fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.apply(entry)?;
        self.undone.clear();
        Ok(())
    }

    /// These moves as a record would hold them, if they could all be played in turn. So a chain
    /// is all or nothing.
    pub fn rehearse(&self, entries: &[Entry]) -> Result<Vec<Entry>, Refusal> {
        if self.record.resigned.is_some() {
            return Err(over());
        }
        let mut game = self.game.clone();
        let play = |(ahead, &Entry { seat, ref text })| {
            check_turn(&game.turn(), seat)?;
            let mv: G::Move = text.parse()?;
            let canonical = Entry { seat, text: mv.to_string().into() };
            game.play(seat, mv, &mut self.chance(ahead)).map(|_| canonical)
        };
        entries.iter().enumerate().map(play).collect()
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        if G::UNDO == Undo::Never {
            return Err(Refusal::new("Moves can't be taken back in this game."));
        }
        let (game, events) = self.earlier.pop().ok_or(Refusal::new("There is nothing to undo."))?;
        (self.game, self.record.resigned) = (game, None);
        Arc::make_mut(&mut self.events).truncate(events);
        self.undone.extend(self.record.play.moves.pop());
        if G::UNDO == Undo::Counted {
            self.record.undos = self.record.undos.saturating_add(1);
        } else {
            self.record.aids.insert(Aid::Undo);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        let entry = self.undone.pop().ok_or(Refusal::new("There is nothing to redo."))?;
        self.apply(&entry)
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), Refusal> {
        check_turn(&self.turn(), entry.seat)?;
        let mv: G::Move = entry.text.parse()?;
        let canonical = Entry { seat: entry.seat, text: mv.to_string().into() };
        let before = (G::UNDO != Undo::Never).then(|| (self.game.clone(), self.events.len()));
        let mut chance = self.chance(0);
        let events = self.game.play(entry.seat, mv, &mut chance)?;
        self.earlier.extend(before);
        Arc::make_mut(&mut self.events).extend(events);
        self.record.play.moves.push(canonical);
        Ok(())
    }

    fn chance(&self, ahead: usize) -> Chance {
        Chance::new(self.record.seed, Stream::Move(self.record.moves().len() + ahead))
    }
}

fn check_turn(turn: &Turn, seat: Seat) -> Result<(), Refusal> {
    match turn {
        Turn::Over(_) => Err(over()),
        _ if turn.includes(seat) => Ok(()),
        _ => Err(Refusal::new("It isn't your turn.")),
    }
}

fn over() -> Refusal {
    Refusal::new("The game is over.")
}
