//! The computer's reflexes.

use super::rules::{DECK, Millis, Move, View, is_jack};
use crate::engine::cards::Rank;
use crate::engine::{Chance, Level, Seat};

pub const QUICKEST: Millis = Millis(250);
const SLOWEST: Millis = Millis(2500);

/// With no cards left it would be this much quicker, in the part of its time above the floor.
const SHARPENS_BY: f64 = 0.25;

pub fn answer(level: Level, seat: Seat, view: &View, chance: &mut Chance) -> Move {
    let (median, mistakes_in_100) = match level {
        Level::Easy => (800.0, 10),
        Level::Normal => (550.0, 4),
        Level::Hard => (400.0, 0),
        Level::Master => (320.0, 0),
    };
    let looks_like_a_jack = matches!(view.card.rank(), Some(Rank::Queen | Rank::King));
    let is_fooled = looks_like_a_jack && chance.below(100) < mistakes_in_100;
    if !is_jack(view.card) && !is_fooled {
        return Move::Pass;
    }
    let behind = view.hands[seat.other().index()].saturating_sub(view.hands[seat.index()]);
    let sharpness = 1.0 - SHARPENS_BY * behind as f64 / DECK as f64;
    let above_floor = (median - f64::from(QUICKEST.0)) * sharpness * skewed(chance);
    Move::Slap(Some(Millis(QUICKEST.0 + above_floor as u32).min(SLOWEST)))
}

/// A factor with a median of 1 and a long tail to the right, like a person's reaction times.
///
/// It is log-logistic with shape 4, which needs only square roots. Those are exact everywhere,
/// so a seed gives the same times on every machine.
fn skewed(chance: &mut Chance) -> f64 {
    let fraction = chance.fraction();
    (fraction / (1.0 - fraction)).sqrt().sqrt().min(100.0)
}
