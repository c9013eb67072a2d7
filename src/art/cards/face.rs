//! Which side of which card, and how large.

use crate::art::Glyphs;
use crate::engine::cards::{Card, Colour};

/// The sizes that cards are drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Medium,
    Large,
    Huge,
}

impl Size {
    pub const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Huge];

    pub const fn name(self) -> &'static str {
        ["small", "medium", "large", "huge"][self as usize]
    }

    pub const fn width(self) -> u16 {
        [7, 13, 17, 37][self as usize]
    }

    pub const fn height(self) -> u16 {
        [5, 9, 13, 27][self as usize]
    }

    /// The most columns and rows in a pip, so that ten of them have room.
    pub(super) const fn largest_pip(self) -> (usize, usize) {
        [(1, 1), (3, 1), (3, 2), (7, 5)][self as usize]
    }
}

/// What a card on the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Up(Card),
    Back,
}

impl Face {
    /// The deck suit by suit, then the Jokers and the back.
    pub fn all() -> Vec<Self> {
        let jokers = [Colour::Red, Colour::Black].map(Card::Joker);
        Card::deck().into_iter().chain(jokers).map(Self::Up).chain([Self::Back]).collect()
    }

    pub fn name(self) -> String {
        match self {
            Self::Up(card) => card.name(),
            Self::Back => "Back".to_owned(),
        }
    }

    pub const fn colour(self) -> Option<Colour> {
        match self {
            Self::Up(Card::Suited(_, suit)) => Some(suit.colour()),
            Self::Up(Card::Joker(colour)) => Some(colour),
            Self::Back => None,
        }
    }

    /// What tells the suits apart, and the two Jokers, when there is no colour.
    pub(super) fn mark(self, glyphs: Glyphs) -> char {
        match self {
            Self::Up(Card::Suited(_, suit)) => glyphs.pick(suit.symbol(), suit.letter()),
            Self::Up(Card::Joker(Colour::Red)) => glyphs.pick('☆', 'R'),
            Self::Up(Card::Joker(Colour::Black)) => glyphs.pick('★', 'B'),
            Self::Back => ' ',
        }
    }
}
