mod play;
mod rules;
mod screen;
mod solver;

use super::path::Square;
use super::position::Throw;
use super::rule_set::Rules;
use super::rules::{Both, Ur};
use crate::engine::Seat;

fn square(number: u8) -> Square {
    number.try_into().unwrap()
}

/// A game in which the first seat has this throw to play.
fn game(rules: Rules, ours: &[u8], theirs: &[u8], heads: u8) -> Ur {
    let pieces = Both([ours, theirs].map(|side| side.iter().copied().map(square).collect()));
    let roll = Some(Throw::try_from(heads).unwrap());
    Ur { rules, pieces, turn: Seat::FIRST, roll, rosette: None }
}
