//! The master's choice: a likely cell that also fits into a short search of the whole sea.
//!
//! Always firing at the likeliest cell leaves ragged gaps, each of which later costs a shot of its
//! own. So the master sketches the shots that it will need if it keeps missing, and gives a cell
//! extra credit for the berths that no other shot in the sketch would find. Chequerboards and
//! diagonals come out of this by themselves, fitted to the misses so far and to the ships left.
//!
//! Only arithmetic and square roots are used, which give the same bits on every machine.

use std::array;

use super::belief::Belief;
use crate::engine::Chance;
use crate::games::sabre::evidence::Evidence;
use crate::games::sabre::sea::{AREA, Heading, Waters};
use crate::games::sabre::ship::{Hull, SHIPS};

/// By ship, how much finding it is worth. Long ships turn up anyway in the search for short ones.
const WORTH: [f32; SHIPS] = [1.0, 1.0, 2.0, 2.0, 4.0];
/// The worth of hitting a ship that has been found already, against finding an average one.
const FOLLOW_UP: f32 = 0.9;
/// A hit that can't miss costs nothing and tells something, so it outranks every other shot.
const CERTAIN: f32 = 0.999;
const FREE_HIT: f32 = 100.0;
/// The weight of what a shot alone would find, against all that it would find.
const FORESIGHT: f32 = 1.0;
/// A cell joins the sketch if it alone finds this share of what the best shot finds, give or take.
const THRESHOLD: f32 = 0.27;
const GIVE_OR_TAKE: f32 = 0.2;
const SKETCHES: usize = 16;
/// The most by which luck raises a score, at first and later. It leaves no opening to be learned.
const OPENING_WHIM: f32 = 0.4;
const OPENING_SHOTS: usize = 2;
const WHIM: f32 = 0.01;

type Grid = [f32; AREA];

/// What the master makes of the reports.
pub struct Sight {
    belief: Belief,
    fired: usize,
}

impl Sight {
    pub fn new(evidence: &Evidence) -> Self {
        Self { belief: Belief::new(evidence), fired: evidence.fired.count() }
    }

    /// Each cell's score, given that other shots of the same salvo go to `aimed`.
    pub fn scores_beside(&self, aimed: Waters, chance: &mut Chance) -> Grid {
        let worths = BerthWorths::new(&self.belief, aimed);
        let finds = worths.found_only_by(&[1.0; AREA]);
        let finds_alone = worths.sketch(&finds);
        let whim = if self.fired + aimed.count() < OPENING_SHOTS { OPENING_WHIM } else { WHIM };
        array::from_fn(|spot| {
            let wounded = self.belief.wounded[spot];
            let follow_up = if wounded > CERTAIN { FREE_HIT } else { FOLLOW_UP * wounded };
            let score = follow_up + finds[spot] + FORESIGHT * finds_alone[spot];
            score * (1.0 + whim * chance.fraction() as f32)
        })
    }
}

/// By ship, heading and bow, the worth of each berth that may hold a hidden ship.
struct BerthWorths([[Grid; 2]; SHIPS]);

impl BerthWorths {
    /// A berth that another shot will find is worth nothing more.
    fn new(belief: &Belief, aimed: Waters) -> Self {
        let expected_cells = |worth: [f32; SHIPS]| -> f32 {
            let cells = |ship: Hull| worth[ship.index()] * ship.length() as f32;
            belief.hidden.iter().map(|(candidate, chance)| chance * cells(candidate.ship)).sum()
        };
        let average = expected_cells(WORTH) / expected_cells([1.0; SHIPS]).max(f32::MIN_POSITIVE);
        let mut berths = [[[0.0; AREA]; 2]; SHIPS];
        for (candidate, chance) in
            belief.hidden.iter().filter(|(it, _)| !it.berth.waters.meets(aimed))
        {
            let (ship, berth) = (candidate.ship.index(), candidate.berth);
            berths[ship][berth.heading as usize][berth.bow] =
                chance * WORTH[ship] / average.max(1.0);
        }
        Self(berths)
    }

    /// What each cell alone finds, once the sketch has settled.
    fn sketch(&self, finds: &Grid) -> Grid {
        let best = finds.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut spared = [1.0; AREA];
        let mut finds_alone = *finds;
        for _ in 0..SKETCHES {
            for (spared, alone) in spared.iter_mut().zip(finds_alone) {
                let margin = (alone / best - THRESHOLD) / GIVE_OR_TAKE;
                let wanted = 0.5 - 0.49 * margin / (1.0 + margin * margin).sqrt();
                // Half a step, or neighbours would join and leave the sketch together for ever.
                *spared = (*spared + wanted) / 2.0;
            }
            finds_alone = self.found_only_by(&spared);
        }
        finds_alone
    }

    /// For each cell, the worth of the berths through it whose other cells are all spared, given
    /// each cell's chance of being spared.
    fn found_only_by(&self, spared: &Grid) -> Grid {
        let mut found = [0.0; AREA];
        for (ship, by_heading) in Hull::ALL.into_iter().zip(&self.0) {
            for (heading, mut missed) in Heading::BOTH.into_iter().zip(*by_heading) {
                let offsets = (0..ship.length()).map(|step| step * heading.stride());
                for offset in offsets.clone() {
                    missed.iter_mut().zip(&spared[offset..]).for_each(|(berth, by)| *berth *= by);
                }
                for offset in offsets {
                    found[offset..].iter_mut().zip(&missed).for_each(|(sum, berth)| *sum += berth);
                }
            }
        }
        array::from_fn(|spot| found[spot] / spared[spot])
    }
}
