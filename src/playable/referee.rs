//! A table and its computer players, with the game's type erased.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{AnyView, BotInput, Deadline, Playable};
use crate::engine::{
    Chance, Entry, Failure, Level, Misfit, Outcome, Record, Refusal, Seat, Stream, Table, Task,
    Turn, Viewer,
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
    /// See [`Table::outcome_without`].
    fn outcome_without(&self, absent: &[Seat]) -> Outcome;
    fn partner(&self, seat: Seat) -> Option<Seat>;
    fn deadline(&self) -> Option<Deadline>;
    fn event_count(&self) -> usize;
    /// What to tell somebody who has heard this many events. A watcher sits behind the first seat.
    fn update(&self, viewer: Viewer, heard: usize) -> Result<Update, Failure>;
    fn play(&mut self, entry: &Entry) -> Result<(), Refusal>;
    fn rehearse(&self, entries: &[Entry]) -> Result<Vec<Entry>, Refusal>;
    /// See [`super::Race::clamp_reported_move`].
    fn clamp_reported_move(&self, text: String) -> Result<String, Refusal>;
    fn undo(&mut self) -> Result<(), Refusal>;
    fn redo(&mut self) -> Result<(), Refusal>;
    /// Takes moves back as far as a place that is fit to go on from.
    fn rewind_to_checkpoint(&mut self);
    /// The work of choosing a move for a seat.
    fn bot(&self, seat: Seat, level: Level) -> Task<Result<Entry, Failure>>;
    /// Any legal move of a seat that may move.
    fn any_move(&self, seat: Seat, chance: &mut Chance) -> Option<Entry>;

    #[cfg(test)]
    fn redeal_secrets(&mut self, viewer: Viewer, chance: &mut Chance);
    #[cfg(test)]
    fn secret_words(&self, viewer: Viewer) -> Vec<String>;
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

    fn outcome_without(&self, absent: &[Seat]) -> Outcome {
        self.table.outcome_without(absent)
    }

    fn partner(&self, seat: Seat) -> Option<Seat> {
        self.table.game().partner(seat)
    }

    fn deadline(&self) -> Option<Deadline> {
        (G::RACE?.deadline)(self.table.game())
    }

    fn event_count(&self) -> usize {
        self.table.events().len()
    }

    fn update(&self, viewer: Viewer, heard: usize) -> Result<Update, Failure> {
        let after = heard.min(self.event_count());
        let events = G::events_for(&self.table.events()[after..], viewer);
        Ok(Update {
            seat: viewer.seat().unwrap_or(Seat::FIRST),
            turn: self.turn(),
            view: AnyView::new(self.table.game().view(viewer)),
            after,
            events: events.iter().map(to_raw_value).collect::<Result<_, _>>()?,
        })
    }

    fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.table.play(entry)
    }

    fn rehearse(&self, entries: &[Entry]) -> Result<Vec<Entry>, Refusal> {
        self.table.rehearse(entries)
    }

    fn clamp_reported_move(&self, text: String) -> Result<String, Refusal> {
        let Some(race) = G::RACE else { return Ok(text) };
        Ok((race.clamp_reported_move)(text.parse()?).to_string())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if let Some(adventure) = G::ADVENTURE {
            (adventure.check_undo)(self.table.game())?;
        }
        self.table.undo()
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        self.table.redo()
    }

    fn rewind_to_checkpoint(&mut self) {
        let Some(adventure) = G::ADVENTURE else { return };
        while !(adventure.is_checkpoint)(self.table.game()) && self.table.undo().is_ok() {}
    }

    fn bot(&self, seat: Seat, level: Level) -> Task<Result<Entry, Failure>> {
        let record = self.record();
        let mut chance = Chance::new(record.seed, Stream::Bot(seat, record.moves().len()));
        let view = self.table.game().view(seat.into());
        let (setup, events) = (Arc::clone(&self.setup), Arc::clone(self.table.events()));
        Box::new(move |progress| {
            let input = BotInput {
                level,
                seat,
                view: &view,
                events: &G::events_for(&events, seat.into()),
                chance: &mut chance,
                progress,
            };
            Ok(Entry { seat, text: G::bot(&setup, input)?.to_string().into() })
        })
    }

    fn any_move(&self, seat: Seat, chance: &mut Chance) -> Option<Entry> {
        let moves = G::moves(&self.table.game().view(seat.into()));
        Some(Entry { seat, text: chance.pick(&moves)?.to_string().into() })
    }

    #[cfg(test)]
    fn redeal_secrets(&mut self, viewer: Viewer, chance: &mut Chance) {
        self.table.game_mut().redeal_secrets(viewer, chance);
    }

    #[cfg(test)]
    fn secret_words(&self, viewer: Viewer) -> Vec<String> {
        self.table.game().secret_words(viewer, self.table.events())
    }
}
