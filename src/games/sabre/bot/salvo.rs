//! The master's salvo, chosen as a whole.
//!
//! Its shots all leave before any is reported, so two that would find the same ship waste one. It
//! takes the best cell, supposes that the shot there finds nothing new, and asks again. Then it goes
//! back over the salvo, and moves each shot to where it is best beside all the others.

use super::{Gunnery, best_cell, master};
use crate::engine::Chance;
use crate::games::sabre::evidence::Evidence;
use crate::games::sabre::sea::Waters;

/// The cells of the shots that are still to be aimed.
pub fn plan(evidence: &Evidence, gunnery: &Gunnery, chance: &mut Chance) -> Vec<usize> {
    let sight = master::Sight::new(evidence);
    let mut best_beside = |others: &[usize]| {
        let aimed = gunnery.aimed | others.iter().copied().collect::<Waters>();
        best_cell(&sight.scores_beside(aimed, chance), evidence.open() - aimed, chance)
    };
    let mut salvo = Vec::new();
    for _ in 0..gunnery.left {
        let next = best_beside(&salvo);
        salvo.extend(next);
    }
    for _ in 1..salvo.len() {
        salvo.remove(0);
        let moved = best_beside(&salvo);
        salvo.extend(moved);
    }
    salvo
}
