//! The two ways round the board. All that a path decides follows from its list of cells.

use std::fmt;

use serde::{Deserialize, Serialize};

use self::Row::{Far, Middle, Near};
use super::position::Throw;

/// A row of the board, as the player whose path it is sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Far = 0,
    Middle = 1,
    Near = 2,
}

/// A column, from the left, and a row. Columns 4 and 5 of the outer rows are off the board.
pub type Cell = (u8, Row);

#[rustfmt::skip]
pub static SHORT: Path = Path::through(&[
    (4, Near), (3, Near), (2, Near), (1, Near), (0, Near),
    (0, Middle), (1, Middle), (2, Middle), (3, Middle), (4, Middle), (5, Middle), (6, Middle),
    (7, Middle), (7, Near), (6, Near), (5, Near),
]);

/// It crosses to the far side, so the two players go round the end in opposite directions.
#[rustfmt::skip]
pub static LONG: Path = Path::through(&[
    (4, Near), (3, Near), (2, Near), (1, Near), (0, Near),
    (0, Middle), (1, Middle), (2, Middle), (3, Middle), (4, Middle), (5, Middle), (6, Middle),
    (6, Far), (7, Far), (7, Middle), (7, Near), (6, Near), (5, Near),
]);

const MOST_PLACES: usize = 18;

pub struct Path {
    /// By square, from the waiting place to home.
    cells: &'static [Cell],
    /// By square, the other player's number for the same cell, or 0 if their path avoids it.
    opposite: [u8; MOST_PLACES],
    /// A bit for each square.
    rosettes: u32,
    pub shared: u32,
}

impl Path {
    const fn through(cells: &'static [Cell]) -> Self {
        let mut path = Self { cells, opposite: [0; MOST_PLACES], rosettes: 0, shared: 0 };
        let mut pair = 0;
        while pair < cells.len() * cells.len() {
            let (ours, theirs) = (pair / cells.len(), pair % cells.len());
            let ((column, row), (their_column, their_row)) = (cells[ours], cells[theirs]);
            if column == their_column && row as u8 + their_row as u8 == 2 {
                path.opposite[ours] = theirs as u8;
                path.shared |= 1 << ours;
            }
            path.rosettes |=
                (matches!((column, row), (0 | 6, Far | Near) | (3, Middle)) as u32) << ours;
            pair += 1;
        }
        path
    }

    pub const fn home(&self) -> Square {
        Square(self.cells.len() as u8 - 1)
    }

    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + use<> {
        (1..self.home().0).map(Square)
    }

    /// The bits of those.
    pub const fn board(&self) -> u32 {
        self.home().bit() - 2
    }

    /// A square beyond home, which only a faulty server could name, counts as home.
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.min(self.home()).index()]
    }

    pub const fn is_rosette(&self, square: Square) -> bool {
        self.rosettes & square.bit() != 0
    }

    /// What the other player calls a square, if they pass over it too.
    pub fn opposite(&self, square: Square) -> Option<Square> {
        Some(Square(self.opposite[square.index()])).filter(|it| *it != Square::WAITING)
    }

    /// The bits of the squares from where it crosses to the far side, on which the players meet head on.
    pub fn head_on(&self) -> u32 {
        let crossing = self.cells.iter().position(|(_, row)| *row == Far);
        crossing.map_or(0, |first| self.shared >> first << first)
    }

    /// The throw that would take a piece from here to home.
    pub const fn to_go(&self, square: Square) -> u8 {
        self.home().0.saturating_sub(square.0)
    }

    /// Where a throw leads; an overshoot, which is never legal, stops at home.
    pub fn after(&self, from: Square, throw: Throw) -> Square {
        Square(from.0 + throw.steps()).min(self.home())
    }
}

/// A place on a player's own path: 0 waiting, then the board's squares, and last home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Square(u8);

impl Square {
    pub const WAITING: Self = Self(0);
    pub const FIRST_ROSETTE: Self = Self(4);
    pub const CENTRE: Self = Self(8);

    /// This square, the last, and those between them.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> {
        (self.0..=last.0).map(Self)
    }

    pub const fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl TryFrom<u8> for Square {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (usize::from(number) < MOST_PLACES).then_some(Self(number)).ok_or("no path is so long")
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of squares, which iterates from the start of the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squares(pub(super) u32);

impl Squares {
    pub const NONE: Self = Self(0);

    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Narrows the set to one piece, if one is named.
    pub fn only(self, piece: Option<Square>) -> Self {
        piece.map_or(self, |square| Self(self.0 & square.bit()))
    }
}

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let first = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
