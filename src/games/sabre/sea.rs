//! The sea as a set of bits, and the places where a ship can lie on it.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use crate::engine::{Cell, Direction, Refusal};

/// The length of a side of the sea.
pub const SIDE: usize = 10;
/// The number of cells. A *spot* is a cell's number, counted along the rows from the top left.
pub const AREA: usize = SIDE * SIDE;

pub fn spot(cell: Cell) -> Result<usize, Refusal> {
    let (column, row) = (usize::from(cell.column), usize::from(cell.row));
    if column < SIDE && row < SIDE {
        Ok(row * SIDE + column)
    } else {
        Err(Refusal::new(format!("There is no {cell}: the sea runs from a1 to j10.")))
    }
}

pub fn cell(spot: usize) -> Cell {
    Cell::new((spot % SIDE) as u8, (spot / SIDE) as u8)
}

/// The next spot in a direction, or the same one at the edge.
pub fn step(from: usize, direction: Direction) -> usize {
    let (columns, rows) = direction.step();
    cell(from).offset(columns, rows).and_then(|next| spot(next).ok()).unwrap_or(from)
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Waters(u128);

impl Waters {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << AREA) - 1);
    /// Column A. One bit in every ten is this geometric series.
    const WEST: Self = Self(Self::ALL.0 / ((1 << SIDE) - 1));
    const EAST: Self = Self(Self::WEST.0 << (SIDE - 1));

    pub fn at(spot: usize) -> Self {
        Self(1 << spot)
    }

    pub fn has(self, spot: usize) -> bool {
        self.meets(Self::at(spot))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Self) -> bool {
        self - other == Self::NONE
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<usize> {
        (self != Self::NONE).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn spots(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let spot = self.first()?;
            self.0 &= self.0 - 1;
            Some(spot)
        })
    }

    /// The cells one step from any of these, either way along a heading.
    pub fn beside(self, heading: Heading) -> Self {
        match heading {
            Heading::Across => Self((self - Self::EAST).0 << 1 | (self - Self::WEST).0 >> 1),
            Heading::Down => Self(self.0 << SIDE | self.0 >> SIDE) & Self::ALL,
        }
    }

    /// These cells and those that share a side with one of them.
    pub fn with_sides(self) -> Self {
        self | self.beside(Heading::Across) | self.beside(Heading::Down)
    }

    /// These cells and those that share a side or a corner with one of them.
    pub fn with_surround(self) -> Self {
        let wide = self | self.beside(Heading::Across);
        wide | wide.beside(Heading::Down)
    }
}

impl BitOr for Waters {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Waters {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Waters {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<usize> for Waters {
    fn from_iter<I: IntoIterator<Item = usize>>(spots: I) -> Self {
        spots.into_iter().fold(Self::NONE, |waters, spot| waters | Self::at(spot))
    }
}

/// The way a ship points from its top or left end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    Across,
    Down,
}

impl Heading {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn turned(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    /// The difference between one spot of a ship and the next.
    pub fn stride(self) -> usize {
        match self {
            Self::Across => 1,
            Self::Down => SIDE,
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Across => "across",
            Self::Down => "down",
        })
    }
}

/// A straight run of cells, wholly on the sea, where a ship can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Berth {
    pub bow: usize,
    pub heading: Heading,
    pub waters: Waters,
}

impl Berth {
    /// The berth whose top or left end is `bow`, unless it would run off the edge.
    pub fn new(bow: usize, heading: Heading, length: usize) -> Option<Self> {
        let start = match heading {
            Heading::Across => bow % SIDE,
            Heading::Down => bow / SIDE,
        };
        let spots = (0..length).map(|step| bow + step * heading.stride());
        (bow < AREA && start + length <= SIDE).then(|| Self {
            bow,
            heading,
            waters: spots.collect(),
        })
    }

    /// Every berth of one length. Random fleets are drawn from this order, so seeds depend on it.
    pub fn all(length: usize) -> impl Iterator<Item = Self> {
        Heading::BOTH.into_iter().flat_map(move |heading| {
            (0..AREA).filter_map(move |bow| Self::new(bow, heading, length))
        })
    }
}
