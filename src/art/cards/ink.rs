//! The colours that cards are printed in. They bring their own white paper, so they look the same
//! on a dark terminal as on a light one.

use super::Face;
use crate::engine::cards::{Card, Colour};

/// White, in the 256-colour palette.
pub const PAPER: u8 = 231;

/// Each ink's number is its place in the 256-colour palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Black = 16,
    Blue = 25,
    Green = 28,
    Brown = 130,
    Red = 160,
    Gold = 172,
    Grey = 244,
}

impl Ink {
    /// The colour of everything on this card that its drawing gives no other.
    pub const fn of(face: Face) -> Self {
        let colour = match face {
            Face::Up(Card::Suited(_, suit)) => suit.colour(),
            Face::Up(Card::Joker(colour)) => colour,
            Face::Back => return Self::Blue,
        };
        match colour {
            Colour::Red => Self::Red,
            Colour::Black => Self::Black,
        }
    }

    pub const fn lettered(letter: char) -> Option<Self> {
        Some(match letter {
            'k' => Self::Black,
            'b' => Self::Blue,
            'v' => Self::Green,
            'n' => Self::Brown,
            'r' => Self::Red,
            'g' => Self::Gold,
            'e' => Self::Grey,
            _ => return None,
        })
    }
}

/// One glyph of a card.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub glyph: char,
    pub ink: Ink,
}

pub fn plain(row: &[Stroke]) -> String {
    row.iter().map(|stroke| stroke.glyph).collect()
}

/// The row with ANSI colours, which end where it does.
pub fn on_paper(row: &[Stroke]) -> String {
    let runs = row.chunk_by(|one, next| one.ink == next.ink);
    let inked =
        |run: &[Stroke]| Some(format!("\x1b[38;5;{}m{}", run.first()?.ink as u8, plain(run)));
    format!("\x1b[48;5;{PAPER}m{}\x1b[0m", runs.filter_map(inked).collect::<String>())
}
