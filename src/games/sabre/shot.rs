//! A shot and its report, which both players hear.

use serde::{Deserialize, Serialize};

use super::fleet::Fleet;
use super::sea::{self, Waters};
use super::ship::Ship;
use crate::engine::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Miss,
    Hit,
    Sunk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub cell: Cell,
    pub result: Report,
    /// The ship that it sank. A mere hit names none.
    pub ship: Option<Ship>,
}

impl Shot {
    /// What becomes of a shot at `spot`, after the `earlier` ones at the same fleet.
    pub fn at(spot: usize, fleet: &Fleet, earlier: &[Self]) -> Self {
        let fired = fired(earlier) | Waters::at(spot);
        let (result, ship) = match fleet.at(spot) {
            None => (Report::Miss, None),
            Some(target) if target.waters().within(fired) => (Report::Sunk, Some(target.ship)),
            Some(_) => (Report::Hit, None),
        };
        Self { cell: sea::cell(spot), result, ship }
    }

    pub fn is_hit(&self) -> bool {
        self.result != Report::Miss
    }

    pub fn waters(&self) -> Waters {
        sea::spot(self.cell).map_or(Waters::NONE, Waters::at)
    }
}

pub fn fired(shots: &[Shot]) -> Waters {
    shots.iter().fold(Waters::NONE, |waters, shot| waters | shot.waters())
}

pub fn hits(shots: &[Shot]) -> usize {
    shots.iter().filter(|shot| shot.is_hit()).count()
}

/// The ships that none of these shots has sunk.
pub fn afloat(shots: &[Shot]) -> impl Iterator<Item = Ship> {
    Ship::ALL.into_iter().filter(|&ship| shots.iter().all(|shot| shot.ship != Some(ship)))
}

/// The most hits in a row.
pub fn longest_run(shots: &[Shot]) -> usize {
    shots.split(|shot| !shot.is_hit()).map(<[Shot]>::len).max().unwrap_or(0)
}
