//! A table and its computer players, with the game's type erased.

use std::borrow::Borrow;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Cabinet, Mind};
use crate::engine::{
    Chance, Entry, Failure, Misfit, Record, Refusal, Seat, Stream, Table, Task, Turn,
};

/// All that a seat is told after a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    pub seat: Seat,
    pub turn: Turn,
    pub view: Box<RawValue>,
    /// How many events come before `events`. After an undo, fewer than the seat has heard.
    pub after: usize,
    pub events: Vec<Box<RawValue>>,
}

/// A deadline for a person's move. It is in no view: only the local driver learns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Race {
    /// When the rival is seen to answer, if it does.
    pub rival: Option<Duration>,
    /// What is printed then, where there is no screen to show it.
    pub rival_says: &'static str,
    /// When the driver stops waiting and types `forfeit`.
    pub lapse: Duration,
    pub forfeit: &'static str,
}

pub trait Referee: Send {
    fn record(&self) -> &Record;
    fn record_mut(&mut self) -> &mut Record;
    fn turn(&self) -> Turn;
    fn race(&self) -> Option<Race>;
    fn event_count(&self) -> usize;
    /// What to tell a seat that has heard this many events.
    fn update(&self, seat: Seat, heard: usize) -> Result<Update, Failure>;
    fn play(&mut self, entry: &Entry) -> Result<(), Refusal>;
    fn rehearse(&self, entries: &[Entry]) -> Result<(), Refusal>;
    fn resign(&mut self, seat: Seat) -> Result<(), Refusal>;
    fn undo(&mut self) -> Result<(), Refusal>;
    fn redo(&mut self) -> Result<(), Refusal>;
    /// The work of choosing a move, if a computer is to make one.
    fn bot(&self) -> Option<Task<Result<Entry, Failure>>>;
    fn warm_up(&self) -> Task<Result<(), Failure>>;

    /// The same game with everything changed that `seat` can't see.
    #[cfg(test)]
    fn redeal_secrets(&mut self, seat: Seat, chance: &mut Chance);
}

pub(super) struct Seated<G: Cabinet> {
    kit: Arc<G::Kit>,
    table: Table<G>,
}

impl<G: Cabinet> Seated<G> {
    pub(super) fn load(kit: Arc<G::Kit>, record: Record) -> Result<Self, Misfit> {
        Ok(Self { table: Table::load(G::Kit::borrow(&kit), record)?, kit })
    }
}

impl<G: Cabinet> Referee for Seated<G> {
    fn record(&self) -> &Record {
        self.table.record()
    }

    fn record_mut(&mut self) -> &mut Record {
        self.table.record_mut()
    }

    fn turn(&self) -> Turn {
        self.table.turn()
    }

    fn race(&self) -> Option<Race> {
        self.table.game().race()
    }

    fn event_count(&self) -> usize {
        self.table.events().len()
    }

    fn update(&self, seat: Seat, heard: usize) -> Result<Update, Failure> {
        let after = heard.min(self.event_count());
        let events = self.table.events()[after..].iter().map(to_raw_value);
        Ok(Update {
            seat,
            turn: self.turn(),
            view: to_raw_value(&self.table.game().view(seat))?,
            after,
            events: events.collect::<Result<_, _>>()?,
        })
    }

    fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.table.play(entry)
    }

    fn rehearse(&self, entries: &[Entry]) -> Result<(), Refusal> {
        self.table.rehearse(entries)
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.table.resign(seat)
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        self.table.undo()
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        self.table.redo()
    }

    fn bot(&self) -> Option<Task<Result<Entry, Failure>>> {
        let record = self.record();
        let computer = |&seat: &Seat| Some((seat, record.players.get(seat.index())?.level()?));
        let (seat, level) = self.turn().seats().iter().find_map(computer)?;
        let mut chance = Chance::new(record.seed, Stream::Bot(seat, record.moves().len()));
        let view = self.table.game().view(seat);
        let (kit, events) = (Arc::clone(&self.kit), Arc::clone(self.table.events()));
        Some(Box::new(move |progress| {
            let mind =
                Mind { level, seat, view: &view, events: &events, chance: &mut chance, progress };
            Ok(Entry { seat, text: G::bot(&kit, mind)?.to_string() })
        }))
    }

    fn warm_up(&self) -> Task<Result<(), Failure>> {
        let (kit, players) = (Arc::clone(&self.kit), self.record().players.clone());
        Box::new(move |progress| {
            let mut levels = players.iter().filter_map(|player| player.level());
            levels.try_for_each(|level| G::warm_up(&kit, level, progress))
        })
    }

    #[cfg(test)]
    fn redeal_secrets(&mut self, seat: Seat, chance: &mut Chance) {
        self.table.game_mut().redeal_secrets(seat, chance);
    }
}
