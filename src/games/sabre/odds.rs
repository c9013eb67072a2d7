//! The chance of a ship in each cell, if every fleet that fits the reports is equally likely.

use super::evidence::{self, Candidate, Evidence};
use super::sea::{AREA, Waters};
use super::ship::SHIPS;
use crate::engine::Chance;

/// The most fleets that are looked at. It makes each chance good to about a tenth of a percent.
const BUDGET: f64 = 500_000.0;

#[derive(Clone, Debug)]
pub struct Odds {
    /// How many fleets fit: counted if they are within the budget, estimated otherwise.
    pub fleets: f64,
    pub is_exact: bool,
    /// By spot, how many of them have a ship there.
    covering: [f64; AREA],
}

impl Odds {
    pub fn new(evidence: &Evidence) -> Self {
        let hidden = |placed: &[Candidate]| -> Vec<&[Candidate]> {
            evidence::unplaced(placed).map(|ship| &*evidence.hidden[ship.index()]).collect()
        };
        let mut whole = 0.0;
        evidence.explain(SHIPS, &mut |placed| whole += combinations(&hidden(placed)));

        let mut odds = Self { fleets: 0.0, is_exact: whole <= BUDGET, covering: [0.0; AREA] };
        // A fixed stream, so that a position always gets the same answer.
        let mut chance = Chance::seeded(0);
        let mut owed = 0.5;
        evidence.explain(SHIPS, &mut |placed| {
            let (taken, rest) = (evidence::covered(placed), hidden(placed));
            if odds.is_exact {
                return odds.count_all(taken, &rest);
            }
            // Each explanation gets its share of the draws, and fractions carry over to the next.
            owed += combinations(&rest) / whole * BUDGET;
            while owed >= 1.0 {
                owed -= 1.0;
                if let Some(fleet) = draw(taken, &rest, &mut chance) {
                    odds.count(fleet, whole / BUDGET);
                }
            }
        });
        odds
    }

    pub fn at(&self, spot: usize) -> f64 {
        self.covering[spot] / self.fleets.max(1.0)
    }

    /// These spots, the likeliest first.
    pub fn ranked(&self, waters: Waters) -> Vec<usize> {
        let mut spots: Vec<_> = waters.spots().collect();
        spots.sort_by(|&one, &other| self.at(other).total_cmp(&self.at(one)));
        spots
    }

    /// A whole percentage, which is 0 or 100 only if no fleet that was looked at says otherwise.
    pub fn percent(&self, spot: usize) -> u8 {
        match self.at(spot) {
            ..=0.0 => 0,
            1.0.. => 100,
            chance => ((100.0 * chance).round() as u8).clamp(1, 99),
        }
    }

    fn count(&mut self, fleet: Waters, weight: f64) {
        self.fleets += weight;
        fleet.spots().for_each(|spot| self.covering[spot] += weight);
    }

    fn count_all(&mut self, taken: Waters, ships: &[&[Candidate]]) {
        let Some((berths, rest)) = ships.split_first() else { return self.count(taken, 1.0) };
        for candidate in berths.iter().filter(|candidate| !candidate.berth.waters.meets(taken)) {
            self.count_all(taken | candidate.berth.waters, rest);
        }
    }
}

/// The ways of giving each ship one of its berths, clashes included.
fn combinations(ships: &[&[Candidate]]) -> f64 {
    ships.iter().map(|berths| berths.len() as f64).product()
}

/// One of those ways at random, unless it has a clash.
fn draw(taken: Waters, ships: &[&[Candidate]], chance: &mut Chance) -> Option<Waters> {
    ships.iter().try_fold(taken, |taken, berths| {
        let waters = chance.pick(berths)?.berth.waters;
        (!waters.meets(taken)).then_some(taken | waters)
    })
}

#[cfg(test)]
mod tests;
