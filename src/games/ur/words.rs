//! Phrases that the text, the screen and the review all use.

use super::path::Square;
use super::position::Throw;
use super::rule_set::Rules;
use super::rules::{Event, Move, Ur};
use crate::engine::Seat;
use crate::playable::{Playable, TextContext};

pub fn heads(rules: Rules, throw: Throw) -> &'static str {
    let heads = ["no heads", "one head", "two heads", "three heads", "four heads"];
    if throw.steps() > rules.coins { "no heads (four)" } else { heads[throw.index()] }
}

/// A chance to a tenth of a per cent, and never rounded to a certainty that it isn't.
pub fn percent(chance: f32) -> String {
    let is_open = chance > 0.0 && chance < 1.0;
    format!("{:.1}%", 100.0 * if is_open { chance.clamp(0.001, 0.999) } else { chance })
}

/// A change in a chance, in percentage points with its sign.
pub fn points(change: f32) -> String {
    // Adding zero turns a negative zero into a positive one.
    format!("{:+.1}", (1000.0 * change).round() / 10.0 + 0.0)
}

pub fn place(rules: Rules, square: Square) -> String {
    if rules.path.is_rosette(square) { format!("rosette {square}") } else { square.to_string() }
}

/// What a legal move does, as an order: "go from 5 to rosette 8 and capture".
pub fn action(game: &Ur, mv: Move) -> String {
    let place = |square| place(game.rules, square);
    match (mv, game.rosette) {
        (Move::Roll, None) => "throw the coins".to_owned(),
        (Move::Roll, Some(square)) => format!("throw again for the piece on {square}"),
        (Move::Stay, _) => "stay on the rosette".to_owned(),
        (Move::Piece(from), _) => match game.step(from) {
            Some(Event::Moved { to, .. }) if to == game.rules.path.home() => {
                format!("bring the piece on {from} home")
            }
            Some(Event::Moved { from: Square::WAITING, to, .. }) => {
                format!("enter a piece on {}", place(to))
            }
            Some(Event::Moved { to, captured: true, .. }) => {
                format!("go from {from} to {} and capture", place(to))
            }
            Some(Event::Moved { to, .. }) => format!("go from {from} to {}", place(to)),
            _ => mv.to_string(),
        },
    }
}

/// The seat whose squares are at the bottom. It doesn't change when two people share the screen.
pub fn near<G: Playable>(cx: &TextContext<G>) -> Seat {
    if let [seat] = cx.audience.roster.local[..] { seat } else { Seat::FIRST }
}

/// The seat whose numbers and arrows are shown where the two paths differ.
pub fn guide(cx: &TextContext<Ur>) -> Seat {
    if cx.audience.roster.local.len() > 1 { cx.view.turn } else { near(cx) }
}
