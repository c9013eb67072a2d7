//! The computer's reflexes.

use super::moves::{Millis, Move};
use super::patterns::Pattern;
use super::rules::DECK;
use super::setup::Setup;
use super::view::View;
use crate::engine::cards::Rank;
use crate::engine::{Chance, Level, Seat};

pub const QUICKEST: Millis = Millis(250);
const SLOWEST: Millis = Millis(2500);

/// With no cards left it would be this much quicker, in the part of its time above the floor.
const SHARPENS_BY: f64 = 0.25;
/// In an even match it is up to this much quicker when behind and slower when ahead. That is
/// enough to undo its first guess at the pace, and less than a good slap gains.
const EVENS_BY: f64 = 0.14;

pub fn answer(setup: &Setup, level: Level, seat: Seat, view: &View, chance: &mut Chance) -> Move {
    let (pattern, own) = (view.shows(&setup.patterns), view.hand(seat) as f64);
    let rivals = view.seats().filter(|&other| other != seat).map(|other| view.hand(other));
    let behind = rivals.max().unwrap_or(0) as f64 - own;
    let time = match view.pace {
        Some(pace) => pattern.map(|_| even_time(pace, behind, chance)),
        None => level_time(level, pattern, view, behind.max(0.0), chance),
    };
    time.map_or(Move::Pass, |time| Move::Slap(Some(time.min(SLOWEST))))
}

fn even_time(pace: Millis, behind: f64, chance: &mut Chance) -> Millis {
    let urgency = (behind / 16.0).clamp(-1.0, 1.0);
    let spread = skewed(chance).sqrt().clamp(0.6, 1.6);
    Millis((f64::from(pace.0) * (1.0 - EVENS_BY * urgency) * spread) as u32)
}

fn level_time(
    level: Level,
    pattern: Option<Pattern>,
    view: &View,
    behind: f64,
    chance: &mut Chance,
) -> Option<Millis> {
    let (median, mistakes_in_100, misses_in_100) = match level {
        Level::Easy => (800.0, 10, 30),
        Level::Normal => (550.0, 4, 12),
        Level::Hard => (400.0, 0, 4),
        Level::Master => (320.0, 0, 0),
    };
    let is_tempting = matches!(view.card.rank(), Some(Rank::Queen | Rank::King));
    // What takes more than one card to see takes longer, and can be missed.
    let longer = match pattern {
        None if is_tempting && chance.below(100) < mistakes_in_100 => 0.0,
        None => return None,
        Some(Pattern::Jack) => 0.0,
        Some(_) if chance.below(100) < misses_in_100 => return None,
        Some(Pattern::Double | Pattern::Marriage) => 50.0,
        Some(_) => 120.0,
    };
    let sharpness = 1.0 - SHARPENS_BY * behind / DECK as f64;
    let above_floor = (median + longer - f64::from(QUICKEST.0)) * sharpness * skewed(chance);
    Some(Millis(QUICKEST.0 + above_floor as u32))
}

/// A factor with a median of 1 and a long tail to the right, like a person's reaction times.
///
/// It is log-logistic with shape 4, which needs only square roots. Those are exact everywhere,
/// so a seed gives the same times on every machine.
fn skewed(chance: &mut Chance) -> f64 {
    let fraction = chance.fraction();
    (fraction / (1.0 - fraction)).sqrt().sqrt().min(100.0)
}
