//! The drawings that the screen and the text share.

mod board;
pub mod coins;
mod inlay;
mod scale;
pub mod throws;

pub use board::Board;
pub use scale::Scale;

use crate::art::{Glyphs, Tone};
use crate::engine::Seat;

pub fn tone(seat: Seat) -> Tone {
    if seat == Seat::FIRST { Tone::Blue } else { Tone::Red }
}

/// A side's piece in one character.
pub fn mark(seat: Seat, glyphs: Glyphs) -> &'static str {
    if seat == Seat::FIRST { glyphs.pick("●", "O") } else { glyphs.pick("◆", "X") }
}
