//! What everyone can see, and the events that change it.
//!
//! [`View::apply`] is the only thing that changes a view. The rules decide which events happen,
//! and the screen applies the same events one at a time to show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Colour, FIGURES, IGLOO_PIECES, Kind, Tally};
use crate::engine::{Cell, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// Those still on the table.
    pub tiles: BTreeMap<Cell, Tile>,
    pub columns: u8,
    pub rows: u8,
    pub phase: Phase,
    /// The sun's place, from 1 to `sunset`.
    pub sun: u8,
    pub sunset: u8,
    /// Whose turn it is, or was last.
    pub turn: Seat,
    /// In phase 2, the kind that the next tile should be.
    pub named: Option<Kind>,
    /// Row by row from the top left.
    pub igloo: [Option<Piece>; IGLOO_PIECES],
    pub stacks: Vec<usize>,
    pub on_igloo: Vec<usize>,
    pub colours: Vec<Colour>,
    pub test_mode: bool,
    /// Once the game is over, what the face-down tiles are.
    pub leftovers: Option<BTreeMap<Cell, Kind>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub up: bool,
    /// Unknown while it is face down, except in test mode.
    pub kind: Option<Kind>,
}

/// A piece that has been built into the igloo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub figure: Option<Seat>,
}

/// Written 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Phase {
    Day = 1,
    Night = 2,
}

impl From<Phase> for u8 {
    fn from(phase: Phase) -> Self {
        phase as Self
    }
}

impl TryFrom<u8> for Phase {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let phases = [Self::Day, Self::Night];
        phases.into_iter().find(|&phase| phase as u8 == number).ok_or("a phase is 1 or 2")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Turned { seat: Seat, cell: Cell, kind: Kind },
    SunMoved { place: u8 },
    Fled { tiles: BTreeMap<Cell, Kind> },
    Built { seat: Seat, cell: Cell, place: usize, marked: bool },
    Kept { seat: Seat, tiles: BTreeMap<Cell, Kind> },
    NightFell,
    Skipped { seat: Seat },
    Began { seat: Seat },
    Returned { seat: Seat, place: usize },
    Named { seat: Seat, kind: Kind },
    Missed { named: Kind },
    Ended { leftovers: BTreeMap<Cell, Kind> },
}

impl View {
    pub fn face_up(&self) -> BTreeMap<Cell, Kind> {
        let up = self.tiles.iter().filter(|(_, tile)| tile.up);
        up.filter_map(|(&cell, tile)| Some((cell, tile.kind?))).collect()
    }

    pub fn showing(&self) -> Tally {
        self.face_up().into_values().collect()
    }

    pub fn face_down(&self) -> impl Iterator<Item = Cell> {
        self.tiles.iter().filter(|(_, tile)| !tile.up).map(|(&cell, _)| cell)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.stacks.len().min(Colour::NAMES.len()))
    }

    /// Every seat in playing order, from the one after `seat` round to `seat` itself.
    pub fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        self.seats().cycle().skip(seat.index() + 1).take(self.stacks.len())
    }

    pub fn stack(&self, seat: Seat) -> usize {
        self.stacks.get(seat.index()).copied().unwrap_or(0)
    }

    pub fn figures_out(&self, seat: Seat) -> usize {
        self.on_igloo.get(seat.index()).copied().unwrap_or(0)
    }

    pub fn figures_in_hand(&self, seat: Seat) -> usize {
        FIGURES.saturating_sub(self.figures_out(seat))
    }

    pub fn colour(&self, seat: Seat) -> Colour {
        self.colours.get(seat.index()).copied().unwrap_or(Colour::Red)
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Turned { cell, kind, .. } => {
                self.tiles.insert(cell, Tile { up: true, kind: Some(kind) });
            }
            Event::SunMoved { place } => self.sun = place,
            Event::Fled { ref tiles } => {
                for (&cell, &kind) in tiles {
                    self.tiles
                        .insert(cell, Tile { up: false, kind: self.test_mode.then_some(kind) });
                }
            }
            Event::Built { seat, cell, place, marked } => {
                self.tiles.remove(&cell);
                self.set_piece(place, Some(Piece { figure: marked.then_some(seat) }));
            }
            Event::Kept { seat, ref tiles } => {
                self.tiles.retain(|cell, _| !tiles.contains_key(cell));
                self.add_to_stack(seat, tiles.len());
                self.named = None;
            }
            Event::NightFell => self.phase = Phase::Night,
            Event::Skipped { .. } => {}
            Event::Began { seat } => self.turn = seat,
            Event::Returned { seat, place } => {
                self.set_piece(place, None);
                self.add_to_stack(seat, 1);
            }
            Event::Named { kind, .. } => self.named = Some(kind),
            Event::Missed { .. } => self.named = None,
            Event::Ended { ref leftovers } => self.leftovers = Some(leftovers.clone()),
        }
    }

    /// The places in the igloo where this seat's figures stand.
    pub fn places_of(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let marked = Some(Piece { figure: Some(seat) });
        self.igloo.iter().enumerate().filter(move |(_, piece)| **piece == marked).map(|(at, _)| at)
    }

    fn set_piece(&mut self, place: usize, piece: Option<Piece>) {
        if let Some(slot) = self.igloo.get_mut(place) {
            *slot = piece;
        }
        self.on_igloo = self.seats().map(|seat| self.places_of(seat).count()).collect();
    }

    fn add_to_stack(&mut self, seat: Seat, tiles: usize) {
        if let Some(stack) = self.stacks.get_mut(seat.index()) {
            *stack = stack.saturating_add(tiles);
        }
    }
}
