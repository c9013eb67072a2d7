//! Plain value iteration, one position at a time on one thread: the tests' oracle and the
//! benchmark's baseline. It shares nothing with the fast solver but the moves of the pieces.

use super::Solution;
use crate::games::ur::position::{Juncture, Position, Rules, Side, Square, Throw, Variant};

const TOLERANCE: f32 = 1e-6;
const BOARDS: usize = 1 << 15;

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
        let mut sides: Vec<_> = (0..=variant.pieces())
            .flat_map(|waiting| {
                (0..BOARDS as u16).step_by(2).map(move |board| Side { board, waiting })
            })
            .filter(|side| (1..=variant.pieces()).contains(&side.left()))
            .collect();
        sides.sort_by_key(|side| (side.left(), side.distance()));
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
        pairs(&self.sides, &self.sides)
    }

    /// Solves the positions in which the sides have these numbers of pieces left.
    fn solve_layer(&mut self, fewest: u8, most: u8) {
        let with = |left| self.sides.iter().copied().filter(|side| side.left() == left).collect();
        let (movers, others): (Vec<_>, Vec<_>) = (with(fewest), with(most));
        let layer =
            pairs(&movers, &others).filter(|&at| self.index(at) <= self.index(at.swapped()));
        let mut layer: Vec<_> = layer.collect();
        layer.sort_by_cached_key(|position| position.mover.distance() + position.other.distance());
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
        Throw::ALL.into_iter().fold((0.0, 0.0), |(moving, stuck), throw| {
            let movable = position.movable(self.variant.rules, throw).only(piece);
            let landings =
                movable.map(|from| self.land(position.advance(from, throw), from.after(throw)));
            match landings.reduce(f32::max) {
                Some(best) => (moving + throw.chance() * best, stuck),
                None => (moving, stuck + throw.chance()),
            }
        })
    }

    fn land(&self, position: Position, square: Square) -> f32 {
        if position.mover.has_won() {
            return 1.0;
        }
        let stay = || 1.0 - self.chance(position.swapped());
        match (square.is_rosette(), self.variant.rules) {
            (false, _) => stay(),
            (true, Rules::Finkel) => self.chance(position),
            (true, Rules::House) => {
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
    usize::from(side.waiting) * BOARDS + usize::from(side.board)
}

/// The positions that can be made of these sides without two pieces on one square.
fn pairs(movers: &[Side], others: &[Side]) -> impl Iterator<Item = Position> {
    (movers.iter().flat_map(|&mover| others.iter().map(move |&other| Position { mover, other })))
        .filter(|position| !position.mover.on_board().any(|square| position.captures_on(square)))
}
