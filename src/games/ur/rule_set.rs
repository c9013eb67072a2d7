//! The sets of rules, as data. Everything else in the game reads these, and names none of them.

use serde::{Deserialize, Serialize};

use super::path::{self, Path};
use super::position::Throw;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    House,
    Finkel,
    Blitz,
    Masters,
}

pub struct RuleSet {
    pub name: &'static str,
    pub usual_pieces: &'static str,
    pub path: &'static Path,
    pub coins: u8,
    /// How far a piece goes when no coin is heads.
    pub no_heads: u8,
    /// What landing on a rosette earns.
    pub rosette: Rethrow,
    /// Whether a piece on the rosette of the middle row can't be captured.
    pub centre_is_safe: bool,
    pub capture_throws_again: bool,
    /// For the setup screen and the lesson.
    pub in_brief: &'static str,
    /// What a piece on each square, from 0, has still to cost, and what the throw is worth: a
    /// least-squares fit to perfect play, by which `hard` judges a position.
    pub costs: (&'static [i16], i16),
}

/// Which piece another throw is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rethrow {
    AnyPiece,
    /// The player may stay instead.
    SamePiece,
}

const FINKEL: RuleSet = RuleSet {
    name: "finkel",
    usual_pieces: "7",
    path: &path::SHORT,
    coins: 4,
    no_heads: 0,
    rosette: Rethrow::AnyPiece,
    centre_is_safe: true,
    capture_throws_again: false,
    in_brief: "On a rosette, throw again for any piece. The middle rosette is safe.",
    costs: (&[302, 259, 243, 229, 240, 219, 205, 188, 102, 150, 137, 111, 85, 49, 92], 32),
};

const HOUSE: RuleSet = RuleSet {
    name: "house",
    usual_pieces: "5",
    rosette: Rethrow::SamePiece,
    centre_is_safe: false,
    in_brief: "On a rosette, stay or throw again for that piece. No middle square is safe.",
    costs: (&[525, 468, 431, 403, 390, 380, 355, 336, 347, 279, 241, 203, 155, 105, 136], 48),
    ..FINKEL
};

const BLITZ: RuleSet = RuleSet {
    name: "blitz",
    usual_pieces: "5",
    path: &path::LONG,
    centre_is_safe: false,
    capture_throws_again: true,
    in_brief: "The long path. A rosette or a capture earns another throw, and no rosette is safe.",
    costs: (&[164, 142, 132, 128, 137, 138, 128, 122, 121, 99, 84, 79, 72, 67, 55, 36, 78], 29),
    ..FINKEL
};

const MASTERS: RuleSet = RuleSet {
    name: "masters",
    usual_pieces: "7",
    coins: 3,
    no_heads: 4,
    capture_throws_again: false,
    in_brief: "The long path, with three coins: no heads counts as four. A rosette earns another throw.",
    costs: (&[151, 132, 124, 110, 127, 117, 108, 96, 103, 91, 70, 52, 66, 46, 43, 20, 46], 26),
    ..BLITZ
};

impl Rules {
    pub const ALL: [Self; 4] = [Self::House, Self::Finkel, Self::Blitz, Self::Masters];
    pub const NAMES: [&str; 4] = [HOUSE.name, FINKEL.name, BLITZ.name, MASTERS.name];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rules| rules.name == name)
    }
}

impl std::ops::Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        static SETS: [RuleSet; 4] = [HOUSE, FINKEL, BLITZ, MASTERS];
        &SETS[*self as usize]
    }
}

impl RuleSet {
    pub fn throw(&self, heads: u8) -> Throw {
        Throw::ALL[usize::from(if heads == 0 { self.no_heads } else { heads.min(4) })]
    }

    /// The chance of each throw, in sixteenths.
    pub fn odds(&self) -> [f32; 5] {
        let (mut odds, mut ways) = ([0.0; 5], 16 >> self.coins);
        for heads in 0..=self.coins {
            odds[self.throw(heads).index()] += f32::from(ways);
            ways = ways * (self.coins - heads) / (heads + 1);
        }
        odds
    }

    /// Each throw that can come up, with its chance.
    pub fn throws(&self) -> impl Iterator<Item = (Throw, f32)> + use<> {
        let chances = self.odds().map(|sixteenths| sixteenths / 16.0);
        Throw::ALL.into_iter().zip(chances).filter(|(_, chance)| *chance > 0.0)
    }
}
