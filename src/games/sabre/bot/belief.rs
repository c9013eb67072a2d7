//! Where the ships probably are, when the way they were placed is itself unknown.
//!
//! Each explanation of the hits is weighed under each habit by Bayes' rule, so a habit gains as
//! the misses fall where it wouldn't put ships and the hits where it would. The ships that an
//! explanation leaves hidden are taken to be independent of each other, which makes their part a
//! sum over berths rather than over fleets.

use super::habit::{ByHabit, Habits, Rings};
use crate::games::sabre::evidence::{self, Candidate, Evidence};
use crate::games::sabre::sea::AREA;
use crate::games::sabre::ship::{Hull, SHIPS};

pub struct Belief {
    /// By spot, the chance that an unhit part of a damaged ship is there.
    pub wounded: [f32; AREA],
    /// The berths that no shot has touched, each with the chance that its ship is in it.
    pub hidden: Vec<(Candidate, f32)>,
}

impl Belief {
    pub fn new(evidence: &Evidence) -> Self {
        let habits = Habits::get();
        let round_hits = Rings::round(evidence.hits);
        let lurking = |at: &Candidate| habits.lying(at) * habits.beside(&round_hits, &at.berth);
        let room = (evidence.hidden.each_ref())
            .map(|berths| berths.iter().fold(ByHabit::ZERO, |sum, at| sum + lurking(at)));

        let mut whole = f32::MIN_POSITIVE;
        let mut wounded = [0.0; AREA];
        let mut unseen = [ByHabit::ZERO; SHIPS];
        // Explanations that need two more ships than the simplest are many and weigh next to nothing.
        evidence.explain(evidence.fewest_struck() + 1, &mut |placed| {
            let rest = evidence::unplaced(placed).map(Hull::index);
            let weights = rest.clone().fold(weigh(habits, placed), |so_far, at| so_far * room[at]);
            rest.for_each(|ship| unseen[ship] = unseen[ship] + weights);
            let weight = weights.total();
            whole += weight;
            (evidence::covered(placed) - evidence.hits)
                .spots()
                .for_each(|at| wounded[at] += weight);
        });

        let hidden = (0..SHIPS).flat_map(|ship| {
            let share = unseen[ship].per(room[ship]);
            evidence.hidden[ship].iter().map(move |at| (*at, (lurking(at) * share).total() / whole))
        });
        Self { wounded: wounded.map(|weight| weight / whole), hidden: hidden.collect() }
    }
}

/// How likely each habit is to be the true one and to put these ships in these berths.
fn weigh(habits: &Habits, placed: &[Candidate]) -> ByHabit {
    let mut weights = habits.prior(placed.len());
    for (earlier, candidate) in placed.iter().enumerate() {
        let rings = Rings::round(candidate.berth.waters);
        weights = weights * habits.lying(candidate);
        for other in &placed[..earlier] {
            weights = weights * habits.beside(&rings, &other.berth);
        }
    }
    weights
}
