//! What a computer knows about the face-down tiles.

use std::collections::BTreeMap;

use crate::engine::Cell;
use crate::games::enuk::rules::{Event, Kind, Setup, Tally, View};

pub struct Memory {
    places: BTreeMap<Cell, Kind>,
    /// All that are face down: the box, less what has gone or is showing.
    hidden: Tally,
}

impl Memory {
    /// Recalls the last `span` flips, by any player.
    pub fn recall(setup: &Setup, view: &View, events: &[Event], span: usize) -> Self {
        let flips = events.iter().rev().filter_map(|event| match *event {
            Event::Turned { cell, kind, .. } => Some((cell, kind)),
            _ => None,
        });
        let is_down = |(cell, _): &(Cell, Kind)| view.tiles.get(cell).is_some_and(|tile| !tile.up);
        let places = flips.clone().take(span).filter(is_down).collect();

        let seen_and_gone: BTreeMap<Cell, Kind> = flips.filter(|flip| !is_down(flip)).collect();
        Self { places, hidden: setup.tally().less(seen_and_gone.into_values().collect()) }
    }

    pub fn known(&self) -> Tally {
        self.places.values().copied().collect()
    }

    pub fn unknown(&self) -> Tally {
        self.hidden.less(self.known())
    }

    pub fn place_of(&self, kind: Kind) -> Option<Cell> {
        self.places.iter().find(|(_, known)| **known == kind).map(|(&cell, _)| cell)
    }

    /// The face-down tiles that it has never seen, or has forgotten.
    pub fn strangers(&self, view: &View) -> Vec<Cell> {
        view.face_down().filter(|cell| !self.places.contains_key(cell)).collect()
    }
}
