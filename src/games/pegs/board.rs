//! The holes of a board, the jumps between them, and the one rule for when a jump is legal.

use serde::{Deserialize, Serialize};

use crate::engine::Cell;

/// As many as a [`Holes`] has bits.
pub const MAX_HOLES: usize = 64;
/// As many as there are letters.
pub const MAX_COLUMNS: usize = 26;

/// How holes neighbour one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lattice {
    Square,
    /// Each row sits half a hole to the left of the one above, so a1 touches both a2 and b2.
    Triangular,
}

impl Lattice {
    /// The way to each neighbour in columns and rows, in reading order.
    pub const fn steps(self) -> &'static [(i8, i8)] {
        match self {
            Self::Square => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
            Self::Triangular => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
        }
    }

    /// Where a cell is drawn: across in half holes, and down in rows.
    pub fn place(self, cell: Cell) -> (i32, i32) {
        let (column, row) = (i32::from(cell.column), i32::from(cell.row));
        match self {
            Self::Square => (2 * column, row),
            Self::Triangular => (2 * column - row, row),
        }
    }
}

/// A hole's number on its board, in reading order.
pub type Hole = usize;

/// A set of holes, a bit for each. Most often it is the holes that have a peg: a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holes(pub u64);

impl Holes {
    pub const fn only(hole: Hole) -> Self {
        Self(1 << hole)
    }

    pub const fn contains(self, hole: Hole) -> bool {
        self.0 >> hole & 1 == 1
    }

    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The holes that are in one set or the other, but not in both.
    pub const fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Hole> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as Hole)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        Self(holes.into_iter().fold(0, |bits, hole| bits | 1 << hole))
    }
}

/// Three holes in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub from: Hole,
    pub over: Hole,
    pub to: Hole,
}

impl Jump {
    /// The rule: each hole that the jump touches, and whether it must have a peg.
    pub const fn needs(self) -> [(Hole, bool); 3] {
        [(self.from, true), (self.over, true), (self.to, false)]
    }

    pub fn is_legal(self, pegs: Holes) -> bool {
        self.needs().iter().all(|&(hole, peg)| pegs.contains(hole) == peg)
    }

    /// Making the jump toggles these holes, and so does taking it back.
    pub const fn holes(self) -> Holes {
        Holes(1 << self.from | 1 << self.over | 1 << self.to)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    lattice: Lattice,
    cells: Vec<Cell>,
    jumps: Vec<Jump>,
}

impl Board {
    /// A board of the first [`MAX_HOLES`] of these cells, which are in reading order.
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().take(MAX_HOLES).collect();
        let mut board = Self { lattice, cells, jumps: Vec::new() };
        let ways = |from| lattice.steps().iter().map(move |&step| (from, step));
        let ways = board.holes().iter().flat_map(ways);
        board.jumps = ways.filter_map(|(from, step)| board.jump(from, step)).collect();
        board
    }

    fn jump(&self, from: Hole, step: (i8, i8)) -> Option<Jump> {
        let over = self.neighbour(from, step)?;
        Some(Jump { from, over, to: self.neighbour(over, step)? })
    }

    fn neighbour(&self, hole: Hole, (columns, rows): (i8, i8)) -> Option<Hole> {
        self.hole(self.cell(hole).offset(columns, rows)?)
    }

    pub fn neighbours(&self, hole: Hole) -> Holes {
        self.lattice.steps().iter().filter_map(|&step| self.neighbour(hole, step)).collect()
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn columns(&self) -> u8 {
        self.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0)
    }

    pub fn rows(&self) -> u8 {
        self.cells.last().map_or(0, |cell| cell.row + 1)
    }

    pub fn cell(&self, hole: Hole) -> Cell {
        self.cells[hole]
    }

    pub fn hole(&self, cell: Cell) -> Option<Hole> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn holes(&self) -> Holes {
        (0..self.cells.len()).collect()
    }

    /// A peg in every hole but this one.
    pub fn full_but(&self, hole: Hole) -> Holes {
        self.holes().toggled(Holes::only(hole))
    }

    /// Every jump that the board has room for, by where it starts and then by where it ends.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The signs of a jump's movement as it is drawn: across and down.
    pub fn heading(&self, jump: Jump) -> (i8, i8) {
        let [from, to] = [jump.from, jump.to].map(|hole| self.lattice.place(self.cell(hole)));
        (to.0.cmp(&from.0) as i8, to.1.cmp(&from.1) as i8)
    }

    pub fn legal_jumps(&self, pegs: Holes) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(move |jump| jump.is_legal(pegs))
    }
}
