//! The positions one jump on from many others, quickly.

use super::super::board::{Board, Holes};
use super::lookup::Lookup;
use super::symmetry::{Images, Symmetries, canonical_after};

/// Enough words to have a bit for each jump: 64 holes have room for 192 on a square lattice,
/// and for under 320 on a triangular one.
const WORDS: usize = 5;

pub struct Successors {
    symmetries: Symmetries,
    /// The jumps that each hole forbids by having a peg, or by lacking one.
    forbidden: Lookup<u64, WORDS>,
    /// The holes that each jump toggles.
    toggles: Vec<Images>,
}

impl Successors {
    pub fn new(board: &Board, symmetries: Symmetries) -> Self {
        let forbidden = Lookup::new(board, |hole, peg| {
            let forbids = |number: usize| {
                board.jumps().get(number).is_none_or(|jump| jump.needs().contains(&(hole, !peg)))
            };
            std::array::from_fn(|word| {
                (0..64).filter(|bit| forbids(64 * word + bit)).collect::<Holes>().0
            })
        });
        let toggles = board.jumps().iter().map(|jump| symmetries.images(jump.holes())).collect();
        Self { symmetries, forbidden, toggles }
    }

    pub fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    /// Every wanted position that one jump leads to: canonical, sorted and without repeats.
    pub fn of(&self, positions: &[Holes], wanted: impl Fn(Holes) -> bool) -> Vec<Holes> {
        let mut recent = Recent::new(4 * positions.len());
        let mut next = Vec::new();
        for &pegs in positions {
            let images = self.symmetries.images(pegs);
            for (forbidden, toggles) in self.forbidden.sum(pegs).iter().zip(self.toggles.chunks(64))
            {
                let legal = Holes(!forbidden).iter();
                let after = legal.map(|jump| canonical_after(&images, &toggles[jump]));
                next.extend(after.filter(|&pegs| recent.is_new(pegs) && wanted(pegs)));
            }
        }
        next.sort_unstable();
        next.dedup();
        next
    }
}

/// A set that may forget. Most positions are reached several ways, and this catches most repeats
/// for far less than it costs to weigh and sort them.
struct Recent(Vec<Holes>);

impl Recent {
    /// Few enough to stay in the processor's cache.
    const MOST: usize = 1 << 17;

    fn new(size: usize) -> Self {
        Self(vec![Holes::default(); size.min(Self::MOST).next_power_of_two()])
    }

    fn is_new(&mut self, pegs: Holes) -> bool {
        let hash = pegs.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 47;
        let slot = hash as usize & (self.0.len() - 1);
        std::mem::replace(&mut self.0[slot], pegs) != pegs
    }
}
