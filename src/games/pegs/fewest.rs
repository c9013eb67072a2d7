//! Counts every way through a small position: how many succeed, and which takes the fewest moves.
//! A chain of jumps by one peg is one move.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::board::{Board, Hole, Holes, Jump};
use super::rules::Jumped;

pub fn moves_in(jumps: &[Jumped]) -> usize {
    jumps.chunk_by(|one, next| one.to == next.from).count()
}

pub struct Census<'a> {
    board: &'a Board,
    shares: HashMap<Holes, f64, FixedState>,
    /// By position, and the hole where the last jump landed.
    fewest: HashMap<(Holes, Option<Hole>), usize, FixedState>,
}

impl<'a> Census<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, shares: HashMap::default(), fewest: HashMap::default() }
    }

    /// The chance that jumps chosen at random leave one peg.
    pub fn share(&mut self, pegs: Holes) -> f64 {
        if pegs.count() == 1 {
            return 1.0;
        }
        if let Some(&share) = self.shares.get(&pegs) {
            return share;
        }
        let shares =
            self.board.legal_jumps(pegs).map(|jump| self.share(pegs.toggled(jump.holes())));
        let (sum, count) =
            shares.fold((0.0, 0.0_f64), |(sum, count), share| (sum + share, count + 1.0));
        *self.shares.entry(pegs).or_insert(sum / count.max(1.0))
    }

    /// For a position that can be won.
    pub fn moves(&mut self, pegs: Holes, landed: Option<Hole>) -> usize {
        if let Some(&moves) = self.fewest.get(&(pegs, landed)) {
            return moves;
        }
        let moves = self.best_jump(pegs, landed).map_or(0, |(moves, _)| moves);
        *self.fewest.entry((pegs, landed)).or_insert(moves)
    }

    /// Empty if there is none.
    pub fn shortest_win(&mut self, mut pegs: Holes, mut landed: Option<Hole>) -> Vec<Jump> {
        let next = || {
            let (_, jump) = self.best_jump(pegs, landed)?;
            (pegs, landed) = (pegs.toggled(jump.holes()), Some(jump.to));
            Some(jump)
        };
        std::iter::from_fn(next).collect()
    }

    fn best_jump(&mut self, pegs: Holes, landed: Option<Hole>) -> Option<(usize, Jump)> {
        let winning = self.board.legal_jumps(pegs).filter_map(|jump| {
            let after = pegs.toggled(jump.holes());
            let own = usize::from(landed != Some(jump.from));
            (self.share(after) > 0.0).then(|| (own + self.moves(after, Some(jump.to)), jump))
        });
        winning.min_by_key(|(moves, _)| *moves)
    }
}
