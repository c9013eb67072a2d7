//! Finds a pagoda function that rules a position out, if there is one.
//!
//! Forget the order of jumps, and allow fractions of them: a position must then be a sum of jumps
//! and a last peg. That is a linear program. When it has no solution, the dual simplex method
//! ends on a row that shows why, and that row is a pagoda function (Farkas' lemma).
//!
//! Only `+`, `-`, `*` and `/` are used, which give the same bits on every machine. Nothing found
//! here is trusted: [`super::pagoda`] checks it again in whole numbers.

use super::super::board::{Board, Holes};

const TINY: f64 = 1e-7;
/// The method can go round in circles, and one missed function costs little.
const MOST_PIVOTS: usize = 200;

/// An equation for each hole, and one that says there is one last peg.
#[derive(Clone)]
pub struct Simplex {
    /// Each has a column for every jump and finish, and then says how it was made from the
    /// first equations. Nothing here depends on the position, so each question starts from where
    /// the last one ended, and takes few pivots.
    rows: Vec<Vec<f64>>,
    unknowns: usize,
}

impl Simplex {
    pub fn new(board: &Board, finishes: Holes) -> Self {
        let holes = board.cells().len();
        let unknowns = board.jumps().len() + finishes.count();
        let mut rows = vec![vec![0.0; unknowns + holes + 1]; holes + 1];
        for (column, jump) in board.jumps().iter().enumerate() {
            for (hole, peg) in jump.needs() {
                rows[hole][column] = if peg { 1.0 } else { -1.0 };
            }
        }
        for (column, hole) in (board.jumps().len()..).zip(finishes.iter()) {
            rows[hole][column] = 1.0;
            rows[holes][column] = 1.0;
        }
        for (number, row) in rows.iter_mut().enumerate() {
            row[unknowns + number] = 1.0;
        }
        let mut simplex = Self { rows, unknowns };
        for row in 0..=holes {
            if let Some(column) = simplex.rows[row][..unknowns].iter().position(|x| x.abs() > TINY)
            {
                simplex.pivot(row, column);
            }
        }
        simplex
    }

    /// A weight for each hole, under which the position weighs less than any last peg.
    pub fn refute(&mut self, pegs: Holes) -> Option<&[f64]> {
        for _ in 0..MOST_PIVOTS {
            let row = most_negative(self.rows.iter().map(|row| self.total(row, pegs)))?;
            match most_negative(self.rows[row][..self.unknowns].iter().copied()) {
                Some(column) => self.pivot(row, column),
                None => return Some(self.rows[row][self.unknowns..].split_last()?.1),
            }
        }
        None
    }

    /// The right-hand side of a row for this position.
    fn total(&self, row: &[f64], pegs: Holes) -> f64 {
        let last_peg = row[row.len() - 1];
        pegs.iter().fold(last_peg, |total, hole| total + row[self.unknowns + hole])
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut chosen = std::mem::take(&mut self.rows[row]);
        let divisor = chosen[column];
        chosen.iter_mut().for_each(|x| *x /= divisor);
        for other in &mut self.rows {
            if let Some(&factor) = other.get(column).filter(|x| x.abs() > TINY * TINY) {
                other.iter_mut().zip(&chosen).for_each(|(x, chosen)| *x -= factor * chosen);
            }
        }
        self.rows[row] = chosen;
    }
}

fn most_negative(values: impl Iterator<Item = f64>) -> Option<usize> {
    let negative = values.enumerate().filter(|&(_, value)| value < -TINY);
    negative.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
