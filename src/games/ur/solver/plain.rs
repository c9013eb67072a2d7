//! Plain value iteration, one position at a time on one thread: the tests' oracle and the
//! benchmark's baseline. It shares nothing with the fast solver but the moves of the pieces.

use super::Solution;
use crate::games::ur::path::{Path, Square};
use crate::games::ur::position::{Juncture, Position, Side, Throw, Variant};
use crate::games::ur::rule_set::Rethrow;

const TOLERANCE: f32 = 1e-6;
const BOARDS: usize = 1 << 17;

pub struct Plain {
    variant: Variant,
    /// Every side that has not won, by pieces left and then by distance to go.
    sides: Vec<Side>,
    /// Each side's place among them, by its waiting pieces and its board.
    ranks: Vec<u32>,
    /// The mover's chance, by the ranks of both sides.
    chances: Vec<f32>,
}

impl Plain {
    pub fn solve(variant: Variant) -> Self {
        let path = variant.rules.path;
        let mut sides: Vec<_> = (0..=variant.pieces())
            .flat_map(|waiting| {
                (0..=path.board()).step_by(2).map(move |board| Side { board, waiting })
            })
            .filter(|side| (1..=variant.pieces()).contains(&side.left()))
            .collect();
        sides.sort_by_key(|side| (side.left(), side.distance(path)));
        let mut ranks = vec![0; BOARDS * usize::from(variant.pieces() + 1)];
        for (rank, &side) in (0..).zip(&sides) {
            ranks[key(side)] = rank;
        }
        let mut plain = Self { variant, chances: vec![0.5; sides.len().pow(2)], sides, ranks };
        for most in 1..=variant.pieces() {
            for fewest in 1..=most {
                plain.solve_layer(fewest, most);
            }
        }
        plain
    }

    pub fn chance(&self, position: Position) -> f32 {
        self.chances[self.index(position)]
    }

    /// The largest difference between this table and the fast solver's.
    pub fn distance_from(&self, fast: &Solution) -> f32 {
        let difference = |at| (self.chance(at) - fast.chance(Juncture::Throw(at))).abs();
        self.positions().map(difference).fold(0.0, f32::max)
    }

    /// Every unfinished position.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        pairs(self.variant.rules.path, &self.sides, &self.sides)
    }

    /// Solves the positions in which the sides have these numbers of pieces left.
    fn solve_layer(&mut self, fewest: u8, most: u8) {
        let with = |left| self.sides.iter().copied().filter(|side| side.left() == left).collect();
        let (movers, others): (Vec<_>, Vec<_>) = (with(fewest), with(most));
        let path = self.variant.rules.path;
        let layer =
            pairs(path, &movers, &others).filter(|&at| self.index(at) <= self.index(at.swapped()));
        let mut layer: Vec<_> = layer.collect();
        layer.sort_by_cached_key(|position| {
            position.mover.distance(path) + position.other.distance(path)
        });
        while layer.iter().map(|&position| self.update(position)).fold(0.0, f32::max) > TOLERANCE {}
    }

    /// Updates a position for both sides to move, solving the loop of skipped turns between them
    /// exactly, and returns the larger change.
    fn update(&mut self, position: Position) -> f32 {
        let (moving, stuck) = self.throw(position, None);
        let (their_moving, their_stuck) = self.throw(position.swapped(), None);
        let ours =
            (moving + stuck * (1.0 - their_moving - their_stuck)) / (1.0 - stuck * their_stuck);
        let theirs = their_moving + their_stuck * (1.0 - ours);
        let mut set = |position, chance: f32| {
            let index = self.index(position);
            (std::mem::replace(&mut self.chances[index], chance) - chance).abs()
        };
        set(position, ours).max(set(position.swapped(), theirs))
    }

    /// The chance of moving and going on to win, and the chance of being unable to move.
    fn throw(&self, position: Position, piece: Option<Square>) -> (f32, f32) {
        self.variant.rules.throws().fold((0.0, 0.0), |(moving, stuck), (throw, chance)| {
            let movable = position.movable(self.variant.rules, throw).only(piece);
            match movable.map(|from| self.land(position, from, throw)).reduce(f32::max) {
                Some(best) => (moving + chance * best, stuck),
                None => (moving, stuck + chance),
            }
        })
    }

    fn land(&self, before: Position, from: Square, throw: Throw) -> f32 {
        let rules = self.variant.rules;
        let (position, square) =
            (before.advance(rules.path, from, throw), rules.path.after(from, throw));
        if position.mover.has_won() {
            return 1.0;
        }
        let stay = || 1.0 - self.chance(position.swapped());
        match before.rethrow(rules, square) {
            None => stay(),
            Some(Rethrow::AnyPiece) => self.chance(position),
            Some(Rethrow::SamePiece) => {
                let (stay, (moving, stuck)) = (stay(), self.throw(position, Some(square)));
                stay.max(moving + stuck * stay)
            }
        }
    }

    fn index(&self, position: Position) -> usize {
        let rank = |side| self.ranks[key(side)] as usize;
        rank(position.mover) * self.sides.len() + rank(position.other)
    }
}

fn key(side: Side) -> usize {
    usize::from(side.waiting) * BOARDS + side.board as usize
}

/// The positions that can be made of these sides without two pieces on one square.
fn pairs(path: &Path, movers: &[Side], others: &[Side]) -> impl Iterator<Item = Position> {
    (movers.iter().flat_map(|&mover| others.iter().map(move |&other| Position { mover, other })))
        .filter(|position| position.mover.on_board().all(|at| position.victim(path, at).is_none()))
}
