//! The computer's aim. It is given its own shots and their reports, and nothing else.

mod belief;
mod habit;
mod master;
mod salvo;

use super::evidence::Evidence;
use super::sea::{AREA, Heading, Waters};
use super::ship::Navy;
use super::shot::Shot;
use crate::engine::{Chance, Level};

/// How many times over `hard` counts a berth for each hit that it would explain.
const HIT_WEIGHT: f32 = 30.0;

/// All that a gunner knows.
pub struct Gunnery<'a> {
    pub navy: Navy,
    pub shots: &'a [Shot],
    /// The shots of this turn that are aimed already, and how many are left to aim.
    pub aimed: Waters,
    pub left: usize,
}

impl<'a> Gunnery<'a> {
    /// For one shot at the usual fleet.
    pub fn single(shots: &'a [Shot]) -> Self {
        Self { navy: Navy::default(), shots, aimed: Waters::NONE, left: 1 }
    }
}

/// The spot to aim at next, if any is left.
pub fn aim(level: Level, gunnery: &Gunnery, chance: &mut Chance) -> Option<usize> {
    let evidence = Evidence::new(gunnery.shots, gunnery.navy);
    let scores = match level {
        Level::Easy => [0.0; AREA],
        Level::Normal => follow_lines(&evidence),
        Level::Hard => density(&evidence),
        Level::Master => return salvo::plan(&evidence, gunnery, chance).pop(),
    };
    best_cell(&scores, evidence.open() - gunnery.aimed, chance)
}

fn best_cell(scores: &[f32; AREA], open: Waters, chance: &mut Chance) -> Option<usize> {
    let best = open.spots().map(|spot| scores[spot]).reduce(f32::max)?;
    let equals: Vec<_> = open.spots().filter(|&spot| scores[spot] >= best).collect();
    chance.pick(&equals).copied()
}

/// Likes a cell beside a damaged ship, and more one that continues a line of hits.
fn follow_lines(evidence: &Evidence) -> [f32; AREA] {
    let damage = evidence.hits - evidence.wreckage();
    let mut scores = [0.0; AREA];
    damage.with_sides().spots().for_each(|spot| scores[spot] = 1.0);
    for heading in Heading::BOTH {
        let paired = damage & damage.beside(heading);
        paired.beside(heading).spots().for_each(|spot| scores[spot] = 2.0);
    }
    scores
}

/// Counts the berths through each cell, one ship at a time.
fn density(evidence: &Evidence) -> [f32; AREA] {
    let wreckage = evidence.wreckage();
    let berths = evidence.afloat.iter().flat_map(|&hull| evidence.candidates(hull));
    let clear = |waters: &Waters| !waters.meets(wreckage);
    let mut scores = [0.0; AREA];
    for waters in berths.map(|candidate| candidate.berth.waters).filter(clear) {
        let weight = (waters & evidence.hits).spots().fold(1.0, |weight, _| weight * HIT_WEIGHT);
        waters.spots().for_each(|spot| scores[spot] += weight);
    }
    scores
}

#[cfg(test)]
mod tests;
