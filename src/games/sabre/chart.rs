//! One sea as a player may see it. The text and the screen both draw from this.

use std::array;

use super::evidence::Evidence;
use super::fleet::{Fleet, Placement};
use super::rules::{Event, View};
use super::sea::{AREA, Heading, Waters};
use super::ship::{Navy, Ship};
use super::shot::{self, Shot};
use crate::engine::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Water,
    Hull(Ship, Heading, Part),
    /// By a salvo that has yet to be fired.
    Aimed,
    Miss,
    Hit,
    Wreck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Bow,
    Middle,
    Stern,
}

impl Mark {
    /// An undamaged ship, from its top or left end.
    pub fn hull(ship: Ship, length: usize, heading: Heading) -> impl Iterator<Item = Self> {
        (1..=length).map(move |place| match place {
            1 => Self::Hull(ship, heading, Part::Bow),
            _ if place == length => Self::Hull(ship, heading, Part::Stern),
            _ => Self::Hull(ship, heading, Part::Middle),
        })
    }
}

pub struct Chart<'a> {
    /// `None` while it is a secret.
    pub fleet: Option<&'a Fleet>,
    /// The shots that have fallen here.
    pub shots: &'a [Shot],
    pub marks: [Mark; AREA],
    pub navy: Navy,
}

impl<'a> Chart<'a> {
    pub fn home(view: &'a View) -> Self {
        Self::new(Some(&view.fleet), &view.incoming, view.navy)
    }

    pub fn enemy(view: &'a View) -> Self {
        Self::new(view.revealed.as_ref(), &view.outgoing, view.navy).aimed_at(view.aimed())
    }

    pub fn aimed_at(mut self, cells: Waters) -> Self {
        cells.spots().for_each(|spot| self.marks[spot] = Mark::Aimed);
        self
    }

    pub fn new(fleet: Option<&'a Fleet>, shots: &'a [Shot], navy: Navy) -> Self {
        let evidence = Evidence::new(shots, navy);
        let placements = fleet.map_or(&[][..], Fleet::placements);
        let wrecks = placements.iter().map(Placement::waters).filter(|at| at.within(evidence.hits));
        let wreckage = wrecks.fold(evidence.wreckage(), |all, wreck| all | wreck);
        let mut marks = array::from_fn(|spot| match spot {
            _ if wreckage.has(spot) => Mark::Wreck,
            _ if evidence.hits.has(spot) => Mark::Hit,
            _ if evidence.fired.has(spot) => Mark::Miss,
            _ => Mark::Water,
        });
        for placed in placements {
            let hull = placed.waters().spots().zip(Mark::hull(
                placed.ship,
                placed.length.into(),
                placed.heading,
            ));
            hull.filter(|(spot, _)| !evidence.fired.has(*spot)).for_each(|(at, is)| marks[at] = is);
        }
        Self { fleet, shots, marks, navy }
    }

    pub fn marked(&self, mark: Mark) -> Waters {
        (0..AREA).filter(|&spot| self.marks[spot] == mark).collect()
    }

    pub fn is_sunk(&self, ship: Ship) -> bool {
        shot::afloat(self.shots).all(|afloat| afloat != ship)
    }

    /// A ship laid across, with the damage that is known. A hit on a secret fleet names no ship.
    pub fn health(&self, ship: Ship) -> Vec<Mark> {
        let waters = self.fleet.and_then(|fleet| fleet.find(ship)).map(Placement::waters);
        let mut marks = waters.unwrap_or_default().spots().map(|spot| self.marks[spot]);
        let damaged = |whole| match marks.next() {
            _ if self.is_sunk(ship) => Mark::Wreck,
            Some(Mark::Hit) => Mark::Hit,
            _ => whole,
        };
        Mark::hull(ship, self.navy.length(ship), Heading::Across).map(damaged).collect()
    }
}

/// The cells that a seat fired at in its latest turn.
pub fn latest_volley(events: &[Event], gunner: Seat) -> Waters {
    let fired = |event: &Event| {
        event.volley().filter(|(seat, _)| *seat == gunner).map(|(_, it)| shot::fired(it))
    };
    let volley = events.iter().rev().skip_while(|event| fired(event).is_none()).map_while(fired);
    volley.fold(Waters::NONE, |all, cell| all | cell)
}
