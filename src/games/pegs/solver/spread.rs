//! Which positions look most promising: those whose pegs huddle together.
//!
//! Games are lost by stranding a peg. So the measure is the pegs' moment of inertia about their
//! own centre, with a charge for each peg in a corner, where nothing can jump over it.

use super::super::board::{Board, Holes};
use super::lookup::Lookup;

/// In squares of half the distance between holes, as the inertia is.
const CORNER_CHARGE: i32 = 32;

pub struct Spread(Lookup<i32, 4>);

impl Spread {
    pub fn new(board: &Board) -> Self {
        Self(Lookup::new(board, |hole, peg| {
            let (x, row) = board.lattice().place(board.cell(hole));
            let y = 2 * row;
            let is_corner = board.jumps().iter().all(|jump| jump.over != hole);
            let own = x * x + y * y + CORNER_CHARGE * i32::from(is_corner);
            if peg { [1, x, y, own] } else { [0; 4] }
        }))
    }

    /// Lower is better. It is scaled by the number of pegs, so only positions with equally many
    /// can be compared.
    pub fn of(&self, pegs: Holes) -> i64 {
        let [count, x, y, own] = self.0.sum(pegs).map(i64::from);
        count * own - x * x - y * y
    }
}
