//! A table and its computer players, with the game's type erased.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{AnyView, BotInput, Deadline, Playable};
use crate::engine::{
    Chance, Entry, Failure, Level, Misfit, Record, Refusal, Seat, Stream, Table, Task, Turn,
};

/// All that a seat is told after a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    pub seat: Seat,
    pub turn: Turn,
    pub view: AnyView,
    /// How many events come before `events`. After an undo, fewer than the seat has heard.
    pub after: usize,
    pub events: Vec<Box<RawValue>>,
}

/// Holds a game's secrets, plays its moves, and tells each seat what it may know.
pub trait Referee: Send {
    fn record(&self) -> &Record;
    fn record_mut(&mut self) -> &mut Record;
    fn turn(&self) -> Turn;
    fn deadline(&self) -> Option<Deadline>;
    fn event_count(&self) -> usize;
    /// What to tell a seat that has heard this many events.
    fn update(&self, seat: Seat, heard: usize) -> Result<Update, Failure>;
    /// The same for a watcher, who looks on from behind the first seat but sees no secret.
    fn update_for_watchers(&self, heard: usize) -> Result<Update, Failure>;
    fn play(&mut self, entry: &Entry) -> Result<(), Refusal>;
    fn rehearse(&self, entries: &[Entry]) -> Result<Vec<Entry>, Refusal>;
    /// A peer's move, as far as it is believed.
    fn believe(&self, text: &str) -> Result<String, Refusal>;
    fn resign(&mut self, seat: Seat) -> Result<(), Refusal>;
    fn undo(&mut self) -> Result<(), Refusal>;
    fn redo(&mut self) -> Result<(), Refusal>;
    /// Takes moves back as far as a place that is fit to go on from.
    fn rewind_to_checkpoint(&mut self);
    /// The work of choosing a move for a seat.
    fn bot(&self, seat: Seat, level: Level) -> Task<Result<Entry, Failure>>;
    fn warm_up(&self) -> Task<Result<(), Failure>>;

    /// The same game with everything changed that `seat` can't see.
    #[cfg(test)]
    fn redeal_secrets(&mut self, seat: Seat, chance: &mut Chance);
}

pub(super) struct TypedReferee<G: Playable> {
    setup: Arc<G::Setup>,
    table: Table<G>,
}

impl<G: Playable> TypedReferee<G> {
    pub(super) fn load(setup: Arc<G::Setup>, record: Record) -> Result<Self, Misfit> {
        Ok(Self { table: Table::load(&*setup, record)?, setup })
    }
}

impl<G: Playable> Referee for TypedReferee<G> {
    fn record(&self) -> &Record {
        self.table.record()
    }

    fn record_mut(&mut self) -> &mut Record {
        self.table.record_mut()
    }

    fn turn(&self) -> Turn {
        self.table.turn()
    }

    fn deadline(&self) -> Option<Deadline> {
        G::EXTRAS.deadline?(self.table.game())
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
            view: AnyView::new(self.table.game().view(seat)),
            after,
            events: events.collect::<Result<_, _>>()?,
        })
    }

    fn update_for_watchers(&self, heard: usize) -> Result<Update, Failure> {
        let view = AnyView::new((G::EXTRAS.watchers_view)(self.table.game()));
        Ok(Update { view, ..self.update(Seat::FIRST, heard)? })
    }

    fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.table.play(entry)
    }

    fn rehearse(&self, entries: &[Entry]) -> Result<Vec<Entry>, Refusal> {
        self.table.rehearse(entries)
    }

    fn believe(&self, text: &str) -> Result<String, Refusal> {
        Ok((G::EXTRAS.from_peer)(text.parse()?).to_string())
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.table.resign(seat)
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        (G::EXTRAS.can_undo)(self.table.game())?;
        self.table.undo()
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        self.table.redo()
    }

    fn rewind_to_checkpoint(&mut self) {
        while !(G::EXTRAS.is_checkpoint)(self.table.game()) && self.table.undo().is_ok() {}
    }

    fn bot(&self, seat: Seat, level: Level) -> Task<Result<Entry, Failure>> {
        let record = self.record();
        let mut chance = Chance::new(record.seed, Stream::Bot(seat, record.moves().len()));
        let view = self.table.game().view(seat);
        let (setup, events) = (Arc::clone(&self.setup), Arc::clone(self.table.events()));
        Box::new(move |progress| {
            let input = BotInput {
                level,
                seat,
                view: &view,
                events: &events,
                chance: &mut chance,
                progress,
            };
            Ok(Entry { seat, text: G::bot(&setup, input)?.to_string() })
        })
    }

    fn warm_up(&self) -> Task<Result<(), Failure>> {
        let (setup, players) = (Arc::clone(&self.setup), self.record().players.clone());
        Box::new(move |progress| {
            let mut levels = players.iter().filter_map(|player| player.level());
            levels.try_for_each(|level| (G::EXTRAS.warm_up)(&setup, level, progress))
        })
    }

    #[cfg(test)]
    fn redeal_secrets(&mut self, seat: Seat, chance: &mut Chance) {
        self.table.game_mut().redeal_secrets(seat, chance);
    }
}
