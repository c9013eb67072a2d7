//! What is in the box: six kinds of tile and five colours of figure.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::grammar::list;
use crate::engine::{Refusal, Seat};

pub const IGLOO_PIECES: usize = 9;
pub const FIGURES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Herring,
    Salmon,
    Seal,
    Bear,
    Reindeer,
    Igloo,
}

impl Kind {
    /// Each animal flees from the one after it.
    pub const ALL: [Self; 6] =
        [Self::Herring, Self::Salmon, Self::Seal, Self::Bear, Self::Reindeer, Self::Igloo];

    /// The animals that have something to flee from.
    pub const TIMID: [Self; 4] = [Self::Herring, Self::Salmon, Self::Seal, Self::Bear];

    pub const fn name(self) -> &'static str {
        ["herring", "salmon", "seal", "bear", "reindeer", "igloo"][self as usize]
    }

    pub const fn flees_from(self) -> Option<Self> {
        match self {
            Self::Herring => Some(Self::Salmon),
            Self::Salmon => Some(Self::Seal),
            Self::Seal => Some(Self::Bear),
            Self::Bear => Some(Self::Reindeer),
            Self::Reindeer | Self::Igloo => None,
        }
    }
}

impl FromStr for Kind {
    type Err = Refusal;

    /// Also reads plurals, "polar bear" and "igloo piece".
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lower = text.to_lowercase();
        let words = lower.split_whitespace().map(|word| word.strip_suffix('s').unwrap_or(word));
        let words: Vec<&str> = words.filter(|word| !matches!(*word, "a" | "an" | "the")).collect();
        let found = match words[..] {
            ["polar", "bear"] => Some(Self::Bear),
            ["igloo", "piece"] => Some(Self::Igloo),
            [word] => Self::ALL.into_iter().find(|kind| kind.name() == word),
            _ => None,
        };
        let kinds = || list(Self::ALL.map(Self::name), "or");
        found.ok_or_else(|| Refusal::new(format!("Name one of the six kinds: {}.", kinds())))
    }
}

/// How many there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([usize; 6]);

impl Tally {
    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    pub fn less(self, other: Self) -> Self {
        Self(Kind::ALL.map(|kind| self[kind].saturating_sub(other[kind])))
    }

    /// Whether this kind would flee from these tiles.
    pub fn scares(self, kind: Kind) -> bool {
        kind.flees_from().is_some_and(|hunter| self[hunter] > 0)
    }

    /// Whether this kind can join these tiles without anything fleeing.
    pub fn welcomes(self, kind: Kind) -> bool {
        let is_prey = |prey: Kind| self[prey] > 0 && prey.flees_from() == Some(kind);
        !self.scares(kind) && !Kind::TIMID.into_iter().any(is_prey)
    }
}

impl FromIterator<Kind> for Tally {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        let mut tally = Self::default();
        kinds.into_iter().for_each(|kind| tally[kind] += 1);
        tally
    }
}

impl Index<Kind> for Tally {
    type Output = usize;

    fn index(&self, kind: Kind) -> &usize {
        &self.0[kind as usize]
    }
}

impl IndexMut<Kind> for Tally {
    fn index_mut(&mut self, kind: Kind) -> &mut usize {
        &mut self.0[kind as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Blue,
    Yellow,
    Green,
    Purple,
}

impl Colour {
    pub const ALL: [Self; 5] = [Self::Red, Self::Blue, Self::Yellow, Self::Green, Self::Purple];
    pub const NAMES: [&str; 5] = ["red", "blue", "yellow", "green", "purple"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colour {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let unknown = || Refusal::new(format!("A colour is {}.", list(Self::NAMES, "or")));
        Self::ALL.into_iter().find(|colour| colour.name() == text).ok_or_else(unknown)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// How many tiles each of herring, salmon, seal and bear have.
    pub animals: u8,
    /// The places on the sun's arc, and so the number of reindeer.
    pub sun: u8,
    /// The first seat's.
    pub colour: Colour,
    pub test_mode: bool,
}

impl Setup {
    pub fn tally(self) -> Tally {
        let animals = usize::from(self.animals);
        Tally([animals, animals, animals, animals, self.sun.into(), IGLOO_PIECES])
    }

    /// The grid is about twice as wide as it is tall, which suits a terminal.
    pub fn columns(self) -> u8 {
        let tiles = self.tally().total();
        (1..u8::MAX).find(|&columns| usize::from(columns).pow(2) >= 2 * tiles).unwrap_or(u8::MAX)
    }

    pub fn rows(self) -> u8 {
        self.tally().total().div_ceil(self.columns().into()) as u8
    }

    /// The seats after the first take the colours after its own.
    pub const fn colour_of(self, seat: Seat) -> Colour {
        Colour::ALL[(self.colour as usize + seat.index()) % Colour::ALL.len()]
    }
}
